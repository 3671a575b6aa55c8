"""Nodes' curves beside small drawings of what lies around them."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import plotly.graph_objects as go

from rolescope.analysis.maps.layout import MAX_AROUND, Layout
from rolescope.analysis.roles.lookalikes import parting_step
from rolescope.analysis.roles.report import RoleReport
from rolescope.analysis.trajectories import trajectories
from rolescope.core.arrays import Floats
from rolescope.core.graph import Graph
from rolescope.core.limits import check_number
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike
from rolescope.plots import choices
from rolescope.plots.colouring import Colouring
from rolescope.plots.curves import VALUE_TITLE
from rolescope.plots.edges import arrowheads, edge_opacity, lines
from rolescope.plots.style import FAINT, GREY, INK, caption, hint, short, shorten
from rolescope.plots.traces import dots, figure, label, rule, scatter, strands


def typical_figure(
    report: RoleReport, role: int = 1, alpha: float = 0.01, horizon: int = 50, log: bool = True
) -> go.Figure:
    """Plot a role's typical curve over the other roles', beside its typical node's surroundings."""
    check_number("The role", role, 1, len(report.names), whole=True)
    graph, row = report.graph, report.typical[role - 1]
    if row < 0:
        raise InputError(f"Role {role} has no nodes in this graph. Choose another.")
    typical = graph.index[np.where(report.typical < 0, row, report.typical)]
    curves = trajectories(graph, horizon, typical).at(alpha).to_numpy()
    layout, colouring = choices.surroundings_of(graph, int(row)), choices.role_colouring(report)
    steps, line = np.arange(1, horizon + 1), {"color": colouring.colours[role - 1], "width": 2}
    others = strands(steps, curves, line={"color": FAINT, "width": 1})
    own = scatter(steps, curves[role - 1], line=line, hoverinfo="x+y")
    x = {"domain": [0, 0.52], "showgrid": False, "nticks": 4}
    y = _value_axis(curves, log) | {"showgrid": False}
    result = figure([others, own], xaxis=x, yaxis=y, margin={"t": 8, "l": 0, "b": 0})
    _add_surroundings(result, graph, layout, colouring, 2, [0.56, 1])
    name, part = colouring.names[role - 1], about_surroundings(graph, layout)
    words = f"Role {name}: the chance that a walker from {graph.nodes[row]} is home, over others in"
    words += " grey, and that node's surroundings" + f" ({part})" * bool(part)
    return caption(hint(result, aspect=0.4), f"α = {alpha:g}", words)


def look_alike_figure(
    graph: GraphLike,
    node: Hashable,
    other: Hashable,
    alpha: float = 0.01,
    horizon: int = 50,
    *,
    log: bool = True,
    colour_by: choices.Colours = "degree",
    title: str = "",
) -> go.Figure:
    """Return two nodes' curves beside their surroundings.

    Args:
        graph: A graph, or anything that converts to one.
        node, other: The two nodes' names.
        alpha, horizon, log, colour_by, title: As in :func:`walk_figure`.
    """
    walks = trajectories(graph, horizon, [node, other])
    graph, curves = walks.graph, walks.at(alpha).to_numpy()
    parting, colouring = parting_step(walks.returns.values), choices.colouring_of(graph, colour_by)
    reach = max(2, (parting or 0) // 2 + 1)  # Far enough to show what tells the two apart.
    marks = [rule("x", parting, f" differ from t = {parting}", "dash")] if parting else []
    frame = {"xaxis": {"domain": [0, 0.46]}, "yaxis": _value_axis(curves, log), "margin": {"t": 44}}
    result = figure([], "Step t", VALUE_TITLE, shapes=marks, **frame)
    looks = [(2, {"color": GREY, "width": 4}, 0.5), (3, {"color": INK, "dash": "dot"}, 0.76)]
    for row, values, (panel, line, left) in zip(walks.returns.rows, curves, looks, strict=True):
        name, layout = short(graph.nodes[row]), choices.surroundings_of(graph, int(row), reach)
        result.add_trace(scatter(walks.steps.to_numpy(), values, name=name, line=line))
        _add_surroundings(result, graph, layout, colouring, panel, [left, left + 0.23])
        place = {"xref": f"x{panel} domain", "yref": f"y{panel} domain", "yanchor": "bottom"}
        part = about_surroundings(graph, layout)
        text = f"Around {name}" + f"<br><i>{part}</i>" * bool(part)
        result.add_annotation(label(text, 0.5, 1, **place))
    lower = {"domain": [0, 0.36]}
    stacked = {"xaxis": {"domain": [0, 1]}, "yaxis": {"domain": [0.58, 1]}}
    stacked |= {"xaxis2": {"domain": [0, 0.47]}, "xaxis3": {"domain": [0.53, 1]}}
    stacked |= {"yaxis2": lower, "yaxis3": lower}
    hint(result, narrow={"aspect": 1, "layout": stacked})
    return choices.captioned(result, graph, title, f"α = {alpha:g}")


def about_surroundings(graph: Graph, layout: Layout) -> str:
    """Say how much of a node's surroundings a layout holds, if its size has cut them short."""
    own = graph.skeleton[layout.rows[:1]].indices
    if (shown := np.isin(own, layout.rows).sum()) < len(own):
        return f"{shown} of {len(own):,} neighbours"
    return f"the nearest {MAX_AROUND - 1}" if len(layout.rows) == MAX_AROUND else ""


def _add_surroundings(
    result: go.Figure, graph: Graph, layout: Layout, colours: Colouring, panel: int, across: Any
) -> None:
    """Draw a node's surroundings on the axes numbered ``panel``, which span ``across``."""
    count, own = len(layout.sources), np.arange(len(layout.rows)) == 0
    sizes, fading = np.where(own, 16, 7), min(1, 8 / np.sqrt(count + 30))
    traces = [lines(layout, GREY, edge_opacity(count), 1) | {"opacity": fading}]
    if graph.directed and count <= 40:
        traces.append(arrowheads(layout, sizes))
    rows = layout.rows[::-1]  # Backwards, so that the node itself lies on top.
    rim = {"width": 2.5 * own[::-1], "color": GREY}
    marker = {"color": colours.tints(rows), "size": sizes[::-1], "line": rim, "opacity": 1}
    names = shorten(graph.index[rows])
    traces.append(dots(layout.points[::-1], marker=marker, hovertext=names, cliponaxis=False))
    x, y = f"x{panel}", f"y{panel}"
    result.add_traces([trace | {"xaxis": x, "yaxis": y} for trace in traces])
    result.layout[f"xaxis{panel}"] = {"domain": across, "anchor": y, "visible": False}
    result.layout[f"yaxis{panel}"] = {"anchor": x, "scaleanchor": x, "visible": False}


def _value_axis(curves: Floats, log: bool) -> dict[str, object]:
    """Return an axis with few ticks, as suits a small chart."""
    decades = np.log10(curves.max() / curves.min())
    ticks = {"dtick": np.ceil(decades / 3)} if log and decades > 1 else {"nticks": 4}
    return {"type": "log" if log else "linear", "tickformat": "~g", **ticks}
