"""Scores of features on labelled nodes, over seeded 80/20 splits (Sab 2021, section 5.1)."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rolescope.analysis.experiments.classifiers import Learner, Protocol
from rolescope.analysis.experiments.experiment import Experiment
from rolescope.analysis.experiments.labels import Labels
from rolescope.core.arrays import Floats
from rolescope.core.notes import merge_notes, with_notes
from rolescope.core.progress import Progress, silent, stages
from rolescope.core.result import Result
from rolescope.methods.base import load
from rolescope.methods.embedding import Embedding


@dataclass(frozen=True, eq=False, repr=False)
class Scores(Result):
    """Test results.

    Attributes:
        accuracy: For each split, the share of test nodes put in the right class.
        macro_f1: For each split, the mean F1 of the classes that its test nodes have or are given.
        confusion: Test nodes over all splits: true classes down, predicted classes across.
        setting: What was scored, such as the method and the classifier.
        notes: Those of the embedding and of the labels.
    """

    drawn_by = "scores_figure"

    accuracy: Floats
    macro_f1: Floats
    confusion: pd.DataFrame
    setting: dict[str, Any]
    notes: list[str]

    def __repr__(self) -> str:
        about = ", ".join(f"{name}={value}" for name, value in self.setting.items())
        return f"Scores({about}: accuracy {self.accuracy.mean():.1%})"

    @property
    def table(self) -> pd.DataFrame:
        """The one row that :func:`score_table` gives these scores."""
        return score_table([self])


class Scoreboard(Experiment[Scores]):
    """Many :class:`Scores`. The ``table`` has each one's setting, means and deviations."""

    drawn_by = "scores_figure"

    def _summary(self, pieces: list[Scores]) -> pd.DataFrame:
        table = pd.DataFrame(
            scores.setting
            | {"accuracy": scores.accuracy.mean(), "accuracy sd": scores.accuracy.std()}
            | {"macro F1": scores.macro_f1.mean(), "macro F1 sd": scores.macro_f1.std()}
            for scores in pieces
        )
        return with_notes(table, *(scores.notes for scores in pieces))


def score_table(results: Iterable[Scores]) -> pd.DataFrame:
    """Return one row a result: its setting, and each score's mean and deviation over splits.

    Args:
        results: Any of the scores from :func:`compare_methods`, :func:`one_against_rest` and
            :func:`sweep`. For all of one experiment's, its ``table`` is the same.
    """
    return Scoreboard(results).table


def score_features(
    embedding: Embedding | None,
    labels: Labels,
    protocol: Protocol,
    progress: Progress = silent,
    **setting: Any,
) -> Scores:
    """Score an embedding of all nodes, or for ``None`` the majority class.

    The splits are scikit-learn's ``ShuffleSplit`` of the labelled nodes in name order, so every
    method meets the same ones. Further keywords are kept as the result's ``setting``.
    """
    load("sklearn.model_selection", "sklearn.ensemble", "sklearn.svm")
    from sklearn.model_selection import ShuffleSplit

    learner = None if embedding is None else Learner(embedding.take(labels.rows), protocol)
    splitter = ShuffleSplit(protocol.splits, test_size=0.2, random_state=protocol.seed)
    counts = np.zeros((protocol.splits, len(labels.classes), len(labels.classes)), np.int64)
    for (tally, stage), (train, test) in zip(
        stages(counts, progress), splitter.split(labels.codes), strict=True
    ):
        known = labels.codes[train]
        guess = (
            learner.predict(train, known, test, stage) if learner else np.bincount(known).argmax()
        )
        np.add.at(tally, (labels.codes[test], guess), 1)
    right, either = np.einsum("sii->si", counts), counts.sum(axis=1) + counts.sum(axis=2)
    true, predicted = (pd.Index(labels.classes, name=name) for name in ("true", "predicted"))
    notes = merge_notes([] if embedding is None else embedding.notes, labels.notes)
    return Scores(
        accuracy=right.sum(axis=1) / counts.sum(axis=(1, 2)),
        macro_f1=(2 * right / np.maximum(either, 1)).sum(axis=1) / (either > 0).sum(axis=1),
        confusion=with_notes(pd.DataFrame(counts.sum(axis=0), true, predicted), notes),
        setting=setting | protocol.setting,
        notes=notes,
    )
