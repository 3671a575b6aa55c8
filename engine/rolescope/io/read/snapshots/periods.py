"""Periods of equal length that cover some times, and their names."""

import math
import re
from numbers import Real
from typing import Any

import numpy as np

from rolescope.core.arrays import Floats
from rolescope.core.limits import MAX_PERIODS, check_limit
from rolescope.core.notes import Alert
from rolescope.core.wording import quote
from rolescope.errors import InputError
from rolescope.io.read.snapshots.dates import Times
from rolescope.io.read.snapshots.times import SECONDS, as_sheet_dates

_SPELLINGS = {
    "second": "s sec",
    "minute": "min",
    "hour": "h hr hourly",
    "day": "d daily",
    "week": "w wk weekly",
    "month": "mo mon monthly",
    "quarter": "q qs qe quarterly",
    "year": "y yr ys ye yearly annual",
}
_UNITS = {word: unit for unit, words in _SPELLINGS.items() for word in (unit, *words.split())}
_PANDAS_MONTHS = ("M", "MS", "ME")
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_CLOCK_LENGTHS = ("second", "10 seconds", "minute", "10 minutes", "hour", "6 hours", "day", "week")
_CALENDAR_LENGTHS = ("month", "quarter", "year", "5 years", "10 years", "50 years")
_MOST_SUGGESTED = 24
_NEARLY_WHOLE = 0.75
_A_MONDAY = 4 * 86_400

Periods = tuple[Floats, list[str]]
"""Bounds and names. Period ``i`` runs from bound ``i`` to just before the next."""


def cut_periods(times: Times, every: str | float | None, notes: list[str]) -> Periods:
    """Return the periods from the first time to the last, leaving none out.

    >>> cut_periods(Times(np.array([0, 6e6]), dated=True), "month", [])[1]
    ['1970-01', '1970-02', '1970-03']
    """
    if every is None:
        every = suggested_length(times)
        notes.append(f"No length of period was given, so it is {quote(every)}.")
    bounds, labels = _cut(times, every)
    if not (times.dated or times.unit) and parse_length(every)[1]:
        notes.append(
            "Read the times as seconds from the start. "
            "Periods count from time 0, which need not be midnight."
        )
    moments = np.unique(times.known)
    if len(labels) > 1 and len(moments) > 2 * len(labels):
        gap = np.median(np.diff(moments))
        covered = {0: bounds[1] - moments[0], -1: moments[-1] - bounds[-2]}
        for end, length in covered.items():
            if (share := (length + gap) / np.diff(bounds)[end]) < _NEARLY_WHOLE:
                note = (
                    f"The times cover only {max(share, 0.01):.0%} of the period "
                    f"{quote(labels[end])}, so it may differ for that reason alone."
                )
                notes.append(Alert(note))
    return bounds, labels


def fitting_lengths(times: Times) -> dict[str, int]:
    """Return the usual lengths of period that suit these times, with the number of periods."""
    moments = np.unique(times.known)
    if len(moments) < 2:
        return {}
    span, gap = moments[-1] - moments[0], np.diff(moments).min()
    long = not times.unit and span > 2 * SECONDS["hour"]
    if times.dated or times.unit in ("second", "clock") or long:
        names = _CLOCK_LENGTHS + (_CALENDAR_LENGTHS if times.dated else ("30 days", "365 days"))
        sizes = {name: parse_length(name)[0] * SECONDS[parse_length(name)[1]] for name in names}
    else:
        top = math.floor(math.log10(span))
        steps = [round(f * 10.0**power, 12) for power in range(top - 2, top + 1) for f in (1, 2, 5)]
        sizes = {f"{step:.12g}": step for step in steps}
    finest = max((size for size in sizes.values() if size <= 1.1 * gap), default=0)
    fitting = [name for name, size in sizes.items() if size >= finest]
    fitting = [name for name in fitting if span / sizes[name] < MAX_PERIODS - 2]
    counts = {name: len(_cut(times, name)[1]) for name in fitting}
    if dates := as_sheet_dates(times):
        counts |= {name: n for name, n in fitting_lengths(dates).items() if name in _MONTHS}
    return {name: count for name, count in counts.items() if count > 1}


def suggested_length(times: Times) -> str:
    """Return the shortest plain length, such as a day, that gives few enough periods to follow."""
    few = [name for name, count in fitting_lengths(times).items() if count <= _MOST_SUGGESTED]
    plain = [name for name in few if " " not in name]
    return next(iter(plain + few), "year" if times.dated else "1")


def parse_length(every: str | float) -> tuple[float, str]:
    """Return the number and the unit in ``30D`` or ``2 weeks``. A bare number has no unit."""
    text = str(every).strip().replace("decade", "10 years").replace("fortnight", "2 weeks")
    found = re.fullmatch(r"(\d*\.?\d+(?:e[+-]?\d+)?)?\s*([A-Za-z]*)", text)
    if found and text and isinstance(every, str | Real):
        amount, word = float(found[1] or 1), "month" if found[2] in _PANDAS_MONTHS else found[2]
        unit = _UNITS.get(word.lower()) or _UNITS.get(word.lower().removesuffix("s"), "")
        if 0 < amount < 1e18 and (unit or not word):
            return amount, unit
    raise InputError(
        f"{quote(every)} is no length of period. Give one such as 'day', 'week', 'month', "
        "'quarter', 'year', '30 days' or '15 minutes', or a number in the times' own unit."
    )


def _cut(times: Times, every: str | float) -> Periods:
    amount, unit = parse_length(every)
    known = times.known
    low, high = float(known.min()), float(known.max())
    if times.unit == "clock":
        bounds = _bounds(0, step := amount * SECONDS[unit or "second"], low, high)
        starts = [f"{at // 3600:02.0f}:{at // 60 % 60:02.0f}:{at % 60:02g}" for at in bounds[:-1]]
        return bounds, [start if step % 60 else start[:-3] for start in starts]
    if not times.dated:
        return _numbered(low, high, amount, unit, times.unit, whole=not (known % 1).any())
    if not (unit := unit or times.unit):
        raise InputError(f"The times are dates, so give the period a unit, as in '{every} days'.")
    if times.unit in _MONTHS and SECONDS[unit] < SECONDS[times.unit]:
        raise InputError(f"The times are {times.unit}s, so a period must last one or more.")
    if unit in _MONTHS:
        return _months(low, high, amount * _MONTHS[unit], unit)
    step = amount * SECONDS[unit]
    start = low - ((low - _A_MONDAY) % SECONDS["week"] if unit == "week" else low % SECONDS["day"])
    bounds = _bounds(start, step, low, high)
    shown: Any = "D" if step % SECONDS["day"] == 0 else "m" if step % 60 == 0 else "s"
    moments = np.round(bounds[:-1] * 1000).astype("datetime64[ms]")
    labels = np.datetime_as_string(moments, shown if step % 1 == 0 else "ms")
    return bounds, [label.replace("T", " ") for label in labels.tolist()]


def _bounds(start: float, step: float, low: float, high: float) -> Floats:
    """Return the steps from ``start`` that enclose ``low`` and ``high``."""
    first, last = (np.floor((moment - start) / step + 1e-12) for moment in (low, high))
    check_limit("The number of periods", last - first + 1, MAX_PERIODS, "Choose longer ones.")
    steps = (first + np.arange(last - first + 2)) * step
    return start + np.array([float(f"{bound:.15g}") for bound in steps])  # 3 × 0.1 must be 0.3.


def _months(low: float, high: float, step: float, unit: str) -> Periods:
    if step % 1 or step > 12_000:
        raise InputError("Give a whole number of months, up to 1,000 years, or a number of days.")
    first, last = (
        int(np.datetime64(math.floor(moment), "s").astype("datetime64[M]").astype(int)) + 12 * 1970
        for moment in (low, high)
    )
    aligned = 12 % step == 0 or step % 12 == 0  # Quarters and decades start where calendars do.
    months = _bounds(0 if aligned else first, step, first, last).astype(int)
    bounds = (months - 12 * 1970).astype("datetime64[M]").astype("datetime64[s]").astype(float)

    def name(month: int) -> str:
        year, month = divmod(month, 12)
        if unit == "month" or step % _MONTHS[unit]:
            return f"{year}-{month + 1:02}"
        return f"{year} Q{month // 3 + 1}" if unit == "quarter" else str(year)

    spans = zip(map(name, months[:-1]), map(name, months[1:] - 1), strict=True)
    return bounds, [_span(*span) for span in spans]


def _numbered(
    low: float, high: float, amount: float, unit: str, own_unit: str, *, whole: bool
) -> Periods:
    """Cut times that count from a start, which are seconds unless their column says otherwise."""
    own = own_unit or "second"
    if unit and unit != own:
        step = amount * SECONDS[unit] / SECONDS[own]
        step = float(round(step)) if own in _MONTHS or abs(step - round(step)) < 1e-6 else step
        if whole and step < 1:
            raise InputError(f"The times are {own}s, so a period must last one or more.")
        start = float(whole and low >= 1 and SECONDS[own] >= SECONDS["day"])  # Day 1 is the first.
        bounds = _bounds(start, step, low, high)
        whole = amount % 1 == 0
        marks = np.round((bounds - start) / step) * amount + whole
    else:
        whole, unit = whole and amount % 1 == 0, unit or own_unit
        marks = bounds = _bounds(float(whole and low == 1), amount, low, high)
    spans = zip(marks[:-1], marks[1:] - whole, strict=True)
    return bounds, [f"{unit} {_span(f'{a:.15g}', f'{b:.15g}')}".strip() for a, b in spans]


def _span(first: str, last: str) -> str:
    return first if first == last else f"{first} to {last}"
