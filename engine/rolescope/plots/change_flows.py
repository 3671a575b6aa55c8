"""How nodes flow between roles from graph to graph, and each role's share of each graph."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.analysis.change.comparison import RoleComparison
from rolescope.core.arrays import Floats, Ints
from rolescope.core.wording import count
from rolescope.plots.markers import Trace
from rolescope.plots.nodes import NOTHING
from rolescope.plots.style import (
    INK,
    caption,
    figure,
    hint,
    role_colour,
    role_symbol,
    short,
    shorten,
    translucent,
)

BAR = 0.07
"""Half the width of a bar, where graphs stand 1 apart."""
GAPS = 0.2
"""The room between the roles of a graph, in all, as a share of the largest graph."""
MOST_LINES = 12


def role_legend(names: Sequence[str]) -> list[Trace]:
    """Return a trace for each role, for the legend alone."""
    return [
        {
            "type": "scatter",
            "x": [None],
            "y": [None],
            "mode": "markers",
            "name": f"{role + 1} {short(name, 46)}",
            "marker": {"color": role_colour(role), "symbol": role_symbol(role), "size": 10},
        }
        for role, name in enumerate(names)
    ]


def period_labels(periods: pd.Index, length: int = 12) -> list[str]:
    """Return labels for graphs. Long names lose the words that all have, and then their start.

    >>> period_labels(pd.Index(["novel-book1-edges", "novel-book2-edges"]))
    ['book1', 'book2']
    """
    names = [str(name) for name in periods]
    if max(map(len, names)) > length:
        words = [re.findall(r"[^\W_]+|[\W_]+", name) for name in names]
        for end in (0, -1):
            while min(map(len, words)) > 1 and len({each[end] for each in words}) == 1:
                words = [each[:-1] if end else each[1:] for each in words]
        names = ["".join(each) for each in words]
    return shorten(name if len(name) <= length else f"…{name[1 - length :]}" for name in names)


def _by_graph(result: RoleComparison, y_title: str) -> go.Figure:
    """Return a figure with a place for each graph, and the legend of the roles."""
    periods, nodes = result.series.periods, result.sizes.sum()
    named = zip(period_labels(periods, 16), nodes, strict=True)
    labels = [f"{label}{'' if size else '<br>(empty)'}" for label, size in named]
    every = -(-len(periods) // 16)
    ticks = {"tickvals": np.arange(len(periods))[::every], "ticktext": labels[::every]}
    chart = figure("", y_title, xaxis=ticks | {"showgrid": False, "ticklabeloverflow": "allow"})
    chart.update_layout(
        legend={
            "itemclick": False,
            "itemdoubleclick": False,
            "maxheight": 0.35,
            "traceorder": "normal",
        }
    )
    return hint(chart.add_traces(role_legend(result.names)), aspect=0.6)


def shares_figure(result: RoleComparison) -> go.Figure:
    """Plot each graph as one bar, divided by the shares of the roles."""
    chart, graphs = _by_graph(result, "Share of nodes"), shorten(result.series.periods)
    for role, shares in result.shares.iterrows():
        chart.add_bar(
            y=shares.to_numpy(),
            marker_color=role_colour(role - 1),
            hovertext=[f"{graph}<br>{short(result.names[role - 1], 60)}" for graph in graphs],
            hovertemplate="%{hovertext}: %{y:.1%}<extra></extra>",
            showlegend=False,
        )
    return chart.update_layout(barmode="stack", yaxis={"tickformat": ".0%", "range": [1, 0]})


def flow_figure(result: RoleComparison, selected: Ints = NOTHING) -> go.Figure:
    """Plot each graph as a stack of roles, with ribbons for the nodes that go on to the next.

    Nodes that changed flow in full colour. The part of a bar that no ribbon reaches has arrived,
    and the part that none leaves will depart. ``selected`` rows of ``result.roles`` get a line.
    """
    chart, sizes = _by_graph(result, ""), result.sizes.to_numpy()
    largest, roles = sizes.sum(axis=0).max(), np.arange(len(sizes))
    gap = GAPS * largest / max(len(sizes) - 1, 1)
    tops = sizes.cumsum(axis=0) - sizes + gap * roles[:, None] + (largest - sizes.sum(axis=0)) / 2
    ribbons = _ribbons(result, tops)
    for (changed, role), some in ribbons.groupby(["strong", "source"]):
        x, y = _outlines(some, 16 if sizes.shape[1] <= 30 else 4)
        fill = {"fill": "toself", "fillcolor": translucent(role_colour(role), 0.2 + 0.75 * changed)}
        width = min(0.8, 300 / largest) * changed  # So that one node's steep ribbon still shows.
        rim = {"mode": "lines", "line": {"color": role_colour(role), "width": width}}
        chart.add_scatter(x=x, y=y, hoverinfo="skip", showlegend=False, **fill, **rim)
    chart.add_trace(_ribbon_hints(result, ribbons))
    for role, texts in enumerate(_bar_texts(result)):
        look = {"marker_color": role_colour(role), "width": 2 * BAR, "showlegend": False}
        chart.add_bar(y=sizes[role], base=tops[role], hovertext=texts, hoverinfo="text", **look)
    for name, own in result.roles.iloc[selected[:MOST_LINES]].iterrows():
        places = np.flatnonzero(own.notna())
        middles = np.full(len(own), np.nan)
        middles[places] = (tops + sizes / 2)[own.iloc[places].to_numpy(int) - 1, places]
        look = {"line": {"color": INK, "width": 1.8}, "marker_size": 6, "showlegend": False}
        chart.add_scatter(y=middles, mode="lines+markers", hovertext=short(name), **look)
    chart.update_traces(hoverinfo="text", selector={"mode": "lines+markers"})
    chart.update_layout(barmode="overlay", yaxis={"visible": False, "autorange": "reversed"})
    chart.update_xaxes(autorangeoptions={"minallowed": -0.25, "maxallowed": sizes.shape[1] - 0.75})
    return caption(chart, "Strong ribbons changed past noise. Bare ends arrive or leave")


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


def _outlines(ribbons: pd.DataFrame, points: int) -> tuple[Floats, Floats]:
    """Return the ribbons as S-shaped polygons, with a gap after each."""
    columns = ribbons[["left", "right", "start", "end", "nodes"]].to_numpy(np.float64)
    left, right, start, end, heights = columns.T[:, :, None]
    along = np.linspace(0, 1, points)
    x = left + BAR + along * (right - left - 2 * BAR)
    y = start + (end - start) * along**2 * (3 - 2 * along)
    gaps = np.full((len(x), 1), np.nan)
    xs, ys = np.hstack([x, x[:, ::-1], gaps]), np.hstack([y, y[:, ::-1] + heights, gaps])
    return xs.ravel().astype(np.float32), ys.ravel().astype(np.float32)


def _ribbon_hints(result: RoleComparison, ribbons: pd.DataFrame) -> Trace:
    """Return unseen markers along the ribbons, which say what each is under the pointer."""
    names = shorten(result.names, 60)
    texts = [
        f"{names[each.source]} → {names[each.target]}<br>{count(each.nodes, 'node')}, "
        + ("changed" if each.strong else "within noise")
        for each in ribbons.itertuples()
    ]
    middles = (ribbons.start + ribbons.end + ribbons.nodes) / 2
    where = {"x": (ribbons.left + ribbons.right) / 2, "y": middles, "hovertext": texts}
    unseen = {"mode": "markers", "marker": {"opacity": 0, "color": INK}, "showlegend": False}
    return {"type": "scatter", "hoverinfo": "text"} | where | unseen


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
