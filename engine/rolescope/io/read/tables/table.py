"""A table: its rows of data, its header, and what its file declares."""

import re
from dataclasses import dataclass

from rolescope.core.wording import quote
from rolescope.errors import InputError
from rolescope.io.read.tables.grid import Grid, check_cells
from rolescope.io.read.tables.headers import unique_names

TOTAL = re.compile(r"(?i)(grand )?(totals?|sum|summe|gesamt):?")


@dataclass(frozen=True)
class Table:
    """The rows of data, the header's cells if there is one, and what the file declares.

    Attributes:
        nodes: A table of the nodes, if the file has one beside its edges.
        directed: Whether the edges have a direction, or ``None`` if the file does not say.
        two_mode: Whether the first two columns are two kinds of node, if they are known as ends.
        konect: The kind of edge that KONECT's first line declares, such as ``dynamic``.
        guessed: Whether the user has left open if the first row is a header.
        saved: Whether it has the form in which graphs are saved, so that every name is exact.
    """

    body: Grid
    header: list[str] | None = None
    nodes: "Table | None" = None
    directed: bool | None = None
    two_mode: bool | None = None
    konect: str = ""
    guessed: bool = False
    saved: bool = False

    @property
    def names(self) -> list[str]:
        """A distinct name for each column."""
        return unique_names(self.header or [], int(self.body.widths.max(initial=0)))

    @property
    def ends_first(self) -> bool:
        """Whether the file declares that its first two columns are an edge's ends."""
        return self.saved or self.two_mode is not None

    def columns(self, limit: int | None = None) -> dict[str, list[str]]:
        """Return the cells of the first ``limit`` columns, or of all, by name."""
        check_cells(len(self.body), len(names := self.names[:limit]))
        return {name: self.body.column(at).to_pylist() for at, name in enumerate(names)}


def check_widths(table: Table, remedy: str, exact: bool = False) -> None:
    """Refuse a row with more cells than the table has columns or, if ``exact``, with fewer."""
    body, width = table.body, len(table.header or []) or table.body.usual_width()
    odd = (body.widths > width) | (exact & (body.widths > 1) & (body.widths < width))
    if body.separator and odd.any():
        row = int(odd.argmax())
        raise InputError(
            f"There are {body.widths[row]} cells, not {width}, at {body.where(row)}: "
            f"{quote(body.text(row))}. Quote any cell that contains the separator, {remedy}."
        )
