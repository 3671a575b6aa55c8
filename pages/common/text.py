"""Messages that may hold users' text.

Markdown, which ``st.error``, ``st.caption``, ``st.table`` and widget labels all render, would turn
a node named ``![](address)`` into a request to that address. These functions never use it.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from html import escape

import streamlit as st

import rolescope as rs
from pages.session.worker import OUT_OF_MEMORY


def _show(kind: str, message: str, role: str) -> None:
    st.html(f'<p class="rs-{kind}" role="{role}">{escape(message)}</p>')


def problem(message: object) -> None:
    """Say what went wrong and what to do. Of an error whose remedy is a control, say the first."""
    message = OUT_OF_MEMORY if isinstance(message, MemoryError) else message
    _show("problem", str(getattr(message, "problem", message)), "alert")


@contextmanager
def explaining() -> Iterator[None]:
    """Show bad input, or a lack of memory, as a problem that ends this block and no more."""
    try:
        yield
    except (rs.InputError, MemoryError) as error:
        problem(error)


def attempt(place: str, action: Callable[..., object], *arguments: object) -> None:
    """Run a callback's action. If it is refused, :func:`show_refusal` says why at this place."""
    try:
        action(*arguments)
    except rs.InputError as error:
        st.session_state[f"refused:{place}"] = str(error)


def show_refusal(place: str) -> None:
    """Say, once, why an :func:`attempt` was refused."""
    with st.container():
        if refusal := st.session_state.pop(f"refused:{place}", None):
            problem(refusal)


def notice(message: str) -> None:
    """Say something that the reader must not miss, such as that a result is an estimate."""
    _show("notice", message, "status")


def caption(message: str) -> None:
    """Say something in small print."""
    _show("caption", message, "note")


def legend(entries: Iterable[tuple[Iterable[str], str]]) -> None:
    """Show one legend for several figures. An entry is its colours and its name."""
    spans = []
    for colours, name in entries:
        dots = "".join(f'<span style="color: {colour}">●</span>' for colour in colours)
        spans.append(f"<span>{dots} {escape(name[:60])}</span>")
    style = "display: flex; flex-wrap: wrap; gap: 0 1.2em; font-size: 0.9em"
    st.html(f'<div style="{style}">{"".join(spans)}</div>')
