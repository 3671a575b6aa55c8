"""Nodes as markers, with their legend.

A marker's ``customdata`` is a row of the graph, which is how a click finds its node. Its ``text``
is its name, which the chart script shows as room allows, in the order of ``meta.ranks``.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.plots.colouring import Colouring
from rolescope.plots.heat import colour_bar
from rolescope.plots.style import GREY, INK, RAMP, short

MOST_IN_SVG = 3_000
MOST_NAMED_FIRST = 8
Trace = dict[str, Any]


@dataclass(frozen=True)
class Markers:
    """One entry a marker, in every field. ``names`` and ``details`` are escaped."""

    rows: Ints
    points: Floats
    sizes: Floats
    ranks: Ints
    names: np.ndarray
    details: np.ndarray
    chosen: Bools


def legend_layout(colouring: Colouring) -> dict[str, Any]:
    """Return the legend's look. Roles need no title, and a ramp has one on its bar."""
    bare = colouring.is_role or colouring.values is not None
    title = {"text": "" if bare else short(colouring.title, 40), "side": "top left"}
    # Groups flow like words, where plain entries would all be as wide as the widest.
    look = {"itemsizing": "constant", "tracegroupgap": 0, "traceorder": "grouped"}
    return look | {"title": title, "maxheight": 0.4}


def legend_traces(colouring: Colouring, rows: Ints, dimensions: int = 2) -> list[Trace]:
    """Return a trace for each class among ``rows``, for the legend alone, so it never fades."""
    counts = np.bincount(colouring.codes[rows])
    nowhere = {axis: [None] for axis in "xyz"[:dimensions]}
    traces = []
    for code in np.flatnonzero(counts).tolist():
        trace: Trace = {"type": _kind(dimensions), "mode": "markers", "legendgroup": str(code)}
        trace["marker"] = _look(colouring, code, rows[:0], dimensions)
        if colouring.is_ramp(code):
            trace["marker"] |= {"color": [0], "showscale": True, "colorbar": _bar(colouring)}
        bare = colouring.is_role and colouring.names[code].isdigit()
        name = f"{'Role ' * bare}{short(colouring.names[code], 46)}, n = {counts[code]:,}"
        traces.append(trace | nowhere | {"name": name, "showlegend": not colouring.is_ramp(code)})
    if misfits := int(colouring.hollow(rows).sum()):
        hollow = {"marker": {"symbol": "circle-open", "color": GREY}, "legendgroup": "hollow"}
        traces.append(traces[-1] | hollow | {"name": f"fits no role, n = {misfits:,}"})
    return traces


def marker_traces(markers: Markers, colouring: Colouring, dim: bool) -> list[Trace]:
    """Return a trace a class, those with the largest markers on top, then the selected markers."""
    codes = colouring.codes[markers.rows]
    order = np.lexsort((markers.sizes, markers.chosen))
    layers = (4 * codes + 2 * colouring.hollow(markers.rows) + markers.chosen)[order]
    traces = []
    for layer in list(dict.fromkeys(layers[::-1].tolist()))[::-1]:
        code, hollow, chosen = layer // 4, layer & 2, bool(layer & 1)
        trace = _trace(markers, order[layers == layer], colouring, code, chosen, dim and not chosen)
        if hollow and trace["marker"]["symbol"] not in ("cross", "x"):
            trace["marker"] |= {
                "symbol": trace["marker"]["symbol"] + "-open",
                "line": {"width": 1.2},
            }
        traces.append(trace)
    return traces


def _kind(dimensions: int, count: int = 0) -> str:
    return "scatter3d" if dimensions == 3 else "scattergl" if count > MOST_IN_SVG else "scatter"


def _trace(
    markers: Markers, members: Ints, colouring: Colouring, code: int, chosen: bool, faded: bool
) -> Trace:
    dimensions, rows = markers.points.shape[1], markers.rows[members]
    stressed = chosen and markers.chosen.sum() <= MOST_NAMED_FIRST
    rim = {"width": 0.6 * (len(markers.rows) <= 500), "color": "#FFFFFF"}
    meaning = short(colouring.title, 30)
    if colouring.is_ramp(code):
        values = colouring.values[rows].tolist()  # type: ignore[index]
        details = markers.details[members] + [f"<br>{meaning} {value:g}" for value in values]
        meaning = ""
    else:
        details = markers.details[members]
        meaning = f"<br>{meaning} {short(colouring.names[code], 60)}"
    trace: Trace = {
        "type": _kind(dimensions, len(markers.rows)),
        **dict(zip("xyz", markers.points[members].T.astype(np.float32), strict=False)),
        "mode": "markers",
        "marker": _look(colouring, code, rows, dimensions)
        | {
            "size": np.maximum(markers.sizes[members], 9 * stressed).astype(np.float32),
            "opacity": 1 if chosen else 0.3 if faded else 0.9,
            "line": {"width": 1.5, "color": INK} if stressed else rim,
        },
        "customdata": rows.astype(np.int32),
        "text": markers.names[members],
        "hovertext": details,
        "hovertemplate": f"<b>%{{text}}</b><br>%{{hovertext}}{meaning}<extra></extra>",
        "legendgroup": str(code),
        "showlegend": False,
    }
    if dimensions == 2:
        ranks = markers.ranks[members] + chosen * len(markers.rows)
        trace["meta"] = {"ranks": ranks.astype(np.int32), "chosen": bool(stressed)}
    else:  # The script cannot place names in a scene, so only the first is written.
        named = stressed | (markers.ranks[members] == len(markers.rows) - 1)
        trace["hovertext"] = "<b>" + trace["text"] + "</b><br>" + details
        trace["hovertemplate"] = f"%{{hovertext}}{meaning}<extra></extra>"
        trace |= {"mode": "markers+text", "text": np.where(named, trace["text"], "")}
    return trace


def _look(colouring: Colouring, code: int, rows: Ints, dimensions: int) -> dict[str, Any]:
    if colouring.is_ramp(code):
        low, high = np.nanmin(colouring.heights), np.nanmax(colouring.heights)
        return {"color": colouring.heights[rows], "colorscale": RAMP, "cmin": low, "cmax": high}
    symbol = colouring.symbol(code)
    if dimensions == 3:  # A scene has no triangles.
        symbol = {"triangle-up": "cross", "triangle-down": "x"}.get(symbol, symbol)
    return {"color": colouring.colours[code], "symbol": symbol}


def _bar(colouring: Colouring) -> dict[str, Any]:
    bar = colour_bar(short(colouring.title, 24), len=0.7)
    if colouring.floor:
        low, high = np.nanmin(colouring.heights), np.nanmax(colouring.heights)
        powers = np.arange(np.ceil(low), high + 1e-9, np.ceil((high - low) / 6))
        bar |= {"tickvals": powers, "ticktext": [f"{10**power:,g}" for power in powers]}
    return bar
