"""A column of times: dates, Unix times, years, or numbers that count from a start."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rolescope.core.arrays import Floats
from rolescope.core.wording import quote
from rolescope.errors import InputError
from rolescope.io.read.snapshots.dates import DAY, Times, parse_dates
from rolescope.io.read.tables.grid import matches
from rolescope.io.read.values import MISSING, glance, parse_numbers

_FINE_UNITS = {"nanosecond": 1e-9, "microsecond": 1e-6, "millisecond": 1e-3, "second": 1.0}
SECONDS = _FINE_UNITS | {"minute": 60, "hour": 3600, "day": DAY, "week": 7 * DAY}
SECONDS |= {"month": 2_629_746, "quarter": 7_889_238, "year": 31_556_952}
NO_TIME = f"{MISSING}|^NaT$|^[-+]?inf(inity)?$|^9999-12-31"
SHEET_NOTE = "Read {} as a spreadsheet's dates, which count days from 1900."
_UNIX_SECONDS = (1e8, 4.2e9)
_PACKED = r"(18|19|20)\d{4}(\d\d)?|\d{3,4}(18|19|20)\d\d|((19|20)\d{6}|\d{4}(19|20)\d\d)(\d\d){1,3}"
_SHEET_DAYS, _SHEET_1970 = (10_000, 80_000), 25_569
_STRAY_SHARE = 0.05


def read_times(
    cells: pa.Array,
    name: str,
    day_first: bool | None,
    where: Callable[[int], str],
    notes: list[str],
) -> Times:
    """Read a column of one kind of time. An empty cell is no time; other text is refused.

    Numbers from 1000 to 2200 are years, those like 20240131 or 31012024 are dates, and those of
    the right size are Unix times, among which 0 is no time. Any others count from a start, in the
    unit that the column's ``name`` gives. Under a name such as ``date`` they count days.

    >>> read_times(pa.array(["1970", "1971"]), "when", None, str, []).values.tolist()
    [0.0, 31536000.0]
    """
    encoded = cells.cast(pa.string()).fill_null("").dictionary_encode()
    codes, text = encoded.indices.to_numpy(), pc.utf8_trim_whitespace(encoded.dictionary)
    given = ~matches(text, NO_TIME)
    text = pc.if_else(given, text, None)
    sample = glance(text.drop_null())
    with suppress(pa.ArrowInvalid):  # ISO dates with no zone are the commonest, and the plainest.
        sample.cast(pa.timestamp("us"))
        micros = text.cast(pa.timestamp("us")).cast(pa.int64()).to_numpy(zero_copy_only=False)
        return Times(micros[codes] / 1e6, True) if given.any() else Times(micros[codes], False)
    numeric = 2 * np.isfinite(parse_numbers(sample)).sum() >= len(sample)
    if numeric and not matches(sample, r"^\d+\.\d\d?\.\d+$").any():
        numbers = parse_numbers(text)
        times, unread = _from_numbers(numbers, name, day_first, notes), ~np.isfinite(numbers)
    else:
        times = parse_dates(text.fill_null(""), day_first, notes)
        unread = np.isnan(times.values)
    if (unread := unread & given).any():
        row = int(unread[codes].argmax())
        raise InputError(
            f"The time {quote(text[codes[row]])} at {where(row)} is neither a number nor a date "
            f"like the others in {quote(name)}. Write it like 2024-01-31, or leave it empty."
        )
    return replace(times, values=times.values[codes])


def as_sheet_dates(times: Times) -> Times | None:
    """Return plain numbers as a spreadsheet's dates, which count days from 1900, if they can be."""
    days, (first, last) = times.known, _SHEET_DAYS
    if times.dated or times.unit or days.min() < first or days.max() > last:
        return None
    return Times((times.values - _SHEET_1970) * DAY, True, "" if (days % 1).any() else "day")


def usual_span(moments: Floats) -> tuple[float, float]:
    """Return the first and the last moment that is no stray.

    A stray is among the outer twentieth at either end, beyond a gap longer than the rest lasts.

    >>> usual_span(np.array([0.0, *range(100, 120)]))
    (100.0, 119.0)
    """
    moments = np.sort(moments[np.isfinite(moments)])
    outer = max(1, int(_STRAY_SHARE * len(moments)))
    if len(moments) >= 10 and len(np.unique(inner := moments[outer:-outer])) > 2:
        gaps = np.flatnonzero(np.diff(moments) > inner[-1] - inner[0]) + 1
        moments = np.split(moments, gaps)[np.searchsorted(gaps, outer, "right")]
    return float(moments[0]), float(moments[-1])


def _from_numbers(numbers: Floats, name: str, day_first: bool | None, notes: list[str]) -> Times:
    numbers = np.where(np.isfinite(numbers), numbers, np.nan)
    stated = np.where(numbers == 0, np.nan, numbers)
    words = re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
    named = next((unit for unit in SECONDS if unit in words or f"{unit}s" in words), "")
    if not len(known := stated[np.isfinite(stated)]):
        return Times(numbers, False, named)
    low, high = known.min(), known.max()
    if named in ("", "year") and np.nanmin(numbers) >= 1000 and high <= 2200:
        years = np.nan_to_num(numbers).astype(int) - 1970
        starts = years.astype("datetime64[Y]").astype("datetime64[s]").astype(float)
        return Times(starts + numbers % 1 * SECONDS["year"], True, "year")
    if all(re.fullmatch(_PACKED, f"{number:.15g}") for number in known):
        said: list[str] = []
        packed = parse_dates(pa.array(map(_unpacked, stated)), day_first, said)
        if np.isfinite(packed.values).sum() == len(known):
            notes += said
            return packed
    middle, (first, last) = np.median(known), _UNIX_SECONDS
    for unit, length in _FINE_UNITS.items():
        if first <= middle * length <= last and abs(low) <= high <= 2 * last / length:
            notes.append(f"Read {quote(name)} as Unix time in {unit}s, so periods follow UTC.")
            return Times(stated / round(1 / length), True, unit)
    if not any(re.fullmatch("date(s|time)?", word) for word in words):
        return Times(numbers, False, "millisecond" if "ms" in words else named)
    if dates := as_sheet_dates(Times(stated, False)):
        notes.append(SHEET_NOTE.format(quote(name)))
        return dates
    if high >= _SHEET_DAYS[0]:
        raise InputError(
            f"The numbers in {quote(name)}, such as {high:.15g}, are not plainly dates. "
            "Write them like 2024-01-31."
        )
    return Times(numbers, False, named or "day")


def _unpacked(number: float) -> str:
    """Return digits such as 1032024 or 2024030109 with a whole day and a whole clock."""
    digits = f"{number:.0f}"
    return digits.ljust(14, "0") if len(digits) > 8 else digits.zfill(8 * (len(digits) == 7))
