"""Figures for the lessons, each drawn so that the back row can see its one point."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.core.arrays import Floats, Ints
from rolescope.plots.colouring import Colouring
from rolescope.plots.curves import VALUE_TITLE
from rolescope.plots.style import GREY, INK, colour, figure, hint, plain

PAIR_LOOKS = ({"color": INK}, {"color": GREY})
"""Two nodes that are compared, in a look that no role has."""


def name_curves(animation: go.Figure, step: float, ends: pd.DataFrame) -> go.Figure:
    """Name the curves of a :func:`.curves.walk_animation` where they end, in place.

    ``ends`` has the ``value`` at ``step`` and the ``colour`` of each curve, by its name.
    """
    place = {"x": step, "xanchor": "left", "xshift": 6, "showarrow": False}
    for name, value, tint in ends.itertuples():
        animation.add_annotation(text=f"<b>{plain(name)}</b>", y=value, font_color=tint, **place)
    animation.layout.meta["narrow"]["layout"]["xaxis"] = {"domain": [0, 0.82]}
    animation.update_traces(cliponaxis=False)
    return animation.update_layout(xaxis_domain=[0, 0.48], xaxis2_domain=[0.6, 1], margin_t=40)


def two_curves(values: pd.DataFrame) -> go.Figure:
    """Plot two nodes' sequences, one as a line and one as rings, so both show where they agree.

    ``values`` has a row for each of the two nodes, and a column for each step.
    """
    result = figure("Step t", VALUE_TITLE, showlegend=True, yaxis_rangemode="tozero")
    looks = (
        {"mode": "lines", "line": {"color": GREY, "width": 3}},
        {"mode": "markers", "marker": {"color": INK, "symbol": "circle-open", "size": 8}},
    )
    for (name, own), look in zip(values.iterrows(), looks, strict=True):
        result.add_scatter(x=values.columns, y=own, name=plain(name), **look)
    return result.update_xaxes(tickformat="d", dtick=1 if values.shape[1] < 8 else None)


def two_alphas(values: pd.DataFrame) -> go.Figure:
    """Plot one node's sequence at two values of α, the smaller first, each named where it ends."""
    result = figure("Step t", VALUE_TITLE, showlegend=False, yaxis_rangemode="tozero")
    looks = (({"color": INK, "dash": "dot"}, "top"), ({"color": colour(5)}, "bottom"))
    for (alpha, own), (line, anchor) in zip(values.iterrows(), looks, strict=True):
        name = f"α = {alpha:.3g}"
        result.add_scatter(x=own.index, y=own, name=name, mode="lines", line=line | {"width": 3})
        place = {"x": own.index[-1], "y": own.iloc[-1], "xanchor": "left", "yanchor": anchor}
        font = {"color": line["color"], "size": 18, "weight": "bold"}
        result.add_annotation(text=name, font=font, showarrow=False, **place)
    return result


def two_profiles(values: pd.DataFrame) -> go.Figure:
    """Plot two nodes' measures as bars, each pair under its name and on a scale of its own.

    ``values`` has a row for each measure, and a column for each node.
    """
    rows = np.arange(len(values))
    x, y = ({"visible": False, "range": ends} for ends in ([0, 1.25], [len(rows) - 0.6, -0.6]))
    result = figure(xaxis=x, yaxis=y, showlegend=True, bargap=0.45)
    for bar, name in zip(_bars(values.div(values.max(axis=1), axis=0), rows), values, strict=True):
        texts = values[name].map("{:.2g}".format)
        result.add_trace(bar.update(text=texts, textposition="outside", hoverinfo="skip"))
    for row, name in enumerate(values.index):
        place = {"x": 0, "y": row - 0.28, "xanchor": "left", "yanchor": "bottom"}
        result.add_annotation(text=plain(name), showarrow=False, **place)
    return result


def two_samples(beads: go.Figure, shares: pd.DataFrame) -> go.Figure:
    """Give a figure of :func:`.walks.frequent_walks` a bar for each of two nodes, on one axis."""
    beads.data = beads.data[:-1]
    beads.add_traces(_bars(shares, np.arange(len(shares))))
    words = {"texttemplate": "%{x:.1%}", "textposition": "outside", "constraintext": "none"}
    beads.update_traces(showlegend=False, selector={"type": "scatter"})
    beads.update_traces(xaxis="x2", **words, selector={"type": "bar"})
    hint(beads, narrow={"layout": {"xaxis": {"domain": [0, 0.6]}, "xaxis2": {"domain": [0.62, 1]}}})
    return beads.update_layout(
        xaxis_domain=[0, 0.42],
        xaxis2={"domain": [0.46, 1], "range": [0, 1.35 * shares.max(axis=None)]},
        showlegend=True,
        bargap=0.2,
        legend={"x": 1, "xanchor": "right"},
    )


def _bars(values: pd.DataFrame, places: object) -> list[go.Bar]:
    return [
        go.Bar(x=own, y=places, orientation="h", name=plain(name), marker=look)
        for (name, own), look in zip(values.items(), PAIR_LOOKS, strict=True)
    ]


def splitting_tree(groups: pd.DataFrame, colours: list[str], last_step: int) -> go.Figure:
    """Plot a line for each place in a graph. Lines run together until their sequences differ.

    Args:
        groups: By place and step, a number shared by the places that are still alike.
        colours: The colour of each place at the final step, where each group gets one marker.
        last_step: Where the axis ends.
    """
    order = pd.Series(np.arange(len(groups)), groups.index)
    heights = groups.apply(lambda group: order.groupby(group).transform("mean"))
    result = figure(
        "Steps watched",
        showlegend=False,
        xaxis={"range": [0.5, last_step + 0.5], "dtick": 1, "showgrid": False},
        yaxis={"range": [len(groups) - 0.5, -0.5], "side": "right", "ticklabelstandoff": 4}
        | {"tickvals": order, "ticktext": [plain(place) for place in groups.index]},
        margin_t=8,
    )
    for _, own in heights.iterrows():
        result.add_scatter(x=groups.columns, y=own, mode="lines", line_color=GREY, hoverinfo="skip")
    ends = heights.iloc[:, -1]
    first = ~ends.duplicated().to_numpy()
    return result.add_scatter(
        x=[groups.columns[-1]] * first.sum(),
        y=ends[first],
        mode="markers",
        marker={"size": 17, "color": np.array(colours)[first]},
        hoverinfo="skip",
    )


def halves_map(points: Floats, names: pd.Index, halves: Colouring, pair: Ints) -> go.Figure:
    """Map a graph as discs and its mirror as rings, so that neither hides the other.

    A line joins the two rows of ``pair``, which are named.
    """
    axis = {"showticklabels": False, "showgrid": False, "showline": True, "linecolor": GREY}
    result = figure(xaxis=axis, yaxis=axis, showlegend=True, margin_t=8)
    x, y = points[pair].T
    line = {"color": INK, "width": 2}
    result.add_scatter(x=x, y=y, mode="lines", line=line, hoverinfo="skip", showlegend=False)
    looks: list[dict[str, Any]] = [
        {"size": 6},
        {"size": 12, "symbol": "circle-open", "line_width": 1.5},
    ]
    for row, look, side in zip(pair, looks, (-1, 1), strict=True):
        code = halves.codes[row]
        own = halves.codes == code
        result.add_scatter(
            x=points[own, 0],
            y=points[own, 1],
            mode="markers",
            marker={"color": halves.colours[code], **look},
            name=plain(halves.names[code]),
            hovertext=[plain(name) for name in names[own]],
            hoverinfo="text",
        )
        arrow = {"ax": 0, "ay": 30 * side, "standoff": 6, "arrowcolor": INK, "arrowhead": 2}
        text = f"<b>{plain(names[row])}</b>"
        result.add_annotation(x=points[row, 0], y=points[row, 1], text=text, **arrow)
    return result


def mark_readings(curves: go.Figure, at: float, shares: Floats) -> go.Figure:
    """Draw a line through a CCDF figure at one value, and write what each curve reads there."""
    quiet = {"showlegend": False, "hoverinfo": "skip", "cliponaxis": False}
    curves.add_scatter(x=[at, at], y=[0, 1], mode="lines", line_color=GREY, **quiet)
    return curves.add_scatter(
        x=[at, at],
        y=shares,
        mode="markers+text",
        marker={"color": INK, "size": 8},
        text=[f"<b>{share:.0%}</b>" for share in shares],
        textposition=["bottom left", "top right"],
        **quiet,
    )


def mark_auc(curve: go.Figure, removed: float, auc: float) -> go.Figure:
    """Stress one point of a :func:`.distributions.auc_figure`, and write its value."""
    look = {"mode": "markers+text", "marker": {"color": INK, "size": 10}, "cliponaxis": False}
    side = "top right" if removed < 0.6 else "top center"
    return curve.add_scatter(
        x=[removed], y=[auc], text=f"<b>{auc:.2f}</b>", textposition=side, hoverinfo="skip", **look
    )
