"""Phrases that notes and errors share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any


def count(number: Any, noun: str) -> str:
    """Return a number and its noun.

    >>> count(1, "repeat"), count(1200, "repeat")
    ('1 repeat', '1,200 repeats')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quote(value: object) -> str:
    """Return users' text in quotes, on one short line."""
    text = str(value)
    return repr(text if len(text) <= 60 else f"{text[:59]}…")


def some(values: Any, limit: int = 5) -> str:
    """Return the first few values in quotes.

    >>> some("abc", limit=2)
    "'a', 'b' and 1 more"
    """
    shown = [quote(value) for value in values[:limit]]
    if len(values) > limit:
        shown.append(f"{len(values) - limit:,} more")
    return listed(shown)


def listed(parts: list[str]) -> str:
    """Return the parts with commas, and "and" before the last."""
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def as_keyword(name: str, value: Any) -> str:
    """Name an option as Python does."""
    return f"{name}={'…' if value is ... else repr(value)}"


_naming: ContextVar[Callable[[str, Any], str]] = ContextVar("naming", default=as_keyword)


def option(**options: Any) -> str:
    """Name options in a message, as its reader would set them. ``...`` stands for any value.

    >>> option(weight=None, part=...)
    'weight=None and part=…'
    """
    return " and ".join(_naming.get()(name, value) for name, value in options.items())


@contextmanager
def naming_options(name: Callable[[str, Any], str]) -> Iterator[None]:
    """Make the messages of this block name options in another way: as flags, or as controls."""
    token = _naming.set(name)
    try:
        yield
    finally:
        _naming.reset(token)
