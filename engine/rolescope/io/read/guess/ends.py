"""Which two columns are an edge's ends: those that headings name, or else the first two."""

import re
from collections.abc import Callable
from itertools import combinations

import numpy as np
import pandas as pd
import pyarrow as pa

from rolescope.core.arrays import Ints
from rolescope.core.notes import Routine
from rolescope.core.wording import option, quote
from rolescope.errors import ColumnError, InputError
from rolescope.io.read.tables import headers
from rolescope.io.read.tables.grid import matches
from rolescope.io.read.tables.headers import (
    ends_with,
    find_column,
    is_key,
    named_pairs,
    unique_names,
)
from rolescope.io.read.values import MISSING, are_times, glance, parse_numbers

FEW_ROWS, FEW_NAMES = 10, 20
_SAMPLE_ROWS, _MOST_COLUMNS = 20_000, 60
_ROW_INDEX = re.compile(r"(?i)|unnamed.*|_*index.*|no\.?|(row|edge).?(id)?")
_UNCLEAR = "It is not clear which two columns hold an edge's ends."

Cells = Callable[[Ints, int], pa.Array]
"""Gives the text of some rows in one column."""


class _Column:
    """A sample of a column. ``codes`` number its names as in the other columns, or are -1."""

    def __init__(self, at: int, heading: str, cells: pa.Array, codes: Ints) -> None:
        self.at, self.heading, self.codes = at, heading, codes
        self.names, self.uses = np.unique(codes[codes >= 0], return_counts=True)
        self.size = len(self.names)
        self.unique = self.size == self.uses.sum() > 0.9 * len(codes)
        self.numbers = parse_numbers(cells := glance(cells.filter(codes >= 0)), decimal_comma=True)
        self.numeric = self.size > 0 and np.isnan(self.numbers).mean() < 0.1
        self.rising = self.numeric and self.size > 1 and (np.diff(self.numbers) >= 0).all()
        self.row_id = self.rising and self.unique
        has_id = re.search("(?i)id$|^id", heading)
        self.identifies = not self.numeric or has_id or ends_with(heading, headers.NODES)
        self.kind = ends_with(heading, headers.KINDS) and not has_id
        fractions = (self.numbers > np.floor(self.numbers)).mean() > 0.1 if self.size else False
        amounts = self.numeric and (fractions or ends_with(heading, headers.MEASURES))
        index = self.row_id and _ROW_INDEX.fullmatch(heading)
        other = amounts or index or ends_with(heading, headers.TIMES) or are_times(cells)
        self.may_hold_nodes = matches(cells, "^[-=>→]*[^-=>→{]").any() and not other

    def determines(self, other: "_Column") -> bool:
        """Whether each name here nearly always goes with the same one there."""
        both = (self.codes >= 0) & (other.codes >= 0)
        pairs = (self.codes[both].astype(np.int64) << 32) + other.codes[both]
        return len(np.unique(pairs)) <= 1.05 * len(np.unique(self.codes[both]))


class _Pair:
    """Two columns. ``doubt`` is that of their headings as ends, or else 2.

    They are ``linked`` if they draw on one set of names. Unrelated numbers overlap too, but they
    are then equal in a row as often as chance has it, which ends seldom are. So for numbers it is
    ``proven`` only if they are not small, or if chance would have made many rows equal.
    """

    def __init__(self, source: _Column, target: _Column, doubt: int = 2) -> None:
        self.source, self.target, self.doubt = source, target, doubt
        self.ends, self.numeric = (source.at, target.at), source.numeric or target.numeric
        _, here, there = np.intersect1d(source.names, target.names, True, return_indices=True)
        rows, self.size = len(source.codes), source.size + target.size - len(here)
        self.overlap = len(here) / (self.size or 1)
        self.loops = int(np.sum((source.codes == target.codes) & (source.codes >= 0)))
        by_chance = source.uses[here] @ target.uses[there] / rows
        enough = 0.1 * self.size if self.numeric else 0.25 * min(source.size, target.size)
        self.linked = (
            len(here) >= max(enough, 1 + (rows >= FEW_ROWS))
            and self.loops <= (0.25 * by_chance if self.numeric else 0.3 * rows)
            and 2 * min(source.uses.sum(), target.uses.sum()) >= rows
        )
        large = (np.r_[source.numbers, target.numbers] > 250).all() and self.overlap >= 0.5
        unlikely = by_chance > 7 + 4 * self.loops and self.overlap >= 0.25
        self.proven = self.linked and (not self.numeric or large or unlikely)

    def are_aliases(self) -> bool:
        """Whether the two columns only name the same things in two ways."""
        return self.source.determines(self.target) and self.target.determines(self.source)

    def describes(self, other: "_Pair") -> bool:
        """Whether these columns only hold another name, or a class, of the other pair's nodes."""
        sides = (other.source, self.source), (other.target, self.target)
        return not {*self.ends} & {*other.ends} and all(a.determines(b) for a, b in sides)


def choose_ends(
    headings: list[str], rows: int, cells: Cells, wanted: tuple | None, notes: list[str]
) -> tuple[int, int]:
    """Return the source and target columns. ``headings`` are all empty if there is no header."""
    names, named = unique_names(headings), named_pairs(headings[:_MOST_COLUMNS])
    stems = [heading.rstrip("0123456789") for heading in headings]
    if wanted is not None:
        first, second = (names.index(find_column(name, names, numbered=True)) for name in wanted)
        if first == second:
            raise InputError(f"Source and target are both {quote(names[first])}. Choose two.")
    elif [ends for ends, doubt in named.items() if not doubt] == [(0, 1)]:
        return 0, 1
    elif len(names) > 3 and {*stems[1:]} == {stems[-1]} != {stems[0]} and stems[0]:  # id, pick1, …
        raise ColumnError(_UNCLEAR, names, {"format": "adjacency list", "header": True})
    else:
        columns = _sample(headings, rows, cells)
        pair, doubt = _by_headings(columns, named) if any(headings) else _by_position(columns)
        first, second = pair.ends
        if doubt:
            raise _question(doubt, pair, headings)
    run = f"Edges run from {quote(names[first])} to {quote(names[second])}."
    if (first, second) != (0, 1) or (len(names) > 2 and any(headings) and not wanted):
        conventional = (first, second) in ((0, 1), headers.named_ends(headings))
        run += f" To change it, use {option(columns=...)}." * (not wanted)
        notes.append(Routine(run) if conventional else run)
    return first, second


def _question(doubt: str, pair: _Pair, headings: list[str]) -> ColumnError:
    names = unique_names(headings)
    if doubt == "nodes":
        problem = (
            "This looks like a table of nodes, with one row each, and not of edges. To add it to a "
            f"graph as attributes, open the edges and use {option(attributes=...)}. If not, use "
            f"{option(columns=...)} or {option(format='matrix')}."
        )
        return ColumnError(problem, names, {})
    others = (
        f" If each row is a node and its neighbours, use {option(format='adjacency list')}. "
        f"If the table is a matrix, use {option(format='matrix')}."
    )
    columns = tuple(names[end] for end in pair.ends)
    return ColumnError(_UNCLEAR + others * (doubt == "many"), names, {"columns": columns})


def _by_position(columns: list[_Column]) -> tuple[_Pair, str]:
    """Return the first two columns, or two that prove to be the ends, with any doubt."""
    first, (source, target, *rest), rows = _Pair(*columns[:2]), columns, len(columns[0].codes)
    pairs = [_Pair(*two) for two in combinations(columns, 2) if two[1].may_hold_nodes]
    rivals = [p for p in pairs if p.linked and p.overlap > 2 * first.overlap and not first.proven]
    for rival in _largest_first(rivals):
        passed = [c for c in (source, target) if c.at not in rival.ends and c.may_hold_nodes]
        ordinals = all(c.rising or not c.numeric for c in passed)
        kinds = all(c.size < min(FEW_NAMES, rival.source.size) for c in passed)
        typed = kinds and not target.numeric and rows < FEW_ROWS  # As in "1 binds 2".
        if not (passed and rival.numeric) or (rival.proven and ordinals) or typed:
            return rival, ""
        if rival.overlap >= 0.6 and (ordinals or kinds):
            return rival, "two"
    usable = [column for column in columns if column.may_hold_nodes or column.numeric]
    if len(usable) > 1 and usable[:2] != [source, target]:  # Dates and arrows are no nodes.
        pair = _Pair(*usable[:2])
        return pair, "" if pair.target.identifies or pair.source.numeric else "two"
    alike = all((pair := _Pair(c, source)).linked and pair.overlap > 0.5 for c in rest)
    if rest[1:] and (alike or first.loops > 0.3 * rows or len(rest) > rows):
        return first, "many"
    if len(rest) == 1 and rest[0].numeric:  # Large numbers that recur may be ids, after times.
        ids = rest[0].may_hold_nodes and rest[0].numbers.min() > 1000 and rest[0].size < rows / 4
        return (_Pair(target, rest[0]), "two") if ids and source.rising else (first, "")
    if rows < FEW_ROWS or first.linked or target.size < 2:
        return first, ""
    if rest and rest[0].may_hold_nodes and not rest[0].numeric and rest[0].size > target.size:
        return _Pair(source, rest[0]), "two"  # The second may be a kind of edge.
    return first, "nodes" if source.unique else ""


def _largest_first(pairs: list[_Pair]) -> list[_Pair]:
    """Sort pairs, words before as many numbers, without those that only describe a larger one."""
    kept: list[_Pair] = []
    for pair in sorted(
        pairs, key=lambda p: -p.size * (1 + 0.2 * (not p.numeric) + (p.doubt < 2) / 3)
    ):
        if not any(map(pair.describes, kept[:5])):
            kept.append(pair)
    return kept


def _by_headings(columns: list[_Column], named: dict[tuple[int, int], int]) -> tuple[_Pair, str]:
    """Return the one pair that is named or linked, or else the only two that can hold nodes."""
    nodes = [column for column in columns if column.may_hold_nodes]
    nodes = _two_or_more([c for c in nodes if not c.kind and c.size > 1], nodes, columns)
    named = {ends: doubt for ends, doubt in named.items() if doubt < 2}
    twos = [(b, a) if (b.at, a.at) in named else (a, b) for a, b in combinations(nodes, 2)]
    pairs = [_Pair(a, b, named.get((a.at, b.at), 2)) for a, b in twos]
    pairs = [pair for pair in pairs if pair.doubt < 2 or pair.linked]
    pairs = [pair for pair in pairs if pair.doubt < 2 or not pair.source.row_id] or pairs
    pairs = sorted(_largest_first(pairs), key=lambda pair: pair.doubt)
    if not pairs:
        return _two_kinds(nodes, len(columns))
    best, *rivals = pairs
    others = [column for column in nodes if all(column.at not in pair.ends for pair in pairs)]
    if best.doubt == 0:  # A "source" after its target may only say where the row came from.
        return best, "two" if best.ends[0] > best.ends[1] and others and not best.overlap else ""
    if rivals := [p for p in rivals if p.doubt == best.doubt and 3 * p.overlap > best.overlap]:
        return best, "many" if {*rivals[0].ends} & {*best.ends} else "two"
    passed = [c for c in others if c.at < max(best.ends) and best.doubt > 1]
    passed = [column for column in passed if not (column.row_id and column.identifies)]
    if sum(2 * column.size > best.size for column in passed) > 1:
        return _two_kinds(passed, len(columns))[0], "two"
    keys = [c for c in (*passed, best.source) if c.unique and is_key(c.heading, "label")]
    if best.doubt > 1 and any(
        c in passed or not best.target.identifies
        for c in keys
        if c.heading.lower() != "id" or c.row_id
    ):
        return best, "nodes"
    return best, "two" if any(column.numeric for column in passed) and not best.proven else ""


def _two_kinds(nodes: list[_Column], width: int) -> tuple[_Pair, str]:
    """Return two columns that share no names, in doubt unless no other could be meant."""
    source, target, *rest = things = _two_or_more([c for c in nodes if not c.row_id], nodes)
    if source.unique and target.size > 1:
        return _Pair(source, target), "nodes"
    plain = all(c.may_hold_nodes and (c.identifies or width == 2) for c in (source, target))
    rivals = [
        c for c in rest if c.identifies and c.size >= min(FEW_NAMES, source.size, target.size)
    ]
    if plain and not rivals and not (rest and _Pair(source, target).are_aliases()):
        return _Pair(source, target), ""
    pairs = [_Pair(*two) for two in combinations(things, 2)]
    return min(pairs, key=lambda p: (p.are_aliases(), p.source.numeric + p.target.numeric)), "two"


def _two_or_more(*choices: list[_Column]) -> list[_Column]:
    return next(columns for columns in choices if len(columns) > 1)


def _sample(headings: list[str], rows: int, cells: Cells) -> list[_Column]:
    size = min(rows, max(_SAMPLE_ROWS, rows // 50))
    chosen = np.sort(np.random.default_rng(0).choice(rows, size, replace=False))
    texts = [cells(chosen, at).fill_null("") for at in range(min(len(headings), _MOST_COLUMNS))]
    encoded = pa.concat_arrays(texts).dictionary_encode()
    same = pd.factorize(pd.Series(encoded.dictionary, dtype="str").str.removesuffix(".0"))[0]
    codes = np.where(matches(encoded.dictionary, MISSING), -1, same)[encoded.indices]
    return [
        _Column(at, headings[at] if any(headings) else "-", texts[at], row)
        for at, row in enumerate(codes.reshape(-1, size))
    ]
