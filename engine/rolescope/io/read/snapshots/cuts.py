"""Which edges fall in which period or category."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.core.limits import MAX_PERIODS, MAX_SNAPSHOT_EDGES, check_limit
from rolescope.core.notes import Alert, Routine
from rolescope.core.wording import count, option, quote, some
from rolescope.errors import InputError
from rolescope.io.read.listing import Listing
from rolescope.io.read.snapshots.order import OrderError, in_time_order
from rolescope.io.read.snapshots.periods import cut_periods
from rolescope.io.read.snapshots.spans import spans_of, strays_of


class StrayAlert(Alert):
    """The note on stray times, which a page replaces by a button that leaves them out."""


@dataclass(frozen=True)
class Cut:
    """Edge ``edges[i]`` of a listing is in the snapshot ``labels[periods[i]]``.

    Attributes:
        weights: The edge's weight in that snapshot, or NaN for its usual one.
        nodes: The period and the row of nodes that are present whether or not they have edges.
    """

    labels: list[str]
    periods: Ints
    edges: Ints
    weights: Floats | None = None
    nodes: tuple[Ints, Ints] = field(default_factory=lambda: (np.empty(0, int), np.empty(0, int)))


def by_category(
    listing: Listing,
    name: str,
    order: Sequence[Any] | None,
    day_first: bool | None,
    notes: list[str],
) -> Cut:
    """Make one snapshot of each value, in the ``order`` given or else in the values' own."""
    cells = pd.Series(listing.text(name), dtype="str").str.strip()
    values = cells[~cells.isin(["", "nan"])].unique().tolist()
    what = f"The number of different values in {quote(name)}"
    check_limit(what, len(values), MAX_PERIODS, "Choose another column, or cut it as a time.")
    labels = [*dict.fromkeys(map(str, order))] if order else in_time_order(values, day_first)
    if labels is None:
        problem = f"The values of {quote(name)} do not say which comes first: {some(values, 12)}."
        raise OrderError(
            f"{problem} List them from first to last with {option(order=...)}.", values
        )
    if unknown := [label for label in labels if label not in values]:
        raise InputError(f"No edge has {some(unknown)} in {quote(name)}, only {some(values, 12)}.")
    periods = pd.Index(labels).get_indexer(cells)
    _note_left_out(periods < 0, f"{'listed ' * bool(order)}value in {quote(name)}", listing, notes)
    notes.append(Routine(f"The order is {some(labels, 12)}."))
    return Cut(labels, periods[periods >= 0], np.flatnonzero(periods >= 0))


def by_time(
    listing: Listing,
    names: list[str],
    every: str | float | None,
    day_first: bool | None,
    notes: list[str],
) -> Cut:
    """Put each edge in every period that its times meet."""
    spans = spans_of(listing, names, day_first, notes, every)
    strays = strays_of(listing, names, spans)
    offer = strays and f"{strays.note} To leave them out, use {option(filters=strays.filters)}."
    try:
        bounds, labels = cut_periods(spans.times, every, notes)
    except InputError as error:
        raise InputError(f"{error} {offer or ''}".strip()) from None
    notes += [StrayAlert(offer)] if offer else []
    starts, ends = spans.starts, spans.ends
    closed = np.isfinite(starts + ends)
    if closed.any() and ((starts < ends) & np.isin(ends, bounds))[closed].all():
        note = "Every end falls on the first moment of a period, and counts in that period too."
        notes.append(Alert(f"{note} If it should not, make the ends earlier."))
    low, high = np.nanmin([starts, ends]), np.nanmax([starts, ends])
    period: Callable[[Any], Any] = partial(np.searchsorted, bounds[1:-1], side="right")
    first, last = period(np.fmax(starts, low)), period(np.fmin(ends, high))
    labels, lengths = labels[period(low) : period(high) + 1], np.maximum(last - first + 1, 0)
    if spans.spells is None:
        untimed = np.isnan(starts) & np.isnan(ends)
        _note_left_out(untimed, f"time in {quote(names[0])}", listing, notes)
        lengths[untimed] = 0
    _check_size(lengths.sum())
    rows = np.repeat(np.arange(len(starts)), lengths)
    which = first[rows] - period(low) + np.arange(len(rows)) - (np.cumsum(lengths) - lengths)[rows]
    if spans.spells is None:
        return Cut(labels, which, rows)
    return _by_spells(listing, labels, spans.spells, rows, which)


def _by_spells(
    listing: Listing, labels: list[str], spells: pd.DataFrame, rows: Ints, which: Ints
) -> Cut:
    """Keep an edge when it and both its ends are present, given which spells meet which periods.

    Whatever has no times is always present. A weight that changes is averaged over each period.
    """
    found = spells.iloc[rows].assign(period=which)

    def presence(timed: pd.Series, size: int) -> Bools:
        _check_size(len(labels) * size / 8)
        present, met = np.ones((len(labels), size), bool), timed.to_numpy()[rows]
        present[:, spells["row"][timed]] = False
        present[which[met], found["row"][met]] = True
        return present

    lasting = ~spells["node"] & spells["weight"].isna()
    only_weighed = spells["weight"].notna() & ~spells["row"].isin(spells["row"][lasting])
    nodes = presence(spells["node"], len(listing.nodes))
    edges = presence(lasting | only_weighed, len(listing.sources))
    kept = np.nonzero(edges & nodes[:, listing.sources] & nodes[:, listing.targets])
    weights = found.groupby(["period", "row"])["weight"].mean()
    dated = np.unique(spells["row"][spells["node"]])
    when, node = np.nonzero(nodes[:, dated])
    weights = weights.reindex(pd.MultiIndex.from_arrays(kept)).to_numpy(float)
    return Cut(labels, kept[0], kept[1], weights, (when, dated[node]))


def _check_size(edges: float) -> None:
    """Refuse edges that last through so many periods that their copies would fill the memory."""
    what = "The number of edges in all periods together"
    check_limit(what, edges, MAX_SNAPSHOT_EDGES, "Choose longer periods.")


def _note_left_out(missing: Bools, what: str, listing: Listing, notes: list[str]) -> None:
    if missing.all():
        raise InputError(f"No edge has a {what}. Choose another column.")
    if missing.any():
        place = listing.where(int(missing.argmax()))
        notes.append(f"Left out {count(missing.sum(), 'edge')} with no {what}, from {place}.")
