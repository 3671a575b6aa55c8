"""A dense graph as its matrix, with the nodes beside their rows in the order of their colours."""

from dataclasses import replace

import numpy as np

from rolescope.analysis.maps.layout import Layout
from rolescope.plots.colouring import Colouring
from rolescope.plots.edges import relation_legend
from rolescope.plots.style import INK
from rolescope.plots.traces import Trace, scatter

MOST_STRIPES = 2_000


def placed(layout: Layout, colouring: Colouring) -> Layout:
    """Put a matrix's nodes beside their rows: by colour, then the strongest first."""
    if layout.kind != "matrix":
        return layout
    ends, size = (layout.sources, layout.targets), len(layout.rows)
    strengths = np.sum([np.bincount(end, layout.weights, size) for end in ends], axis=0)
    values = strengths if colouring.values is None else colouring.values[layout.rows]
    order = np.lexsort((-values, colouring.codes[layout.rows]))
    return replace(layout, points=np.column_stack([np.full(size, 1.02 * size), -np.argsort(order)]))


def matrix_traces(layout: Layout, colouring: Colouring, directed: bool) -> list[Trace]:
    """Return the edges as cells, darker where heavier, and a frame around each colour's own.

    With several relations, a cell has a stripe for each.
    """
    size, places = len(layout.rows), -layout.points[:, 1].astype(np.int64)
    stripes = len(layout.relations) if 1 < len(layout.relations) <= MOST_STRIPES / size else 1
    if stripes > 1:
        traces = relation_legend(layout, colouring)
        edges = [each.edges()[:2] for each in layout.relations.values()]
        shades = [np.array(stripe / (stripes - 1)) for stripe in range(stripes)]
        scale = [trace["line"]["color"] for trace in traces]
    else:
        traces, edges = [], [(layout.sources, layout.targets)]
        logs = np.log(np.ones(1) if layout.weights is None else layout.weights)
        spread = np.ptp(logs) if len(logs) else 0
        shades = [((logs - logs.min()) / spread) ** 2 if spread else np.array(0.5)]
        scale = ["rgba(142, 142, 142, 0.12)", INK]
    cells = np.full((size, size, stripes), np.nan, np.float32)
    for stripe, ((sources, targets), shade) in enumerate(zip(edges, shades, strict=True)):
        cells[places[sources], places[targets], stripe] = shade
        if not directed:
            cells[places[targets], places[sources], stripe] = shade
    grid = {"x0": 0.5 / stripes - 0.5, "dx": 1 / stripes, "y0": 0, "dy": -1}
    look = {"zmin": 0, "zmax": 1, "colorscale": scale, "showscale": False, "hoverinfo": "skip"}
    traces.append({"type": "heatmap", "z": cells.reshape(size, -1), **grid, **look})
    codes = colouring.codes[layout.rows]
    for code in np.unique(codes):
        ends = places[codes == code].min() - 0.5, places[codes == code].max() + 0.5
        x, y = np.take(ends, [0, 1, 1, 0, 0]), -np.take(ends, [0, 0, 1, 1, 0])
        traces.append(scatter(x, y, line={"color": colouring.colours[code], "width": 2}))
    return traces
