"""The look that all figures share. Backgrounds are clear, so one figure suits light and dark."""

import html
import textwrap
from typing import Any

import plotly.graph_objects as go

# Okabe and Ito's colour-blind-safe set, then Paul Tol's, less those lost on white or on black.
PALETTE = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#56B4E9",
    "#D55E00",
    "#8E6FD8",
    "#999933",
    "#AA4499",
    "#44AA99",
    "#A6761D",
    "#EE8866",
)
GREY = "#8E8E8E"
FAINT = "rgba(142, 142, 142, 0.25)"
# Viridis without its darkest and lightest ends, which vanish on one background or the other.
RAMP = ("#5B4BA8", "#3B6FB0", "#25909B", "#22A884", "#5EC962", "#B5C92B", "#E8C21A")


def colour(index: int) -> str:
    """Return the colour of the series with this number."""
    return PALETTE[index % len(PALETTE)]


def translucent(hex_colour: str, opacity: float) -> str:
    """Return a colour such as ``#0072B2`` at this opacity."""
    red, green, blue = bytes.fromhex(hex_colour[1:])
    return f"rgba({red}, {green}, {blue}, {opacity})"


def plain(text: object) -> str:
    """Escape users' text for a figure, where Plotly would render tags, templates and TeX.

    >>> plain("<a href>%{x}")
    '&lt;a href&gt;&#37;{x}'
    """
    return html.escape(str(text), quote=False).replace("%{", "&#37;{").replace("$", "&#36;")


def figure(x_title: str = "", y_title: str = "", **layout: Any) -> go.Figure:
    """Return an empty figure with labelled axes. Keywords update its layout."""
    axis = {"gridcolor": FAINT, "zeroline": False, "automargin": True, "exponentformat": "power"}
    result = go.Figure(
        layout={
            "template": "none",
            "colorway": PALETTE,
            "paper_bgcolor": "rgba(0, 0, 0, 0)",
            "plot_bgcolor": "rgba(0, 0, 0, 0)",
            "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
            "legend": {"orientation": "h", "yanchor": "bottom", "y": 1.0, "x": 0},
            "hovermode": "closest",
            "xaxis": {**axis, "title": {"text": x_title, "standoff": 8}},
            "yaxis": {**axis, "title": {"text": y_title, "standoff": 8}},
        }
    )
    return result.update_layout(**layout) if layout else result


def stamp(chart: go.Figure, note: str) -> go.Figure:
    """Return a copy that carries a note, such as that it is an estimate, wherever it is saved."""
    text = "<br>".join(plain(line) for line in textwrap.wrap(note, 48))
    place = {"yref": "container", "y": 1, "yanchor": "top", "x": 0.01, "automargin": True}
    font = {"size": 13, "color": "#C77C00", "weight": "bold"}
    return go.Figure(chart).update_layout(title={"text": text, "font": font, "pad_t": 4, **place})


def panels(titles: list[str], x_title: str, y_title: str, columns: int = 3) -> go.Figure:
    """Return an empty grid of charts on shared axes. Panel ``i`` has ``x{i}`` and ``y{i}``."""
    base = figure().layout
    columns = min(columns, len(titles))
    lines = -(-len(titles) // columns)
    words = {"showarrow": False, "xref": "paper", "yref": "paper"}
    notes = [
        {"text": x_title, "x": 0.5, "y": 0, "yanchor": "top", "yshift": -24, **words},
        {
            "text": y_title,
            "x": 0,
            "y": 0.5,
            "xanchor": "right",
            "xshift": -40,
            "textangle": -90,
            **words,
        },
    ]
    axes = {}
    for number, title in enumerate(titles, 1):
        line, column = divmod(number - 1, columns)
        left, top = column / columns, 1 - line / lines - 0.07
        across, down = [left, left + 1 / columns - 0.025], [max(0, 1 - (line + 1) / lines), top]
        axes[f"xaxis{number}"] = base.xaxis.to_plotly_json() | {
            "domain": across,
            "anchor": f"y{number}",
            "matches": "x" if number > 1 else None,
            "showticklabels": number + columns > len(titles),
        }
        axes[f"yaxis{number}"] = base.yaxis.to_plotly_json() | {
            "domain": down,
            "anchor": f"x{number}",
            "matches": "y" if number > 1 else None,
            "showticklabels": column == 0,
        }
        place = {"x": sum(across) / 2, "y": top, "xanchor": "center", "yanchor": "bottom"}
        notes.append({"text": f"<b>{title}</b>", **place, **words})
    return figure(annotations=notes, margin={"l": 64, "b": 48}, **axes)
