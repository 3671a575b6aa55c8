"""Tables as heat maps, all on one perceptually even scale."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from rolescope.plots.style import HEAT, hint, plain, shorten
from rolescope.plots.traces import Trace, figure, scatter, within

MOST_WRITTEN = 12
MOST_WRAPPED = 8
MARGIN = {"t": 4, "b": 48}
RATIOS: dict[str, Any] = {
    "limits": (-2, 2),
    "tickvals": [-2, -1, 0, 1, 2],
    "ticktext": ["≤ ¼×", "½×", "1×", "2×", "≥ 4×"],
}


def colour_bar(title: str = "", **changes: Any) -> dict[str, Any]:
    """Return the look of a colour bar."""
    look = {"thickness": 10, "outlinewidth": 0, "xpad": 4, "ypad": 0}
    return look | {"title": {"text": title, "side": "right"}} | changes


def heat_map(
    shades: pd.DataFrame,
    texts: ArrayLike,
    bar_title: str,
    x_title: str = "",
    y_title: str = "",
    *,
    hover: ArrayLike | None = None,
    limits: tuple[float, float] = (0, 1),
    **bar: Any,
) -> go.Figure:
    """Plot a table, its first row on top.

    Args:
        shades: What colours each cell, by the names of rows and columns. NaN stays blank.
        texts: What each cell says, in black or white as its shade needs. Past 12 columns
            the texts show only under the pointer.
        bar_title, x_title, y_title: What the shades, the columns and the rows are.
        hover: What each cell says under the pointer, if not its text.
        limits: The shades at the two ends of the scale.
        **bar: Changes to the colour bar, which otherwise reads in percent.
    """
    values, (low, high) = shades.to_numpy(np.float64), limits
    if low == high:  # Plotly would widen the scale both ways, such as to 140 %.
        low, high = min(low, 0), max(high, 0) or 1
    columns, rows = shorten(shades.columns, 18), shorten(shades.index, 60)
    names = np.array([[f"{row}, {column}<br>" for column in columns] for row in rows], object)
    words = names + np.asarray(texts if hover is None else hover, str).astype(object)
    traces = [cells(values, words, (low, high), bar_title, **bar)]
    if len(columns) <= MOST_WRITTEN and len(rows) <= 2 * MOST_WRITTEN:
        down, across = np.nonzero(~np.isnan(values))
        ink = np.where(values[down, across] >= low + 0.45 * (high - low), "#000000", "#FFFFFF")
        written = np.asarray(texts, object)[down, across]
        traces.append(scatter(across, down, "text", text=written, textfont_color=ink))
    x = column_axis(columns) | within(-0.5, len(columns) - 0.5)
    y = row_axis(shades.index) | within(-0.5, len(rows) - 0.5)
    result = figure(traces, plain(x_title), plain(y_title), xaxis=x, yaxis=y, margin=MARGIN)
    return hint(result, aspect=height_of_rows(len(rows)))


def cells(
    shades: ArrayLike, hover: ArrayLike, limits: tuple[float, float], title: str, **bar: Any
) -> Trace:
    """Return shaded cells, whose colour bar lies above and so leaves them the width of a column."""
    place = {"orientation": "h", "y": 1.02, "yanchor": "bottom", "len": 0.94, "tickformat": ".0%"}
    on_top = colour_bar() | place | bar | {"title": {"text": title, "side": "top"}}
    scale = {"zmin": limits[0], "zmax": limits[1], "colorscale": HEAT, "colorbar": on_top}
    words = {"hovertext": hover, "hoverinfo": "text", "hoverongaps": False}
    return {"type": "heatmap", "z": shades, "xgap": 1, "ygap": 1} | scale | words


def row_shares(counts: pd.DataFrame) -> pd.DataFrame:
    """Return each cell's share of its row, or NaN where it counts nothing."""
    return counts.div(counts.sum(axis=1), axis=0).where(counts > 0)


def ratio_shades(ratios: pd.DataFrame) -> pd.DataFrame:
    """Return ratios on the scale :data:`RATIOS`, where half lies as far from 1 as twice does."""
    return np.log2(ratios.clip(1 / 4, 4))


def row_axis(names: Sequence[object], places: ArrayLike | None = None) -> dict[str, Any]:
    """Return a :func:`named_axis` that runs down. If rows are few, names take three lines."""
    texts = shorten(names, 20)
    if len(names) <= MOST_WRAPPED:
        lines = [textwrap.wrap(str(name), 18, max_lines=3, placeholder="…") for name in names]
        texts = ["<br>".join(map(plain, each)) for each in lines]
    return named_axis(texts, places) | {"autorange": "reversed"}


def height_of_rows(count: int) -> float:
    """Return the height that a :func:`row_axis` this long needs, as a share of a column's width."""
    return max(0.45, 0.11 * min(count, MOST_WRAPPED), count / 28)


def column_axis(names: list[str], places: ArrayLike | None = None) -> dict[str, Any]:
    """Return a :func:`named_axis` for columns. Mere numbers stay upright, and at most 15 show."""
    places = np.arange(len(names)) if places is None else np.asarray(places)
    numbers = all(map(str.isdigit, names))
    every = len(names) // 16 + 1 if numbers else 1
    # Under a colour bar, Plotly lays a title that has a standoff over the names.
    look: dict[str, Any] = {"tickangle": 0 if numbers else None, "title": {"standoff": None}}
    look |= {"autotickangles": [0, -40, -90], "ticklabeloverflow": "allow"}
    return named_axis(names[::every], places[::every]) | look


def named_axis(names: list[str], places: ArrayLike | None = None) -> dict[str, Any]:
    """Return an axis with names placed by number, so that long ones cut alike stay apart."""
    ticks = {"tickvals": list(range(len(names))) if places is None else places, "ticktext": names}
    gap = {"ticks": "outside", "ticklen": 3, "tickcolor": "rgba(0, 0, 0, 0)"}
    return ticks | gap | {"showgrid": False}
