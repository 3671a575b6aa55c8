"""What every result has: a ``table``, ``notes`` and a ``plot``."""

from functools import cached_property, partial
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


def as_frame(result: Result, table: pd.DataFrame | None = None) -> pd.DataFrame:
    """Return a result's table, which may be at hand, as a DataFrame that answers as a result too.

    It gains ``table``, ``notes``, ``plot`` and the ``result`` itself; pandas' own plots are at
    ``table.plot``. It is no subclass, so it compares and pickles as any other table, and nothing
    that is derived from it has those four.
    """
    table = result.table if table is None else table
    frame, notes = table.copy(deep=False), notes_of(table)
    vars(frame).update(result=result, table=table, notes=notes, plot=result.plot)
    vars(frame)["_repr_html_"] = partial(result_html, result, table, notes)
    return frame
