"""Tables with one edge a row, and lists with a node and its neighbours in each row."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from rolescope.errors import InputError
from rolescope.io.grid import Grid
from rolescope.io.headers import choose_ends, named_ends
from rolescope.io.layout import Table, check_widths, is_row_count
from rolescope.io.listing import Listing, named_weight, simplified
from rolescope.io.names import number_names
from rolescope.io.values import is_number, parse_numbers
from rolescope.io.wording import count, quote

_KONECT = re.compile(r"%\s*(sym|asym|bip)\b\W*(\w*)")
_DECLARED = re.compile(
    r"(?i)^[#%\W]*(?:an? |type: |graph: )?(un|not |non-?)?directed(?!\s+by)\b(\W*(?:false|no|0)\b)?"
)
_ARROWS = {"->": True, "-->": True, "=>": True, "→": True, ">": True, "--": None, "-": None}
_DIRECTIONS = {
    "type": {"directed": True, "undirected": False, "mutual": False},
    "directed": {"true": True, "false": False, "yes": True, "no": False, "1": True, "0": False},
}
_SAMPLE_ROWS = 1000


def read_edge_list(table: Table, columns: Any, guess_count_line: bool, notes: list[str]) -> Listing:
    """Read a table of edges, with whatever its comments declare, as SNAP's and KONECT's do."""
    if guess_count_line and not table.header:
        table = _without_count_line(table, notes)
    body, names = table.body, table.names
    if not len(body):
        raise InputError("The file has a header but no edges. Add one edge a row below it.")
    if len(names) < 2:
        raise InputError(
            f"There is only one column, starting {quote(body.text(0))}. An edge needs two names: "
            "put a comma, tab or space between them, or set separator."
        )
    konect = _KONECT.match(table.comments[0]) if table.comments else None
    directed = konect[1] == "asym" if konect else _declared_direction(table.comments)
    if columns is None and not konect:
        _check_shape(table)
        middle = body[:_SAMPLE_ROWS].column(1).unique().to_pylist()
        if len(names) > 2 and len(middle) == 1 and middle[0] in _ARROWS:
            columns, directed = (names[0], names[2]), _ARROWS[middle[0]]
            names[1] = ""
        elif _starts_with_row_numbers(table):
            columns, names[0] = (names[1], names[2]), ""
            notes.append("Skipped the first column, which numbers the rows.")
    ends = choose_ends(names, columns, notes)
    nodes, sources, targets, body = _connect(body, ends, notes)
    listing = Listing(nodes, sources, targets, body.where, directed=directed, notes=notes)
    listing.decimal_comma = body.separator in (";", " ")
    others = {at: name for at, name in enumerate(names) if at not in ends and name}
    listing.columns = {name: partial(body.column, at) for at, name in others.items()}
    _unpack_networkx_data(listing)
    describe_edges(listing, unnamed_weights=not (konect and konect[2] == "unweighted"))
    if konect and konect[1] == "bip":
        _separate_modes(listing)
    elif not table.header and guess_count_line:
        _note_possible_header(listing)
    return listing


def read_neighbour_lists(grid: Grid, first: int, notes: list[str]) -> Listing:
    """Read rows that start with a node, and list its neighbours from column ``first`` on."""
    if (unfinished := (grid.widths > 1) & (grid.widths <= first)).any():
        place = grid.where(int(unfinished.argmax()))
        raise InputError(f"There is no target at {place}. SIF lists source, type and target.")
    cells, rows, columns = grid.flat()
    named = ((columns == 0) | (columns >= first)) & _filled(cells)
    if not named[columns == 0].all():
        place = grid.where(int(named[columns == 0].argmin()))
        raise InputError(f"The first name is missing at {place}. Fill it in, or delete the row.")
    nodes, codes = number_names(cells.filter(named), notes)
    heads, rows = columns[named] == 0, rows[named]
    return Listing(
        nodes, codes[heads][rows[~heads]], codes[~heads], grid[rows[~heads]].where, notes=notes
    )


def describe_edges(listing: Listing, *, unnamed_weights: bool = True) -> None:
    """Find the weights, and a column that gives each edge's direction as Gephi's Type does."""
    listing.symmetry_decides = True
    for name in list(listing.columns):
        words = _DIRECTIONS.get(simplified(name))
        if words and _read_direction(listing, listing.columns[name](), words):
            del listing.columns[name]
    listing.weight = named_weight(listing.columns)
    if listing.weight or not unnamed_weights or "column 3" not in listing.columns:
        return
    cells = listing.columns["column 3"]().cast(pa.string())
    cells = cells.filter(_filled(cells))
    numbers = parse_numbers(cells[:: 1 + len(cells) // _SAMPLE_ROWS], decimal_comma=True)
    if len(cells) and np.isnan(numbers).mean() <= 0.5:
        if _are_times(numbers[~np.isnan(numbers)]):
            listing.notes.append("The numbers in column 3 look like timestamps, not weights.")
        else:
            listing.weight = "column 3"


def _read_direction(listing: Listing, cells: pa.Array, words: dict[str, bool]) -> bool:
    encoded = cells.cast(pa.string()).dictionary_encode()
    found = [word.lower().strip(".") for word in encoded.dictionary.to_pylist()]
    if not (any(found) and all(word in words or word in ("", "nan") for word in found)):
        return False
    listing.directed = any(words.get(word) for word in found)
    if listing.directed:
        listing.mutual = np.array([words.get(word) is False for word in found])[encoded.indices]
    return True


def _are_times(numbers: NDArray[np.float64]) -> bool:
    """Whether these are years, dates as 20240131, or Unix times from seconds to nanoseconds."""
    numbers = numbers[(numbers != 0) & np.isfinite(numbers)]
    if not len(numbers):
        return False
    spans = [(3e8 * unit, 4.2e9 * unit) for unit in (1, 1e3, 1e6, 1e9)]
    if not (numbers % 1).any():
        spans += [(1900 * unit, 2100 * unit) for unit in (1, 1e4, 1e10)]
    return any(low <= numbers.min() and numbers.max() <= high for low, high in spans)


def _declared_direction(comments: list[str]) -> bool | None:
    found = next(filter(None, map(_DECLARED.match, comments)), None)
    return found and not (found[1] or found[2])


def _filled(cells: pa.Array) -> NDArray[np.bool_]:
    return np.asarray(pc.binary_length(cells).fill_null(0)) > 0


def _check_shape(table: Table) -> None:
    """Refuse ragged rows, unless they only show that some weights are missing."""
    body = table.body
    if not table.header and body.widths.max() == 3:
        thirds = body[body.widths == 3][:_SAMPLE_ROWS].column(2).to_pylist()
        if all(is_number(cell) or cell.startswith("{") for cell in thirds):
            return
    check_widths(table, "or set columns, or set format to 'adjacency list'")
    if body.separator == " " and (short := body.widths < body.usual_width() - 1).any():
        row = int((short & (body.widths > 1)).argmax())
        if short[row] and not table.header:
            raise InputError(
                f"Rows differ in length, as at {body.where(row)}: {quote(body.text(row))}. "
                "Separate the names with commas, or set format to 'adjacency list'."
            )


def _starts_with_row_numbers(table: Table) -> bool:
    if not table.header or len(table.header) < 3 or named_ends(table.header):
        return False
    heading = simplified(table.header[0])
    counted = heading in ("id", "index", "no", "row", "edge", "edgeid") and is_row_count(table.body)
    return counted or heading in ("", "unnamed0")


def _connect(
    body: Grid, ends: tuple[int, int], notes: list[str]
) -> tuple[list[str], Any, Any, Grid]:
    """Return the nodes, the edges' ends and their rows. A source alone in its row is a node."""
    cells = body.column(*ends)
    if pc.min(pc.binary_length(cells)).as_py():
        nodes, codes = number_names(cells, notes)
        return nodes, codes[0::2].copy(), codes[1::2].copy(), body
    filled = _filled(cells).reshape(-1, 2)
    whole, blank = filled.all(axis=1), ~filled.any(axis=1)
    lone = filled[:, 0] & ~filled[:, 1] & (body.widths <= ends[0] + 1)
    if body.separator:  # Two names with the wrong separator between them are not one name.
        joined = (
            r"[,;\t|]"
            if pc.any(pc.match_substring(cells.filter(np.repeat(whole, 2)), " ")).as_py()
            else r"[,;\t| ]"
        )
        lone[lone] = ~np.asarray(pc.match_substring_regex(body[lone].column(ends[0]), joined))
    if (faulty := ~(whole | blank | lone)).any() or not whole.any():
        row = int(faulty.argmax())
        raise InputError(
            f"An edge needs two names, but one is missing at {body.where(row)}: "
            f"{quote(body.text(row))}. Complete or delete the row, or set separator or columns."
        )
    for rows, done in (
        (blank, "Skipped {} with no names"),
        (lone, "Read {} with one name as nodes"),
    ):
        if rows.any():
            place = body.where(int(rows.argmax()))
            notes.append(f"{done.format(count(rows.sum(), 'row'))}, from {place} on.")
    codes = np.zeros(filled.shape, np.int32)
    nodes, codes[filled] = number_names(cells.filter(filled.ravel()), notes)
    return nodes, codes[whole, 0], codes[whole, 1], body[whole]


def _without_count_line(table: Table, notes: list[str]) -> Table:
    """Drop a first line ``n m`` or ``n n m`` if those are just the counts of what follows."""
    row, rest = table.body.row(0, 4), table.body[1:]
    if not (len(row) in (2, 3) and all(cell.isdecimal() and len(cell) < 12 for cell in row)):
        return table
    *sizes, edges = map(int, row)
    if len(rest) < 2 or len(rest) not in (edges, 2 * edges):
        return table
    names = rest.column(0, 1).unique()
    possible = {len(names)}
    with suppress(pa.ArrowInvalid):
        low, high = (value.as_py() for value in pc.min_max(names.cast(pa.int64())).values())
        possible.add(high + (low == 0))
    certain = len(rest) >= 1000 or len(row) != rest.usual_width()
    if not (possible.issuperset(sizes) or (certain and min(sizes) >= len(names))):
        return table
    notes.append(
        f"Read {table.body.where(0)}, {quote(table.body.text(0))}, as the numbers of nodes and "
        "edges. If it is an edge, set header to no."
    )
    return replace(table, body=rest)


def _unpack_networkx_data(listing: Listing) -> None:
    """Turn a third column such as ``{'weight': 2}`` into one column for each key with a number."""
    if list(listing.columns) != ["column 3"]:
        return
    cells = listing.columns["column 3"]()
    if not (len(cells) and re.fullmatch(r"\{.*\}", cells[0].as_py())):
        return
    distinct = cells.dictionary_encode()

    def column(key: str) -> pa.Array:
        pattern = rf"['\"]{key}['\"]:\s*(?:np\.\w+\()?['\"]?(?P<value>[^,}})'\"]*)"
        found = pc.extract_regex(distinct.dictionary, pattern)
        return pc.struct_field(found, "value").take(distinct.indices)

    keys = re.findall(
        r"""['"](\w+)['"]:""", "".join(distinct.dictionary[:_SAMPLE_ROWS].to_pylist())
    )
    listing.columns = {key: partial(column, key) for key in keys}


def _separate_modes(listing: Listing) -> None:
    """Keep the two columns apart: in KONECT's ``bip`` files each side numbers its own nodes."""
    left, sources = np.unique(listing.sources, return_inverse=True)
    right, targets = np.unique(listing.targets, return_inverse=True)
    sides = [[listing.nodes[node] for node in side.tolist()] for side in (left, right)]
    listing.nodes, listing.attributes = two_modes(*sides, listing.notes, ("left", "right"))
    listing.sources, listing.targets = sources, targets + len(left)


def two_modes(
    first: list[str],
    second: list[str],
    notes: list[str],
    modes: tuple[str, str] = ("row", "column"),
) -> tuple[list[str], pd.DataFrame]:
    """Return the nodes of both kinds, told apart if they share names, and the ``mode`` of each."""
    kinds = [modes[0]] * len(first) + [modes[1]] * len(second)
    names = first + second
    note = f"Two-mode network: {count(len(first), f'{modes[0]} node')} and "
    note += f"{count(len(second), f'{modes[1]} node')}."
    if not set(first).isdisjoint(second):
        names = [f"{kind} {name}" for kind, name in zip(kinds, names, strict=True)]
        note += f" The two kinds share names, so they are named like {quote(names[0])}."
    notes.append(note)
    return names, pd.DataFrame({"mode": kinds})


def _note_possible_header(listing: Listing) -> None:
    """Say so if the first edge joins two words that occur nowhere else."""
    sources, targets = listing.sources, listing.targets
    if len(sources) < 2 or any(map(is_number, listing.nodes[:2])):
        return
    if min(sources[1:].min(), targets[1:].min()) > 1:
        pair = " to ".join(map(quote, listing.nodes[:2]))
        listing.notes.append(
            f"Read {listing.where(0)} as an edge, {pair}. If it names the columns, set header."
        )
