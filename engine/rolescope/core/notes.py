"""Notes: plain sentences on what was assumed, dropped, estimated or left unfinished.

A graph or a result keeps them in ``notes``, and a table in ``attrs["notes"]``. Whatever is derived
from one passes its notes on, and every saved file holds them.
"""

from collections.abc import Collection, Iterable
from typing import TypeVar

import pandas as pd

Table = TypeVar("Table", pd.DataFrame, pd.Series)

PARTIAL = "Partial: the work had not finished, so this holds only the results that were ready."


class Routine(str):
    """A note that only states a documented default, such as that a list is read as undirected.

    CSV has no place for notes but a column of its own, so it leaves these out: the CSV of a clean
    graph holds nothing but the table.
    """


class Alert(str):
    """A note without which a result would mislead, so that a page shows it above the result."""


def merge_notes(*groups: Iterable[str]) -> list[str]:
    """Return the notes of all the groups, in order and each once.

    >>> merge_notes(["Merged 1 repeat."], ["", "Merged 1 repeat.", "Estimated."])
    ['Merged 1 repeat.', 'Estimated.']
    """
    return list(dict.fromkeys(note for group in groups for note in group if note))


def caveats(notes: Iterable[str], read: Collection[str]) -> str:
    """Return what a figure says on its face: not routine notes, nor how the graph was ``read``."""
    return " ".join(note for note in notes if note not in read and not isinstance(note, Routine))


def notes_of(table: object) -> list[str]:
    """Return a table's notes. A plain array has none."""
    return list(getattr(table, "attrs", {}).get("notes", []))


def with_notes(table: Table, *groups: Iterable[str]) -> Table:
    """Return a shallow copy of the table, with these notes after its own."""
    result = table.copy(deep=False)
    result.attrs["notes"] = merge_notes(notes_of(table), *groups)
    return result
