"""When edges and nodes exist: from a column of times, a start and an end, or a GEXF's spells."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rolescope.core.arrays import Floats
from rolescope.core.reading import Filter
from rolescope.core.wording import count, quote
from rolescope.errors import InputError
from rolescope.io.read.formats.gexf import Spell, timeset
from rolescope.io.read.listing import Listing
from rolescope.io.read.snapshots.dates import DAY, Times
from rolescope.io.read.snapshots.periods import parse_length
from rolescope.io.read.snapshots.times import (
    SECONDS,
    SHEET_NOTE,
    as_sheet_dates,
    read_times,
    usual_span,
)
from rolescope.io.read.values import is_number, parse_numbers

_NUMBER_FORMATS = ("integer", "long", "float", "double")


@dataclass(frozen=True)
class Spans:
    """Stretches of time. One with no start or no end has NaN there, and lasts for ever that way.

    Attributes:
        times: All the starts, and then all the ends.
        spells: What each stretch is of, as rows of ``Spell``. If ``None``, there is one an edge.
        open_start, open_end: Whether that moment is itself left out.
    """

    times: Times
    spells: pd.DataFrame | None = None
    open_start: Any = False
    open_end: Any = False

    @cached_property
    def included(self) -> tuple[Floats, Floats]:
        """The first and the last moment of each. After an open start comes the next whole time."""
        times = self.times
        starts, ends = times.values.reshape(2, -1)
        ends = np.where(self.open_end & (starts != ends), np.nextafter(ends, -np.inf), ends)
        tick = 1.1 * SECONDS[times.unit or "day"] if times.dated else 1
        whole = not (times.values % (DAY if times.dated else 1) > 0).any()
        return np.where(self.open_start & whole, np.fmin(starts + tick, ends), starts), ends


def is_timeset(cells: pa.Array) -> bool:
    """Whether a column holds times as Gephi exports them, such as ``<[1, 2]; [4, 5]>``."""
    return bool(pc.any(pc.match_substring_regex(cells, r"^<[\[(].*[\])]>$")).as_py())


def spans_of(
    listing: Listing,
    names: list[str],
    day_first: bool | None,
    notes: list[str],
    every: str | float | None = None,
) -> Spans:
    """Return the spans that these columns give, or with no columns those of a dynamic GEXF.

    Where numbers may be dates or not, the length of period, ``every``, tells which is meant.
    """
    unit = parse_length(every)[1] if every is not None else ""
    if not names:
        plain = listing.spells["format"].iloc[0] in _NUMBER_FORMATS and not unit
        return _of_spells(listing.spells, day_first, notes, plain)
    columns = [listing.columns[name]().cast(pa.string()) for name in names]
    if is_timeset(columns[0][:1000]):
        texts = columns[0].fill_null("").to_pylist()
        stamps = "stamp" in names[0].lower() or any(
            t.count(",") != t.count(";") + 1 for t in texts if "[" in t
        )
        spells = [
            Spell("edge", row, listing.where(row), *span)
            for row, text in enumerate(texts)
            for span in timeset(text, stamps)
        ]
        return _of_spells(pd.DataFrame(spells), day_first, notes)
    size, cells = len(listing.sources), pa.concat_arrays(columns)
    times = read_times(cells, names[0], day_first, lambda at: listing.where(at % size), notes)
    if np.isnan(times.values).all():
        raise InputError(f"No edge has a time in {quote(names[0])}. Choose another column.")
    if SECONDS.get(unit, 0) >= DAY and (dates := as_sheet_dates(times)):  # No seconds fill a day.
        times = dates
        notes.append(SHEET_NOTE.format(quote(names[0])))
    starts, ends = times.values[:size], times.values[-size:]
    if (backward := starts > ends).any():
        place = listing.where(int(backward.argmax()))
        raise InputError(f"The edge at {place} ends before it starts. Correct its times.")
    half_open = len(names) == 2 and names[1].lower() == "terminus"  # As networkDynamic defines it.
    if len(names) == 2:
        until = "just before " * half_open + f"its {quote(names[1])}"
        notes.append(f"Each edge is in every period from its {quote(names[0])} to {until}.")
    return Spans(replace(times, values=np.r_[starts, ends]), open_end=half_open)


def _of_spells(
    spells: pd.DataFrame, day_first: bool | None, notes: list[str], plain: bool = False
) -> Spans:
    cells, places = pa.array([*spells["start"], *spells["end"]]), spells["place"].tolist() * 2
    name = "date" if spells["format"].iloc[0].startswith("date") else "time"
    times = read_times(cells, name, day_first, places.__getitem__, [] if plain else notes)
    if (
        plain
        and np.isfinite(numbers := parse_numbers(cells)).sum() >= np.isfinite(times.values).sum()
    ):
        times = Times(np.where(np.isfinite(numbers), numbers, np.nan), False)
    if np.isnan(times.values).all():
        raise InputError("The file's spells have no start or end. Read it as one graph.")
    return Spans(times, spells, spells["open_start"].to_numpy(), spells["open_end"].to_numpy())


@dataclass(frozen=True)
class Strays:
    """Rows whose time lies far from all the others, as a default date or a slip does.

    Attributes:
        note: Says how many there are, and names the first.
        filters: The filters that leave them out.
        rest: The times of the other rows.
    """

    note: str
    filters: list[Filter]
    rest: Times


def strays_of(listing: Listing, names: list[str], spans: Spans) -> Strays | None:
    """Return the stray rows of a column of times, if it has any."""
    starts = spans.included[0]
    if spans.spells is not None or np.isnan(starts).all():
        return None
    low, high = usual_span(starts)
    if not (stray := (starts < low) | (starts > high)).any():
        return None
    cells = listing.columns[names[0]]().cast(pa.string())

    def written(moment: float) -> str:
        cell = str(cells[int((starts == moment).argmax())])
        ambiguous = spans.times.dated and not is_number(cell)
        return str(pd.Timestamp(moment, unit="s")).removesuffix(" 00:00:00") if ambiguous else cell

    sides = {">=": (low, starts < low), "<=": (high, starts > high)}
    filters = [
        Filter(names[0], sign, written(at)) for sign, (at, out) in sides.items() if out.any()
    ]
    first = int(stray.argmax())
    note = (
        f"Found {count(stray.sum(), 'stray time')} in {quote(names[0])}, far from all the others, "
        f"such as {quote(cells[first])} at {listing.where(first)}."
    )
    return Strays(
        note, filters, replace(spans.times, values=spans.times.values[np.tile(~stray, 2)])
    )
