"""PPR values as curves over steps or over α, and the animation of a spreading walker."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.colors import sample_colorscale

from rolescope.analysis.maps.crowds import curve_density, thin
from rolescope.analysis.maps.layout import Layout
from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.plots.colouring import Colouring
from rolescope.plots.heat import colour_bar
from rolescope.plots.nodes import NOTHING, drawing
from rolescope.plots.style import ALERT, GREY, HEAT, RAMP, caption, figure, hint, short, translucent

MAX_CURVES = 300
MAX_CURVE_POINTS = 30_000
MAX_CHOSEN_CURVES = 40
VALUE_TITLE = "Chance of being home"
MEAN_TITLE = "Mean chance of being home"
MAX_DISCS = 400
MAX_FRAMES = 200


def crowded(values: Floats) -> bool:
    """Whether these are too many curves to draw one by one."""
    return len(values) > MAX_CURVES or values.size > MAX_CURVE_POINTS


def about_player(horizon: int) -> str:
    """Say where the player stops, if that is before the last step."""
    return f"The player stops at step {MAX_FRAMES} of {horizon:,}." * (horizon > MAX_FRAMES)


def curves(
    graph: Graph,
    x: Floats,
    values: Floats,
    colouring: Colouring,
    selected: Ints = NOTHING,
    rows: Ints | None = None,
    *,
    log: bool,
) -> go.Figure:
    """Plot one curve a node, or their density if there are many, with selected curves on top."""
    rows = graph.rows(None) if rows is None else rows
    result = figure("Step t", VALUE_TITLE, yaxis_type="log" if log else "linear")
    if len(x) > 1:  # The axis holds still while a dot rides a curve.
        result.layout.xaxis.autorangeoptions = {"minallowed": x.min(), "maxallowed": x.max()}
    _space_log_ticks(result, values, log)
    chosen = np.flatnonzero(np.isin(rows, selected))[:MAX_CHOSEN_CURVES]
    if crowded(values):
        result.add_trace(_density(x, values, log))
    else:
        opacity = float(np.clip(4 / np.sqrt(len(rows)), 0.4, 1)) * (0.65 if len(chosen) else 1)
        result.add_traces(_lines(graph, x, values, rows, colouring, opacity, 1.5))
    return result.add_traces(_lines(graph, x, values[chosen], rows[chosen], colouring, 1, 3))


def final_curves(
    graph: Graph,
    finals: pd.DataFrame,
    colouring: Colouring,
    selected: Ints = NOTHING,
    rows: Ints | None = None,
    *,
    log: bool,
) -> go.Figure:
    """Plot each node's value at the last step against α."""
    x = np.log10(finals.columns.to_numpy())
    result = curves(graph, x, finals.to_numpy(), colouring, selected, rows, log=log)
    return result.update_layout(xaxis_title="log₁₀ α", yaxis_title=f"{VALUE_TITLE} at step T")


def _lines(
    graph: Graph,
    x: Floats,
    values: Floats,
    rows: Ints,
    colouring: Colouring,
    opacity: float,
    width: float,
) -> list[dict[str, Any]]:
    """Return one trace a colour, its curves parted by gaps: a trace a curve is far slower."""
    tints = np.array(colouring.tints(rows))
    traces = []
    for tint in np.unique(tints):
        members, length = tints == tint, len(x) + 1
        names = np.array([short(graph.nodes[row]) for row in rows[members]], dtype=object)
        traces.append(
            {
                "type": "scatter",
                "x": np.tile(np.append(x, np.nan), members.sum()),
                "y": np.pad(values[members], [(0, 0), (0, 1)], constant_values=np.nan).ravel(),
                "mode": "lines" if len(x) > 1 else "markers",
                "line": {"color": tint, "width": width},
                "opacity": opacity,
                "customdata": np.repeat(rows[members], length).astype(np.int32),
                "text": np.repeat(names, length),
                "hovertemplate": "<b>%{text}</b><br>%{y:.4g} at %{x:.3g}<extra></extra>",
                "showlegend": False,
            }
        )
    return traces


def _density(x: Floats, values: Floats, log: bool) -> go.Heatmap:
    edges, counts = curve_density(np.log10(values) if log else values)
    return go.Heatmap(
        x=x,
        y=10**edges if log else edges,
        z=np.where(counts > 0, np.log10(np.maximum(counts, 1)), np.nan).astype(np.float32),
        colorscale=[[0, translucent(GREY, 0.15)], [1, translucent(GREY, 1)]],
        showscale=False,
        hoverinfo="skip",
    )


def walk_animation(
    lines: go.Figure,
    graph: Graph,
    layout: Layout,
    colouring: Colouring,
    row: int,
    mass: Floats,
    selected: Ints = NOTHING,
    step: int = 1,
) -> go.Figure:
    """Put the drawing beside a figure of :func:`curves`, with one frame a step.

    ``mass`` is from :func:`rolescope.ppr.spread.spread` for the laid-out nodes. A disc's area
    is a node's probability, and a dot rides the curve of ``row``. Both start at ``step``.
    """
    result = go.Figure(lines)
    even = pd.Series(np.ones(len(graph)), name="degree")  # Here area stands for probability.
    picture = drawing(
        graph, layout, colouring, np.union1d(selected, [row]), len(selected) > 0, even
    )
    result.add_traces([trace.update(xaxis="x2", yaxis="y2") for trace in picture.data])
    x2, y2 = picture.layout.xaxis.to_plotly_json(), picture.layout.yaxis.to_plotly_json()
    result.update_layout(
        xaxis_domain=[0, 0.53],
        xaxis2=x2 | {"domain": [0.56, 1], "anchor": "y2"},
        yaxis2=y2 | {"anchor": "x2", "scaleanchor": "x2"},
        legend=picture.layout.legend,
        showlegend=True,
    )
    whole = {"domain": [0, 1]}
    stacked = {"xaxis": whole, "xaxis2": whole, "yaxis": {"domain": [0, 0.4]}}
    hint(result, narrow={"aspect": 1.15, "layout": stacked | {"yaxis2": {"domain": [0.43, 1]}}})
    words = (
        f"Discs show where a walker from {graph.nodes[row]} may be, the bold curve how often home"
    )
    caption(result, words)
    own = mass[:, np.flatnonzero(layout.rows == row)[0]]
    reached = np.sort(np.argsort(-mass.max(axis=0), kind="stable")[:MAX_DISCS])
    sizes = np.sqrt(mass[:, reached]) * np.clip(14 * np.sqrt(len(layout.rows)), 80, 150)
    sizes = sizes.astype(np.float32)
    quiet = {"mode": "markers", "hoverinfo": "skip", "showlegend": False, "cliponaxis": False}
    x, y = layout.points[reached].T
    disc = {"color": translucent(ALERT, 0.4), "line": {"width": 0}}
    result.add_scatter(
        x=x, y=y, xaxis="x2", yaxis="y2", marker=disc | {"size": sizes[step]}, **quiet
    )
    dot = {"color": ALERT, "size": 14}
    result.add_scatter(x=[step], y=[own[step]], marker=dot, **quiet)
    result.frames = [
        {
            "name": f"t = {t}: {own[t]:.4g} at home",
            "traces": [len(result.data) - 2, len(result.data) - 1],
            "data": [
                {"type": "scatter", "marker": {"size": sizes[t]}},
                {"type": "scatter", "x": [t], "y": [own[t]]},
            ],
        }
        for t in range(1, len(mass))
    ]
    return result


def matrix_figure(matrix: pd.DataFrame, *, log: bool) -> go.Figure:
    """Plot one node's α × T matrix as a heat map."""
    values = np.log10(matrix.to_numpy()) if log else matrix.to_numpy()
    title = f"{VALUE_TITLE} (log₁₀)" if log else VALUE_TITLE
    return figure("Step t", "log₁₀ α").add_heatmap(
        x=matrix.columns.to_numpy(),
        y=np.log10(matrix.index.to_numpy()),
        z=values.astype(np.float32),
        colorscale=HEAT,
        colorbar=colour_bar(title),
        hovertemplate="t = %{x}, log₁₀ α = %{y:.2f}<br>%{z:.4g}<extra></extra>",
    )


def alpha_curves(table: pd.DataFrame, *, log: bool) -> go.Figure:
    """Plot one curve over the steps for each α in the index, or for 13 spread evenly over it."""
    result = figure("Step t", MEAN_TITLE, yaxis_type="log" if log else "linear")
    shown = table.iloc[thin(np.arange(len(table)), 13)]
    tints = sample_colorscale(list(RAMP), np.linspace(0, 1, len(shown)))
    for tint, (alpha, values) in zip(tints, shown.iterrows(), strict=True):
        result.add_scatter(x=table.columns, y=values, name=f"{alpha:.2g}", line_color=tint)
    legend = {"orientation": "v", "x": 1.01, "y": 0, "title_text": "α", "traceorder": "reversed"}
    _space_log_ticks(result, table.to_numpy(), log)
    return result.update_layout(legend=legend, showlegend=True)


def _space_log_ticks(result: go.Figure, values: Floats, log: bool) -> None:
    """Label only powers of ten where there are enough of them, and otherwise plain numbers."""
    span = values.max() / values.min() if log else np.inf
    if span <= 30:
        result.update_yaxes(tickformat="~g", dtick="D2" if span > 8 else None)
    elif span < 1e12:
        result.update_yaxes(dtick=1)
