"""The undirected, weighted view of a graph that the matrix methods share."""

import numpy as np
from scipy import sparse

from rolescope.core.graph import Graph


def symmetric_weights(graph: Graph) -> sparse.csr_array:
    """Return weights of at most 1, with both directions added up and self-loops dropped."""
    matrix = graph.adjacency - sparse.diags_array(graph.adjacency.diagonal())
    matrix.data /= matrix.data.max(initial=0)
    if graph.directed:  # Scaled first, so that no sum overflows.
        matrix = matrix + matrix.T
        matrix.data /= matrix.data.max(initial=0)
    matrix.eliminate_zeros()
    return matrix


def normalised(weights: sparse.csr_array) -> sparse.csr_array:
    """Return ``S = D^-1/2 A D^-1/2``, so that ``I - S`` is the normalised Laplacian.

    An isolated node gets ``S[u, u] = 1``, which makes its row of the Laplacian zero.
    """
    strength = weights.sum(axis=1)
    alone = (strength == 0).astype(float)
    scale = sparse.diags_array(1 / np.sqrt(strength + alone))
    return sparse.csr_array(scale @ weights @ scale + sparse.diags_array(alone))
