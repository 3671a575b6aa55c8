"""Edges as lines, thicker where heavier, with arrowheads where they have a direction."""

import zlib
from dataclasses import replace
from itertools import cycle

import numpy as np
import pandas as pd

from rolescope.analysis.maps.emphasis import edge_widths
from rolescope.analysis.maps.layout import Layout
from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.plots.colouring import Colouring
from rolescope.plots.style import GREY, INK, LABEL_COLOURS, ROLE_COLOURS, short, translucent
from rolescope.plots.traces import Trace, dots, key, scatter

MOST_AS_LINES = 1_000
MOST_ARROWHEADS = 400
MOST_STRESSED = 1_500
BEND = 0.05


def edge_traces(
    layout: Layout, colouring: Colouring, sizes: Floats, directed: bool, chosen: Bools
) -> list[Trace]:
    """Return the edges, those of ``chosen`` nodes stressed. ``sizes`` are the nodes' diameters.

    They are grey or, if there are several relations, in a stronger colour for each. Many edges go
    as bare numbers in an empty trace, for the chart script to paint.
    """
    count, several = len(layout.sources), len(layout.relations) > 1
    if several:
        traces, (layout, kinds, pairs) = relation_legend(layout, colouring), _bent(layout)
    else:
        traces, kinds = [], np.zeros(count, np.int64)
        pairs = np.column_stack([layout.sources, layout.targets])
    tints = [trace["line"]["color"] for trace in traces]
    sizes = np.pad(sizes, (0, len(layout.points) - len(sizes)))
    widths = np.ones(len(kinds)) if layout.weights is None else edge_widths(layout.weights)
    stressed = chosen[pairs].any(axis=1)
    stressed &= stressed.sum() <= min(MOST_STRESSED, len(kinds) / 2)
    opacity = edge_opacity(count) * (3 if several else 1)
    fade = {"opacity": 0.4} if several and stressed.any() else {}
    unit = 1.6 if count <= 30 else 1.3 if several else 0.8
    painted = count > (MOST_ARROWHEADS if directed else MOST_AS_LINES)
    if painted:
        traces.append(_for_painting(layout, sizes, widths, directed, kinds, tints))
    for kind, tint in enumerate(tints or [GREY]):
        own = kinds == kind
        drawn = [
            lines(only(layout, own & (widths == w)), tint, min(opacity * w**0.6, 0.7), unit * w)
            for w in ([] if painted else np.unique(widths[own]))
        ]
        if directed and not painted:
            drawn.append(arrowheads(only(layout, own & (sizes[layout.targets] > 0)), sizes, tint))
        drawn = [trace | fade for trace in drawn]
        if (own & stressed).any():
            strong = (0.9, 1.6) if several else (2 * edge_opacity(stressed.sum()), 1)
            drawn.append(lines(only(layout, own & stressed), tint, *strong))
        traces += [trace | {"legendgroup": f"relation {kind}"} for trace in drawn]
    return traces


def relation_legend(layout: Layout, colouring: Colouring) -> list[Trace]:
    """Return each relation's entry in the legend, in colours that the nodes do not use."""
    tints = cycle(LABEL_COLOURS + ROLE_COLOURS[::-1] if colouring.is_role else ROLE_COLOURS)
    look = {"legendrank": 2_000, "meta": {"relation": True}}
    return [
        key(short(name), "lines", legendgroup=f"relation {at}", line={"color": next(tints)}, **look)
        for at, name in enumerate(layout.relations)
    ]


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
    line = {"color": translucent(tint, round(float(opacity), 3)), "width": float(width)}
    return scatter(x, y, line=line | {"simplify": False})


def arrowheads(layout: Layout, sizes: Floats, tint: str = GREY) -> Trace:
    """Return an arrowhead for each edge, at the rim of its target. The axes must be to scale."""
    apart = only(layout, layout.sources != layout.targets)
    start, end = layout.points[apart.sources], layout.points[apart.targets]
    marker = {
        "symbol": "arrow",
        "angle": np.degrees(np.arctan2(*(end - start).T)),
        "standoff": sizes[apart.targets] / 2,
        "size": float(np.clip(40 / (len(end) + 1) ** 0.33, 6, 11)),
    }
    return dots(end, marker=marker | {"color": tint, "opacity": 0.85})


def edge_opacity(count: int) -> float:
    """Return how strongly to draw this many edges: the more, the fainter."""
    return float(np.clip(4 / (count + 1) ** 0.42, 0.03, 0.45))


def _for_painting(
    layout: Layout, sizes: Floats, widths: Floats, directed: bool, kinds: Ints, tints: list[str]
) -> Trace:
    x, y = np.ascontiguousarray(layout.points.T, np.float32)
    ends = np.min_scalar_type(len(x))
    arrays = {"x": x, "y": y, "sizes": sizes.astype(np.float32)}
    arrays |= {"sources": layout.sources.astype(ends), "targets": layout.targets.astype(ends)}
    if np.ptp(widths):
        arrays["widths"] = widths.astype(np.float32)
    if tints:
        arrays["kinds"] = kinds.astype(np.uint16)
    digest = str([tints, *(zlib.crc32(array.data) for array in arrays.values())])
    look = {"arrows": MOST_ARROWHEADS * directed, "colours": tints or [INK], "digest": digest}
    return scatter([None], [None], meta={"edges": arrays | look})
