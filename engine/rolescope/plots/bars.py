"""The figures of small results, each a few bars."""

import pandas as pd
import plotly.graph_objects as go

from rolescope.analysis.roles.explanation import Explanation, Pair
from rolescope.analysis.roles.lookalikes import Ranking
from rolescope.analysis.roles.report import RoleModel
from rolescope.plots.heat import height_of_rows, named_axis, row_names
from rolescope.plots.style import GREY, caption, figure, hint, role_colour, short

MOST_BARS = 30


def ranking_figure(ranking: Ranking) -> go.Figure:
    """Return the first 30 look-alikes or unusual nodes, with the measure that ranks them."""
    values = ranking.table.iloc[:MOST_BARS, 1]
    some = f"The first {len(values)} of {len(ranking.table):,} nodes"
    return caption(_bars(values, str(values.name).capitalize()), some)


def explanation_figure(explanation: Explanation) -> go.Figure:
    """Return how far each of a node's traits speaks for its role, against the next nearest."""
    result = _bars(explanation.table["lead"], "← nearer the next role    nearer its own →")
    return caption(result.update_xaxes(tickformat=".0%"), explanation.text)


def differences_figure(pair: Pair) -> go.Figure:
    """Return by what share of all nodes the first of two nodes ranks higher in each trait."""
    first, second = map(short, pair.nodes)
    result = _bars(pair.table["lead"], f"← {second} is higher    {first} is higher →")
    return caption(result.update_xaxes(tickformat=".0%"), pair.text)


def model_figure(model: RoleModel) -> go.Figure:
    """Return how far from its centre a node may lie and still fit each role of a model."""
    names = [f"{role} {name}" for role, name in enumerate(model.names[: model.count], 1)]
    reach = pd.Series(model.radii, names)
    result = _bars(reach, "Distance from the centre within which a node fits")
    return result.update_traces(marker_color=list(map(role_colour, range(model.count))))


def _bars(values: pd.Series, title: str) -> go.Figure:
    names = named_axis(row_names(values.index)) | {"autorange": "reversed"}
    result = figure(title, yaxis=names, showlegend=False)
    result.add_bar(x=values.to_numpy(), orientation="h", marker_color=GREY, hoverinfo="x")
    return hint(result, aspect=height_of_rows(len(values)))
