"""The few lines of Python that reproduce a page."""

from textwrap import dedent

import streamlit as st

from pages.common.state import source


def show_snippet(*parts: str, figure: str = "", start: bool = True) -> None:
    """Offer Python that gives the page's numbers.

    Args:
        *parts: Lines of Python, in which ``rs`` is the library.
        figure: An expression for the page's main figure, which the snippet ends by saving.
        start: Whether to begin by loading the current graph as ``graph``.
    """
    lines = [f"graph = {source.current().code}"] if start else []
    lines += [dedent(part).strip() for part in parts if part]
    if figure:
        lines += [
            f"figure = {figure}",
            'rs.write_figure(figure, "figure.html")  # or svg, png, pdf',
        ]
    with st.container(key="secondary-python"):
        _fold("\n".join(["import rolescope as rs", "", *lines]))


@st.fragment
def _fold(code: str) -> None:
    """Show code only once its fold is open, since the browser is slow to load the colouring."""
    fold = st.expander("Do this in Python", icon=":material/code:", key="python", on_change="rerun")
    if fold.open:
        fold.code(code, wrap_lines=True)


def colour_code(choice: str, found: object) -> str:
    """Return a choice of colours as ``colour_by=``, in a snippet that has any ``found`` roles."""
    if choice == "role":
        return "colour_by=roles" if found else "colour_by='degree'"
    return f"colour_by={choice!r}"
