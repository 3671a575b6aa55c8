"""Classification results. Every chart of scores shows degree alone and the majority class too.

Tables come from :func:`rolescope.analysis.experiments.scoring.score_table`.
"""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.analysis.experiments.classification import (
    BASELINES,
    DEGREE,
    MAJORITY,
    Classification,
)
from rolescope.analysis.experiments.classifiers import CLASSIFIERS
from rolescope.analysis.experiments.scoring import Scoreboard, Scores
from rolescope.core.limits import check_choice
from rolescope.core.notes import PARTIAL
from rolescope.errors import InputError
from rolescope.plots.heat import heat_map, named_axis, row_shares
from rolescope.plots.style import GREY, colour, percent, shorten, stamp, translucent
from rolescope.plots.traces import Trace, bars, figure, key, rule

TITLES = {"accuracy": "Test accuracy", "macro F1": "Test macro F1"}
_PERCENT = {"tickformat": ".0%", "range": [0, 1.08], "tickvals": np.linspace(0, 1, 6)}


def scores_figure(
    result: Classification | Scoreboard | Scores, kind: str = "scores", score: str = "accuracy"
) -> go.Figure:
    """Return a figure of classification. ``result.plot(...)`` is the same call.

    Args:
        result: The result of :func:`rolescope.classify`, ``compare_methods``, ``one_against_rest``
            or ``sweep``.
        kind: ``scores``, drawn as suits the experiment; or the ``confusion`` of one method.
        score: ``accuracy`` or ``macro F1``.
    """
    check_choice("figure", kind, ("scores", "confusion"))
    check_choice("score", score, TITLES)
    if kind == "confusion":
        if isinstance(result, Scoreboard):
            raise InputError("Each of these scores has its own confusion. Plot one of them.")
        own = result.scores if isinstance(result, Classification) else result
        return confusion_figure(own.confusion)
    table, draw = result.table, comparison_figure
    if "class" in table:
        draw = against_rest_figure
    elif "T" in table and len(table) > 1:
        if table["classifier"].nunique() > 1:
            raise InputError("A sweep's figure shows one classifier. Sweep with one protocol.")
        draw = ranges_figure if table["α range"].nunique() > 1 else grid_figure
    return stamp(draw(table, score), PARTIAL * (PARTIAL in result.notes))


def comparison_figure(table: pd.DataFrame, score: str = "accuracy") -> go.Figure:
    """Plot each method's mean score ± one deviation over the splits, a colour a classifier.

    Args:
        table: The table of :func:`rolescope.compare_methods`.
        score: ``accuracy`` or ``macro F1``.
    """
    traces, hover = [], "%{y}: %{x:.1%} ± %{error_x.array:.1%}"
    look: Trace = {"orientation": "h", "texttemplate": "%{x:.1%}", "hovertemplate": hover}
    look |= {"textposition": "inside", "insidetextanchor": "start", "textangle": 0}
    for at, (classifier, rows) in enumerate(table.groupby("classifier", sort=False)):
        name, square = CLASSIFIERS[classifier], {"symbol": "square", "size": 12}
        square["color"] = colour(at)
        tints = [GREY if method in BASELINES else colour(at) for method in rows["method"]]
        error = {"array": rows[f"{score} sd"], "color": colour(5), "thickness": 1.5, "width": 3}
        drawn = bars(rows[score], rows["method"], tints, error_x=error, legendgroup=name, **look)
        # The bars' own entry in the legend would take the first one's grey.
        traces += [drawn | {"name": name}, key(name, marker=square, legendgroup=name)]
    best = table.groupby("method")[score].max().drop(list(BASELINES), errors="ignore")
    order = [MAJORITY, DEGREE, *best.sort_values().index]
    y = {"categoryorder": "array", "categoryarray": order, "ticklabelstandoff": 6}
    return figure(traces, TITLES[score], xaxis=_PERCENT, yaxis=y, showlegend=len(traces) > 2)


def grid_figure(table: pd.DataFrame, score: str = "accuracy") -> go.Figure:
    """Plot one classifier's sweep of one α range as a heat map of T by α step (figure 5.1).

    Args:
        table: The table of :func:`rolescope.sweep`.
        score: ``accuracy`` or ``macro F1``.
    """
    grid = table.dropna(subset="T").pivot(index="T", columns="α step", values=score)
    beside = table.set_index("method")[score]
    baselines = f"Degree alone {beside[DEGREE]:.1%}, majority class {beside[MAJORITY]:.1%}"
    grid = grid.rename(index="{:g}".format, columns="{:g}".format)
    texts, title = grid.map("{:.1%}".format), f"{TITLES[score]}<br>{baselines}"
    limits = grid.min(axis=None), grid.max(axis=None)
    steps = "Step of the α exponent (smaller gives more values of α)"
    return heat_map(grid, texts, title, steps, "Steps T", limits=limits, tickformat=".1%")


def ranges_figure(table: pd.DataFrame, score: str = "accuracy") -> go.Figure:
    """Plot one classifier's average and best cell in each α range (figures 5.4 to 5.6).

    Args:
        table: The table of :func:`rolescope.sweep`.
        score: ``accuracy`` or ``macro F1``.
    """
    ranges = table.groupby("α range", sort=False)[score]
    words = {"texttemplate": "%{y:.1%}", "hovertemplate": "%{x}: %{y:.1%}"}
    words["insidetextanchor"] = "start"
    cells = {"Average cell": ranges.mean(), "Best cell": ranges.max()}
    traces = [bars(own.index, own, None, name=name, **words) for name, own in cells.items()]
    beside = table.set_index("method")[score]
    rules = [
        rule("y", beside[name], "", dash, name=f"{name} {beside[name]:.1%}", showlegend=True)
        for name, dash in ((DEGREE, "dash"), (MAJORITY, "dot"))
    ]
    result = figure(traces, "Range of α", TITLES[score], yaxis=_PERCENT, shapes=rules)
    return result.update_shapes(line_width=2)


def against_rest_figure(table: pd.DataFrame, score: str = "accuracy") -> go.Figure:
    """Plot each method's score at telling each class from the rest, ± one deviation.

    Args:
        table: The table of :func:`rolescope.one_against_rest`.
        score: ``accuracy`` or ``macro F1``.
    """
    classes, traces = pd.Index(table["class"].unique()), []
    hover = "%{y:.1%} ± %{error_y.array:.1%}"
    faded = {MAJORITY: translucent(GREY, 0.4), DEGREE: GREY}
    for at, (method, rows) in enumerate(table.groupby("method", sort=False), -len(faded)):
        error = {"array": rows[f"{score} sd"], "color": GREY, "thickness": 1, "width": 0}
        look = {"name": method, "error_y": error, "hovertemplate": hover}
        places = classes.get_indexer(rows["class"])
        traces.append(bars(places, rows[score], faded.get(method, colour(at)), **look))
    x = named_axis(shorten(classes, 18))
    return figure(traces, "Class", TITLES[score], xaxis=x, yaxis=_PERCENT)


def confusion_figure(confusion: pd.DataFrame) -> go.Figure:
    """Plot where the test nodes of each true class were put, as shares of that class."""
    shares = row_shares(confusion)
    texts = shares.map(percent)
    hover = texts + confusion.map(" ({:,} times)".format)
    return heat_map(shares, texts, "", "Predicted class", "True class", hover=hover)
