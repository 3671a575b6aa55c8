"""The session of the visitor for whom a page is running."""

import os
from collections.abc import Mapping
from pathlib import Path

import streamlit as st

from pages.common.state.session.session import Session
from pages.common.state.session.sources import File, build

_build_for_all = st.cache_resource(max_entries=6, show_spinner="Getting the graph…")(build)


def begin(page: str, link: Mapping[str, str]) -> None:
    """Start this visitor's session from the address that they opened."""
    path = os.environ.get("ROLESCOPE_OPEN")
    opened = File(Path(path).name, Path(path).read_bytes()) if path else None
    st.session_state["session"] = Session(link, opened, _build_for_all, page)


def session() -> Session:
    """Return this visitor's session."""
    return st.session_state["session"]


def used() -> set[str]:
    """Return what the running page has read of the sidebar: ``walk``, ``scale`` and ``nodes``."""
    return st.session_state.setdefault("sidebar used", set())
