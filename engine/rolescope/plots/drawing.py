"""The drawing of a graph, and the distribution of its degrees."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.analysis.change.transfer import Transfer
from rolescope.analysis.maps.emphasis import diameters, naming_ranks
from rolescope.analysis.maps.layout import Layout
from rolescope.analysis.summary import Summary, degree_distribution
from rolescope.core.arrays import Ints
from rolescope.core.graph import Graph
from rolescope.core.limits import check_choice
from rolescope.io.convert import GraphLike, as_graph
from rolescope.plots import choices
from rolescope.plots.choices import NOTHING, Colours, Measure, Names
from rolescope.plots.colouring import Colouring
from rolescope.plots.edges import MOST_ARROWHEADS, edge_traces
from rolescope.plots.markers import Markers, framed, node_words, nodes_figure
from rolescope.plots.node_matrix import matrix_traces, placed
from rolescope.plots.style import GREY, caption, hint
from rolescope.plots.traces import bars, figure, scatter


def graph_figure(
    graph: GraphLike,
    kind: str = "drawing",
    *,
    colour_by: Colours = "degree",
    size_by: Measure = "degree",
    select: Names = None,
    layout: str = "auto",
    title: str = "",
) -> go.Figure:
    """Return a figure of a graph.

    Args:
        graph: A graph, or anything that converts to one.
        kind: ``drawing``; ``layers``, a drawing whose edges run down; or ``degrees``.
        colour_by: A trait, an attribute, a series indexed by node, or a report's roles.
        size_by: A trait, an attribute or a series, which the areas of nodes follow.
        select: The names of nodes to stress.
        layout: For a drawing: ``places``, the nodes' longitude and latitude, or x and y;
            ``matrix``; ``links``, by forces; ``layers``; or ``auto``, which suits the graph.
        title: The graph's name, for the caption of the saved figure.
    """
    graph = as_graph(graph)
    check_choice("figure", kind, ("drawing", "layers", "degrees"))
    if kind == "degrees":
        return choices.captioned(_degrees(degree_distribution(graph)["nodes"]), graph, title)
    selected, size = choices.rows_of(graph, select), choices.size_of(graph, size_by)
    focus = choices.focus_of(graph, selected)
    places = choices.layout_of(graph, focus, kind if kind == "layers" else layout)
    result = drawing(graph, places, choices.colouring_of(graph, colour_by), selected, size=size)
    return choices.captioned(result, graph, title, choices.about_part(graph, places))


def summary_figure(summary: Summary, *, title: str = "") -> go.Figure:
    """Return the distribution of the degrees of a graph that was summarised."""
    return graph_figure(summary.graph, "degrees", title=title)


def transfer_figure(transfer: Transfer, **options: Any) -> go.Figure:
    """Return the target graph coloured by predicted class. Options go to :func:`graph_figure`."""
    classes = transfer.table["class"].rename("Predicted class")
    return graph_figure(transfer.graph, colour_by=classes, **options)


def drawing(
    graph: Graph,
    layout: Layout,
    colouring: Colouring,
    selected: Ints = NOTHING,
    dim: bool = True,
    size: pd.Series | None = None,
) -> go.Figure:
    """Draw the laid-out nodes and edges.

    Args:
        graph: The graph.
        layout: The places of all its nodes, or of some.
        colouring: The colours of its nodes.
        selected: Rows that stand out, with their edges, and are named first.
        dim: Whether the other nodes then fade.
        size: A named measure of every node, which areas follow; by default, the degree.
    """
    layout, rows = placed(layout, colouring), layout.rows
    size = choices.size_of(graph, "degree") if size is None else size
    values, chosen = size.to_numpy()[rows], np.isin(rows, selected)
    sizes, extent, keys = diameters(values), layout.points, []
    if layout.kind == "places":  # Nothing moves these apart.
        sizes = np.maximum(0.65 * sizes, sizes.min())
    if layout.kind == "matrix":
        sizes = np.full(len(rows), np.clip(400 / len(rows), 5, 14))
        extent = np.array([[0, 0], [1.25 * len(rows), -len(rows)]])  # With room for names.
        edges = matrix_traces(layout, colouring, graph.directed)
    else:
        edges = edge_traces(layout, colouring, sizes, graph.directed, chosen)
        some = graph.directed and len(layout.sources) > MOST_ARROWHEADS
        keys = ["Thicker lines are heavier" * graph.weighted, "Arrows mark only some edges" * some]
    ranks = naming_ranks(values, graph.degrees[rows], colouring.codes[rows])
    markers = Markers(rows, layout.points, sizes, ranks, *node_words(graph, rows, size), chosen)
    x, y = (axis | {"visible": False} for axis in framed(extent, square=True))
    margin = {"l": 0, "r": 0, "b": 0, "t": 8}
    frame = {"xaxis": x, "yaxis": y | {"scaleanchor": "x"}, "margin": margin}
    result = nodes_figure(markers, colouring, rows, dim and bool(len(selected)), edges, **frame)
    caption(result, layout.about, f"Area shows {size.name}" * bool(np.ptp(sizes)), *keys)
    across, up = np.ptp(extent, axis=0)
    aspect = float(np.clip(up / (across or 1), 0.4, 1.1))
    return hint(result, aspect=aspect, rows=layout.kind == "matrix")


def _degrees(nodes: pd.Series) -> go.Figure:
    """Plot the nodes of each degree: as bars, or on log axes where degrees span a wide range."""
    degrees, counts = nodes.index.to_numpy(), nodes.to_numpy()
    hover = "%{y} of degree %{x}<extra></extra>"
    if degrees.max() <= 60:
        whole = {"tickformat": "d", "dtick": 1 if np.ptp(degrees) < 12 else None}
        drawn = bars(degrees, counts, hovertemplate=hover)
        return figure([drawn], "Degree", "Nodes", xaxis=whole, bargap=0.15)
    zero = f" ({counts[0]:,} nodes of degree 0 are off the axis)" if degrees[0] == 0 else ""
    drawn = scatter(degrees, counts, "markers", marker_color=GREY, hovertemplate=hover)
    log = {"type": "log", "dtick": 1}
    return figure([drawn], f"Degree{zero}", "Nodes", xaxis=log, yaxis=log)
