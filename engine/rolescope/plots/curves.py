"""PPR values as curves over steps or over α, and the animation of a spreading walker."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from numpy.typing import ArrayLike
from plotly.colors import sample_colorscale

from rolescope.analysis.maps.crowds import curve_density, thin
from rolescope.analysis.trajectories import Trajectories, trajectories
from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.limits import check_choice, check_number
from rolescope.io.convert import GraphLike, as_graph
from rolescope.plots import choices
from rolescope.plots.choices import Colours, Names
from rolescope.plots.colouring import Colouring
from rolescope.plots.drawing import drawing
from rolescope.plots.heat import colour_bar
from rolescope.plots.style import ALERT, GREY, HEAT, RAMP, hint, shorten, stamp, translucent
from rolescope.plots.traces import curve, dots, figure, scatter, strands, within
from rolescope.ppr.sequences import alpha_grid, check_alphas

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


def walk_figure(
    graph: GraphLike | Trajectories,
    node: Hashable | None = None,
    alpha: float = 0.01,
    horizon: int = 50,
    *,
    step: int = 1,
    log: bool = True,
    colour_by: Colours = "degree",
    select: Names = None,
    title: str = "",
) -> go.Figure:
    """Return every node's own PPR value by step, beside one node's walker spreading over the graph.

    Args:
        graph: A graph, or anything that converts to one, or its walks if they are done.
        node: The node to follow; by default, that of highest degree.
        alpha: The restart chance.
        horizon: The number of steps T.
        step: The step to show. A page saved as HTML plays them all, up to 200.
        log: Whether values are on a logarithmic axis.
        colour_by, select, title: As in :func:`graph_figure`.
    """
    walks = trajectories(graph, horizon)
    graph, horizon = walks.graph, walks.returns.horizon
    row, selected = _row(graph, node), choices.rows_of(graph, select)
    frames, colouring = min(horizon, MAX_FRAMES), choices.colouring_of(graph, colour_by)
    check_number("The step", step, 1, frames, whole=True)
    bold, layout = np.union1d(selected, [row]), choices.layout_of(graph, row, "links")
    result = curves(walks, walks.at(alpha), colouring, bold, log=log)
    even = pd.Series(np.ones(len(graph)), name="degree")  # Here area stands for probability.
    _put_beside(result, drawing(graph, layout, colouring, bold, len(selected) > 0, even))
    mass = walks.walker(row, alpha, frames, layout.rows)
    _animate(result, layout.points, mass, mass[:, layout.rows == row][:, 0], step)
    name, part = graph.nodes[row], choices.about_part(graph, layout)
    words = f"Discs show where a walker from {name} may be, the bold curve how often home"
    about = f"α = {alpha:g}", part, about_player(horizon), words
    return choices.captioned(stamp(result, walks.returns.note), graph, title, *about)


def alpha_figure(
    graph: GraphLike | Trajectories,
    kind: str = "matrix",
    node: Hashable | None = None,
    alphas: ArrayLike | None = None,
    horizon: int = 50,
    *,
    log: bool = True,
    colour_by: Colours = "degree",
    select: Names = None,
    title: str = "",
) -> go.Figure:
    """Return a figure of what α does to PPR values.

    Args:
        graph: A graph, or anything that converts to one, or its walks if they are done.
        kind: ``matrix``, one node's value at every α and step; ``mean``, the mean curve at each α;
            or ``final``, each node's last value against α.
        node: The node of the matrix, or the one stressed; by default, that of highest degree.
        alphas: The restart chances; by default, :func:`rolescope.alpha_grid`.
        horizon: The number of steps T.
        log: Whether values are on a logarithmic scale.
        colour_by, select, title: As in :func:`graph_figure`. Only ``final`` has the first two.
    """
    check_choice("figure", kind, ("matrix", "mean", "final"))
    source = graph if isinstance(graph, Trajectories) else as_graph(graph)
    graph = source.graph if isinstance(source, Trajectories) else source
    row, chances = _row(graph, node), check_alphas(alpha_grid() if alphas is None else alphas)
    walks = trajectories(source, horizon, [graph.nodes[row]] if kind == "matrix" else None)
    if kind == "matrix":
        result = _matrix(walks.of(row, chances), log)
        return choices.captioned(result, graph, title, f"Values of {graph.nodes[row]}")
    if kind == "mean":
        result = _means(walks.means(chances), log)
    else:
        bold, finals = np.union1d(choices.rows_of(graph, select), [row]), walks.finals(chances)
        colouring = choices.colouring_of(graph, colour_by)
        result = curves(walks, finals.rename(columns=np.log10), colouring, bold, log=log)
        result.update_layout(xaxis_title="log₁₀ α", yaxis_title=f"{VALUE_TITLE} at step T")
    stamp(result, walks.returns.note)
    return choices.captioned(result, graph, title, f"T = {walks.steps[-1]}")


def curves(
    walks: Trajectories, table: pd.DataFrame, colouring: Colouring, bold: Ints, *, log: bool
) -> go.Figure:
    """Plot a table of the walks as a curve a node, or their density if many, with some in bold."""
    x, values, rows, traces = table.columns.to_numpy(), table.to_numpy(), walks.returns.rows, []

    def add(some: Ints, opacity: float, width: float) -> None:
        tints = np.array(colouring.tints(rows[some]))
        for tint in np.unique(tints):
            own = some[tints == tint]
            look = {
                "mode": "lines" if len(x) > 1 else "markers",
                "line": {"color": tint, "width": width},
                "customdata": np.repeat(rows[own], len(x) + 1).astype(np.int32),
                "text": np.array(shorten(table.index[own]), object).repeat(len(x) + 1),
                "hovertemplate": "<b>%{text}</b><br>%{y:.4g} at %{x:.3g}<extra></extra>",
            }
            traces.append(strands(x, values[own], opacity=opacity, **look))

    chosen = np.flatnonzero(np.isin(rows, bold))[:MAX_CHOSEN_CURVES]
    if crowded(values):
        traces.append(_density(x, values, log))
    else:
        opacity = float(np.clip(4 / np.sqrt(len(rows)), 0.4, 1)) * (0.65 if len(chosen) else 1)
        add(np.arange(len(rows)), opacity, 1.5)
    add(chosen, 1, 3)
    still = within(x.min(), x.max()) if len(x) > 1 else {}  # While a dot rides a curve.
    return figure(traces, "Step t", VALUE_TITLE, xaxis=still, yaxis=_value_axis(values, log))


def _row(graph: Graph, node: Hashable | None) -> int:
    return choices.focus_of(graph, graph.rows([] if node is None else [node]))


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


def _put_beside(lines: go.Figure, picture: go.Figure) -> None:
    """Add a drawing to the right of curves or, on a narrow page, above them."""
    lines.add_traces([trace.update(xaxis="x2", yaxis="y2") for trace in picture.data])
    x2, y2 = picture.layout.xaxis.to_plotly_json(), picture.layout.yaxis.to_plotly_json()
    lines.update_layout(
        xaxis_domain=[0, 0.53],
        xaxis2=x2 | {"domain": [0.56, 1], "anchor": "y2"},
        yaxis2=y2 | {"anchor": "x2", "scaleanchor": "x2"},
        legend=picture.layout.legend,
        showlegend=True,
    )
    whole = {"domain": [0, 1]}
    stacked = {"xaxis": whole, "xaxis2": whole, "yaxis": {"domain": [0, 0.4]}}
    hint(lines, narrow={"aspect": 1.15, "layout": stacked | {"yaxis2": {"domain": [0.43, 1]}}})


def _animate(result: go.Figure, points: Floats, mass: Floats, home: Floats, step: int) -> None:
    """Add a frame a step: discs whose areas are ``mass``, and a dot that rides ``home``."""
    reached = np.sort(np.argsort(-mass.max(axis=0), kind="stable")[:MAX_DISCS])
    sizes = np.sqrt(mass[:, reached]) * np.clip(14 * np.sqrt(len(points)), 80, 150)
    sizes, dot = sizes.astype(np.float32), {"color": ALERT, "size": 14}
    disc = {"color": translucent(ALERT, 0.4), "line": {"width": 0}, "size": sizes[step]}
    result.add_trace(dots(points[reached], xaxis="x2", yaxis="y2", marker=disc, cliponaxis=False))
    result.add_trace(scatter([step], [home[step]], "markers", marker=dot, cliponaxis=False))
    result.frames = [
        {
            "name": f"t = {t}: {home[t]:.4g} at home",
            "traces": [len(result.data) - 2, len(result.data) - 1],
            "data": [{"marker": {"size": sizes[t]}}, {"x": [t], "y": [home[t]]}],
        }
        for t in range(1, len(mass))
    ]
    hint(result, seen={"step": step - 1})


def _matrix(matrix: pd.DataFrame, log: bool) -> go.Figure:
    """Plot one node's α × T matrix as a heat map."""
    values = np.log10(matrix.to_numpy()) if log else matrix.to_numpy()
    return figure([], "Step t", "log₁₀ α").add_heatmap(
        x=matrix.columns.to_numpy(),
        y=np.log10(matrix.index.to_numpy()),
        z=values.astype(np.float32),
        colorscale=HEAT,
        colorbar=colour_bar(VALUE_TITLE + " (log₁₀)" * log),
        hovertemplate="t = %{x}, log₁₀ α = %{y:.2f}<br>%{z:.4g}<extra></extra>",
    )


def _means(table: pd.DataFrame, log: bool) -> go.Figure:
    """Plot one curve over the steps for each α in the index, or for 13 spread evenly over it."""
    shown = table.iloc[thin(np.arange(len(table)), 13)]
    tints = sample_colorscale(list(RAMP), np.linspace(0, 1, len(shown)))
    mode = "lines" if table.shape[1] >= 20 else "lines+markers"
    traces = [
        curve(values, f"{alpha:.2g}", tint, mode)
        for tint, (alpha, values) in zip(tints, shown.iterrows(), strict=True)
    ]
    legend = {"orientation": "v", "x": 1.01, "y": 0, "title_text": "α", "traceorder": "reversed"}
    y = _value_axis(table.to_numpy(), log)
    return figure(traces, "Step t", MEAN_TITLE, yaxis=y, legend=legend)


def _value_axis(values: Floats, log: bool) -> dict[str, Any]:
    """On a log axis, label only powers of ten if there are enough, and otherwise plain numbers."""
    if not log:
        return {"type": "linear"}
    span = values.max() / values.min()
    if span <= 30:
        return {"type": "log", "tickformat": "~g", "dtick": "D2" if span > 8 else None}
    return {"type": "log", "dtick": 1 if span < 1e12 else None}
