"""The parts that figures are made of, as plain dicts: Plotly checks them once, in the figure."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from rolescope.core.arrays import Floats
from rolescope.plots.style import FAINT, GREY, PALETTE, translucent

AXIS = {"gridcolor": FAINT, "zeroline": False, "automargin": True, "exponentformat": "power"}
AXIS["minorloglabels"] = "complete"  # A short log axis would otherwise read 8, 9, 10⁻¹, 2, 3.
Trace = dict[str, Any]


def figure(traces: list[Trace], x_title: str = "", y_title: str = "", **layout: Any) -> go.Figure:
    """Return a figure of these traces, on labelled axes. Keywords update its layout."""
    usual = {
        "template": "none",
        "colorway": PALETTE,
        "paper_bgcolor": "rgba(0, 0, 0, 0)",
        "plot_bgcolor": "rgba(0, 0, 0, 0)",
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "legend": {"orientation": "h", "yanchor": "bottom", "y": 1.0, "x": 0},
        "hovermode": "closest",
        "xaxis": {**AXIS, "title": {"text": x_title, "standoff": 8}},
        "yaxis": {**AXIS, "title": {"text": y_title, "standoff": 8}},
    }
    return go.Figure(traces, _merged(usual, layout))  # Far faster than update_layout.


def _merged(usual: Any, changes: Any) -> Any:
    if not (isinstance(usual, dict) and isinstance(changes, dict)):
        return changes
    return usual | {key: _merged(usual.get(key), value) for key, value in changes.items()}


def within(low: float, high: float) -> dict[str, Any]:
    """Return an axis that opens on this range whatever is drawn, and can still be zoomed."""
    return {"autorangeoptions": {"minallowed": low, "maxallowed": high}}


def scatter(x: Any, y: Any, mode: str = "lines", **look: Any) -> Trace:
    """Return lines, markers or text.

    They are in the legend only with a ``name``, and answer the pointer only with that, a
    ``hovertext`` or a ``hovertemplate``.
    """
    trace = {"type": "scatter", "x": x, "y": y, "mode": mode, "showlegend": "name" in look}
    if "hovertemplate" not in look and ("hovertext" in look or "name" not in look):
        trace["hoverinfo"] = "text" if "hovertext" in look else "skip"
    return trace | look


def dots(points: np.ndarray, **look: Any) -> Trace:
    """Return a marker at each point."""
    return scatter(points[:, 0], points[:, 1], "markers", **look)


def curve(values: pd.Series, name: str, tint: str, mode: str = "lines", **look: Any) -> Trace:
    """Return values against their index, as a named line."""
    x, y = values.index.to_numpy(), values.to_numpy()
    return scatter(x, y, mode, name=name, legendgroup=name, line_color=tint, **look)


def band(low: pd.Series, high: pd.Series, name: str, tint: str) -> Trace:
    """Return a shade from ``low`` to ``high``, which belongs to the :func:`curve` of this name."""
    rim = pd.concat([low, high.iloc[::-1]])
    shade = {"fill": "toself", "fillcolor": translucent(tint, 0.16)}
    return scatter(rim.index.to_numpy(), rim.to_numpy(), "none", legendgroup=name, **shade)


def strands(x: ArrayLike, y: ArrayLike, **look: Any) -> Trace:
    """Return a line for each row of ``x`` and ``y``, parted by gaps: a trace each is far slower."""
    x, y = np.broadcast_arrays(x, y)
    gaps = np.full((len(x), 1), np.nan, np.float32)
    return scatter(np.hstack([x, gaps]).ravel(), np.hstack([y, gaps]).ravel(), **look)


def segments(starts: Floats, ends: Floats, **look: Any) -> Trace:
    """Return a straight line from each start to its end."""
    x, y = np.stack([starts, ends]).T
    return strands(x, y, **look)


def bars(x: Any, y: Any, tint: Any = GREY, **look: Any) -> Trace:
    """Return bars, which are in the legend only with a ``name``."""
    trace = {"type": "bar", "x": x, "y": y, "marker_color": tint, "showlegend": "name" in look}
    return trace | look


def key(name: str, mode: str = "markers", **look: Any) -> Trace:
    """Return an entry for the legend alone."""
    return scatter([None], [None], mode, name=name, **look)


def label(text: str, x: float, y: float, **place: Any) -> dict[str, Any]:
    """Return words at a point, for a figure's ``annotations``."""
    return {"text": text, "x": x, "y": y, "showarrow": False, **place}


def rule(axis: str, value: float, text: str = "", dash: str = "dot", **look: Any) -> dict[str, Any]:
    """Return a grey line across the plot where ``x`` or ``y`` has a value, for its ``shapes``."""
    other = "y" if axis == "x" else "x"
    ends = {f"{axis}0": value, f"{axis}1": value, f"{other}0": 0, f"{other}1": 1}
    place, side = ("start", "left") if axis == "x" else ("end", "right")
    words = {"textposition": place, "textangle": 0, "xanchor": side, "yanchor": "bottom"}
    line = {"color": GREY, "dash": dash, "width": 1}
    shape = {"type": "line", f"{other}ref": f"{other} domain", "line": line}
    return shape | ends | {"label": words | {"text": text}} | look
