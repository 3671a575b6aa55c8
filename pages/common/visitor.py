"""The session of the visitor for whom a page is running, and their cache of results."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from pages.session.session import Session

T = TypeVar("T")


def session() -> Session:
    """Return this visitor's session."""
    return st.session_state["session"]


def remember(
    compute: Callable[..., T], *arguments: Any, slot: str = "", keep: int = 1, lasting: bool = False
) -> T:
    """Return ``compute(*arguments)``, reusing the function's last ``keep`` results.

    Each ``slot`` keeps its own. They go when the current graph changes, unless ``lasting``.
    """
    cache = session().lasting_cache if lasting else session().cache
    held = cache.setdefault((compute.__module__, compute.__qualname__, slot), [])
    key = (getattr(compute, "__self__", None), arguments)
    entry = next((each for each in held if each[0] == key), None) or (key, compute(*arguments))
    held[:] = [*(each for each in held if each is not entry), entry][-keep:]
    return entry[1]
