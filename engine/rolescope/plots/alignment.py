"""Two aligned graphs on one map, and how sure the matches are."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.analysis.alignment.align import Alignment
from rolescope.core.arrays import Ints
from rolescope.io.convert import GraphLike, as_graph
from rolescope.plots import choices
from rolescope.plots.curves import thin
from rolescope.plots.nodes import axis_titles, marker_size, short
from rolescope.plots.segments import segments
from rolescope.plots.style import GREY, PALETTE, figure, stamp, translucent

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
    result: Alignment,
    kind: str = "map",
    *,
    select: Iterable[Hashable] | None = None,
    names_true: bool = False,
) -> go.Figure:
    """Return a figure of an alignment. ``result.plot(...)`` is the same call.

    Args:
        result: The alignment.
        kind: The ``map``, with a line for each of up to 1,500 matches, or their ``confidence``.
        select: The names of nodes of graph A to stress on the map.
        names_true: Whether equal names are the same node, so that wrong matches can be marked.
    """
    choices.check_kind(kind, "map", "confidence")
    if kind == "map":
        return _map(result, choices.rows_of(result.a, select))
    return _confidence(result, names_true)


def _map(result: Alignment, selected: Ints) -> go.Figure:
    mapped = result.projection
    points_a, points_b = np.split(mapped.points, [len(result.a)])
    picked = np.flatnonzero(np.isin(result.rows_a, selected))[:MAX_SHOWN]
    matches = np.union1d(thin(np.arange(len(result.rows_a)), MAX_SHOWN), picked)
    chart = figure(*axis_titles(mapped))
    for some, opacity, width in ((matches, 0.45, 1), (picked, 1, 3)):
        ends = points_a[result.rows_a[some]], points_b[result.rows_b[some]]
        chart.add_trace(segments(*ends, color=translucent(GREY, opacity), width=width))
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
        names = [short(graph.nodes[row]) for row in rows]
        chart.add_scatter(
            x=points[rows, 0],
            y=points[rows, 1],
            name=f"Graph {'AB'[side]}",
            mode="markers",
            marker=marker,
            customdata=(result.rows_a[matches] if side else rows).tolist(),
            hovertext=[f"<b>{name}</b><br>{fate}" for name, fate in zip(names, fates, strict=True)],
            hoverinfo="text",
        )
    if result.unrelated:
        stamp(chart, "These graphs seem unrelated.")
    if result.ambiguous:
        stamp(chart, "A very different match is nearly as good.")
    return chart.update_layout(legend={"itemsizing": "constant", "traceorder": "reversed"})


def _confidence(result: Alignment, names_true: bool) -> go.Figure:
    """Plot the found matches by confidence and, if names are the truth, which are right."""
    chart = figure("Confidence", "Matches", barmode="stack", bargap=0.08, showlegend=names_true)
    found = ~result.known
    tenths = np.minimum((result.confidence[found] * 10 + 1e-9).astype(np.int64), 9)
    parts = {"Matches": (tenths, PALETTE[0])}
    if names_true:
        right = result.same_name[found]
        parts = {"Right": (tenths[right], PALETTE[0]), "Wrong": (tenths[~right], PALETTE[5])}
    for name, (values, tint) in parts.items():
        counts = np.bincount(values, minlength=10)
        chart.add_bar(x=np.arange(10) / 10 + 0.05, y=counts, name=name, marker_color=tint)
    return chart
