"""The dialog that brings in a visitor's table of timed edges, or their several graphs."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

import rolescope as rs
from pages.common import link, session
from pages.session.sources import File, Source
from pages.widgets import caption, reading, upload
from rolescope.io.read.snapshots.files import short_names
from rolescope.io.read.snapshots.order import in_time_order

UPLOADED = "files"
Options = dict[str, Any]


@dataclass
class Uploaded:
    """The visitor's files in order, their table of labels, and how to read each."""

    files: tuple[File, ...] = ()
    options: Options = field(default_factory=dict)
    labels: File | None = None
    label_options: Options = field(default_factory=dict)


def uploaded() -> Uploaded:
    """Return what the visitor has uploaded, which lasts for the whole visit."""
    return session().store("snapshots", Uploaded)


def _in_order(earlier: tuple[File, ...], new: list[File]) -> tuple[File, ...]:
    """Add new files to the earlier ones, in place of any of their name, and show the order."""
    by_name = {file.name: file for file in (*earlier, *new)}
    files = list(by_name.values())
    with suppress(rs.InputError):
        if new and (order := in_time_order(labels := short_names(list(by_name)))):
            files = [files[labels.index(label)] for label in order]
    if len(files) < 2:
        return tuple(files)
    places, key = range(len(files)), f"series:order:{[file.digest for file in files]}"
    label = "From first to last. Remove a file and add it again to move it to the end"
    chosen = st.multiselect(label, places, places, lambda at: files[at].name, key=key)
    return tuple(files[at] for at in chosen)


@st.dialog("Compare your own graphs", width="medium", on_dismiss=upload.close)
def dialog() -> None:
    """Ask for the files, their order, how to read them, and labels."""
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
    alike = " All files are read in the same way." * (len(files) > 1)
    caption(f"The start of {first.title}.{alike}")
    key = f"series:{files[0].digest}:{first.options}"
    trial, labels = reading.controls(first, key, folded=True), upload.labels_file("series:labels")
    if not (labels or new) and held.labels and st.checkbox("Keep the earlier labels", True):
        labels = held.labels
    start = held.label_options if labels == held.labels else {}
    keyed = reading.label_options(labels, trial.graph, key, start) if labels else {}
    if reading.accepted("Compare", key, trial):
        if files != held.files:
            link.update(**dict.fromkeys(["cut", "every", "shared", "between"]))
            session().select([])
        held.files, held.options = files, trial.options
        held.labels, held.label_options = labels, keyed
        upload.close()
        link.update(series=UPLOADED)
        st.rerun()
