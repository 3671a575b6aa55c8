"""The order of periods that are given by name."""

import calendar
import re
from collections.abc import Sequence
from contextlib import suppress
from os.path import commonprefix

import numpy as np
import pandas as pd
import pyarrow as pa

from rolescope.errors import InputError
from rolescope.io.read.snapshots.dates import DateOrderError
from rolescope.io.read.snapshots.times import read_times

_CYCLES = (calendar.month_name[1:], calendar.day_name[:])
_STAGES = ("before during after", "pre post")


class OrderError(InputError):
    """Periods have names that say nothing of their order. ``names`` are those, as first met."""

    def __init__(self, message: str, names: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.names = list(names)


def in_time_order(names: list[str], day_first: bool | None = None) -> list[str] | None:
    """Return times, months, weekdays or numbered names in order, and for other names ``None``.

    What all the names start with, as files' names do, does not count.

    >>> in_time_order(["mail Q1 2024", "mail Q4 2023"]), in_time_order(["north", "south"])
    (['mail Q4 2023', 'mail Q1 2024'], None)
    """
    if len(names) < 2:
        return names
    shared = re.match(r"(\D*[\W_])?", commonprefix(names))  # noqa: RUF071 - not paths
    for start in (0, shared.end() if shared else 0):
        rest = [name[start:] for name in names]
        if keys := _times(rest, day_first) or _places(rest) or _numbers(rest):
            return [names[at] for at in sorted(range(len(names)), key=keys.__getitem__)]
    return None


def _times(names: list[str], day_first: bool | None) -> list[float]:
    try:
        values = read_times(pa.array(names), "", day_first, str, []).values
    except DateOrderError:
        raise
    except InputError:
        return []
    return values.tolist() if np.isfinite(values).all() else []


def _places(names: list[str]) -> list[float]:
    """Place months or weekdays, unless they may run over the turn, as November to January do."""
    lower = [name.lower() for name in names]
    for stages in _STAGES:
        with suppress(ValueError):
            return [*map(stages.split().index, lower)]
    for cycle in _CYCLES:
        known = {word.lower()[:end]: at for at, word in enumerate(cycle) for end in (3, 4, None)}
        if known.keys() >= set(lower):
            places = [known[name] for name in lower]
            gaps = np.diff([*sorted(places), min(places) + len(cycle)])
            return [*places] if places == sorted(places) or gaps[-1] > gaps[:-1].max() else []
    return []


def _numbers(names: list[str]) -> list[list[int]]:
    """Place names that differ in one number, as ``wave 10`` does, or in a year and one more."""
    if len({re.sub(r"\d+", "0", name) for name in names}) > 1:
        return []
    numbers = pd.DataFrame([map(float, re.findall(r"\d+", name)) for name in names])
    numbers = numbers.loc[:, numbers.nunique() > 1]
    years = [at for at in numbers if numbers[at].between(1000, 2200).all()]
    others = [at for at in numbers if at not in years]
    return numbers[years + others].to_numpy().tolist() if len(others) < 2 else []
