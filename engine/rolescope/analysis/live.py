"""Return probabilities in stages, so that a large graph shows something within seconds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from rolescope.arrays import Floats, Ints
from rolescope.graph import Graph
from rolescope.methods.ppr import PPR
from rolescope.ppr.returns import return_probabilities
from rolescope.progress import Progress, part

PATIENCE_SECONDS = 2.0
MAX_HELD_VALUES = 60_000_000


@dataclass(frozen=True, eq=False)
class Returns:
    """Return probabilities for some ``rows``, in rising order, of a graph of ``size`` nodes."""

    size: int
    rows: Ints
    values: Floats
    estimate: None = None

    @property
    def horizon(self) -> int:
        """The number of steps held."""
        return self.values.shape[1] - 1

    @property
    def note(self) -> str:
        """What whoever shows or saves these must say of them: nothing if all are exact."""
        if len(self.rows) < self.size:
            return f"Exact sample of {len(self.rows):,} of {self.size:,} nodes."
        return ""

    def until(self, horizon: int) -> "Returns":
        """Return the first steps only, which never touches the graph."""
        return replace(self, values=self.values[:, : horizon + 1])

    def inexact(self, rows: Ints) -> Ints:
        """Return those of ``rows`` that are missing or only estimated."""
        return rows if self.estimate else np.setdiff1d(rows, self.rows)

    def with_exact(self, graph: Graph, rows: Ints) -> "Returns":
        """Return a copy in which these rows are present and exact."""
        merged = np.union1d(self.rows, rows)
        values = np.empty((len(merged), self.horizon + 1))
        values[np.searchsorted(merged, self.rows)] = self.values
        exact = return_probabilities(graph, self.horizon, graph.index[rows])
        values[np.searchsorted(merged, rows)] = exact
        return replace(self, rows=merged, values=values)


def returns_in_stages(graph: Graph, horizon: int, progress: Progress) -> Iterator[Returns]:
    """Yield an exact sample and an estimate if the graph is large, then all exact values.

    Where all values would be too many to hold, the sample is all there is.
    """
    size = len(graph)
    seconds = PPR(horizon=horizon).expected_seconds(graph)
    fits = size * horizon <= MAX_HELD_VALUES
    if seconds > PATIENCE_SECONDS or not fits:
        count = int(np.clip(size / seconds * PATIENCE_SECONDS / 2, 64, 2_000))
        rows = np.sort(np.random.default_rng(0).permutation(size)[:count])
        quiet = part(progress, 0, 0)
        yield Returns(
            size, rows, return_probabilities(graph, horizon, graph.index[rows], progress=quiet)
        )
    if fits:
        yield Returns(
            size, graph.rows(None), return_probabilities(graph, horizon, progress=progress)
        )
