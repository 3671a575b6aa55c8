"""The buttons and tables that edit a copy of the graph."""

import csv
import re
from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

import pandas as pd
import streamlit as st

import rolescope as rs
from pages.common import link, selection, session
from pages.common.text import attempt, show_refusal
from pages.session.work import Edits
from pages.widgets import caption, download, problem
from rolescope.analysis.roles.edits import ACTIONS, Edit, edge_edits, edit_graph
from rolescope.core.wording import some
from rolescope.io.write.files import GRAPH_FORMATS

MAX_AT_ONCE = 50
COLUMNS: dict[str, Any] = {
    "action": st.column_config.SelectboxColumn(options=ACTIONS, default=ACTIONS[0]),
    "other": "other node",
}


def table(listed: Iterable[Edit] = ()) -> pd.DataFrame:
    """Return edits as a table, one a row."""
    kinds = {"action": "str", "node": "str", "other": "str", "weight": "float"}
    return pd.DataFrame(listed, columns=list(kinds)).astype(kinds)


def show_buttons(graph: rs.Graph, edited: rs.Graph) -> None:
    """Show the buttons that edit the selected nodes, undo, redo and save."""
    chosen, work = selection.among(edited.index), session().work
    names = chosen.tolist() if len(chosen) <= MAX_AT_ONCE else []
    adopt = partial(attempt, "edits", work.edit, graph)
    taken = {edit.node for edit in work.edits}
    fresh = (f"new {number}" for number in count(1))
    new = next(name for name in fresh if name not in taken and name not in graph.index)
    offers: dict[str, Iterable[Edit]] = {
        "Join": edge_edits(edited, names, "add edge"),
        "Cut": edge_edits(edited, names, "remove edge"),
        "Remove node": [Edit("remove node", name) for name in names],
        "Add node": [Edit("add node", new), *(Edit("add edge", new, name) for name in names)],
    }
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        for label, more in offers.items():
            st.button(label, on_click=adopt, args=((*work.edits, *more),), disabled=not more)
        undoable = work.edits or work.earlier
        st.button("Undo", on_click=work.undo, disabled=not undoable, icon=":material/undo:")
        st.button("Redo", on_click=work.redo, disabled=not work.undone, icon=":material/redo:")
        st.button("Reset", on_click=adopt, args=((),), disabled=not work.edits)
        with st.popover("Save edited graph", icon=":material/download:").container(horizontal=True):
            for format in GRAPH_FORMATS:
                download("edited-graph", format, partial(rs.graph_bytes, edited, format))
        caption(f"To edit: {some(names)}" if names else "")


def _typed_rows(text: str) -> list[list[Any]]:
    """Return lines as cells. A line begins with its action, so the first separator is the one."""
    delimiter = found[0] if (found := re.search("[\t;,]", text.strip())) else ","
    lines = csv.reader(text.splitlines(), delimiter=delimiter, skipinitialspace=True)
    rows = [[cell.strip() or None for cell in line] for line in lines]
    return [row for row in rows if any(row) and str(row[0]).lower() != "action"]


def _as_edit(names: dict[str, Any], action: Any, *cells: Any) -> Edit:
    """Return a row as an edit, with the nodes that its texts name."""
    padded: list[Any] = [*cells, None, None, None]
    node, other, weight = padded[:3]
    with suppress(TypeError, ValueError):
        weight = float(weight)
    return Edit(str(action).lower(), names.get(node, node), names.get(other, other), weight)


def _apply(rows: Iterable[Iterable[Any]], before: Edits) -> bool:
    """Adopt the edits in these rows, after others, or say which row cannot be used."""
    graph = session().graph
    names = {str(name): name for name in graph.nodes}
    typed = [_as_edit(names, *row) for row in rows]
    try:
        session().work.edit(graph, (*before, *typed))
    except rs.InputError as error:
        row = bisect_left(
            range(len(typed)), True, key=lambda end: not _can_apply(graph, (*before, *typed[:end]))
        )
        problem(f"Row {row}: {error} None of these rows was applied.")
        return False
    return True


def _can_apply(graph: rs.Graph, wanted: Edits) -> bool:
    try:
        edit_graph(graph, wanted)
    except rs.InputError:
        return False
    return True


def show_tables() -> None:
    """Show a box to type or paste new edits into, and the edits so far, which can be changed."""
    work, nodes = session().work, session().graph.nodes
    edits = work.edits
    typed = link.control(
        st.text_area,
        "Or type or paste edits, one a line: the action, its nodes, and any weight",
        "typed-edits",
        work.draft,
        partial(setattr, work, "draft"),
        placeholder=f"add node, new\nadd edge, new, {nodes[0]}\nremove node, {nodes[-1]}",
    )
    if st.button("Apply these edits") and _apply(_typed_rows(typed), edits):
        work.draft = ""
        st.rerun()
    show_refusal("edits")
    if edits:
        caption("The edits so far. Change a cell, or delete a row.")
        shown, key = table(edits), f"edits:{session().serial}:{hash(edits)}"
        look: dict[str, Any] = {"column_config": COLUMNS, "hide_index": True, "placeholder": ""}
        changed = st.data_editor(shown, num_rows="delete", key=key, **look)
        cells = changed.astype(object).where(changed.notna() & (changed != ""), None)
        if not changed.equals(shown) and _apply(cells.to_numpy(), ()):
            st.rerun()
