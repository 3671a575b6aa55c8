"""The fields of :class:`rolescope.Reading` as flags: in a command, and in its messages."""

import csv
import re
import shlex
from collections.abc import Iterator
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any

import typer

from rolescope.core.reading import OPTIONS, Filter, Reading
from rolescope.errors import InputError

_KINDS: dict[str, tuple[Any, str | None]] = {
    "switch": (bool | None, None),
    "text": (str | None, "NAME"),
    "column": (str | None, "COLUMN"),
    "two columns": (tuple[str, str] | None, "SOURCE TARGET"),
    "names": (list[str] | None, "NAME"),
    "filters": (list[str] | None, "TEST"),
    "table": (Path | None, None),
}
_FILTER = re.compile(r"(.+?)(==|!=|<=|>=|=|<|>)(.*)|(.+?) (not in|in) (.*)", re.DOTALL)


def _flags(name: str) -> tuple[str, str]:
    """Return the flag that sets an option, and the one that switches it off."""
    dashed, option = name.replace("_", "-"), OPTIONS.get(name)
    return (option and option.flag) or f"--{dashed}", (option and option.off) or f"--no-{dashed}"


def _parameter(name: str, kind: str, default: Any, flag: str, help: str) -> Parameter:
    takes, metavar = _KINDS[kind]
    option = typer.Option(flag, help=help, metavar=metavar, rich_help_panel="Reading the graph")
    return Parameter(
        name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[takes, option]
    )


def parameters() -> Iterator[Parameter]:
    """Yield the flags for reading a graph, as Typer wants them."""
    for name, option in OPTIONS.items():
        (on, off), default = _flags(name), getattr(Reading, name)
        both = option.kind == "switch" and default is not False
        yield _parameter(name, option.kind, default or None, on + f"/{off}" * both, option.help)
        if option.kind == "column" and option.off:
            yield _parameter(f"no_{name}", "switch", None, off, f"Use no {name} column.")


def take_options(values: dict[str, Any]) -> dict[str, Any]:
    """Take those flags out of a command's values, and return them as keywords."""
    options = {name: values.pop(name) for name in OPTIONS}
    options |= {name: None for name in OPTIONS if values.pop(f"no_{name}", None)}
    return options | {"filters": [parse_filter(text) for text in options["filters"] or []]}


def parse_filter(text: str) -> Filter:
    """Split a test into its column, comparison and value.

    >>> parse_filter("sent>=1999-01-01"), parse_filter('line not in A,"B, C"')
    (('sent', '>=', '1999-01-01'), ('line', 'not in', ('A', 'B, C')))
    """
    if not (found := _FILTER.fullmatch(text)):
        raise InputError(f"The filter {text!r} compares nothing. Write it like 'year >= 2000'.")
    column, comparison, value = (part.strip() for part in found.groups() if part is not None)
    values = next(csv.reader([value.replace("\n", " ")], skipinitialspace=True))
    return Filter(column, comparison, tuple(values) if comparison.endswith("in") else value)


def as_flag(name: str, value: Any) -> str:
    """Name an option in a message.

    >>> as_flag("columns", ("from", "to whom")), as_flag("weight", None), as_flag("part", ...)
    ("--columns from 'to whom'", '--ignore-weights', '--part')
    """
    on, off = _flags(name)
    if value is None or value is False:
        return off
    if value is True or value is ...:
        return on
    words = [shlex.quote(str(v)) for v in (value if isinstance(value, tuple | list) else [value])]
    return " ".join([on, *words] if name == "columns" else [f"{on} {word}" for word in words])
