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
from rolescope.core.progress import Progress
from rolescope.ppr.returns import returns_of_rows
from rolescope.ppr.transition import transition_matrix


def returns_across_bridge(
    graph: Graph, ends: Ints, horizon: int, rows: Ints, progress: Progress
) -> Floats:
    """Return ``r_0..r_T`` of rows of an undirected graph whose halves join only at two ``ends``."""
    size, weight = len(graph), graph.adjacency[ends[0], ends[1]]
    bridge = sparse.csr_array(([weight] * 2, (ends, ends[::-1])), shape=(size, size))
    leaves = sparse.csr_array(([weight] * 2, (ends, [0, 1])), shape=(size, 2))
    apart = sparse.block_array([[graph.adjacency - bridge, leaves], [leaves.T, None]], format="csr")
    returns = returns_of_rows(
        Graph(list(range(size + 2)), apart, False), horizon, rows, progress=progress
    )

    step, mass = transition_matrix(apart).T, np.isin(np.arange(size + 2), ends).astype(float)
    visits = np.empty((len(rows) + 2, horizon + 1))  # G_hh of each end, then G_hu of each row.
    for k in range(horizon + 1):
        visits[:, k], mass = mass[np.r_[ends, rows]], step @ mass
    strength = (apart / apart.data.max()).sum(axis=1)
    crossing = strength[size:] / strength[ends]
    one, two_steps = np.eye(3, horizon + 1)[[0, 2]]
    for side, own in enumerate([rows < size // 2, rows >= size // 2]):
        here, there, back = visits[side], visits[1 - side], crossing[1 - side]
        staying = _over(there, one + back * _times(two_steps, there))
        absences = crossing[side] * _times(two_steps, back * staying - one)
        renewed = _over(absences, one - _times(absences, here))
        for at in np.flatnonzero(own & visits[2:].any(axis=1)):
            out_and_back = _times(visits[at + 2], visits[at + 2])  # Walks are reversible.
            returns[at] += _times(out_and_back, renewed) * strength[ends[side]] / strength[rows[at]]
    return returns.clip(0, 1)


def _times(a: Floats, b: Floats) -> Floats:
    """Multiply two power series."""
    return np.convolve(a, b)[: len(a)]


def _over(a: Floats, b: Floats) -> Floats:
    """Divide one power series by another."""
    return solve_triangular(toeplitz(b), a, lower=True)
