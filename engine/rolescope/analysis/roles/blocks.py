"""The edges between each two roles, against how many there could be and how many chance gives."""

import numpy as np
import pandas as pd
from scipy.special import expit

from rolescope.analysis.roles.population import node_modes
from rolescope.core import wording
from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.errors import InputError

MOST_CLASSES = 600
"""Nodes of equal degrees form a class. Past this many, nodes of nearly equal degrees do."""
STEPS = 200


def edge_counts(graph: Graph, labels: Ints, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the number of edges from each role to each, and their weight. Label -1 is no role."""
    sources, targets, weights = graph.edges()
    starts, ends = labels[sources], labels[targets]
    known = (starts >= 0) & (ends >= 0)
    edges, weight = (
        np.bincount((starts * count + ends)[known], each, count**2).reshape(count, count)
        for each in (None, weights[known])
    )
    if not graph.directed:
        edges, weight = (each + each.T - np.diag(each.diagonal()) for each in (edges, weight))
    return edges, weight


def block_table(
    graph: Graph, labels: Ints, count: int, relation: str | None = None
) -> pd.DataFrame:
    """Return :attr:`.RoleReport.blocks` for a graph's merged edges, or for one relation.

    >>> path = Graph.from_edges("abcd", [0, 1, 2], [1, 2, 3])
    >>> block_table(path, np.array([1, 0, 0, 1]), 2).possible.tolist()
    [1, 4, 4, 1]
    """
    modes = node_modes(graph)[0]
    if relation is not None and relation not in graph.relations:
        listed = wording.some(list(graph.relations)) or "none"
        raise InputError(f"The graph has no relation {wording.quote(relation)}. It has: {listed}.")
    graph = graph if relation is None else graph.relations[relation]
    known, looped = labels >= 0, graph.adjacency.diagonal() != 0
    classes, allowed, chances = _chances(graph, modes, looped)
    members = np.zeros((count, len(allowed)))
    np.add.at(members, (labels[known], classes[known]), 1)

    def between_roles(pairs: Floats, loops: Floats) -> Floats:
        total = members @ pairs @ members.T - np.diag(members @ pairs.diagonal())
        halved = 1 + np.eye(count) * (not graph.directed)
        return total / halved + np.diag(np.bincount(labels[known], loops[known], count))

    edges, weight = edge_counts(graph, labels, count)
    expected = between_roles(chances, looped * 1.0)
    possible = between_roles(allowed, np.full(len(graph), looped.any() * 1.0))
    columns = {
        "edges": edges,
        "possible": possible.astype(np.int64),
        "expected": expected.round(3),
        "ratio": edges / np.where(expected > 1e-3, expected, np.nan),
        "weight": weight,
    }
    roles = range(1, count + 1)
    pairs = pd.MultiIndex.from_product([roles, roles], names=["role", "to role"])
    return pd.DataFrame({name: values.ravel() for name, values in columns.items()}, pairs)


def _chances(graph: Graph, modes: Ints, looped: np.ndarray) -> tuple[Ints, Floats, Floats]:
    """Return each node's class, which classes may be linked, and the chance that two nodes are.

    This is the random graph of most entropy in which every node expects its own degrees (Park and
    Newman, 2004): the log odds of an edge are a sum of one number for each end. Unlike a product of
    degrees, that never exceeds 1.
    """
    sent = np.diff(graph.adjacency.indptr) - looped
    received = np.bincount(graph.adjacency.indices, minlength=len(graph)) - looped
    for fineness in (1e7, 50, 20, 8, 3):
        out, into = np.round(fineness * np.log1p([sent, received])).astype(np.int64)
        classes = np.unique((out * (into.max() + 1) + into) * 2 + modes, return_inverse=True)[1]
        if classes.max() < MOST_CLASSES:
            break
    sizes = np.bincount(classes)
    out, into, mode = (np.bincount(classes, own) / sizes for own in (sent, received, modes))
    allowed = 1.0 * (mode[:, None] != mode) if modes.any() else np.ones((len(sizes),) * 2)
    others = allowed * (sizes - np.eye(len(sizes)))  # By class, the nodes that a node may link to.
    start = np.sqrt(max(sent.sum(), 1))
    rows, columns = (np.log(np.maximum(own, 1e-12) / start) for own in (out, into))
    for _ in range(STEPS):
        gaps = []
        for own, other, degrees in ((rows, columns, out), (columns, rows, into)):
            chances = expit(own[:, None] + other)
            gaps.append(degrees - (others * chances).sum(axis=1))
            slopes = (others * chances * (1 - chances)).sum(axis=1)
            own += (gaps[-1] / (slopes + 1e-12)).clip(-1, 1)
        if np.abs(gaps).max() < 1e-4:
            break
    chances = allowed * expit(rows[:, None] + columns)
    return classes, allowed, chances if graph.directed else (chances + chances.T) / 2
