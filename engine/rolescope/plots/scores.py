"""Classification results. Every chart of scores shows degree alone and the majority class too.

Tables come from :func:`rolescope.analysis.experiments.scoring.score_table`.
"""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.analysis.experiments.classification import BASELINES, DEGREE, MAJORITY
from rolescope.analysis.experiments.classifiers import CLASSIFIERS
from rolescope.plots.heat import heat_map
from rolescope.plots.style import GREY, colour, figure, percent, short, translucent

TITLES = {"accuracy": "Test accuracy", "macro F1": "Test macro F1"}
_PERCENT = {"tickformat": ".0%", "range": [0, 1.08], "tickvals": np.linspace(0, 1, 6)}


def comparison_figure(table: pd.DataFrame, score: str = "accuracy") -> go.Figure:
    """Plot each method's mean score ± one deviation over the splits, a colour a classifier.

    Args:
        table: The table of :func:`rolescope.compare_methods`.
        score: ``accuracy`` or ``macro F1``.
    """
    result = figure(TITLES[score], "", xaxis=_PERCENT, showlegend=table["classifier"].nunique() > 1)
    for number, (classifier, rows) in enumerate(table.groupby("classifier", sort=False)):
        tint = colour(number)
        result.add_bar(
            x=rows[score],
            y=rows["method"],
            orientation="h",
            name=CLASSIFIERS[str(classifier)],
            marker_color=[GREY if method in BASELINES else tint for method in rows["method"]],
            error_x={
                "array": rows[f"{score} sd"],
                "color": colour(5),
                "thickness": 1.5,
                "width": 3,
            },
            texttemplate="%{x:.1%}",
            textposition="inside",
            insidetextanchor="start",
            textangle=0,
            hovertemplate="%{y}: %{x:.1%} ± %{error_x.array:.1%}",
            showlegend=False,
            legendgroup=classifier,
        )
        _add_key(result, CLASSIFIERS[str(classifier)], tint, str(classifier))
    best = table.groupby("method")[score].max().drop(list(BASELINES), errors="ignore")
    order = [MAJORITY, DEGREE, *best.sort_values().index]
    return result.update_yaxes(categoryorder="array", categoryarray=order, ticklabelstandoff=6)


def _add_key(result: go.Figure, name: str, tint: str, group: str) -> None:
    """Add a legend entry in full colour: a bar's own would take its first, grey one."""
    marker = {"color": tint, "symbol": "square", "size": 12}
    result.add_scatter(
        x=[None], y=[None], mode="markers", marker=marker, name=name, legendgroup=group
    )


def grid_figure(table: pd.DataFrame, score: str = "accuracy") -> go.Figure:
    """Plot one classifier's sweep of one α range as a heat map of T by α step (figure 5.1).

    Args:
        table: The table of :func:`rolescope.sweep`.
        score: ``accuracy`` or ``macro F1``.
    """
    grid = table.dropna(subset="T").pivot(index="T", columns="α step", values=score)
    beside = table.set_index("method")[score]
    baselines = f"Degree alone {beside[DEGREE]:.1%}, majority class {beside[MAJORITY]:.1%}"
    return heat_map(
        grid,
        grid.map("{:.1%}".format),
        [f"{step:g}" for step in grid.columns],
        [f"{horizon:g}" for horizon in grid.index],
        x_title="Step of the α exponent (smaller gives more values of α)",
        y_title="Steps T",
        bar_title=f"{TITLES[score]}<br>{baselines}",
        tickformat=".1%",
    )


def ranges_figure(table: pd.DataFrame, score: str = "accuracy") -> go.Figure:
    """Plot one classifier's average and best cell in each α range (figures 5.4 to 5.6).

    Args:
        table: The table of :func:`rolescope.sweep`.
        score: ``accuracy`` or ``macro F1``.
    """
    ranges = table.groupby("α range", sort=False)[score]
    result = figure("Range of α", TITLES[score], yaxis=_PERCENT)
    for name, values in {"Average cell": ranges.mean(), "Best cell": ranges.max()}.items():
        result.add_bar(x=values.index, y=values, name=name, texttemplate="%{y:.1%}")
    result.update_traces(insidetextanchor="start", hovertemplate="%{x}: %{y:.1%}")
    beside = table.set_index("method")[score]
    for name, dash in ((DEGREE, "dash"), (MAJORITY, "dot")):
        line = {"color": GREY, "dash": dash, "width": 2}
        label = f"{name} {beside[name]:.1%}"
        result.add_hline(beside[name], line=line, name=label, showlegend=True)
    return result


def against_rest_figure(table: pd.DataFrame, score: str = "accuracy") -> go.Figure:
    """Plot each method's score at telling each class from the rest, ± one deviation.

    Args:
        table: The table of :func:`rolescope.one_against_rest`.
        score: ``accuracy`` or ``macro F1``.
    """
    classes = pd.Index(table["class"].unique())
    result = figure("Class", TITLES[score], yaxis=_PERCENT, xaxis=_class_axis(classes))
    faded = {MAJORITY: translucent(GREY, 0.4), DEGREE: GREY}
    for number, (method, rows) in enumerate(table.groupby("method", sort=False), -len(faded)):
        result.add_bar(
            x=classes.get_indexer(rows["class"]),
            y=rows[score],
            name=method,
            marker_color=faded.get(str(method), colour(number)),
            error_y={"array": rows[f"{score} sd"], "color": GREY, "thickness": 1, "width": 0},
            hovertemplate="%{y:.1%} ± %{error_y.array:.1%}",
        )
    return result


def confusion_figure(confusion: pd.DataFrame) -> go.Figure:
    """Plot where the test nodes of each true class were put, as shares of that class."""
    shares = confusion.div(confusion.sum(axis=1), axis=0).where(confusion > 0)
    return heat_map(
        shares,
        shares.map(percent),
        confusion.index,
        confusion.index,
        x_title="Predicted class",
        y_title="True class",
        limits=(0, 1),
        hover=shares.map(percent) + confusion.map(" ({:,} times)".format),
        tickformat=".0%",
    )


def _class_axis(classes: pd.Index) -> dict[str, list]:
    """Place classes by number, so that long names which are cut alike stay apart."""
    return {"tickvals": list(range(len(classes))), "ticktext": [short(c, 18) for c in classes]}
