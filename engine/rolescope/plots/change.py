"""Roles across graphs: how nodes flow between them, and each role's share of each graph."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.analysis.change.comparison import RoleComparison
from rolescope.analysis.change.tracks import tracks_of
from rolescope.core.arrays import Floats, Ints
from rolescope.core.limits import check_choice
from rolescope.core.wording import count
from rolescope.plots.change_map import MOST_TRAILS, period_labels, period_map, role_legend
from rolescope.plots.choices import NOTHING
from rolescope.plots.style import (
    INK,
    caption,
    hint,
    role_colour,
    short,
    shorten,
    stamp,
    translucent,
)
from rolescope.plots.traces import Trace, bars, figure, scatter, strands, within

BAR = 0.07
"""Half the width of a bar, where graphs stand 1 apart."""
GAPS = 0.2
"""The room between the roles of a graph, in all, as a share of the largest graph."""


def change_figure(
    result: RoleComparison,
    kind: str = "flows",
    *,
    select: Iterable[Hashable] = (),
    period: Hashable = None,
    title: str = "",
) -> go.Figure:
    """Return a figure of roles across graphs. ``result.plot(...)`` is the same call.

    Args:
        result: The result of :func:`rolescope.compare_roles`.
        kind: ``flows`` between the roles; ``map``, with a frame for each graph; or ``shares``.
        select: The names of nodes to follow through the flows or across the map.
        period: The name of the graph that the map opens on.
        title: What the graphs are called, for the caption of the saved figure.
    """
    check_choice("figure", kind, ("flows", "map", "shares"))
    selected = result.series.rows(select)
    if kind == "map":
        chart = period_map(result, tracks_of(result.series), selected, period)
    else:
        chart = flow_figure(result, selected) if kind == "flows" else shares_figure(result)
    caption(chart, title, f"Roles by {result.model.method.label}")
    return stamp(chart, result.series.caveat)


def shares_figure(result: RoleComparison) -> go.Figure:
    """Plot each graph as one bar, divided by the shares of the roles."""
    traces, graphs = [], shorten(result.series.periods)
    for role, shares in enumerate(result.shares.to_numpy()):
        words = [f"{graph}<br>{short(result.names[role], 60)}" for graph in graphs]
        hover = {"hovertext": words, "hovertemplate": "%{hovertext}: %{y:.1%}<extra></extra>"}
        traces.append(bars(None, shares, role_colour(role), **hover))
    y = {"tickformat": ".0%", "range": [1, 0]}
    return _by_graph(result, traces, y_title="Share of nodes", yaxis=y, barmode="stack")


def flow_figure(result: RoleComparison, selected: Ints = NOTHING) -> go.Figure:
    """Plot each graph as a stack of roles, with ribbons for the nodes that go on to the next.

    Nodes that changed flow in full colour. The part of a bar that no ribbon reaches has arrived,
    and the part that none leaves will depart. ``selected`` rows of ``result.roles`` get a line.
    """
    sizes, traces = result.sizes.to_numpy(), []
    largest, roles = sizes.sum(axis=0).max(), np.arange(len(sizes))
    gap = GAPS * largest / max(len(sizes) - 1, 1)
    tops = sizes.cumsum(axis=0) - sizes + gap * roles[:, None] + (largest - sizes.sum(axis=0)) / 2
    ribbons = _ribbons(result, tops)
    for (changed, role), some in ribbons.groupby(["strong", "source"]):
        fill = {"fill": "toself", "fillcolor": translucent(role_colour(role), 0.2 + 0.75 * changed)}
        width = min(0.8, 300 / largest) * changed  # So that one node's steep ribbon still shows.
        x, y = _outlines(some, 16 if sizes.shape[1] <= 30 else 4)
        traces.append(strands(x, y, line={"color": role_colour(role), "width": width}, **fill))
    traces.append(_ribbon_hints(result, ribbons))
    for role, texts in enumerate(_bar_texts(result)):
        look = {"base": tops[role], "width": 2 * BAR, "hovertext": texts, "hoverinfo": "text"}
        traces.append(bars(None, sizes[role], role_colour(role), **look))
    for name, own in result.roles.iloc[selected[:MOST_TRAILS]].iterrows():
        places = np.flatnonzero(own.notna())
        middles = np.full(len(own), np.nan)
        middles[places] = (tops + sizes / 2)[own.iloc[places].to_numpy(int) - 1, places]
        look = {"line": {"color": INK, "width": 1.8}, "marker_size": 6, "hovertext": short(name)}
        traces.append(scatter(None, middles, "lines+markers", **look))
    y_axis = {"visible": False, "autorange": "reversed"}
    chart = _by_graph(result, traces, yaxis=y_axis, barmode="overlay")
    chart.update_xaxes(within(-0.25, sizes.shape[1] - 0.75))
    return caption(chart, "Strong ribbons changed past noise. Bare ends arrive or leave")


def _by_graph(result: RoleComparison, traces: list[Trace], **layout: Any) -> go.Figure:
    """Return a figure with a place for each graph, and the legend of the roles."""
    periods, nodes = result.series.periods, result.sizes.sum()
    named = zip(period_labels(periods, 16), nodes, strict=True)
    labels = [f"{label}{'' if size else '<br>(empty)'}" for label, size in named]
    every = -(-len(periods) // 16)
    ticks = {"tickvals": np.arange(len(periods))[::every], "ticktext": labels[::every]}
    x = ticks | {"showgrid": False, "ticklabeloverflow": "allow"}
    fixed = {"itemclick": False, "itemdoubleclick": False}
    legend = fixed | {"maxheight": 0.35, "traceorder": "normal"}
    chart = figure(role_legend(result.names) + traces, xaxis=x, legend=legend, **layout)
    return hint(chart, aspect=0.6)


def _ribbons(result: RoleComparison, tops: Floats) -> pd.DataFrame:
    """Return each ribbon's graphs, roles, nodes and strength, and the tops of its two ends."""
    flows, place = result.flows.dropna(), result.series.periods.get_indexer
    ends = pd.DataFrame(
        {
            "left": place(flows.before),
            "right": place(flows.after),
            "source": flows["role before"].to_numpy(int) - 1,
            "target": flows["role after"].to_numpy(int) - 1,
        }
    )
    changed = flows.changed.to_numpy()
    parts = ((False, flows.nodes.to_numpy() - changed), (True, changed))
    ribbons = pd.concat([ends.assign(strong=strong, nodes=nodes) for strong, nodes in parts])
    ribbons = ribbons[ribbons.nodes > 0].sort_values([*ends, "strong"], ignore_index=True)
    for top, role, graph in (("start", "source", "left"), ("end", "target", "right")):
        above = ribbons.groupby([graph, role]).nodes.cumsum() - ribbons.nodes
        ribbons[top] = tops[ribbons[role], ribbons[graph]] + above
    return ribbons


def _outlines(ribbons: pd.DataFrame, points: int) -> np.ndarray:
    """Return the x and the y of the ribbons, as S-shaped polygons."""
    columns = ribbons[["left", "right", "start", "end", "nodes"]].to_numpy(np.float64)
    left, right, start, end, heights = columns.T[:, :, None]
    along = np.linspace(0, 1, points)
    x = left + BAR + along * (right - left - 2 * BAR)
    y = start + (end - start) * along**2 * (3 - 2 * along)
    around = np.hstack([x, x[:, ::-1]]), np.hstack([y, y[:, ::-1] + heights])
    return np.array(around, np.float32)


def _ribbon_hints(result: RoleComparison, ribbons: pd.DataFrame) -> Trace:
    """Return unseen markers along the ribbons, which say what each is under the pointer."""
    names = shorten(result.names, 60)
    texts = [
        f"{names[each.source]} → {names[each.target]}<br>{count(each.nodes, 'node')}, "
        + ("changed" if each.strong else "within noise")
        for each in ribbons.itertuples()
    ]
    x, y = (ribbons.left + ribbons.right) / 2, (ribbons.start + ribbons.end + ribbons.nodes) / 2
    return scatter(x, y, "markers", marker={"opacity": 0, "color": INK}, hovertext=texts)


def _bar_texts(result: RoleComparison) -> list[list[str]]:
    came = result.arrivals.value_counts(["role", "after"]).to_dict()
    went = result.departures.value_counts(["role", "before"]).to_dict()
    return [
        [
            f"<b>{short(result.names[role - 1], 60)}</b> in {short(graph)}<br>{count(size, 'node')}"
            f": {came.get((role, graph), 0):,} arrived, {went.get((role, graph), 0):,} then left"
            for graph, size in sizes.items()
        ]
        for role, sizes in result.sizes.iterrows()
    ]
