"""Two aligned graphs on one map, and how sure the matches are."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.analysis.alignment.align import Alignment
from rolescope.analysis.maps.crowds import thin
from rolescope.analysis.maps.emphasis import marker_size
from rolescope.core.arrays import Ints
from rolescope.core.limits import check_choice
from rolescope.io.convert import GraphLike, as_graph
from rolescope.plots import choices
from rolescope.plots.maps import axis_titles
from rolescope.plots.style import GREY, PALETTE, short, shorten, stamp, translucent
from rolescope.plots.traces import bars, dots, figure, segments

MAX_SHOWN = 1_500


def alignment_figure(graph_a: GraphLike, graph_b: GraphLike, matches: pd.DataFrame) -> go.Figure:
    """Return a map of two graphs' nodes, with a line for each match.

    Args:
        graph_a: The first graph that :func:`rolescope.align` was given.
        graph_b: The second.
        matches: The table that it returned, or some of its rows.
    """
    return matches_figure(Alignment.from_table(as_graph(graph_a), as_graph(graph_b), matches))


def matches_figure(
    result: Alignment, kind: str = "map", *, select: choices.Names = None, names_true: bool = False
) -> go.Figure:
    """Return a figure of an alignment. ``result.plot(...)`` is the same call.

    Args:
        result: The alignment.
        kind: The ``map``, with a line for each of up to 1,500 matches, or their ``confidence``.
        select: The names of nodes of graph A to stress on the map.
        names_true: Whether equal names are the same node, so that wrong matches can be marked.
    """
    check_choice("figure", kind, ("map", "confidence"))
    if kind == "map":
        return _map(result, choices.rows_of(result.a, select))
    return _confidence(result, names_true)


def _map(result: Alignment, selected: Ints) -> go.Figure:
    mapped = result.projection
    points_a, points_b = np.split(mapped.points, [len(result.a)])
    picked = np.flatnonzero(np.isin(result.rows_a, selected))[:MAX_SHOWN]
    matches = np.union1d(thin(np.arange(len(result.rows_a)), MAX_SHOWN), picked)
    traces = []
    for some, opacity, width in ((matches, 0.45, 1), (picked, 1, 3)):
        ends = points_a[result.rows_a[some]], points_b[result.rows_b[some]]
        traces.append(segments(*ends, line={"color": translucent(GREY, opacity), "width": width}))
    sides = [(result.a, result.rows_a, points_a), (result.b, result.rows_b, points_b)]
    for side in (1, 0):
        graph, matched, points = sides[side]
        other, partners, _ = sides[1 - side]
        spare = np.setdiff1d(graph.rows(None), matched)
        spare = thin(spare, MAX_SHOWN) if len(spare) else spare
        rows = np.append(matched[matches], spare)
        fates = [
            f"matched to {short(other.nodes[partners[at]])}, confidence {result.confidence[at]:.2f}"
            for at in matches
        ] + ["not matched"] * len(spare)
        chosen = np.append(np.isin(matches, picked), np.zeros(len(spare), bool))
        marker = {
            "color": PALETTE[side],
            "symbol": "circle-open" if side else "circle",
            "size": marker_size(len(rows)) * (1.2 if side else 0.8) + 7 * chosen,
            "line": {"width": side},
            "opacity": np.where(chosen | (len(picked) == 0), 0.85, 0.3),
        }
        names = shorten(graph.index[rows])
        words = [f"<b>{name}</b><br>{fate}" for name, fate in zip(names, fates, strict=True)]
        picks = (result.rows_a[matches] if side else rows).tolist()
        look = {"name": f"Graph {'AB'[side]}", "hovertext": words, "customdata": picks}
        traces.append(dots(points[rows], marker=marker, **look))
    legend = {"itemsizing": "constant", "traceorder": "reversed"}
    chart = figure(traces, *axis_titles(mapped), legend=legend)
    stamp(chart, "These graphs seem unrelated." * bool(result.unrelated))
    return stamp(chart, "A very different match is nearly as good." * bool(result.ambiguous))


def _confidence(result: Alignment, names_true: bool) -> go.Figure:
    """Plot the found matches by confidence and, if names are the truth, which are right."""
    found = ~result.known
    tenths = np.minimum((result.confidence[found] * 10 + 1e-9).astype(np.int64), 9)
    parts = {"Matches": (tenths, PALETTE[0])}
    if names_true:
        right = result.same_name[found]
        parts = {"Right": (tenths[right], PALETTE[0]), "Wrong": (tenths[~right], PALETTE[5])}
    traces = [
        bars(np.arange(10) / 10 + 0.05, np.bincount(values, minlength=10), tint, name=name)
        for name, (values, tint) in parts.items()
    ]
    look = {"barmode": "stack", "bargap": 0.08, "showlegend": names_true}
    return figure(traces, "Confidence", "Matches", **look)
