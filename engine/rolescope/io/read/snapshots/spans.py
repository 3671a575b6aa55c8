"""When edges and nodes exist: from a column of times, a start and an end, or a GEXF's spells."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from rolescope.core.arrays import Floats
from rolescope.core.reading import Filter
from rolescope.core.wording import count, quote
from rolescope.errors import InputError
from rolescope.io.read.formats.gexf import spell_table, timeset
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
from rolescope.io.read.tables.grid import matches
from rolescope.io.read.values import is_number, parse_numbers

_NUMBER_FORMATS = ("integer", "long", "float", "double")


@dataclass(frozen=True)
class Spans:
    """Stretches of time. One with no start or no end has NaN there, and lasts for ever that way.

    Attributes:
        times: All the starts, and then all the ends, as they are written.
        starts, ends: The first and the last moment that each includes.
        spells: What each stretch is of, as a ``spell_table``. If ``None``, there is one an edge.
    """

    times: Times
    starts: Floats
    ends: Floats
    spells: pd.DataFrame | None


def _spans(times: Times, open_start: Any, open_end: Any, spells: pd.DataFrame | None) -> Spans:
    """Leave out the moments that are open. After an open start comes the next whole time."""
    starts, ends = times.values.reshape(2, -1)
    ends = np.where(open_end & (starts != ends), np.nextafter(ends, -np.inf), ends)
    tick = 1.1 * SECONDS[times.unit or "day"] if times.dated else 1
    if np.any(open_start) and not (times.values % (DAY if times.dated else 1) > 0).any():
        starts = np.where(open_start, np.fmin(starts + tick, ends), starts)
    return Spans(times, starts, ends, spells)


def is_timeset(cells: pa.Array) -> bool:
    """Whether a column holds times as Gephi exports them, such as ``<[1, 2]; [4, 5]>``."""
    return bool(matches(cells, r"^<[\[(].*[\])]>$").any())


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
        return _of_spells(listing, listing.spells, day_first, notes, unit)
    size, cells = len(listing.sources), pa.concat_arrays(list(map(listing.text, names)))
    if is_timeset(cells[:1000]):
        texts = cells[:size].to_pylist()
        unpaired = any(text.count(",") != text.count(";") + 1 for text in texts if "[" in text)
        spells = spell_table([timeset(t, unpaired or "stamp" in names[0].lower()) for t in texts])
        return _of_spells(listing, spells.assign(format=""), day_first, notes, unit)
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
    return _spans(replace(times, values=np.r_[starts, ends]), False, half_open, None)


def _of_spells(
    listing: Listing, spells: pd.DataFrame, day_first: bool | None, notes: list[str], unit: str
) -> Spans:
    """Read the spells' times. Those declared as numbers stay so, unless periods have a ``unit``."""

    def where(cell: int) -> str:
        spell = spells.iloc[cell % len(spells)]
        return f"node {quote(listing.nodes[spell.row])}" if spell.node else listing.where(spell.row)

    cells = pa.array([*spells["start"], *spells["end"]], pa.string())
    format, numbers = "".join(spells["format"][:1]), parse_numbers(cells)
    plain, name = format in _NUMBER_FORMATS and not unit, "date" if "date" in format else "time"
    times = read_times(cells, name, day_first, where, [] if plain else notes)
    if plain and np.isfinite(numbers).sum() >= np.isfinite(times.values).sum():
        times = Times(np.where(np.isfinite(numbers), numbers, np.nan), False)
    if np.isnan(times.values).all():
        raise InputError("The file's spells have no start or end. Read it as one graph.")
    return _spans(times, spells["open_start"].to_numpy(), spells["open_end"].to_numpy(), spells)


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
    starts = spans.starts
    if spans.spells is not None or np.isnan(starts).all():
        return None
    low, high = usual_span(starts)
    if not (stray := (starts < low) | (starts > high)).any():
        return None
    cells = listing.text(names[0])

    def written(moment: float) -> str:
        cell = str(cells[int((starts == moment).argmax())])
        ambiguous = spans.times.dated and not is_number(cell)
        return str(pd.Timestamp(moment, unit="s")).removesuffix(" 00:00:00") if ambiguous else cell

    sides = (">=", low, starts < low), ("<=", high, starts > high)
    filters = [Filter(names[0], sign, written(at)) for sign, at, out in sides if out.any()]
    first = int(stray.argmax())
    note = (
        f"Found {count(stray.sum(), 'stray time')} in {quote(names[0])}, far from all the others, "
        f"such as {quote(cells[first])} at {listing.where(first)}."
    )
    return Strays(
        note, filters, replace(spans.times, values=spans.times.values[np.tile(~stray, 2)])
    )
