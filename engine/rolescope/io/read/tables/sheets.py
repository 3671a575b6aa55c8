"""The sheets of an xlsx, xls or ods workbook as grids of the text that their cells show."""

import datetime
import io
import json
import re
import subprocess
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from rolescope.core.limits import MAX_SHEET_CELLS, check_limit
from rolescope.core.wording import option, quote, some
from rolescope.errors import InputError
from rolescope.io.read.damage import refusing_damage
from rolescope.io.read.guess.separator import delimited
from rolescope.io.read.tables import calamine_process
from rolescope.io.read.tables.grid import Grid

PEEK_ROWS, _LAST_ROW = 30, 1_048_576
_CALAMINE_BYTES = 1_500_000_000

Book = dict[str, Callable[[int | None], Grid]]
"""Each sheet by title, hidden ones last, as a function of the most rows to read."""


def open_book(data: bytes, kind: str) -> Book:
    """Return a workbook's sheets. openpyxl streams xlsx, and tells which numbers show as 007."""
    with _guarded():
        if kind == "xlsx":
            from openpyxl import load_workbook

            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
            return {sheet.title: partial(_grid, partial(_xlsx_rows, sheet)) for sheet in sheets}
        command = [sys.executable, "-P", calamine_process.__file__, str(_CALAMINE_BYTES)]
        rows = json.loads(subprocess.run(command, input=data, capture_output=True).stdout)
        return {title: partial(_grid, partial(_rows, rows[title])) for title in rows}


def read_sheet(
    book: Book, part: str | None, suits: Callable[[str, Grid], int], notes: list[str]
) -> Grid:
    """Return the sheet named ``part``, or else the first of those that ``suits`` scores highest.

    ``suits`` gets a sheet's title and its first rows.
    """
    tops = {title: top for title, read in book.items() if len(top := read(PEEK_ROWS))}
    if not tops:
        raise InputError("The workbook is empty. Put one edge in each row of a sheet.")
    if part and part not in tops:
        raise InputError(f"There is no sheet {quote(part)}. Choose from {some(list(tops))}.")
    title = part or max(tops, key=lambda title: suits(title, tops[title]))
    if others := [other for other in tops if other != title]:
        read = f"Read the sheet {quote(title)}, not {some(others)}."
        notes.append(f"{read} To change it, use {option(part=...)}.")
    grid = book.pop(title)(None)
    if grid.widths.max() == 1:  # Lines of CSV, pasted into the first column.
        return delimited("\n".join(grid.cells.to_pylist()).encode())
    return grid


@contextmanager
def _guarded() -> Iterator[None]:
    message = "The workbook is damaged or too large. Save it as xlsx or CSV."
    with refusing_damage(message), warnings.catch_warnings(action="ignore"):  # About styles.
        yield


def _grid(read: Callable[[], Iterator[list[str]]], limit: int | None) -> Grid:
    rows: dict[int, list[str]] = {}
    seen = 0
    with _guarded():
        for number, row in enumerate(read(), 1):
            seen += len(row)
            check_limit("The sheet's last row", number, _LAST_ROW, "Save it again, or as CSV.")
            check_limit(
                "The number of cells in the sheet", seen, MAX_SHEET_CELLS, "Save it as CSV."
            )
            while row and not row[-1]:
                row.pop()
            if row:
                rows[number] = row
            if len(rows) == limit:
                break
    return Grid.from_rows(rows)


def _xlsx_rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # The declared size is often wrong.
    for cells in sheet.iter_rows():
        yield ["" if c.value is None else _shown(c.value, c.number_format) for c in cells]


def _rows(values: list[list[Any]]) -> Iterator[list[str]]:
    return ([*map(_shown, row)] for row in values)


def _shown(value: Any, number_format: str = "") -> str:
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e21:
        value = int(value)
    if type(value) is int and re.fullmatch("0{2,30}", number_format):
        return str(value).zfill(len(number_format))
    return str(value).strip()
