"""Adjacency and two-mode matrices typed as tables, with or without names."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rolescope.core.arrays import Floats, Ints
from rolescope.core.notes import Routine
from rolescope.core.wording import quote
from rolescope.errors import InputError
from rolescope.io.read.listing import Listing, as_cells
from rolescope.io.read.names import loosely, numbered_nodes, two_modes
from rolescope.io.read.tables.grid import Grid, matches
from rolescope.io.read.tables.table import TOTAL, Table
from rolescope.io.read.values import MISSING, parse_numbers

_MARKS = {"": "0", "-": "0", ".": "0", "false": "0", "no": "0", "x": "1", "true": "1", "yes": "1"}
_SAMPLE_ROWS = 50


def read_matrix(table: Table, notes: list[str]) -> Listing:
    """Read a matrix. It has one mode if its rows and columns are the same nodes, in any order."""
    body, top = table.body, table.header or []
    if len(top) > 2 and TOTAL.fullmatch(top[-1]):
        body, top = body.only(*range(len(top) - 1)), top[:-1]
        notes.append("Skipped the last column, which holds totals.")
    first = int(top[:1] == [""])
    rows, columns = _labels(body, top[first:], first, notes)
    if (places := column_places(rows, columns)) is None:
        nodes, attributes = two_modes(rows, columns, notes)
        listing = entries(body, first, nodes, np.arange(len(rows), len(nodes)), notes)
        return replace(listing, directed=False, attributes=attributes)
    notes.append(Routine("Read a matrix, with edges from row to column."))
    nodes = rows + [name for name, at in zip(columns, places, strict=True) if at >= len(rows)]
    listing = entries(body, first, nodes, np.array(places), notes)
    return replace(listing, directed=not _is_half(body, first))


def _is_half(body: Grid, first: int) -> bool:
    """Whether one side of the diagonal is written out and the other left blank, as its mirror."""
    size = min(len(body), _SAMPLE_ROWS)
    blank = matches(body[:size].column(*range(first, first + size)), MISSING).reshape(size, size)
    halves = sorted(side[np.triu_indices(size, 1)].sum() for side in (blank, blank.T))
    return size > 2 and halves == [0, size * (size - 1) // 2]


def entries(grid: Grid, first: int, nodes: list[str], places: Ints, notes: list[str]) -> Listing:
    """Return the non-zero cells from column ``first`` on. ``places`` gives each column's node."""
    parts, step = [], 1 + 2**20 // len(places)
    for start in range(0, len(grid), step):
        cells, row, column = grid[start : start + step].flat(first)
        kept = np.asarray(pc.not_equal(cells, "0"))
        parts.append((cells.filter(kept), row[kept] + start, places[column[kept] - first]))
    texts, *ends = zip(*parts, strict=True)
    cells, (rows, columns) = pa.concat_arrays(texts), map(np.concatenate, ends)
    numbers = cell_numbers(cells, grid.decimal_comma)
    unknown = np.isnan(numbers)
    unknown[unknown] = matches(cells.filter(unknown), MISSING) | (rows == columns)[unknown]

    def where(edge: int) -> str:
        return f"{grid.where(rows[edge])} under {quote(nodes[columns[edge]])}"

    return as_cells(Listing(nodes, rows, columns, where), numbers, unknown, notes)


def cell_numbers(cells: pa.Array, decimal_comma: bool = True) -> Floats:
    """Parse cells, taking a blank or a dash for 0 and a cross for 1."""
    marks = pc.index_in(pc.ascii_lower(cells), pa.array(list(_MARKS)))
    cells = pc.coalesce(pa.array(list(_MARKS.values())).take(marks), cells)
    return parse_numbers(cells, decimal_comma=decimal_comma)


def _labels(body: Grid, top: list[str], first: int, notes: list[str]) -> list[list[str]]:
    """Return the rows' names and the columns'. In a square, one side's names serve for both."""
    width, rows = int(body.widths.max()) - first, body.column(0).to_pylist() if first else []
    if width > len(top) > 0 or not (width or top):
        place = body.where(int(body.widths.argmax()))
        raise InputError(f"The cells at {place} do not match the columns. Name every column.")
    if not (rows or top):
        notes.append("The matrix has no names, so its nodes are numbered from 1.")
    columns = top or (rows if len(rows) == width else numbered_nodes(width))
    rows = rows or (columns if len(body) == len(columns) else numbered_nodes(len(body)))
    for names in map(pd.Index, (rows, columns)):
        if len(twice := names[names.duplicated()]):
            raise InputError(f"The matrix has {quote(twice[0])} twice. Rename one.")
    return [rows, columns]


def label_key(label: str) -> str:
    """Return a label without what R does to column names: ``X1`` for 1, dots for spaces."""
    return re.sub(r"^[xv](?=\d)|[\W_]", "", loosely(label).casefold()) or label


def column_places(rows: list[str], columns: list[str]) -> list[int] | None:
    """Return the node of each column, or nothing if columns are another kind of node than rows."""
    for key in (str, label_key):
        place = {key(name): at for at, name in enumerate(rows)}
        if len(place) == len(rows) == len(columns) and set(place) == set(map(key, columns)):
            return [place[key(name)] for name in columns]
    place = {name: at for at, name in enumerate(rows)}
    shared = [name for name in columns if name in place and not name.isdecimal()]
    if 2 * len(shared) < min(len(rows), len(columns)):
        return None
    return [place.setdefault(name, len(place)) for name in columns]
