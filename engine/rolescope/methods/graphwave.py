"""GraphWave (Donnat, Zitnik, Hallac and Leskovec 2018)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.progress import Progress
from rolescope.methods.base import Method, setting
from rolescope.methods.matrices import normalised, symmetric_weights
from rolescope.methods.pacing import paced

_RETAINED = (0.95, 0.80)  # The share of slow heat left at the smallest and largest scale.
_TOLERANCE = 1e-10
_BLOCK_VALUES = 2_000_000


@dataclass(kw_only=True)
class GraphWave(Method):
    """The characteristic function of the heat that spreads from a node.

    The wavelet of node u at scale s is ``ψ = exp(-s L) e_u``. Its n entries are treated as a
    sample, so that it does not matter which node holds which: ``φ(t) = mean(exp(i t ψ))``. The
    row is the real and imaginary parts of φ at evenly spaced t, at each scale.

    Wavelets come from a Chebyshev series, for a few nodes at a time, so there is no n × n matrix
    and a subset of nodes costs only its share. As in the authors' program, and unlike the paper,
    L is the normalised Laplacian, and scales are ``-log(0.95 … 0.80) / sqrt(λ₂ λₙ)`` with the
    guesses ``λ₂ = 1 / n`` and ``λₙ = 2``. The series is as long as an error of 1e-10 needs.

    Time for all nodes grows with n², which means hours at 200,000 nodes.
    """

    name = "graphwave"
    citation = (
        "Donnat and others. Learning Structural Node Embeddings via Diffusion Wavelets. 2018."
    )
    summary = "The pattern in which heat spreads out from a node."
    uses_chance = False
    comparable = True
    per_node = True
    uses_weights = True
    libraries = ("scipy.special",)

    scales: int = setting(2, 1, 10, "Moments at which the heat is measured.")
    points: int = setting(25, 2, 200, "Points at which each pattern is sampled.")
    reach: float = setting(100.0, 1.0, 1000.0, "The last of those points; the first is 0.")

    def heat_scales(self, graph: Graph) -> Floats:
        """Return the values of s for this graph."""
        smallest, largest = -np.log(_RETAINED)
        return np.linspace(smallest, largest, self.scales) * np.sqrt(len(graph) / 2)

    def expected_seconds(self, graph: Graph) -> float:
        """Forecast from the number of edge visits and of wavelet entries."""
        terms = 8 + 2.5 * len(graph) ** 0.25
        products = terms * (graph.adjacency.nnz + 8 * len(graph)) * (1 + len(graph) / 1e5) / 5e9
        return 2e-3 + len(graph) * (products + len(graph) * self.scales * self.points / 1e9)

    def _bytes(self, graph: Graph) -> float:
        return 16 * len(graph) * self.scales * self.points

    def _embed(self, graph: Graph, progress: Progress) -> Floats:
        return self._embed_rows(graph, graph.rows(None), progress)

    def _embed_rows(self, graph: Graph, rows: Ints, progress: Progress) -> Floats:
        doubled = 2 * normalised(symmetric_weights(graph))
        series = _heat_series(self.heat_scales(graph))
        values = np.empty((len(rows), self.scales, self.points), complex)
        most = int(np.clip(_BLOCK_VALUES // (len(graph) * self.scales), 1, 32))
        for block in paced(len(rows), progress, most):
            values[block] = self._characteristic(_wavelets(doubled, series, rows[block]))
        return values.view(float).reshape(len(rows), 2 * self.scales * self.points)

    def _characteristic(self, wavelets: Floats) -> np.ndarray:
        """Return φ along the last axis. Even spacing makes each point one more rotation."""
        turn = np.exp(1j * self.reach / (self.points - 1) * wavelets)
        power = np.ones_like(turn)
        values = np.ones((*wavelets.shape[:-1], self.points), complex)
        for point in range(1, self.points):
            power *= turn
            values[..., point] = power.mean(axis=-1)
        return values

    def column_names(self, graph: Graph, count: int) -> list[str]:
        """Name each column after what it measures."""
        return [
            f"scale={scale} t={t:.6g} {side}"
            for scale in range(1, self.scales + 1)
            for t in np.linspace(0, self.reach, self.points)
            for side in ("real", "imaginary")
        ]


def _heat_series(scales: Floats) -> Floats:
    """Return c, a row a term, with ``exp(-s (I - S)) = Σ c_k T_k(S)``: ``c_k = 2 e^-s I_k(s)``."""
    from scipy.special import ive

    series = 2 * ive(np.arange(20 + 8 * np.sqrt(scales.max()))[:, None], scales)
    series[0] /= 2
    return series[series.max(axis=1) > _TOLERANCE]


def _wavelets(doubled: sparse.csr_array, series: Floats, rows: Ints) -> Floats:
    """Sum the series by ``T_k+1 = 2 S T_k - T_k-1``. Axes are source, scale, node."""
    term = np.zeros((doubled.shape[0], len(rows)))
    term[rows, np.arange(len(rows))] = 1
    before = doubled @ term / 2  # T_-1 equals T_1.
    total = np.multiply.outer(series[0], term)
    for coefficients in series[1:]:
        before, term = term, doubled @ term - before
        total += np.multiply.outer(coefficients, term)
    return np.ascontiguousarray(total.transpose(2, 0, 1))
