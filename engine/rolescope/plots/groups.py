"""Figures of who bridges the groups: the plane, the drawing, and the ties between groups."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.analysis.groups.group_roles import GroupRoles
from rolescope.analysis.groups.plane import HUB, REGIONS
from rolescope.analysis.maps import crowds
from rolescope.core.arrays import Ints
from rolescope.core.ties import identical_groups
from rolescope.plots import choices, nodes
from rolescope.plots.colouring import Colouring, by_value
from rolescope.plots.heat import MOST_WRITTEN, heat_map
from rolescope.plots.markers import legend_layout, legend_traces, marker_traces
from rolescope.plots.style import FAINT, GREY, caption, figure, hint, percent

MOST_GROUPS = 24
PLANE = (
    "Higher nodes have more ties within their group; further right, ties spread over more groups."
)


def group_figure(
    found: GroupRoles,
    kind: str = "plane",
    *,
    colour_by: str | Colouring = "group",
    select: Iterable[Hashable] | None = None,
    layout: str = "auto",
    title: str = "",
) -> go.Figure:
    """Return a figure of the nodes' places in their groups. ``found.plot(...)`` is the same call.

    Args:
        found: The result of :func:`rolescope.group_roles`.
        kind: ``plane``, within-group degree against participation; ``drawing``; or ``ties``, the
            edges between the largest groups.
        colour_by: ``group``, or ``name`` for the region of the plane.
        select: The names of nodes to stress.
        layout: That of the drawing, as in :func:`rolescope.plots.graph_figure`.
        title: The graph's name, for the caption of the saved figure.
    """
    choices.check_kind(kind, "plane", "drawing", "ties")
    graph, selected = found.graph, choices.rows_of(found.graph, select)
    colouring = group_colouring(found, colour_by) if isinstance(colour_by, str) else colour_by
    if kind == "ties":
        result = ties_figure(found)
    elif kind == "plane":
        result = plane_figure(found, colouring, selected)
    else:
        places = choices.layout_of(graph, choices.focus_of(graph, selected), layout)
        result = nodes.drawing(graph, places, colouring, selected)
        caption(result, choices.about_part(graph, places))
    return caption(result, choices.about_graph(graph, title))


def group_colouring(found: GroupRoles, colour_by: str = "group") -> Colouring:
    """Return a colour for each of the largest groups, or for each region of the plane."""
    choices.check_kind(colour_by, "group", "name")
    title = str(found.groups.name) if colour_by == "group" else "position"
    return by_value(title, found.table[colour_by].astype("str"))


def plane_points(found: GroupRoles) -> tuple[Ints, crowds.Scatter]:
    """Return the rows that have a group, and their places on the plane."""
    rows = np.flatnonzero(found.groups.notna())
    points = found.table[["participation", "within"]].to_numpy()[rows]
    return rows, crowds.Scatter(points, identical_groups(points)[0])


def plane_figure(found: GroupRoles, colouring: Colouring, selected: Ints) -> go.Figure:
    """Plot within-group degree against participation, over the seven named regions."""
    rows, plane = plane_points(found)
    markers = nodes.shared_markers(
        found.graph, plane, colouring, selected, rows, found.table["within"]
    )
    table = found.table.iloc[markers.rows]
    markers.details[:] += (
        table["participation"].map("<br>Participation {:.2f}: ".format) + table["name"]
    ).to_numpy(object)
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
    x, y = (
        {"showgrid": False, "autorangeoptions": {"minallowed": start, "maxallowed": end}}
        for start, end in ((-0.02, 1.01), (low, high))
    )
    result = figure(
        "Participation: how far its ties spread over groups",
        "Within-group degree (z-score)",
        xaxis=x,
        yaxis=y,
        shapes=shapes,
        annotations=labels,
        legend=legend_layout(colouring)
        | ({"title": None} if colouring.title == "community" else {}),
        showlegend=True,
    )
    result.add_traces(
        legend_traces(colouring, rows) + marker_traces(markers, colouring, bool(len(selected)))
    )
    return hint(caption(result, PLANE), aspect=0.8)


def ties_figure(found: GroupRoles) -> go.Figure:
    """Plot the edges between the largest groups, shaded by their share of each row's ties."""
    names = found.sizes.index[:MOST_GROUPS]
    cells = found.ties.reindex(pd.MultiIndex.from_product([names, names]))
    edges = cells["edges"].fillna(0).map("{:,.0f}".format)
    hover = edges + " edges, " + cells["share"].fillna(0).map(percent) + " of the row's ties"
    shades, edges, hover = (
        np.reshape(each.to_numpy(), (len(names), -1)) for each in (cells["share"], edges, hover)
    )
    ticks = np.array([0.01, 0.1, 0.25, 0.5, 1])
    result = heat_map(
        np.sqrt(shades),  # Or else the ties within groups leave one shade for all the rest.
        edges,
        names,
        names,
        x_title="To" * found.graph.directed,
        y_title="From" * found.graph.directed,
        bar_title="Share of the row's ties" + ", by weight" * found.graph.weighted,
        limits=(0, 1),
        hover=hover,
        tickvals=np.sqrt(ticks),
        ticktext=list(map(percent, ticks)),
    )
    words = "Numbers are edges. " * (len(names) <= MOST_WRITTEN) + "A blank cell has no edges."
    some = f" These are the {len(names)} largest of {len(found.sizes):,} groups."
    return caption(result, words + some * (len(names) < len(found.sizes)))
