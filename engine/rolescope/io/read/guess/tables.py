"""From a file to its table and the format that it most likely has."""

import pyarrow as pa
import pyarrow.compute as pc

from rolescope.core.reading import Reading
from rolescope.io.read.guess.comments import without_comments
from rolescope.io.read.guess.layout import Rows, find_table, names_columns, without_count_line
from rolescope.io.read.guess.matrix import as_matrix
from rolescope.io.read.guess.separator import delimited
from rolescope.io.read.source import File
from rolescope.io.read.tables.exports import as_plain_edges, with_other_sheets
from rolescope.io.read.tables.grid import Grid, split
from rolescope.io.read.tables.headers import is_heading, named_ends
from rolescope.io.read.tables.sheets import open_book, read_sheet
from rolescope.io.read.tables.table import Table
from rolescope.io.read.values import is_number


def survey(file: File, format: str | None, reading: Reading, notes: list[str]) -> tuple[str, Table]:
    """Return the format of a file of rows and cells, if that is still open, and its table."""
    header = True if reading.header is None and file.kind == "parquet" else reading.header
    if format == "sif":  # Its rule: with any tab in the file, names may contain spaces.
        grid = split(file.data, "\t" if b"\t" in file.data else " ")
        return format, Table(without_comments(grid, notes)[0])
    book = open_book(file.data, file.kind) if file.is_workbook else {}
    if file.is_workbook:
        grid = read_sheet(book, file.part, _holds_edges, notes)
    elif file.saved and not reading.separator:
        grid = file.saved
    else:
        grid = delimited(file.data, reading.separator)
    if format == "adjacency list":
        grid = without_comments(grid, notes)[0]
        if header is None and len(grid) > 1:
            top, below = grid.row(0), grid.cells.slice(grid.starts[1])
            recurs = pc.any(pc.is_in(below, pa.array(top))).as_py()
            header = len(top) > 2 and is_heading(top[0]) and not (recurs or is_number(top[-1]))
        headed = bool(header and len(grid))
        return format, Table(grid[int(headed) :], grid.row(0) if headed else None)

    def judge(row: list[str], below: Rows) -> bool:
        chosen = reading.columns and all(name in row for name in reading.columns)
        named = bool(chosen) and not any(map(is_number, row))
        return named or names_columns(row, below, expected=grid.separator != " ")

    table = find_table(grid, header, judge, notes)
    maybe_matrix = format == "matrix" or (format is None and reading.columns is None)
    if matrix := maybe_matrix and as_matrix(table, format == "matrix", notes):
        return "matrix", matrix
    if table.guessed and not table.header:
        table = without_count_line(table, notes)
    return "edge list", as_plain_edges(with_other_sheets(table, book))


def _holds_edges(title: str, top: Grid) -> int:
    named = any(named_ends(top.row(row)) for row in range(len(top)))
    titled = any(word in title.lower() for word in ("edge", "link", "matrix", "connection"))
    return 2 * titled + 2 * named + bool(top.usual_width() > 1) - ("node" in title.lower())
