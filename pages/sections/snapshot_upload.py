"""The dialog that brings in a visitor's table of timed edges, or their several graphs."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from pages.common.runtime import jobs
from pages.common.state import link, selection
from pages.common.state.memory import store
from pages.common.state.session.sources import File, Source
from pages.common.widgets import reading
from pages.common.widgets.text import caption, problem
from rolescope.errors import InputError
from rolescope.io.read.snapshots.files import short_names
from rolescope.io.read.snapshots.order import in_time_order

OWN = "files"
Options = dict[str, Any]


@dataclass
class Uploaded:
    """The visitor's files in order, how to read them, and whether the dialog is open."""

    files: tuple[File, ...] = ()
    options: Options = field(default_factory=dict)
    labels: File | None = None
    asking: bool = False


def uploaded() -> Uploaded:
    """Return what the visitor has uploaded, which lasts for the whole visit."""
    return store("snapshots", Uploaded)


def _ask(asking: bool) -> None:
    uploaded().asking = asking


def button() -> None:
    """Show the button that opens the dialog, and the dialog for as long as it is open."""
    label = "Files" if uploaded().files else "Upload"
    st.button(label, icon=":material/upload:", on_click=_ask, args=(True,), key="upload-series")
    if uploaded().asking:
        jobs.hold_results(True)
        _dialog()


def _in_order(earlier: tuple[File, ...], new: list[File]) -> tuple[File, ...]:
    """Add new files to the earlier ones, in place of any of their name, and show the order."""
    by_name = {file.name: file for file in (*earlier, *new)}
    files = list(by_name.values())
    with suppress(InputError):
        if new and (order := in_time_order(labels := short_names(list(by_name)))):
            files = [files[labels.index(label)] for label in order]
    if len(files) < 2:
        return tuple(files)
    places, key = range(len(files)), f"series:order:{[file.digest for file in files]}"
    label = "From first to last. Remove a file and add it again to move it to the end"
    chosen = st.multiselect(label, places, places, lambda at: files[at].name, key=key)
    return tuple(files[at] for at in chosen)


@st.dialog("Compare your own graphs", width="medium", on_dismiss=lambda: _ask(False))
def _dialog() -> None:
    held = uploaded()
    sent = st.file_uploader(
        "A table of edges with a column of times or categories, a dynamic GEXF, or several graphs",
        accept_multiple_files=True,
        key="series:files",
    )
    if not (files := _in_order(held.files, [File(each.name, each.getvalue()) for each in sent])):
        return
    new = not set(files) & set(held.files)
    first = Source(files[0].name, files[0], {} if new else held.options)
    caption(
        f"The start of {first.title}." + " All files are read in the same way." * (len(files) > 1)
    )
    key = f"series:{files[0].digest}:{first.options}"
    trial = reading.controls(first, key, ignore_weights=False, folded=True)
    if trial.error:
        problem(str(trial.error))
    table = st.file_uploader(
        "Labels, if you have them: a table with a column of node names", key="series:labels"
    )
    labels = File(table.name, table.getvalue()) if table else None
    if not (labels or new) and held.labels and st.checkbox("Keep the earlier labels", True):
        labels = held.labels
    keyed = reading.label_options(labels, trial.graph, key, first.options) if labels else {}
    if st.button("Compare", type="primary", key="series:open", disabled=bool(trial.error)):
        if files != held.files:
            link.update(**dict.fromkeys(["cut", "every", "shared", "between"]))
            selection.select_names([])
        held.files, held.options = files, trial.options | keyed
        held.labels, held.asking = labels, False
        link.update(series=OWN)
        st.rerun()
