"""Bringing in a visitor's file, and overriding how any graph is read."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from pages.common.runtime import jobs
from pages.common.state import link
from pages.common.state.memory import store
from pages.common.state.session.session import OWN
from pages.common.state.session.sources import LABEL_OPTIONS, File, NamedGraph, Source
from pages.common.state.visitor import session
from pages.common.widgets import reading
from pages.common.widgets.text import caption, problem
from rolescope.errors import ColumnError, InputError, WeightError


def _explain(error: InputError, key: str) -> None:
    problem(error.problem if isinstance(error, WeightError | ColumnError) else error)
    if isinstance(error, WeightError):
        retry = {f"{key}:ignore": True}
        st.button("Ignore weights", type="primary", on_click=st.session_state.update, args=(retry,))


def _attempt(read: Callable[[], object], key: str) -> None:
    """Read and rerun, or say why not and leave everything as it was."""
    try:
        with st.spinner("Reading…"):
            read()
    except InputError as error:
        _explain(error, key)
    else:
        st.rerun()


def _asked() -> dict[str, str]:
    """Return, while the dialog is open, the setting that is to name the graph."""
    return store("upload dialog", dict)


def button(label: str, into: str = "graph", **options: Any) -> None:
    """Show a button that opens the dialog, for the current graph or the choice called ``into``."""
    opening: dict[str, Any] = {
        "on_click": _asked().update,
        "kwargs": {"into": into},
        "key": f"upload-{into}",
    }
    st.button(label, icon=":material/upload:", **opening, **options)


def show_dialog() -> None:
    """Show the dialog if it is open. Every run of a page must, or it would close."""
    jobs.hold_results(bool(_asked()))
    if _asked():
        _dialog(_asked()["into"])


@st.dialog("Open your own graph", width="medium", on_dismiss=lambda: _asked().clear())
def _dialog(into: str) -> None:
    """Ask for a file or pasted text, for labels, or for both."""
    visit = session()
    by_file, by_paste = st.tabs(["Upload", "Paste"], key="upload:how", on_change="rerun")
    sent = by_file.file_uploader(
        "Graph file: a table of edges, a spreadsheet, a matrix, GraphML, GEXF, GML and more",
        key="upload:file",
    )
    typed = by_paste.text_area(
        "One edge a line", placeholder="ann bob\nbob cy\ncy ann", key="upload:text"
    )
    file = File(sent.name, sent.getvalue()) if by_file.open and sent else None
    file = File("pasted.txt", typed.encode()) if by_paste.open and typed else file
    name = visit.name if into == "graph" else visit.values.spelt().get(into, OWN)
    name = visit.name if name == "current" else name
    key, new = f"upload:{sent.file_id if by_file.open and sent else ''}", None
    ignore, error, graph = st.session_state.pop(f"{key}:ignore", False), None, None
    if file:
        new = Source(file.name, file, visit.options_for(file) if into == "graph" else {})
        trial = reading.controls(new, key, ignore_weights=ignore, folded=True)
        new, error, graph = replace(new, options=trial.options), trial.error, trial.graph
        if error:
            _explain(error, key)
    table = st.file_uploader(
        "Labels, if you have them: a table with a column of node names", key="upload:labels"
    )
    labels = File(table.name, table.getvalue()) if table else None
    if not file and name != OWN:
        caption(f"Without a graph file, labels are added to {visit.source(name).title}.")
        graph = visit.graph(name).graph if labels else None
    keyed = reading.label_options(labels, graph, key, {}) if labels else {}

    def read() -> None:
        if new is None:
            visit.reread(name, labels=labels, options=_without_key(visit.source(name)) | keyed)
        else:
            opened = visit.open(replace(new, options={**new.options, **keyed}, labels=labels))
            if into == "graph":
                visit.show(opened, keep_selection=False)
            else:
                link.update(**{into: opened})
        _asked().clear()

    action = "Add the labels" if labels and not file else "Open the graph"
    if (st.button(action, type="primary", key="upload:open") or ignore) and not error:
        if new or (labels and name != OWN):
            _attempt(read, key)
        else:
            problem("There is no graph to open yet. Choose a file, or paste one edge a line.")


def _without_key(source: Source) -> dict[str, Any]:
    return {name: value for name, value in source.options.items() if name not in LABEL_OPTIONS}


def overrides(named: NamedGraph, place: str = "graph") -> None:
    """Show how a graph was read, and read it again as soon as a control changes."""
    key, source = f"reading:{place}:{named.serial}", named.source
    ignore = st.session_state.pop(f"{key}:ignore", False)
    changed = replace(source, options=reading.controls(source, key, ignore_weights=ignore).options)
    if source.labels:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            removed = st.button("Remove the labels", key=f"{key}:remove")
            keyed = reading.label_options(source.labels, named.graph, key, source.options)
        kept = replace(changed, options={**changed.options, **keyed})
        changed = replace(changed, labels=None) if removed else kept
    if changed != source:
        parts = {"options": changed.options, "labels": changed.labels}
        _attempt(lambda: session().reread(named.name, **parts), key)
