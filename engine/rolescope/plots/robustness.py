"""Charts of what survives a change: another run, fewer nodes or added edges."""

from collections.abc import Iterable
from typing import Any

import pandas as pd
import plotly.graph_objects as go
from plotly.colors import sample_colorscale

from rolescope.analysis.experiments.consistency import MEASURES
from rolescope.analysis.experiments.shapes import SCORES
from rolescope.core.notes import PARTIAL
from rolescope.plots.choices import check_kind
from rolescope.plots.distributions import CCDF_TITLE, add_band
from rolescope.plots.style import RAMP, colour, figure, panels, stamp


def consistency_figure(ccdfs: pd.DataFrame, measure: str) -> go.Figure:
    """Plot ``consistency_ccdfs``: a panel a method, and a curve a share (figure 3.1 on)."""
    methods = ccdfs["method"].unique().tolist()
    result = panels(methods, MEASURES[measure], CCDF_TITLE, columns=4)
    for (method, share), curve in ccdfs.groupby(["method", "share"], sort=False):
        panel, name = methods.index(method) + 1, "rerun" if share == 1 else f"{share:.0%}"
        tint = colour(5) if share == 1 else sample_colorscale(list(RAMP), 1 - share)[0]
        result.add_scatter(
            x=curve["value"].to_numpy(),
            y=curve["ccdf"].to_numpy(),
            xaxis=f"x{panel}",
            yaxis=f"y{panel}",
            mode="lines",
            line={"color": tint, "width": 3 if share == 1 else 1.5},
            name=name,
            legendgroup=name,
            showlegend=panel == 1,
            hovertemplate=f"{name}: %{{y:.3~p}} of nodes at or above %{{x:.3g}}<extra></extra>",
        )
    if measure in ("distance", "difference"):  # Each method has its own unit of distance.
        result.update_xaxes(matches=None, showticklabels=True)
    result.update_yaxes(tickformat=".0%", range=[-0.02, 1.02])
    legend = {"orientation": "v", "x": 1, "y": 0.93, "yanchor": "top", "tracegroupgap": 0}
    return result.update_layout(legend=legend, legend_title_text="Nodes kept", margin_t=10)


def share_figure(table: pd.DataFrame, measure: str) -> go.Figure:
    """Plot a measure's mean against the share of nodes kept, a line a method."""
    result = figure("Nodes kept", MEASURES[measure], xaxis_tickformat=".0%")
    rows = table[table["measure"] == measure]
    for number, (method, own) in enumerate(rows.groupby("method", sort=False)):
        _add_line(result, own.set_index("share")["mean"].sort_index(), str(method), colour(number))
    return result.update_xaxes(autorange="reversed")


def noise_figure(
    rows: Iterable[dict[str, Any]] | pd.DataFrame, score: str = "accuracy"
) -> go.Figure:
    """Return the shapes benchmark's mean score against noise, ± one standard error.

    Args:
        rows: The result of :func:`rolescope.shapes_benchmark`, or a table of its samples.
        score: ``homogeneity``, ``completeness``, ``silhouette``, ``macro F1`` or ``accuracy``.
    """
    check_kind(score, *SCORES)
    scores = pd.DataFrame(rows)
    title = score[0].upper() + score[1:]
    result = figure("Random edges added", title, xaxis_tickformat=".0%")
    for number, (method, own) in enumerate(scores.groupby("method", sort=False)):
        samples = own.groupby("noise")[score]
        mean, error = samples.mean(), samples.sem().fillna(0)
        low, high = (mean - error).to_numpy(), (mean + error).to_numpy()
        add_band(result, mean.index.to_numpy(), low, high, colour(number), str(method))
        _add_line(result, mean, str(method), colour(number))
    return stamp(result, PARTIAL * (PARTIAL in getattr(rows, "notes", [])))


def _add_line(result: go.Figure, values: pd.Series, name: str, tint: str) -> None:
    result.add_scatter(
        x=values.index.to_numpy(),
        y=values.to_numpy(),
        mode="lines+markers",
        line_color=tint,
        name=name,
        legendgroup=name,
        showlegend=True,
        hovertemplate="%{x:.0%}: %{y:.3~g}",
    )
