"""Laplacian eigenmaps (Belkin and Niyogi 2003)."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph, linalg

from rolescope.core.arrays import Floats
from rolescope.core.graph import Graph
from rolescope.core.progress import Progress, part
from rolescope.methods.base import Method, setting
from rolescope.methods.matrices import normalised, symmetric_weights

_DENSE_NODES = 1_500
_NARROW_WORK = 2e10  # Nodes times bandwidth squared, up to which a factorisation is quick.


@dataclass(kw_only=True)
class LaplacianEigenmaps(Method):
    """The solutions of ``L y = λ D y`` with the smallest λ, less the constant one.

    As in the paper, each connected component is solved alone; one with too few nodes leaves the
    last columns at zero. Each y has a degree-weighted mean square of 1, so that components of
    all sizes share one scale.

    Components of up to 1,500 nodes go to scikit-learn. Its solver for larger ones can neither be
    cancelled nor fully seeded, so those go straight to SciPy's Lanczos iteration.

    All columns vary about equally, so set ``dimensions=2`` for the classic map.
    """

    name = "laplacian-eigenmaps"
    citation = (
        "Belkin and Niyogi. Laplacian Eigenmaps for Dimensionality Reduction and Data "
        "Representation. 2003."
    )
    summary = "The smoothest patterns over the edges: linked nodes lie close, whatever their roles."
    uses_weights = True
    libraries = ("sklearn.manifold",)

    dimensions: int = setting(16, 1, 256, "Numbers that describe a node.")

    def expected_seconds(self, graph: Graph) -> float:
        """Forecast from the sizes of the components."""
        sizes = np.bincount(graph.components).astype(float)
        dense = sizes <= _DENSE_NODES
        sweep = graph.adjacency.nnz + 4 * self.dimensions * len(graph)
        lanczos = (np.sqrt(sizes[~dense]) * sizes[~dense]).sum() / len(graph) * sweep / 1.5e8
        return float((1e-3 * (sizes > 1) + sizes**3 / 3e9)[dense].sum() + lanczos + 1e-3)

    def _bytes(self, graph: Graph) -> float:
        return 8 * len(graph) * (6 * self.dimensions + 40)

    def _embed(self, graph: Graph, progress: Progress) -> Floats:
        weights = symmetric_weights(graph)
        _, components = csgraph.connected_components(weights, directed=False)
        order = np.argsort(components, kind="stable")
        weights = weights[order][:, order]
        values = np.zeros((len(graph), self.dimensions))
        for start, stop in pairwise([0, *np.cumsum(np.bincount(components))]):
            if stop - start > 1:
                stage = part(progress, start / len(graph), stop / len(graph))
                vectors = self._component(weights[start:stop, start:stop], stage)
                values[order[start:stop], : vectors.shape[1]] = vectors
            progress(stop / len(graph))
        return values

    def _component(self, weights: sparse.csr_array, progress: Progress) -> Floats:
        from sklearn.manifold import spectral_embedding

        size, strength = weights.shape[0], weights.sum(axis=1)
        if size > _DENSE_NODES:
            vectors = self._lanczos(normalised(weights), progress) / np.sqrt(strength)[:, None]
        else:  # Asking for every vector selects the dense solver, which repeated λ do not upset.
            vectors = spectral_embedding(
                weights, n_components=size - 1, eigen_solver="lobpcg", random_state=self.seed
            )
        return vectors[:, : self.dimensions] * np.sqrt(strength.sum())

    def _lanczos(self, matrix: sparse.csr_array, progress: Progress) -> Floats:
        """Return the eigenvectors of S after the first, by falling eigenvalue.

        Lanczos can miss copies of a repeated eigenvalue, so the space orthogonal to what it has
        found is searched again until nothing better turns up.
        """
        multiply, products = _positive_operator(matrix), count(1)
        rng, wanted = np.random.default_rng(self.seed), self.dimensions + 1

        def search(number: int, known: Floats) -> tuple[Floats, Floats]:
            def deflated(vector: Floats) -> Floats:
                progress(1 - 1 / (1 + next(products) / 1000))  # The number needed is unknown.
                result = multiply(vector - known @ (vector @ known))
                return result - known @ (result @ known)

            operator = linalg.LinearOperator(matrix.shape, deflated, dtype=float)
            return linalg.eigsh(
                operator, number, which="LA", ncv=2 * number + 20, tol=1e-8, rng=rng
            )

        values, vectors = search(wanted, np.empty((matrix.shape[0], 0)))
        while True:
            (value,), vector = search(1, vectors)
            if value <= values.min() * (1 + 1e-6):
                return vectors[:, np.argsort(-values)[1:]]
            weakest = values.argmin()
            values[weakest], vectors[:, weakest] = value, vector[:, 0]


def _positive_operator(matrix: sparse.csr_array) -> Callable[[Floats], Floats]:
    """Return the product with a matrix that has the eigenvectors of S, in order, and no λ < 0.

    That is ``I + S``. Long, thin graphs have tiny gaps between its eigenvalues, but are cheap to
    factorise, so they get the inverse of the Laplacian, shifted off its zero.
    """
    identity = sparse.eye_array(matrix.shape[0])
    rank = np.argsort(csgraph.reverse_cuthill_mckee(matrix, symmetric_mode=True))
    bandwidth = float(np.ptp(rank[np.array(matrix.nonzero())], axis=0).max())
    if matrix.shape[0] * bandwidth**2 > _NARROW_WORK:
        return (matrix + identity).dot
    return linalg.splu(((1 + 1e-8) * identity - matrix).tocsc(), "MMD_AT_PLUS_A").solve
