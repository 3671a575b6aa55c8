"""The map of an embedding, on which near nodes play similar roles."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.analysis.maps import crowds
from rolescope.analysis.maps.emphasis import diameters, marker_size, naming_ranks, traits_along
from rolescope.analysis.maps.projection import Projection, project
from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph
from rolescope.methods.embedding import Embedding
from rolescope.plots import choices
from rolescope.plots.choices import Colours, Measure, Names
from rolescope.plots.colouring import Colouring
from rolescope.plots.markers import Markers, framed, node_words, nodes_figure
from rolescope.plots.style import FAINT, GREY, caption, percent, sentences, shorten, stamp
from rolescope.plots.traces import rule

NOT_EXACT = {"estimated": "Estimated, not exact.", "sampled": "A sample of the nodes."}
PERCENTS = "Percentages say how much of the differences between nodes each axis shows"
STRAYS = "A few far nodes are drawn nearer than they are"
Ends = list[tuple[str, str]]
"""For each axis, the traits that grow toward its low and its high end."""


def map_figure(
    projection: Projection,
    graph: GraphLike | None = None,
    *,
    colour_by: Colours = "degree",
    size_by: Measure = "degree",
    select: Names = None,
    title: str = "",
) -> go.Figure:
    """Return the map of any embedding. ``projection.plot(...)`` is the same call.

    Identical nodes share one marker, in their commonest colour. A map that is not exact says so.

    Args:
        projection: The result of :func:`rolescope.project`.
        graph: The graph that was embedded, if the projection was made from a bare table.
        colour_by, size_by, select, title: As in :func:`graph_figure`.
    """
    graph = projection.graph if graph is None else as_graph(graph)
    if graph is None:
        raise InputError("This map was made from a bare table. Give its graph: plot(graph).")
    names = projection.names
    rows = graph.rows(None if names is not None and names.equals(graph.index) else names)
    if len(rows) != len(projection.points):
        raise InputError("The map and the graph differ in size. Project a table indexed by name.")
    colouring, size = choices.colouring_of(graph, colour_by), choices.size_of(graph, size_by)
    selected = choices.rows_of(graph, select)
    markers = shared_markers(graph, projection, colouring, selected, rows, size)
    ends = traits_along(projection.points, choices.traits_of(graph), rows)
    points, layout = map_layout(projection, markers.points, ends)
    markers = replace(markers, points=points)
    result = nodes_figure(markers, colouring, rows, bool(len(selected)), **layout)
    shared = len(points) < len(rows) and not crowds.is_crowded(projection)
    alike = "; ×n marks n identical nodes" * shared
    words = f"Near nodes play similar roles. Area shows {size.name}{alike}"
    stamp(result, NOT_EXACT.get(projection.basis, ""))
    return choices.captioned(result, graph, title, words)


def embedding_figure(embedding: Embedding, **options: Any) -> go.Figure:
    """Return an embedding's PCA map. The options are those of :func:`map_figure`."""
    figure = map_figure(project(embedding), **options)
    return caption(figure, f"Embedded by {embedding.method.label}")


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
    first = crowds.leaders(groups, colouring.codes[rows], picked, graph.degrees[rows] + 1, crowded)
    names, details = node_words(graph, rows[first], size)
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


def map_layout(projection: Projection, points: Floats, ends: Ends) -> tuple[Floats, dict[str, Any]]:
    """Return a map's points with a few strays drawn in, and a layout that marks where."""
    (points, breaks), titles = crowds.with_strays_near(points), axis_titles(projection, ends)
    words = sentences(PERCENTS * (projection.kind == "pca"), STRAYS * bool(breaks))
    layout: dict[str, Any] = {"meta": {"aspect": 0.8, "caption": words}}
    if len(titles) == 3:
        look = {"gridcolor": FAINT, "zeroline": False, "showticklabels": False}
        axes = {
            f"{axis}axis": look | {"title": {"text": title, "font": {"size": 11}}}
            for axis, title in zip("xyz", titles, strict=True)
        }
        camera = {"eye": {"x": 1.5, "y": 1.5, "z": 0.9}}
        return points, layout | {"scene": axes | {"aspectmode": "cube", "camera": camera}}
    look = {"showgrid": False, "showline": True, "linecolor": FAINT, "nticks": 5}
    for axis, title, frame in zip("xy", titles, framed(points), strict=True):
        layout[f"{axis}axis"] = frame | look | {"title": {"text": title}}
    warning = {"text": "not to scale", "textposition": "end", "font": {"color": GREY, "size": 11}}
    for at, _ in breaks:
        layout["xy"[at] + "axis"]["showticklabels"] = False
    layout["shapes"] = [rule("xy"[at], value, label=warning) for at, value in breaks]
    return points, layout


def axis_titles(projection: Projection, ends: Ends | None = None) -> list[str]:
    """Return a title for each axis of a map, between the traits that grow toward its ``ends``."""
    titles, flat = [], len(projection.explained) == 2
    for axis, share in enumerate(projection.explained):
        low, high = shorten(ends[axis]) if ends else ("", "")
        low *= flat  # A scene has room for one end only.
        kept = percent(share) + " of differences" * (flat and not (low and high))
        title = f"Axis {axis + 1} ({kept})" if projection.kind == "pca" else f"MDS axis {axis + 1}"
        titles.append(f"<b>← {low}</b>   " * bool(low) + title + f"   <b>{high} →</b>" * bool(high))
    return titles
