"""Choosing a graph: the sidebar's, and a second one for pages that relate two."""

from contextlib import suppress
from functools import partial

import streamlit as st

from pages.common.state import link
from pages.common.state.session.session import OWN
from pages.common.state.session.sources import BUILT_IN, GENERATED, NamedGraph
from pages.common.state.visitor import session
from pages.common.widgets import reading, upload
from pages.common.widgets.text import caption
from rolescope.core.reading import Reading
from rolescope.core.wording import count
from rolescope.datasets.generators import GENERATORS
from rolescope.errors import InputError

CURRENT = "current"
"""The choice of whichever graph the sidebar shows."""


def _titles(chosen: str) -> dict[str, str]:
    own = session().own
    awaited = {OWN: "Your file"} if chosen == OWN or not own else {}
    return awaited | own | BUILT_IN


def _parameters(name: str) -> None:
    if not name.startswith(GENERATED):
        return
    kind = name.removeprefix(GENERATED)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        for key, (title, default, low, high) in GENERATORS[kind].parameters.items():
            look = {} if isinstance(default, int) else {"step": 0.01, "format": "%g"}
            link.number(
                title, f"{kind}.{key}", default, low, high, st.number_input, width=107, **look
            )


def controls() -> None:
    """Show the choice of the current graph."""
    visit = session()
    titles = _titles(visit.name)

    def show(name: str) -> None:
        # Equal names in a built-in graph are a coincidence; between periods they are one node.
        visit.show(name, keep_selection={name, visit.name} <= set(visit.own))

    link.control(
        st.selectbox, "Graph", "graph", visit.name, show, options=titles, format_func=titles.get
    )
    _parameters(visit.name)


def switches(named: NamedGraph) -> None:
    """Show the choices of reading that an analyst tries both ways: relations, and direction."""
    key, options = f"switch:{named.serial}", named.source.options

    def change(name: str, value: object) -> None:
        with suppress(InputError):  # The control then goes back to what still holds.
            session().reread(named.name, options=Reading(**{**options, name: value}).options())

    if len(named.relations) > 1:
        shown = options.get("relations")
        reading.relation_switch(named.relations, shown, key, partial(change, "relations"))
    if named.may_be_directed:
        about = "The file's headings suggest a direction, but it declares none."
        directed, keep = named.graph.directed, partial(change, "directed")
        link.control(st.toggle, "Directed edges", f"{key}:directed", directed, keep, help=about)


def graph_choice(label: str, key: str, default: str = OWN) -> NamedGraph | None:
    """Show a choice of any graph, with its own upload and reading options, and return it.

    Args:
        label: The select box's label.
        key: The setting that holds the choice.
        default: A built-in graph's name, :data:`CURRENT`, or ``OWN`` to wait for a file.

    Returns:
        The graph, or ``None`` while a file is awaited.
    """
    visit = session()
    name = link.value(key, default, {CURRENT, OWN, *visit.own, *BUILT_IN}.__contains__)
    titles = {CURRENT: "The sidebar's graph"} | _titles(OWN if default == OWN else name)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        link.choice(label, key, titles, default=default, width=230)
        upload.button("Upload", into=key)
        if name == OWN:
            return None
        named = visit.current if name == CURRENT else visit.graph(name)
        options = st.popover("Reading", key=f"reading-{key}", on_change="rerun")
    if options.open:
        with options:
            upload.overrides(named, key)
    caption(_about(named))
    return named


def _about(named: NamedGraph) -> str:
    graph = named.graph
    size = f"{count(len(graph), 'node')} and {count(graph.edge_count, 'edge')}"
    return " ".join([f"{named.title}: {size}.", *graph.notes])
