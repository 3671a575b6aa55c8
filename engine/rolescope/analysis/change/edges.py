"""What a node's own edges say of its change: their number, their weight, and how many differ.

Each shift is a multiple of what luck can do, so that 1 is the edge of noise. None depends on the
embedding, and each grows with the change that it measures.
"""

import numpy as np
import pandas as pd
from scipy import sparse

from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph

REACH = 3.0
"""How many standard deviations luck reaches."""
WAVER = 0.15
"""The share by which even a very large degree or strength may differ without meaning anything."""
_MEDIAN_SQUARE = 0.455  # Of a standard normal variable.


def on_nodes(graph: Graph, nodes: pd.Index) -> sparse.csr_array:
    """Return a graph's adjacency matrix with a row and a column for each of ``nodes``."""
    places, entries = nodes.get_indexer(graph.index), graph.adjacency.tocoo()
    ends = places[entries.row], places[entries.col]
    return sparse.csr_array((entries.data, ends), shape=(len(nodes), len(nodes)))


def degree_shifts(before: Ints, after: Ints) -> Floats:
    """Return how far each node's share of the edges rose or fell, against the luck of counting.

    By luck alone, each of a node's edges is as likely to be in the second graph as any other edge.
    This binomial test needs no steady majority, so it still works when nearly everyone changes.
    """
    both = before + after
    expected = after.sum() / max(both.sum(), 1)
    found = (after + 0.75 * expected) / (both + 0.75)
    angles = 2 * (np.arcsin(np.sqrt(found)) - np.arcsin(np.sqrt(expected)))
    return angles / np.sqrt(1 / (both + 0.5) + WAVER**2 / 4) / REACH


def strength_shifts(before: sparse.csr_array, after: sparse.csr_array, rows: Ints) -> Floats:
    """Return how far the summed weight of these rows rose or fell against the median row's.

    Each node's most changed tie is left out, so that a surge is put down to the node that has it
    on many ties, and not to each of its partners. Luck shrinks with the number of ties, and is
    widened by as much as the median node shows.
    """
    old, new = ((each + each.T).tocsr()[rows] for each in (before, after))
    ratios = new.multiply(sparse.csr_array((1 / old.data, old.indices, old.indptr), old.shape)).data
    new = new / (np.median(ratios) if len(ratios) else new.sum() / old.sum())
    most = (abs(new - old) + 1e-9 * new).argmax(axis=1)  # Of equal changes, a gain.
    least = np.median(old.data) / 100
    first, second = (
        np.maximum(each.sum(axis=1) - each[np.arange(len(rows)), most], 0) for each in (old, new)
    )
    ties = np.minimum(np.diff(old.indptr), np.diff(new.indptr))
    if not (judged := ties > 1).any():
        return np.zeros(len(rows))
    moves = np.log((second + least) / (first + least))
    moves = (moves - np.median(moves[judged])) / np.sqrt(1 / np.maximum(ties - 1, 1) + WAVER**2)
    widening = np.sqrt(max(np.median(moves[judged] ** 2) / _MEDIAN_SQUARE, 1))
    return judged * moves / widening / REACH


def rewiring(before: sparse.csr_array, after: sparse.csr_array, directed: bool) -> Floats:
    """Return how far each node's edges differ, where 1 is two edges and a ``WAVER`` of the rest."""

    def counts(matrix: sparse.csr_array) -> Floats:
        return np.asarray(matrix.sum(axis=1) + directed * matrix.sum(axis=0))

    old, new = before.sign(), after.sign()
    return np.sqrt(counts(abs(new - old)) / (2 + WAVER * np.maximum(counts(old), counts(new))))
