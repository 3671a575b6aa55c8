"""One node's anonymous walks, and the tensor that sums them up."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.core.arrays import Floats
from rolescope.plots.heat import colour_bar
from rolescope.plots.panels import panels
from rolescope.plots.style import GREY, HEAT, LABEL_COLOURS
from rolescope.plots.traces import AXIS, bars, figure, scatter, strands


def spell(walk: tuple[int, ...]) -> str:
    """Write a walk's labels in a line.

    >>> spell((1, 2, 1, 4))
    '1 2 1 4'
    """
    return " ".join(map(str, walk))


def frequent_walks(shares: pd.Series, count: int = 8) -> go.Figure:
    """Draw the commonest of ``AWE.frequent_walks`` as strings of beads, beside their shares.

    Beads of one label, and so of one colour, are visits to the same node.
    """
    shown = shares.iloc[:count]
    walks = enumerate(shown.index)
    visits = [(at, row, node) for row, walk in walks for at, node in enumerate(walk, 1)]
    places, rows, labels = np.transpose(visits)
    strings = strands([[1, len(walk)] for walk in shown.index], np.arange(len(shown))[:, None])
    marker = {"size": 24, "color": np.take(LABEL_COLOURS, labels - 1, mode="wrap")}
    ink = np.where(np.isin(labels, (1, 2, 5, 8)), "#FFFFFF", "#000000")
    beads = scatter(places, rows, "markers+text", marker=marker, text=labels.astype(str))
    lengths = bars(shown.to_numpy(), None, orientation="h", xaxis="x2", textposition="outside")
    lengths |= {"text": [f"{100 * share:.3g}%" for share in shown], "hoverinfo": "text"}
    lengths |= {"hovertext": list(map(spell, shown.index))}
    traces = [strings | {"line_color": GREY}, beads | {"textfont_color": ink}, lengths]
    x = {"domain": [0, 0.62], "dtick": 1, "showgrid": False, "fixedrange": True}
    x2 = AXIS | {"domain": [0.66, 1], "title": {"text": "Share of walks", "standoff": 8}}
    x2 |= {"range": [0, 1.5 * shown.max()], "tickformat": ".0%"}
    y = {"visible": False, "range": [count - 0.5, -0.5], "fixedrange": True}
    return figure(traces, "Place in the walk", xaxis=x, xaxis2=x2, yaxis=y, bargap=0.45)


def transition_tensor(tensor: Floats) -> go.Figure:
    """Draw ``AWE.transition_tensor`` as one heat map a step, leaving out labels not yet given."""
    charts, end = [], len(tensor) + 0.5
    look = {"type": "heatmap", "x0": 1, "y0": 1, "xgap": 1, "ygap": 1, "coloraxis": "coloraxis"}
    for step, chances in enumerate(tensor, 1):
        hover = f"Step {step}, from %{{y}} to %{{x}}: %{{z:.3~p}}<extra></extra>"
        cells = look | {"z": chances[:step, : step + 1], "hovertemplate": hover}
        charts.append((f"Step {step}", [cells]))
    axis = {"dtick": 1, "ticks": "", "showgrid": False}
    x, y = axis | {"range": [0.5, end + 1]}, axis | {"range": [end, 0.5]}
    bar = colour_bar(len=0.7, tickformat=".0%")
    scale = {"colorscale": HEAT, "cmin": 0, "cmax": 1, "colorbar": bar}
    return panels(charts, "To label", "From label", x, y).update_layout(coloraxis=scale)
