"""A grid of small charts on shared axes, which has fewer columns on a narrow page."""

from typing import Any

import plotly.graph_objects as go

from rolescope.plots.style import hint
from rolescope.plots.traces import AXIS, Trace, figure, label

CCDF_TITLE = "Share at or above this value"


def panels(
    charts: list[tuple[str, list[Trace]]],
    x_title: str,
    y_title: str,
    xaxis: dict[str, Any],
    yaxis: dict[str, Any],
    columns: int = 3,
) -> go.Figure:
    """Plot each title and its traces in a panel. ``xaxis`` and ``yaxis`` apply to all panels.

    The legend lists the traces of the first.
    """
    paper, count = {"xref": "paper", "yref": "paper"}, len(charts)
    notes = [
        label(x_title, 0.5, 0, yanchor="top", yshift=-24, **paper),
        label(y_title, 0, 0.5, xanchor="right", xshift=-40, textangle=-90, **paper),
    ]
    axes, placed = _grid(count, columns, gap=0.07), []
    for panel, (title, traces) in enumerate(charts):
        suffix = panel + 1 if panel else ""
        for own, other, look in (("x", "y", xaxis), ("y", "x", yaxis)):
            shared = {"anchor": f"{other}{suffix}", "matches": own if panel else None}
            axes[f"{own}axis{suffix}"] |= AXIS | shared | look
        place = {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"}
        unlisted = {"showlegend": False} if panel else {}
        placed += [trace | place | unlisted for trace in traces]
        domain = {"xref": f"x{suffix} domain", "yref": f"y{suffix} domain"}
        notes.append(label(f"<b>{title}</b>", 0.5, 1, yanchor="bottom", **domain))
    result = figure(placed, annotations=notes, margin={"l": 64, "b": 48}, **axes)
    lines = -(-count // 2)
    narrow = _grid(count, 2, gap=0.34 / lines, all_ticks=True)
    aspect = max(0.5, 0.22 * -(-count // columns))
    return hint(result, aspect=aspect, narrow={"aspect": max(0.6, 0.36 * lines), "layout": narrow})


def _grid(count: int, columns: int, gap: float, all_ticks: bool = False) -> dict[str, Any]:
    """Return where each panel's axes lie, with a gap between lines, and which have numbers."""
    columns, lines = min(columns, count), -(-count // columns)
    height = (1 - 0.07 - gap * (lines - 1)) / lines
    axes: dict[str, Any] = {}
    for panel in range(count):
        suffix = panel + 1 if panel else ""
        line, column = divmod(panel, columns)
        left, top = column / columns, 0.93 - line * (height + gap)
        across, up = [left, left + 1 / columns - 0.025], [max(0, top - height), top]
        lowest = panel + columns >= count
        axes[f"xaxis{suffix}"] = {"domain": across, "showticklabels": all_ticks or lowest}
        axes[f"yaxis{suffix}"] = {"domain": up, "showticklabels": not column}
    return axes
