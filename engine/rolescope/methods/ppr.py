"""The thesis's PPR sequences, on its linear scale and on the log scale."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from rolescope.arrays import Floats, Ints
from rolescope.graph import Graph
from rolescope.limits import MAX_HORIZON
from rolescope.methods.base import Method, setting
from rolescope.ppr.coordinates import sequence_coordinates
from rolescope.ppr.returns import return_probabilities
from rolescope.ppr.sequences import DEFAULT_ALPHAS, check_alphas, ppr_sequences
from rolescope.progress import Progress, silent


@dataclass(kw_only=True)
class PPR(Method):
    """A node's own PPR value at each α and step, flattened α by α (Sab 2021, chapter 4).

    Deterministic, and any subset of nodes costs only its share of the work.
    """

    name = "ppr"
    summary = "A node's own PPR value, step by step, as in the thesis."
    uses_direction = True
    uses_weights = True
    log: ClassVar[bool] = False

    alphas: Sequence[float] = DEFAULT_ALPHAS
    horizon: int = setting(50, 1, MAX_HORIZON, "T, the number of steps.")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.alphas = tuple(check_alphas(self.alphas).tolist())

    def coordinates(
        self, graph: Graph, progress: Progress = silent, *, rows: Ints | None = None
    ) -> Floats:
        """Return the compact form, never building the whole α × T matrix."""
        nodes = None if rows is None else graph.index[rows]
        returns = return_probabilities(graph, self.horizon, nodes, progress=progress)
        return sequence_coordinates(returns, self.alphas, log=self.log)

    def expected_seconds(self, graph: Graph) -> float:
        """Forecast from the number of edge visits."""
        steps = self.horizon if graph.directed else self.horizon / 2
        return float(len(graph) * (graph.adjacency.nnz + 4 * len(graph)) * steps / 2e10)

    def _embed(self, graph: Graph, progress: Progress) -> Floats:
        return self._embed_rows(graph, graph.rows(None), progress)

    def _embed_rows(self, graph: Graph, rows: Ints, progress: Progress) -> Floats:
        values = ppr_sequences(
            graph, self.alphas, self.horizon, graph.index[rows], progress=progress
        ).reshape(len(rows), len(self.alphas) * self.horizon)
        return np.log(values, out=values) if self.log else values

    def _columns(self, count: int) -> list[str]:
        steps = range(1, self.horizon + 1)
        return [f"alpha={alpha:.6g} t={t}" for alpha in self.alphas for t in steps]


@dataclass(kw_only=True)
class LogPPR(PPR):
    """The natural logarithm of :class:`PPR`, which is finite because ``x_t[u] ≥ α``.

    It keeps tiny components, whose values are large, from crushing the rest of a map.
    """

    name = "ppr-log"
    summary = "The logarithm of a node's own PPR value, step by step."
    log = True
