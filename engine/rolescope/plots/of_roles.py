"""Each figure of a role report, in one call."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from rolescope.analysis.maps.crowds import marker_groups
from rolescope.analysis.maps.emphasis import median_ranks
from rolescope.analysis.maps.projection import project
from rolescope.analysis.roles.report import RoleReport
from rolescope.analysis.trajectories import trajectories
from rolescope.core.limits import check_number
from rolescope.errors import InputError
from rolescope.plots import choices, connections, roles
from rolescope.plots.chart import chart_data
from rolescope.plots.choices import Measure, role_colouring
from rolescope.plots.of_graphs import graph_figure, map_figure
from rolescope.plots.style import caption, hint, sentences, stamp

_OF_NODES = ("colour_by", "size_by", "select")
KINDS = {
    "map": (*_OF_NODES, "projection", "dimensions"),
    "drawing": (*_OF_NODES, "layout"),
    "layers": _OF_NODES,
    "cards": (),
    "typical": ("role", "alpha", "horizon", "log"),
    "connections": ("shade", "relation"),
    "role-graph": ("relation",),
    "matrix": ("relation",),
    "labels": ("attribute",),
}
"""Each kind of figure, and the options that it takes."""


def role_figure(
    report: RoleReport, kind: str = "map", *, title: str = "", **options: Any
) -> go.Figure:
    """Return a figure of a graph's roles. ``report.plot(...)`` is the same call.

    Args:
        report: The result of :func:`rolescope.find_roles`.
        kind: ``map``; ``drawing``; ``layers``, a drawing whose edges run down; ``cards``, the
            roles' median traits; ``typical``, the curve and surroundings of a role's typical node;
            ``connections``, the roles' edges against those that degrees would give;
            ``role-graph``; ``matrix``, the adjacency matrix by role; or ``labels``, the roles
            against an attribute.
        title: The graph's name, for the caption of the saved figure.
        **options: The first three kinds take ``colour_by`` (by default the roles) and ``size_by``
            (the degree), each the name of a trait or an attribute or a series indexed by node, and
            ``select``, the names of nodes to stress. A map also takes the ``projection`` and
            ``dimensions`` of :func:`rolescope.project`, and ``labels`` takes ``attribute``.
            A drawing takes the ``layout`` of :func:`rolescope.plots.graph_figure`.
            ``typical`` takes a ``role``, from 1, with ``alpha``, ``horizon`` and ``log``.
            ``connections`` takes a ``shade``: ``ratio``, ``density`` or ``weight``. It,
            ``role-graph`` and ``matrix`` take a ``relation``, and otherwise show the merged edges.
    """
    choices.check_kind(kind, *KINDS)
    if unknown := [name for name in options if name not in KINDS[kind]]:
        known = ", ".join([*KINDS[kind], "title"])
        raise InputError(f"The figure {kind!r} has no option {unknown[0]!r}. It has: {known}.")
    graph = report.graph
    if kind in ("map", "drawing", "layers"):
        figure = _nodes_figure(report, kind, title=title, **options)
    else:
        figure = caption(_figure(report, kind, **options), choices.about_graph(graph, title))
    method = f"Roles by {report.embedding.method.label}"
    hint(figure, caption=sentences(figure.layout.meta["caption"], method))
    return stamp(figure, " ".join(report.embedding.caveats))


def linked_charts(report: RoleReport, title: str = "", **options: Any) -> dict[str, dict[str, Any]]:
    """Return the ``map`` and the ``drawing`` as :func:`.chart_data`, whose nodes can be picked."""
    size, rows = len(report.graph), report.embedding.rows
    groups = {"map": marker_groups(project(report.embedding), size, rows), "drawing": None}
    readings = {"map": "Map of the nodes' roles", "drawing": "Drawing of the graph"}
    return {
        kind: chart_data(
            role_figure(report, kind, title=title, **options),
            kind,
            reading,
            selectable=True,
            groups=groups[kind],
        )
        for kind, reading in readings.items()
    }


def _figure(report: RoleReport, kind: str, attribute: str = "label", **options: Any) -> go.Figure:
    graph, colouring = report.graph, role_colouring(report)
    names = colouring.names[:-1]
    if kind == "typical":
        return _typical_figure(report, **options)
    if kind == "labels":
        return roles.share_figure(report.against(attribute), attribute, "nodes", names)
    if kind == "cards":
        traits = report.traits[report.key_traits]
        medians = report.cards[report.key_traits].reset_index(drop=True)
        return roles.traits_figure(medians, median_ranks(traits, medians), names)
    relation, shade = options.get("relation"), options.get("shade", "ratio")
    blocks = report.blocks_of(relation)
    if kind == "connections":
        choices.check_kind(shade, *connections.SHADES)
        figure = connections.block_figure(blocks, colouring, graph.directed, shade)
    elif kind == "matrix":
        figure = connections.matrix_by_role(
            graph.relations.get(relation or "", graph), blocks, colouring
        )
    else:
        figure = connections.role_graph(blocks, colouring, graph.directed)
    return caption(figure, f"Relation: {relation}" if relation else "")


def _typical_figure(
    report: RoleReport, role: int = 1, alpha: float = 0.01, horizon: int = 50, log: bool = True
) -> go.Figure:
    check_number("The role", role, 1, len(report.names), whole=True)
    graph, row, colouring = report.graph, report.typical[role - 1], role_colouring(report)
    if row < 0:
        raise InputError(f"Role {role} has no nodes in this graph. Choose another.")
    typical = graph.index[np.where(report.typical < 0, row, report.typical)]
    curves = trajectories(graph, horizon, typical).at(alpha).to_numpy()
    layout = choices.surroundings_of(graph, int(row))
    return caption(
        roles.card_figure(graph, layout, colouring, curves, role - 1, log=log), f"α = {alpha:g}"
    )


def _nodes_figure(
    report: RoleReport,
    kind: str,
    colour_by: Measure | None = None,
    projection: str = "pca",
    dimensions: int = 2,
    **options: Any,
) -> go.Figure:
    roles_shown = colour_by is None or (isinstance(colour_by, str) and colour_by == "role")
    options["colour_by"] = report if roles_shown else colour_by
    if kind == "map":
        return map_figure(project(report.embedding, projection, dimensions), **options)
    return graph_figure(report.graph, kind, **options)
