"""Tables with one edge a row, and lists with a node and its neighbours in each row."""

import re
from dataclasses import replace
from functools import partial
from itertools import compress, filterfalse

import numpy as np
import pyarrow.compute as pc

from rolescope.core.arrays import Bools
from rolescope.core.wording import count, option, quote, some
from rolescope.errors import InputError
from rolescope.io.read.listing import Listing
from rolescope.io.read.names import number_names, two_modes
from rolescope.io.read.tables.grid import Grid, filled, matches, text_array
from rolescope.io.read.tables.saved import unescaped
from rolescope.io.read.tables.table import Table, check_widths
from rolescope.io.read.values import MISSING, is_number

_IS_MISSING = re.compile(MISSING).match
_SAMPLE_ROWS = 1000


def read_edge_list(table: Table, ends: tuple[int, int], notes: list[str]) -> Listing:
    """Return an edge for each row that has a name in both these columns."""
    body, names, cells = table.body, table.names, table.body.column(*ends)
    if table.saved:
        cells = unescaped(cells)
    elif matches(top := body[:_SAMPLE_ROWS].column(*ends), r"^(\d+(\.0)?)?$").all():
        floats = matches(top, r"\.|^$")
        if floats[0::2].all() != floats[1::2].all():  # pandas writes 1.0 beside a gap.
            cells = pc.replace_substring_regex(cells, r"\.0$", "")
    nodes, codes = number_names(cells, notes, exact=table.saved)
    if absent := [""] * ("" in nodes) if table.saved else _absent_names(nodes, notes):
        kept = ~np.isin(np.arange(len(nodes)), list(map(nodes.index, absent)))
        nodes, codes = list(compress(nodes, kept)), np.where(kept, kept.cumsum() - 1, -1)[codes]
    listing = Listing(nodes, codes[0::2].copy(), codes[1::2].copy(), body.where, notes=notes)
    listing.columns = {name: partial(body.column, at) for at, name in enumerate(names)}
    listing.headings, listing.ends = names, (names[ends[0]], names[ends[1]])
    listing.used = {name: listing.columns.pop(name) for name in listing.ends}
    listing.directed, listing.decimal_comma = table.directed, body.decimal_comma
    if not absent:
        return listing
    missing = (listing.sources | listing.targets) < 0
    if not table.saved:
        _check_gaps(table, sorted(ends), missing, notes)
    return listing.take(~missing)


def with_two_modes(listing: Listing) -> Listing:
    """Return the edges with their sources and their targets as two kinds of node."""
    sides = [np.unique(end, return_inverse=True) for end in (listing.sources, listing.targets)]
    first, second = ([listing.nodes[node] for node in rows.tolist()] for rows, _ in sides)
    modes = ("left", "right") if listing.ends[0].startswith("column ") else listing.ends
    nodes, kinds = two_modes(first, second, listing.notes, modes)
    sources, targets = sides[0][1], sides[1][1] + len(first)
    return replace(listing, nodes=nodes, attributes=kinds, sources=sources, targets=targets)


def list_parts(listing: Listing) -> dict[int, list[str]]:
    """Return, by row, the parts of each target that has a mark which no source's name has."""
    if not re.search("[,;|]", "".join(listing.nodes)):
        return {}
    sources = "".join(listing.nodes[row] for row in np.unique(listing.sources))
    if not (marks := "".join(mark for mark in ",;|" if mark not in sources)):
        return {}
    rows, between = np.unique(listing.targets).tolist(), re.compile(rf"\s*[{marks}]\s*")
    parts = {row: list(filter(None, between.split(listing.nodes[row]))) for row in rows}
    return {row: names for row, names in parts.items() if names and names != [listing.nodes[row]]}


def with_lists_split(listing: Listing) -> Listing:
    """Give an edge to each name in a list of targets, such as Kumu's ``a | b`` or a mail's."""
    if not (lists := list_parts(listing)):
        return listing
    nodes, rows = listing.nodes, enumerate(listing.targets.tolist())
    edges = [(at, name) for at, row in rows for name in lists.get(row, [nodes[row]])]
    cells = [name for at, target in edges for name in (nodes[listing.sources[at]], target)]
    names, codes = number_names(text_array(cells), [])
    names = list(dict.fromkeys(names + [n for row, n in enumerate(nodes) if row not in lists]))
    split = f"Split {count(len(lists), 'list')} of targets into one edge each."
    listing.notes.append(f"{split} To keep them whole, use {option(lists=False)}.")
    listing = listing.take(np.array([at for at, _ in edges]))
    listing.used[listing.ends[1]] = partial(text_array, cells[1::2])
    return replace(listing, nodes=names, sources=codes[0::2], targets=codes[1::2])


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
    if first == 2:  # SIF names the kind of each edge.
        listing.columns["interaction"] = partial(grid[rows].column, 1)
    return replace(listing, symmetry_decides=True)


def check_shape(table: Table, ragged: bool) -> None:
    """Refuse a table too small for an edge, and ragged rows unless only weights are missing."""
    if not len(body := table.body):
        raise InputError("The file has a header but no edges. Add one edge a row below it.")
    if len(table.names) < 2:
        raise InputError(
            f"There is only one column, starting {quote(body.text(0))}. An edge needs two "
            f"names: put a comma, tab or space between them, or use {option(separator=...)}."
        )
    if ragged or (len(table.header or []) in (0, 2) and (body.widths == 3).all()):
        return
    if not table.header and body.widths.max() == 3:
        thirds = body[np.flatnonzero(body.widths == 3)[:_SAMPLE_ROWS]].column(2).to_pylist()
        if sum(is_number(cell) or cell[:1] == "{" for cell in thirds) >= len(thirds) / 2:
            return
    exact = body.separator == " " or bool(matches(body[:_SAMPLE_ROWS].flat()[0], r"^\d+$").all())
    remedy = f"or use {option(columns=...)} or {option(format='adjacency list')}"
    check_widths(table, remedy, exact and not table.header)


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


def _check_gaps(table: Table, ends: list[int], missing: Bools, notes: list[str]) -> None:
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
            f"{quote(faulty.text(0))}. Complete or delete the row, or use "
            f"{option(separator=...)} or {option(columns=...)}."
        )
