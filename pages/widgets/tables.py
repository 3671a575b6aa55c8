"""Tables, and the menus that save them. Files are made only when asked for."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.common import jobs, session
from pages.common.text import caption, explaining
from rolescope.core.notes import PARTIAL, notes_of, with_notes
from rolescope.io.write import files as write

Table: TypeAlias = pd.DataFrame | Callable[[], pd.DataFrame]
MAX_CELLS_AT_ONCE = 200_000
TITLES = {"xlsx": "Excel", "parquet": "Parquet", "word2vec": "word2vec", "graphml": "GraphML"}
"""The formats that are not called by their endings in capitals."""


def download(name: str, format: str, make: Callable[[], bytes | str], label: str = "") -> None:
    """Show a button that saves what ``make`` returns, which runs outside the page's script."""
    file = f"{name}.{'emb' if format == 'word2vec' else format}"
    label = label or TITLES.get(format, format.upper())
    st.download_button(label, make, file, key=f"save:{name}:{format}", on_click="ignore")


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
    with body, explaining():
        frame = table() if callable(table) else table
        for held in notes_of(frame):
            note = note.replace(held, "").strip()
        frame = with_notes(frame, [note])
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
    work = partial(write.table_bytes, frame, "xlsx")
    job = session().jobs.get("workbook")
    if (job and job.key == key) or st.button(TITLES["xlsx"], key=f"workbook:{name}"):
        with menu:
            if data := jobs.result("Writing the Excel file", work, key=key, slot="workbook"):
                download(name, "xlsx", partial(bytes, data), "Save the Excel file")


def show_table(
    frame: pd.DataFrame, name: str, reading: str = "", whole: Table | None = None, **options: Any
) -> None:
    """Show a table with a sentence and a Save menu. Keywords go to ``st.dataframe``.

    ``whole`` is what the menu saves, if only a part of it is shown. With ``places``, fractions
    show to so many decimals.
    """
    if places := options.pop("places", 0):
        fixed = st.column_config.NumberColumn(format=f"%.{places}f")
        fractions = dict.fromkeys(frame.select_dtypes("float"), fixed)
        options["column_config"] = fractions | options.get("column_config", {})
    reading += f" {PARTIAL}" * (PARTIAL in notes_of(frame))
    with st.container(gap="xsmall"):
        st.dataframe(frame, **options)
        with st.container(horizontal=True, wrap=False):
            caption(reading)
            save_menu(name, frame if whole is None else whole)


def node_table(
    frame: pd.DataFrame, name: str, reading: str, most: int = 0, first: Iterable = (), **more: Any
) -> None:
    """Show a table indexed by node name, whose ticked rows are the selected nodes.

    Of a table longer than ``most``, only the first rows and the selected nodes are listed. The
    names in ``first`` lead the selection once a row is ticked.
    """
    session().used.setdefault("nodes", frame.index.unique())
    key, selected, whole = f"table:{name}", session().selection, frame
    if 0 < most < len(frame):
        frame = frame[frame.index.isin(selected) | (np.arange(len(frame)) < most)]
        reading += f" The first {most:,} of {len(whole):,} are listed, and any that you select."
    ticked = np.flatnonzero(frame.index.isin(selected)).tolist()

    def on_screen() -> list[int]:
        return sorted(st.session_state[key]["selection"]["rows"]) if key in st.session_state else []

    def tick() -> None:
        if on_screen() != ticked:
            unticked = frame.index[sorted({*ticked} - {*on_screen()})]  # A name may have many rows.
            now = frame.index[on_screen()].difference(unticked, sort=False)
            session().select([*first, *selected[selected.isin(now)], *now])

    # Streamlit's ticks belong to positions, which hold other nodes once the table changes.
    if on_screen() != ticked:
        st.session_state[key] = {"selection": {"rows": ticked}}
    show_table(frame, name, reading, whole, **{"height": 250, "key": key, "on_select": tick} | more)
