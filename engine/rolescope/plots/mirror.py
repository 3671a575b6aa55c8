"""The mirror test's charts."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.analysis.experiments.ccdfs import mirror_ccdfs
from rolescope.analysis.experiments.mirror import MirrorResult
from rolescope.core.arrays import Floats
from rolescope.core.limits import check_choice
from rolescope.core.notes import Routine, caveats
from rolescope.plots import choices
from rolescope.plots.panels import CCDF_TITLE, panels
from rolescope.plots.style import caption, colour, percent, stamp
from rolescope.plots.traces import band, curve, figure, rule

MOST_MARKED = 200
PAIRS = {
    "mirror": ("Node to its mirror", colour(0), "solid"),
    "random": ("Node to a random node", colour(1), "dot"),
}


def mirror_test_figure(
    result: MirrorResult, kind: str = "distances", *, select: choices.Names = None, title: str = ""
) -> go.Figure:
    """Return a figure of the mirror test. ``result.plot(...)`` is the same call.

    Args:
        result: The result of :func:`rolescope.mirror_test`.
        kind: The ``distances`` at each share of removed edges, or the ``auc``.
        select: The names of up to 200 nodes, whose distances to their mirrors are marked.
        title: The graph's name, for the caption of the saved figure.
    """
    check_choice("figure", kind, ("distances", "auc"))
    graph = result.graph
    if kind == "auc":
        chart = auc_figure(result.table)
    else:
        names = graph.index[choices.rows_of(graph, select)[:MOST_MARKED]]
        levels = result.table.index if len(names) else []
        marks = {at: result.drift(at)["drift"].reindex(names).dropna() for at in levels}
        chart = mirror_figure(mirror_ccdfs(result), marks)
    method = [n for n in result.notes if isinstance(n, Routine) and n not in graph.notes]
    choices.captioned(chart, graph, title, *method)
    return stamp(chart, caveats(result.notes, graph.notes))


def mirror_figure(ccdfs: pd.DataFrame, marks: Mapping[float, Floats] | None = None) -> go.Figure:
    """Plot ``mirror_ccdfs``, one panel a level. ``marks`` puts ticks at distances, by level."""
    least, most, charts = ccdfs["distance"].min(), ccdfs["distance"].max(), []
    hover = "%{y:.3~p} are at least %{x:.3g} apart<extra></extra>"
    tick = {"marker": {"symbol": "triangle-down", "size": 9, "color": colour(2)}, "hoverinfo": "x"}
    for level, both in ccdfs.set_index("distance").groupby("removal"):
        traces = []
        for pairs, own in both.groupby("pairs"):
            name, tint, dash = PAIRS[pairs]
            traces.append(band(own["low"], own["high"], name, tint))
            traces.append(curve(own["share"], name, tint, line_dash=dash, hovertemplate=hover))
        if marks and len(marks.get(level, ())):
            at = pd.Series(0.06, np.maximum(marks[level], least))
            traces.append(curve(at, "Selected", colour(2), "markers", **tick))
        charts.append((f"{percent(both['really_removed'].iloc[0])} removed", traces))
    x = {"type": "log", "dtick": int(np.ceil(np.log10(most / least) / 3.6))}
    y = {"tickformat": ".0%", "range": [-0.03, 1.03], "dtick": 0.5}
    return caption(panels(charts, "Distance", CCDF_TITLE, x, y), "Bands span the random draws")


def auc_figure(summary: pd.DataFrame) -> go.Figure:
    """Plot the AUC against the share of edges really removed, with its range over the draws."""
    table = summary.set_index("really_removed")
    hover = "%{x:.2~p} removed: AUC %{y:.3f}<extra></extra>"
    traces = [
        band(table["auc_min"], table["auc_max"], "AUC", colour(0)),
        curve(table["auc"], "AUC", colour(0), "lines+markers", hovertemplate=hover),
    ]
    x = {"tickformat": ".0%", "range": [-0.03, max(table.index.max(), 0.1) + 0.03]}
    y = {"range": [min(0.45, table["auc_min"].min() - 0.03), 1.02]}
    look = {"shapes": [rule("y", 0.5, "chance", "dash")], "showlegend": False}
    return figure(traces, "Edges removed", "AUC", xaxis=x, yaxis=y, **look)
