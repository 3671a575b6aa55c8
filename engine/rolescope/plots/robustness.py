"""Charts of what survives a change: another run, fewer nodes or added edges."""

from collections.abc import Iterable
from typing import Any

import pandas as pd
import plotly.graph_objects as go
from plotly.colors import sample_colorscale

from rolescope.analysis.experiments.ccdfs import consistency_ccdfs
from rolescope.analysis.experiments.consistency import MEASURES, Comparison, Consistency
from rolescope.analysis.experiments.shapes import SCORES
from rolescope.core.limits import check_choice
from rolescope.core.notes import PARTIAL
from rolescope.plots.panels import CCDF_TITLE, panels
from rolescope.plots.style import RAMP, colour, stamp
from rolescope.plots.traces import Trace, band, curve, figure


def consistency_test_figure(
    comparisons: Iterable[Comparison] | Comparison, kind: str = "curves", measure: str = "distance"
) -> go.Figure:
    """Return a figure of the consistency test. ``comparisons.plot(...)`` is the same call.

    Args:
        comparisons: The result of :func:`rolescope.consistency`, or some of its comparisons.
        kind: The ``curves`` of a measure over the nodes, or its ``means`` by the share kept.
        measure: ``distance``, ``difference``, ``jaccard-10``, ``jaccard-10%`` or ``spearman``.
    """
    check_choice("figure", kind, ("curves", "means"))
    check_choice("measure", measure, MEASURES)
    if not isinstance(comparisons, Consistency):
        alone = isinstance(comparisons, Comparison)
        comparisons = Consistency([comparisons] if alone else comparisons)  # type: ignore[arg-type,list-item]
    if kind == "curves":
        result = consistency_figure(consistency_ccdfs(comparisons, measure), measure)
    else:
        table = comparisons.table[comparisons.table["measure"] == measure].set_index("share")
        methods = enumerate(table.groupby("method", sort=False)["mean"])
        traces = [_line(means.sort_index(), name, at) for at, (name, means) in methods]
        x = {"tickformat": ".0%", "autorange": "reversed"}
        result = figure(traces, "Nodes kept", MEASURES[measure], xaxis=x)
    return stamp(result, PARTIAL * (PARTIAL in comparisons.notes))


def consistency_figure(ccdfs: pd.DataFrame, measure: str) -> go.Figure:
    """Plot ``consistency_ccdfs``: a panel a method, and a curve a share (figure 3.1 on)."""
    charts: dict[str, list[Trace]] = {}
    for (method, share), own in ccdfs.set_index("value").groupby(["method", "share"], sort=False):
        name, tint, width = "rerun", colour(5), 3.0
        if share != 1:
            name, tint, width = f"{share:.0%}", sample_colorscale(list(RAMP), 1 - share)[0], 1.5
        hover = f"{name}: %{{y:.3~p}} of nodes at or above %{{x:.3g}}<extra></extra>"
        drawn = curve(own["ccdf"], name, tint, line_width=width, hovertemplate=hover)
        charts.setdefault(method, []).append(drawn)
    # Each method has its own unit of distance.
    x = {"matches": None, "showticklabels": True} if measure in ("distance", "difference") else {}
    y = {"tickformat": ".0%", "range": [-0.02, 1.02]}
    result = panels(list(charts.items()), MEASURES[measure], CCDF_TITLE, x, y, columns=4)
    legend = {"orientation": "v", "x": 1, "y": 0.93, "yanchor": "top", "tracegroupgap": 0}
    return result.update_layout(legend=legend, legend_title_text="Nodes kept", margin_t=10)


def noise_figure(
    rows: Iterable[dict[str, Any]] | pd.DataFrame, score: str = "accuracy"
) -> go.Figure:
    """Return the shapes benchmark's mean score against noise, ± one standard error.

    Args:
        rows: The result of :func:`rolescope.shapes_benchmark`, or a table of its samples.
        score: ``homogeneity``, ``completeness``, ``silhouette``, ``macro F1`` or ``accuracy``.
    """
    check_choice("score", score, SCORES)
    traces = []
    for at, (method, own) in enumerate(pd.DataFrame(rows).groupby("method", sort=False)):
        samples = own.groupby("noise")[score]
        mean, error = samples.mean(), samples.sem().fillna(0)
        traces += [band(mean - error, mean + error, method, colour(at)), _line(mean, method, at)]
    title = score[0].upper() + score[1:]
    result = figure(traces, "Random edges added", title, xaxis_tickformat=".0%")
    return stamp(result, PARTIAL * (PARTIAL in getattr(rows, "notes", [])))


def _line(values: pd.Series, method: str, at: int) -> Trace:
    return curve(values, method, colour(at), "lines+markers", hovertemplate="%{x:.0%}: %{y:.3~g}")
