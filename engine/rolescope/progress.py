"""How long work reports on itself.

Such work takes ``progress``, a function that it calls with the share done, from 0 to 1, at least
about once a second. To cancel, raise :class:`rolescope.errors.Cancelled` from that function.
"""

from collections.abc import Callable

Progress = Callable[[float], None]


def silent(share: float) -> None:
    """Ignore a progress report."""


def part(progress: Progress, start: float, stop: float) -> Progress:
    """Return the callback for a stage that covers ``start`` to ``stop`` of the whole.

    >>> part(print, 0.5, 1.0)(0.5)
    0.75
    """
    return lambda share: progress(start + share * (stop - start))
