"""The ways in which a file can be cut, for a page to offer."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from rolescope.core.reading import Reading
from rolescope.errors import InputError
from rolescope.io.read.snapshots.columns import (
    category_columns,
    choose_time,
    time_columns,
    with_ignored_weights,
)
from rolescope.io.read.snapshots.files import named_files, pooled
from rolescope.io.read.snapshots.periods import fitting_lengths, suggested_length
from rolescope.io.read.snapshots.spans import Strays, spans_of, strays_of


@dataclass
class CutChoices:
    """Values for the options of :func:`rolescope.read_snapshots`.

    Attributes:
        times: The columns that likely hold times. A dynamic GEXF needs none.
        numbers: The other columns of numbers or dates, which could be taken for times.
        categories: The columns that have few enough values to cut ``by``.
        time: The one or two columns that are taken for the times, if that is plain.
        every: The lengths of period that suit those times, strays aside.
        suggested: The length that is taken when none is given.
        strays: The rows whose times lie far from the others.
    """

    times: list[str]
    numbers: list[str]
    categories: list[str]
    time: list[str] = field(default_factory=list)
    every: list[str] = field(default_factory=list)
    suggested: str | None = None
    strays: Strays | None = None


def cut_choices(source: Any, *, time: Any = None, **options: Any) -> CutChoices:
    r"""Return the ways to cut ``source``, which is read with the ``options`` of a ``Reading``.

    >>> cut_choices(b"from,to,year\na,b,2001\nb,c,2002\na,c,2012").every
    ['year', '5 years', '10 years']
    """
    reading = Reading(**options)
    listing = with_ignored_weights(pooled(named_files(source, None, reading.day_first), reading))
    times, categories = time_columns(listing), category_columns(listing)
    others = [name for name in time_columns(listing, likely=False) if name not in times]
    found = CutChoices(times, others, categories)
    with suppress(InputError):  # Cutting will say what is wrong with the times.
        found.time = choose_time(listing, time)
        spans = spans_of(listing, found.time, reading.day_first, [])
        found.strays = strays_of(listing, found.time, spans)
        found.suggested = suggested_length(spans.times)
        usual = fitting_lengths(found.strays.rest if found.strays else spans.times)
        found.every = list(dict.fromkeys([*usual, found.suggested]))
    return found
