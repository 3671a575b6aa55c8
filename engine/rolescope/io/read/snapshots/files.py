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
from rolescope.core.wording import quote
from rolescope.errors import ColumnError, InputError
from rolescope.io.read.formats.parts import joined
from rolescope.io.read.graphs import read_listing
from rolescope.io.read.listing import Listing
from rolescope.io.read.snapshots.order import in_time_order

_ENDINGS = re.compile(r"(\.[A-Za-z]\w{0,8})?(\.gz|\.bz2|\.xz)?$")


@contextmanager
def naming_file(name: str) -> Iterator[None]:
    """Add to an error the name of the file that caused it."""
    try:
        yield
    except InputError as error:
        error.args = (f"In {quote(name)}: {error.args[0]}", *error.args[1:])
        raise


def read_listings(
    source: Any, weight: Any, options: dict[str, Any], *, uncut: bool, day_first: bool | None = None
) -> dict[str, Listing]:
    """Read each file, and name it by its file name less the ending.

    ``uncut`` says that several files are one graph each. With ``weight=None`` the column of
    weights is still there, since it may be the one to cut by.
    """
    options = options | {"weight": "auto" if weight is None else weight}
    if not isinstance(source, Mapping | list | tuple | Iterator) or hasattr(source, "read"):
        return {"graph": _to_cut(source, options)}
    if isinstance(source, Mapping):
        names, sources = list(map(str, source)), list(source.values())
    else:
        sources = list(source)
        paths = [s if isinstance(s, str | os.PathLike) else _name_of(s) for s in sources]
        names = [os.fspath(path) or f"graph {at}" for at, path in enumerate(paths, 1)]
    if not sources:
        raise InputError("The list of files is empty. Give at least one.")
    check_limit("The number of files", len(sources), MAX_PERIODS, "Give fewer.")
    spellings = (
        [_ENDINGS.sub("", PurePath(name).name, count=1) for name in names],
        names,
        [f"{name} ({at})" for at, name in enumerate(names, 1)],
    )
    labels = next(labels for labels in spellings if len(set(labels)) == len(names) and all(labels))
    listings = {}
    for label, name, item in zip(labels, names, sources, strict=True):
        with naming_file(name):
            options["name"] = name
            listings[label] = read_listing(item, **options) if uncut else _to_cut(item, options)
    # A shell lists files by the alphabet, which puts April first. Any other order was chosen.
    if uncut and not isinstance(source, Mapping) and labels == sorted(labels, key=str.casefold):
        labels = in_time_order(labels, day_first) or labels
    return {label: listings[label] for label in labels}


def _to_cut(source: Any, options: dict[str, Any]) -> Listing:
    """Read edges that will be cut, so that a column of either times or weights holds times."""
    try:
        return read_listing(source, **options)
    except ColumnError as doubt:
        if doubt.likeliest != {"weight": None} or hasattr(source, "read"):
            raise
        return read_listing(source, **options | doubt.likeliest)


def _name_of(source: Any) -> str:
    name = getattr(source, "name", "") if hasattr(source, "read") else ""
    return name if isinstance(name, str) else ""


def pooled(listings: dict[str, Listing]) -> Listing:
    """Return the edges of all the files, with the columns that they all have."""
    parts = list(listings.values())
    if len(parts) == 1:
        return parts[0]
    if len({part.weight for part in parts}) > 1:
        raise InputError("The files differ in their weights. Use weight=… or weight=None.")
    names = pd.Index([node for part in parts for node in part.nodes], tupleize_cols=False)
    rows, nodes = names.factorize()
    starts = np.cumsum([0, *(len(part.nodes) for part in parts)])
    shared = [name for name in parts[0].columns if all(name in part.columns for part in parts)]
    renumbered = [
        replace(
            part,
            sources=rows[start + part.sources],
            targets=rows[start + part.targets],
            where=partial(lambda name, part, at: f"{part.where(at)} of {quote(name)}", name, part),
            columns={column: part.columns[column] for column in shared},
        )
        for start, (name, part) in zip(starts, listings.items(), strict=False)
    ]
    tables = [
        part.attributes.set_axis(rows[start : start + len(part.attributes)])
        for start, part in zip(starts, parts, strict=False)
    ]
    attributes = pd.concat(tables).groupby(level=0).last().reindex(range(len(nodes)))
    notes = merge_notes(*(part.notes for part in parts))
    listing = replace(joined(nodes.tolist(), renumbered), attributes=attributes, notes=notes)
    return replace(listing, time=parts[0].time, headings=parts[0].headings)
