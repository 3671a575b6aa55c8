"""Figures of the results of maps, edits and experiments, each in one call."""

from collections.abc import Iterable

import plotly.graph_objects as go

from rolescope.analysis.experiments.ccdfs import consistency_ccdfs, mirror_ccdfs
from rolescope.analysis.experiments.consistency import MEASURES, Comparison, consistency_table
from rolescope.analysis.experiments.mirror import MirrorResult
from rolescope.analysis.maps.projection import Projection
from rolescope.analysis.roles.whatif import WhatIf
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph
from rolescope.plots import choices, distributions, nodes, robustness, whatif
from rolescope.plots.choices import Measure
from rolescope.plots.standalone import standalone
from rolescope.plots.style import caption, stamp


def map_figure(
    projection: Projection,
    graph: GraphLike | None = None,
    *,
    colour_by: Measure = "degree",
    size_by: Measure = "degree",
    title: str = "",
) -> go.Figure:
    """Return the map of any embedding.

    Args:
        projection: The result of :func:`rolescope.project`.
        graph: The graph that was embedded, if the projection was made from a bare table.
        colour_by: A trait, an attribute, or a series indexed by node.
        size_by: A trait, an attribute or a series, which the areas of nodes follow.
        title: The graph's name, for the caption of the saved figure.
    """
    graph = projection.graph if graph is None else as_graph(graph)
    if graph is None:
        raise InputError("This map was made from a bare table. Give its graph: plot(graph).")
    rows = graph.rows(projection.names)
    if len(rows) != len(projection.points):
        raise InputError("The map and the graph differ in size. Project a table indexed by name.")
    colouring, size = choices.colouring_of(graph, colour_by), choices.size_of(graph, size_by)
    result = nodes.role_map(
        graph, projection, colouring, rows=rows, size=size, traits=choices.traits_of(graph)
    )
    return standalone(caption(result, choices.about_graph(graph, title)))


def what_if_figure(
    effect: WhatIf, kind: str = "map", *, colour_by: Measure = "degree", title: str = ""
) -> go.Figure:
    """Return the ``map`` of how nodes moved, or the ``drawing`` of the edits.

    The other arguments are those of :func:`map_figure`.
    """
    choices.check_kind(kind, "map", "drawing")
    graph, colouring = effect.graph, choices.colouring_of(effect.graph, colour_by)
    if kind == "map":
        result = whatif.movement_map(graph, effect, colouring)
    else:
        moved = graph.rows(effect.moves.index.intersection(graph.index, sort=False))
        layout = choices.layout_of(graph, choices.focus_of(graph, moved))
        result = whatif.edit_drawing(graph, effect.edited, layout, colouring, nodes.NOTHING)
    return standalone(caption(result, choices.about_graph(graph, title)))


def mirror_test_figure(
    result: MirrorResult, kind: str = "distances", *, title: str = ""
) -> go.Figure:
    """Return the mirror test's ``distances`` at each share of removed edges, or its ``auc``."""
    choices.check_kind(kind, "distances", "auc")
    if kind == "auc":
        figure = distributions.auc_figure(result.summary())
    else:
        figure = distributions.mirror_figure(mirror_ccdfs(result))
    caveats = [note for note in result.notes if note not in result.graph.notes]
    return stamp(caption(figure, choices.about_graph(result.graph, title)), " ".join(caveats))


def consistency_test_figure(
    comparisons: Iterable[Comparison], kind: str = "curves", measure: str = "distance"
) -> go.Figure:
    """Return the ``curves`` of a measure over the nodes, or its ``means`` by the share kept.

    ``comparisons`` is what :func:`rolescope.consistency` yields.
    """
    choices.check_kind(kind, "curves", "means")
    choices.check_kind(measure, *MEASURES)
    found = list(comparisons)
    if kind == "means":
        return robustness.share_figure(consistency_table(found), measure)
    return robustness.consistency_figure(consistency_ccdfs(found, measure), measure)
