"""Bringing in a visitor's file, and overriding how any graph is read."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

import rolescope as rs
from pages.common import link, session
from pages.common.text import caption, explaining, problem
from pages.session.session import OWN
from pages.session.sources import File, NamedGraph, Source
from pages.widgets import reading

CURRENT = "current"
"""The choice of whichever graph the sidebar shows."""


def button(label: str, key: str, dialog: Callable[[], object], **options: Any) -> None:
    """Show a button that opens a dialog, which the frame then shows until :func:`close`."""
    opening = partial(setattr, session(), "dialog", dialog)
    st.button(label, f"upload-{key}", on_click=opening, icon=":material/upload:", **options)


def close() -> None:
    """Close the dialog."""
    session().dialog = None


def labels_file(key: str) -> File | None:
    """Ask for a table of labels."""
    about = "Labels, if you have them: a table with a column of node names"
    sent = st.file_uploader(about, key=key)
    return File(sent.name, sent.getvalue()) if sent else None


@st.dialog("Open your own graph", width="medium", on_dismiss=close)
def dialog(into: str = "") -> None:
    """Ask for a graph, for labels, or both: for the sidebar, or the choice called ``into``."""
    visit = session()
    by_file, by_paste = st.tabs(["Upload", "Paste"], key="upload:how", on_change="rerun")
    about = "Graph file: a table of edges, a spreadsheet, a matrix, GraphML, GEXF, GML and more"
    sent = by_file.file_uploader(about, key="upload:file")
    example = "ann bob\nbob cy\ncy ann"
    typed = by_paste.text_area("One edge a line", placeholder=example, key="upload:text")
    file = File(sent.name, sent.getvalue()) if by_file.open and sent else None
    file = File("pasted.txt", typed.encode()) if by_paste.open and typed else file
    name = visit.values.spelt().get(into, OWN) if into else CURRENT
    name = visit.name if name == CURRENT else name
    key, trial, graph = f"upload:{sent.file_id if by_file.open and sent else ''}", None, None
    if file:
        new = Source(file.name, file, {} if into else visit.options_for(file))
        trial = reading.controls(new, key, folded=True)
        graph = trial.graph
    labels = labels_file("upload:labels")
    if not file and name != OWN:
        caption(f"Without a graph file, labels are added to {visit.source(name).title}.")
        graph = visit.named(name).graph if labels else None
    keyed = reading.label_options(labels, graph, key, {}) if labels else {}
    action = "Add the labels" if labels and not file else "Open the graph"
    if not reading.accepted(action, key, trial):
        return
    with explaining(), st.spinner("Reading…"):
        if file and trial:
            opened = visit.open(Source(file.name, file, trial.options, labels, keyed))
            if into:
                link.update(**{into: opened})
            else:
                visit.show(opened, keep_selection=False)
        elif labels and name != OWN:
            visit.reread(name, labels=labels, label_options=keyed)
        else:
            raise rs.InputError(
                "There is no graph to open yet. Choose a file, or paste one edge a line."
            )
        close()
        st.rerun()


def overrides(named: NamedGraph, place: str = "graph") -> None:
    """Show how a graph was read, and read it again as soon as a control changes."""
    key, source = f"reading:{place}:{named.serial}", named.source
    trial, labels, keyed = reading.controls(source, key), source.labels, {}
    if labels:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if st.button("Remove the labels", key=f"{key}:remove"):
                labels = None
            else:
                keyed = reading.label_options(labels, named.graph, key, source.label_options)
    changes: dict[str, Any] = {"options": trial.options, "labels": labels, "label_options": keyed}
    if not trial.error and replace(source, **changes) != source:
        with explaining(), st.spinner("Reading…"):
            session().reread(named.name, **changes)
            st.rerun()


def after_failure(failure: Exception) -> None:
    """Say why the current graph failed. That of ``rolescope FILE`` may be read another way."""
    visit, top, trial = session(), st.container(), None
    if visit.name in visit.own:
        trial = reading.controls(visit.source(visit.name), "reading:failed")
        if reading.accepted("Open the graph", "reading:failed", trial):
            visit.reread(visit.name, options=trial.options)
            st.rerun()
    if not (trial and trial.error):
        with top:
            problem(failure)
