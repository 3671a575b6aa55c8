"""Stand-ins for what the chart script draws, so that a figure is whole in any Plotly viewer.

A notebook shows a figure by Plotly alone. The script is given none of these traces.
"""

import numpy as np
import plotly.graph_objects as go

from rolescope.analysis.maps.emphasis import first_names
from rolescope.analysis.maps.layout import Layout
from rolescope.plots.chart import STAND_IN
from rolescope.plots.edges import edge_opacity, lines
from rolescope.plots.style import GREY
from rolescope.plots.traces import scatter


def standalone(figure: go.Figure) -> go.Figure:
    """Add, in place, the first names and the edges that a figure leaves to the script."""
    nodes = [trace for trace in figure.data if len((trace.meta or {}).get("ranks", ()))]
    if not nodes or any(trace.meta == STAND_IN for trace in figure.data):
        return figure
    alike = {name: nodes[0][name] for name in ("type", "xaxis", "yaxis")} | {"meta": STAND_IN}
    for edges in [trace.meta["edges"] for trace in figure.data if "edges" in (trace.meta or {})]:
        points = np.column_stack([edges["x"], edges["y"]])
        sources, targets = (np.asarray(edges[end], np.int64) for end in ("sources", "targets"))
        layout = Layout(np.arange(len(points)), points, sources, targets)
        trace = lines(layout, GREY, edge_opacity(len(sources)), 0.5)
        del trace["line"]["simplify"]  # WebGL has no such option.
        figure.add_trace(trace | alike)
        figure.data = (figure.data[-1], *figure.data[:-1])
    x, y, names = (np.concatenate([trace[key] for trace in nodes]) for key in ("x", "y", "text"))
    ranks = np.concatenate([trace.meta["ranks"] for trace in nodes])
    marked = [t for t in figure.data if t.customdata is not None and t.xaxis == alike["xaxis"]]
    everywhere = np.hstack([[trace.x, trace.y] for trace in marked])
    spans = np.nanmax(everywhere, axis=1) - np.nanmin(everywhere, axis=1) + 1e-30
    avoided = [np.array([t.x, t.y]).T for t in figure.data if "avoid" in (t.meta or {})]
    path = np.vstack([np.empty((0, 2)), *avoided])
    barred = np.linspace(path[:-1], path[1:], 50).reshape(-1, 2)
    points, barred = np.column_stack([x, y]) / spans, barred[~np.isnan(barred[:, 0])] / spans
    sides = first_names(points, ranks, np.array([len(name) for name in names]), barred)
    shown = list(sides)
    words = {"text": names[shown], "textposition": list(sides.values())}
    words["marker"] = {"size": 11, "opacity": 0}  # It holds the name off its node.
    return figure.add_trace(scatter(x[shown], y[shown], "markers+text", **words, **alike))
