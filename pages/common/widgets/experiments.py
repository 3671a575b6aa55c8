"""What the views of the papers' experiments share: a choice of several methods."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from pages.common.state import link, settings
from rolescope.methods.base import Method
from rolescope.methods.registry import METHODS

UNDER_TABS = "clamp(320px, 100vh - 365px, 740px)"
"""A height that keeps a chart above the fold, under one row of controls and one of tabs."""
NAMED_TITLES = {name: f"{title} ({name})" for name, title in settings.METHOD_TITLES.items()}
"""For the Methods page, which alone gives the methods' own names."""


def methods_choice(
    key: str,
    default: list[str],
    most: int = len(METHODS),
    titles: dict[str, str] = settings.METHOD_TITLES,
) -> list[str]:
    """Show a choice of several methods, and return their names."""
    about = settings.ABOUT_METHODS
    return list(link.choices("Methods", key, titles, default, max_selections=most, help=about))


def with_titles(figure: go.Figure, table: pd.DataFrame) -> go.Figure:
    """Give the methods of this table their plain titles in its figure."""
    titles = {label: settings.titled(label) for label in table["method"].unique()}
    for trace in figure.data:
        trace.name = titles.get(trace.name, trace.name)
    for heading in figure.layout.annotations:
        if (label := heading.text.removeprefix("<b>").removesuffix("</b>")) in titles:
            heading.text = heading.text.replace(label, titles[label])
    return figure.update_yaxes(labelalias=titles)


def methods_code(methods: list[Method]) -> str:
    """Return the list of these methods in Python."""
    return f"[{', '.join(map(settings.code, methods))}]"


def decimals(*columns: str) -> dict[str, object]:
    """Return a ``column_config`` that shows these columns to three decimals."""
    return {column: st.column_config.NumberColumn(format="%.3f") for column in columns}
