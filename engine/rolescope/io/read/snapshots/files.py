"""Several files: their names, and their edges as one list."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd

from rolescope.core.limits import MAX_PERIODS, check_limit
from rolescope.core.notes import merge_notes
from rolescope.core.reading import Reading
from rolescope.core.wording import option, quote
from rolescope.errors import ColumnError, InputError
from rolescope.io.read.filters import with_filters
from rolescope.io.read.formats.parts import joined
from rolescope.io.read.graphs import read_listing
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
    if not isinstance(source, Mapping) and labels in (
        sorted(labels),
        sorted(labels, key=str.lower),
    ):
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
            return read_listing(file, name=name, **reading.options())
        except ColumnError as doubt:
            if doubt.likeliest != {"weight": None} or hasattr(file, "read"):
                raise
            return read_listing(file, name=name, **reading.options() | doubt.likeliest)


def _name_of(source: Any) -> str:
    name = getattr(source, "name", "") if hasattr(source, "read") else ""
    return name if isinstance(name, str) else ""


def pooled(files: Files, reading: Reading) -> Listing:
    """Return the edges of all the files that pass the filters, with the columns that all have."""
    if len(files) == 1:
        return _to_cut(*next(iter(files.values())), reading)
    parts = [_to_cut(*each, replace(reading, filters=())) for each in files.values()]
    if len({part.weight for part in parts}) > 1:
        raise InputError(
            f"The files differ in their weights. Use {option(weight=...)} or {option(weight=None)}."
        )
    names = pd.Index([node for part in parts for node in part.nodes], tupleize_cols=False)
    rows, nodes = names.factorize()
    starts = np.cumsum([0, *(len(part.nodes) for part in parts)])
    columns = [part.used | part.columns for part in parts]
    shared = [name for name in columns[0] if all(name in own for own in columns)]
    renumbered = [
        replace(
            part,
            sources=rows[start + part.sources],
            targets=rows[start + part.targets],
            where=partial(lambda name, part, at: f"{part.where(at)} of {quote(name)}", name, part),
            columns={column: own[column] for column in shared},
        )
        for start, name, part, own in zip(starts, files, parts, columns, strict=False)
    ]
    tables = [
        part.attributes.set_axis(rows[start : start + len(part.attributes)])
        for start, part in zip(starts, parts, strict=False)
    ]
    attributes = pd.concat(tables).groupby(level=0).last().reindex(range(len(nodes)))
    notes = merge_notes(*(part.notes for part in parts))
    whole, first = joined(nodes.tolist(), renumbered), parts[0]
    listing = replace(
        whole,
        used={name: whole.columns.pop(name) for name in shared if name in first.used},
        attributes=attributes,
        notes=notes,
        relations=list(dict.fromkeys(name for part in parts for name in part.relations)),
        relation=next((part.relation for part in parts if part.relation), None),
        **{name: getattr(first, name) for name in ("headings", "ends", "counted")},
    )
    return with_filters(listing, reading)
