"""Choosing the graphs to compare, and how a table is cut into them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.common.state import link
from pages.common.state.memory import remember
from pages.common.state.session.sources import keywords
from pages.common.widgets.text import notice
from pages.sections import snapshot_upload
from pages.sections.snapshot_upload import OWN, Options, Uploaded
from rolescope.core.graph import Graph
from rolescope.core.reading import OPTIONS
from rolescope.datasets.catalogue import load
from rolescope.datasets.organisation import organisation
from rolescope.errors import InputError
from rolescope.io.read.snapshots.choices import CutChoices, cut_choices
from rolescope.io.read.snapshots.dates import DateOrderError
from rolescope.io.read.snapshots.graphs import read_snapshots
from rolescope.io.read.snapshots.order import OrderError

TITLES = {"organisation": "A made-up organisation", "books": "Real: five novels", OWN: "Your files"}
FILES, TIME, CATEGORY = "files", "time:", "by:"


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
    with st.spinner("Reading…"):
        return remember(slot, key, make, lasting=True)


def choice(questions: DeltaGenerator) -> Snapshots | None:
    """Show the controls, and return the chosen graphs, or ``None`` while files are awaited.

    Any question about the files goes into the container ``questions``.
    """
    name = link.choice("Graphs", "series", TITLES, width=205)
    snapshot_upload.button()
    if name != OWN:
        return _kept("snapshots", name, _organisation if name == "organisation" else _books)
    held = snapshot_upload.uploaded()
    if not held.files:
        with questions:
            notice(
                "Upload a table of edges with a column of times or categories, or several graphs."
            )
        return None
    try:
        cut = _cut_options(held, questions)
        return _ordered(held, held.options | cut, questions)
    except DateOrderError as doubt:
        answers = OPTIONS["day_first"].choices.items()
        _ask(questions, held, str(doubt), {title: {"day_first": v} for v, title in answers})
    return None


def _ask(where: DeltaGenerator, held: Uploaded, text: str, answers: dict[str, Options]) -> None:
    """Show a question, and a button for each answer that sets these reading options."""
    with where.container(horizontal=True, vertical_alignment="center", wrap=False):
        notice(text)
        for title, options in answers.items():
            st.button(title, on_click=held.options.update, args=(options,), key=f"answer:{title}")


def _ordered(held: Uploaded, options: Options, questions: DeltaGenerator) -> Snapshots | None:
    """Read the graphs, and ask for their order if their names do not give it."""
    first = _read(held, options)
    if isinstance(first, Snapshots):
        return first
    with questions:
        titles = {name: name for name in first}
        order = link.choices("From first to last", f"order:{options['by']}", titles, [])
        if len(order) < 2:
            notice("These names do not say which comes first. Pick two or more, in order.")
            return None
    return cast(Snapshots, _read(held, options | {"order": order}))


def _read(held: Uploaded, options: Options) -> Snapshots | list[str]:
    """Return the graphs, or their names if those need an order."""
    names, labels = [file.name for file in held.files], held.labels

    def read() -> Snapshots | list[str]:
        title = names[0] + f" and {len(names) - 1} more" * (len(names) > 1)
        try:
            graphs = read_snapshots(_sources(held), attributes=labels and labels.data, **options)
        except OrderError as doubt:
            return doubt.names
        written = keywords(options | ({"attributes": labels.name} if labels else {}))
        files = dict(zip(_sources(held), names, strict=True)) if names[1:] else names[0]
        return Snapshots(title, graphs, f"rs.read_snapshots({files!r}{written})")

    return _kept(f"snapshots {'order' in options}", (held.files, labels, repr(options)), read)


def _sources(held: Uploaded) -> dict[str, bytes]:
    return {file.name: file.data for file in held.files}


def _choices(held: Uploaded, time: Any = None) -> CutChoices:
    look = partial(cut_choices, _sources(held), time=time, **held.options)
    return _kept(f"cuts {bool(time)}", (held.files, time, repr(held.options)), look)


def _cut_options(held: Uploaded, questions: DeltaGenerator) -> Options:
    """Show how to cut the files, and return that as keywords."""
    several = len(held.files) > 1
    try:
        found = _choices(held)
    except InputError:  # Files that cannot be pooled can still be one graph each.
        if not several:
            raise
        return {}
    titles = {FILES: "File"} if several else {}
    titles |= {TIME: "Time"} if found.every and not found.time else {}
    titles |= {TIME + name: f"Time: {name}" for name in [*found.time, *found.times]}
    titles |= {CATEGORY + name: f"Values: {name}" for name in found.categories}
    titles |= {TIME + name: f"Time: {name}" for name in found.numbers}
    if not titles:
        raise InputError(
            "This file has no column of times or categories to cut it by. "
            "Upload one that has, or several graphs."
        )
    cut = link.choice("Cut by", "cut", titles, width=165)
    if cut == FILES:
        return {}
    if cut.startswith(CATEGORY):
        return {"by": cut.removeprefix(CATEGORY)}
    start, options = cut.removeprefix(TIME), Options()
    ends = {name: name for name in found.times if start and name != start}
    end = found.time[1] if found.time[:-1] == [start] else ""
    if ends:
        titles = {"": "No end"} | ends
        end = link.choice("Until", f"until:{start}", titles, default=end, width=120)
    if start:
        options["time"] = (start, end) if end else start
    if [*filter(None, (start, end))] != found.time:
        found = _choices(held, options["time"])
    if found.every:
        lengths = {length: length for length in found.every}
        options["every"] = link.choice(
            "Period", "every", lengths, default=found.suggested, width=120
        )
    if strays := found.strays:
        filters = [*held.options.get("filters", ()), *strays.filters]
        _ask(questions, held, strays.note, {"Leave them out": {"filters": filters}})
    return options
