"""Edges as lines, thicker where heavier, with arrowheads where they have a direction."""

import zlib
from dataclasses import replace
from itertools import cycle

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.analysis.maps.emphasis import edge_widths
from rolescope.analysis.maps.layout import Layout
from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.plots.colouring import Colouring
from rolescope.plots.markers import Trace
from rolescope.plots.style import GREY, INK, LABEL_COLOURS, ROLE_COLOURS, short, translucent

MOST_AS_LINES = 1_000
MOST_ARROWHEADS = 400
MOST_STRESSED = 1_500
BEND = 0.05
_QUIET = {"type": "scatter", "hoverinfo": "skip", "showlegend": False}


def edge_traces(layout: Layout, sizes: Floats, directed: bool, chosen: Bools) -> list[Trace]:
    """Return the edges, those of ``chosen`` nodes stressed. ``sizes`` are the nodes' diameters.

    Many edges go as bare numbers in an empty trace, for the chart script to paint.
    """
    count = len(layout.sources)
    widths = np.ones(count) if layout.weights is None else edge_widths(layout.weights)
    if count > (MOST_ARROWHEADS if directed else MOST_AS_LINES):
        traces = [_for_painting(layout, sizes, widths, directed)]
    else:
        opacity, unit = _opacity(count), 1.6 if count <= 30 else 0.8
        traces = [
            lines(only(layout, widths == width), GREY, min(opacity * width**0.6, 0.7), unit * width)
            for width in np.unique(widths)
        ] or [lines(layout, GREY, opacity, 1)]
        traces += [arrowheads(layout, sizes, 0.85)] * directed
    touched = chosen[layout.sources] | chosen[layout.targets]
    if 0 < touched.sum() <= min(MOST_STRESSED, count / 2):
        traces.append(lines(only(layout, touched), GREY, 2 * _opacity(touched.sum()), 1))
    return traces


def relation_legend(layout: Layout, colouring: Colouring) -> list[Trace]:
    """Return each relation's entry in the legend, in colours that the nodes do not use."""
    tints = cycle(LABEL_COLOURS + ROLE_COLOURS[::-1] if colouring.is_role else ROLE_COLOURS)
    entry = {"type": "scatter", "x": [None], "y": [None], "mode": "lines", "legendrank": 2_000}
    entry |= {"meta": {"relation": True}}
    return [
        entry
        | {"name": short(name), "legendgroup": f"relation {at}", "line": {"color": next(tints)}}
        for at, name in enumerate(layout.relations)
    ]


def relation_traces(
    layout: Layout, colouring: Colouring, sizes: Floats, directed: bool, chosen: Bools
) -> list[Trace]:
    """Return the edges in a colour for each relation. Those of one pair of nodes bend apart."""
    traces, (bent, kinds, pairs) = relation_legend(layout, colouring), _bent(layout)
    tints, count = [trace["line"]["color"] for trace in traces], len(layout.sources)
    sizes = np.pad(sizes, (0, len(bent.points) - len(sizes)))
    widths = edge_widths(np.ones(len(kinds)) if bent.weights is None else bent.weights)
    touched = chosen[pairs].any(axis=1)
    stressed = touched & (touched.sum() <= MOST_STRESSED)
    painted = count > (MOST_ARROWHEADS if directed else MOST_AS_LINES)
    if painted:
        traces.append(_for_painting(bent, sizes, widths, directed, kinds, tints))
    for kind, tint in enumerate(tints):
        own, group = kinds == kind, {"legendgroup": f"relation {kind}"}
        opacity = 0.3 if stressed.any() else min(3 * _opacity(count), 0.85)
        for width in [] if painted else np.unique(widths[own]):
            traces.append(
                lines(only(bent, own & (widths == width)), tint, opacity, 1.3 * width) | group
            )
        if directed and not painted:
            last = only(bent, own & (sizes[bent.targets] > 0))
            traces.append(arrowheads(last, sizes, opacity, tint) | group)
        if (own & stressed).any():
            traces.append(lines(only(bent, own & stressed), tint, 0.9, 1.6) | group)
    return traces


def _bent(layout: Layout) -> tuple[Layout, Ints, Ints]:
    """Return every relation's edges, with each one's relation and pair of nodes.

    Where a pair has several relations, an edge comes in two halves that meet at a further point.
    """
    parts = [each.edges() for each in layout.relations.values()]
    sources, targets, weights = map(np.concatenate, zip(*parts, strict=True))
    kinds = np.repeat(np.arange(len(parts)), [len(part[0]) for part in parts])
    pairs = np.sort([sources, targets], axis=0).T
    together = pd.Series(kinds).groupby([pairs[:, 0], pairs[:, 1]])
    sides = (together.rank("dense") - (together.transform("nunique") + 1) / 2).to_numpy()
    split = np.flatnonzero((sides != 0) & (sources != targets))
    first, second = layout.points[pairs[split].T]
    aside = (second - first)[:, ::-1] * [-1, 1] * BEND * sides[split, None]
    points = np.vstack([layout.points, (first + second) / 2 + aside])
    middles, ends = np.arange(len(layout.points), len(points)), targets[split]
    targets[split] = middles
    again = np.append(np.arange(len(kinds)), split)
    halves = np.append(sources, middles), np.append(targets, ends), weights[again]
    return Layout(layout.rows, points, *halves), kinds[again], pairs[again]


def only(layout: Layout, kept: Bools) -> Layout:
    """Return the layout with some of its edges, whatever their relations."""
    weights = None if layout.weights is None else layout.weights[kept]
    sources, targets = layout.sources[kept], layout.targets[kept]
    return replace(layout, sources=sources, targets=targets, weights=weights, relations={})


def lines(layout: Layout, tint: str, opacity: float, width: float) -> Trace:
    """Return all edges as one line that runs out and back from each node, with gaps between nodes.

    Plotly makes an element of each stretch between gaps, so one an edge would be ten times slower.
    """
    order = np.argsort(layout.sources, kind="stable")
    stops = np.column_stack([layout.sources[order], layout.targets[order]]).ravel()
    ends = 2 * np.flatnonzero(np.diff(stops[::2], append=-1)) + 2
    home_then_gap = np.column_stack([stops[ends - 2], np.full(len(ends), -1)]).ravel()
    stops = np.insert(stops, np.repeat(ends, 2), home_then_gap)
    x, y = np.vstack([layout.points, [np.nan, np.nan]])[stops].T.astype(np.float32)
    colour = tint if opacity >= 1 else translucent(tint, round(float(opacity), 3))
    line = {"color": colour, "width": float(width), "simplify": False}
    return _QUIET | {"x": x, "y": y, "mode": "lines", "line": line}


def edge_trace(layout: Layout) -> go.Scatter:
    """Return all edges as plain lines, fainter the more there are."""
    count = len(layout.sources)
    return go.Scatter(lines(layout, GREY, _opacity(count), 1 if count < 500 else 0.5))


def arrowheads(layout: Layout, sizes: Floats, opacity: float, tint: str = GREY) -> Trace:
    """Return an arrowhead for each edge, at the rim of its target. The axes must be to scale."""
    apart = only(layout, layout.sources != layout.targets)
    start, end = layout.points[apart.sources], layout.points[apart.targets]
    marker = {
        "symbol": "arrow",
        "angle": np.degrees(np.arctan2(*(end - start).T)),
        "standoff": sizes[apart.targets] / 2,
        "size": float(np.clip(40 / (len(end) + 1) ** 0.33, 6, 11)),
        "color": tint,
        "opacity": opacity,
    }
    return _QUIET | {"x": end[:, 0], "y": end[:, 1], "mode": "markers", "marker": marker}


def _opacity(count: int) -> float:
    return float(np.clip(4 / (count + 1) ** 0.42, 0.03, 0.45))


def _for_painting(
    layout: Layout,
    sizes: Floats,
    widths: Floats,
    directed: bool,
    kinds: Ints | None = None,
    tints: list[str] | None = None,
) -> Trace:
    x, y = np.ascontiguousarray(layout.points.T, np.float32)
    ends = np.min_scalar_type(len(x))
    arrays = {"x": x, "y": y, "sizes": sizes.astype(np.float32)}
    arrays |= {"sources": layout.sources.astype(ends), "targets": layout.targets.astype(ends)}
    if np.ptp(widths):
        arrays["widths"] = widths.astype(np.float32)
    if kinds is not None:
        arrays["kinds"] = kinds.astype(np.uint16)
    digest = str([tints, *(zlib.crc32(array.data) for array in arrays.values())])
    edges = arrays | {
        "arrows": MOST_ARROWHEADS * directed,
        "colours": tints or [INK],
        "digest": digest,
    }
    return _QUIET | {"x": [None], "y": [None], "mode": "lines", "meta": {"edges": edges}}
