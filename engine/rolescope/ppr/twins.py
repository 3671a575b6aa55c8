"""Nodes with the same neighbours. Swapping two is a symmetry, so one walk serves both."""

from typing import Any

import numpy as np
import pandas as pd

from rolescope.core.arrays import Ints
from rolescope.core.compiled import compiled
from rolescope.core.graph import Graph


def first_twins(graph: Graph) -> Ints:
    """Return each node's first twin, or itself. Twins are sought on undirected graphs only.

    Each node gets a random whole number. Twins have equal sums of these over their neighbours or,
    if they are linked to each other, over their neighbours and themselves.

    >>> first_twins(Graph.from_edges("abcde", [0, 0, 0, 0, 3], [1, 2, 3, 4, 4])).tolist()
    [0, 1, 1, 3, 3]
    """
    twins, links = np.arange(len(graph)), graph.adjacency
    if not graph.directed:
        numbers = np.random.default_rng(0).integers(2**32, size=len(graph)).astype(np.float64)
        sums = links @ numbers
        for keys in (sums, sums + numbers):
            _join(links.indptr, links.indices, links.data, pd.factorize(keys)[0], twins)
    return twins


@compiled
def _join(indptr: Any, indices: Any, data: Any, kinds: Any, twins: Any) -> None:
    """Give each node the twin of the first node of its kind, if the two can really be swapped."""
    firsts, weights = np.full(len(kinds), -1), np.zeros(len(kinds))
    for node in range(len(kinds)):
        first = firsts[kinds[node]]
        if first < 0:
            firsts[kinds[node]] = node
        elif indptr[node + 1] - indptr[node] == indptr[first + 1] - indptr[first]:
            for edge in range(indptr[first], indptr[first + 1]):
                weights[indices[edge]] = data[edge]
            weights[first], weights[node] = weights[node], weights[first]
            equal = True
            for edge in range(indptr[node], indptr[node + 1]):
                equal &= weights[indices[edge]] == data[edge]
            if equal:
                twins[node] = twins[first]
            weights[first] = weights[node] = 0
            for edge in range(indptr[first], indptr[first + 1]):
                weights[indices[edge]] = 0
