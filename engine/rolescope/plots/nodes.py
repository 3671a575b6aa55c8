"""The two pictures of nodes: the drawing of a graph, and the map of its embedding."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.analysis.maps import crowds
from rolescope.analysis.maps.emphasis import diameters, marker_size, naming_ranks, traits_along
from rolescope.analysis.maps.layout import Layout
from rolescope.analysis.maps.projection import Projection
from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.plots.colouring import Colouring
from rolescope.plots.edges import MOST_ARROWHEADS, edge_traces, relation_traces
from rolescope.plots.markers import Markers, legend_layout, legend_traces, marker_traces
from rolescope.plots.node_matrix import matrix_traces, placed
from rolescope.plots.style import (
    FAINT,
    GREY,
    caption,
    figure,
    hint,
    percent,
    sentences,
    short,
    shorten,
    stamp,
)

NOTHING: Ints = np.empty(0, np.int64)
NOT_EXACT = {"estimated": "Estimated, not exact.", "sampled": "A sample of the nodes."}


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
    layout, rows, size = placed(layout, colouring), layout.rows, _measure(graph, size)
    values, chosen = size.to_numpy()[rows], np.isin(layout.rows, selected)
    sizes, extent = diameters(values), layout.points
    if layout.kind == "places":  # Nothing moves these apart.
        sizes = np.maximum(0.65 * sizes, sizes.min())
    ranks = naming_ranks(values, graph.degrees[rows], colouring.codes[rows])
    if layout.kind == "matrix":
        sizes = np.full(len(rows), np.clip(400 / len(rows), 5, 14))
        extent = np.array([[0, 0], [1.25 * len(rows), -len(rows)]])  # With room for names.
        edges = matrix_traces(layout, colouring, graph.directed)
    elif len(layout.relations) > 1:
        edges = relation_traces(layout, colouring, sizes, graph.directed, chosen)
    else:
        edges = edge_traces(layout, sizes, graph.directed, chosen)
    markers = Markers(rows, layout.points, sizes, ranks, *_words(graph, rows, size), chosen)
    across, up = np.ptp(extent, axis=0)
    x, y = (axis | {"visible": False} for axis in framed(extent, square=True))
    result = figure(
        xaxis=x,
        yaxis=y | {"scaleanchor": "x"},
        legend=legend_layout(colouring),
        showlegend=True,
        margin={"l": 0, "r": 0, "b": 0, "t": 8},
    )
    result.add_traces(
        edges
        + legend_traces(colouring, rows)
        + marker_traces(markers, colouring, dim and bool(len(selected)))
    )
    keys = [layout.about, f"Area shows {size.name}." * bool(np.ptp(sizes))]
    if layout.kind != "matrix":
        some = graph.directed and len(layout.sources) > MOST_ARROWHEADS
        keys += [
            "Thicker lines are heavier." * graph.weighted,
            "Arrows mark only some edges." * some,
        ]
    caption(result, sentences(*keys))
    aspect = float(np.clip(up / (across or 1), 0.4, 1.1))
    return hint(result, aspect=aspect, rows=layout.kind == "matrix")


def role_map(
    graph: Graph,
    projection: Projection,
    colouring: Colouring,
    selected: Ints = NOTHING,
    rows: Ints | None = None,
    size: pd.Series | None = None,
    traits: pd.DataFrame | None = None,
) -> go.Figure:
    """Plot a projection, with one marker for identical nodes, in their commonest colour.

    Args:
        graph: The graph.
        projection: The map of its nodes. If that is not exact, the figure says so.
        colouring: The colours of its nodes.
        selected: Rows that stand out and are named first.
        rows: The rows that were mapped, if not all.
        size: A named measure of every node, which areas follow; by default, the degree.
        traits: Measures of every node. The axes name those that grow along them.
    """
    rows, size = graph.rows(None) if rows is None else rows, _measure(graph, size)
    markers = shared_markers(graph, projection, colouring, selected, rows, size)
    points, breaks = crowds.with_strays_near(markers.points)
    markers = replace(markers, points=points)
    ends = None if traits is None else traits_along(projection.points, traits, rows)
    result = _map_axes(axis_titles(projection, ends), points, colouring)
    result.add_traces(
        legend_traces(colouring, rows, points.shape[1])
        + marker_traces(markers, colouring, bool(len(selected)))
    )
    mark_breaks(result, breaks)
    alike = "; ×n marks n identical nodes" * (
        len(points) < len(rows) and not crowds.is_crowded(projection)
    )
    caption(result, f"Near nodes play similar roles. Area shows {size.name}{alike}")
    return stamp(hint(result, aspect=0.8), NOT_EXACT.get(projection.basis, ""))


def shared_markers(
    graph: Graph,
    projection: Projection | crowds.Scatter,
    colouring: Colouring,
    selected: Ints,
    rows: Ints,
    size: pd.Series,
) -> Markers:
    """Return a marker for each distinct point or, in a crowd, for each cell of a grid."""
    groups, crowded = crowds.shared_markers(projection), crowds.is_crowded(projection)
    counts, picked, values = np.bincount(groups), np.isin(rows, selected), size.to_numpy()[rows]
    first = crowds.leaders(groups, colouring.codes[rows], picked, graph.degrees[rows] + 1)
    names, details = _words(graph, rows[first], size)
    shared = np.flatnonzero(counts > 1)
    times = np.array([f"{count:,}" for count in counts[shared].tolist()], object)
    details[shared] += "<br>One of " + times + (" near here" if crowded else " identical")
    if not crowded:
        names[shared] += " ×" + times
    sizes = np.maximum(0.85 * diameters(values[first]), 1.5 * marker_size(len(first)) ** 0.7)
    degrees, classes = graph.degrees[rows[first]], colouring.codes[rows[first]]
    ranks = naming_ranks(values[first], degrees, classes, None if crowded else counts)
    points = projection.points[first]
    return Markers(rows[first], points, sizes, ranks, names, details, picked[first])


def mark_breaks(chart: go.Figure, breaks: list[tuple[int, float]]) -> None:
    """Show, in place, where :func:`.crowds.with_strays_near` left the scale of a map."""
    flat = chart.layout.scene.xaxis.title.text is None
    for axis, value in breaks * flat:
        own, other = "xy" if axis == 0 else "yx"
        ends = {f"{own}0": value, f"{own}1": value, f"{other}0": 0, f"{other}1": 1}
        line = {"color": GREY, "width": 1, "dash": "dot"}
        label = {"text": "not to scale", "textposition": "end", "font": {"color": GREY, "size": 11}}
        chart.add_shape(type="line", line=line, label=label, **ends, **{f"{other}ref": "paper"})
        chart.layout[f"{own}axis"].showticklabels = False
    caption(chart, "A few far nodes are drawn nearer than they are." * bool(breaks))


def axis_titles(projection: Projection, ends: list[tuple[str, str]] | None = None) -> list[str]:
    """Return a title for each axis of a map, between the traits that grow toward its ``ends``."""
    titles = []
    for axis, share in enumerate(projection.explained):
        low, high = shorten(ends[axis]) if ends else ("", "")
        low *= len(projection.explained) == 2  # A scene has room for one end only.
        kept = f" ({percent(share)}{'' if low and high else ' of variance'})"
        title = f"Axis {axis + 1}{kept}" if projection.kind == "pca" else f"MDS axis {axis + 1}"
        titles.append(f"<b>← {low}</b>   " * bool(low) + title + f"   <b>{high} →</b>" * bool(high))
    return titles


def framed(points: Floats, square: bool = False) -> list[dict[str, Any]]:
    """Return axes that frame the points whatever else is drawn, with room for names."""
    spans = np.ptp(points, axis=0)
    spans = np.full(2, spans.max()) if square else spans
    margins = np.where(spans > 0, (0.05 if square else 0.08) * spans, 1)
    limits = zip(points.min(axis=0) - margins, points.max(axis=0) + margins, strict=True)
    return [{"autorangeoptions": {"minallowed": low, "maxallowed": high}} for low, high in limits]


def _measure(graph: Graph, size: pd.Series | None) -> pd.Series:
    return pd.Series(graph.degrees, name="degree") if size is None else size


def _words(graph: Graph, rows: Ints, size: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """Return the nodes' names, and what the pointer shows under them."""
    names = shorten([graph.nodes[row] for row in rows.tolist()], 70)
    details = [f"Degree {degree}" for degree in graph.degrees[rows].tolist()]
    if size.name != "degree":
        title, values = short(size.name), size.to_numpy()[rows].tolist()
        details = [f"{a}<br>{title} {b:.4g}" for a, b in zip(details, values, strict=True)]
    return np.array(names, object), np.array(details, object)


def _map_axes(titles: list[str], points: Floats, colouring: Colouring) -> go.Figure:
    common: dict[str, Any] = {"legend": legend_layout(colouring), "showlegend": True}
    if len(titles) == 2:
        look = {"showgrid": False, "showline": True, "linecolor": FAINT, "nticks": 5}
        x, y = (axis | look for axis in framed(points))
        return figure(*titles, xaxis=x, yaxis=y, **common)
    axes = {
        f"{letter}axis": {
            "title": {"text": title.replace(" of variance", ""), "font": {"size": 11}},
            "gridcolor": FAINT,
            "zeroline": False,
            "showticklabels": False,
        }
        for letter, title in zip("xyz", titles, strict=True)
    }
    camera = {"eye": {"x": 1.5, "y": 1.5, "z": 0.9}}
    return figure(scene={**axes, "aspectmode": "cube", "camera": camera}, **common)
