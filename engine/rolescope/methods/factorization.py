"""Graph factorisation (Ahmed et al. 2013)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from rolescope.core.arrays import Floats
from rolescope.core.graph import Graph
from rolescope.core.progress import Progress, stages
from rolescope.methods.base import Method, setting
from rolescope.methods.matrices import symmetric_weights
from rolescope.methods.pacing import fixed

_FIRST_RATE = 0.2


@dataclass(kw_only=True)
class GraphFactorization(Method):
    """Vectors whose dot products give the edges' weights, by stochastic gradient descent.

    It lowers::

        ½ Σ over edges (w_uv - z_u · z_v)²  +  ½ λ Σ over nodes |z_u|².

    Pairs without an edge play no part. This is the paper's sequential algorithm, except that
    weights are scaled to at most 1, each step moves both ends, and the step size falls
    linearly over a fixed number of epochs.
    """

    name = "graph-factorization"
    citation = "Ahmed and others. Distributed Large-scale Natural Graph Factorization. 2013."
    summary = "Vectors whose products give the edges' weights: linked nodes lie close."
    uses_weights = True
    libraries = ("numba",)

    dimensions: int = setting(128, 1, 1024, "Numbers that describe a node.")
    epochs: int = setting(100, 1, 10_000, "Passes of training over all edges.")
    penalty: float = setting(0.1, 0.0, 5.0, "λ, which keeps the vectors short.")

    def expected_seconds(self, graph: Graph) -> float:
        """Forecast from the number of steps."""
        step = (self.dimensions + 50) / 3e9 * min(1 + len(graph) / 5e4, 5)  # Cache misses.
        return 1e-3 + self.epochs * (5e-5 + graph.edge_count * step)

    def _bytes(self, graph: Graph) -> float:
        return 16 * len(graph) * self.dimensions

    def _embed(self, graph: Graph, progress: Progress) -> Floats:
        from rolescope.methods.kernels.descent import descend

        weights = symmetric_weights(graph)
        edges, degree = sparse.triu(weights), np.diff(weights.indptr)
        rng = np.random.default_rng(self.seed)
        vectors = rng.normal(0, 0.3 / np.sqrt(self.dimensions), (len(graph), self.dimensions))
        vectors[degree == 0] = 0  # Only the penalty acts on an isolated node.
        decay = self.penalty / np.maximum(degree, 1)
        for epoch, stage in stages(range(self.epochs), progress):
            order, rate = rng.permutation(edges.nnz), _FIRST_RATE * (1 - epoch / self.epochs)
            for block in fixed(edges.nnz, stage, 200_000):
                some = order[block]
                descend(vectors, edges.row[some], edges.col[some], edges.data[some], decay, rate)
        return vectors
