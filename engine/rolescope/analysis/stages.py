"""Progress through an experiment of many pieces."""

from collections.abc import Collection, Iterator
from typing import TypeVar

from rolescope.progress import Progress, part

Item = TypeVar("Item")


def stages(items: Collection[Item], progress: Progress) -> Iterator[tuple[Item, Progress]]:
    """Yield each item with the callback for its equal share of the work.

    The start of each stage is reported, so a cancelled run stops before it begins another.

    >>> [item for item, stage in stages("ab", print)]
    0.0
    0.5
    1.0
    ['a', 'b']
    """
    for done, item in enumerate(items):
        progress(done / len(items))
        yield item, part(progress, done / len(items), (done + 1) / len(items))
    progress(1.0)
