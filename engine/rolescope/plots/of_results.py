"""Figures of the results of edits and experiments, each in one call."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import plotly.graph_objects as go

from rolescope.analysis.change.transfer import Transfer
from rolescope.analysis.experiments.ccdfs import consistency_ccdfs, mirror_ccdfs
from rolescope.analysis.experiments.classification import Classification
from rolescope.analysis.experiments.consistency import MEASURES, Comparison, Consistency
from rolescope.analysis.experiments.mirror import MirrorResult
from rolescope.analysis.experiments.scoring import Scoreboard, Scores
from rolescope.analysis.roles.whatif import WhatIf
from rolescope.core.notes import PARTIAL, Routine, caveats
from rolescope.errors import InputError
from rolescope.plots import choices, distributions, robustness, scores, whatif
from rolescope.plots.choices import Colours
from rolescope.plots.of_graphs import graph_figure
from rolescope.plots.style import caption, sentences, stamp

MOST_MARKED = 200


def what_if_figure(
    effect: WhatIf,
    kind: str = "map",
    *,
    colour_by: Colours = "degree",
    select: Iterable[Hashable] | None = None,
    title: str = "",
) -> go.Figure:
    """Return a figure of edits. ``effect.plot(...)`` is the same call.

    Args:
        effect: The result of :func:`rolescope.what_if`.
        kind: The ``map`` of how nodes moved, or the ``drawing`` of the edits.
        colour_by: A trait, an attribute, a series indexed by node, or a report's roles.
        select: The names of nodes to stress.
        title: The graph's name, for the caption of the saved figure.
    """
    choices.check_kind(kind, "map", "drawing")
    graph = effect.graph
    colouring, selected = choices.colouring_of(graph, colour_by), choices.rows_of(graph, select)
    if kind == "map":
        result = whatif.movement_map(graph, effect, colouring, selected)
        stamp(result, caveats(effect.notes, graph.notes))
    else:
        moved = graph.rows(effect.moves.index.intersection(graph.index, sort=False))
        layout = choices.layout_of(graph, choices.focus_of(graph, np.append(selected, moved)))
        result = whatif.edit_drawing(graph, effect.edited, layout, colouring, selected)
    return caption(result, choices.about_graph(graph, title))


def transfer_figure(transfer: Transfer, **options: Any) -> go.Figure:
    """Return the target graph coloured by predicted class. Options go to :func:`graph_figure`."""
    classes = transfer.table["class"].rename("Predicted class")
    return graph_figure(transfer.graph, colour_by=classes, **options)


def mirror_test_figure(
    result: MirrorResult,
    kind: str = "distances",
    *,
    select: Iterable[Hashable] | None = None,
    title: str = "",
) -> go.Figure:
    """Return a figure of the mirror test. ``result.plot(...)`` is the same call.

    Args:
        result: The result of :func:`rolescope.mirror_test`.
        kind: The ``distances`` at each share of removed edges, or the ``auc``.
        select: The names of up to 200 nodes, whose distances to their mirrors are marked.
        title: The graph's name, for the caption of the saved figure.
    """
    choices.check_kind(kind, "distances", "auc")
    graph = result.graph
    if kind == "auc":
        figure = distributions.auc_figure(result.table)
    else:
        names = graph.index[choices.rows_of(graph, select)[:MOST_MARKED]]
        levels = result.table.index if len(names) else []
        marks = {at: result.drift(at)["drift"].reindex(names).dropna() for at in levels}
        figure = distributions.mirror_figure(mirror_ccdfs(result), marks)
    method = [n for n in result.notes if isinstance(n, Routine) and n not in graph.notes]
    caption(figure, sentences(choices.about_graph(graph, title), *method))
    return stamp(figure, caveats(result.notes, graph.notes))


def consistency_test_figure(
    comparisons: Iterable[Comparison] | Comparison, kind: str = "curves", measure: str = "distance"
) -> go.Figure:
    """Return a figure of the consistency test. ``comparisons.plot(...)`` is the same call.

    Args:
        comparisons: The result of :func:`rolescope.consistency`, or some of its comparisons.
        kind: The ``curves`` of a measure over the nodes, or its ``means`` by the share kept.
        measure: ``distance``, ``difference``, ``jaccard-10``, ``jaccard-10%`` or ``spearman``.
    """
    choices.check_kind(kind, "curves", "means")
    choices.check_kind(measure, *MEASURES)
    if not isinstance(comparisons, Consistency):
        alone = isinstance(comparisons, Comparison)
        comparisons = Consistency([comparisons] if alone else comparisons)  # type: ignore[arg-type,list-item]
    if kind == "means":
        figure = robustness.share_figure(comparisons.table, measure)
    else:
        figure = robustness.consistency_figure(consistency_ccdfs(comparisons, measure), measure)
    return stamp(figure, PARTIAL * (PARTIAL in comparisons.notes))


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
    choices.check_kind(kind, "scores", "confusion")
    choices.check_kind(score, *scores.TITLES)
    if kind == "confusion":
        if isinstance(result, Scoreboard):
            raise InputError("Each of these scores has its own confusion. Plot one of them.")
        own = result.scores if isinstance(result, Classification) else result
        return scores.confusion_figure(own.confusion)
    table, draw = result.table, scores.comparison_figure
    if "class" in table:
        draw = scores.against_rest_figure
    elif "T" in table and len(table) > 1:
        if table["classifier"].nunique() > 1:
            raise InputError("A sweep's figure shows one classifier. Sweep with one protocol.")
        draw = scores.ranges_figure if table["α range"].nunique() > 1 else scores.grid_figure
    return stamp(draw(table, score), PARTIAL * (PARTIAL in result.notes))
