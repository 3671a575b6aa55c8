"""How long work reports on itself.

Such work takes ``progress``, a function that it calls with the share done, from 0 to 1, at least
about once a second. To cancel, raise :class:`rolescope.errors.Cancelled` from that function.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import TypeVar

Progress = Callable[[float], None]
Item = TypeVar("Item")


def silent(share: float) -> None:
    """Ignore a progress report."""


def part(progress: Progress, start: float, stop: float) -> Progress:
    """Return the callback for a stage that covers ``start`` to ``stop`` of the whole.

    >>> part(print, 0.5, 1.0)(0.5)
    0.75
    """
    return lambda share: progress(start + share * (stop - start))


def stages(
    items: Collection[Item], progress: Progress, costs: Sequence[float] | None = None
) -> Iterator[tuple[Item, Progress]]:
    """Yield each item with the callback for its share of the work: equal, or by ``costs``.

    The start of each stage is reported, so a cancelled run stops before it begins another.

    >>> [item for item, stage in stages("ab", print)]
    0.0
    0.5
    1.0
    ['a', 'b']
    """
    marks = [0, *accumulate([1] * len(items) if costs is None else costs)]
    for item, (start, stop) in zip(items, pairwise(marks), strict=True):
        progress(start / marks[-1])
        yield item, part(progress, start / marks[-1], stop / marks[-1])
    progress(1.0)
