"""The nodes that are selected, on every page at once."""

import re
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from pages.common import session
from pages.common.text import caption
from rolescope.core.arrays import Ints
from rolescope.plots.choices import focus_of

MAX_LISTED = 5_000


def rows(index: pd.Index | None = None) -> Ints:
    """Return where the selected nodes are in the current graph or in ``index``, as chosen."""
    index = session().graph.index if index is None else index
    session().used.setdefault("nodes", index)
    return session().rows(index)


def among(index: pd.Index) -> pd.Index:
    """Return those of these names that are selected, in the order chosen."""
    return index[rows(index)]


def focus() -> int:
    """Return one node to follow: the first selected or, with none, that of highest degree."""
    return focus_of(session().graph, rows())


def _search(index: pd.Index) -> None:
    wanted = st.session_state["find"]
    if wanted in (None, ""):
        return
    texts = index.astype(str)
    found = index[texts == wanted]
    for matches in (texts.str.fullmatch, texts.str.contains):
        if not len(found):
            found = index[matches(re.escape(wanted.strip()), case=False)]
    if len(found):
        session().pick(found, add=bool(st.session_state.get("find:add")), click=False)
    else:
        st.session_state["find:missed"] = wanted
    st.session_state["find"] = None


def controls(index: pd.Index) -> None:
    """Show a search among these names, and which of them are selected."""
    selected = among(index)
    box: dict[str, Any] = {"on_change": partial(_search, index), "placeholder": "Type a name"}
    if len(index) <= MAX_LISTED:
        st.selectbox("Find a node", index.astype(str), index=None, key="find", **box)
    else:
        st.text_input("Find a node", None, key="find", **box)
    if missed := st.session_state.pop("find:missed", None):
        caption(f"No node's name holds “{missed}”.")
    if len(selected):
        listed = ", ".join(str(node)[:30] for node in selected[:4])
        more = f" and {len(selected) - 4:,} more" if len(selected) > 4 else ""
        caption(f"Selected: {listed}{more}")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Clear", on_click=session().select, args=([],), size="small")
            st.checkbox("Add to these", key="find:add", persist_state="session")
