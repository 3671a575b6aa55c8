"""Which two columns are an edge's ends: those that headings name, or else the first two."""

import re
from collections.abc import Callable, Container
from itertools import combinations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rolescope.core.arrays import Ints
from rolescope.core.notes import Routine
from rolescope.core.wording import option, quote
from rolescope.errors import ColumnError, InputError
from rolescope.io.read.tables import headers
from rolescope.io.read.tables.grid import matches
from rolescope.io.read.tables.headers import ends_with, find_column, named_pairs, unique_names
from rolescope.io.read.values import MISSING, are_times, glance, parse_numbers

FEW_ROWS, FEW_NAMES = 10, 20
_SAMPLE_ROWS, _MOST_COLUMNS = 20_000, 60
_ROW_INDEX = re.compile(r"(?i)|unnamed.*|_*index.*|no\.?|(row|edge).?(id)?")
_UNCLEAR = "It is not clear which two columns hold an edge's ends."

Cells = Callable[[Ints, int], pa.Array]  # Gives the text of some rows in one column.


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
        self.kind = self.size < 2 or (ends_with(heading, headers.KINDS) and not has_id)
        fractions = 10 * (self.numbers > np.floor(self.numbers)).sum() > len(cells)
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
    """Two columns, which are ``linked`` if they draw on one set of names.

    Unrelated numbers overlap too, but they are then equal in a row as often as chance has it, and
    ends seldom are. So a link of numbers is ``proven`` only if they are not small, or if chance
    would have made many rows equal.
    """

    def __init__(self, source: _Column, target: _Column) -> None:
        self.source, self.target = source, target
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
        large = (np.r_[source.numbers, target.numbers] > 250).all() and self.overlap >= 0.3
        unlikely = by_chance > 7 + 4 * self.loops and self.overlap >= 0.25
        self.proven = self.linked and (not self.numeric or large or unlikely)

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
        pair, sure = _by_headings(columns, named) if any(headings) else _by_position(columns)
        if not sure:
            raise _question(pair, names)
        first, second = pair.ends
    run = f"Edges run from {quote(names[first])} to {quote(names[second])}."
    if (first, second) != (0, 1) or (len(names) > 2 and any(headings) and not wanted):
        run += f" To change it, use {option(columns=...)}." * (not wanted)
        notes.append(Routine(run) if (first, second) in ((0, 1), *named) else run)
    return first, second


def _question(pair: _Pair, names: list[str]) -> ColumnError:
    other = f"If it is a matrix, use {option(format='matrix')}."
    if pair.source.unique and not pair.linked:
        nodes = "This looks like a table of nodes, with one row each. To add them as attributes,"
        advice = f"open the edges and use {option(attributes=...)}. Or use {option(columns=...)}."
        return ColumnError(f"{nodes} {advice} {other}", names, {})
    other += f" If each row is a node and its neighbours, use {option(format='adjacency list')}."
    problem = f"{_UNCLEAR} {other}" if pair.numeric and len(names) > 3 else _UNCLEAR
    return ColumnError(problem, names, {"columns": tuple(names[end] for end in pair.ends)})


def _by_position(columns: list[_Column]) -> tuple[_Pair, bool]:
    """Return the first two columns, or two that prove to be the ends, and whether that is sure."""
    usable = [column for column in columns if column.may_hold_nodes or column.numeric]
    source, target, *rest = usable if len(usable) > 1 else columns  # Not dates, nor arrows.
    first, rows = _Pair(source, target), len(source.codes)
    pairs = [_Pair(*two) for two in combinations(usable, 2) if two[1].may_hold_nodes]
    rivals = [p for p in pairs if p.linked and p.overlap > 2 * first.overlap and not first.proven]
    spaced = source.rising and np.ptp(source.numbers) > 5 * source.size  # As seconds are.
    for rival in _largest_first(rivals):
        passed = [c for c in (source, target) if c.at not in rival.ends and c.may_hold_nodes]
        ordinals = all(c.rising or not c.numeric for c in passed)
        kinds = all(c.size < min(FEW_NAMES, rival.source.size) for c in passed)
        typed = kinds and not target.numeric and rows < FEW_ROWS  # As in "1 binds 2".
        sure = not (passed and rival.numeric) or (rival.proven and ordinals) or typed
        plain = first.linked or (len(rest) == 1 and target.numeric and not spaced)
        if sure or (rival.overlap >= (0.6 if plain else 0.25) and (ordinals or kinds)):
            return rival, sure
    if len(rest) == 1 and rest[0].numeric:  # Large numbers that recur may be ids, after times.
        ids = rest[0].may_hold_nodes and rest[0].numbers.min() > 1000 and rest[0].size < 0.6 * rows
        if ids and source.rising and not first.proven:
            return _Pair(target, rest[0]), False
        return first, True
    if spaced and target.rising and rest[1:] and (later := _Pair(*rest[:2])).linked:
        return later, False  # A start and an end may come first.
    alike = all((pair := _Pair(c, source)).linked and pair.overlap > 0.5 for c in rest)
    if rest[1:] and (alike or first.loops > 0.3 * rows or len(rest) > rows):
        return first, False
    if rows < FEW_ROWS or first.linked or target.size < 2:
        return first, target.at == 1 or source.numeric == target.numeric
    if rest and not rest[0].numeric and rest[0].size > target.size:
        return _Pair(source, rest[0]), False  # The second may be a kind of edge.
    return first, not source.unique and (target.at == 1 or source.numeric == target.numeric)


def _by_headings(columns: list[_Column], named: dict[tuple[int, int], int]) -> tuple[_Pair, bool]:
    """Return the one pair that is named or linked, or else the only two that can hold nodes."""
    nodes = [column for column in columns if column.may_hold_nodes]
    nodes = _two_or_more([column for column in nodes if not column.kind], nodes, columns)
    pairs = [
        _Pair(*((b, a) if (b.at, a.at) in named else (a, b))) for a, b in combinations(nodes, 2)
    ]
    pairs = [pair for pair in pairs if named.get(pair.ends, 2) < 2 or pair.linked]
    pairs = [pair for pair in pairs if pair.ends in named or not pair.source.row_id] or pairs
    pairs = [p for p in pairs if not (p.numeric and p.source.heading.lower() == "start")] or pairs
    pairs = sorted(_largest_first(pairs, named), key=lambda pair: named.get(pair.ends, 2))
    if not pairs:
        return _two_kinds(nodes, len(columns))
    best, doubt = pairs[0], named.get(pairs[0].ends, 2)
    others = [column for column in nodes if all(column.at not in pair.ends for pair in pairs)]
    if doubt == 0:  # A "source" after its target may only say where the row came from.
        return best, best.ends[0] < best.ends[1] or not others or best.overlap > 0
    if any(named.get(p.ends, 2) == doubt and 3 * p.overlap > best.overlap for p in pairs[1:]):
        return best, False
    passed = [c for c in others if c.at < max(best.ends) and not (c.row_id and c.identifies)]
    keyed = any(c.unique and re.fullmatch("(?i)name|label|node", c.heading) for c in passed)
    if doubt > 1 and (keyed or sum(2 * column.size > best.size for column in passed) > 1):
        return _two_kinds(passed if passed[1:] else nodes, len(columns))[0], False
    counted = best.source.row_id and headers.is_key(best.source.heading)
    chance = any(c.numeric for c in passed) or (counted and not best.target.identifies)
    return best, doubt == 1 or best.proven or not chance


def _two_kinds(nodes: list[_Column], width: int) -> tuple[_Pair, bool]:
    """Return two columns that share no names, and whether no other could be meant."""
    source, target, *rest = things = _two_or_more([c for c in nodes if not c.row_id], nodes)
    if source.unique and target.size > 1:
        return _Pair(source, target), False
    fewest = min(FEW_NAMES, source.size, target.size)
    plain = all(c.may_hold_nodes and (c.identifies or width == 2) for c in (source, target))
    if plain and not any(column.identifies and column.size >= fewest for column in rest):
        return _Pair(source, target), not (rest and target.determines(source))
    return _Pair(*_two_or_more([c for c in things if not c.numeric], things)[:2]), False


def _largest_first(pairs: list[_Pair], named: Container[tuple[int, int]] = ()) -> list[_Pair]:
    """Sort pairs, favouring names and words, without those that only describe a larger one."""
    kept: list[_Pair] = []
    for pair in sorted(pairs, key=lambda p: -p.size * (6 - p.numeric + 2 * (p.ends in named))):
        if not any(map(pair.describes, kept[:5])):
            kept.append(pair)
    return kept


def _two_or_more(*choices: list[_Column]) -> list[_Column]:
    return next(columns for columns in choices if len(columns) > 1)


def _sample(headings: list[str], rows: int, cells: Cells) -> list[_Column]:
    size = min(rows, max(_SAMPLE_ROWS, rows // 50))
    chosen = np.sort(np.random.default_rng(0).choice(rows, size, replace=False))
    texts = [cells(chosen, at).fill_null("") for at in range(min(len(headings), _MOST_COLUMNS))]
    encoded = pa.concat_arrays(texts).dictionary_encode()
    same = pc.replace_substring_regex(encoded.dictionary, r"\.0$", "").dictionary_encode().indices
    codes = np.where(matches(encoded.dictionary, MISSING), -1, same)[encoded.indices]
    headings = headings if any(headings) else ["-"] * len(headings)
    return [_Column(at, headings[at], texts[at], c) for at, c in enumerate(codes.reshape(-1, size))]
