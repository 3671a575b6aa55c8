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
from rolescope.core.limits import check_choice
from rolescope.core.notes import caveats
from rolescope.plots import choices
from rolescope.plots.colouring import Colouring
from rolescope.plots.drawing import drawing
from rolescope.plots.edges import only
from rolescope.plots.maps import axis_titles
from rolescope.plots.markers import Markers, framed, nodes_figure
from rolescope.plots.style import ALERT, GREY, INK, caption, shorten, stamp, translucent
from rolescope.plots.traces import Trace, dots, segments

MAX_TRAILS = 400
MOST_NAMED = 10
FIRST_RANK = 2**30


def what_if_figure(
    effect: WhatIf,
    kind: str = "map",
    *,
    colour_by: choices.Colours = "degree",
    select: choices.Names = None,
    title: str = "",
) -> go.Figure:
    """Return a figure of edits. ``effect.plot(...)`` is the same call.

    Args:
        effect: The result of :func:`rolescope.what_if`.
        kind: The ``map`` of how nodes moved, or the ``drawing`` of the edits.
        colour_by, select, title: As in :func:`graph_figure`.
    """
    check_choice("figure", kind, ("map", "drawing"))
    graph = effect.graph
    colouring, selected = choices.colouring_of(graph, colour_by), choices.rows_of(graph, select)
    if kind == "map":
        result = stamp(_movements(effect, colouring, selected), caveats(effect.notes, graph.notes))
    else:
        moved = graph.rows(effect.moves.index.intersection(graph.index, sort=False))
        layout = choices.layout_of(graph, choices.focus_of(graph, np.append(selected, moved)))
        result = edit_drawing(graph, effect.edited, layout, colouring, selected)
    return choices.captioned(result, graph, title)


def edit_drawing(
    graph: Graph, edited: Graph, layout: Layout, colouring: Colouring, selected: Ints
) -> go.Figure:
    """Draw the graph in its usual places, with what was added in bold and removed in red.

    The ``customdata`` of added nodes goes on from the last row of ``graph``, as may ``selected``.
    """
    edits = lay_out_edits(graph, edited, layout)
    gone, cut, kept = layout.rows[edits.gone], only(layout, ~edits.kept), only(layout, edits.kept)
    ends = cut.points[cut.sources], cut.points[cut.targets]
    new_rows = len(graph) + np.arange(len(edits.new))
    ring = {"color": GREY, "width": 4 * np.isin(new_rows, selected)}
    changes = [
        segments(*ends, line={"color": ALERT, "width": 2, "dash": "dot"}, **_key("Removed edge")),
        segments(*edits.new_edges, line={"color": INK, "width": 3}, **_key("Added edge")),
        _marks(layout.points[edits.gone], graph.index[gone], gone, added=False) | {"meta": None},
        _marks(edits.new_points, edits.new, new_rows, added=True) | {"marker_line": ring},
    ]
    result = drawing(graph, kept, colouring, np.setdiff1d(selected, gone), dim=False)
    x, y = framed(np.vstack([layout.points, edits.new_points]), square=True)
    return result.add_traces(changes).update_layout(xaxis=x, yaxis=y)


def _movements(effect: WhatIf, colouring: Colouring, selected: Ints) -> go.Figure:
    """Plot each node at its new place, with a trail from its old one, and name the top movers."""
    graph, moves, stayed = effect.graph, effect.moves, effect.moves.dropna()[::-1]
    old, new = stayed[["x", "y"]].to_numpy(), stayed[["new x", "new y"]].to_numpy()
    rows, count = graph.rows(stayed.index), len(stayed)
    trails = np.flatnonzero(stayed["moved"] > 0)[-MAX_TRAILS:]
    ring = {"symbol": "circle-open", "size": 6, "color": GREY}
    under = [
        segments(old[trails], new[trails], line={"color": translucent(GREY, 0.7), "width": 1.2}),
        dots(old[trails], marker=ring, **_key("Before")),
    ]
    names = np.array(shorten(stayed.index), object)
    details = np.array([f"Moved {far:.3g}" for far in stayed["moved"]], object)
    sizes, chosen = np.full(count, 0.8 * marker_size(count)), np.isin(rows, selected)
    quiet = ~chosen & ~np.isin(np.arange(count), trails[-MOST_NAMED:])
    details[quiet], names[quiet] = names[quiet] + "<br>" + details[quiet], ""
    markers = Markers(rows, new, sizes, np.arange(count), names, details, chosen)
    x, y = axis_titles(effect.projection)
    result = nodes_figure(markers, colouring, rows, False, under, x_title=x, y_title=y)
    for added, lacking, having in ((True, "x", ["new x", "new y"]), (False, "new x", ["x", "y"])):
        some = moves[moves[lacking].isna()]
        own = len(graph) + np.arange(len(some)) if added else graph.rows(some.index)
        result.add_trace(_marks(some[having].to_numpy(), some.index, own, added))
    return caption(result, "Lines run from where nodes were. Those that moved most are named")


def _marks(points: Floats, names: pd.Index, rows: Ints, added: bool) -> Trace:
    """Mark added or removed nodes. The chart script names them before all others."""
    look = {"symbol": "diamond" if added else "x", "color": INK if added else ALERT}
    marks = dots(points, marker=look | {"size": [13] * len(names), "opacity": 1}, cliponaxis=False)
    marks |= _key("Added node" if added else "Removed node")
    meta = {"ranks": [FIRST_RANK] * len(names), "chosen": True}
    return marks | {"text": shorten(names), "hoverinfo": "text", "customdata": rows, "meta": meta}


def _key(name: str) -> dict[str, Any]:
    """Return what gives a trace an entry in the legend, after those of the colours."""
    entry = {"name": name, "legendgroup": name, "showlegend": True, "legendrank": 2_000}
    return entry | {"hoverinfo": "skip"}
