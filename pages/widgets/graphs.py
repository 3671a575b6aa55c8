"""Choosing a graph: the sidebar's, and a second one for pages that relate two."""

from contextlib import suppress
from functools import partial

import streamlit as st

import rolescope as rs
from pages.common import link, session
from pages.common.text import caption, notice
from pages.session.session import OWN
from pages.session.sources import BUILT_IN, GENERATED, NamedGraph
from pages.widgets import reading, upload
from pages.widgets.upload import CURRENT
from rolescope.analysis.experiments.labels import usual_attribute
from rolescope.core.wording import count, listed
from rolescope.datasets.generators import GENERATORS


def _titles(chosen: str) -> dict[str, str]:
    own = session().own
    awaited = {OWN: "Your file"} if chosen == OWN or not own else {}
    return awaited | own | BUILT_IN


def controls() -> Exception | None:
    """Show the sidebar's choice of graph, and return what kept that from loading."""
    visit = session()

    def show(name: str) -> None:
        # Equal names in a built-in graph are a coincidence; between periods they are one node.
        visit.show(name, keep_selection={name, visit.name} <= set(visit.own))

    titles = _titles(visit.name) | ({OWN: "A period from Change"} if visit.awaits_period else {})
    with st.container(key="sidebar-graph"):
        link.control(st.selectbox, "Graph", "graph", visit.name, show, titles)
        if visit.name.startswith(GENERATED):
            _parameters(visit.name.removeprefix(GENERATED))
        with st.container(key="secondary-upload"):
            upload.button("Upload or paste", "graph", upload.dialog, width="stretch")
        try:
            _switches(visit.current)
        except (rs.InputError, MemoryError) as error:
            return error
    return None


def _parameters(kind: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        for key, (title, default, low, high) in GENERATORS[kind].parameters.items():
            look = {} if isinstance(default, int) else {"step": 0.01, "format": "%g"}
            link.number(
                title, f"{kind}.{key}", default, low, high, st.number_input, width=107, **look
            )


def _switches(named: NamedGraph) -> None:
    """Show the choices of reading that an analyst tries both ways: relations, and direction."""
    key, options = f"switch:{named.serial}", named.source.options

    def change(name: str, value: object) -> None:
        with suppress(rs.InputError):  # The control then goes back to what still holds.
            session().reread(named.name, options=rs.Reading(**{**options, name: value}).options())

    if len(named.relations) > 1:
        shown = options.get("relations")
        reading.relation_switch(named.relations, shown, key, partial(change, "relations"))
    if named.may_be_directed:
        about = "The file's headings suggest a direction, but it declares none."
        directed, keep = named.graph.directed, partial(change, "directed")
        link.control(st.toggle, "Directed edges", f"{key}:directed", directed, keep, help=about)


def two_graphs(**labels: str) -> list[NamedGraph]:
    """Show two choices of any graph, by setting and label. Return both, or none until they are in.

    The first starts at the sidebar's graph, and the second waits for a file.
    """
    chosen, names = {}, set()
    places = zip(st.columns(2, gap="medium"), labels.items(), (CURRENT, OWN), strict=True)
    for column, (key, label), default in places:
        with column:
            chosen[label] = _graph_choice(label, key, default)
            names.add(link.value(key, default))
    if CURRENT not in names:  # The sidebar's choice is drawn by now, and would move nothing.
        st.html("<style>.st-key-sidebar-graph { display: none }</style>")
    if missing := [f"“{label}”" for label, named in chosen.items() if not named]:
        notice(f"Choose or upload a graph under {listed(missing)}. Sizes and names may differ.")
    return [] if missing else list(filter(None, chosen.values()))


def _graph_choice(label: str, key: str, default: str) -> NamedGraph | None:
    """Show a choice with its own upload and reading options. ``None`` is a file that is awaited."""
    visit = session()
    name = link.value(key, default, {CURRENT, OWN, *visit.own, *BUILT_IN}.__contains__)
    titles = {CURRENT: "The sidebar's graph"} | _titles(OWN if default == OWN else name)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        link.choice(label, key, titles, default=default, width=230)
        upload.button("Upload", key, partial(upload.dialog, key))
        if name == OWN:
            return None
        named = visit.current if name == CURRENT else visit.named(name)
        options = st.popover("Reading", key=f"reading-{key}", on_change="rerun")
    if options.open:
        with options:
            upload.overrides(named, key)
    size = f"{count(len(named.graph), 'node')} and {count(named.graph.edge_count, 'edge')}"
    caption(" ".join([f"{named.title}: {size}.", *named.graph.notes]))
    return named


def label_choice(graph: rs.Graph) -> str:
    """Show a choice of the attribute to predict, and return its name."""
    columns = {f"@{name}": str(name) for name in graph.attributes.columns}
    usual = f"@{usual_attribute(graph)}"
    return columns[link.choice("Predict", "labels", columns, default=usual, width=120)]
