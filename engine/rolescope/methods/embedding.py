"""What a method returns: numbers for some nodes, together with what they are."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
import pandas as pd

from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.notes import Routine, merge_notes, with_notes
from rolescope.core.result import Result
from rolescope.core.ties import snap
from rolescope.core.wording import count
from rolescope.errors import InputError
from rolescope.ppr.stages import Basis

if TYPE_CHECKING:
    from rolescope.methods.base import Method


@dataclass(frozen=True, eq=False, repr=False)
class Embedding(Result):
    """One method's numbers for some or all nodes of a graph. It is equal only to itself.

    Attributes:
        graph: The graph that was embedded.
        method: The method, with the settings that it ran with.
        rows: The row numbers of the embedded nodes.
        values: What the method measured, one row for each of ``rows``. Read it through
            :attr:`table` or :attr:`coordinates`, since a method may keep a shorter form here.
        basis: ``exact``; ``estimated``; or ``sampled``, where a few exact nodes stand for all.
        caveats: What must be said of a basis that is not exact.
    """

    drawn_by = "embedding_figure"

    graph: Graph
    method: "Method"
    rows: Ints
    values: Floats
    basis: Basis = "exact"
    caveats: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"Embedding({count(len(self), 'node')}, {self.method.label}, {self.basis})"

    def _preview(self) -> pd.DataFrame:
        return self.take(np.arange(min(10, len(self)))).table

    @cached_property
    def names(self) -> pd.Index:
        """The names of the embedded nodes."""
        return self.graph.index[self.rows]

    @property
    def notes(self) -> list[str]:
        """The caveats, what the method ignored, and how the graph was read."""
        return merge_notes(self.caveats, self.method.notes(self.graph), self.graph.notes)

    @property
    def table(self) -> pd.DataFrame:
        """All the columns, one row a node, indexed by name. An estimate's are named so."""
        values = self._all_columns()
        mark = "estimated " * (self.basis == "estimated")
        columns = [mark + name for name in self.method.column_names(self.graph, values.shape[1])]
        table = pd.DataFrame(values, self.names, columns, copy=False)
        table.attrs["basis"] = self.basis
        settings = [Routine(f"Embedded by {self.method.label}.")]
        return with_notes(table, self.notes, settings * (self.method.label != self.method.name))

    @cached_property
    def coordinates(self) -> Floats:
        """Rows at the same distances as :attr:`table`'s, with identical nodes exactly equal.

        Analyses that depend only on distances use these, since they may have far fewer columns.
        """
        return snap(self.values)

    @cached_property
    def directions(self) -> Floats:
        """The directions, one a column, along which :attr:`coordinates` are taken."""
        return np.eye(self.values.shape[1])

    def along(self, directions: Floats) -> Floats:
        """Return the rows along directions from another embedding by the same method.

        ``other.along(self.directions @ axes)`` puts another graph's nodes where
        ``self.coordinates @ axes`` puts these. That means something if the method is
        ``comparable``.
        """
        return self.coordinates @ directions

    def distances_to(self, other: Self) -> Floats:
        """Return the distance from each row to the same row of a second run of the method."""
        width = max(self.values.shape[1], other.values.shape[1])  # Small graphs may get fewer.
        a, b = (np.pad(e.values, ((0, 0), (0, width - e.values.shape[1]))) for e in (self, other))
        return np.linalg.norm(a - b, axis=1)

    def sequences(self, alphas: Floats | None = None) -> Floats:
        """Return the values by node, α and step, if the method ``has_steps``."""
        raise InputError(f"{self.method.name} has no time steps. Use ppr or ppr-log.")

    def take(self, positions: Ints) -> Self:
        """Return the embedding of the nodes at these positions in :attr:`rows`."""
        if np.array_equal(positions, np.arange(len(self))):
            return self
        return replace(self, rows=self.rows[positions], values=self.values[positions])

    def _all_columns(self) -> Floats:
        return self.values.copy()
