"""Exact return probabilities on two graphs joined by one edge, at the cost of walking one.

A walker that crosses the bridge from its end ``h`` can only come back to ``h``. So each side is
walked with a leaf in place of the other side, and the longer absences are put back afterwards.
With ``G_uv(z) = Σ P^k[u, v] z^k`` on the side with the leaf, and ``D(z)`` the series of the true
absences less the leaf's, the true series is ``G_uu + G_uh G_hu D / (1 - D G_hh)``.
"""

import numpy as np
from scipy import sparse
from scipy.linalg import solve_triangular, toeplitz

from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.ppr.transition import transition_matrix


def cut_at_bridge(graph: Graph, ends: Ints, horizon: int, rows: Ints) -> tuple[Graph, Floats]:
    """Cut an undirected graph whose halves join only at two ``ends``.

    Returns:
        The halves with their leaves, and what ``r_0..r_T`` of ``rows`` lack on that graph.
    """
    size, weight = len(graph), graph.adjacency[ends[0], ends[1]]
    apart, leaves = graph.adjacency.copy(), size + np.arange(2)
    apart.resize(size + 2, size + 2)
    pairs = np.array([[*ends, *ends, *leaves], [*ends[::-1], *leaves, *ends]], np.int32)
    apart += sparse.csr_array(([-weight] * 2 + [weight] * 4, pairs), shape=apart.shape)

    step, mass = transition_matrix(apart).T, np.isin(np.arange(size + 2), ends).astype(float)
    visits = np.empty((len(rows) + 2, horizon + 1))  # G_hh of each end, then G_hu of each row.
    watched = np.r_[ends, rows]
    for k in range(horizon + 1):
        visits[:, k], mass = mass[watched], step @ mass
    strength = (apart / apart.data.max()).sum(axis=1)
    crossing = strength[size:] / strength[ends]
    one, two_steps = np.eye(3, horizon + 1)[[0, 2]]
    lacking = np.zeros((len(rows), horizon + 1))
    for side, own in enumerate([rows < size // 2, rows >= size // 2]):
        here, there, back = visits[side], visits[1 - side], crossing[1 - side]
        staying = _over(there, one + back * _times(two_steps, there))
        absences = crossing[side] * _times(two_steps, back * staying - one)
        renewed = _over(absences, one - _times(absences, here))
        for at in np.flatnonzero(own & visits[2:].any(axis=1)):
            out_and_back = _times(visits[at + 2], visits[at + 2])  # Walks are reversible.
            lacking[at] = _times(out_and_back, renewed) * strength[ends[side]] / strength[rows[at]]
    return Graph(list(range(size + 2)), apart), lacking


def _times(a: Floats, b: Floats) -> Floats:
    """Multiply two power series."""
    return np.convolve(a, b)[: len(a)]


def _over(a: Floats, b: Floats) -> Floats:
    """Divide one power series by another."""
    return solve_triangular(toeplitz(b), a, lower=True)
