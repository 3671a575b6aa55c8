"""Stand-ins for what the chart script draws, so that a figure is whole in any Plotly viewer.

A notebook shows a figure by Plotly alone. The script is given none of these traces.
"""

import numpy as np
import plotly.graph_objects as go

from rolescope.analysis.maps.emphasis import first_names
from rolescope.analysis.maps.layout import Layout
from rolescope.plots.chart import STAND_IN
from rolescope.plots.edges import edge_trace


def standalone(figure: go.Figure) -> go.Figure:
    """Add, in place, the first names and the edges that a figure leaves to the script."""
    nodes = [trace for trace in figure.data if len((trace.meta or {}).get("ranks", ()))]
    if not nodes or any(trace.meta == STAND_IN for trace in figure.data):
        return figure
    axes = {"xaxis": nodes[0].xaxis, "yaxis": nodes[0].yaxis}
    for edges in [trace.meta["edges"] for trace in figure.data if "edges" in (trace.meta or {})]:
        points = np.column_stack([edges["x"], edges["y"]])
        sources, targets = (np.asarray(edges[end], np.int64) for end in ("sources", "targets"))
        lines = edge_trace(Layout(np.arange(len(points)), points, sources, targets))
        look = {"type": nodes[0].type, "line": {"color": lines.line.color, "width": 0.5}}
        figure.add_trace(lines.to_plotly_json() | look | axes | {"meta": STAND_IN})
        figure.data = (figure.data[-1], *figure.data[:-1])
    x, y, names = (np.concatenate([trace[key] for trace in nodes]) for key in ("x", "y", "text"))
    ranks = np.concatenate([trace.meta["ranks"] for trace in nodes])
    shown = first_names(np.column_stack([x, y]), ranks, np.array([len(name) for name in names]))
    words = {"mode": "text", "text": names[shown], "textposition": "top center", "meta": STAND_IN}
    quiet = {"type": nodes[0].type, "hoverinfo": "skip", "showlegend": False}
    return figure.add_trace({"x": x[shown], "y": y[shown]} | words | quiet | axes)
