"""Controls that keep only some of a file's rows."""

from collections.abc import Callable
from typing import Any

import pyarrow as pa
import streamlit as st

from pages.common.text import caption
from rolescope.core.reading import Filter
from rolescope.io.read.preview import Trial

_TESTS = {"in": "is", "not in": "is not", ">=": "≥", "<=": "≤", ">": ">", "<": "<"}
_MOST_OFFERED = 500


def filter_controls(trial: Trial, key: str, keep: Callable[[tuple[Filter, ...]], None]) -> None:
    """Show the filters in force, with a way to add one. ``keep`` gets them when they change."""
    filters = trial.reading.filters
    for at, test in enumerate(filters):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(str(test))
            others = filters[:at] + filters[at + 1 :]
            st.button("Remove", key=f"{key}:remove:{at}", on_click=keep, args=(others,))
    if not (listing := trial.whole):
        return
    if filters and trial.kept:
        caption(next(note for note in trial.kept.notes if note.startswith("Filters ")))
    columns, key = listing.all_columns(), f"{key}:filter:{len(filters)}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        box: dict[str, Any] = {"index": None, "placeholder": "Any column", "width": 150}
        name = st.selectbox("Keep rows where", list(columns), key=f"{key}:column", **box)
        if name is None:
            return
        comparison = st.selectbox(
            "Test", _TESTS, format_func=_TESTS.__getitem__, key=f"{key}:test", width=90
        )
        cells = columns[name]().cast(pa.string()).drop_null().unique()[:_MOST_OFFERED].to_pylist()
        if comparison.endswith("in"):
            box = {"accept_new_options": True, "key": f"{key}:{name}:values", "width": 200}
            st.multiselect("Values", cells, **box)
        else:
            box = {"placeholder": "5 or 2024-01-31", "key": f"{key}:{name}:value", "width": 160}
            st.text_input("Value", **box)

        def add() -> None:
            if typed := st.session_state[box["key"]]:  # A click also sends what was just typed.
                keep((*filters, Filter(name, comparison, typed)))

        st.button("Add the filter", key=f"{key}:add", on_click=add)
