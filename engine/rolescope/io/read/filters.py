"""Keeping the rows whose values pass some tests. A filter is data, and is never evaluated."""

import operator
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rolescope.core.arrays import Bools, Floats
from rolescope.core.reading import Filter, Reading
from rolescope.core.wording import count, quote, some
from rolescope.errors import InputError
from rolescope.io.read.listing import Listing
from rolescope.io.read.snapshots.times import read_times
from rolescope.io.read.tables.grid import matches
from rolescope.io.read.tables.headers import find_column
from rolescope.io.read.values import MISSING, are_times, glance, parse_numbers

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
    fewer = listing.take(np.flatnonzero(kept))
    return _without_lost_nodes(fewer, listing) if listing.ends else fewer


def _without_lost_nodes(fewer: Listing, whole: Listing) -> Listing:
    """Return a table's nodes as they would be if the dropped rows had never been there."""
    lone = np.ones(len(whole.nodes), bool)
    lone[whole.sources] = lone[whole.targets] = False
    ends = np.column_stack([fewer.sources, fewer.targets]).ravel()
    codes, rows = pd.factorize(np.r_[ends, np.flatnonzero(lone)])
    return replace(
        fewer,
        nodes=[whole.nodes[row] for row in rows.tolist()],
        sources=codes[0 : len(ends) : 2],
        targets=codes[1 : len(ends) : 2],
        attributes=whole.attributes.reindex(rows).reset_index(drop=True),
    )


def _passing(listing: Listing, test: Filter, day_first: bool | None) -> Bools:
    """Test each distinct cell once. An empty cell passes only ``!=`` and ``not in``."""
    columns = listing.all_columns()
    name = find_column(test.column, listing.headings or columns, numbered=True, also=columns)
    encoded = columns[name]().cast(pa.string()).fill_null("").dictionary_encode()
    cells, codes = encoded.dictionary, encoded.indices.to_numpy()
    values = pa.array(map(str, test.value if isinstance(test.value, tuple) else [test.value]))
    ordered = test.comparison in _ORDERS
    if not len(values):
        return np.full(len(codes), test.comparison == "not in")
    bounds, numbers = parse_numbers(values), parse_numbers(cells)
    numeric = 2 * np.isfinite(numbers).sum() > (~matches(cells, MISSING)).sum()
    dated = are_times(glance(cells))
    if ordered and not (numeric or dated or matches(cells, r"\d").mean() > 0.5):
        raise InputError(f"{quote(name)} holds neither numbers nor dates. Filter it by value.")
    if name in listing.ends and not ordered:
        passed = np.asarray(pc.is_in(cells, values))
    elif numeric and not np.isnan(bounds).any():
        passed = _compared(numbers, test.comparison, bounds, bounds)
    elif ordered or (dated and matches(values, _ISO_DATE).all()):
        passed = _by_time(listing, name, test, day_first)
        return ~passed if test.comparison in ("!=", "not in") else passed
    else:
        passed = np.asarray(pc.is_in(cells, values))
    if not (ordered or passed.any()):
        found = f"No row has {some(values)} in {quote(name)}, which holds {some(cells)}."
        listing.notes.append(found)
        if test.comparison in ("==", "in"):
            raise InputError(f"{found} Correct the filter.")
    return np.asarray((~passed if test.comparison in ("!=", "not in") else passed)[codes])


def _compared(numbers: Floats, comparison: str, firsts: Floats, lasts: Floats) -> Bools:
    """Compare with values that each run from a first to a last number, as a day or a month does."""
    if comparison in _ORDERS:
        bound = firsts[0] if comparison in ("<", ">=") else lasts[0]
        return np.asarray(_ORDERS[comparison](numbers, bound))
    inside = np.zeros(len(numbers), bool)
    for first, last in zip(firsts, lasts, strict=True):
        inside |= (first <= numbers) & (numbers <= last)
    return inside


def _by_time(listing: Listing, name: str, test: Filter, day_first: bool | None) -> Bools:
    """Compare with whole years, months or days, so that ``<= 2001-03-31`` keeps all that day."""
    values = pa.array(map(str, test.value if isinstance(test.value, tuple) else [test.value]))
    times = read_times(listing.all_columns()[name](), name, day_first, listing.where, [])
    try:
        if not (times.dated and matches(values, _ISO_DATE).all()):
            raise ValueError
        starts = [np.datetime64(value) for value in values.to_pylist()]
    except ValueError:
        kind = "dates, written like 2024-01-31" if times.dated else "numbers"
        problem = f"The filter {quote(test)} cannot be used: {quote(name)} compares with {kind}."
        raise InputError(problem) from None
    epoch, second = np.datetime64(0, "us"), np.timedelta64(1, "s")
    firsts = np.array([(start - epoch) / second for start in starts])
    nexts = np.array([(start + 1 - epoch) / second for start in starts])
    return _compared(times.values, test.comparison, firsts, np.nextafter(nexts, -np.inf))
