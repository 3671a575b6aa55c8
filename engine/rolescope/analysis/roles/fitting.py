"""From a graph, or from embeddings that are already made, to roles."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rolescope.analysis.roles.learnt import relations_of
from rolescope.analysis.roles.members import Members
from rolescope.analysis.roles.naming import name_roles
from rolescope.analysis.roles.partition import Partition, Search, check_count
from rolescope.analysis.roles.population import Population
from rolescope.analysis.roles.report import RoleModel, RoleReport
from rolescope.analysis.roles.suggestion import suggest_counts
from rolescope.core.arrays import Ints
from rolescope.core.blas import one_blas_thread
from rolescope.core.progress import Progress, silent
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike
from rolescope.methods.embedding import Embedding
from rolescope.methods.registry import MethodLike, make_method

ROLE_METHOD = "ppr-context"
"""The default method for roles, look-alikes, unusual nodes and what-if."""


def find_roles(
    graph: GraphLike,
    count: int | None = None,
    method: MethodLike = ROLE_METHOD,
    *,
    progress: Progress = silent,
    **settings: Any,
) -> RoleReport:
    """Group the nodes into roles, and name and describe each.

    The same graph always gives the same roles, in any order of its nodes.

    Args:
        graph: A graph, or anything that converts to one.
        count: The number of roles, up to 60. Isolated nodes get one more. By default it is chosen
            from the graph: each role must explain enough, stand apart from the others, and be
            picked out by a short rule. Where nodes fall into at most 24 sets of identical ones,
            each set is a role.
        method: A method's name, or a method from :func:`rolescope.make_method`.
        progress: Called with the share of the work that is done.
        **settings: The method's settings, such as ``alphas``, ``horizon`` and ``exact``.

    >>> import networkx as nx
    >>> find_roles(nx.star_graph(5)).names
    ('hub', 'leaf')
    """
    check_count(count)
    return roles_of(make_method(method, **settings).embed(graph, progress=progress), count)


def roles_of(embedding: Embedding, count: int | None = None) -> RoleReport:
    """Return the roles of an embedding's nodes: ``count`` of them, or the suggested number."""
    search = Search(Population.of(embedding))
    needed = count is None or len(search.samples) > 1
    counts = suggest_counts(search, [embedding]) if needed else []
    return RoleReport(embedding, search.nodes, *_fit(search, counts, count), sum(counts))


def shared_roles(embeddings: Sequence[Embedding], count: int | None = None) -> list[RoleReport]:
    """Fit one set of roles to several graphs, and return a report for each, all of one model.

    Args:
        embeddings: The graphs' embeddings, all by one method that can compare graphs.
        count: The number of roles. By default it is chosen from the graphs.
    """
    largest = max(embeddings, key=len)
    largest.method.check_comparable()
    if len({each.graph.directed for each in embeddings}) > 1:
        raise InputError("Only some of these graphs are directed. Read them all in the same way.")
    if len({relations_of(each.graph, each.method) for each in embeddings}) > 1:
        raise InputError("These graphs have different relations. Read them all in the same way.")
    parts = [Population.of(each, largest.directions) for each in embeddings]
    search = Search(Population.joined(parts))
    counts = suggest_counts(search, embeddings)
    partition, labels = _fit(search, counts, count)
    named = name_roles(Members.of(embeddings, labels), partition.modes)
    model = RoleModel.learn(embeddings, search.nodes.points, partition, labels, named)
    by_graph = np.split(labels, np.cumsum([len(each) for each in embeddings[:-1]], dtype=int))
    return [
        RoleReport(embedding, part, partition, own, sum(counts), model)
        for embedding, part, own in zip(embeddings, parts, by_graph, strict=True)
    ]


def _fit(search: Search, counts: list[int], wanted: int | None) -> tuple[Partition, Ints]:
    """Fit the ``wanted`` number of roles: the suggested ``counts``, if they add up to that."""
    with one_blas_thread():
        return search.fit(counts if wanted in (None, sum(counts)) else search.share_out(wanted))
