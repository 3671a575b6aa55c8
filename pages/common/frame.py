"""What surrounds every page: the sidebar, the heading, and plain messages in place of errors."""

from html import escape
from pathlib import Path
from typing import Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.common import link, returns, selection, session, walk
from pages.common.text import explaining
from pages.session.sources import BUILT_IN, as_control
from pages.widgets import graphs, upload
from rolescope.core.wording import naming_options

FOLDER = Path(__file__).parent
Sidebar = Literal["walk", "graph", "settings", "none"]
"""What a page's sidebar holds: the graph with its nodes, α and T, the graph, no graph, or nothing.

Everything else appears only if the page has read it.
"""


def _used_controls(sidebar: Sidebar, finder: DeltaGenerator, rest: DeltaGenerator) -> None:
    """Show those of the sidebar's other controls that move the page that has just run."""
    read = dict(session().used)
    if "nodes" in read and sidebar != "walk":
        with finder:
            selection.controls(read["nodes"])
    folded = "walk" in read and sidebar != "walk"
    with rest.container(), st.expander("Walk settings") if folded else st.container():
        if folded:
            walk.controls()
        if "scale" in read:
            walk.scale_control()
    with rest.container():
        returns.show_progress()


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


@naming_options(as_control)
def show(page: st.Page, question: str, sidebar: Sidebar) -> None:
    """Run a page inside the frame."""
    st.set_page_config(page_title=f"{page.title} · Rolescope")
    st.logo(str(FOLDER / "logo.svg"), icon_image=str(FOLDER / "icon.svg"))
    st.html(FOLDER / "style.css")
    link.enter(page.url_path or "graph")
    if dialog := session().dialog:  # Every run must show it, or it would close.
        dialog()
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
            failure = None if sidebar == "settings" else graphs.controls()
            finder, front, rest = (st.container() for _ in range(3))
        if sidebar == "walk" and not failure:
            with front:
                selection.controls(session().graph.index)
                walk.controls()
    with body, explaining():
        if failure:
            upload.after_failure(failure)
        else:
            page.run()
    with status:
        link.show_remarks()
    if sidebar != "none" and not failure:
        _used_controls(sidebar, finder, rest)
    link.publish()
    link.forget_hidden_controls()
