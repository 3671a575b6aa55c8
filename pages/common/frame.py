"""What surrounds every page: the sidebar, the heading, and plain messages in place of errors."""

from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from typing import Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.common.runtime.worker import OUT_OF_MEMORY
from pages.common.state import link, returns, selection, settings, source
from pages.common.state.session.sources import BUILT_IN, naming_controls
from pages.common.state.visitor import session, used
from pages.common.widgets import graphs, reading, upload
from pages.common.widgets.text import problem
from rolescope.errors import InputError, WeightError

FOLDER = Path(__file__).parent
Sidebar = Literal["walk", "graph", "settings", "none"]
"""What a page's sidebar holds: the graph with its nodes, α and T, the graph, no graph, or nothing.

Everything else appears only if the page has read it.
"""


def _graph_controls() -> Exception | None:
    """Show the choice of graph, and return what kept it from loading."""
    with st.container():
        graphs.controls()
    with st.container(key="secondary-upload"):
        upload.button("Upload or paste", width="stretch")
    try:
        graphs.switches(source.current())
    except (InputError, MemoryError) as error:
        return error
    return None


def _used_controls(sidebar: Sidebar, finder: DeltaGenerator, rest: DeltaGenerator) -> None:
    """Show those of the sidebar's other controls that move the page that has just run."""
    read = set(used())
    if "nodes" in read and sidebar == "graph":
        with finder:
            selection.controls(source.graph().index)
    folded = "walk" in read and sidebar != "walk"
    with rest.container(), st.expander("Walk settings") if folded else st.container():
        if folded:
            settings.walk_controls()
        if "scale" in read:
            settings.scale_control()
    with rest.container():
        returns.show_progress()


def _offer_another_reading(failure: Exception) -> None:
    """Show the reading options of a file that failed, as that of ``rolescope FILE`` may."""
    visit = session()
    if visit.name not in visit.own:
        return
    ignore = isinstance(failure, WeightError) and st.button("Ignore weights")
    trial = reading.controls(visit.source(visit.name), "reading:failed", ignore_weights=ignore)
    if st.button("Open the graph", type="primary", disabled=bool(trial.error)) or ignore:
        visit.reread(visit.name, options=trial.options)
        st.rerun()


def _run(show: Callable[[], object]) -> None:
    try:
        show()
    except (InputError, MemoryError) as error:
        _explain(error)


def _explain(error: Exception) -> None:
    problem(OUT_OF_MEMORY if isinstance(error, MemoryError) else getattr(error, "problem", error))


def _body() -> DeltaGenerator:
    """Return the place for the page, having wiped the last graph's results off the screen.

    Streamlit leaves an element up until its successor is drawn. So the page moves between two
    places whenever the graph changes, and the one that it left is emptied at once.
    """
    name = session().name
    origin = (name, session().source(name).origin if name in BUILT_IN else None)
    before, side = st.session_state.get("body", (origin, 0))
    side ^= before != origin
    st.session_state["body"] = origin, side
    return [st.container() if place == side else st.empty() for place in (0, 1)][side]


def _welcome() -> None:
    """Say what a role is, and where to go next."""
    with st.container(key="secondary-welcome", horizontal=True, vertical_alignment="center"):
        st.html(
            "A <b>role</b> is a kind of position in a network, such as hub, bridge or leaf. "
            "Nodes that are connected in the same way share one, however far apart they are."
        )
        st.page_link(FOLDER.parent / "lessons.py", label="Learn or teach", icon=":material/school:")
        st.page_link(FOLDER.parent / "roles.py", label="Analyse the roles", icon=":material/hub:")


@naming_controls()
def show(page: st.Page, question: str, sidebar: Sidebar) -> None:
    """Run a page inside the frame."""
    st.set_page_config(page_title=f"{page.title} · Rolescope")
    st.logo(str(FOLDER / "logo.svg"), icon_image=str(FOLDER / "icon.svg"))
    st.html(FOLDER / "style.css")
    link.enter(page.url_path or "graph")
    upload.show_dialog()
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(f'<div class="rs-heading"><h1>{page.title}</h1><p>{escape(question)}</p></div>')
        about = "Larger type and markers, and fewer controls."
        if link.switch("Presentation", "present", help=about):
            st.html(FOLDER / "presentation.css")
    status, body, failure = st.container(), _body(), None
    if not page.url_path:
        with status:
            _welcome()
    if sidebar != "none":
        with st.sidebar:
            failure = None if sidebar == "settings" else _graph_controls()
            finder, front, rest = (st.container() for _ in range(3))
        if sidebar == "walk" and not failure:
            with front:
                selection.controls(source.graph().index)
                settings.walk_controls()
    with body:
        if failure:
            _explain(failure)
        _run(partial(_offer_another_reading, failure) if failure else page.run)
    with status:
        link.show_remarks()
    if sidebar != "none" and not failure:
        _used_controls(sidebar, finder, rest)
    link.publish()
