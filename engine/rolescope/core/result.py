"""What every result has: a ``table``, ``notes`` and a ``plot``."""

from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar

import pandas as pd

from rolescope.core.display import result_html
from rolescope.core.notes import notes_of

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class Result:
    """An answer that shows in a notebook and can be handed to :func:`rolescope.write_table`.

    A subclass gives ``table``, as a field or a property, and sets ``drawn_by``.

    Attributes:
        table: The main table. It carries the notes in ``attrs["notes"]``.
        drawn_by: The name of the function in ``rolescope.plots`` that :meth:`plot` calls.
    """

    drawn_by: ClassVar[str]

    if TYPE_CHECKING:

        @property
        def table(self) -> pd.DataFrame: ...

    @cached_property
    def notes(self) -> list[str]:
        """What was assumed, dropped, estimated or left unfinished, and any doubts."""
        return notes_of(self.table)

    def plot(self, *kind: Any, **options: Any) -> "Figure":
        """Return a Plotly figure. The function named by ``drawn_by`` lists kinds and options."""
        # The one place where a layer reaches a later one. Plotly loads only when it is needed.
        return getattr(import_module("rolescope.plots"), self.drawn_by)(self, *kind, **options)

    def _preview(self) -> pd.DataFrame:
        """Return what a notebook shows, where the whole table would be slow or say too much."""
        return self.table

    def _repr_html_(self) -> str:
        return result_html(self, self._preview(), self.notes)


class ResultFrame(pd.DataFrame):
    """A result's table as a DataFrame that still has the result's ``notes`` and ``plot``.

    Whatever is derived from it is a plain DataFrame, as is its ``table``.

    Attributes:
        result: The result itself, with whatever else it knows.
    """

    _metadata = ["result"]  # noqa: RUF012
    result: Any

    @classmethod
    def of(cls, result: Result, table: pd.DataFrame | None = None) -> "ResultFrame":
        """Return the table of this result, which may be at hand already."""
        table = result.table if table is None else table
        frame = cls(table)
        frame.attrs, frame.result = table.attrs, result
        return frame

    @property
    def table(self) -> pd.DataFrame:
        """The same as a plain DataFrame."""
        return self.copy(deep=False)

    @property
    def notes(self) -> list[str]:
        """See :attr:`Result.notes`."""
        return notes_of(self)

    def plot(self, *kind: Any, **options: Any) -> "Figure":
        """Return the result's Plotly figure. For pandas' own plots, use ``table.plot``."""
        return self.result.plot(*kind, **options)

    def _repr_html_(self) -> str:
        return result_html(self.result, self, self.notes)
