"""Figures of a graph, of its map and of its nodes' PPR values, each in one call."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from rolescope.analysis.maps.projection import Projection, project
from rolescope.analysis.roles.lookalikes import parting_step
from rolescope.analysis.summary import Summary, degree_distribution
from rolescope.analysis.trajectories import Trajectories, trajectories
from rolescope.core.graph import Graph
from rolescope.core.limits import check_number
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph
from rolescope.methods.embedding import Embedding
from rolescope.plots import choices, curves, nodes
from rolescope.plots.choices import Colours, Measure
from rolescope.plots.distributions import degree_figure
from rolescope.plots.roles import pair_figure
from rolescope.plots.style import caption, hint, sentences, stamp
from rolescope.ppr.sequences import alpha_grid, check_alphas


def graph_figure(
    graph: GraphLike,
    kind: str = "drawing",
    *,
    colour_by: Colours = "degree",
    size_by: Measure = "degree",
    select: Iterable[Hashable] | None = None,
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
    choices.check_kind(kind, "drawing", "layers", "degrees")
    if kind == "degrees":
        return caption(degree_figure(degree_distribution(graph)), choices.about_graph(graph, title))
    selected, size = choices.rows_of(graph, select), choices.size_of(graph, size_by)
    focus = choices.focus_of(graph, selected)
    places = choices.layout_of(graph, focus, kind if kind == "layers" else layout)
    colouring = choices.colouring_of(graph, colour_by)
    result = nodes.drawing(graph, places, colouring, selected, size=size)
    return _finished(result, graph, title, choices.about_part(graph, places))


def summary_figure(summary: Summary, *, title: str = "") -> go.Figure:
    """Return the distribution of the degrees of a graph that was summarised."""
    return graph_figure(summary.graph, "degrees", title=title)


def map_figure(
    projection: Projection,
    graph: GraphLike | None = None,
    *,
    colour_by: Colours = "degree",
    size_by: Measure = "degree",
    select: Iterable[Hashable] | None = None,
    title: str = "",
) -> go.Figure:
    """Return the map of any embedding. ``projection.plot(...)`` is the same call.

    Args:
        projection: The result of :func:`rolescope.project`.
        graph: The graph that was embedded, if the projection was made from a bare table.
        colour_by: A trait, an attribute, a series indexed by node, or a report's roles.
        size_by: A trait, an attribute or a series, which the areas of nodes follow.
        select: The names of nodes to stress.
        title: The graph's name, for the caption of the saved figure.
    """
    graph = projection.graph if graph is None else as_graph(graph)
    if graph is None:
        raise InputError("This map was made from a bare table. Give its graph: plot(graph).")
    names = projection.names
    rows = graph.rows(None if names is not None and names.equals(graph.index) else names)
    if len(rows) != len(projection.points):
        raise InputError("The map and the graph differ in size. Project a table indexed by name.")
    colouring, size = choices.colouring_of(graph, colour_by), choices.size_of(graph, size_by)
    selected, traits = choices.rows_of(graph, select), choices.traits_of(graph)
    result = nodes.role_map(graph, projection, colouring, selected, rows, size, traits)
    return _finished(result, graph, title)


def embedding_figure(embedding: Embedding, **options: Any) -> go.Figure:
    """Return an embedding's PCA map. The options are those of :func:`map_figure`."""
    figure = map_figure(project(embedding), **options)
    return caption(figure, f"Embedded by {embedding.method.label}")


def walk_figure(
    graph: GraphLike | Trajectories,
    node: Hashable | None = None,
    alpha: float = 0.01,
    horizon: int = 50,
    *,
    step: int = 1,
    log: bool = True,
    colour_by: Colours = "degree",
    select: Iterable[Hashable] | None = None,
    title: str = "",
) -> go.Figure:
    """Return every node's own PPR value by step, beside one node's walker spreading over the graph.

    Args:
        graph: A graph, or anything that converts to one, or its walks if they are done.
        node: The node to follow; by default, that of highest degree.
        alpha: The restart chance.
        horizon: The number of steps T.
        step: The step to show. A page saved as HTML plays them all, up to 200.
        log: Whether values are on a logarithmic axis.
        colour_by: A trait, an attribute, a series indexed by node, or a report's roles.
        select: The names of further nodes to stress.
        title: The graph's name, for the caption of the saved figure.
    """
    walks = trajectories(graph, horizon)
    graph, horizon = walks.graph, walks.returns.horizon
    row, selected = _row(graph, node), choices.rows_of(graph, select)
    frames, colouring = min(horizon, curves.MAX_FRAMES), choices.colouring_of(graph, colour_by)
    check_number("The step", step, 1, frames, whole=True)
    steps, values, rows = walks.steps.to_numpy(), walks.at(alpha).to_numpy(), walks.returns.rows
    bold, layout = np.union1d(selected, [row]), choices.layout_of(graph, row, "links")
    lines = curves.curves(graph, steps, values, colouring, bold, rows, log=log)
    mass = walks.walker(row, alpha, frames, layout.rows)
    result = curves.walk_animation(lines, graph, layout, colouring, row, mass, selected, step)
    stamp(hint(result, seen={"step": step - 1}), walks.returns.note)
    about = choices.about_part(graph, layout), curves.about_player(horizon)
    return _finished(result, graph, title, f"α = {alpha:g}", *about)


def alpha_figure(
    graph: GraphLike | Trajectories,
    kind: str = "matrix",
    node: Hashable | None = None,
    alphas: ArrayLike | None = None,
    horizon: int = 50,
    *,
    log: bool = True,
    colour_by: Colours = "degree",
    select: Iterable[Hashable] | None = None,
    title: str = "",
) -> go.Figure:
    """Return a figure of what α does to PPR values.

    Args:
        graph: A graph, or anything that converts to one, or its walks if they are done.
        kind: ``matrix``, one node's value at every α and step; ``mean``, the mean curve at each α;
            or ``final``, each node's last value against α.
        node: The node of the matrix, or the one stressed; by default, that of highest degree.
        alphas: The restart chances; by default, :func:`rolescope.alpha_grid`.
        horizon: The number of steps T.
        log: Whether values are on a logarithmic scale.
        colour_by: What colours the curves of ``final``, as in :func:`graph_figure`.
        select: The names of further nodes to stress there.
        title: The graph's name, for the caption of the saved figure.
    """
    choices.check_kind(kind, "matrix", "mean", "final")
    source = graph if isinstance(graph, Trajectories) else as_graph(graph)
    graph = source.graph if isinstance(source, Trajectories) else source
    row, chances = _row(graph, node), check_alphas(alpha_grid() if alphas is None else alphas)
    walks = trajectories(source, horizon, [graph.nodes[row]] if kind == "matrix" else None)
    if kind == "matrix":
        result = curves.matrix_figure(walks.of(row, chances), log=log)
        return _finished(result, graph, title, f"Values of {graph.nodes[row]}")
    if kind == "mean":
        result = curves.alpha_curves(walks.means(chances), log=log)
    else:
        bold = np.union1d(choices.rows_of(graph, select), [row])
        colouring, rows = choices.colouring_of(graph, colour_by), walks.returns.rows
        result = curves.final_curves(graph, walks.finals(chances), colouring, bold, rows, log=log)
    return _finished(stamp(result, walks.returns.note), graph, title, f"T = {walks.steps[-1]}")


def look_alike_figure(
    graph: GraphLike,
    node: Hashable,
    other: Hashable,
    alpha: float = 0.01,
    horizon: int = 50,
    *,
    log: bool = True,
    colour_by: Colours = "degree",
    title: str = "",
) -> go.Figure:
    """Return two nodes' curves beside their surroundings.

    Args:
        graph: A graph, or anything that converts to one.
        node, other: The two nodes' names.
        alpha, horizon, log, colour_by, title: As in :func:`walk_figure`.
    """
    graph = as_graph(graph)
    walks, colouring = (
        trajectories(graph, horizon, [node, other]),
        choices.colouring_of(graph, colour_by),
    )
    parting = parting_step(walks.returns.values)
    reach = max(2, (parting or 0) // 2 + 1)  # Far enough to show what tells the two apart.
    layouts = [choices.surroundings_of(graph, row, reach) for row in walks.returns.rows.tolist()]
    result = pair_figure(graph, layouts, colouring, walks.at(alpha).to_numpy(), parting, log=log)
    return _finished(result, graph, title, f"α = {alpha:g}")


def _row(graph: Graph, node: Hashable | None) -> int:
    return choices.focus_of(graph, graph.rows([] if node is None else [node]))


def _finished(figure: go.Figure, graph: Graph, title: str, *about: str) -> go.Figure:
    return caption(figure, sentences(choices.about_graph(graph, title), *about))
