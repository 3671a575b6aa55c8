"""An edited graph, and how its nodes moved."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.analysis.maps.edited import lay_out_edits
from rolescope.analysis.maps.emphasis import marker_size
from rolescope.analysis.maps.layout import Layout
from rolescope.analysis.roles.whatif import WhatIf
from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.plots.colouring import Colouring
from rolescope.plots.edges import only
from rolescope.plots.markers import Markers, legend_layout, legend_traces, marker_traces
from rolescope.plots.nodes import NOTHING, axis_titles, drawing, framed
from rolescope.plots.segments import segments
from rolescope.plots.style import ALERT, GREY, INK, caption, figure, shorten, translucent

MAX_TRAILS = 400
MOST_NAMED = 10
FIRST_RANK = 2**30


def _marks(points: Floats, names: pd.Index, rows: Ints, added: bool) -> go.Scatter:
    """Mark added or removed nodes. The chart script names them before all others."""
    look = {"symbol": "diamond" if added else "x", "color": INK if added else ALERT}
    return go.Scatter(
        x=points[:, 0],
        y=points[:, 1],
        mode="markers",
        marker=look | {"size": [13] * len(names), "opacity": 1},
        text=shorten(names),
        customdata=rows.tolist(),
        meta={"ranks": [FIRST_RANK] * len(names), "chosen": True},
        hoverinfo="text",
        cliponaxis=False,
        **_key("Added node" if added else "Removed node"),
    )


def edit_drawing(
    graph: Graph, edited: Graph, layout: Layout, colouring: Colouring, selected: Ints
) -> go.Figure:
    """Draw the graph in its usual places, with what was added in bold and removed in red.

    The ``customdata`` of added nodes goes on from the last row of ``graph``, as may ``selected``.
    """
    edits = lay_out_edits(graph, edited, layout)
    gone, cut = layout.rows[edits.gone], only(layout, ~edits.kept)
    result = drawing(
        graph, only(layout, edits.kept), colouring, np.setdiff1d(selected, gone), dim=False
    )
    ends = cut.points[cut.sources], cut.points[cut.targets]
    result.add_trace(segments(*ends, color=ALERT, width=2, dash="dot").update(_key("Removed edge")))
    result.add_trace(segments(*edits.new_edges, color=INK, width=3).update(_key("Added edge")))
    result.add_trace(
        _marks(layout.points[edits.gone], graph.index[gone], gone, added=False).update(meta=None)
    )
    new_rows = len(graph) + np.arange(len(edits.new))
    ring = {"color": GREY, "width": 4 * np.isin(new_rows, selected)}
    added = _marks(edits.new_points, edits.new, new_rows, added=True)
    result.add_trace(added.update(marker_line=ring))
    x, y = framed(np.vstack([layout.points, edits.new_points]), square=True)
    return result.update_layout(xaxis=x, yaxis=y)


def movement_map(
    graph: Graph, effect: WhatIf, colouring: Colouring, selected: Ints = NOTHING
) -> go.Figure:
    """Plot each node at its new place, with a trail from its old one, and name the top movers."""
    moves = effect.moves
    stayed = moves.dropna()[::-1]
    old, new = stayed[["x", "y"]].to_numpy(), stayed[["new x", "new y"]].to_numpy()
    rows, count = graph.rows(stayed.index), len(stayed)
    trails = np.flatnonzero(stayed["moved"] > 0)[-MAX_TRAILS:]
    result = figure(
        *axis_titles(effect.projection), legend=legend_layout(colouring), showlegend=True
    )
    result.add_trace(segments(old[trails], new[trails], color=translucent(GREY, 0.7), width=1.2))
    before = {"marker": {"symbol": "circle-open", "size": 6, "color": GREY}, "hoverinfo": "skip"}
    result.add_scatter(
        x=old[trails, 0], y=old[trails, 1], mode="markers", **before | _key("Before")
    )
    names = np.array(shorten(stayed.index), object)
    details = np.array([f"Moved {far:.3g}" for far in stayed["moved"]], object)
    sizes, chosen = np.full(count, 0.8 * marker_size(count)), np.isin(rows, selected)
    quiet = ~chosen & ~np.isin(np.arange(count), trails[-MOST_NAMED:])
    details[quiet], names[quiet] = names[quiet] + "<br>" + details[quiet], ""
    markers = Markers(rows, new, sizes, np.arange(count), names, details, chosen)
    result.add_traces(legend_traces(colouring, rows) + marker_traces(markers, colouring, dim=False))
    for added, lacking, having in ((True, "x", ["new x", "new y"]), (False, "new x", ["x", "y"])):
        only = moves[moves[lacking].isna()]
        own = len(graph) + np.arange(len(only)) if added else graph.rows(only.index)
        result.add_trace(_marks(only[having].to_numpy(), only.index, own, added))
    return caption(result, "Lines run from where nodes were. Those that moved most are named")


def _key(name: str) -> dict[str, Any]:
    """Return what gives a trace an entry in the legend, after those of the colours."""
    return {"name": name, "legendgroup": name, "showlegend": True, "legendrank": 2_000}
