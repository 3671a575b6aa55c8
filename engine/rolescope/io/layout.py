"""Where the table is in a grid: past comments and titles, under its header, above its totals."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from rolescope.errors import InputError
from rolescope.io.grid import Grid
from rolescope.io.headers import is_heading, named_ends, unique_names
from rolescope.io.listing import simplified
from rolescope.io.values import is_number
from rolescope.io.wording import count, quote

_TOP_ROWS, _SAMPLE_ROWS, _SAMPLE_COLUMNS = 30, 100, 16
_TOTAL = re.compile(r"(?i)(grand )?(totals?|sum|summe|gesamt):?")
_FOOTER = re.compile(r"```|\(?\d+ rows?( \w+)?\)?")

Rows = list[list[str]]


@dataclass(frozen=True)
class Table:
    """The rows of data, the header's cells if there is one, and the comments above them."""

    body: Grid
    header: list[str] | None
    comments: list[str]

    @property
    def names(self) -> list[str]:
        """A distinct name for each column."""
        return unique_names(self.header or [], int(self.body.widths.max(initial=0)))


def find_table(
    grid: Grid,
    header: bool | None,
    notes: list[str],
    judge: Callable[[list[str], Rows], bool] | None = None,
) -> Table:
    """Separate the data from what surrounds it.

    Unless ``header`` says whether there is one, ``judge`` tells from a row and those below it.
    The default suits a table of edges.
    """
    grid, comments = without_comments(grid, notes)
    if not len(grid):
        raise InputError("The file holds no data. Give one edge a line, such as 'a b'.")
    while len(grid) and not pc.any(pc.not_equal(grid[:_SAMPLE_ROWS].column(0), "")).as_py():
        if pc.any(pc.not_equal(grid.column(0), "")).as_py():
            break
        grid = grid.without_first_column()
    rows = [grid.row(row, _SAMPLE_COLUMNS) for row in range(min(len(grid), _SAMPLE_ROWS))]
    named = None if header is False or judge else _named_header(grid, rows)
    start = _title_count(grid, rows) if named is None else named
    if start:
        notes.append(f"Skipped {count(start, 'row')} above the table, from {quote(grid.text(0))}.")
    if header is None:
        header = named is not None or (judge or _is_header)(rows[start], rows[start + 1 :])
        if header and named is None and rows[start][0] and not is_heading(rows[start][0]):
            notes.append(f"Read {grid.where(start)}, {quote(grid.text(start))}, as the header.")
    body = _without_footer(grid[start + header :], notes)
    cells = grid.row(start) if header else _commented_header(comments, body)
    if cells and header and _has_row_names(cells, body):
        cells = ["", *cells]
    return Table(body, cells, comments)


def without_comments(grid: Grid, notes: list[str]) -> tuple[Grid, list[str]]:
    """Return the other rows, and the comments above them. A hashtag can be a name, though."""
    marked = np.flatnonzero(grid.marked)
    if not len(marked):
        return grid, []
    plain, suspects = grid[~grid.marked], grid[marked]
    tagged = pc.match_substring_regex(suspects.column(0), r"^[#%][\pL\pN_]")
    tagged = tagged.to_numpy(zero_copy_only=False) & (suspects.widths > 1)
    comment = grid.marked.copy()
    if tagged.any():
        tagged &= suspects.widths == (plain if len(plain) else suspects).usual_width()
        tagged[0] &= not named_ends(suspects.row(0))
    if tagged.any() and _has_hashtag_names(plain, suspects[tagged]):
        comment[marked[tagged]] = False
        notes.append(
            f"Read {quote(suspects[tagged].row(0)[0])} and its like as names, not comments."
        )
    first = len(grid) if comment.all() else int(comment.argmin())
    if len(below := np.flatnonzero(comment[first:]) + first):
        notes.append(f"Skipped {count(len(below), 'comment')}, from {grid.where(below[0])} on.")
    elif tagged.any() and comment[marked[tagged]].all():
        notes.append(f"Skipped {grid.where(marked[tagged][0])} as a comment.")
    comments = [grid.text(row) for row in range(first) if row < _TOP_ROWS or row == first - 1]
    return grid[~comment] if len(below) else grid[first:], comments


def _has_hashtag_names(plain: Grid, tagged: Grid) -> bool:
    """Whether rows such as ``#tag,ann`` are data: comments are foreign to CSV, and tags recur."""
    if not len(plain) or pc.any(pc.match_substring_regex(plain.column(1), "^[#%].")).as_py():
        return True
    if pc.any(pc.match_substring_regex(tagged.column(1), "^[#%].")).as_py():
        return True
    names = plain.column(0, 1)
    switched_off = pc.is_in(pc.utf8_slice_codeunits(tagged.column(0), 1), names)
    if pc.all(switched_off).as_py() or is_number(names[-2].as_py()):
        return False
    return plain.separator != " " and bool(
        tagged.lines[-1] > plain.lines[0] or pc.any(pc.is_in(tagged.column(1), names)).as_py()
    )


def _named_header(grid: Grid, rows: Rows) -> int | None:
    """Return the first row that names a source and a target column, and is not itself an edge."""
    width = grid.usual_width()
    for at in range(min(len(rows), _TOP_ROWS)):
        cells = grid.row(at, 100)
        if grid.separator == " " and len(cells) > width + 1 and len(rows) > at + 1:
            continue  # A sentence, such as "Flights from London to Paris".
        if not (ends := named_ends(cells)):
            continue
        pair = [cells[end] for end in ends]
        others = {cell for row in rows if row != rows[at] for cell in row}
        if [simplified(name) for name in pair] == ["source", "target"] and not at:
            return at
        family = _digitless(pair[0])
        if others.isdisjoint(pair) and family not in map(_digitless, others) and others:
            return at if len(rows) > at + 1 else None
    return None


def _digitless(name: str) -> str:
    return re.sub(r"\d+|(?<=[ _])\w$", "#", name)


def _title_count(grid: Grid, rows: Rows) -> int:
    """Count the rows at the top that do not have the table's shape, nor any of its names."""
    width, start = grid.usual_width(), 0
    for at in range(min(len(rows) - 1, _TOP_ROWS)):
        row, below = rows[at], rows[at + 1 :]
        filled = [cell for cell in row if cell]
        if filled and filled[0] in {cell for other in below for cell in other[:2]} and row[0]:
            break
        gap = grid.lines[at + 1] > grid.lines[at] + 1
        misfit = grid.widths[at] != width and not all(map(is_number, filled))
        prose = grid.widths[at] > width + 1 and grid.separator == " " and _is_numeric(below, 0)
        headed = len(below) > 1 and _is_header(below[0], below[1:]) and not _is_numeric([row], 0)
        if (len(filled) == 1 < width and at == start) or (misfit and (gap or prose)):
            start = at + 1
        elif row[0].endswith(":") or (
            headed and (gap or misfit) and len(below[0]) >= min(width, _SAMPLE_COLUMNS)
        ):
            start = at + 1
        elif at >= start + 4 or any(map(is_number, row[:1])):
            break
    return start


def _is_numeric(rows: Rows, column: int) -> bool:
    cells = [row[column] for row in rows[:_TOP_ROWS] if column < len(row) and row[column]]
    return sum(map(is_number, cells)) > 0.7 * len(cells)


def _is_header(row: list[str], below: Rows) -> bool:
    """Whether a row names the columns below it, as far as the look of its cells can tell."""
    if not below or len(row) < 2:
        return False
    if not row[0]:
        return True
    if any(map(is_number, row[:2])):
        return False
    below = [other for other in below if other != row]
    if not {cell for other in below for cell in other[:2]}.isdisjoint(row[:2]):
        return False
    if any(cell and not is_number(cell) and _is_numeric(below, at) for at, cell in enumerate(row)):
        return True
    if any(map(is_number, row)):
        return False
    if all(map(is_heading, row[:2])) or (
        len(row) > 2 and 2 * sum(map(is_heading, row)) >= len(row)
    ):
        return not any(is_heading(cell) for other in below for cell in other[:1])
    looks = Counter(_look(cell) for other in below for cell in other[:2])
    return len(below) >= 5 and not any(looks[_look(cell)] for cell in row[:2])


def _look(cell: str) -> tuple[bool, ...]:
    return cell.isupper(), cell.islower(), any(map(str.isdigit, cell))


def _commented_header(comments: list[str], body: Grid) -> list[str] | None:
    """Return the column names in a last comment such as ``# FromNodeId ToNodeId``."""
    if not (comments and len(body)):
        return None
    line = re.sub(r"(?i)^[#%\s]*((columns|fields|format):)?", "", comments[-1])
    for cells in (line.split(body.separator), line.split(","), line.split()):
        cells = [cell.strip() for cell in cells if cell.strip()]
        plausible = (
            named_ends(cells) or any(map(is_heading, cells[2:])) or all(map(is_heading, cells))
        )
        if len(cells) == body.usual_width() and plausible:
            return cells
    return None


def _has_row_names(header: list[str], body: Grid) -> bool:
    """Whether the header is one cell short because, as R writes it, row names have no heading."""
    if not len(body) or body.usual_width() != len(header) + 1:
        return False
    return is_row_count(body) and len(body) > 1


def is_row_count(body: Grid) -> bool:
    """Whether the first column counts the rows, from 0 or 1."""
    cells = body[:_SAMPLE_ROWS].column(0).to_pylist()
    return any(cells == [str(n + first) for n in range(len(cells))] for first in (0, 1))


def _without_footer(body: Grid, notes: list[str]) -> Grid:
    """Drop last rows that are totals, or a remark set off by an empty line."""
    for _ in range(_TOP_ROWS):
        if len(body) < 2:
            break
        row = body.row(-1)
        total = _TOTAL.fullmatch(row[0]) and (len(row) < 2 or not row[1] or is_number(row[1]))
        remark = len(row) == 1 and " " in row[0] and body.lines[-1] > body.lines[-2] + 1
        if not (total or remark or _FOOTER.fullmatch(body.text(-1))):
            break
        if pc.any(pc.equal(body[:-1].column(0, 1), row[0])).as_py():
            break
        notes.append(f"Skipped {body.where(-1)}, {quote(body.text(-1))}, below the table.")
        body = body[:-1]
    return body


def check_widths(table: Table, remedy: str) -> None:
    """Refuse a row with more cells than the table has columns: its cells would be misplaced."""
    body = table.body
    width = len(table.header or []) or body.usual_width()
    if width == 2 and (body.widths == 3).all() and body.separator != ",":
        return
    if (wide := body.widths > width).any() and body.separator:
        row = int(wide.argmax())
        raise InputError(
            f"There are {body.widths[row]} cells, not {width}, at {body.where(row)}: "
            f"{quote(body.text(row))}. Put quotes around any cell that contains the separator, {remedy}."
        )
