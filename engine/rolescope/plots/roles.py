"""Each figure of a role report, in one call."""

from typing import Any

import plotly.graph_objects as go

from rolescope.analysis.maps.emphasis import median_ranks
from rolescope.analysis.maps.projection import project
from rolescope.analysis.roles.report import RoleReport
from rolescope.core.limits import check_choice
from rolescope.errors import InputError
from rolescope.plots import choices, connections
from rolescope.plots.drawing import graph_figure
from rolescope.plots.heat import heat_map, row_shares
from rolescope.plots.maps import map_figure
from rolescope.plots.style import caption, hint, number, percent, sentences, stamp
from rolescope.plots.surroundings import typical_figure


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
    check_choice("figure", kind, KINDS)
    draw, *known = KINDS[kind]
    if unknown := [name for name in options if name not in known]:
        listed = ", ".join([*known, "title"])
        raise InputError(f"The figure {kind!r} has no option {unknown[0]!r}. It has: {listed}.")
    if draw is _nodes:
        figure = _nodes(report, kind, title=title, **options)
    else:
        relation = f"Relation: {options['relation']}" if options.get("relation") else ""
        figure = choices.captioned(draw(report, **options), report.graph, title, relation)
    method = f"Roles by {report.embedding.method.label}"
    hint(figure, caption=sentences(figure.layout.meta["caption"], method))
    return stamp(figure, " ".join(report.embedding.caveats))


def _nodes(report: RoleReport, kind: str, colour_by: Any = None, **options: Any) -> go.Figure:
    if colour_by is None or (isinstance(colour_by, str) and colour_by == "role"):
        colour_by = report
    if kind != "map":
        return graph_figure(report.graph, kind, colour_by=colour_by, **options)
    wanted = options.pop("projection", "pca"), options.pop("dimensions", 2)
    return map_figure(project(report.embedding, *wanted), colour_by=colour_by, **options)


def _cards(report: RoleReport) -> go.Figure:
    """Plot each role's median traits, shaded by the share of all nodes that lie below them."""
    medians = report.cards[report.key_traits].set_axis(choices.role_colouring(report).names[:-1])
    texts = medians.map(lambda value: number(value, 2))
    result = heat_map(median_ranks(report.traits, medians), texts, "Nodes below the median")
    return caption(result, "Numbers are the medians of a role's nodes")


def _labels(report: RoleReport, attribute: str = "label") -> go.Figure:
    """Plot each role's nodes by an attribute, shaded by their share of the role."""
    counts = report.against(attribute).set_axis(choices.role_colouring(report).names[:-1])
    shares, texts = row_shares(counts), counts.map("{:,}".format)
    hover = shares.map(percent) + " of the role's nodes"
    return heat_map(shares, texts, "Share of the role's nodes", attribute, hover=hover)


KINDS: dict[str, tuple[Any, ...]] = {
    "map": (_nodes, "colour_by", "size_by", "select", "projection", "dimensions"),
    "drawing": (_nodes, "colour_by", "size_by", "select", "layout"),
    "layers": (_nodes, "colour_by", "size_by", "select"),
    "cards": (_cards,),
    "typical": (typical_figure, "role", "alpha", "horizon", "log"),
    "connections": (connections.block_figure, "shade", "relation"),
    "role-graph": (connections.role_graph, "relation"),
    "matrix": (connections.matrix_by_role, "relation"),
    "labels": (_labels, "attribute"),
}
"""Each kind of figure, with what draws it and the options that it takes."""
