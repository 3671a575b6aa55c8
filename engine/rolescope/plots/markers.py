"""Nodes as markers, with their legend.

A marker's ``customdata`` is a row of the graph, which is how a click finds its node. Its ``text``
is its name, which the chart script shows as room allows, in the order of ``meta.ranks``.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.core.graph import Graph
from rolescope.plots.colouring import Colouring
from rolescope.plots.heat import colour_bar
from rolescope.plots.style import GREY, INK, RAMP, short, shorten
from rolescope.plots.traces import Trace, dots, figure, key, within

MOST_IN_SVG = 3_000
MOST_NAMED_FIRST = 8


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


def nodes_figure(
    markers: Markers,
    colouring: Colouring,
    rows: Ints,
    dim: bool,
    under: Sequence[Trace] = (),
    **layout: Any,
) -> go.Figure:
    """Plot markers over the traces ``under``, with a legend that counts the nodes in ``rows``.

    With ``dim``, the markers that are not chosen fade. Keywords go to :func:`.style.figure`.
    """
    traces = [*under, *legend_traces(colouring, rows, markers.points.shape[1])]
    order = np.lexsort((markers.sizes, markers.chosen))
    codes, hollow = colouring.codes[markers.rows], colouring.hollow(markers.rows)
    layers = (4 * codes + 2 * hollow + markers.chosen)[order]
    # A trace a class, those with the largest markers on top, then the chosen markers.
    for layer in pd.unique(layers[::-1])[::-1]:
        traces.append(_trace(markers, order[layers == layer], colouring, dim))
    return figure(traces, legend=legend_layout(colouring), showlegend=True, **layout)


def framed(points: Floats, square: bool = False) -> list[dict[str, Any]]:
    """Return axes that frame the points whatever else is drawn, with room for names."""
    spans = np.ptp(points, axis=0)
    spans = np.full(2, spans.max()) if square else spans
    margins = np.where(spans > 0, (0.05 if square else 0.08) * spans, 1)
    return list(map(within, points.min(axis=0) - margins, points.max(axis=0) + margins))


def node_words(graph: Graph, rows: Ints, size: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """Return the nodes' names, and what the pointer shows under them."""
    names = shorten([graph.nodes[row] for row in rows.tolist()], 70)
    details = [f"Degree {degree}" for degree in graph.degrees[rows].tolist()]
    if size.name != "degree":
        title, values = short(size.name), size.to_numpy()[rows].tolist()
        details = [f"{a}<br>{title} {b:.4g}" for a, b in zip(details, values, strict=True)]
    return np.array(names, object), np.array(details, object)


def legend_layout(colouring: Colouring) -> dict[str, Any]:
    """Return the legend's look. Roles need no title, and a ramp has one on its bar."""
    bare = colouring.is_role or colouring.values is not None
    title = {"text": "" if bare else short(colouring.title, 40), "side": "top left"}
    # Groups flow like words, where plain entries would all be as wide as the widest.
    look = {"itemsizing": "constant", "tracegroupgap": 0, "traceorder": "grouped"}
    return look | {"title": title, "maxheight": 0.4}


def legend_traces(colouring: Colouring, rows: Ints, dimensions: int = 2) -> list[Trace]:
    """Return a trace for each class among ``rows``, for the legend alone, so it never fades."""
    counts, traces = np.bincount(colouring.codes[rows]), []
    for code in np.flatnonzero(counts).tolist():
        marker, ramp = _look(colouring, code, rows[:0], dimensions), colouring.is_ramp(code)
        if ramp:
            marker |= {"color": [0], "showscale": True, "colorbar": _bar(colouring)}
        bare = colouring.is_role and colouring.names[code].isdigit()
        name = f"{'Role ' * bare}{short(colouring.names[code], 46)}, n = {counts[code]:,}"
        traces.append(key(name, marker=marker, legendgroup=str(code), showlegend=not ramp))
    if misfits := int(colouring.hollow(rows).sum()):
        hollow = {"symbol": "circle-open", "color": GREY}
        traces.append(key(f"fits no role, n = {misfits:,}", marker=hollow, legendgroup="hollow"))
    in_scene = {"type": "scatter3d", "z": [None]} if dimensions == 3 else {}
    return [trace | in_scene for trace in traces]


def _trace(markers: Markers, members: Ints, colouring: Colouring, dim: bool) -> Trace:
    """Return some markers that are alike in class, in fitting their role and in being chosen."""
    (count, dimensions), rows = markers.points.shape, markers.rows[members]
    code, chosen = int(colouring.codes[rows[0]]), bool(markers.chosen[members[0]])
    stressed = bool(chosen and markers.chosen.sum() <= MOST_NAMED_FIRST)
    rim = {"width": 0.6 * (count <= 500), "color": "#FFFFFF"}
    marker = _look(colouring, code, rows, dimensions) | {
        "size": np.maximum(markers.sizes[members], 9 * stressed).astype(np.float32),
        "opacity": 1 if chosen else 0.3 if dim else 0.9,
        "line": {"width": 1.5, "color": INK} if stressed else rim,
    }
    if colouring.hollow(rows[:1]).any() and marker["symbol"] not in ("cross", "x"):
        marker |= {"symbol": f"{marker['symbol']}-open", "line": {"width": 1.2}}
    names, details = markers.names[members], markers.details[members]
    meaning = f"<br>{short(colouring.title, 30)} "
    if colouring.values is not None and code == 0:
        details += [f"{meaning}{value:g}" for value in colouring.values[rows].tolist()]
        hover = "%{hovertext}<extra></extra>"
    else:
        hover = f"%{{hovertext}}{meaning}{short(colouring.names[code], 60)}<extra></extra>"
    points, ranks = markers.points[members].astype(np.float32), markers.ranks[members]
    trace = dots(points, marker=marker, customdata=rows.astype(np.int32), hovertemplate=hover)
    trace["legendgroup"] = str(code)
    if dimensions == 3:  # The script cannot place names in a scene, so only the first is written.
        trace |= {"type": "scatter3d", "z": points[:, 2], "mode": "markers+text"}
        written = np.where(stressed | (ranks == count - 1), names, "")
        return trace | {"text": written, "hovertext": "<b>" + names + "</b><br>" + details}
    return trace | {
        "type": "scattergl" if count > MOST_IN_SVG else "scatter",
        "text": names,
        "hovertext": details,
        "hovertemplate": f"<b>%{{text}}</b><br>{hover}",
        "meta": {"ranks": (ranks + chosen * count).astype(np.int32), "chosen": stressed},
    }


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
