"""Each visitor's cache of results, and their stores for work that cannot be computed again."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from pages.common.state.visitor import session

T = TypeVar("T")


def remember(
    slot: str, key: Hashable, compute: Callable[[], T], keep: int = 1, *, lasting: bool = False
) -> T:
    """Return ``compute()``, reusing the last ``keep`` results of this slot by ``key``.

    They are forgotten when the current graph changes, unless they are ``lasting``.
    """
    cache = session().lasting_cache if lasting else session().cache
    return cache.remember(slot, key, compute, keep)


def store(slot: str, start: Callable[[], T]) -> T:
    """Return the object that this slot keeps for the whole visit, made by ``start``."""
    return session().store(slot, start)
