"""A table: its rows of data, its header, and what its comments declare."""

import re
from dataclasses import dataclass

from rolescope.core.wording import quote
from rolescope.errors import InputError
from rolescope.io.read.tables.grid import Grid
from rolescope.io.read.tables.headers import unique_names

TOTAL = re.compile(r"(?i)(grand )?(totals?|sum|summe|gesamt):?")
_DIRECTION = re.compile(
    r"(?i)\W*(?:an? |type: |graph: )?(un|not |non-?)?directed(?!\s+by)\b(\W*(?:false|no|0)\b)?"
)


@dataclass(frozen=True)
class Table:
    """The rows of data, the header's cells if there is one, and the comments above them.

    Attributes:
        nodes: A table of the nodes, if the file has one beside its edges.
        guessed: Whether the user has left open if the first row is a header.
        saved: Whether it has the form in which graphs are saved, so that every name is exact.
    """

    body: Grid
    header: list[str] | None
    comments: list[str]
    nodes: "Table | None" = None
    guessed: bool = False
    saved: bool = False

    @property
    def names(self) -> list[str]:
        """A distinct name for each column."""
        return unique_names(self.header or [], int(self.body.widths.max(initial=0)))

    @property
    def konect(self) -> list[str]:
        """The shape and the kind of edge that KONECT's first line declares, or nothing."""
        found = re.match(r"%\s*(sym|asym|bip)\b\W*(\w*)", "".join(self.comments[:1]))
        return list(found.groups()) if found else []

    @property
    def directed(self) -> bool | None:
        """Whether the comments declare a directed graph, or ``None`` if they do not say."""
        if self.konect:
            return self.konect[0] == "asym"
        found = next(filter(None, map(_DIRECTION.match, self.comments)), None)
        return found and not (found[1] or found[2])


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
