"""Tables as heat maps, all on one perceptually even scale."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from rolescope.plots.style import HEAT, figure, hint, plain, shorten

MOST_WRITTEN = 12
MOST_WRAPPED = 8


def colour_bar(title: str = "", **changes: Any) -> dict[str, Any]:
    """Return the look of a colour bar."""
    look = {"thickness": 10, "outlinewidth": 0, "xpad": 4, "ypad": 0}
    return look | {"title": {"text": title, "side": "right"}} | changes


def bar_on_top(title: str, **changes: Any) -> dict[str, Any]:
    """Return a colour bar that lies above its plot, and so leaves it the width of a column."""
    place = {"orientation": "h", "y": 1.02, "yanchor": "bottom", "ypad": 0, "len": 0.94}
    return colour_bar() | place | changes | {"title": {"text": title, "side": "top"}}


def heat_map(
    shades: ArrayLike,
    texts: ArrayLike,
    x_names: Sequence[object],
    y_names: Sequence[object],
    *,
    x_title: str = "",
    y_title: str = "",
    bar_title: str = "",
    limits: tuple[float, float] | None = None,
    hover: ArrayLike | None = None,
    **bar: Any,
) -> go.Figure:
    """Plot a table, its first row on top.

    Args:
        shades: What colours each cell. A cell of NaN stays blank.
        texts: What each cell says, in black or white as its shade needs. Past 12 columns
            the texts show only under the pointer.
        x_names: A name for each column.
        y_names: A name for each row.
        x_title: What the columns are.
        y_title: What the rows are.
        bar_title: What the shades are.
        limits: The shades at the two ends of the scale; by default, the least and the greatest.
        hover: What each cell says under the pointer, if not its text.
        **bar: Changes to the colour bar, such as ``tickformat``.
    """
    values = np.asarray(shades, np.float64)
    columns, rows = shorten(x_names, 18), shorten(y_names, 60)
    words = np.asarray(texts if hover is None else hover, object)
    x, y = column_axis(columns), named_axis(row_names(y_names)) | {"autorange": "reversed"}
    result = figure(
        plain(x_title), plain(y_title), xaxis=x, yaxis=y, showlegend=False, margin={"t": 4, "b": 48}
    )
    down, across = np.nonzero(~np.isnan(values))
    known = values[down, across]
    low, high = limits or ((known.min(), known.max()) if len(known) else (0, 1))
    if low == high:  # Plotly would widen the scale both ways, such as to 140 %.
        low, high = min(low, 0), max(high, 0) or 1
    result.add_heatmap(
        z=values,
        zmin=low,
        zmax=high,
        hovertext=[
            [f"{row}, {column}<br>{word}" for column, word in zip(columns, line, strict=True)]
            for row, line in zip(rows, words, strict=True)
        ],
        hoverinfo="text",
        hoverongaps=False,
        colorscale=HEAT,
        colorbar=bar_on_top(bar_title, **bar),
        xgap=1,
        ygap=1,
    )
    if len(columns) <= MOST_WRITTEN and len(rows) <= 2 * MOST_WRITTEN:
        ink = np.where(known >= low + 0.45 * (high - low), "#000000", "#FFFFFF")
        cells = np.asarray(texts, object)[down, across]
        result.add_scatter(
            x=across, y=down, text=cells, mode="text", textfont_color=ink, hoverinfo="skip"
        )
    for axis, count in ((result.layout.xaxis, len(columns)), (result.layout.yaxis, len(rows))):
        axis.autorangeoptions = {"minallowed": -0.5, "maxallowed": count - 0.5}
    return hint(result, aspect=height_of_rows(len(rows)))


def row_names(names: Sequence[object]) -> list[str]:
    """Return names for the side of a table: on up to three lines if the rows are few."""
    if len(names) > MOST_WRAPPED:
        return shorten(names, 20)
    lines = [textwrap.wrap(str(name), 18, max_lines=3, placeholder="…") for name in names]
    return ["<br>".join(map(plain, each)) for each in lines]


def height_of_rows(count: int) -> float:
    """Return the height that this many :func:`row_names` need, as a share of a column's width."""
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
    return ticks | {
        "showgrid": False,
        "ticks": "outside",
        "ticklen": 3,
        "tickcolor": "rgba(0, 0, 0, 0)",
    }
