"""Figures of who bridges the groups: the plane, the drawing, and the ties between groups."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.analysis.groups.group_roles import GroupRoles
from rolescope.analysis.groups.plane import HUB, REGIONS
from rolescope.analysis.maps import crowds
from rolescope.core.arrays import Ints
from rolescope.core.limits import check_choice
from rolescope.core.ties import identical_groups
from rolescope.plots import choices
from rolescope.plots.colouring import Colouring, by_value
from rolescope.plots.drawing import graph_figure
from rolescope.plots.heat import MOST_WRITTEN, heat_map
from rolescope.plots.maps import shared_markers
from rolescope.plots.markers import nodes_figure
from rolescope.plots.style import FAINT, GREY, caption, hint, percent
from rolescope.plots.traces import within

MOST_GROUPS = 24
PLANE = (
    "Higher nodes have more ties within their group; further right, ties spread over more groups."
)


def group_figure(
    found: GroupRoles,
    kind: str = "plane",
    *,
    colour_by: str | Colouring = "group",
    select: choices.Names = None,
    layout: str = "auto",
    title: str = "",
) -> go.Figure:
    """Return a figure of the nodes' places in their groups. ``found.plot(...)`` is the same call.

    Args:
        found: The result of :func:`rolescope.group_roles`.
        kind: ``plane``, within-group degree against participation; ``drawing``; or ``ties``, the
            edges between the largest groups.
        colour_by: ``group``, or ``name`` for the region of the plane.
        select, layout, title: As in :func:`graph_figure`.
    """
    check_choice("figure", kind, ("plane", "drawing", "ties"))
    graph = found.graph
    colouring = group_colouring(found, colour_by) if isinstance(colour_by, str) else colour_by
    if kind == "drawing":
        return graph_figure(graph, colour_by=colouring, select=select, layout=layout, title=title)
    selected = choices.rows_of(graph, select)
    result = ties_figure(found) if kind == "ties" else _plane(found, colouring, selected)
    return choices.captioned(result, graph, title)


def group_colouring(found: GroupRoles, colour_by: str = "group") -> Colouring:
    """Return a colour for each of the largest groups, or for each region of the plane."""
    check_choice("figure", colour_by, ("group", "name"))
    title = str(found.groups.name) if colour_by == "group" else "position"
    return by_value(title, found.table[colour_by].astype("str"))


def plane_points(found: GroupRoles) -> tuple[Ints, crowds.Scatter]:
    """Return the rows that have a group, and their places on the plane."""
    rows = np.flatnonzero(found.groups.notna())
    points = found.table[["participation", "within"]].to_numpy()[rows]
    return rows, crowds.Scatter(points, identical_groups(points)[0])


def _plane(found: GroupRoles, colouring: Colouring, selected: Ints) -> go.Figure:
    """Plot within-group degree against participation, over the seven named regions."""
    rows, plane = plane_points(found)
    markers = shared_markers(found.graph, plane, colouring, selected, rows, found.table["within"])
    table = found.table.iloc[markers.rows]
    details = table["participation"].map("<br>Participation {:.2f}: ".format) + table["name"]
    markers.details[:] += details.to_numpy(object)
    low, high = min(table["within"].min(), -1), max(table["within"].max(), HUB + 1.5)
    low, high = low - 0.12 * (high - low), high + 0.12 * (high - low)
    shapes, labels = [], []
    for at, (name, hub, left, right, _) in enumerate(REGIONS.itertuples()):
        edge, narrow = high if hub else low, right - left < 0.1
        box = {"x0": left, "x1": right, "y0": HUB, "y1": edge, "layer": "below"}
        shade = {"fillcolor": FAINT, "opacity": 0.25 + 0.3 * (at % 2)}
        shapes.append({"type": "rect", "line": {"color": GREY, "width": 1}, **box, **shade})
        place = {"x": (left + right) / 2, "y": edge, "yanchor": "top" if hub else "bottom"}
        if name.endswith("peripheral"):  # One name is wider than its region: keep the two apart.
            place |= {"x": left, "xanchor": "left"} if narrow else {"x": right, "xanchor": "right"}
        labels.append({"text": f"<i>{name}</i>", "showarrow": False, "opacity": 0.7, **place})
    x = within(-0.02, 1.01) | {"showgrid": False}
    y = within(low, high) | {"showgrid": False}
    frame: dict[str, Any] = {"xaxis": x, "yaxis": y, "shapes": shapes, "annotations": labels}
    frame["x_title"] = "Participation: how far its ties spread over groups"
    frame["y_title"] = "Within-group degree (z-score)"
    result = nodes_figure(markers, colouring, rows, bool(len(selected)), **frame)
    if colouring.title == "community":
        result.layout.legend.title = None
    return hint(caption(result, PLANE), aspect=0.8)


def ties_figure(found: GroupRoles) -> go.Figure:
    """Plot the edges between the largest groups, shaded by their share of each row's ties."""
    names, graph = found.sizes.index[:MOST_GROUPS], found.graph
    cells = found.ties.reindex(pd.MultiIndex.from_product([names, names]))
    shares, edges = (
        pd.DataFrame(cells[column].to_numpy().reshape(len(names), -1), names, names)
        for column in ("share", "edges")
    )
    texts = edges.fillna(0).map("{:,.0f}".format)
    hover = texts + " edges, " + shares.fillna(0).map(percent) + " of the row's ties"
    ticks = np.array([0.01, 0.1, 0.25, 0.5, 1])
    scale = {"tickvals": np.sqrt(ticks), "ticktext": list(map(percent, ticks))}
    title = "Share of the row's ties" + ", by weight" * graph.weighted
    ways = ("To", "From") if graph.directed else ("", "")
    # Without the root, the ties within groups would leave one shade for all the rest.
    result = heat_map(np.sqrt(shares), texts, title, *ways, hover=hover, **scale)
    words = "Numbers are edges. " * (len(names) <= MOST_WRITTEN) + "A blank cell has no edges."
    some = f" These are the {len(names)} largest of {len(found.sizes):,} groups."
    return caption(result, words + some * (len(names) < len(found.sizes)))
