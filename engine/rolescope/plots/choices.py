"""What a one-call figure's options ask for: colours, sizes, selected nodes and a layout."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import TypeAlias

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.analysis.maps.layout import Layout, drawable, neighbourhood, surroundings
from rolescope.analysis.maps.layout_kinds import lay_out_as, layout_kinds
from rolescope.analysis.roles.report import RoleReport
from rolescope.analysis.roles.traits import node_traits, telling_traits
from rolescope.core.arrays import Ints
from rolescope.core.caching import once_per_graph
from rolescope.core.graph import Graph
from rolescope.core.wording import count
from rolescope.errors import InputError
from rolescope.plots.colouring import Colouring, by_number, by_role, by_value
from rolescope.plots.style import caption

Measure: TypeAlias = str | pd.Series
"""A trait such as ``degree``, a node attribute (``@name`` if a trait has its name), or a series."""
Colours: TypeAlias = Measure | RoleReport | Colouring
"""What colours nodes: a measure, a report's roles, or colours that are already chosen."""
Names: TypeAlias = Iterable[Hashable] | None
NOTHING: Ints = np.empty(0, np.int64)


@once_per_graph
def traits_of(graph: Graph) -> pd.DataFrame:
    """Return the traits by which figures size nodes, and explain roles and axes."""
    return node_traits(graph)[telling_traits(graph)]


def measure_of(graph: Graph, choice: Measure) -> pd.Series:
    """Return a named value for every node."""
    if isinstance(choice, pd.Series):
        graph.rows(choice.index)
        return choice.reindex(graph.index).rename(choice.name or "value")
    if choice == "degree":
        return pd.Series(graph.degrees, graph.index, name=choice)
    columns = {f"{at}{name}": own for name, own in graph.attributes.items() for at in ("", "@")}
    if not choice.startswith("@"):
        columns |= dict(node_traits(graph).items())
    if choice not in columns:
        known = ", ".join(name for name in columns if not name.startswith("@"))
        raise InputError(f"Nodes have no {choice!r}. Choose from: {known}.")
    return columns[choice]


def size_of(graph: Graph, choice: Measure) -> pd.Series:
    """Return the numbers that the areas of markers follow."""
    values = measure_of(graph, choice)
    if not pd.api.types.is_numeric_dtype(values):
        raise InputError(f"Sizes need numbers, and {values.name!r} holds others. Colour by it.")
    return values.astype(float)


def colouring_of(graph: Graph, choice: Colours) -> Colouring:
    """Return the colours that ``colour_by`` asks for."""
    if isinstance(choice, RoleReport):
        if choice.graph.nodes != graph.nodes:
            raise InputError("These roles are those of another graph. Find the roles of this one.")
        return role_colouring(choice)
    if isinstance(choice, pd.Series):
        values = measure_of(graph, choice)
        return by_value(str(values.name), values)
    return choice if isinstance(choice, Colouring) else _named_colouring(graph, choice)


def role_colouring(report: RoleReport) -> Colouring:
    """Return the roles' colours and names."""
    misfits = report.embedding.rows[~report.fits]
    return replace(by_role(report.codes, report.names), misfits=misfits)


@once_per_graph
def _named_colouring(graph: Graph, name: str) -> Colouring:
    if name == "degree":
        return by_number("Degree", graph.degrees)
    values = measure_of(graph, name)
    return by_value(f"{values.name}" + " (attribute)" * (name.lower() == "@degree"), values)


def focus_of(graph: Graph, selected: Ints) -> int:
    """Return the first selected row or, with none, that of highest degree."""
    return int(selected[0] if len(selected) else graph.degrees.argmax())


def layout_of(graph: Graph, focus: int, kind: str | None = None) -> Layout:
    """Lay out the whole graph or, if it is too large, the nodes nearest to the row ``focus``.

    ``kind`` is a layout's name, or ``auto`` for the best suited; by default, the best with lines.
    """
    if kind is None or kind == "auto":
        kind = next(each for each in layout_kinds(graph) if kind or each != "matrix")
    return _layout(graph, kind, None if drawable(graph) else focus)


@once_per_graph
def _layout(graph: Graph, kind: str, focus: int | None) -> Layout:
    return lay_out_as(graph, kind, None if focus is None else neighbourhood(graph, focus))


surroundings_of = once_per_graph(surroundings)


def about_part(graph: Graph, layout: Layout) -> str:
    """Say what part of the graph is drawn, if it is not all."""
    if len(layout.rows) == len(graph):
        return ""
    centre = str(graph.nodes[layout.rows[0]])[:30]
    return f"The graph is too large to draw: these {len(layout.rows)} nodes are nearest {centre}."


def captioned(figure: go.Figure, graph: Graph, title: str, *about: str) -> go.Figure:
    """Begin a figure's caption with which graph it shows, and then any more about it."""
    sizes = f"{count(len(graph), 'node')}, {count(graph.edge_count, 'edge')}"
    return caption(figure, f"{title}: {sizes}" if title else sizes, *about)


def rows_of(graph: Graph, select: Names) -> Ints:
    """Return the rows of the selected nodes."""
    return graph.rows([] if select is None else select)
