"""Choosing the graphs to compare, and how a table is cut into them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import rolescope as rs
from pages.common import link, remember
from pages.sections import snapshot_upload
from pages.sections.snapshot_upload import UPLOADED, Uploaded
from pages.session.sources import File, keywords
from pages.widgets import notice, upload
from pages.widgets.reading import Options
from rolescope.core.reading import OPTIONS
from rolescope.io.read.snapshots.choices import CutChoices, cut_choices
from rolescope.io.read.snapshots.dates import DateOrderError
from rolescope.io.read.snapshots.order import OrderError

TITLES = {"organisation": "A made-up organisation", "books": "Real: five novels"}
T = TypeVar("T")
FILES, TIME, CATEGORY = "files", "time:", "by:"


@dataclass(frozen=True, eq=False)
class Snapshots:
    """Graphs in order, what they are called, and the Python expression that makes them."""

    title: str
    graphs: dict[str, rs.Graph]
    code: str
    about: str = ""


def _organisation() -> Snapshots:
    about = (
        "Each quarter, a member of staff replaces a manager, who is sidelined, and another trades "
        "posts with a liaison."
    )
    return Snapshots(TITLES["organisation"], rs.organisation(), "rs.organisation()", about)


def _books() -> Snapshots:
    return Snapshots(
        "A Song of Ice and Fire",
        {f"Book {number}": rs.load(f"book-{number}") for number in range(1, 6)},
        '{f"Book {n}": rs.load(f"book-{n}") for n in range(1, 6)}',
        "Characters of A Song of Ice and Fire, linked where their names are close in the text.",
    )


def _kept(read: Callable[..., T], *arguments: Any, slot: str = "") -> T:
    with st.spinner("Reading…"):
        return remember(read, *arguments, slot=slot, lasting=True)


def choice(questions: DeltaGenerator) -> Snapshots | None:
    """Show the controls, and return the chosen graphs, or ``None`` while files are awaited.

    Any question about the files goes into the container ``questions``.
    """
    name = link.choice("Graphs", "series", TITLES | {UPLOADED: "Your files"}, width=205)
    held = snapshot_upload.uploaded()
    upload.button("Files" if held.files else "Upload", "series", snapshot_upload.dialog)
    if name != UPLOADED:
        return _kept(_organisation if name == "organisation" else _books)
    if not held.files:
        wanted = "Upload a table of edges with a column of times or categories, or several graphs."
        _ask(questions, held, wanted, {})
        return None
    try:
        options = held.options | held.label_options | _cut_options(held, questions)
        return _ordered(held, options, questions)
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
    first = _kept(_read, held.files, held.labels, options)
    if isinstance(first, Snapshots):
        return first
    with questions:
        titles = {name: name for name in first}
        order = link.choices("From first to last", f"order:{options['by']}", titles, [])
        if len(order) < 2:
            notice("These names do not say which comes first. Pick two or more, in order.")
            return None
    options = options | {"order": order}
    return cast(Snapshots, _kept(_read, held.files, held.labels, options, slot="ordered"))


def _read(files: tuple[File, ...], labels: File | None, options: Options) -> Snapshots | list[str]:
    """Return the graphs, or their names if those need an order."""
    sources = {file.name: file.data for file in files}
    try:
        graphs = rs.read_snapshots(sources, attributes=labels and labels.data, **options)
    except OrderError as doubt:
        return doubt.names
    first, *others = sources
    written = keywords(options | ({"attributes": labels.name} if labels else {}))
    named = {name: name for name in sources} if others else first
    title = first + f" and {len(others)} more" * bool(others)
    return Snapshots(title, graphs, f"rs.read_snapshots({named!r}{written})")


def _choices(files: tuple[File, ...], options: Options) -> CutChoices:
    return cut_choices({file.name: file.data for file in files}, **options)


def _cut_options(held: Uploaded, questions: DeltaGenerator) -> Options:
    """Show how to cut the files, and return that as keywords."""
    several = len(held.files) > 1
    try:
        found = _kept(_choices, held.files, dict(held.options))
    except rs.InputError:  # Files that cannot be pooled can still be one graph each.
        if not several:
            raise
        return {}
    titles = {FILES: "File"} if several else {}
    titles |= {TIME: "Time"} if found.every and not found.time else {}
    titles |= {TIME + name: f"Time: {name}" for name in [*found.time, *found.times]}
    titles |= {CATEGORY + name: f"Values: {name}" for name in found.categories}
    titles |= {TIME + name: f"Time: {name}" for name in found.numbers}
    if not titles:
        raise rs.InputError(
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
        found = _kept(_choices, held.files, held.options | options, slot="chosen time")
    if found.every:
        titles = {length: length for length in found.every}
        every = link.choice("Period", "every", titles, default=found.suggested, width=120)
        options["every"] = every
    if strays := found.strays:
        filters = [*held.options.get("filters", ()), *strays.filters]
        _ask(questions, held, strays.note, {"Leave them out": {"filters": filters}})
    return options
