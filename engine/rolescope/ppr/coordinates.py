"""Few numbers a node with the same distances as its whole α × T matrix.

The thesis's finest setting has 15,050 columns. Distances, PCA, MDS and clustering need only the
short coordinates made here, so moving α costs little and never builds the wide matrix.
"""

import numpy as np
from numpy.typing import ArrayLike

from rolescope.core.arrays import Floats, Ints
from rolescope.core.blas import one_blas_thread
from rolescope.core.limits import MAX_BASIS_VALUES, check_limit
from rolescope.ppr.sequences import check_alphas, sequence_weights, sequences_from_returns

CHUNK_VALUES = 2**17
MAX_COLUMNS = 96
OVERSAMPLING = 64
BASIS_ROWS = 1_000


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


class _Flattener:
    """Turns rows of returns into flattened sequences, weighted by :func:`quadrature`."""

    def __init__(self, alphas: ArrayLike, horizon: int, log: bool) -> None:
        self.alphas, weights = quadrature(check_alphas(alphas))
        self.log, self.scale = log, np.repeat(np.sqrt(weights), horizon)
        # A product with W takes T times the arithmetic of the running sum, but far less time.
        self.matrix = sequence_weights(self.alphas, horizon).T if horizon <= MAX_COLUMNS else None

    def __call__(self, returns: Floats) -> Floats:
        """Return the sequences, not yet multiplied by ``scale``."""
        if self.matrix is None:
            values = sequences_from_returns(returns, self.alphas).reshape(len(returns), -1)
        else:
            values = returns @ self.matrix
        return np.log(values, out=values) if self.log else values

    def chunks(self, count: int) -> list[slice]:
        """Cut ``count`` rows into pieces that fit in the cache, or else in 64 MB."""
        width = len(self.scale)
        size = max(CHUNK_VALUES // width, min(32, 2**23 // width))
        return [slice(start, start + size) for start in range(0, count, size)]

    def project(self, returns: Floats, rows: Ints, basis: Floats) -> Floats:
        """Return the coordinates of these rows in an orthonormal basis."""
        result, scaled = np.empty((len(rows), basis.shape[1])), basis * self.scale[:, None]
        if self.matrix is not None and not self.log:
            return returns[rows] @ (self.matrix @ scaled)
        for chunk in self.chunks(len(rows)):
            np.matmul(self(returns[rows[chunk]]), scaled, out=result[chunk])
        return result


def sequence_distances(a: Floats, b: Floats, alphas: ArrayLike, *, log: bool) -> Floats:
    """Return the distance between the sequences of each row of returns in ``a`` and in ``b``."""
    flatten = _Flattener(alphas, a.shape[1] - 1, log)
    result = np.empty(len(a))
    for rows in flatten.chunks(len(a)):
        result[rows] = np.linalg.norm((flatten(a[rows]) - flatten(b[rows])) * flatten.scale, axis=1)
    return result


def sequence_spread(returns: Floats, alphas: ArrayLike, *, log: bool) -> float:
    """Return the root mean square distance of the sequences from their centre."""
    flatten = _Flattener(alphas, returns.shape[1] - 1, log)
    origin, sums, squares = flatten(returns[:1]), np.zeros(len(flatten.scale)), 0.0
    with one_blas_thread():
        for rows in flatten.chunks(len(returns)):
            gaps = (flatten(returns[rows]) - origin) * flatten.scale
            sums += gaps.sum(axis=0)
            squares += float(np.vdot(gaps, gaps))
    return float(np.sqrt(np.maximum(squares - sums @ sums / len(returns), 0) / len(returns)))


def sequence_basis(
    returns: Floats, distinct: Ints, alphas: ArrayLike, *, log: bool, columns: int = MAX_COLUMNS
) -> Floats:
    """Return a short orthonormal basis of the flattened sequences, from the ``distinct`` rows.

    Distances in it are exact to rounding on the linear scale up to T = 96, and whenever there are
    at most ``columns`` distinct sequences. Otherwise it holds that many principal directions of a
    sample that includes the outliers, and a distance can come out short. With 96, the shortfall
    measured on real graphs is about 1e-8 of the median distance and at worst 1e-5. The noise of an
    estimate fills more directions, and raises these to 1e-6 and 1e-3.
    """
    with one_blas_thread():
        flatten = _Flattener(alphas, returns.shape[1] - 1, log)
        if flatten.matrix is not None and not log:
            # r_0 is 1 for every node, so it moves no distance.
            return np.asarray(np.linalg.qr((flatten.matrix[1:] * flatten.scale).T).Q)
        sample = _basis_rows(returns, distinct, flatten.alphas.min())
        return _principal_basis(returns, sample, flatten, columns)


def sequences_along(
    returns: Floats, identical: tuple[Ints, Ints], basis: Floats, alphas: ArrayLike, *, log: bool
) -> Floats:
    """Return the sequences in a basis, working once for each group of ``identical`` rows.

    Those rows come out equal to the last bit. Time and memory are linear in the nodes.
    """
    groups, first = identical
    with one_blas_thread():
        result = _Flattener(alphas, returns.shape[1] - 1, log).project(returns, first, basis)
    return result if len(first) == len(returns) else result[groups]


def _basis_rows(returns: Floats, rows: Ints, floor: float) -> Ints:
    """Choose evenly among ``rows``, and add the outliers by Mahalanobis distance."""
    if len(rows) <= 2 * BASIS_ROWS:
        return rows
    steps = np.unique(np.geomspace(1, returns.shape[1] - 1, 40).round().astype(np.int64))
    features = np.log(returns[np.ix_(rows, steps)] + floor)
    even = np.linspace(0, len(rows) - 1, BASIS_ROWS).astype(np.int64)
    features -= features[even].mean(axis=0)
    _, sizes, axes = np.linalg.svd(features[even], full_matrices=False)
    features = features @ (axes.T / (sizes + 1e-3 * sizes[0] + 1e-9))
    oddest = np.argpartition(-np.einsum("ij,ij->i", features, features), BASIS_ROWS)[:BASIS_ROWS]
    return rows[np.union1d(even, oddest)]


def _principal_basis(returns: Floats, rows: Ints, flatten: _Flattener, columns: int) -> Floats:
    """Return the leading directions of these rows, by a randomised SVD (Halko and others, 2011)."""
    count = min(columns + OVERSAMPLING, len(rows))
    size = count * len(flatten.scale)
    check_limit("The size of the basis", size, MAX_BASIS_VALUES, "Lower T or narrow the α range.")
    mixing = np.random.default_rng(0).standard_normal((count, len(rows)))
    sketch = np.zeros((count, len(flatten.scale)))
    for chunk in flatten.chunks(len(rows)):
        sketch += mixing[:, chunk] @ flatten(returns[rows[chunk]])
    sketch *= flatten.scale
    basis = np.linalg.qr(sketch.T).Q
    if basis.shape[1] <= columns:
        return np.asarray(basis)
    points = flatten.project(returns, rows, basis)
    triangle = np.asarray(np.linalg.qr(points - points.mean(axis=0), mode="r"))
    return np.asarray(basis @ np.linalg.svd(triangle)[2][:columns].T)


def mean_log_sequences(returns: Floats, alphas: ArrayLike, steps: Ints) -> Floats:
    """Return the mean over α of ``log x_t`` at a few steps t, one row a node.

    >>> np.exp(mean_log_sequences(np.array([[1.0, 0.0, 1.0]]), [0.5], np.array([1, 2]))).tolist()
    [[0.5, 0.75]]
    """
    restart, weights = quadrature(check_alphas(alphas))
    k = np.arange(steps.max() + 1)[:, None, None]
    terms = (1 - restart) ** k * (restart * (k < steps[:, None]) + (k == steps[:, None]))
    terms, means = terms.reshape(len(k), -1), np.kron(np.eye(len(steps)), weights / weights.sum())
    result = np.empty((len(steps), len(returns)))
    with one_blas_thread():
        for start in range(0, len(returns), 1024):
            logs = np.log(returns[start : start + 1024, : len(k)] @ terms)
            result[:, start : start + 1024] = means @ logs.T
    return result.T
