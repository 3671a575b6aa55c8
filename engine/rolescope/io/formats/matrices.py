"""Adjacency and two-mode matrices, typed as tables or in the Matrix Market format."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from rolescope.errors import InputError
from rolescope.io.formats.edge_lists import two_modes
from rolescope.io.grid import Grid, split
from rolescope.io.headers import named_ends
from rolescope.io.layout import Table, is_row_count
from rolescope.io.listing import Listing, simplified
from rolescope.io.values import parse_numbers
from rolescope.io.wording import count, quote
from rolescope.limits import MAX_DECLARED_NODES, check_limit

_MARKS = {"": "0", "-": "0", ".": "0", "false": "0", "x": "1", "true": "1"}
_SAMPLE_ROWS = 50


def matrix_listing(
    nodes: list[Any], rows: Any, columns: Any, values: Any, where: Callable[[int], str]
) -> Listing:
    """Return a matrix's non-zero entries. It is directed unless it is symmetric."""
    listing = Listing(nodes, rows, columns, where, directed=True, symmetry_decides=True)
    if not (values == 1).all():
        listing.columns, listing.weight = {"weight": lambda: pa.array(values)}, "weight"
    return listing


def as_matrix(table: Table, header: bool | None, forced: bool) -> Table | None:
    """Return the table with its column labels as the header, if it is a matrix."""
    body, top = table.body, table.header
    if top is None and header is None and len(body) > 2:
        top, rest = body.row(0), body[1:]
        if _labels_match(top[-len(rest) :], rest) and len(top) - len(rest) in (0, 1):
            words = np.isnan(_numbers(pa.array(top))).any() or len(top) == len(rest)
            if (words or len(rest) > 3) and _is_numeric(rest, 1):
                return Table(rest, [""] * (len(top) == len(rest)) + top, [])
        top = None
    if not len(body) or (table.comments and re.match(r"%\s*(a?sym|bip)\b", table.comments[0])):
        return None
    return table if forced or _looks_like_matrix(top, body) else None


def _looks_like_matrix(top: list[str] | None, body: Grid) -> bool:
    width = max(int(body.widths.max()), len(top or []))
    if width < 3 or not _is_numeric(body, 1):
        return False
    if top and (_labels_match(top[1:], body) or _labels_match(top, body)):
        return True
    ends = top and named_ends(top)
    if ends and top and (top[0] or ends != (1, 2) or not top[1][-1].isdigit()):
        return False
    values = _numbers(body[:_SAMPLE_ROWS].flat(1)[0])
    zeros = 1 - np.count_nonzero(values) / (min(len(body), _SAMPLE_ROWS) * (width - 1))
    binary = np.isin(values, (0, 1)).all()
    if _is_numeric(body, 0) and not (top and not top[0]):
        binary &= np.isin(_numbers(body.column(0)), (0, 1)).all()
        square = len(body) == width == body.widths.min()
        hollow = square and not _numbers(body.cells.take(body.starts + np.arange(width))).any()
        large = square and width > 4
        return bool(hollow or large or (binary and len(body) > 2))
    if len(body.column(0).unique()) < len(body) and not (top and not top[0] and width > 3):
        return False
    if top and not top[0]:
        return bool(binary or not is_row_count(body) or (zeros > 0.2 and width > 4))
    return bool((binary and zeros) or (zeros > 0.2 and width > 3))


def read_matrix(table: Table, notes: list[str]) -> Listing:
    """Read a matrix. It has one mode if its rows and columns are the same nodes, in any order."""
    body, top = table.body, table.header
    width = int(body.widths.max())
    labelled = not _is_numeric(body, 0, 1) or bool(top and (not top[0] or len(top) != len(body)))
    labelled |= bool(top and width > len(top))
    if top and labelled and (not top[0] or (len(top) >= width and not _labels_match(top, body))):
        top = top[1:]
    columns = top or [str(n + 1) for n in range(width - labelled)]
    if labelled:
        rows = body.column(0).to_pylist()
    else:
        rows = columns if len(body) == len(columns) else [str(n + 1) for n in range(len(body))]
    if width - labelled > len(columns):
        place = body.where(int(body.widths.argmax()))
        raise InputError(f"There are more cells than column names at {place}. Name every column.")
    if not top and len(rows) == len(columns):
        columns = rows
    if not (top or labelled):
        notes.append("The matrix has no names, so its nodes are numbered from 1.")
    for names in (rows, columns):
        if len(twice := pd.Index(names)[pd.Index(names).duplicated()]):
            raise InputError(f"The matrix has the name {quote(twice[0])} twice. Rename one.")
    places = _places_among(rows, columns)
    nodes, attributes = (
        rows + [c for c, at in zip(columns, places or [], strict=False) if at >= len(rows)],
        pd.DataFrame(),
    )
    if places is None:
        nodes, attributes = two_modes(rows, columns, notes)
        places = list(range(len(rows), len(nodes)))
    else:
        notes.append(
            f"Read an adjacency matrix of {count(len(nodes), 'node')}, from row to column."
        )
    listing = entries(body, int(labelled), nodes, np.array(places))
    listing.attributes, listing.notes = attributes, notes
    listing.directed = attributes.empty
    return listing


def entries(grid: Grid, first: int, nodes: list[str], places: NDArray[Any]) -> Listing:
    """Return the non-zero cells from column ``first`` on. ``places`` gives each column's node."""
    rows, columns, values = [], [], []
    step = 1 + 2**20 // len(places)
    for start in range(0, len(grid), step):
        cells, row, column = grid[start : start + step].flat(first)
        written = np.asarray(pc.not_equal(cells, "0"))
        rows.append(row[written] + start)
        columns.append(places[column[written] - first])
        values.append(cells.filter(written))
    sources, targets, cells = (
        np.concatenate(rows),
        np.concatenate(columns),
        pa.concat_arrays(values),
    )
    numbers = _numbers(cells, grid.separator in (";", " "))
    kept = (numbers != 0) & ~(np.isnan(numbers) & (sources == targets))
    sources, targets = sources[kept], targets[kept]

    def where(edge: int) -> str:
        return f"{grid.where(sources[edge])} under {quote(nodes[targets[edge]])}"

    return matrix_listing(nodes, sources, targets, numbers[kept], where)


def _numbers(cells: pa.Array, decimal_comma: bool = True) -> NDArray[np.float64]:
    """Parse cells, taking a blank or a dash for 0 and a cross for 1."""
    marks = pc.index_in(pc.ascii_lower(cells), pa.array(list(_MARKS)))
    cells = pc.coalesce(pa.array(list(_MARKS.values())).take(marks), cells)
    return parse_numbers(cells, decimal_comma=decimal_comma)


def _is_numeric(body: Grid, first: int, stop: int | None = None) -> bool:
    """Whether the columns from ``first`` on hold numbers, but for a diagonal's worth of gaps."""
    cells, rows, columns = body[:_SAMPLE_ROWS].flat(first)
    odd = np.isnan(_numbers(cells)) & (columns != rows + 1)
    if stop is not None or first == 0:
        return not odd[columns == first].any()
    gaps = np.asarray(pc.is_in(pc.ascii_lower(cells), pa.array(["na", "n/a", "nan"])))
    return bool((odd & ~gaps).sum() <= len(cells) // 20)


def _key(label: str) -> str:
    """Return a label without what R does to column names: ``X1`` for 1, dots for spaces."""
    return re.sub(r"^[xv](?=\d)", "", simplified(label + " ")) or label


def _labels_match(top: list[str], body: Grid) -> bool:
    if len(top) != len(body):
        return False
    side = body.column(0).to_pylist()
    return len(set(side)) == len(side) and sorted(map(_key, top)) == sorted(map(_key, side))


def _places_among(rows: list[str], columns: list[str]) -> list[int] | None:
    """Return the node of each column, or nothing if columns are another kind of node than rows."""
    for key in (str, _key):
        place = {key(name): at for at, name in enumerate(rows)}
        if len(place) == len(rows) == len(columns) and set(place) == set(map(key, columns)):
            return [place[key(name)] for name in columns]
    place = {name: at for at, name in enumerate(rows)}
    shared = [name for name in columns if name in place and not name.isdecimal()]
    if 2 * len(shared) < min(len(rows), len(columns)):
        return None
    return [place.setdefault(name, len(place)) for name in columns]


def numbered_nodes(number: int) -> list[str]:
    """Return the names 1 to ``number``, which a file has declared."""
    check_limit("The declared number of nodes", number, MAX_DECLARED_NODES, "Check the file.")
    return list(map(str, range(1, number + 1)))


def node_numbers(cells: pa.Array, size: int, where: Callable[[int], str]) -> NDArray[np.int32]:
    """Return rows from 0 for node numbers from 1, refusing any that the file has not declared."""
    numbers = parse_numbers(cells)
    if (bad := ~((numbers >= 1) & (numbers <= size) & (numbers == np.floor(numbers)))).any():
        at = int(bad.argmax())
        raise InputError(
            f"Expected a node number from 1 to {size:,} at {where(at)}, not {quote(cells[at])}. "
            "Correct it, or the declared number of nodes."
        )
    return numbers.astype(np.int32) - 1


def read_matrix_market(data: bytes, notes: list[str]) -> Listing:
    """Read coordinate or array form, also with the flaws of Network Repository's copies."""
    grid = split(data)
    banner = grid.text(0).lower() if len(grid) else ""
    symmetric, dense = "symmetric" in banner or "hermitian" in banner, "array" in banner
    if "complex" in banner or "skew" in banner:
        raise InputError("A complex or skew-symmetric matrix is not a graph. Save it as real.")
    sizes, body = _sizes(grid, dense)
    if sizes[0] == sizes[1]:
        nodes, attributes, shift = numbered_nodes(sizes[0]), pd.DataFrame(), 0
    else:
        numbered = numbered_nodes(sizes[0] + sizes[1])
        nodes, attributes = two_modes(numbered[: sizes[0]], numbered[: sizes[1]], notes)
        symmetric, shift = False, sizes[0]
    expected = sizes[0] * (sizes[0] + 1) // 2 if symmetric else sizes[0] * sizes[1]
    if len(body) != (expected := expected if dense else sizes[2]):
        problem = f"The file declares {expected:,} entries but has {len(body):,}."
        if dense or len(body) < expected:
            raise InputError(f"{problem} If it is not cut short, correct its line of sizes.")
        notes.append(problem)
    if dense:
        everything = np.divmod(np.arange(len(body)), sizes[0] or 1)
        columns, rows = np.triu_indices(sizes[0]) if symmetric else everything
        kept = parse_numbers(body.column(0)) != 0
        body, rows, columns = body[kept], rows[kept], columns[kept]
    else:
        rows, columns = (node_numbers(body.column(at), sizes[at], body.where) for at in (0, 1))
    listing = Listing(nodes, rows, columns + shift, body.where, attributes=attributes, notes=notes)
    if dense or (body.widths.max(initial=0) > 2 and "pattern" not in banner):
        listing.columns, listing.weight = (
            {"weight": lambda: body.column(0 if dense else 2)},
            "weight",
        )
    listing.directed, listing.symmetry_decides = not (symmetric or shift), True
    listing.mutual = np.full(len(rows), symmetric)
    return listing


def _sizes(grid: Grid, dense: bool) -> tuple[list[int], Grid]:
    """Return the numbers of rows, columns and entries, and the entries."""
    body, comments = grid[~grid.marked], grid[grid.marked]
    pattern = rf"[%\s]*(\d{{1,18}}) (\d{{1,18}}){'' if dense else ' ([0-9]{1,18})'}"
    hidden = re.fullmatch(pattern, comments.text(-1)) if len(comments) else None
    stated = re.fullmatch(pattern, body.text(0)) if len(body) else None
    if hidden and not (stated and (dense or int(stated[3]) == len(body) - 1)):
        return list(map(int, hidden.groups())), body
    if stated:
        return list(map(int, stated.groups())), body[1:]
    raise InputError("The Matrix Market file has no line of sizes, such as '4 4 2'. Add it.")
