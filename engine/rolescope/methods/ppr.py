"""The thesis's PPR sequences, on its linear scale and on the log scale."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.ties import identical_groups
from rolescope.methods.embedding import Embedding
from rolescope.methods.walking import WalkMethod
from rolescope.ppr.coordinates import (
    MAX_COLUMNS,
    sequence_basis,
    sequence_distances,
    sequences_along,
)
from rolescope.ppr.returns import check_size
from rolescope.ppr.sequences import sequences_from_returns
from rolescope.ppr.stages import Returns

ESTIMATE_COLUMNS = 24
"""An estimate gets few coordinates, since the rest would hold only its noise."""


@dataclass(kw_only=True)
class PPR(WalkMethod):
    """A node's own PPR value at each α and step, flattened α by α (Sab 2021, chapter 4).

    Deterministic, and any subset of nodes costs only its share of the work. It takes the settings
    of :class:`WalkMethod`, and:

    Args:
        log: Take the natural logarithm, which is finite because ``x_t[u] ≥ α``. It keeps tiny
            components, whose values are large, from crushing the rest of a map.
    """

    name = "ppr"
    summary = "A node's own PPR value, step by step, as in the thesis."
    per_node = True
    has_steps = True

    log: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self.name = "ppr-log" if self.log else "ppr"

    def from_returns(self, graph: Graph, returns: Returns) -> Embedding:
        """Return the sequences, kept as return probabilities so that no α × T matrix is built."""
        method = replace(self, horizon=min(self.horizon, returns.horizon))
        caveat = returns.note
        if returns.estimate:
            share = returns.estimate.map_error(self.alphas, log=self.log, horizon=method.horizon)
            caveat += f" In this embedding it is {100 * share:.2g} % of the nodes' spread."
        values = returns.until(method.horizon).values
        caveats = (caveat,) if caveat else ()
        return _SequenceEmbedding(graph, method, returns.rows, values, returns.basis, caveats)

    def _check_table(self, rows: int) -> None:
        check_size(rows, self.horizon, len(self.alphas))

    def column_names(self, graph: Graph, count: int) -> list[str]:
        """Name each column after its α and step."""
        steps = range(1, self.horizon + 1)
        return [f"alpha={alpha:.6g} t={t}" for alpha in self.alphas for t in steps]


@dataclass(kw_only=True)
class LogPPR(PPR):
    """:class:`PPR` with ``log`` on."""

    name = "ppr-log"
    summary = "The logarithm of a node's own PPR value, step by step."

    log: bool = True


class _SequenceEmbedding(Embedding):
    """An embedding whose ``values`` are return probabilities, from which every α follows."""

    method: PPR

    @cached_property
    def _identical(self) -> tuple[Ints, Ints]:
        return identical_groups(self.values)

    @cached_property
    def directions(self) -> Floats:
        columns = ESTIMATE_COLUMNS if self.basis == "estimated" else MAX_COLUMNS
        alphas, log = self.method.alphas, self.method.log
        return sequence_basis(self.values, self._identical[1], alphas, log=log, columns=columns)

    @cached_property
    def coordinates(self) -> Floats:
        return self.along(self.directions)

    def along(self, directions: Floats) -> Floats:
        alphas, log = self.method.alphas, self.method.log
        return sequences_along(self.values, self._identical, directions, alphas, log=log)

    def distances_to(self, other: Self) -> Floats:
        alphas, log = self.method.alphas, self.method.log
        return sequence_distances(self.values, other.values, alphas, log=log)

    def sequences(self, alphas: Floats | None = None) -> Floats:
        alphas = np.array(self.method.alphas) if alphas is None else alphas
        check_size(len(self), self.method.horizon, len(alphas))
        values = sequences_from_returns(self.values, alphas)
        return np.log(values, out=values) if self.method.log else values

    def _all_columns(self) -> Floats:
        return self.sequences().reshape(len(self), len(self.method.alphas) * self.method.horizon)
