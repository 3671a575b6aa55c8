"""Tables with one edge a row, and lists with a node and its neighbours in each row."""

import re
from dataclasses import replace
from functools import partial
from itertools import compress, filterfalse
from typing import Any

import numpy as np
import pyarrow.compute as pc

from rolescope.core.arrays import Bools
from rolescope.core.wording import count, quote, some
from rolescope.errors import ColumnError, InputError
from rolescope.io.conventions import NOTE_HEADING
from rolescope.io.read.listing import Listing
from rolescope.io.read.names import number_names
from rolescope.io.read.tables.comments import declared_direction
from rolescope.io.read.tables.edge_columns import describe_edges, read_direction
from rolescope.io.read.tables.ends import choose_ends
from rolescope.io.read.tables.evidence import FEW_ROWS
from rolescope.io.read.tables.exports import add_nodes, with_konect_kind, with_lists_split
from rolescope.io.read.tables.grid import Grid, filled, matches
from rolescope.io.read.tables.headers import find_column
from rolescope.io.read.tables.layout import Table, check_widths
from rolescope.io.read.values import MISSING, is_number, parse_numbers

_ESCAPED = r"^'('*(?:\s*[=+\-@]|[\t\r]))"
_IS_MISSING = re.compile(MISSING).match
_SAMPLE_ROWS = 1000


def read_edge_list(
    table: Table, columns: Any, weight: Any, two_mode: bool | None, notes: list[str]
) -> Listing:
    """Read a table of edges, with whatever its comments declare, as SNAP's and KONECT's do."""
    if table.guessed and not table.header:
        table = _without_count_line(table, notes)
    body, names = table.body, table.names
    shape, kind = table.konect or ("", "")
    _check_shape(table, ragged=bool(columns or shape))
    headings = [*(table.header or []), *[""] * len(names)][: len(names)]
    wanted = columns or ((1, 2) if shape or table.saved else columns)
    ends = choose_ends(headings, len(body), lambda rows, at: body[rows].column(at), wanted, notes)
    listing = _connect(table, ends, notes)
    listing.directed = shape == "asym" if shape else declared_direction(table.comments)
    if ends == (0, 2) and re.fullmatch(r"(--?|=)?>|→", "".join(body.row(0)[1:2])):
        listing.directed, _ = True, listing.columns.pop(names[1])
    if table.saved and (names[-1] == "note" or names[-1].startswith(NOTE_HEADING)):
        listing.columns.pop(names[-1], None)
    read_direction(listing)
    if len(whole := np.flatnonzero((listing.sources | listing.targets) >= 0)) < len(body):
        listing = listing.take(whole)
    if table.header and not table.saved:
        listing = with_lists_split(listing, table.nodes)
    if str(weight).isdecimal():
        weight = find_column(weight, names, numbered=True)
    two_mode = shape == "bip" if shape and two_mode is None else two_mode
    listing = describe_edges(with_konect_kind(listing, kind, weight), weight, two_mode)
    return add_nodes(listing, table.nodes) if table.nodes and listing.attributes.empty else listing


def read_neighbour_lists(table: Table, first: int, notes: list[str]) -> Listing:
    """Read rows that start with a node, and list its neighbours from column ``first`` on."""
    grid = table.body
    _check_whole(grid[((grid.widths > 1) & (grid.widths <= first)) | ~filled(grid.column(0))])
    cells, rows, columns = grid.flat()
    named = (columns == 0) | ((columns >= first) & filled(cells))
    if table.header:  # Unused places in a table are often filled with NA.
        named &= ~matches(cells, MISSING) | np.asarray(pc.is_in(cells, grid.column(0)))
    nodes, codes = number_names(cells.filter(named), notes)
    heads = columns[named] == 0
    rows = rows[named][~heads]
    listing = Listing(nodes, codes[heads][rows], codes[~heads], grid[rows].where, notes=notes)
    return replace(listing, symmetry_decides=True)


def _check_shape(table: Table, ragged: bool) -> None:
    """Refuse a table too small for an edge, and ragged rows unless only weights are missing."""
    if not len(body := table.body):
        raise InputError("The file has a header but no edges. Add one edge a row below it.")
    if len(table.names) < 2:
        raise InputError(
            f"There is only one column, starting {quote(body.text(0))}. An edge needs two "
            "names: put a comma, tab or space between them, or use separator=…."
        )
    if ragged or (len(table.header or []) in (0, 2) and (body.widths == 3).all()):
        return
    if not table.header and body.widths.max() == 3:
        thirds = body[np.flatnonzero(body.widths == 3)[:_SAMPLE_ROWS]].column(2).to_pylist()
        if sum(is_number(cell) or cell[:1] == "{" for cell in thirds) >= len(thirds) / 2:
            return
    exact = body.separator == " " or bool(matches(body[:_SAMPLE_ROWS].flat()[0], r"^\d+$").all())
    check_widths(table, "or use columns=… or format='adjacency list'", exact and not table.header)


def _connect(table: Table, ends: tuple[int, int], notes: list[str]) -> Listing:
    """Return an edge for each row, with -1 for an end that is missing."""
    body, names, cells = table.body, table.names, table.body.column(*ends)
    if table.saved:
        cells = pc.replace_substring_regex(cells, _ESCAPED, r"\1")
    elif matches(top := body[:_SAMPLE_ROWS].column(*ends), r"^(\d+(\.0)?)?$").all():
        floats = matches(top, r"\.|^$")
        if floats[0::2].all() != floats[1::2].all():  # pandas writes 1.0 beside a gap.
            cells = pc.replace_substring_regex(cells, r"\.0$", "")
    nodes, codes = number_names(cells, notes, exact=table.saved)
    if table.saved:
        absent = [""] * ("" in nodes)
    else:
        absent = _absent_names(nodes, notes)
        if table.guessed and not table.header:
            _check_first_row(table, nodes, codes, notes)
    if absent:
        kept = ~np.isin(np.arange(len(nodes)), list(map(nodes.index, absent)))
        nodes, codes = list(compress(nodes, kept)), np.where(kept, kept.cumsum() - 1, -1)[codes]
        if not table.saved:
            _check_gaps(table, ends, (codes[0::2] | codes[1::2]) < 0, notes)
    listing = Listing(nodes, codes[0::2].copy(), codes[1::2].copy(), body.where, notes=notes)
    listing.columns = {n: partial(body.column, at) for at, n in enumerate(names) if at not in ends}
    listing.used = {names[at]: partial(body.column, at) for at in ends}
    listing.headings, listing.ends = names, (names[ends[0]], names[ends[1]])
    return replace(listing, decimal_comma=body.decimal_comma)


def _absent_names(nodes: list[str], notes: list[str]) -> list[str]:
    """Return the names that stand for no node: an empty one and, among numbers, NA and its like."""
    words = list(filterfalse(str.isdecimal, nodes))
    marks = [word for word in words if len(word) < 8 and _IS_MISSING(word)]
    if len(marks) == len(words) < len(nodes) - 2:
        return marks
    if written := list(filter(None, marks)):
        notes.append(f"Kept {some(written)} as a name, though it may stand for none.")
    elif 0 < 5 * len(words) <= len(nodes):
        notes.append(f"Nearly all names are numbers, but not {some(words)}.")
    return [""] * ("" in marks)


def _check_first_row(table: Table, nodes: list[str], codes: Any, notes: list[str]) -> None:
    """Note a first row of two words that never recur, and ask if no other row is like it."""
    if len(nodes) < 3 or any(map(str.isdecimal, nodes[:2])) or (codes[2:] < 2).any():
        return
    lone_pairs = (np.bincount(codes)[codes] == 1).reshape(-1, 2).all(axis=1).sum()
    if lone_pairs == 1 and len(table.body) >= FEW_ROWS:
        problem = "The first row is tied to no other. If it is an edge, use header=False."
        raise ColumnError(problem, table.names, {"header": True})
    place = table.body.where(0)
    notes.append(f"Read {place} as an edge. If it names the columns, use header=True.")


def _check_gaps(table: Table, ends: tuple[int, int], missing: Bools, notes: list[str]) -> None:
    """Refuse rows that look like damaged edges. In any other, a lone name is a node."""
    gaps = table.body[missing]
    first, second = (filled(gaps.column(end)) for end in ends)
    spaced = matches(table.body[~missing][:_SAMPLE_ROWS].column(*ends), " ").any()
    unsplit = matches(gaps.column(ends[0]), r"[,;|\t]" if spaced else r"[,;|\t ]")
    records = len([name for name in table.header or [] if name.lower() != "weight"]) > 2
    alone = first & (gaps.widths == ends[0] + 1)
    faulty = (first != second) & np.where(alone, unsplit & bool(gaps.separator), not records)
    _check_whole(gaps if missing.all() else gaps[faulty])
    notes.append(
        f"Found no edge in {count(len(gaps), 'row')} lacking a name, from {gaps.where(0)}."
    )


def _check_whole(faulty: Grid) -> None:
    if len(faulty):
        raise InputError(
            f"An edge needs two names, but one is missing at {faulty.where(0)}: "
            f"{quote(faulty.text(0))}. Complete or delete the row, or use separator=… or columns=…."
        )


def _without_count_line(table: Table, notes: list[str]) -> Table:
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
        notes.append(f"{counts} If it is an edge, use header=False.")
    return replace(table, body=rest) if any(signs) else table
