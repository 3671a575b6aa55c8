"""Rolescope's navigation and shared sidebar. Run it with ``streamlit run app.py``."""

from pathlib import Path
from typing import NamedTuple

import streamlit as st

from pages.common import frame, server

FOLDER = Path(__file__).resolve().parent / "pages"


class Entry(NamedTuple):
    """A page: its file's name, its title, the question that it answers, and where it is listed."""

    name: str
    title: str
    question: str
    group: str = ""
    sidebar: frame.Sidebar = "graph"


PAGES = [
    Entry("graph", "Graph", "What am I looking at, and was it read correctly?"),
    Entry("roles", "Role map", "Which nodes play the same role, and why?", sidebar="walk"),
    Entry("groups", "Groups", "Who bridges the groups?"),
    Entry(
        "trajectories", "Trajectories", "How often does a walker find its way home?", sidebar="walk"
    ),
    Entry("lessons", "Lessons", "What is a role, and how is it found?", sidebar="none"),
    Entry("change", "Change", "Who changed role?", "Compare", "settings"),
    Entry("alignment", "Alignment", "Which node here is which node there?", "Compare"),
    Entry("methods", "Methods", "How do other methods see this graph?", "Compare"),
    Entry("mirror", "Mirror test", "Do roles survive missing edges?", "Test", "walk"),
    Entry(
        "classification",
        "Classification",
        "Do roles predict my labels better than degree does?",
        "Test",
    ),
    Entry("consistency", "Consistency", "Would another run, or a sample, say the same?", "Test"),
]


def main() -> None:
    """Run one visit to one page."""
    st.set_page_config(layout="wide", page_icon=FOLDER / "common" / "icon.svg")
    server.note_visit()
    groups: dict[str, list[st.Page]] = {}
    for name, title, question, group, _ in PAGES:
        page = st.Page(FOLDER / f"{name}.py", title=title, help=question, default=name == "graph")
        groups.setdefault(group, []).append(page)
    page = st.navigation(groups, position="top")
    entry = next(entry for entry in PAGES if entry.title == page.title)
    frame.show(page, entry.question, entry.sidebar)
    server.load_kernels_soon()


app = st.App(main, routes=server.ROUTES, lifespan=server.lifespan)
