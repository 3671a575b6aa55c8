"""The pairs that a visitor already knows, for the Alignment page."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from pages.common.state import link
from pages.common.state.memory import remember, store
from pages.common.state.session.sources import File
from pages.common.widgets.text import caption
from rolescope.analysis.alignment.known import known_rows
from rolescope.core.graph import Graph
from rolescope.core.wording import count


@dataclass
class _Known:
    typed: str = ""
    file: File | None = None


def known_pairs(a: Graph, b: Graph, names: tuple[str, str]) -> tuple[bytes | None, str]:
    """Show a menu that takes known pairs. Return their table, and the keyword for a snippet.

    The pairs belong to the session's graphs of these ``names``, however those are read.
    """
    key = f"known:{names}"
    held = store(key, _Known)

    def take_file() -> None:
        sent = st.session_state[f"{key}:file"]
        held.file = File(sent.name, sent.getvalue()) if sent else None

    with st.popover("Known pairs", key="known-pairs"):
        caption("A node of graph A and then its partner in B. They are kept, and guide the rest.")
        if held.file:
            caption(f"Using {held.file.name}.")
            st.button("Remove the file", on_click=setattr, args=(held, "file", None))
        else:
            keep = partial(setattr, held, "typed")
            example = f"{a.nodes[0]}, {b.nodes[0]}"
            link.control(
                st.text_area, "One pair a line", key, held.typed, keep, placeholder=example
            )
            st.file_uploader("Or a table of pairs", key=f"{key}:file", on_change=take_file)
    table = held.file.data if held.file else held.typed.strip().encode()
    if not table:
        return None, ""
    rows, _ = remember("known", (a, b, table), partial(known_rows, a, b, table), lasting=True)
    caption(f"{count(len(rows), 'known pair')} in use")
    return table, f", known={held.file.name if held.file else table!r}"
