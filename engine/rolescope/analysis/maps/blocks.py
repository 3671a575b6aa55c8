"""Pictures of how roles connect: their fullest links, and the matrix ordered by role."""

import numpy as np
from scipy import sparse

from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph

CELLS = 240


def main_links(edges: np.ndarray, most: int = 60) -> np.ndarray:
    """Mark each role's fullest link in and out, and the ``most`` fullest of all."""
    least = np.sort(edges, axis=None)[::-1][:most][-1]
    fullest = (edges == edges.max(axis=0)) | (edges == edges.max(axis=1, keepdims=True))
    return (edges > 0) & (fullest | (edges >= least))


def role_order(graph: Graph, labels: Ints) -> Ints:
    """Return the rows whose role is known, by role and then by falling degree."""
    known = np.flatnonzero(labels >= 0)
    return known[np.lexsort((-graph.degrees[known], labels[known]))]


def ordered_matrix(graph: Graph, labels: Ints, count: int) -> tuple[Ints, Floats]:
    """Return the adjacency matrix in :func:`role_order` as a picture, and where its roles begin.

    A role's width follows the root of its size, so that a few hubs stay visible beside thousands
    of leaves. A cell holds the share of its pairs of nodes that are linked.
    """
    order = role_order(graph, labels)
    sizes = np.bincount(labels[order], minlength=count)
    widths = np.ceil(CELLS * np.sqrt(sizes) / np.sqrt(sizes).sum()).astype(np.int64)
    widths = np.where(sizes < widths, widths // np.maximum(sizes, 1) * sizes, widths)
    borders, firsts = np.append(0, widths.cumsum()), sizes.cumsum() - sizes
    steps = np.maximum(sizes, widths)  # Each role is walked in steps of a node or a cell.
    role = np.repeat(np.arange(count), steps)
    step = np.arange(steps.sum()) - np.repeat(steps.cumsum() - steps, steps)
    cells = borders[role] + step * widths[role] // steps[role]
    nodes = order[firsts[role] + step * sizes[role] // steps[role]]
    shares = 1 / np.bincount(cells)[cells]
    members = sparse.csr_array((shares, (cells, nodes)), shape=(borders[-1], len(graph)))
    return borders, (members @ graph.adjacency.sign() @ members.T).toarray()
