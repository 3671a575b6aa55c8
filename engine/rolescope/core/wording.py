"""Phrases that notes and errors share."""

import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

_TEXT = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_VALUE = rf"{_TEXT}|\w+|…"
_FLAGS = {
    "directed=False": "--undirected",
    "weight=None": "--ignore-weights",
}
_CONTROLS = {
    "attributes": "Labels",
    "by": "Cut by",
    "columns": "Source and Target",
    "day_first": "Dates",
    "day_first=True": "Dates: Day first",
    "day_first=False": "Dates: Month first",
    "directed": "Direction",
    "directed=True": "Direction: Directed",
    "directed=False": "Direction: Undirected",
    "encoding": "Encoding",
    "every": "Period",
    "format": "Format",
    "header": "First row",
    "header=True": "First row: Column names",
    "header=False": "First row: An edge",
    "key": "Names in",
    "part": "Part",
    "separator": "Separator",
    "time": "Time",
    "two_mode": "Kinds of node",
    "two_mode=True": "Kinds of node: Two",
    "two_mode=False": "Kinds of node: One",
    "weight": "Weight",
}
_OPTION = re.compile(rf"(?<!\w)(?:{_TEXT})|\b(\w+)=(\((?:(?:{_VALUE})(?:, )?)+\)|{_VALUE})")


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
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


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


def with_flags(message: str) -> str:
    """Return a note or error with its Python options as the command line's flags.

    >>> with_flags("Use columns=('from', 'to whom'), weight=None or part=….")
    "Use --columns from 'to whom', --ignore-weights or --part."
    """

    def flag(option: str, name: str, values: list[str]) -> str:
        words = [shlex.quote(value) for value in values if value not in ("True", "False")]
        dashed = "--" + "no-" * (values == ["False"]) + name.replace("_", "-")
        return _FLAGS.get(option, " ".join([dashed, *words]))

    return _reworded(message, flag)


def with_controls(message: str) -> str:
    """Return a note or error with its Python options as the app's controls.

    >>> with_controls("Use header=True or weight='km'.")
    'Use “First row: Column names” or “Weight: km”.'
    """

    def control(option: str, name: str, values: list[str]) -> str:
        plain = ": ".join(filter(None, [_CONTROLS[name], " and ".join(values)]))
        return f"“{_CONTROLS.get(option, plain)}”"

    return _reworded(message, control)


def _reworded(message: str, word: Callable[[str, str, list[str]], str]) -> str:
    """Reword each option for reading a graph, and leave users' text in quotes as it is."""

    def replacement(found: re.Match[str]) -> str:
        if found[1] not in _CONTROLS:
            return found[0]
        values = [value for value in re.findall(_VALUE, found[2]) if value != "…"]
        values = [value[1:-1] if value[0] in "'\"" else value for value in values]
        return word(found[0], found[1], values)

    return type(message)(_OPTION.sub(replacement, message))
