"""Dates as people write them. A cell is split into day, clock and zone, and pandas reads each."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo, available_timezones

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rolescope.core.arrays import Floats
from rolescope.core.wording import option, quote
from rolescope.errors import InputError
from rolescope.io.read.values import parse_numbers

DAY = 86_400
_PARTS = (
    r"^(?:(?P<before>.*?)[T ,:_]+)??"
    r"(?P<hour>\d\d?):(?P<minute>[0-5]\d)(?::(?P<second>[0-6]\d(?:\.\d+)?))?"
    r" ?(?:(?P<half>[AaPp])\.?[Mm]\b\.?)? ?(?:(?:UTC|GMT)?(?P<offset>[+-]\d\d?(?::?\d\d)?))?"
    r"(?: ?[(\[]?(?P<zone>Z|UTC|[A-Z]{1,4}T|[A-Z]\w+/[\w/-]+)\b[)\]]?| \(.*\))?(?P<after>[ ,].*|)$"
)
# How a day is brought down to words and numbers with a space between them.
_TIDYING = {
    r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th|t)(?![a-z])|\b(of|at)\b": " ",
    r"(?<=[a-z]{3})(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)(?![a-z])": "",
    r"^((?:18|19|20)\d\d)([01]\d)(\d\d|)$": r"\1 \2 \3",
    r"^(\d\d)(\d\d)((?:18|19|20)\d\d)$": r"\1 \2 \3",
    r"^([1-4])q": r"q\1 ",
    r"[-/.,_'’\s]+|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)": " ",
}
# The formats that can be read in one way only, by the length of time that they name.
_FORMATS = {
    "": "%Y %m %d|%d %b %Y|%b %d %Y|%Y %b %d|%d %b %y|%b %d %y|%Y %m %d %H|%Y %m %d %H %M %S",
    "month": "%Y %m|%m %Y|%b %Y|%Y %b|%b %y|%Y m %m",
    "quarter": "%Y q %m|q %m %Y|q %m %y",
    "week": "%G w %V|w %V %G",
}
_ZONES = {"Z": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "EET": 2}
_ZONES |= {"EEST": 3, "JST": 9, "AEST": 10, "AEDT": 11, "EDT": -4, "EST": -5, "CDT": -5, "CST": -6}
_ZONES |= {"MDT": -6, "MST": -7, "PDT": -7, "PST": -8}
_YEARS_AHEAD = 20


@dataclass(frozen=True)
class Times:
    """Moments, with NaN where none is given.

    Attributes:
        values: Seconds since 1970 if ``dated``, and otherwise the numbers as written.
        dated: Whether the moments have a place in the calendar.
        unit: What the written values count, such as ``"month"``, if that is known. It is
            ``"clock"`` for times of day, which are seconds since midnight.
    """

    values: Floats
    dated: bool
    unit: str = ""

    @property
    def known(self) -> Floats:
        """The values that are given."""
        return self.values[np.isfinite(self.values)]


class DateOrderError(InputError):
    """Dates such as 01/02/2024 can be read in two ways, and ``day_first`` must say which."""


def parse_dates(text: pa.Array, day_first: bool | None, notes: list[str]) -> Times:
    """Read dates, or times of day, with NaN for text that is neither.

    Times count by the clock that they are written in if one place's clock, with its summer time,
    shows them all, and otherwise in UTC. A year of two digits is at most 20 years from now.

    >>> parse_dates(pa.array(["2 Jan 1970", "13/01/1970 00:01", "soon"]), None, []).values.tolist()
    [86400.0, 1036860.0, nan]
    """
    text = pc.replace_substring_regex(text, r"^(\d{8})T?(\d\d)(\d\d)(\d\d)", r"\1 \2:\3:\4")
    before, *clock, half, offset, zone, after = pc.extract_regex(text, _PARTS).flatten()
    hour, minute, second = (parse_numbers(pc.ascii_lpad(part, 1, "0")) for part in clock)
    half = pd.Series(pc.ascii_lower(half), dtype="str")
    hour = np.where(half.isin(["a", "p"]), hour % 12 + 12 * (half == "p"), hour)
    clocks = 3600 * hour + 60 * minute + second
    days = pc.coalesce(pc.binary_join_element_wise(before, after, ""), text).dictionary_encode()
    if days.dictionary.to_pylist() == [""]:
        return Times(clocks, False, "clock")
    dates, unit = _days(pd.Series(days.dictionary, dtype="str"), day_first, notes)
    moments = _seconds(dates - np.datetime64(0, "s"))[days.indices] + np.nan_to_num(clocks)
    moments[clocks > DAY] = np.nan
    zones = pd.Series(pc.if_else(pc.equal(offset, ""), zone, offset).fill_null(""), dtype="str")
    return Times(_on_one_clock(moments, zones, notes), True, unit)


def _seconds(lengths: pd.Series) -> Floats:
    return lengths.dt.total_seconds().to_numpy(float)


def _days(written: pd.Series, day_first: bool | None, notes: list[str]) -> tuple[pd.Series, str]:
    """Return the dates, and the unit that they name if all are weeks, months or quarters."""
    text = written.str.lower()
    for pattern, replacement in _TIDYING.items():
        text = text.str.replace(pattern, replacement, regex=True).str.strip()
    text = text.str.replace(r"q ([1-4])\b", lambda q: f"q {3 * int(q[1]) - 2}", regex=True)
    dates, units = _year_last(written, text, day_first, notes), set()
    for unit, formats in _FORMATS.items():
        for format in formats.split("|") if dates.isna().any() else []:
            read = _read(text.where(dates.isna()), format)
            if format == "%b %y":
                _check_years(written, read)
            units |= {unit} if read.notna().any() else set()
            dates = dates.fillna(read)
    return dates, units.pop() if len(units) == 1 and not dates.dt.day.gt(1).any() else ""


def _read(text: pd.Series, format: str) -> pd.Series:
    if "%V" in format:
        text, format = text + " 1", format + " %u"
    dates = pd.to_datetime(text, format=format, errors="coerce").dt.as_unit("s")
    if "%y" not in format:
        return dates
    late = dates.dt.year > datetime.now().year + _YEARS_AHEAD
    return dates.mask(late, dates - pd.DateOffset(years=100))


def _check_years(written: pd.Series, months: pd.Series) -> None:
    """Refuse ``Jan 15, Jan 22``: as months of years, they would lie a year or more apart."""
    months = months.dropna().sort_values()
    if (months.dt.year % 100 <= 31).all() and months.diff().max() > pd.Timedelta(days=330):
        example = quote(written[months.index[0]])
        raise InputError(f"The date {example} may end in a day or a year. Write years in full.")


def _year_last(
    written: pd.Series, text: pd.Series, day_first: bool | None, notes: list[str]
) -> pd.Series:
    """Read dates such as 31/01/2024, in one order for the whole column."""
    days, months = (
        _read(text, f"{order} %Y").fillna(_read(text, f"{order} %y"))
        for order in ("%d %m", "%m %d")
    )
    if not (found := days.notna() | months.notna()).any():
        return days
    if day_first is None:
        only_days, only_months = written[found & months.isna()], written[found & days.isna()]
        either = f"{option(day_first=True)} or {option(day_first=False)}."
        numbers = text[found].str.split(expand=True).astype(int)
        if numbers[2].max() <= 31 and numbers[2].nunique() > numbers[[0, 1]].nunique().max():
            raise DateOrderError(
                f"The date {quote(written[found].iloc[0])} may start or end with its year. If it "
                "starts with it, write years in full. Otherwise use " + either
            )
        if len(only_days) and len(only_months):
            raise InputError(
                f"The date {quote(only_days.iloc[0])} has its day first, and "
                f"{quote(only_months.iloc[0])} its month. Write all dates like 2024-01-31."
            )
        if not (len(only_days) or len(only_months) or days.equals(months)):
            raise DateOrderError(
                f"The date {quote(written[found & (days != months)].iloc[0])} may have its day or "
                "its month first, and no other date tells which. Use " + either
            )
        day_first = only_months.empty
    notes.append(f"Read dates as {'day, month' if day_first else 'month, day'}, year.")
    return days if day_first else months


def _on_one_clock(moments: Floats, zones: pd.Series, notes: list[str]) -> Floats:
    """Return the moments as written, or in UTC if no one place could have written them all."""
    zones = zones[(zones != "").to_numpy() & np.isfinite(moments)]
    if zones.nunique() < 2:
        return moments
    ahead = np.zeros(len(moments))
    for zone, rows in zones.groupby(zones).groups.items():
        ahead[rows] = _ahead_of_utc(str(zone), moments[rows])
    universal = moments - ahead
    seen = pd.DataFrame({"moment": universal, "ahead": ahead, "day": moments // DAY})
    seen = seen.loc[zones.index].drop_duplicates(["ahead", "day"])
    pairs = list(zip(seen["moment"], pd.to_timedelta(seen["ahead"], "s"), strict=True))
    for place in map(ZoneInfo, available_timezones()):
        with suppress(OverflowError, OSError, ValueError):
            if all(datetime.fromtimestamp(at, place).utcoffset() == lead for at, lead in pairs):
                return moments
    notes.append("The times come from several time zones, so periods follow UTC.")
    return universal


def _ahead_of_utc(zone: str, moments: Floats) -> Floats | float:
    """Return by how many seconds a zone's clock leads UTC when it shows these moments."""
    if offset := re.fullmatch(r"([+-])(\d\d??):?(\d\d)?", zone):
        return float(f"{offset[1]}{3600 * int(offset[2]) + 60 * int(offset[3] or 0)}")
    if zone in _ZONES:
        return 3600.0 * _ZONES[zone]
    if zone not in available_timezones():
        raise InputError(
            f"The times come from several zones, and {quote(zone)} does not say which it is. "
            "Write it as an offset, such as +05:30."
        )
    shown = pd.Series(pd.to_datetime(moments, unit="s"))
    placed = shown.dt.tz_localize(zone, ambiguous=True, nonexistent="shift_forward")
    return _seconds(shown - placed.dt.tz_convert(None))
