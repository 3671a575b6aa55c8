"""The nodes that are selected, on every page at once."""

import re
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from numpy.typing import ArrayLike

from pages.common.state import source
from pages.common.state.visitor import session, used
from pages.common.widgets.save import show_table
from pages.common.widgets.text import caption
from rolescope.core.arrays import Ints

MAX_LISTED = 5_000


def names() -> pd.Index:
    """Return the selected names in the order chosen. Some may be of another graph."""
    used().add("nodes")
    return session().selection


def rows(index: pd.Index | None = None) -> Ints:
    """Return where the selected nodes are in the current graph or in ``index``, as chosen."""
    used().add("nodes")
    return session().rows(index)


def focus() -> int:
    """Return one node to follow: the first selected or, with none, that of highest degree."""
    selected = rows()
    return int(selected[0] if len(selected) else source.graph().degrees.argmax())


def select(chosen: ArrayLike) -> None:
    """Select these rows of the current graph. Call it from a callback."""
    select_names(source.graph().index[np.asarray(chosen, np.int64)])


def select_names(chosen: Iterable[Hashable]) -> None:
    """Select these names. Call it from a callback."""
    session().select(chosen)


def pick(chosen: Iterable[Hashable], add: bool, click: bool = True) -> None:
    """Act on a click or a lasso around these names. Only a click can unselect."""
    session().pick(chosen, add=add, click=click)


def node_table(
    frame: pd.DataFrame, name: str, reading: str, *, first: Iterable[Hashable] = (), **options: Any
) -> None:
    """Show a table indexed by node name, whose ticked rows are the selected nodes.

    The names in ``first`` lead the selection once a row is ticked.
    """
    key = f"table:{name}"
    ticked = np.flatnonzero(frame.index.isin(names())).tolist()

    def on_screen() -> list[int]:
        return sorted(st.session_state[key]["selection"]["rows"]) if key in st.session_state else []

    def tick() -> None:
        if on_screen() != ticked:
            unticked = frame.index[sorted({*ticked} - {*on_screen()})]  # A name may have many rows.
            now = frame.index[on_screen()].difference(unticked, sort=False)
            select_names([*first, *names()[names().isin(now)], *now])

    # Streamlit's ticks belong to positions, which hold other nodes once the table changes.
    if on_screen() != ticked:
        st.session_state[key] = {"selection": {"rows": ticked}}
    show_table(frame, name, reading, **{"height": 250, "key": key, "on_select": tick, **options})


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
        pick(found, add=bool(st.session_state.get("find:add")), click=False)
    else:
        st.session_state["find:missed"] = wanted
    st.session_state["find"] = None


def controls(index: pd.Index) -> None:
    """Show a search among these names, and which of them are selected."""
    selected = index[rows(index)]
    box: dict[str, Any] = {
        "key": "find",
        "on_change": _search,
        "args": (index,),
        "placeholder": "Type a name",
    }
    if len(index) <= MAX_LISTED:
        st.selectbox("Find a node", index.astype(str), index=None, **box)
    else:
        st.text_input("Find a node", None, **box)
    if missed := st.session_state.pop("find:missed", None):
        caption(f"No node's name holds “{missed}”.")
    if len(selected):
        listed = ", ".join(str(node)[:30] for node in selected[:4])
        more = f" and {len(selected) - 4:,} more" if len(selected) > 4 else ""
        caption(f"Selected: {listed}{more}")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Clear", on_click=select_names, args=([],), size="small")
            st.checkbox("Add to these", key="find:add", persist_state="session")
