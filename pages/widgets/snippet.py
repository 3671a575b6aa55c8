"""The few lines of Python that reproduce a page."""

from dataclasses import is_dataclass
from functools import partial
from textwrap import dedent
from typing import Any

import streamlit as st

import rolescope as rs
from pages.common import session, settings
from rolescope.methods.base import Method


def show_snippet(*parts: str | None, figure: str, start: bool = True, **variables: Any) -> None:
    """Offer Python that gives the page's numbers.

    Args:
        *parts: Lines of Python, in which ``rs`` is the library.
        figure: An expression for the page's main figure, which the snippet ends by saving.
        start: Whether to begin by loading the current graph as ``graph``.
        **variables: What the snippet defines first, by :func:`code_of`.
    """
    lines = ["import rolescope as rs", ""]
    lines += [f"graph = {session().current.code}"] if start else []
    lines += [f"{name} = {code_of(value)}" for name, value in variables.items()]
    lines += [dedent(part).strip() for part in parts if part]
    lines += [f"figure = {figure}", 'rs.write_figure(figure, "figure.html")  # or svg, png, pdf']
    with st.container(key="secondary-python"):
        _fold("\n".join(lines))


@st.fragment
def _fold(code: str) -> None:
    """Show code only once its fold is open, since the browser is slow to load the colouring."""
    fold = st.expander("Do this in Python", icon=":material/code:", key="python", on_change="rerun")
    if fold.open:
        fold.code(code, wrap_lines=True)


def code_of(value: Any) -> str:
    """Return a value in Python: a method, the current graph, a list, or a ``partial`` call.

    So a snippet can be written from the very call that its page makes.
    """
    if isinstance(value, partial):
        given = {k: v for k, v in value.keywords.items() if not (v is None or callable(v))}
        parts = [*map(code_of, value.args), *(f"{k}={code_of(v)}" for k, v in given.items())]
        return f"rs.{value.func.__name__}({', '.join(parts)})"
    if isinstance(value, list):
        return f"[{', '.join(map(code_of, value))}]"
    if isinstance(value, Method):
        return settings.code(value)
    if isinstance(value, rs.Graph):
        return "graph"
    return f"rs.{value!r}" if is_dataclass(value) else repr(value)
