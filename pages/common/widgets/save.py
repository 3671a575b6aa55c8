"""Taking results away: tables, figures and the graph. Files are made only when asked for."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.common.runtime import jobs
from pages.common.widgets.text import caption, problem
from rolescope.core.notes import PARTIAL, notes_of, with_notes
from rolescope.errors import InputError
from rolescope.io.write import files as write

Table: TypeAlias = pd.DataFrame | Callable[[], pd.DataFrame]
MAX_CELLS_AT_ONCE = 200_000
TITLES = {
    "csv": "CSV",
    "xlsx": "Excel",
    "parquet": "Parquet",
    "npz": "NPZ",
    "word2vec": "word2vec",
    "graphml": "GraphML",
    "gexf": "GEXF",
    "html": "HTML",
    "pdf": "PDF",
}


def download(name: str, format: str, make: Callable[[], bytes | str], label: str = "") -> None:
    """Show a button that saves what ``make`` returns, which runs outside the page's script."""
    ending = "emb" if format == "word2vec" else format
    st.download_button(
        label or TITLES[format],
        make,
        f"{name}.{ending}",
        key=f"save:{name}:{format}",
        on_click="ignore",
    )


def save_menu(
    name: str,
    table: Table,
    pictures: Callable[[], None] | None = None,
    note: str = "",
    label: str = "Save",
) -> None:
    """Show a menu that saves a table and, by the buttons that ``pictures`` shows, a figure."""
    menu = st.popover(
        label, icon=":material/download:", type="tertiary", key=f"save-{name}", on_change="rerun"
    )
    # Sized while still empty, so that it opens upward where there is no room below.
    body = menu.container(height=165 if pictures else 75, width=390, border=False, gap="xsmall")
    if not menu.open:
        return
    try:
        frame = (table() if callable(table) else table).copy(deep=False)
    except InputError as error:
        with body:
            problem(error)
        return
    for held in notes_of(frame):
        note = note.replace(held, "").strip()
    frame = with_notes(frame, [note])
    with body:
        st.caption("Data")
        with st.container(horizontal=True, gap="xsmall"):
            for format in write.table_formats(frame):
                if format == "xlsx" and frame.size > MAX_CELLS_AT_ONCE:
                    _workbook(name, frame, menu)
                else:
                    download(name, format, partial(write.table_bytes, frame, format))
        if pictures:
            pictures()


def _workbook(name: str, frame: pd.DataFrame, menu: DeltaGenerator) -> None:
    """Show a button that starts a large Excel file, and at the menu's foot how that is going."""
    key = (name, frame.shape, *notes_of(frame), int(pd.util.hash_pandas_object(frame).sum()))
    job = jobs.find("workbook")
    if not (job and job.key == key) and not st.button(TITLES["xlsx"], key=f"workbook:{name}"):
        return
    with menu:
        made = jobs.background(
            "workbook",
            key,
            lambda progress: [write.table_bytes(frame, "xlsx", progress=progress)],
            "Writing the Excel file",
        )
        for data in made:
            download(name, "xlsx", partial(bytes, data), "Save the Excel file")


def show_table(
    frame: pd.DataFrame, name: str, reading: str = "", whole: Table | None = None, **options: Any
) -> Any:
    """Show a table with a sentence and a Save menu. Keywords go to ``st.dataframe``.

    ``whole`` is what the menu saves, if only a part of it is shown.
    """
    reading += f" {PARTIAL}" * (PARTIAL in notes_of(frame))
    with st.container(gap="xsmall"):
        result = st.dataframe(frame, **options)
        with st.container(horizontal=True, wrap=False):
            caption(reading)
            save_menu(name, frame if whole is None else whole)
    return result
