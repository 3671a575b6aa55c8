"""What an edge table's other columns hold: weights, times or each edge's direction."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rolescope.core.arrays import Ints
from rolescope.core.wording import quote
from rolescope.errors import ColumnError
from rolescope.io.read.listing import Listing, named_weight, with_weight
from rolescope.io.read.names import two_modes
from rolescope.io.read.tables.evidence import FEW_NAMES, FEW_ROWS
from rolescope.io.read.tables.grid import filled, matches
from rolescope.io.read.tables.headers import (
    ACTORS,
    OBJECTS,
    TIMES,
    ends_with,
    find_column,
    named_pairs,
    simplified,
)
from rolescope.io.read.tables.matrices import cell_numbers, column_places
from rolescope.io.read.values import MISSING, are_times, glance, parse_numbers

THIRD = "column 3"
_DIRECTIONS = {"directed": True, "undirected": False, "mutual": False}
_FLAGS = {"true": True, "false": False, "yes": True, "no": False, "1": True, "0": False}


def read_direction(listing: Listing) -> None:
    """Use a column that gives each edge's direction, as Gephi's Type and Kumu's Direction do."""
    listing.symmetry_decides = True
    for name in [name for name in listing.columns if re.fullmatch("(?i)type|direct(ed|ion)", name)]:
        words = _FLAGS if name.lower() == "directed" else _DIRECTIONS
        encoded = listing.columns[name]().cast(pa.string()).fill_null("").dictionary_encode()
        found = [word.lower().strip(".") for word in encoded.dictionary.to_pylist()]
        if any(found) and all(word in words or word in ("", "nan") for word in found):
            arcs = np.array([words.get(word, True) for word in found])
            listing.directed = any(map(words.get, found))
            listing.symmetry_decides = False
            listing.mutual = ~arcs[encoded.indices] if listing.directed else None
            listing.used[name] = listing.columns.pop(name)


def describe_edges(listing: Listing, weight: Any, two_mode: bool | None) -> Listing:
    """Find the weights, the times and the kinds of node, unless the user has chosen them."""
    if [*listing.columns][:1] == [THIRD] and weight != THIRD:
        _read_third_column(listing, ask=weight == "auto")
    chosen = None if weight in ("auto", None) else find_column(weight, listing.columns)
    listing.weight = chosen or listing.weight or named_weight(listing.columns)
    others = (name for name in listing.columns if name != listing.weight)
    times = (name for name in others if _holds_times(listing, name))
    listing.time = listing.time or next(times, None)
    sides = [np.flatnonzero(np.bincount(end)) for end in (listing.sources, listing.targets)]
    if two_mode or (two_mode is None and _has_two_modes(listing, sides)):
        _separate_modes(listing, sides)
    elif listing.columns and len(sides[0]) ** 2 == len(listing.sources) > 4:
        _match_matrix_labels(listing, sides)
    if listing.columns and min(map(len, sides)) > 2 and _lists_all_pairs(listing, sides):
        listing = _only_ties(listing, ask=weight == "auto")
    return with_weight(listing, weight)


def _holds_times(listing: Listing, name: str) -> bool:
    """Whether the heading or values say so. Contact lists start with seconds from the start."""
    if ends_with(name, TIMES):
        return True
    steps = np.diff(parse_numbers(cells := glance(listing.columns[name]())))
    rising = bool(steps.any() and (steps >= 0).all())
    return are_times(cells) or (rising and name in ("column 1", "t"))


def _read_third_column(listing: Listing, ask: bool) -> None:
    """Take an unnamed third column of numbers for weights, unless they are times or ids."""
    cells = listing.columns[THIRD]()
    sample = glance(cells.filter(filled(cells)) if cells.type == pa.string() else cells)
    numbers = parse_numbers(sample, decimal_comma=True)
    if len(listing.columns) == 1 and len(sample) and re.fullmatch(r"\{.*\}", str(sample[0])):
        encoded = cells.dictionary_encode()
        keys = re.findall(r"""['"](\w+)['"]:""", "".join(encoded.dictionary[:1000].to_pylist()))
        listing.columns = {key: partial(_entry, encoded, key) for key in keys}
    if not len(sample) or np.isnan(numbers).mean() > 0.5:
        return
    steps, whole = np.diff(numbers), (numbers == np.round(numbers)).all()
    rising = whole and (steps > 0).sum() >= FEW_NAMES * (1 + (steps < 0).sum())
    large = (
        whole and len(set(numbers)) > max(FEW_NAMES, len(numbers) / 2) and np.median(numbers) > 1e4
    )
    repeated = (rising or large) and len(np.unique(listing.pair_numbers())) < 0.8 * len(cells)
    if ask and rising != repeated and not are_times(sample):
        problem = "Column 3 may hold times or ids. If it holds weights, use weight=3."
        raise ColumnError(problem, listing.headings, {"weight": None})
    if rising or repeated or are_times(sample):
        listing.time = THIRD
        listing.notes.append("The numbers in column 3 look like times or ids, not weights.")
    else:
        listing.weight = THIRD


def _entry(cells: pa.DictionaryArray, key: str) -> pa.Array:
    """Return one key's values in NetworkX's third column, such as ``{'weight': 2}``."""
    pattern = rf"""['"]{key}['"]:\s*(?:np\.\w+\()?['"]?(?P<value>[^,}})'"]*)"""
    return pc.struct_field(pc.extract_regex(cells.dictionary, pattern), "value").take(cells.indices)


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
    alike = named_pairs(list(ends)) or short in long or all(ends_with(e, ACTORS) for e in ends)
    ids = not alike and short.endswith("id") and long.endswith("id")
    uneven = (FEW_NAMES if alike else 3) <= few < 0.9 * many
    if ids or (uneven and _number_their_own(listing, sides)):
        problem = "Each column may number its own nodes. For one kind of node, use two_mode=False."
        raise ColumnError(problem, listing.headings, {"two_mode": True})
    return False


def _number_their_own(listing: Listing, sides: list[Ints]) -> bool:
    """Whether the ends are sometimes equal, and each side nearly fills a range of its own."""
    if not (listing.sources == listing.targets).any():
        return False
    numbers = parse_numbers(pa.array(list(map(str, listing.nodes))))
    low, high = sorted(numbers[side].max() for side in sides)
    few, many = sorted(map(len, sides))
    return bool(low <= 1.3 * few and low < 0.9 * high <= 1.2 * many)


def _separate_modes(listing: Listing, sides: list[Ints]) -> None:
    first, second = ([listing.nodes[node] for node in side.tolist()] for side in sides)
    modes = ("left", "right") if listing.ends[0].startswith("column ") else listing.ends
    listing.nodes, listing.attributes = two_modes(first, second, listing.notes, modes)
    listing.sources = np.searchsorted(sides[0], listing.sources)
    listing.targets = np.searchsorted(sides[1], listing.targets) + len(first)


def _match_matrix_labels(listing: Listing, sides: list[Ints]) -> None:
    """In a square matrix listed cell by cell, match ``X1`` to ``1``, as in the matrix itself."""
    rows, columns = ([str(listing.nodes[node]) for node in side] for side in sides)
    respelt = {*map(str.lower, rows)} != {*map(str.lower, columns)}  # A and a may be two kinds.
    whole = len(np.union1d(*sides)) == len(listing.nodes)  # Or nodes without edges would be lost.
    if (
        whole
        and respelt
        and sorted(places := column_places(rows, columns) or []) == [*range(len(rows))]
    ):
        listing.nodes, listing.sources = rows, np.searchsorted(sides[0], listing.sources)
        listing.targets = np.array(places)[np.searchsorted(sides[1], listing.targets)]
        listing.notes.append("Took the targets for the sources' names, as R respells them.")


def _lists_all_pairs(listing: Listing, sides: list[Ints]) -> bool:
    rows, nodes, cells = len(listing.sources), len(listing.nodes), len(sides[0]) * len(sides[1])
    needed = 0.9 * min(cells, nodes * (nodes - 1) / 2)
    enough = rows >= max(6, nodes, needed)
    return enough and len(np.unique(listing.pair_numbers(ordered=rows == cells))) >= needed


def _only_ties(listing: Listing, ask: bool) -> Listing:
    """Keep the rows of a table of all pairs that are ties: there, 0 or nothing means none."""
    texts = {name: made().cast(pa.string()).fill_null("") for name, made in listing.columns.items()}
    values = {n: np.where(matches(t, MISSING), 0, cell_numbers(t)) for n, t in texts.items()}
    distinct, nodes = len(np.unique(listing.pair_numbers())), len(listing.nodes)
    if not (name := listing.weight):
        varied = [n for n in values if n != listing.time and np.ptp(values[n]) > 0]
        varied.sort(key=lambda name: values[name].all())
        if len(varied) == 1 and distinct == len(listing.sources) and not values[varied[0]].all():
            name = varied[0]
        elif varied and ask and len(listing.sources) >= FEW_ROWS:
            problem = "Nearly every pair of nodes is listed, so a column must say which are tied."
            raise ColumnError(problem, listing.headings, {"weight": varied[0]})
    if not name or values[name].all():
        return listing
    listing.notes.append(f"Nearly every pair is listed: 0 or nothing in {quote(name)} is no edge.")
    if listing.directed is None and distinct >= 0.9 * nodes * (nodes - 1):
        listing.directed = True
    if not np.isnan(values[name]).any():
        listing.columns[name] = partial(pa.array, values[name])
    return replace(listing, weight=name).take(np.flatnonzero(values[name]))
