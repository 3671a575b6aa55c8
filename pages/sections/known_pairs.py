"""The pairs that a visitor already knows, for the Alignment page."""

from functools import partial
from operator import setitem

import streamlit as st

from pages.common import link, remember, session
from pages.session.sources import File, NamedGraph
from pages.widgets import caption
from rolescope.analysis.alignment.known import known_rows
from rolescope.core.wording import count


def choice(first: NamedGraph, second: NamedGraph) -> tuple[bytes | None, str]:
    """Show a menu that takes known pairs. Return their table, and the keyword for a snippet.

    The pairs belong to the two graphs' sources, however those are read.
    """
    a, b, key = first.graph, second.graph, f"known:{first.source.identity}:{second.source.identity}"
    files: dict[str, File | None] = session().store("known pairs", dict)
    file, typed = files.get(key), session().kept.get(key, "")

    def take_file() -> None:
        sent = st.session_state[f"{key}:file"]
        files[key] = File(sent.name, sent.getvalue()) if sent else None

    with st.popover("Known pairs", key="known-pairs"):
        caption("A node of graph A and then its partner in B. They are kept, and guide the rest.")
        if file:
            caption(f"Using {file.name}.")
            st.button("Remove the file", on_click=setitem, args=(files, key, None))
        else:
            keep, hint = partial(setitem, session().kept, key), f"{a.nodes[0]}, {b.nodes[0]}"
            link.control(st.text_area, "One pair a line", key, typed, keep, placeholder=hint)
            st.file_uploader("Or a table of pairs", key=f"{key}:file", on_change=take_file)
    table = file.data if file else typed.strip().encode()
    if not table:
        return None, ""
    rows, _ = remember(known_rows, a, b, table, lasting=True)
    caption(f"{count(len(rows), 'known pair')} in use")
    return table, f", known={file.name if file else table!r}"
