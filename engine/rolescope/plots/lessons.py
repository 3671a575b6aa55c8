"""Figures for the lessons, each drawn so that the back row can see its one point."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.core.arrays import Floats, Ints
from rolescope.plots.colouring import Colouring
from rolescope.plots.curves import VALUE_TITLE
from rolescope.plots.style import GREY, INK, colour, hint, plain
from rolescope.plots.traces import Trace, bars, curve, dots, figure, label, scatter, strands


def name_curves(animation: go.Figure, step: float, ends: pd.DataFrame) -> go.Figure:
    """Name the curves of a :func:`.curves.walk_figure` where they end, in place.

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
    (first, line), (second, rings) = values.iterrows()
    ring = {"color": INK, "symbol": "circle-open", "size": 8}
    traces = [
        curve(line, plain(first), GREY, line_width=3),
        curve(rings, plain(second), INK, "markers", marker=ring),
    ]
    x = {"tickformat": "d", "dtick": 1 if values.shape[1] < 8 else None}
    return figure(traces, "Step t", VALUE_TITLE, xaxis=x, yaxis_rangemode="tozero")


def two_alphas(values: pd.DataFrame) -> go.Figure:
    """Plot one node's sequence at two values of α, the smaller first, each named where it ends."""
    traces, names, looks = [], [], ((INK, "dot", "top"), (colour(5), "solid", "bottom"))
    for (alpha, own), (tint, dash, anchor) in zip(values.iterrows(), looks, strict=True):
        name, font = f"α = {alpha:.3g}", {"color": tint, "size": 18, "weight": "bold"}
        traces.append(curve(own, name, tint, line_dash=dash, line_width=3, showlegend=False))
        end = own.index[-1], own.iloc[-1]
        names.append(label(name, *end, font=font, xanchor="left", yanchor=anchor))
    return figure(traces, "Step t", VALUE_TITLE, annotations=names, yaxis_rangemode="tozero")


def two_profiles(values: pd.DataFrame) -> go.Figure:
    """Plot two nodes' measures as bars, each pair under its name and on a scale of its own.

    ``values`` has a row for each measure, and a column for each node.
    """
    traces = _bars(values.div(values.max(axis=1), axis=0), hoverinfo="skip")
    for trace, name in zip(traces, values, strict=True):
        trace["text"] = values[name].map("{:.2g}".format)
    place = {"xanchor": "left", "yanchor": "bottom"}
    names = [label(plain(name), 0, row - 0.28, **place) for row, name in enumerate(values.index)]
    x, y = ({"visible": False, "range": ends} for ends in ([0, 1.25], [len(values) - 0.6, -0.6]))
    return figure(traces, xaxis=x, yaxis=y, annotations=names, bargap=0.45)


def two_samples(beads: go.Figure, shares: pd.DataFrame) -> go.Figure:
    """Give a figure of :func:`.walks.frequent_walks` a bar for each of two nodes, on one axis."""
    beads.data = beads.data[:-1]
    beads.add_traces(_bars(shares, xaxis="x2", texttemplate="%{x:.1%}", constraintext="none"))
    hint(beads, narrow={"layout": {"xaxis": {"domain": [0, 0.6]}, "xaxis2": {"domain": [0.62, 1]}}})
    return beads.update_layout(
        xaxis_domain=[0, 0.42],
        xaxis2={"domain": [0.46, 1], "range": [0, 1.35 * shares.max(axis=None)]},
        bargap=0.2,
        legend={"x": 1, "xanchor": "right"},
    )


def _bars(values: pd.DataFrame, **look: Any) -> list[Trace]:
    """Return bars for each of two nodes, in colours that no role has."""
    look |= {"orientation": "h", "textposition": "outside"}
    return [
        bars(own, np.arange(len(own)), tint, name=plain(name), **look)
        for (name, own), tint in zip(values.items(), (INK, GREY), strict=True)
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
    branches, ends = strands(groups.columns, heights, line_color=GREY), heights.iloc[:, -1]
    first = ~ends.duplicated().to_numpy()
    marker = {"size": 17, "color": np.array(colours)[first]}
    tips = scatter([groups.columns[-1]] * first.sum(), ends[first], "markers", marker=marker)
    x = {"range": [0.5, last_step + 0.5], "dtick": 1, "showgrid": False}
    y = {"range": [len(groups) - 0.5, -0.5], "side": "right", "ticklabelstandoff": 4}
    y |= {"tickvals": order, "ticktext": [plain(place) for place in groups.index]}
    return figure([branches, tips], "Steps watched", xaxis=x, yaxis=y, margin_t=8)


def halves_map(points: Floats, names: pd.Index, halves: Colouring, pair: Ints) -> go.Figure:
    """Map a graph as discs and its mirror as rings, so that neither hides the other.

    A line joins the two rows of ``pair``, which are named.
    """
    traces, notes = [scatter(*points[pair].T, line={"color": INK, "width": 2})], []
    looks: list[Trace] = [{"size": 6}, {"size": 12, "symbol": "circle-open", "line_width": 1.5}]
    for row, look, side in zip(pair, looks, (-1, 1), strict=True):
        code = halves.codes[row]
        own, marker = halves.codes == code, look | {"color": halves.colours[code]}
        words = {"name": plain(halves.names[code]), "hovertext": list(map(plain, names[own]))}
        traces.append(dots(points[own], marker=marker, **words))
        arrow = {"ax": 0, "ay": 30 * side, "standoff": 6, "arrowcolor": INK, "arrowhead": 2}
        arrow["showarrow"] = True
        notes.append(label(f"<b>{plain(names[row])}</b>", *points[row]) | arrow)
    axis = {"showticklabels": False, "showgrid": False, "showline": True, "linecolor": GREY}
    return figure(traces, xaxis=axis, yaxis=axis, annotations=notes, margin_t=8)


def mark_readings(curves: go.Figure, at: float, shares: Floats) -> go.Figure:
    """Draw a line through a CCDF figure at one value, and write what each curve reads there."""
    line = scatter([at, at], [0, 1], line_color=GREY, cliponaxis=False)
    marks = _readings([at, at], shares, "{:.0%}", 8, ["bottom left", "top right"])
    return curves.add_traces([line, marks])


def mark_auc(chart: go.Figure, removed: float, auc: float) -> go.Figure:
    """Stress one point of a :func:`.mirror.auc_figure`, and write its value."""
    side = "top right" if removed < 0.6 else "top center"
    return chart.add_trace(_readings([removed], [auc], "{:.2f}", 10, [side]))


def _readings(x: list[float], y: Any, spelling: str, size: int, sides: list[str]) -> Trace:
    words = {"text": [f"<b>{spelling.format(value)}</b>" for value in y], "textposition": sides}
    marker = {"color": INK, "size": size}
    return scatter(x, y, "markers+text", marker=marker, cliponaxis=False, **words)
