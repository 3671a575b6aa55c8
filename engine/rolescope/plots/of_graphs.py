"""Figures of a graph and of its nodes' PPR values, each in one call."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from rolescope.analysis.maps.crowds import thin
from rolescope.analysis.maps.layout import surroundings
from rolescope.analysis.roles.lookalikes import first_difference
from rolescope.analysis.roles.report import RoleReport
from rolescope.analysis.summary import degree_distribution
from rolescope.core.graph import Graph
from rolescope.core.limits import check_number
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph
from rolescope.plots import choices, curves, nodes
from rolescope.plots.choices import Measure
from rolescope.plots.colouring import Colouring
from rolescope.plots.distributions import degree_figure
from rolescope.plots.of_roles import role_colouring
from rolescope.plots.roles import pair_figure
from rolescope.plots.standalone import standalone
from rolescope.plots.style import caption, hint
from rolescope.ppr.returns import return_probabilities
from rolescope.ppr.sequences import alpha_grid, ppr_sequences
from rolescope.ppr.spread import final_values, mean_sequences, spread


def graph_figure(
    graph: GraphLike,
    kind: str = "drawing",
    *,
    colour_by: Measure | RoleReport = "degree",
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
    result = nodes.drawing(graph, places, _colouring(graph, colour_by), selected, size=size)
    return _finished(caption(result, choices.about_part(graph, places)), graph, title)


def walk_figure(
    graph: GraphLike,
    node: Hashable | None = None,
    alpha: float = 0.01,
    horizon: int = 50,
    *,
    step: int = 1,
    log: bool = True,
    colour_by: Measure | RoleReport = "degree",
    title: str = "",
) -> go.Figure:
    """Return every node's own PPR value by step, beside one node's walker spreading over the graph.

    Args:
        graph: A graph, or anything that converts to one.
        node: The node to follow; by default, that of highest degree.
        alpha: The restart chance.
        horizon: The number of steps T.
        step: The step to show. A page saved as HTML plays them all, up to 200.
        log: Whether values are on a logarithmic axis.
        colour_by: A trait, an attribute, a series indexed by node, or a report's roles.
        title: The graph's name, for the caption of the saved figure.
    """
    graph = as_graph(graph)
    row, colouring = _row(graph, node), _colouring(graph, colour_by)
    values = ppr_sequences(graph, [alpha], horizon)[:, 0]
    check_number("The step", step, 1, min(horizon, curves.MAX_FRAMES), whole=True)
    steps, layout = np.arange(1.0, horizon + 1), choices.layout_of(graph, row)
    lines = curves.curves(graph, steps, values, colouring, np.array([row]), log=log)
    mass = spread(graph, row, alpha, min(horizon, curves.MAX_FRAMES), layout.rows)
    result = curves.walk_animation(lines, graph, layout, colouring, row, mass, step=step)
    caption(result, f"α = {alpha:g}. {choices.about_part(graph, layout)}")
    return _finished(hint(result, seen={"step": step - 1}), graph, title)


def alpha_figure(
    graph: GraphLike,
    kind: str = "matrix",
    node: Hashable | None = None,
    alphas: ArrayLike | None = None,
    horizon: int = 50,
    *,
    log: bool = True,
    colour_by: Measure | RoleReport = "degree",
    title: str = "",
) -> go.Figure:
    """Return a figure of what α does to PPR values.

    Args:
        graph: A graph, or anything that converts to one.
        kind: ``matrix``, one node's value at every α and step; ``mean``, the mean curve at each α;
            or ``final``, each node's last value against α.
        node: The node of the matrix, or the one stressed; by default, that of highest degree.
        alphas: The restart chances; by default, :func:`rolescope.alpha_grid`.
        horizon: The number of steps T.
        log: Whether values are on a logarithmic scale.
        colour_by: What colours the curves of ``final``, as in :func:`graph_figure`.
        title: The graph's name, for the caption of the saved figure.
    """
    graph = as_graph(graph)
    choices.check_kind(kind, "matrix", "mean", "final")
    row, chances = _row(graph, node), alpha_grid() if alphas is None else np.atleast_1d(alphas)
    own = ppr_sequences(graph, chances, horizon, nodes=[graph.nodes[row]])[0]
    if kind == "matrix":
        result = curves.matrix_figure(pd.DataFrame(own, chances, range(1, horizon + 1)), log=log)
        return _finished(caption(result, f"Values of {graph.nodes[row]}"), graph, title)
    returns = return_probabilities(graph, horizon)
    if kind == "mean":
        result = curves.alpha_curves(mean_sequences(returns, chances), curves.MEAN_TITLE, log=log)
    else:
        some, colouring = thin(chances, 40), _colouring(graph, colour_by)
        last = final_values(returns, some)
        result = curves.final_curves(graph, some, last, colouring, np.array([row]), log=log)
    return _finished(caption(result, f"T = {horizon}"), graph, title)


def look_alike_figure(
    graph: GraphLike,
    node: Hashable,
    other: Hashable,
    alpha: float = 0.01,
    horizon: int = 50,
    *,
    log: bool = True,
    colour_by: Measure | RoleReport = "degree",
    title: str = "",
) -> go.Figure:
    """Return two nodes' curves beside their surroundings. See :func:`walk_figure` for options."""
    graph = as_graph(graph)
    values = ppr_sequences(graph, [alpha], horizon, nodes=[node, other])[:, 0]
    layouts = [surroundings(graph, row) for row in graph.rows([node, other])]
    parting = first_difference(graph, node, other, horizon)
    result = pair_figure(graph, layouts, _colouring(graph, colour_by), values, parting, log=log)
    return _finished(caption(result, f"α = {alpha:g}"), graph, title)


def _row(graph: Graph, node: Hashable | None) -> int:
    return choices.focus_of(graph, graph.rows([] if node is None else [node]))


def _colouring(graph: Graph, choice: Measure | RoleReport) -> Colouring:
    if not isinstance(choice, RoleReport):
        return choices.colouring_of(graph, choice)
    if choice.graph.nodes != graph.nodes:
        raise InputError("These roles are those of another graph. Find the roles of this one.")
    return role_colouring(choice)


def _finished(figure: go.Figure, graph: Graph, title: str) -> go.Figure:
    return standalone(caption(figure, choices.about_graph(graph, title)))
