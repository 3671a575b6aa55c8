"""Nodes that resemble a given one, nodes that resemble none, and where two nodes part ways."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from rolescope.analysis.roles.fitting import ROLE_METHOD
from rolescope.core.arrays import Floats, Ints
from rolescope.core.limits import check_number
from rolescope.core.notes import with_notes
from rolescope.core.progress import Progress, part, silent
from rolescope.core.result import Result, as_frame
from rolescope.core.ties import TOLERANCE, identical_groups
from rolescope.io.convert import GraphLike, as_graph
from rolescope.methods.embedding import Embedding
from rolescope.methods.registry import MethodLike, make_method
from rolescope.methods.walking import PROBES, WalkMethod
from rolescope.ppr.returns import return_probabilities

NEAREST = 5
"""A node is unusual by its mean distance to this many nearest nodes."""
SHORTLIST = 1_024
EXACT_SECONDS = 60
"""Past this forecast for all nodes, a search for look-alikes starts from an estimate."""


@dataclass(frozen=True, eq=False, repr=False)
class Ranking(Result):
    """Nodes in order: the ``table`` has their ``rank``, what they are ranked by, and ``degree``."""

    drawn_by = "ranking_figure"

    table: pd.DataFrame

    def __repr__(self) -> str:
        return f"Ranking({len(self.table):,} by {self.table.columns[1]})"


def _ranked(embedding: Embedding, positions: Ints, name: str, values: Floats) -> pd.DataFrame:
    degrees = embedding.graph.degrees[embedding.rows[positions]]
    columns = {"rank": np.arange(len(positions)) + 1, name: values, "degree": degrees}
    return with_notes(pd.DataFrame(columns, embedding.names[positions]), embedding.notes)


def nearest(embedding: Embedding, row: int, count: int) -> pd.DataFrame:
    """Rank an embedding's nodes by their distance to one of them, the graph's ``row``."""
    position = np.flatnonzero(embedding.rows == row)[0]
    gaps = cdist(embedding.coordinates[[position]], embedding.coordinates)[0]
    order = np.argsort(gaps, kind="stable")
    order = order[order != position][:count]
    return _ranked(embedding, order, "distance", gaps[order])


def nearest_by_shortlist(
    rough: Embedding, row: int, count: int, progress: Progress = silent
) -> pd.DataFrame:
    """Shortlist nodes by an estimate, and rank those exactly. The method must be ``per_node``."""
    rows = np.union1d(rough.graph.rows(nearest(rough, row, max(SHORTLIST, count)).index), [row])
    method = rough.method.with_params(estimate=False, probes=PROBES)
    note = (
        f"Exact distances within a shortlist of {len(rows) - 1:,} nodes. "
        "An estimate made the shortlist, so a closer node may be missing."
    )
    exact = method.embed(rough.graph, rows=rows, progress=progress)
    return with_notes(nearest(exact, row, count), [note])


def look_alikes(
    graph: GraphLike,
    node: Hashable,
    count: int = 10,
    method: MethodLike = ROLE_METHOD,
    *,
    exact: bool | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> pd.DataFrame:
    """Return the nodes most like ``node``, the closest first. Distance 0 means identical.

    Args:
        graph: A graph, or anything that converts to one.
        node: A node's name.
        count: How many nodes to list.
        method: A method's name, or a method from :func:`rolescope.make_method`.
        exact: ``True`` never estimates. With ``ppr`` or ``ppr-log`` on an undirected graph,
            ``False`` ranks only a shortlist, which otherwise happens where all nodes would take
            over a minute. The table's notes say what was done.
        progress: Called with the share of the work that is done.
        **settings: The method's settings.

    >>> import networkx as nx
    >>> look_alikes(nx.path_graph(5), 0, 1).distance.to_dict()
    {4: 0.0}
    """
    graph, chosen = as_graph(graph), make_method(method, **settings)
    row = int(graph.rows([node])[0])
    _check_count(count)
    if isinstance(chosen, WalkMethod):
        chosen = chosen.with_params(exact=chosen.exact or bool(exact))
        free = not (chosen.exact or chosen.estimate or chosen.client or graph.directed)
        slow = exact is False or chosen.expected_seconds(graph) > EXACT_SECONDS
        if chosen.per_node and free and slow:
            estimating = chosen.with_params(estimate=True)
            returns = estimating.measure(graph, graph.rows(None), part(progress, 0, 0.5))
            rough = chosen.from_returns(graph, returns.with_exact(graph, np.array([row])))
            table = nearest_by_shortlist(rough, row, count, part(progress, 0.5, 1))
            return as_frame(Ranking(table))
    return as_frame(Ranking(nearest(chosen.embed(graph, progress=progress), row, count)))


def most_unusual(embedding: Embedding, count: int) -> pd.DataFrame:
    """Rank an embedding's nodes by their mean distance to their nearest five.

    Neighbours on a few main axes bound each score from above. Only nodes whose bound could still
    reach the list are then compared with all others, so the ranking is exact.
    """
    groups = identical_groups(embedding.coordinates)[0]
    twins_before = pd.Series(groups).groupby(groups).cumcount().to_numpy()
    kept = np.flatnonzero(twins_before < max(NEAREST + 1, count))
    points, around = embedding.coordinates[kept], min(NEAREST + 1, len(kept))
    sample = points[:: len(points) // 2_000 + 1]
    flat = points @ np.linalg.svd(sample - sample.mean(axis=0), full_matrices=False)[2][:6].T
    near = KDTree(flat).query(flat, range(1, around + 1), eps=1)[1]
    gaps = np.array([np.linalg.norm(points - points[column], axis=1) for column in near.T])
    scores = gaps.sum(axis=0)
    exact = scores == 0
    while not exact[top := np.argsort(-scores, kind="stable")[:count]].all():
        for position in top[~exact[top]]:
            distances = cdist(points[[position]], points)[0]
            scores[position] = np.sort(np.partition(distances, around - 1)[:around]).sum()
        exact[top] = True
    return _ranked(embedding, kept[top], "unusualness", scores[top] / max(around - 1, 1))


def unusual_nodes(
    graph: GraphLike,
    count: int = 10,
    method: MethodLike = ROLE_METHOD,
    *,
    progress: Progress = silent,
    **settings: Any,
) -> pd.DataFrame:
    """Return the nodes that lie furthest from their five nearest, the most unusual first.

    Args:
        graph: A graph, or anything that converts to one.
        count: How many nodes to list.
        method: A method's name, or a method from :func:`rolescope.make_method`.
        progress: Called with the share of the work that is done.
        **settings: The method's settings.

    >>> import networkx as nx
    >>> unusual_nodes(nx.star_graph(9), 1).index.tolist()
    [0]
    """
    _check_count(count)
    embedding = make_method(method, **settings).embed(graph, progress=progress)
    return as_frame(Ranking(most_unusual(embedding, count)))


def _check_count(count: int) -> None:
    check_number("The number of nodes to list", count, 1, 1_000_000, whole=True)


def parting_step(returns: Floats) -> int | None:
    """Return the first step at which two rows of return probabilities differ, if they do.

    Their PPR sequences first differ at that same step, for every α below 1.
    """
    differs = np.abs(returns[0] - returns[1]) > TOLERANCE * returns.max(axis=0)
    return int(differs.argmax()) if differs.any() else None


def first_difference(graph: GraphLike, a: Hashable, b: Hashable, horizon: int = 50) -> int | None:
    """Return the first step at which two nodes' sequences differ, or ``None`` if none does.

    Args:
        graph: A graph, or anything that converts to one.
        a, b: The two nodes' names.
        horizon: T, the number of steps to compare.

    >>> import networkx as nx
    >>> first_difference(nx.path_graph(9), 2, 4)
    4
    """
    return parting_step(return_probabilities(graph, horizon, [a, b]))
