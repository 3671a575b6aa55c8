"""What a role looks like: a typical member, and tables of roles as heat maps."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.analysis.maps.layout import MAX_AROUND, Layout
from rolescope.core.arrays import Floats
from rolescope.core.graph import Graph
from rolescope.plots.colouring import Colouring
from rolescope.plots.curves import VALUE_TITLE
from rolescope.plots.edges import arrowheads, edge_trace
from rolescope.plots.heat import heat_map
from rolescope.plots.style import (
    FAINT,
    GREY,
    INK,
    caption,
    figure,
    hint,
    number,
    percent,
    role_colour,
    short,
)


def add_surroundings(
    result: go.Figure, graph: Graph, layout: Layout, colouring: Colouring, across: list[float]
) -> go.Figure:
    """Draw a layout of a node's surroundings on new axes, which span ``across`` of the width."""
    panel = len(list(result.select_xaxes())) + 1
    axes = {"xaxis": f"x{panel}", "yaxis": f"y{panel}"}
    own = np.arange(len(layout.rows)) == 0
    marker: dict[str, Any] = {
        "color": colouring.tints(layout.rows)[::-1],
        "size": np.where(own, 16, 7)[::-1],
        "line": {"width": np.where(own, 2.5, 0)[::-1], "color": GREY},
        "opacity": 1,
    }
    x, y = layout.points[::-1].T  # Backwards, so that the node itself lies on top.
    result.add_trace(
        edge_trace(layout).update(axes, opacity=min(1, 8 / np.sqrt(len(layout.sources) + 30)))
    )
    if graph.directed and len(layout.sources) <= 40:
        result.add_trace(arrowheads(layout, marker["size"][::-1], 0.7) | axes)
    result.add_scatter(
        x=x,
        y=y,
        mode="markers",
        marker=marker,
        hovertext=[short(graph.nodes[row]) for row in layout.rows[::-1]],
        hoverinfo="text",
        showlegend=False,
        cliponaxis=False,
        **axes,
    )
    places = {
        f"xaxis{panel}": {"domain": across, "anchor": axes["yaxis"], "visible": False},
        f"yaxis{panel}": {"anchor": axes["xaxis"], "scaleanchor": axes["xaxis"], "visible": False},
    }
    return result.update_layout(places)


def about_surroundings(graph: Graph, layout: Layout) -> str:
    """Say how much of a node's surroundings a layout holds, if its size has cut them short."""
    own = graph.skeleton[layout.rows[:1]].indices
    if (shown := np.isin(own, layout.rows).sum()) < len(own):
        return f"{shown} of {len(own):,} neighbours"
    return f"the nearest {MAX_AROUND - 1}" if len(layout.rows) == MAX_AROUND else ""


def _value_axis(curves: Floats, log: bool) -> dict[str, object]:
    """Return an axis with few ticks, as suits a small chart."""
    decades = np.log10(curves.max() / curves.min())
    ticks = {"dtick": np.ceil(decades / 3)} if log and decades > 1 else {"nticks": 4}
    return {
        "type": "log" if log else "linear",
        "tickformat": "~g",
        "minorloglabels": "complete",
        **ticks,
    }


def card_figure(
    graph: Graph, layout: Layout, colouring: Colouring, curves: Floats, role: int, *, log: bool
) -> go.Figure:
    """Plot a role's typical curve over the other roles', beside its typical node's surroundings."""
    steps = np.append(np.arange(1, curves.shape[1] + 1), np.nan)
    parted = np.pad(curves, [(0, 0), (0, 1)], constant_values=np.nan)
    result = figure(
        xaxis={"domain": [0, 0.52], "showgrid": False, "nticks": 4},
        yaxis=_value_axis(curves, log) | {"showgrid": False},
        margin={"t": 8, "l": 0, "b": 0},
        showlegend=False,
    )
    others = {"line": {"color": FAINT, "width": 1}, "hoverinfo": "skip", "mode": "lines"}
    result.add_scatter(x=np.tile(steps, len(curves)), y=parted.ravel(), **others)
    own = {"line": {"color": role_colour(role), "width": 2}, "hoverinfo": "x+y", "mode": "lines"}
    result.add_scatter(x=steps, y=parted[role], **own)
    name, node = colouring.names[role], graph.nodes[layout.rows[0]]
    words = f"Role {name}: the chance that a walker from {node} is home, over others in grey"
    part = about_surroundings(graph, layout)
    words += ", and that node's surroundings" + f" ({part})" * bool(part)
    caption(hint(result, aspect=0.4), words)
    return add_surroundings(result, graph, layout, colouring, [0.56, 1])


def pair_figure(
    graph: Graph,
    layouts: list[Layout],
    colouring: Colouring,
    curves: Floats,
    parting: int | None,
    *,
    log: bool,
) -> go.Figure:
    """Plot two nodes' curves, with the step at which they part, beside their surroundings."""
    result = figure("Step t", VALUE_TITLE, xaxis_domain=[0, 0.46], yaxis=_value_axis(curves, log))
    result.update_layout(margin_t=44)
    steps = np.arange(1, curves.shape[1] + 1)
    looks = [({"color": GREY, "width": 4}, 0.5), ({"color": INK, "dash": "dot"}, 0.76)]
    if parting:
        mark = {"color": GREY, "dash": "dash", "width": 1}
        result.add_vline(
            parting,
            line=mark,
            annotation_text=f" differ from t = {parting}",
            annotation_position="bottom right",
        )
    for layout, values, (line, left) in zip(layouts, curves, looks, strict=True):
        name = short(graph.nodes[layout.rows[0]])
        result.add_scatter(x=steps, y=values, name=name, mode="lines", line=line)
        add_surroundings(result, graph, layout, colouring, [left, left + 0.23])
        panel = len(list(result.select_xaxes()))
        place = {"xref": f"x{panel} domain", "yref": f"y{panel} domain", "yanchor": "bottom"}
        part = about_surroundings(graph, layout)
        text = f"Around {name}" + f"<br><i>{part}</i>" * bool(part)
        result.add_annotation(text=text, x=0.5, y=1, showarrow=False, **place)
    lower = {"domain": [0, 0.36]}
    stacked = {"xaxis": {"domain": [0, 1]}, "yaxis": {"domain": [0.58, 1]}}
    stacked |= {"xaxis2": {"domain": [0, 0.47]}, "xaxis3": {"domain": [0.53, 1]}}
    stacked |= {"yaxis2": lower, "yaxis3": lower}
    return hint(result, narrow={"aspect": 1, "layout": stacked})


def share_figure(
    counts: pd.DataFrame, x_title: str, unit: str, names: Sequence[str] = ()
) -> go.Figure:
    """Plot a table with one row a role, shaded by each cell's share of its row."""
    shares = counts.div(counts.sum(axis=1), axis=0).where(counts > 0)
    return heat_map(
        shares,
        counts.map("{:,}".format),
        counts.columns,
        names or counts.index,
        x_title=x_title,
        y_title="" if names else "Role",
        bar_title=f"Share of the role's {unit}",
        limits=(0, 1),
        hover=shares.map(percent) + f" of the role's {unit}",
        tickformat=".0%",
    )


def traits_figure(medians: pd.DataFrame, ranks: pd.DataFrame, names: Sequence[str]) -> go.Figure:
    """Plot each role's median traits, shaded by the share of all nodes that lie below them."""
    result = heat_map(
        ranks,
        medians.map(lambda value: number(value, 2)),
        medians.columns,
        names,
        bar_title="Nodes below the median",
        limits=(0, 1),
        tickformat=".0%",
    )
    return caption(result, "Numbers are the medians of a role's nodes")
