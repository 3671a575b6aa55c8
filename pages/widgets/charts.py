"""The linked chart: a figure, a sentence on how to read it, and ways to save it."""

from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

import rolescope as rs
from pages.common import link, session
from pages.common.text import caption
from pages.widgets.tables import Table, download, save_menu
from rolescope.core.arrays import Ints
from rolescope.io.write.images import find_browser
from rolescope.plots.chart import as_seen, chart_data, chart_script
from rolescope.plots.style import caption as add_caption
from rolescope.plots.style import sentences, stamp

MAIN = "clamp(300px, min(100vh - 20.5rem, max(40vw, 440px)), 800px)"
"""A height that keeps a chart under one row of controls, and its sentence, above the fold."""
UNDER_TABS = "clamp(320px, 100vh - 365px, 740px)"
"""The same, under one row of controls and one of tabs."""

WIDTHS = {85: "One column, 85 mm", 180: "Two, 180 mm"}

_mount = Path(__file__).with_name("chart.js").read_text("utf-8")
_chart = st.components.v2.component("chart", js=f"{chart_script()}\n{_mount}", isolate_styles=False)


def chart(
    figure: go.Figure,
    name: str,
    reading: str,
    table: Table,
    *,
    height: int | str = 320,
    nodes: pd.Index | None = None,
    groups: Callable[[], Ints] | None = None,
    view: Hashable = None,
    note: str = "",
    about: str = "",
    subject: str | None = None,
    legend: bool = True,
    controls: Callable[[], object] | None = None,
) -> None:
    """Show a figure.

    Args:
        name: Lower-case words and hyphens, unique in the app. It names the saved files too.
        reading: One plain sentence on how to read the figure. Users' text is safe here.
        table: The figure's data, or a function that makes it when it is asked for.
        nodes: The names that ``customdata`` counts. With them, a click or lasso selects nodes.
        groups: Gives, for each graph row, a number shared by the nodes that one marker stands for.
        view: Zoom survives until this or the graph changes.
        note: That the data is an estimate or a sample, to go on the figure and into saved files.
        about: The settings behind the figure, such as α, for its caption when it is saved.
        subject: What that caption calls the graph, if the figure is not of the current one.
        legend: Whether the legend shows on the page. A saved figure always has it.
        controls: Shows small controls beside the Save menu.
    """
    key = f"chart:{name}"

    def pick() -> None:
        if nodes is not None and (picked := st.session_state[key].get("picked")):
            rows = np.intersect1d(picked["rows"], np.arange(len(nodes))).astype(np.int64)
            if groups is not None:
                markers = groups()
                rows = np.flatnonzero(np.isin(markers, markers[rows]))
            session().pick(
                nodes[rows], add=bool(picked.get("add")), click=bool(picked.get("click"))
            )

    words = sentences(session().current.title if subject is None else subject, about)
    data = chart_data(
        stamp(figure, note),
        name,
        reading,
        height=f"{height}px" if isinstance(height, int) else f"calc({height} - var(--room, 0px))",
        selectable=nodes is not None,
        legend=legend,
        view=f"{session().serial} {view}",
        scale=1.3 if link.value("present", False) else 1,
        about=words,
    )
    with st.container(gap="xsmall"):
        state = _chart(key=key, data=data, on_picked_change=pick, on_seen_change=lambda: None)

        def pictures() -> None:
            saved = add_caption(go.Figure(figure), words)
            _pictures(as_seen(saved, state.get("seen")), name)

        with st.container(horizontal=True, wrap=False):
            caption(reading)
            if controls:
                controls()
            save_menu(name, table, pictures, note)


def make_room(rem: float = 2.75) -> None:
    """Shorten the charts that fill the screen, since a notice or more stands above them."""
    st.html(f"<style>:root {{ --room: {rem}rem }}</style>")


def _pictures(figure: go.Figure, name: str) -> None:
    """Show the buttons that save a figure. The browser answers those of SVG and PNG itself."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Figure", width="content")
        width = link.control(
            st.segmented_control,
            "Width",
            f"print:{name}",
            link.value("print", 85, WIDTHS.__contains__),
            lambda chosen: link.update(print=chosen),
            WIDTHS,
            label_visibility="collapsed",
        )
    with st.container(horizontal=True, gap="xsmall"):
        for format in ("svg", "png"):
            st.button(format.upper(), key=f"picture-{format}-{width}-{name}")
        try:
            find_browser()
            download(name, "pdf", partial(rs.figure_bytes, figure, "pdf", width_mm=width))
        except rs.InputError:
            st.button("PDF", disabled=True, help="The server needs Chromium, Chrome or Edge.")
        download(name, "html", partial(rs.figure_html, figure))
