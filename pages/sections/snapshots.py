"""Choosing the graphs to compare, and how a table is cut into them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from pages.common.state import link
from pages.common.state.memory import remember
from pages.common.state.session.sources import keywords
from pages.sections import snapshot_upload
from pages.sections.snapshot_upload import OWN, Uploaded
from rolescope.core.graph import Graph
from rolescope.core.wording import with_controls
from rolescope.datasets.catalogue import load
from rolescope.datasets.organisation import organisation
from rolescope.errors import InputError
from rolescope.io.read.snapshots.choices import CutChoices, cut_choices
from rolescope.io.read.snapshots.dates import DateOrderError
from rolescope.io.read.snapshots.graphs import read_snapshots

TITLES = {"organisation": "A made-up organisation", "books": "Real: five novels", OWN: "Your files"}
ORDERS = {"ask": "Detect", "day": "Day first", "month": "Month first"}
FILES, TIME, CATEGORY = "files", "time:", "by:"
_LAYOUT = ("separator", "header", "format", "encoding", "part", "columns", "weight", "two_mode")


@dataclass(frozen=True, eq=False)
class Snapshots:
    """Graphs in order, what they are called, and the Python expression that makes them."""

    title: str
    graphs: dict[str, Graph]
    code: str
    about: str = ""


def _organisation() -> Snapshots:
    about = (
        "Each quarter, a member of staff replaces a manager, who is sidelined, and another trades "
        "posts with a liaison."
    )
    return Snapshots(TITLES["organisation"], organisation(), "rs.organisation()", about)


def _books() -> Snapshots:
    return Snapshots(
        "A Song of Ice and Fire",
        {f"Book {number}": load(f"book-{number}") for number in range(1, 6)},
        '{f"Book {n}": rs.load(f"book-{n}") for n in range(1, 6)}',
        "Characters of A Song of Ice and Fire, linked where their names are close in the text.",
    )


def _kept(slot: str, key: Hashable, make: Callable[[], Any]) -> Any:
    try:
        with st.spinner("Reading…"):
            return remember(slot, key, make, lasting=True)
    except InputError as error:
        error.args = (with_controls(str(error)),)
        raise


def choice() -> Snapshots | None:
    """Show the controls, and return the chosen graphs, or ``None`` while files are awaited."""
    name = link.choice("Graphs", "series", TITLES, width=205)
    snapshot_upload.button()
    if name != OWN:
        return _kept("snapshots", name, _organisation if name == "organisation" else _books)
    held = snapshot_upload.uploaded()
    return _cut(held) if held.files else None


def _cut(held: Uploaded) -> Snapshots:
    order = link.value("dates", "ask", ORDERS.__contains__)
    dates = {} if order == "ask" else {"day_first": order == "day"}
    options = held.options | dates | _cut_options(held, dates)
    if link.switch("Count repeats", "repeats", help="Weigh each edge by the times it is listed."):
        options["count_repeats"] = True
    names, labels = [file.name for file in held.files], held.labels

    def read() -> Snapshots:
        title = names[0] + f" and {len(names) - 1} more" * (len(names) > 1)
        graphs = read_snapshots(_sources(held), attributes=labels and labels.data, **options)
        written = keywords(options | ({"attributes": labels.name} if labels else {}))
        return Snapshots(
            title, graphs, f"rs.read_snapshots({names if names[1:] else names[0]!r}{written})"
        )

    try:
        return _kept("snapshots", (held.files, labels, repr(options)), read)
    except DateOrderError:
        dates = {"day_first": False}
        raise
    finally:
        if dates:
            link.choice("Dates", "dates", ORDERS, width=130)


def _sources(held: Uploaded) -> dict[str, bytes]:
    """Return the files by name, with a number before any name that repeats."""
    sources: dict[str, bytes] = {}
    for number, file in enumerate(held.files, 1):
        sources[f"{number} {file.name}" if file.name in sources else file.name] = file.data
    return sources


def _choices(held: Uploaded, **cut: Any) -> CutChoices:
    options = {name: held.options[name] for name in _LAYOUT if name in held.options} | cut
    key = held.files, repr(options)
    return _kept(f"cuts {list(cut)}", key, lambda: cut_choices(_sources(held), **options))


def _cut_options(held: Uploaded, dates: dict[str, bool]) -> dict[str, Any]:
    """Show how to cut the files, and return that as keywords."""
    several = len(held.files) > 1
    try:
        found = _choices(held, **dates)
    except InputError:  # Files that cannot be pooled can still be one graph each.
        if not several:
            raise
        return {}
    titles = {FILES: "File"} if several else {}
    titles |= {TIME: "Time"} if found.every and not found.times else {}
    times = [held.time, *found.times] if held.time else found.times
    titles |= {TIME + name: f"Time: {name}" for name in times}
    titles |= {CATEGORY + name: f"Values: {name}" for name in found.categories}
    if not titles:
        raise InputError(
            "This file has no column of times or categories to cut it by. "
            "Upload one that has, or several graphs."
        )
    cut = link.choice("Cut by", "cut", titles, width=165)
    if not cut.startswith(TIME):
        return {} if cut == FILES else {"by": cut.removeprefix(CATEGORY)}
    options = {"time": cut.removeprefix(TIME)} if cut != TIME else {}
    found = _choices(held, **options, **dates)
    if found.every:
        lengths = {length: length for length in [*found.every, found.suggested] if length}
        options["every"] = link.choice(
            "Period", "every", lengths, default=found.suggested, width=120
        )
    return options
