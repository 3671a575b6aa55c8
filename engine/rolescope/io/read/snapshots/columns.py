"""Which of the edges' columns hold times, and which hold categories."""

import re
from dataclasses import replace
from itertools import permutations
from typing import Any

import numpy as np
import pyarrow as pa

from rolescope.core.limits import MAX_PERIODS
from rolescope.core.wording import option, some
from rolescope.errors import InputError
from rolescope.io.read.listing import Listing
from rolescope.io.read.snapshots.dates import DateOrderError
from rolescope.io.read.snapshots.spans import is_timeset
from rolescope.io.read.snapshots.times import NO_TIME, SECONDS, read_times
from rolescope.io.read.tables.grid import matches
from rolescope.io.read.tables.headers import TIMES, ends_with, simplified
from rolescope.io.read.values import glance

_SPANS = {"start": "end|stop|finish", "begin": "end", "onset": "terminus"}
_TIME_WORDS = f"{TIMES} t when {' '.join([*SECONDS, *_SPANS, *_SPANS.values()])}"
_SPANS |= {"first": "last", "from": "to|until", "since": "until"}
_UNNAMED = re.compile(r"column \d+")


def time_columns(listing: Listing, *, likely: bool = True) -> list[str]:
    """Return the columns named as times, or else those with dates, or else unnamed numbers.

    Unless ``likely``, return all that hold dates or numbers.
    """
    kinds = {name: _kind(name, listing.text(name)) for name in listing.columns}
    timed = [name for name in kinds if kinds[name] and name != listing.weight]
    if not likely:
        return timed
    found = (
        [name for name in timed if ends_with(name, _TIME_WORDS)]
        or [name for name in timed if kinds[name] == "dates"]
        or [name for name in timed if _UNNAMED.fullmatch(name) and kinds[name] == "numbers"]
    )
    return [name for name in kinds if name in found or any(_is_span(s, name) for s in found)]


def choose_time(listing: Listing, time: Any) -> list[str]:
    """Return the column of times, or those of each edge's start and end. A GEXF may need none."""
    if time is not None:
        wanted = list(time) if isinstance(time, tuple | list) else [time]
        if len(wanted) not in (1, 2):
            raise InputError(f"The time is {time!r}. Give one column, or a start and an end.")
        return [listing.find(name) for name in wanted]
    if listing.spells is not None:
        return []
    found = time_columns(listing)
    if not found and _UNNAMED.fullmatch(listing.weight or ""):  # It was only assumed to weigh.
        found = [str(listing.weight)]
    if len(found) == 1:
        return found
    if len(found) == 2 and (spans := [pair for pair in permutations(found) if _is_span(*pair)]):
        return list(spans[0])
    if found:
        raise InputError(
            f"Any of {some(found)} may hold the times. Choose one, or a start and an end, with "
            f"{option(time=...)}."
        )
    if not listing.columns:
        raise InputError("The edges have no times. Give a table with a time column, or more files.")
    raise InputError(
        f"None of the columns {some(list(listing.columns), 12)} is plainly a time. Choose one "
        f"with {option(time=...)}, or a column of categories with {option(by=...)}."
    )


def with_ignored_weights(listing: Listing) -> Listing:
    """Return the listing with a column that was not to weigh, since it may be the one to cut by."""
    ignored = {name: cells for name, cells in listing.used.items() if name not in listing.ends}
    return replace(listing, columns=listing.columns | ignored)


def category_columns(listing: Listing) -> list[str]:
    """Return the columns with few enough values to make a graph of each."""
    others = {name: cells for name, cells in listing.columns.items() if name != listing.weight}
    return [name for name, cells in others.items() if 1 < len(cells().unique()) <= MAX_PERIODS]


def _kind(name: str, cells: pa.Array) -> str:
    """Return whether a column holds dates, varying numbers, one number, or no times (empty).

    One that is named as a time may have faulty cells, which cutting it will point out.
    """
    cells = glance(cells.filter(~matches(cells, NO_TIME)))
    if is_timeset(cells):
        return "dates"
    if matches(cells, r"\d").sum() <= len(cells) / 2:
        return ""
    try:
        times = read_times(cells, name, None, str, [])
    except InputError as error:
        return "dates" if isinstance(error, DateOrderError) or ends_with(name, _TIME_WORDS) else ""
    if times.dated or times.unit == "clock":
        return "dates"
    return "numbers" if np.ptp(times.values) else "number"


def _is_span(first: str, second: str) -> bool:
    """Whether two names differ only as ``start_time`` and ``end_time`` do."""
    first, second = simplified(first), simplified(second)
    return any(
        start in first and re.fullmatch(first.replace(start, f"({end})"), second)
        for start, end in _SPANS.items()
    )
