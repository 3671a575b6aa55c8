"""The figures of small results, each a few bars."""

import pandas as pd
import plotly.graph_objects as go

from rolescope.analysis.roles.explanation import Explanation, Pair
from rolescope.analysis.roles.lookalikes import Ranking
from rolescope.analysis.roles.report import RoleModel
from rolescope.plots.heat import height_of_rows, row_axis
from rolescope.plots.style import GREY, caption, hint, role_colour, short
from rolescope.plots.traces import bars, figure

MOST_BARS = 30


def ranking_figure(ranking: Ranking) -> go.Figure:
    """Return the first 30 look-alikes or unusual nodes, with the measure that ranks them."""
    values = ranking.table.iloc[:MOST_BARS, 1]
    some = f"The first {len(values)} of {len(ranking.table):,} nodes"
    return caption(_bars(values, str(values.name).capitalize()), some)


def explanation_figure(explanation: Explanation) -> go.Figure:
    """Return how far each of a node's traits speaks for its role, against the next nearest."""
    title = "← nearer the next role    nearer its own →"
    return caption(_bars(explanation.table["lead"], title, tickformat=".0%"), explanation.text)


def differences_figure(pair: Pair) -> go.Figure:
    """Return by what share of all nodes the first of two nodes ranks higher in each trait."""
    first, second = map(short, pair.nodes)
    title = f"← {second} is higher    {first} is higher →"
    return caption(_bars(pair.table["lead"], title, tickformat=".0%"), pair.text)


def model_figure(model: RoleModel) -> go.Figure:
    """Return how far from its centre a node may lie and still fit each role of a model."""
    names = [f"{role} {name}" for role, name in enumerate(model.names[: model.count], 1)]
    title = "Distance from the centre within which a node fits"
    return _bars(pd.Series(model.radii, names), title, list(map(role_colour, range(model.count))))


def _bars(values: pd.Series, title: str, tint: object = GREY, **axis: str) -> go.Figure:
    drawn = bars(values.to_numpy(), None, tint, orientation="h", hoverinfo="x")
    result = figure([drawn], title, xaxis=axis, yaxis=row_axis(values.index))
    return hint(result, aspect=height_of_rows(len(values)))
