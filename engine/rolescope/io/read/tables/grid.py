"""Rows of text cells, from delimited text or a sheet, before they are given any meaning."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pyarrow import csv

from rolescope.core.limits import MAX_CELLS, MAX_COLUMNS, MAX_FILE_BYTES, check_limit

_SAMPLE_ROWS = 200
_QUOTED = rb'(?<![^\r\n])[ \t]*+(?:("(?:[^"%s]|"")*+"[ \t\f]*+(?=[\r\n]))|("[^\r\n]*+))'


@dataclass(frozen=True)
class Grid:
    """Ragged rows: row ``i`` is ``cells[starts[i] : starts[i] + widths[i]]``, and is never empty.

    Attributes:
        lines: Each row's line in the file, from 1.
        marked: Whether the line starts with ``#`` or ``%``, as a comment does.
        separator: What split the cells; nothing for a sheet.
    """

    cells: pa.StringArray
    starts: NDArray[Any]
    widths: NDArray[Any]
    lines: NDArray[Any]
    marked: NDArray[np.bool_]
    separator: str = ""

    @classmethod
    def from_rows(cls, rows: dict[int, list[str]]) -> "Grid":
        """Build a grid from the cells of each line."""
        widths = np.array([len(row) for row in rows.values()], np.int64)
        cells = text_array([cell for row in rows.values() for cell in row])
        lines = np.array(list(rows), np.int64)
        return cls(cells, np.cumsum(widths) - widths, widths, lines, np.zeros(len(rows), bool))

    @property
    def decimal_comma(self) -> bool:
        """Whether ``1,234`` must be a decimal, since the separator was chosen to allow that."""
        return self.separator in (";", " ")

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: slice | NDArray[Any]) -> "Grid":
        arrays = ("starts", "widths", "lines", "marked")
        return replace(self, **{name: getattr(self, name)[rows] for name in arrays})

    def row(self, row: int, limit: int = MAX_COLUMNS) -> list[str]:
        """Return the first ``limit`` cells of one row."""
        return list(self.cells.slice(self.starts[row], min(self.widths[row], limit)).to_pylist())

    def text(self, row: int) -> str:
        """Return the start of a row, roughly as it was written."""
        return (self.separator or " ").join(self.row(row, 30))

    def holds(self, text: str) -> bool:
        """Whether this text is a cell in these rows or any after them."""
        return bool(len(self) and pc.index(self.cells, text, int(self.starts[0])).as_py() >= 0)

    def where(self, row: int) -> str:
        """Name a row's place in the file."""
        return f"{'line' if self.separator else 'row'} {self.lines[row]}"

    def column(self, *columns: int) -> pa.StringArray:
        """Return these columns, row by row, with empty text where a row is too short."""
        check_cells(len(self), len(columns))
        positions = np.column_stack([self.starts + column for column in columns]).ravel()
        if not len(self) or self.widths.min() > max(columns):
            return self.cells.take(positions)
        short = np.less_equal.outer(self.widths, columns).ravel()
        return self.cells.take(pa.array(positions, mask=short)).fill_null("")

    def flat(self, first: int = 0) -> tuple[pa.StringArray, NDArray[Any], NDArray[Any]]:
        """Return all cells from column ``first`` on, with the row and column of each."""
        widths = np.maximum(self.widths - first, 0)
        rows = np.repeat(np.arange(len(self), dtype=np.int32), widths)
        columns = np.arange(len(rows), dtype=np.int32)
        columns -= (np.cumsum(widths) - widths - first).astype(np.int32)[rows]
        return self.cells.take(self.starts[rows] + columns), rows, columns

    def only(self, *columns: int) -> "Grid":
        """Return the grid of these columns."""
        widths = np.full(len(self), len(columns))
        starts = np.cumsum(widths) - widths
        return replace(self, cells=self.column(*columns), starts=starts, widths=widths)

    def without_first_column(self) -> "Grid":
        """Return the grid from its second column on."""
        return replace(self, starts=self.starts + 1, widths=self.widths - 1)[self.widths > 1]

    def usual_width(self) -> int:
        """Return the commonest width among the first rows; of equals, the one that comes last."""
        widths = Counter(self.widths[:_SAMPLE_ROWS][::-1].tolist())
        return int(max(widths, key=widths.__getitem__, default=0))


def check_cells(rows: int, columns: int) -> None:
    """Refuse a table that is too large once its short rows are filled out."""
    check_limit("Rows times columns", rows * columns, MAX_CELLS, "Use a part of the table.")


def text_array(cells: list[str]) -> pa.StringArray:
    """Pack cells. A shared string or a default value can make them far larger than their file."""
    check_limit("The length of all text", sum(map(len, cells)), MAX_FILE_BYTES, "Shorten it.")
    return pa.array(cells, pa.string())


def filled(cells: pa.Array) -> NDArray[np.bool_]:
    """Return which cells are not empty."""
    return np.asarray(pc.binary_length(cells)) > 0


def matches(cells: pa.Array, pattern: str) -> NDArray[np.bool_]:
    """Return which cells contain a match of the regular expression."""
    return np.asarray(pc.match_substring_regex(cells, pattern), bool)


def split(data: bytes, separator: str = " ") -> Grid:
    """Split UTF-8 text into cells, without the spaces around them. A space means any white space.

    Arrow's CSV reader wants rows of one width. So each cell gets a line of its own, ended by a
    carriage return, and a form feed marks the last cell of each row.

    >>> split(b'a, "b, c"', ",").row(0)
    ['a', 'b, c']
    """
    data, spaced = data if data.endswith(b"\n") else data + b"\n", separator == " "
    swaps = (b"\f\v \t", b"\r\r\r\r") if spaced else (b"\f\v" + separator.encode(), b"  \r")
    text = data.translate(bytes.maketrans(*swaps)).replace(b"\n", b"\f\n")
    if len(data) > MAX_CELLS:
        check_cells(text.count(b"\r") - spaced * 2 * text.count(b"\r\r") + text.count(b"\n"), 1)
    line_starts = np.r_[0, np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))[:-1] + 1]
    cells, ends = _cells(text, spaced) if b'"' in data else _bare_cells(text, spaced)
    lines = np.arange(1, len(ends) + 1, dtype=np.int32)
    if b'"' in data:
        if len(ends) != len(line_starts) or b'" ' in text or b' "' in text:
            cells, ends = _cells(re.sub(_QUOTED % (rb"\n" * spaced), _requoted, text), spaced)
            breaks = np.cumsum(pc.count_substring(cells, "\n"))[ends]
            lines = np.arange(1, len(ends) + 1) + np.r_[0, breaks[:-1]]
            cells = pc.replace_substring(cells, "\f\n", "\n")
        cells = pc.replace_substring(cells, "\r", separator)
    del text
    cells = (pc.ascii_trim_whitespace if data.isascii() else pc.utf8_trim_whitespace)(cells)
    starts = np.r_[np.int32(0), ends[:-1] + 1]
    if not (full := filled(cells)).all():
        ends = np.maximum.accumulate(np.arange(1, len(full) + 1, dtype=np.int32) * full)[ends] - 1
    marked = np.isin(np.frombuffer(data, np.uint8)[line_starts[lines - 1]], list(b"#% \t"))
    marked[marked] = matches(cells.take(starts[marked]), "^[#%]")
    grid = Grid(cells, starts, ends - starts + 1, lines, marked, separator)
    return grid if grid.widths.min() > 0 else grid[grid.widths > 0]


def _cells(text: bytes, spaced: bool) -> tuple[pa.StringArray, NDArray[np.int32]]:
    """Return the lines of the text without their quotes, and which of them end a row."""
    cells = csv.read_csv(
        pa.py_buffer(text),
        csv.ReadOptions(column_names=["cell"], use_threads=False, block_size=len(text)),
        csv.ParseOptions(delimiter="\v", newlines_in_values=True, ignore_empty_lines=spaced),
        csv.ConvertOptions(column_types={"cell": pa.string()}, check_utf8=False),
    )["cell"].combine_chunks()
    return cells, np.flatnonzero(pc.ends_with(cells, "\f")).astype(np.int32)


def _bare_cells(text: bytes, spaced: bool) -> tuple[pa.StringArray, NDArray[np.int32]]:
    """Do the same for text without quotes, which is cut where it lies. The line ends stay."""
    letters = np.frombuffer(text, np.uint8)
    breaks = letters == ord("\r")
    breaks |= letters == ord("\n")
    if spaced:  # Of a run, the first ends a cell and the others pad the next.
        breaks[0], breaks[1:] = False, breaks[1:] > breaks[:-1]
    offsets = np.r_[np.int32(0), np.flatnonzero(breaks).astype(np.int32) + 1]
    cells = pa.StringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(text))
    return cells, np.flatnonzero(letters[offsets[1:] - 1] == ord("\n")).astype(np.int32)


def _requoted(cell: re.Match[bytes]) -> bytes:
    """Return a quoted cell without spaces before it. A quote that closes no cell is only text."""
    return cell[1] or b'"' + cell[2].replace(b'"', b'""') + b'"'
