"""Learn labels on one graph, and predict them on another."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from rolescope.analysis.experiments.classification import DEGREE, MAJORITY
from rolescope.analysis.experiments.classifiers import fitted
from rolescope.analysis.experiments.labels import Labels, LabelsLike, as_labels
from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.notes import notes_of, with_notes
from rolescope.core.progress import Progress, part, silent
from rolescope.core.result import Result, as_frame
from rolescope.core.structure import isolated, undirected, unweighted
from rolescope.core.wording import count, some
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph
from rolescope.methods.base import load
from rolescope.methods.embedding import Embedding
from rolescope.methods.registry import MethodLike, make_method

FOLDS = 3
CAUTION = 10
"""The L2 penalty on the embedding's columns, so that details of one graph count for little."""


@dataclass(frozen=True, eq=False, repr=False)
class Transfer(Result):
    """The target ``graph``, and the ``table`` of :func:`transfer_labels`."""

    drawn_by = "transfer_figure"

    graph: Graph
    table: pd.DataFrame

    def __repr__(self) -> str:
        return f"Transfer(classes for {self.graph!r})"


def transfer_labels(
    source: GraphLike,
    target: GraphLike,
    labels: LabelsLike = "label",
    method: MethodLike = "ppr-context",
    *,
    progress: Progress = silent,
    **settings: Any,
) -> pd.DataFrame:
    """Learn the labels of one graph, and predict a class for each node of another.

    Two logistic regressions vote. One reads degree ranks, which carry well between graphs. The
    other reads the embedding, and has all the say once it halves the first one's errors on
    held-out nodes of the source. Direction and weights count only if both graphs have them.

    Args:
        source: The labelled graph, or anything that converts to one.
        target: The graph to label, of any size. Its own labels and its names play no part.
        labels: The source's classes: an attribute's name, a mapping or Series from node name to
            class, or a list in node order.
        method: A method that can compare graphs, by name or from :func:`rolescope.make_method`.
        progress: Called with the share of the work that is done.
        **settings: The method's settings.

    Returns:
        A row for each of the target's nodes, by name: its ``class``; the ``confidence``, which is
        that class's probability if the graphs are alike; and its class ``by degree`` alone.

    >>> import networkx as nx
    >>> kinds = ["clique"] * 10 + ["tail"] * 10
    >>> found = transfer_labels(nx.lollipop_graph(10, 10), nx.lollipop_graph(7, 7), kinds)
    >>> found["class"][[0, 13]].tolist()
    ['clique', 'tail']
    """
    chosen = make_method(method, **settings)
    chosen.check_comparable()
    source, target, notes = _of_one_kind(as_graph(source), as_graph(target))
    known = as_labels(source, labels)
    first = chosen.embed(source, progress=part(progress, 0, 0.4))
    second = chosen.embed(target, progress=part(progress, 0.4, 0.8))
    seen, unseen = (_with_ranks(each, first.directions) for each in (first, second))
    by_method, errors = _learn(seen, unseen, known, CAUTION)
    by_degree, degree_errors = _learn(_degree_ranks(source), _degree_ranks(target), known, 1)
    gain = degree_errors - errors - np.sqrt(errors)  # A count of errors is uncertain by its root.
    say = float(np.clip(2 * gain / max(degree_errors, 1), 0, 1))
    votes, classes = say * by_method + (1 - say) * by_degree, pd.Series(known.classes).array
    columns = {
        "class": classes[votes.argmax(axis=1)],
        "confidence": votes.max(axis=1),
        "by degree": classes[by_degree.argmax(axis=1)],
    }
    result = pd.DataFrame(columns, target.index)
    result.attrs = {
        "method": chosen.label,
        "classes": known.classes,
        MAJORITY: known.classes[np.bincount(known.codes).argmax()],
    }
    right, by_rank = (1 - wrong / len(known.rows) for wrong in (errors, degree_errors))
    notes.append(
        f"On held-out nodes of the source, {chosen.name} gets {right:.0%} right and degree alone "
        f"{by_rank:.0%}, so {chosen.name} has {say:.0%} of the vote. Another graph may do worse."
    )
    notes.append(f"Predicted from {chosen.label} and degree. Classifier: Logistic regression.")
    progress(1)
    table = with_notes(result, notes, _of("Source", first.notes), _of("Target", second.notes))
    return as_frame(Transfer(target, table))


def transfer_scores(
    predicted: pd.DataFrame, truth: pd.Series | Mapping[Hashable, Any]
) -> pd.DataFrame:
    """Return the accuracy and macro F1 of transferred labels, of degree and of the majority class.

    Args:
        predicted: What :func:`transfer_labels` returned.
        truth: The true classes of some or all of the target's nodes, by name.
    """
    load("sklearn.metrics")
    from sklearn.metrics import f1_score

    true = _as_classes(pd.Series(truth, dtype=object).reindex(predicted.index), predicted)
    if true.empty:
        raise InputError(
            "No node of the target has a true label to score against. "
            f"Check that the labels name its nodes, such as {predicted.index[0]!r}."
        )
    classes, notes = predicted.attrs["classes"], []
    if len(others := true[~true.isin(classes)]) == len(true):
        raise InputError(
            f"The target's labels, {some(others.unique())}, are none of the classes that were "
            f"learnt, {some(classes)}. Spell them alike, or choose other labels."
        )
    if len(others):
        notes.append(
            f"Counted as wrong: {count(len(others), 'node')} of a class that the source lacks, "
            f"{some(others.unique())}. To leave a node out of the score, leave its label empty."
        )
    known = predicted.loc[true.index]
    guesses = {
        predicted.attrs["method"]: known["class"],
        DEGREE: known["by degree"],
        MAJORITY: [predicted.attrs[MAJORITY]] * len(true),
    }
    rows = []
    for name, guess in guesses.items():
        codes = np.split(pd.factorize(pd.Series([*true, *guess], dtype=object))[0], 2)
        rows.append((name, np.equal(*codes).mean(), f1_score(*codes, average="macro")))
    table = pd.DataFrame(rows, columns=["method", "accuracy", "macro F1"])
    return with_notes(table, notes, notes_of(predicted))


def true_attribute(predicted: pd.DataFrame, target: Graph, learnt: str) -> str | None:
    """Return the target's attribute that holds its true classes, if one seems to.

    That is the one called ``learnt``, as in the source, or else the one that most nearly holds the
    same classes.
    """
    classes, fits = set(predicted.attrs["classes"]), {}
    for name, values in target.attributes.dropna(axis=1, how="all").items():
        own = set(_as_classes(values.drop_duplicates(), predicted))
        fits[str(name)] = len(own & classes) / len(own | classes)
    best = max(fits, key=fits.__getitem__, default=learnt)
    if fits.get(learnt) or fits.get(best, 0) < 1 / 3:
        return learnt if learnt in fits else None
    return best


def _as_classes(values: pd.Series, predicted: pd.DataFrame) -> pd.Series:
    """Return the labels as the source spells them: one word among numbers makes them all text."""
    classes = predicted.attrs["classes"]
    spelt = {str(name): name for name in classes} | {name: name for name in classes}
    numbers = pd.to_numeric(pd.Series(classes, dtype=object), errors="coerce")
    numbered = dict(zip(numbers.dropna(), compress(classes, numbers.notna()), strict=True))

    def as_class(value: Any) -> Any:
        found = numbered.get(pd.to_numeric(str(value), errors="coerce"), value)
        as_written = isinstance(found, str) and isinstance(value, str)  # 1.1 and 1.10 may differ.
        return spelt.get(value, spelt.get(str(value), value if as_written else found))

    values = values.astype(object).replace("", None).dropna()
    return values.map({value: as_class(value) for value in values.unique()}).astype(object)


def _of(graph: str, notes: list[str]) -> list[str]:
    return [type(note)(f"{graph}: {note}") for note in notes]


def _of_one_kind(source: Graph, target: Graph) -> tuple[Graph, Graph, list[str]]:
    """Drop the relations, weights or direction that only one of the graphs has, and say so."""
    graphs, notes = [source, target], []
    if list(source.relations) != list(target.relations):
        notes.append("Relations are merged, since the two graphs do not have the same.")
        graphs = [replace(graph, adjacency=graph.adjacency.copy()) for graph in graphs]
    if source.weighted != target.weighted:
        notes.append("Weights are ignored, since only one of the two graphs has them.")
        graphs = list(map(unweighted, graphs))
    if source.directed != target.directed:
        notes.append("Direction is ignored, since only one of the two graphs has it.")
        graphs = list(map(undirected, graphs))
    return graphs[0], graphs[1], notes


def _ranks(graph: Graph, values: Floats) -> Floats:
    """Return each column's ranks, with mean 0 and, but for ties, deviation 1 at any length.

    Isolated nodes take no part, and come last.
    """
    tied = ~isolated(graph)
    ranks = np.zeros(values.shape)
    ranks[tied] = pd.DataFrame(values[tied].round(9)).rank().to_numpy()
    return np.sqrt(12) * ((ranks - 0.5) / max(tied.sum(), 1) - 0.5)


def _with_ranks(embedding: Embedding, directions: Floats) -> Floats:
    """Return the rows and their ranks, which carry over where two graphs' distributions differ."""
    graph, values = embedding.graph, embedding.along(directions)
    tied = values[~isolated(graph)]
    return np.hstack([values, _ranks(graph, values) * (tied.std(axis=0) if len(tied) else 0)])


def _degree_ranks(graph: Graph) -> Floats:
    links = graph.adjacency.sign()
    return _ranks(graph, np.column_stack([links.sum(axis=0), links.sum(axis=1)]))


def _learn(source: Floats, target: Floats, known: Labels, penalty: float) -> tuple[Floats, int]:
    """Return the target's class probabilities, and the errors on held-out nodes of the source."""
    load("sklearn.linear_model")
    from sklearn.linear_model import LogisticRegression

    def probabilities(train: Ints, rows: Floats) -> Floats:
        codes, result = known.codes[train], np.zeros((len(rows), len(known.classes)))
        if len(present := np.unique(codes)) == 1:
            result[:, present] = 1
        else:
            model = LogisticRegression(C=1 / penalty, max_iter=300)
            result[:, present] = fitted(model, source[known.rows[train]], codes).predict_proba(rows)
        return result

    # Dealt out by class and then by structure, the folds do not depend on the nodes' names.
    order = np.lexsort([(source[known.rows] ** 2).sum(axis=1).round(9), known.codes])
    errors = 0
    for fold in range(FOLDS):
        held = order[fold::FOLDS]
        guesses = probabilities(np.setdiff1d(order, held), source[known.rows[held]]).argmax(axis=1)
        errors += int((guesses != known.codes[held]).sum())
    return probabilities(order, target), errors
