"""Do roles predict labels? The experiments of Sab (2021, chapter 5), for any graph and method.

Each experiment begins with the baselines, which every result must beat to mean anything.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from operator import attrgetter
from typing import Any

import numpy as np
import pandas as pd

from rolescope.analysis.experiments.classifiers import CLASSIFIERS, Learner, Protocol
from rolescope.analysis.experiments.labels import Labels, LabelsLike, as_labels
from rolescope.analysis.experiments.scoring import Scoreboard, Scores, score_features, score_table
from rolescope.core.graph import Graph
from rolescope.core.notes import merge_notes, with_notes
from rolescope.core.progress import Progress, part, silent, stages
from rolescope.core.result import Result
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph
from rolescope.methods.base import Method
from rolescope.methods.degree import Degree
from rolescope.methods.embedding import Embedding
from rolescope.methods.registry import MethodLike, make_method, make_methods
from rolescope.methods.walking import WalkMethod
from rolescope.ppr.returns import check_horizon
from rolescope.ppr.sequences import DEFAULT_ALPHAS, alpha_grid

MAJORITY, DEGREE = BASELINES = ("majority class", "degree alone")
HORIZONS = tuple(range(10, 51, 5))
ALPHA_STEPS = (1, 0.5, 0.2, 0.1, 0.05, 0.025, 0.01)
ALPHA_RANGES = ((-4, -1), (-3, -1), (-2, -1))
DEFAULT = Protocol()

Problem = tuple[Labels, Protocol, dict[str, Any]]
"""What to predict, how to score it, and the columns that name it in a table."""
Embed = Callable[[Graph, Method, Progress], Embedding]
"""How an experiment gets an embedding: by running the method, or from a cache in front of it."""


def _run(graph: Graph, method: Method, progress: Progress) -> Embedding:
    return method.embed(graph, progress=progress)


@dataclass(frozen=True, eq=False, repr=False)
class Classification(Result):
    """One method's scores beside the baselines', and its classes for the unlabelled nodes.

    Attributes:
        scores: The method's scores on each split.
        baselines: Those of the majority class and of degree alone.
        predictions: The class of each unlabelled node, by name.
    """

    drawn_by = "scores_figure"

    scores: Scores
    baselines: list[Scores]
    predictions: pd.Series

    def __repr__(self) -> str:
        return f"Classification(accuracy {self.scores.accuracy.mean():.1%}. {self.verdict})"

    @property
    def table(self) -> pd.DataFrame:
        """Accuracy and macro F1 of the method, the majority class and degree alone."""
        return score_table([self.scores, *self.baselines])

    @property
    def verdict(self) -> str:
        """How the accuracy compares with the better baseline's, in one sentence."""
        return self.verdict_by("accuracy")

    def verdict_by(self, score: str) -> str:
        """Return how ``accuracy`` or ``macro F1`` compares with the better baseline's."""
        values = attrgetter({"accuracy": "accuracy", "macro F1": "macro_f1"}[score])
        rival = max(self.baselines, key=lambda scores: values(scores).mean())
        gaps = 100 * (values(self.scores) - values(rival))
        name, side = self.scores.setting["method"], "above" if gaps.mean() >= 0 else "below"
        return (
            f"{score[0].upper()}{score[1:]} of {name} is {abs(gaps.mean()):.1f} points {side} "
            f"{rival.setting['method']}, and ahead on {(gaps > 0).sum()} of {len(gaps)} splits."
        )


def classify(
    graph: GraphLike,
    labels: LabelsLike = "label",
    method: MethodLike = "ppr-context",
    protocol: Protocol = DEFAULT,
    *,
    embed: Embed = _run,
    progress: Progress = silent,
    **settings: Any,
) -> Classification:
    """Score a method on the labelled nodes, then train on them all and classify the others.

    Args:
        graph: A graph, or anything that converts to one.
        labels: An attribute's name, a mapping or Series from node name to class, or a list in
            node order.
        method: A method's name, or a method from :func:`rolescope.make_method`.
        protocol: The classifier and the splits.
        embed: Gives the embedding, for a caller that keeps embeddings between experiments.
        progress: Called with the share of the work that is done.
        **settings: The method's settings.

    >>> import networkx as nx
    >>> kinds = ["clique"] * 10 + ["tail"] * 9 + [None]
    >>> result = classify(nx.lollipop_graph(10, 10), kinds)
    >>> result.predictions.to_dict()
    {19: 'tail'}
    """
    graph, chosen = as_graph(graph), make_method(method, **settings)
    known = as_labels(graph, labels)
    _check(graph, [chosen], [protocol])
    embedding = embed(graph, chosen, part(progress, 0, 0.3))
    scores = score_features(
        embedding, known, protocol, part(progress, 0.3, 0.8), method=chosen.label
    )
    beside = list(baselines(graph, known, protocol, part(progress, 0.8, 0.95)))
    unknown = np.setdiff1d(np.arange(len(graph)), known.rows)
    guesses = []
    if len(unknown):
        learner = Learner(embedding, protocol)
        codes = learner.predict(known.rows, known.codes, unknown, part(progress, 0.95, 1))
        guesses = [known.classes[code] for code in codes]
    progress(1)
    predictions = pd.Series(guesses, graph.index[unknown], name="predicted")
    how = f"Predicted from {chosen.label}. Classifier: {CLASSIFIERS[protocol.classifier]}."
    return Classification(scores, beside, with_notes(predictions, [how], scores.notes))


def baselines(
    graph: Graph, labels: Labels, protocol: Protocol, progress: Progress = silent, **setting: Any
) -> Iterator[Scores]:
    """Yield the scores of the majority class and of standardised ``log(1 + degree)``.

    Degree has no time steps, so beside the LSTM it is scored by logistic regression.
    """
    yield score_features(None, labels, protocol, method=MAJORITY, **setting)
    classifier = "logistic" if protocol.classifier == "lstm" else protocol.classifier
    fair = replace(protocol, classifier=classifier, standardise=True)
    scores = score_features(Degree().embed(graph), labels, fair, progress)
    notes = merge_notes(graph.notes, labels.notes)
    yield replace(scores, setting={"method": DEGREE} | setting | protocol.setting, notes=notes)


def compare_methods(
    graph: GraphLike,
    labels: LabelsLike,
    methods: Sequence[MethodLike],
    protocols: Sequence[Protocol] = (DEFAULT,),
    *,
    embed: Embed = _run,
    progress: Progress = silent,
    **settings: Any,
) -> Scoreboard:
    """Return the scores of each method under each protocol (the thesis's figures 5.7 and 5.8).

    Each method embeds once. As in the thesis, the LSTM reads only methods that have time steps.

    Args:
        graph: A graph, or anything that converts to one.
        labels: An attribute's name, a mapping or Series from node name to class, or a list in
            node order.
        methods: Methods by name, or from :func:`rolescope.make_method`.
        protocols: The classifiers, each with its splits.
        embed: Gives the embedding, for a caller that keeps embeddings between experiments.
        progress: Called with the share of the work that is done.
        **settings: Settings for every method that has them.
    """
    graph, chosen = as_graph(graph), make_methods(methods, **settings)
    known = as_labels(graph, labels)
    _check(graph, list(chosen.values()), protocols)
    problems: list[Problem] = [(known, protocol, {}) for protocol in protocols]
    return Scoreboard(_scores(graph, chosen, problems, embed, progress))


def one_against_rest(
    graph: GraphLike,
    labels: LabelsLike,
    methods: Sequence[MethodLike],
    protocol: Protocol = DEFAULT,
    *,
    embed: Embed = _run,
    progress: Progress = silent,
    **settings: Any,
) -> Scoreboard:
    """Return how well each method tells each class from all the others.

    This is figure 4 of De la Fuente and Panov, read as one two-class problem a class. For the
    other reading, a vote among those classifiers, compare methods with ``logistic-ovr``.

    Args:
        graph: A graph, or anything that converts to one.
        labels: An attribute's name, a mapping or Series from node name to class, or a list in
            node order.
        methods: Methods by name, or from :func:`rolescope.make_method`.
        protocol: The classifier and the splits.
        embed: Gives the embedding, for a caller that keeps embeddings between experiments.
        progress: Called with the share of the work that is done.
        **settings: Settings for every method that has them.
    """
    graph, chosen = as_graph(graph), make_methods(methods, **settings)
    known = as_labels(graph, labels)
    _check(graph, list(chosen.values()), [protocol])
    pairs = map(known.against_rest, range(len(known.classes)))
    problems = [(pair, protocol, {"class": pair.classes[1]}) for pair in pairs]
    return Scoreboard(_scores(graph, chosen, problems, embed, progress))


def _scores(
    graph: Graph,
    methods: dict[str, Method],
    problems: list[Problem],
    embed: Embed,
    progress: Progress,
) -> Iterator[Scores]:
    """Yield the baselines' scores on each problem, and then each method's."""
    for (labels, protocol, setting), stage in stages(problems, part(progress, 0, 0.05)):
        yield from baselines(graph, labels, protocol, stage, **setting)
    scoring = sum(protocol.expected_seconds(len(labels.rows)) for labels, protocol, _ in problems)
    costs = [method.expected_seconds(graph) + scoring for method in methods.values()]
    for (title, method), stage in stages(methods.items(), part(progress, 0.05, 1), costs):
        if usable := [problem for problem in problems if _reads(problem[1], method)]:
            embedding = embed(graph, method, part(stage, 0, 0.5))
            for (labels, protocol, setting), step in stages(usable, part(stage, 0.5, 1)):
                yield score_features(embedding, labels, protocol, step, method=title, **setting)


def sweep(
    graph: GraphLike,
    labels: LabelsLike,
    protocols: Sequence[Protocol] = (DEFAULT,),
    *,
    method: MethodLike = "ppr-log",
    horizons: Sequence[int] = HORIZONS,
    alpha_steps: Sequence[float] = ALPHA_STEPS,
    alpha_ranges: Sequence[tuple[float, float]] = ALPHA_RANGES[:1],
    progress: Progress = silent,
    **settings: Any,
) -> Scoreboard:
    """Return the scores of PPR sequences at each T, α step and α range (figures 5.1 to 5.6).

    The steps and ranges are of the exponent of α. One pass over the graph serves the whole grid.

    Args:
        graph: A graph, or anything that converts to one.
        labels: An attribute's name, a mapping or Series from node name to class, or a list in
            node order.
        protocols: The classifiers, each with its splits.
        method: A method that has α and T: ``ppr``, ``ppr-log`` or ``ppr-context``.
        horizons: The values of T.
        alpha_steps: The steps between exponents.
        alpha_ranges: The lowest and highest exponents.
        progress: Called with the share of the work that is done.
        **settings: The method's other settings.
    """
    graph, chosen = as_graph(graph), make_method(method, **settings)
    if not isinstance(chosen, WalkMethod):
        raise InputError(f"{chosen.name} has no α or T to vary. Use ppr or ppr-log.")
    if chosen != chosen.with_params(alphas=DEFAULT_ALPHAS, horizon=type(chosen).horizon):
        raise InputError("This experiment sets α and T itself. Leave them out.")
    _check(graph, [chosen], protocols)
    known = as_labels(graph, labels)
    grids = {(ends, step): alpha_grid(*ends, step) for ends in alpha_ranges for step in alpha_steps}
    for horizon in horizons:
        check_horizon(horizon)

    def work() -> Iterator[Scores]:
        for protocol, stage in stages(protocols, part(progress, 0, 0.02)):
            yield from baselines(graph, known, protocol, stage)
        longest = chosen.with_params(horizon=max(horizons, default=1))
        returns = longest.measure(graph, graph.rows(None), part(progress, 0.02, 0.05))
        cells = list(product(protocols, grids, horizons))
        for (protocol, (ends, step), horizon), stage in stages(cells, part(progress, 0.05, 1)):
            cell = chosen.with_params(alphas=grids[ends, step], horizon=horizon)
            embedding = cell.from_returns(graph, returns)
            setting = {"α range": range_name(ends), "α step": step, "T": horizon}
            yield score_features(embedding, known, protocol, stage, method=chosen.label, **setting)

    return Scoreboard(work())


def range_name(ends: tuple[float, float]) -> str:
    """Return how tables name a range of α, given by its exponents."""
    return f"10^{ends[0]:g} to 10^{ends[1]:g}"


def _reads(protocol: Protocol, method: Method) -> bool:
    return protocol.classifier != "lstm" or method.has_steps


def _check(graph: Graph, methods: Sequence[Method], protocols: Sequence[Protocol]) -> None:
    for method in methods:
        method.check(graph)
    for protocol in protocols:
        if methods and not any(_reads(protocol, method) for method in methods):
            raise InputError(
                f"The LSTM reads time steps, and {methods[0].name} has none. Use ppr or ppr-log."
            )
