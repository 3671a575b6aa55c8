"""What the rest of an edge table means: its weights, its kinds of node and its lists of targets."""

import re
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa

from rolescope.core.arrays import Ints
from rolescope.core.reading import AUTO, Reading
from rolescope.core.wording import option, quote
from rolescope.errors import ColumnError
from rolescope.io.read.guess.ends import FEW_NAMES, FEW_ROWS
from rolescope.io.read.listing import Listing, named_weight, with_weight
from rolescope.io.read.tables import headers
from rolescope.io.read.tables.edge_lists import list_parts, with_lists_split, with_two_modes
from rolescope.io.read.tables.exports import THIRD
from rolescope.io.read.tables.grid import filled, matches
from rolescope.io.read.tables.headers import ACTORS, OBJECTS, TIMES, ends_with, simplified
from rolescope.io.read.tables.matrices import cell_numbers, column_places
from rolescope.io.read.values import MISSING, are_times, glance, parse_numbers


def interpreted(listing: Listing, reading: Reading, declared: tuple[str, ...] = ()) -> Listing:
    """Follow the options that are set, and propose the others. ``declared`` are known nodes."""
    ask = reading.weight == AUTO
    if reading.lists or (reading.lists is None and _has_lists(listing, declared)):
        listing = with_lists_split(listing)
    if ask or reading.weight is None:
        listing.weight = named_weight(listing.columns) or _third_column(listing, ask)
    else:
        listing.weight = listing.find(reading.weight)
    sides = [np.flatnonzero(np.bincount(end)) for end in (listing.sources, listing.targets)]
    if reading.two_mode or (reading.two_mode is None and _has_two_modes(listing, sides)):
        listing = with_two_modes(listing)
    elif listing.columns and len(sides[0]) ** 2 == len(listing.sources) > 4:
        _match_matrix_labels(listing, sides)
    if listing.columns and min(map(len, sides)) > 2:
        listing = _only_ties(listing, len(sides[0]) * len(sides[1]), reading)
    return with_weight(listing, reading.weight)


def _has_lists(listing: Listing, declared: tuple[str, ...]) -> bool:
    """Whether targets such as ``a | b`` list nodes. Their parts must also occur by themselves."""
    if listing.ends[1].startswith("column ") or not (lists := list_parts(listing)):
        return False
    known = {*listing.nodes, *declared}
    if 3 * sum(len(known.intersection(parts)) > 1 for parts in lists.values()) < len(lists):
        return False
    for row, parts in lists.items():
        name = listing.nodes[row]
        if not (re.search("[;|@]", name) or known.issuperset(parts)):
            problem = f"The target {quote(name)} may be one name. If so, use {option(lists=False)}."
            raise ColumnError(problem, listing.headings, {"lists": True})
    return True


def _third_column(listing: Listing, ask: bool) -> str | None:
    """Return an unnamed third column of numbers, unless a later one rivals it or it holds times."""
    if [*listing.columns][:1] != [THIRD]:
        return None
    sample, *later = (_glance(made()) for made in list(listing.columns.values())[:FEW_NAMES])
    if not _are_numbers(sample) or any(_are_numbers(c) and not are_times(c) for c in later):
        return None
    numbers = parse_numbers(sample, decimal_comma=True)
    steps, whole = np.diff(numbers), (numbers == np.round(numbers)).all()
    rising = whole and (steps > 0).sum() >= FEW_NAMES * (1 + (steps < 0).sum())
    large = whole and len(set(numbers)) > FEW_NAMES and np.median(numbers) > 1e4
    rows = len(listing.sources)
    repeated = (rising or large) and len(np.unique(listing.pair_numbers())) < 0.8 * rows
    if are_times(sample) or (rising and repeated):
        listing.notes.append(f"Column 3 looks like times. If it is not, use {option(weight=3)}.")
        return None
    if ask and (rising or repeated):
        problem = f"Column 3 may hold times or ids. If it holds weights, use {option(weight=3)}."
        raise ColumnError(problem, listing.headings, {"weight": None})
    return None if rising or repeated else THIRD


def _glance(cells: pa.Array) -> pa.Array:
    return glance(cells.filter(filled(cells)) if cells.type == pa.string() else cells)


def _are_numbers(cells: pa.Array) -> bool:
    return len(cells) > 0 and np.isnan(parse_numbers(cells, decimal_comma=True)).mean() <= 0.5


def _has_two_modes(listing: Listing, sides: list[Ints]) -> bool:
    """Whether each column numbers its own nodes, so that user 1 is not film 1."""
    ends, (few, many) = listing.ends, sorted(map(len, sides))
    if not all(str(name).isdecimal() for name in listing.nodes[:200]):
        return False
    if all(any(ends_with(end, words) for end in ends) for words in (ACTORS, OBJECTS)):
        return True
    if listing.directed is not None or few + many == len(listing.nodes):
        return False
    short, long = sorted(map(simplified, ends), key=len)
    alike = (
        headers.named_pairs(list(ends)) or short in long or all(ends_with(e, ACTORS) for e in ends)
    )
    ids = not alike and short.endswith("id") and long.endswith("id")
    uneven = (FEW_NAMES if alike else 3) <= few < 0.9 * many
    if uneven and (listing.sources == listing.targets).any():  # Each may fill a range of its own.
        numbers = parse_numbers(pa.array(list(map(str, listing.nodes))))
        low, high = sorted(numbers[side].max() for side in sides)
        ids |= low <= 1.3 * few and low < 0.9 * high <= 1.2 * many
    if ids:
        problem = f"Each column may number its own nodes. If not, use {option(two_mode=False)}."
        raise ColumnError(problem, listing.headings, {"two_mode": True})
    return False


def _match_matrix_labels(listing: Listing, sides: list[Ints]) -> None:
    """In a square matrix listed cell by cell, match ``X1`` to ``1``, as in the matrix itself."""
    rows, columns = ([str(listing.nodes[node]) for node in side] for side in sides)
    respelt = {*map(str.lower, rows)} != {*map(str.lower, columns)}  # A and a may be two kinds.
    whole = len(np.union1d(*sides)) == len(listing.nodes)  # Or nodes without edges would be lost.
    places = column_places(rows, columns) if whole and respelt else None
    if places and sorted(places) == [*range(len(rows))]:
        listing.nodes, listing.sources = rows, np.searchsorted(sides[0], listing.sources)
        listing.targets = np.array(places)[np.searchsorted(sides[1], listing.targets)]
        listing.notes.append("Took the targets for the sources' names, as R respells them.")


def _only_ties(listing: Listing, cells: int, reading: Reading) -> Listing:
    """In a table of nearly all pairs, keep the rows that are ties: 0 or nothing means none."""
    rows, nodes = len(listing.sources), len(listing.nodes)
    needed = 0.9 * min(cells, nodes * (nodes - 1) / 2)
    if rows < max(6, nodes, needed) or len(np.unique(listing.pair_numbers(rows == cells))) < needed:
        return listing
    texts = {name: listing.text(name) for name in listing.columns}
    values = {n: np.where(matches(t, MISSING), 0, cell_numbers(t)) for n, t in texts.items()}
    distinct = len(np.unique(listing.pair_numbers()))
    aside = [reading.relation, "layer"]
    aside += [name for name in texts if ends_with(name, TIMES) or are_times(glance(texts[name]))]
    varied = [name for name in values if np.ptp(values[name]) > 0 and name not in aside]
    if name := listing.weight or min(varied, key=lambda name: values[name].all(), default=None):
        zeros, once = not values[name].all(), distinct == rows
        sure = listing.weight or (zeros and once and len(varied) == 1)
        if reading.weight == AUTO and not sure and rows >= FEW_ROWS and (zeros or once):
            problem = "Nearly every pair of nodes is listed, so a column must say which are tied."
            raise ColumnError(problem, listing.headings, {"weight": name})
    if not (name and sure and zeros):
        return listing
    listing.notes.append(f"Nearly every pair is listed: 0 or nothing in {quote(name)} is no edge.")
    if listing.directed is None and distinct >= 0.9 * nodes * (nodes - 1):
        listing.directed = True
    if not np.isnan(values[name]).any():
        listing.columns[name] = partial(pa.array, values[name])
    return replace(listing, weight=name).take(np.flatnonzero(values[name]))
