"""The current graph."""

from collections.abc import Iterable

from pages.common.state.session.sources import NamedGraph
from pages.common.state.visitor import session
from rolescope.core.graph import Graph
from rolescope.core.notes import caveats


def current() -> NamedGraph:
    """Return the graph that the sidebar chose, with its title and source."""
    return session().current


def graph() -> Graph:
    """Return the current graph."""
    return current().graph


def caveat(notes: Iterable[str]) -> str:
    """Return the notes that a figure must show: all but those on how the graph was read."""
    return caveats(notes, graph().notes)
