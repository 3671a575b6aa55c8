"""Few numbers a node with the same distances as its whole α × T matrix.

The thesis's finest setting has 15,050 columns. Distances, PCA, MDS and clustering need only the
short coordinates made here, so moving α costs little and never builds the wide matrix.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg

from rolescope.arrays import Floats
from rolescope.ppr.sequences import check_alphas, sequences_from_returns
from rolescope.ties import identical_groups

CHUNK_VALUES = 2**20
MAX_COLUMNS = 96
BASIS_ROWS = 2_000


def quadrature(alphas: Floats) -> tuple[Floats, Floats]:
    """Return few α values and weights whose weighted sum stands for the sum over ``alphas``.

    A squared distance is a sum over α of a function of ``log α`` that is analytic within about
    π/2 of the real line. Gauss's rule for the grid itself (Golub and Welsch) thus reaches rounding
    error with about ten points a decade, however fine the grid.
    """
    exponents, counts = np.unique(np.log(alphas), return_counts=True)
    half_width = max(np.ptp(exponents) / 2, 1e-9)
    size = int(np.ceil(14 / np.arcsinh(np.pi / 2 / half_width))) + 1
    if len(exponents) <= size:
        return alphas, np.ones(len(alphas))
    basis = np.zeros((size, len(exponents)))
    basis[0] = np.sqrt(counts / len(alphas))
    for k in range(1, size):
        vector = (exponents - exponents.mean()) * basis[k - 1]
        for _ in range(2):
            vector -= basis.T @ (basis @ vector)
        basis[k] = vector / np.linalg.norm(vector)
    points, vectors = np.linalg.eigh((basis * exponents) @ basis.T)
    return np.exp(np.minimum(points, 0)), len(alphas) * vectors[0] ** 2


def _flattened(returns: Floats, alphas: Floats, weights: Floats, log: bool) -> Floats:
    values = sequences_from_returns(returns, alphas)
    if log:
        np.log(values, out=values)
    values *= np.sqrt(weights)[:, None]
    return values.reshape(len(returns), -1)


def _chunks(count: int, width: int) -> list[slice]:
    size = max(1, CHUNK_VALUES // width)
    return [slice(start, start + size) for start in range(0, count, size)]


def sequence_distances(a: Floats, b: Floats, alphas: ArrayLike, *, log: bool) -> Floats:
    """Return the distance between the sequences of each row of returns in ``a`` and in ``b``."""
    points, weights = quadrature(check_alphas(alphas))
    result = np.empty(len(a))
    for rows in _chunks(len(a), len(points) * a.shape[1]):
        gap = _flattened(a[rows], points, weights, log) - _flattened(b[rows], points, weights, log)
        result[rows] = np.linalg.norm(gap, axis=1)
    return result


def sequence_coordinates(returns: Floats, alphas: ArrayLike, *, log: bool) -> Floats:
    """Return one short row a node, at the same distances as the flattened sequences.

    The rows are the sequences in an orthonormal basis of at most 96 directions. Identical
    sequences get rows that are equal to the last bit.

    >>> returns = np.array([[1, 0, 1.0], [1, 0, 0.5]])
    >>> a, b = sequence_coordinates(returns, [0.5], log=False)
    >>> round(float(np.linalg.norm(a - b)), 12)
    0.125
    """
    points, weights = quadrature(check_alphas(alphas))
    groups, first = identical_groups(returns)
    distinct = returns[first]
    width = len(points) * (returns.shape[1] - 1)
    sample = distinct[:: -(-len(distinct) // BASIS_ROWS)]
    flat = _flattened(sample, points, weights, log)
    mixing = np.random.default_rng(0).standard_normal((min(MAX_COLUMNS, len(flat)), len(flat)))
    basis = linalg.qr((mixing @ flat).T, mode="economic", check_finite=False)[0]
    result = np.empty((len(distinct), basis.shape[1]))
    for rows in _chunks(len(distinct), width):
        result[rows] = _flattened(distinct[rows], points, weights, log) @ basis
    return result[groups]
