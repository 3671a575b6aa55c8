"""Several files: their names, and their edges as one list."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import Any

from rolescope.core.limits import MAX_PERIODS, check_limit
from rolescope.core.reading import Reading
from rolescope.core.wording import option, quote
from rolescope.errors import ColumnError, InputError
from rolescope.io.read.formats.parts import united
from rolescope.io.read.graphs import narrowed, whole_listing
from rolescope.io.read.listing import Listing
from rolescope.io.read.snapshots.order import in_time_order

Files = dict[str, tuple[str | None, Any]]
_ENDINGS = re.compile(r"(\.[A-Za-z]\w{0,8})?(\.gz|\.bz2|\.xz)?$")


@contextmanager
def naming_file(name: str | None) -> Iterator[None]:
    """Add to an error the name of the file that caused it."""
    try:
        yield
    except InputError as error:
        if name:
            error.args = (f"In {quote(name)}: {error.args[0]}", *error.args[1:])
        raise


def named_files(source: Any, name: str | None, day_first: bool | None) -> Files:
    """Return each file with its name, in order, under that name less its ending."""
    if not isinstance(source, Mapping | list | tuple | Iterator) or hasattr(source, "read"):
        return {"graph": (name, source)}
    if isinstance(source, Mapping):
        names, sources = list(map(str, source)), list(source.values())
    else:
        sources = list(source)
        paths = [s if isinstance(s, str | os.PathLike) else _name_of(s) for s in sources]
        names = [os.fspath(path) or f"graph {at}" for at, path in enumerate(paths, 1)]
    if not sources:
        raise InputError("The list of files is empty. Give at least one.")
    check_limit("The number of files", len(sources), MAX_PERIODS, "Give fewer.")
    labels = short_names(names)
    files = dict(zip(labels, zip(names, sources, strict=True), strict=True))
    # A shell lists files by the alphabet, which puts April first. Any other order was chosen.
    by_alphabet = labels in (sorted(labels), sorted(labels, key=str.lower))
    if by_alphabet and not isinstance(source, Mapping):
        labels = in_time_order(labels, day_first) or labels
    return {label: files[label] for label in labels}


def short_names(names: list[str]) -> list[str]:
    """Return files' names without folder and ending, as far as that leaves them distinct."""
    spellings = (
        [_ENDINGS.sub("", PurePath(name).name, count=1) for name in names],
        names,
        [f"{name} ({at})" for at, name in enumerate(names, 1)],
    )
    return next(labels for labels in spellings if len(set(labels)) == len(names) and all(labels))


def _to_cut(name: str | None, file: Any, reading: Reading) -> Listing:
    """Read edges that will be cut, so that a column of either times or weights holds times."""
    with naming_file(name):
        try:
            return whole_listing(file, name, reading)
        except ColumnError as doubt:
            if doubt.likeliest != {"weight": None} or hasattr(file, "read"):
                raise
            return whole_listing(file, name, replace(reading, weight=None))


def _name_of(source: Any) -> str:
    name = getattr(source, "name", "") if hasattr(source, "read") else ""
    return name if isinstance(name, str) else ""


def pooled(files: Files, reading: Reading) -> Listing:
    """Return the edges of all the files that pass the filters, with the columns that all have."""
    first, *others = parts = [_to_cut(*each, reading) for each in files.values()]
    if not others:
        return narrowed(first, reading)
    if any(part.weight != first.weight for part in others):
        raise InputError(
            f"The files differ in their weights. Use {option(weight=...)} or {option(weight=None)}."
        )
    shared = set.intersection(*({*part.used, *part.columns} for part in parts))
    for name, part in zip(files, parts, strict=True):
        part.where = partial(_in_file, name, part.where)
        part.columns = {c: made for c, made in (part.used | part.columns).items() if c in shared}
    whole = united(parts)
    whole.used = {name: whole.columns.pop(name) for name in first.used if name in shared}
    whole.relation = next((part.relation for part in parts if part.relation in shared), None)
    return narrowed(replace(whole, headings=first.headings, ends=first.ends), reading)


def _in_file(name: str, where: Callable[[int], str], edge: int) -> str:
    return f"{where(edge)} of {quote(name)}"
