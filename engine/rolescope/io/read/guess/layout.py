"""Where the table is in a grid: below its titles and header, and above its totals.

Nothing marks these in a file, so they are told by their look. Whatever is skipped gets a note.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from rolescope.core.notes import Routine
from rolescope.core.wording import count, option, quote
from rolescope.errors import ColumnError, InputError
from rolescope.io.read.guess.comments import commented_header, declared, without_comments
from rolescope.io.read.guess.ends import FEW_ROWS
from rolescope.io.read.listing import Listing
from rolescope.io.read.tables import headers
from rolescope.io.read.tables.grid import Grid, filled, matches
from rolescope.io.read.tables.headers import is_heading, is_key, named_ends, simplified
from rolescope.io.read.tables.table import TOTAL, Table
from rolescope.io.read.values import DATE, MISSING, counts_up, is_number, parse_numbers

_TOP_ROWS, _SAMPLE_ROWS, _SAMPLE_COLUMNS = 30, 100, 16
_RULE = r"^(```\w*|:?[-=]{3,}[-=+: ]*|\(\d+ rows?\))$"

Rows = list[list[str]]
Judge = Callable[[list[str], Rows], bool]


def find_table(
    grid: Grid, header: bool | None, judge: Judge, notes: list[str], node_columns: int = 2
) -> Table:
    """Separate the data from what surrounds it.

    Unless ``header`` says whether there is one, ``judge`` tells from a row and those below it.
    The first ``node_columns`` name nodes, so a word of theirs that recurs is no heading.
    """
    saved = header is not False and len(grid) > 1 and grid.row(0, 3) == ["source", "target", "type"]
    if saved and matches(grid[1:].column(2), "^(Und|D)irected$").all():
        return Table(grid[1:], grid.row(0), saved=True)
    grid, comments = without_comments(grid, notes)
    if not len(grid := _without_margins(grid)):
        raise InputError("The file holds no data. Give one edge a line, such as 'a b'.")
    rows = [grid.row(row, _SAMPLE_COLUMNS) for row in range(min(len(grid), _SAMPLE_ROWS))]
    named = None if header is False else _named_header(grid, rows)
    if start := _title_count(grid, rows, judge) if named is None else named:
        notes.append(f"Skipped {count(start, 'row')} above the table, from {quote(grid.text(0))}.")
    guessed, top, below = header is None, grid.row(start), grid[start + 1 :]
    others = [row for row in rows[start:] if row != rows[start]]
    if guessed and named is None and judge(rows[start], others):
        words = [word for word in top[:node_columns] if not (is_heading(word) or is_number(word))]
        sure = not top[0] or len(top) > 3 or _is_numeric(others, len(top) - 1)
        header = sure or not any(map(below.holds, words))
        if header and top[0] and not is_key(top[0]):
            notes.append(Routine(f"Read {quote(grid.text(start))} as the header."))
    if not header and named is None:
        body = _without_footer(grid[start:], notes)
        return Table(body, commented_header(comments, body), guessed=guessed, **declared(comments))
    body = _without_more_headers(top, _without_footer(below, notes), notes)
    if len(below) and grid.separator != " " and below.lines[0] == grid.lines[start] + 1:
        written = below.starts[0] - grid.starts[start]  # With any blank headings at the end.
        top += [""] * (min(written, body.widths.max(initial=0)) - len(top))
    if len(body) > 1 and body.usual_width() == len(top) + 1:  # R gives row numbers no heading.
        cells = body[:_SAMPLE_ROWS].column(0).to_pylist()
        numbered = all(map(str.isdecimal, cells)) and not is_number(body.row(0)[-1])
        top = [""] * (counts_up(cells) or numbered) + top
    return Table(body, top, guessed=guessed, **declared(comments))


def names_columns(row: list[str], below: Rows, expected: bool) -> bool:
    """Whether a row is the header of edges or of a matrix. A spreadsheet's is ``expected``."""
    if not below or len(row) < 2:
        return len(row) > 1 and (bool(named_ends(row)) or all(map(is_heading, row)))
    if not row[0]:  # The corner above the rows' names, unless it is an edge with a gap.
        distinct = len({other[0] for other in below}) == len(below)
        return len(row) > 2 and (distinct or not is_number(row[-1]))
    ends = [cell for other in below for cell in other[:2]]
    if counts_up([cell.lstrip("VX") for cell in row]):  # As pandas and R name columns.
        return row[0] != "1" and _family(row[0]) not in map(_family, ends)
    if row[0] == row[1] or not set(ends).isdisjoint(row[:2]):
        return False
    worded = not any(is_heading(other[0]) for other in below)
    if any(map(is_number, row[:2])):
        return len(row) > 3 and is_heading(row[0]) and worded
    words = [at for at, cell in enumerate(row) if not (is_number(cell) or re.match(MISSING, cell))]
    if any(_is_numeric(below, at) for at in words):
        return not (len(row) == 3 and is_number(row[2]))
    if len(words) == len(row) and 2 * sum(map(is_heading, row)) >= max(4, len(row)):
        return worded
    if len(words) < len(row):
        return False
    # Other words are a header if they look unlike all names, or if names seldom occur only once.
    looks, uses = set(map(_look, ends)), Counter(cell for other in below for cell in other)
    regular = len(looks) <= 2 or headers.named_pairs(row)
    if len(ends) >= 6 and regular and looks.isdisjoint(map(_look, row[:2])):
        return True
    single = [sum(uses[cell] == 1 for cell in column) + 1 for column in zip(*below, strict=False)]
    rare = len(below) >= 4 and np.prod(np.divide(single, len(below) + 1)) < 0.05
    plain = all(re.fullmatch(r"[^\W\d]\D{2,}", cell) for cell in row)
    return bool(expected and plain and rare and uses.keys().isdisjoint(row))


def _look(cell: str) -> tuple[bool, ...]:
    return cell.isupper(), cell.islower(), any(map(str.isdigit, cell)), len(cell) == 1


def _family(name: str) -> str:
    """Return what ``node1`` and ``node7``, or ``user_a`` and ``user_k``, have in common."""
    return re.sub(r"\d+|(?<=[ _])\w$|(?<=[a-z])[A-Z]$", "#", name)


def _is_numeric(rows: Rows, column: int) -> bool:
    """Whether a column is mostly numbers or dates."""
    cells = [row[column] for row in rows[:_TOP_ROWS] if column < len(row)]
    cells = [cell for cell in cells if not re.match(MISSING, cell)]
    return sum(is_number(cell) or bool(re.match(DATE, cell)) for cell in cells) > 0.7 * len(cells)


def _without_margins(grid: Grid) -> Grid:
    """Drop empty columns on the left, and the fences and rules of a table pasted from a page."""
    while len(grid) and not (grid.row(0, 1)[0] or filled(grid.column(0)).any()):
        grid = grid.without_first_column()
    outer = np.unique(np.r_[0:3, -3:0] % len(grid)) if len(grid) else np.empty(0, int)
    rules = outer[matches(grid[outer].column(0), _RULE)]
    return grid[np.delete(np.arange(len(grid)), rules)] if len(rules) else grid


def _named_header(grid: Grid, rows: Rows) -> int | None:
    """Return the first row that names a source and a target column, and is not itself an edge."""
    for at in range(min(len(rows) - 1, _TOP_ROWS)):
        cells = grid.row(at, 100)
        sentence = grid.separator == " " and len(cells) > grid.usual_width() + 1
        if sentence or is_number(cells[-1]) or not (ends := named_ends(cells)):
            continue
        plainest = [simplified(cells[end]) for end in ends] == ["source", "target"]
        if plainest and not at:
            return at
        others = (_family(cell) for row in rows if row != rows[at] for cell in row)
        apart = {_family(cells[end]) for end in ends}.isdisjoint(others)
        unbroken = grid.lines[at] - grid.lines[0] == at and (grid.widths[:at] == len(cells)).all()
        whole = all(grid.row(0, 100)[end] for end in ends) if unbroken else False
        among_edges = at and whole and not (plainest or _is_numeric(rows[at + 1 :], ends[0]))
        if apart and not among_edges:
            return at
    return None


def _title_count(grid: Grid, rows: Rows, judge: Judge) -> int:
    """Count the rows at the top that have neither the table's shape nor any of its names."""
    width, start = grid.usual_width(), 0
    for at, row in enumerate(rows[: min(len(rows) - 1, _TOP_ROWS)]):
        below = rows[at + 1 :]
        if sum(map(bool, row)) == 1 < width and at == start and (len(row), width) != (2, 2):
            start += 1
            continue
        data = any(row[0] in other[:2] for other in below) if row[0] else all(row[1:width])
        if data or is_number(row[0]) or at > start + 4:
            break
        misfit, gap = grid.widths[at] != width, grid.lines[at + 1] > grid.lines[at] + 1
        sentence = grid.separator == " " and len(row) > width + 1 and _is_numeric(below, 0)
        headed = (gap or misfit) and grid.widths[at + 1] >= width and judge(below[0], below[1:])
        if row[0].endswith(":") or (misfit and gap) or sentence or headed:
            start = at + 1
    return start


def _without_more_headers(header: list[str], body: Grid, notes: list[str]) -> Grid:
    """Drop a row of units, and the header where it recurs, as it does in joined files."""
    if len(header) > 1 < len(body) and all(re.fullmatch("[-–]?", cell) for cell in body.row(0, 2)):
        notes.append(f"Skipped {body.where(0)}, {quote(body.text(0))}, which holds no data.")
        body = body[1:]
    if len(header) < 2 or is_number(header[1]) or not body.holds(header[1]):
        return body
    copies = np.asarray(pc.and_(*(pc.equal(body.column(at), header[at]) for at in (0, 1))))
    if copies.any():
        notes.append(f"Skipped the header again, from {body.where(int(copies.argmax()))}.")
    return body[~copies]


def _without_footer(body: Grid, notes: list[str]) -> Grid:
    """Drop last rows that are totals, or a remark set off by an empty line."""
    for _ in range(min(_TOP_ROWS, len(body) - 1)):
        row = body.row(-1)
        total = TOTAL.fullmatch(row[0]) and (len(row) < 2 or not row[1] or is_number(row[1]))
        remark = len(row) == 1 and " " in row[0] and body.lines[-1] > body.lines[-2] + 1
        if not (total or remark) or pc.index(body[:-1].column(0, 1), row[0]).as_py() >= 0:
            break
        notes.append(f"Skipped {body.where(-1)}, {quote(body.text(-1))}, below the table.")
        body = body[:-1]
    return body


def without_count_line(table: Table, notes: list[str]) -> Table:
    """Drop a first line ``n m`` or ``n n m`` that counts the rest. Short lists need more proof."""
    row, rest = table.body.row(0, 4) if len(table.body) else [], table.body[1:]
    if not (len(row) in (2, 3) and all(cell.isdecimal() and len(cell) < 12 for cell in row)):
        return table
    size, edges = min(map(int, row[:-1])), int(row[-1])
    if not edges or len(rest) not in (edges, 2 * edges):
        return table
    numbers = parse_numbers(rest.column(0, 1).unique())
    signs = [size == len(numbers), size == numbers.max() + (0 in numbers)]
    if len(rest) >= 1000 or len(row) != rest.usual_width():
        signs = [size >= len(numbers)]
    elif len(rest) < 20:
        signs = [all(signs) and len(rest) == edges > 2]
    if any(signs):
        counts = f"Read {quote(table.body.text(0))} as the numbers of nodes and edges."
        notes.append(f"{counts} If it is an edge, use {option(header=False)}.")
    return replace(table, body=rest) if any(signs) else table


def check_first_row(table: Table, listing: Listing) -> None:
    """Note a first row of two words that never recur, and ask if no other row is like it."""
    if table.header or not table.guessed or any(map(str.isdecimal, listing.nodes[:2])):
        return
    ends = np.array([listing.sources, listing.targets])
    lone = (np.bincount(ends.ravel())[ends] == 1).all(axis=0)
    if len(lone) > 1 and lone[0]:
        if lone.sum() == 1 and len(lone) >= FEW_ROWS:
            problem = f"The first row is tied to no other. If an edge, use {option(header=False)}."
            raise ColumnError(problem, table.names, {"header": True})
        edge = f"Read {listing.where(0)} as an edge."
        listing.notes.append(f"{edge} If it names the columns, use {option(header=True)}.")
