"""Nodes' own PPR values by step and by α, as the tables that their figures draw."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rolescope.analysis.maps.crowds import thin
from rolescope.core.arrays import Floats, Ints
from rolescope.core.caching import once_per_graph
from rolescope.core.graph import Graph
from rolescope.core.notes import with_notes
from rolescope.io.convert import GraphLike, as_graph
from rolescope.ppr.returns import returns_of_rows
from rolescope.ppr.sequences import check_alphas, sequences_from_returns
from rolescope.ppr.spread import final_values, mean_sequences, spread
from rolescope.ppr.stages import Returns

MOST_ALPHAS = 40


@dataclass(frozen=True, eq=False)
class Trajectories:
    """The return probabilities of some or all nodes of a graph, from which every α follows."""

    graph: Graph
    returns: Returns

    @property
    def steps(self) -> pd.Index:
        """The steps from 1 to T."""
        return pd.RangeIndex(1, self.returns.horizon + 1, name="t")

    def at(self, alpha: float) -> pd.DataFrame:
        """Return each node's value at each step, for one α."""
        values = sequences_from_returns(self.returns.values, check_alphas([alpha]))[:, 0]
        return self._by_node(values, self.steps)

    def of(self, row: int, alphas: Floats) -> pd.DataFrame:
        """Return one node's value at each α and step."""
        own = sequences_from_returns(self.returns.values[self.returns.rows == row], alphas)[0]
        table = pd.DataFrame(own, pd.Index(alphas, name="alpha"), self.steps)
        return with_notes(table, self.graph.notes)

    def means(self, alphas: Floats) -> pd.DataFrame:
        """Return the mean over the nodes at each α and step."""
        table = mean_sequences(self.returns.values, alphas)
        return with_notes(table, [self.returns.note], self.graph.notes)

    def finals(self, alphas: Floats) -> pd.DataFrame:
        """Return each node's value at the last step, for up to 40 of these α."""
        some = thin(alphas, MOST_ALPHAS)
        return self._by_node(final_values(self.returns.values, some), pd.Index(some, name="alpha"))

    def walker(self, row: int, alpha: float, steps: int, shown: Ints) -> Floats:
        """Return the chance that a walker from ``row`` is at each ``shown`` row, from step 0 on."""
        return spread(self.graph, row, alpha, steps, shown)

    def _by_node(self, values: Floats, columns: pd.Index) -> pd.DataFrame:
        table = pd.DataFrame(values, self.graph.index[self.returns.rows], columns, copy=False)
        return with_notes(table, [self.returns.note], self.graph.notes)


def trajectories(
    graph: GraphLike | Trajectories, horizon: int, nodes: Iterable[Hashable] | None = None
) -> Trajectories:
    """Walk from these nodes, or from all, unless that is done. Walks from a few are remembered."""
    if isinstance(graph, Trajectories):
        return graph
    graph = as_graph(graph)
    rows = graph.rows(nodes)
    if nodes is None:
        values = returns_of_rows(graph, horizon, rows)
    else:
        values = _few_returns(graph, horizon, tuple(rows.tolist()))
    return Trajectories(graph, Returns(len(rows), rows, values))


@once_per_graph
def _few_returns(graph: Graph, horizon: int, rows: tuple[int, ...]) -> Floats:
    return returns_of_rows(graph, horizon, np.array(rows))
