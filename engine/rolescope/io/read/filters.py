"""Keeping the rows whose values pass some tests. A filter is data, and is never evaluated."""

import operator
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rolescope.core.arrays import Bools, Floats
from rolescope.core.reading import Filter, Reading
from rolescope.core.wording import count, quote, some
from rolescope.errors import InputError
from rolescope.io.read.listing import Listing
from rolescope.io.read.snapshots.times import Times, read_times
from rolescope.io.read.tables.grid import filled, matches
from rolescope.io.read.tables.headers import find_column
from rolescope.io.read.values import CODE, MISSING, are_times, glance, parse_numbers

_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_ISO_DATE = r"^\d{4}(-\d\d(-\d\d([ T]\d\d:\d\d(:\d\d(\.\d+)?)?)?)?)?$"


def with_filters(listing: Listing, reading: Reading) -> Listing:
    """Return the rows that pass every filter, with a note of how many were kept and dropped."""
    if not reading.filters:
        return listing
    kept = np.ones(len(listing.sources), bool)
    for test in reading.filters:
        kept &= _passing(listing, test, reading.day_first)
    tests = " and ".join(quote(test) for test in reading.filters)
    if not kept.any():
        raise InputError(f"None of the {count(len(kept), 'row')} has {tests}. Loosen the filter.")
    dropped = len(kept) - kept.sum()
    listing.notes.append(
        f"Filters kept {count(kept.sum(), 'row')}, and dropped {dropped:,}: {tests}."
    )
    fewer = listing.take(kept)
    return _without_lost_nodes(fewer, listing) if listing.ends else fewer


def _without_lost_nodes(fewer: Listing, whole: Listing) -> Listing:
    """Return a table's nodes as they would be if the dropped rows had never been there."""
    lone = np.ones(len(whole.nodes), bool)
    lone[whole.sources] = lone[whole.targets] = False
    ends = np.column_stack([fewer.sources, fewer.targets]).ravel()
    codes, rows = pd.factorize(np.r_[ends, np.flatnonzero(lone)])
    return fewer.among(rows, codes[0 : len(ends) : 2], codes[1 : len(ends) : 2])


def _passing(listing: Listing, test: Filter, day_first: bool | None) -> Bools:
    """Compare as times, numbers or text. An empty cell passes only ``!=`` and ``not in``."""
    columns = listing.all_columns()
    name = find_column(test.column, listing.headings or columns, numbered=True, also=columns)
    cells = listing.text(name)
    given = test.value if isinstance(test.value, tuple) else [test.value]
    values, ordered = pa.array(map(str, given), pa.string()), test.comparison in _ORDERS
    bounds, sample = parse_numbers(values), glance(cells.filter(filled(cells)))
    sample = sample.filter(~matches(sample, MISSING))
    numeric = 2 * np.isfinite(parse_numbers(sample, decimal_comma=True)).sum() > len(sample)
    codes = name in listing.ends or matches(sample, CODE).any()  # 007 is not 7.
    if numeric and not np.isnan(bounds).any() and (ordered or not codes):
        numbers = parse_numbers(cells, decimal_comma=listing.decimal_comma, where=listing.where)
        passed = _compared(numbers, test.comparison, bounds, bounds)
    elif ordered or (are_times(sample) and matches(values, _ISO_DATE).all() and not codes):
        if not matches(sample, r"\d").any():
            raise InputError(f"{quote(name)} holds neither numbers nor dates. Filter it by value.")
        passed = _by_time(read_times(cells, name, day_first, listing.where, []), test, values)
    else:
        cells, values = pc.utf8_normalize(cells, "NFD"), pc.utf8_normalize(values, "NFD")
        passed = np.asarray(pc.is_in(cells, values))
        if len(absent := values.filter(pc.invert(pc.is_in(values, distinct := cells.unique())))):
            found = f"No row has {some(absent)} in {quote(name)}, which holds {some(distinct)}."
            if test.comparison in ("==", "in") and not passed.any():
                raise InputError(f"{found} Correct the filter.")
            listing.notes.append(found)
    return ~passed if test.comparison in ("!=", "not in") else passed


def _compared(numbers: Floats, comparison: str, firsts: Floats, lasts: Floats) -> Bools:
    """Compare with values that each run from a first to a last number, as a day or a month does."""
    if comparison in _ORDERS:
        bound = firsts[0] if comparison in ("<", ">=") else lasts[0]
        return np.asarray(_ORDERS[comparison](numbers, bound))
    begun = np.searchsorted(np.sort(firsts), numbers, "right")
    return begun > np.searchsorted(np.sort(lasts), numbers)


def _by_time(times: Times, test: Filter, values: pa.Array) -> Bools:
    """Compare with whole years, months or days, so that ``<= 2001-03-31`` keeps all that day."""
    starts = []
    if times.dated and matches(values, _ISO_DATE).all():
        with suppress(ValueError):
            starts = [np.datetime64(value) for value in values.to_pylist()]
    if len(starts) < len(values):
        kind = "dates, written like 2024-01-31" if times.dated else "numbers"
        raise InputError(f"The filter {quote(test)} cannot be used: it compares with {kind}.")
    epoch, second = np.datetime64(0, "us"), np.timedelta64(1, "s")
    firsts = np.array([(start - epoch) / second for start in starts])
    nexts = np.array([(start + 1 - epoch) / second for start in starts])
    return _compared(times.values, test.comparison, firsts, np.nextafter(nexts, -np.inf))
