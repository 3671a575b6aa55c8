"""The thesis's chapter 5: classification of airports, on its linear scale and unstandardised."""

from collections.abc import Iterator

import pandas as pd

from rolescope.analysis.experiments.classification import (
    ALPHA_RANGES,
    BASELINES,
    compare_methods,
    range_name,
    sweep,
)
from rolescope.analysis.experiments.classifiers import CLASSIFIERS, Protocol
from rolescope.analysis.experiments.scoring import Scoreboard
from rolescope.core.graph import Graph
from rolescope.core.progress import Progress, part, stages
from rolescope.methods.ppr import PPR
from rolescope.methods.registry import make_method
from rolescope.plots.scores import grid_figure, ranges_figure
from rolescope.ppr.sequences import alpha_grid
from rolescope.reproduce.chapter3 import summaries
from rolescope.reproduce.plan import Exhibit, Graphs, Plan

THESIS_CLASSIFIERS = ("svm", "logistic", "lstm")
WIDEST = range_name(ALPHA_RANGES[0])


def exhibits(plan: Plan, graphs: Graphs, progress: Progress) -> Iterator[Exhibit]:
    """Yield table 5.1, figures 5.1 to 5.8, the same with scaling, and the trends of the sweeps."""
    yield summaries("5.1", plan.airports, graphs)
    trends = []
    for name, stage in stages(plan.airports, progress):
        for classifier, step in stages(THESIS_CLASSIFIERS, part(stage, 0, 0.6)):
            table = _sweep(plan, graphs[name], classifier, step).table
            widest = table[table["α range"].fillna(WIDEST) == WIDEST]
            key, where = f"{name}-{classifier}", f"{CLASSIFIERS[classifier]}, {name}"
            yield Exhibit(f"grid-{key}", f"Figures 5.1–5.3: {where}", widest, grid_figure(widest))
            yield Exhibit(f"ranges-{key}", f"Figures 5.4–5.6: {where}", table, ranges_figure(table))
            trends.append({"graph": name, "classifier": classifier} | _trends(table))
        yield from _comparisons(plan, name, graphs[name], part(stage, 0.6, 1))
    title = "Sections 5.2 and 5.3: mean accuracy along each axis of the sweeps"
    yield Exhibit("trends", title, pd.DataFrame(trends))


def _sweep(plan: Plan, graph: Graph, classifier: str, progress: Progress) -> Scoreboard:
    grid = plan.lstm_grid if classifier == "lstm" else plan.grid
    return sweep(
        graph,
        "label",
        [Protocol(classifier, grid.splits, standardise=False)],
        method="ppr",
        horizons=grid.horizons,
        alpha_steps=grid.alpha_steps,
        alpha_ranges=ALPHA_RANGES,
        progress=progress,
    )


def _trends(table: pd.DataFrame) -> dict[str, float]:
    """Return the mean accuracy at both ends of the α step and of T, and in each α range."""
    cells = table[~table["method"].isin(BASELINES)]
    result: dict[str, float] = {}
    for axis in ("α step", "T"):
        means = cells[cells["α range"] == WIDEST].groupby(axis)["accuracy"].mean()
        result |= {f"lowest {axis}": means.iloc[0], f"highest {axis}": means.iloc[-1]}
    return result | cells.groupby("α range", sort=False)["accuracy"].mean().to_dict()


def _comparisons(plan: Plan, name: str, graph: Graph, progress: Progress) -> Iterator[Exhibit]:
    finest = PPR(alphas=alpha_grid(-4, -1, min(plan.grid.alpha_steps)).tolist())
    thesis = [Protocol(each, plan.grid.splits, standardise=False) for each in THESIS_CLASSIFIERS]
    methods = [make_method("graphsage"), make_method("struc2vec"), finest]
    scores = compare_methods(graph, "label", methods, thesis, progress=part(progress, 0, 0.8))
    title = f"Figures 5.7–5.8: methods as in the thesis, {name}"
    yield Exhibit(f"methods-{name}", title, scores.table, scores.plot())
    scaled = [Protocol(each, plan.grid.splits) for each in THESIS_CLASSIFIERS]
    ours = ["ppr-log", "ppr-context"]
    scores = compare_methods(graph, "label", ours, scaled, progress=part(progress, 0.8, 1))
    title = f"The same splits, logged and standardised, {name}"
    yield Exhibit(f"scaled-{name}", title, scores.table, scores.plot())
