"""What the views of the papers' experiments share: a choice of several methods."""

import streamlit as st

from pages.common import link, settings
from pages.common.text import caption, notice
from rolescope.graph import Graph
from rolescope.methods.base import Method
from rolescope.methods.registry import METHODS

UNDER_TABS = "clamp(320px, 100vh - 365px, 740px)"
"""A height that keeps a chart above the fold, under one row of controls and one of tabs."""


def methods_choice(key: str, default: list[str], most: int = len(METHODS)) -> list[str]:
    """Show a choice of the sidebar's PPR and other methods, and return their names."""
    titles = {name: name for name in METHODS if name != "ppr-log"} | {settings.SIDEBAR_PPR: "PPR"}
    return list(link.choices("Methods", key, titles, default, max_selections=most))


def usable_methods(graph: Graph, names: list[str], seed: int) -> list[Method]:
    """Return the named methods, and say what this graph has that they cannot use."""
    if not names:
        notice("Choose at least one method.")
    methods = [settings.current().method(name, seed) for name in names]
    for method in methods:
        method.check(graph)
    if remarks := [remark for method in methods for remark in method.notes(graph)]:
        caption(" ".join(remarks))
    return methods


def methods_code(names: list[str], seed: int) -> str:
    """Return the list of these methods in Python."""
    calls = (f"rs.make_method({settings.current().arguments(name)}, seed={seed})" for name in names)
    return f"[{', '.join(calls)}]"


def decimals(*columns: str) -> dict[str, object]:
    """Return a ``column_config`` that shows these columns to three decimals."""
    return {column: st.column_config.NumberColumn(format="%.3f") for column in columns}
