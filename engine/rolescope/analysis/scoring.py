"""Scores of features on labelled nodes, over seeded 80/20 splits (Sab 2021, section 5.1)."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from rolescope.analysis.classifiers import Features, Learner, Protocol
from rolescope.analysis.labels import Labels
from rolescope.analysis.stages import stages
from rolescope.arrays import Floats, Ints
from rolescope.progress import Progress, silent


@dataclass(frozen=True, eq=False)
class Scores:
    """Test results, one a split.

    Attributes:
        counts: Test nodes by split, true class and predicted class.
        classes: The names of the classes.
        setting: What was scored, such as the method and the classifier.
    """

    counts: Ints
    classes: list[Any]
    setting: dict[str, Any] = field(default_factory=dict)

    @property
    def accuracy(self) -> Floats:
        """The share of test nodes put in the right class, on each split."""
        return np.einsum("sii->s", self.counts) / self.counts.sum(axis=(1, 2))

    @property
    def macro_f1(self) -> Floats:
        """The mean F1 of the classes that a split's test nodes have or are given."""
        either = self.counts.sum(axis=1) + self.counts.sum(axis=2)
        f1 = 2 * np.einsum("sii->si", self.counts) / np.maximum(either, 1)
        return f1.sum(axis=1) / (either > 0).sum(axis=1)

    @property
    def confusion(self) -> pd.DataFrame:
        """Test nodes over all splits: true classes down, predicted classes across."""
        true, predicted = (pd.Index(self.classes, name=name) for name in ("true", "predicted"))
        return pd.DataFrame(self.counts.sum(axis=0), true, predicted)


def score_table(results: Iterable[Scores]) -> pd.DataFrame:
    """Return one row a result: its setting, and each score's mean and deviation over splits."""
    return pd.DataFrame(
        result.setting
        | {"accuracy": result.accuracy.mean(), "accuracy sd": result.accuracy.std()}
        | {"macro F1": result.macro_f1.mean(), "macro F1 sd": result.macro_f1.std()}
        for result in results
    )


def score_features(
    features: Features | None,
    labels: Labels,
    protocol: Protocol,
    progress: Progress = silent,
    **setting: Any,
) -> Scores:
    """Score ``features``, one row a node of the graph, or for ``None`` the majority class.

    The splits are scikit-learn's ``ShuffleSplit`` of the labelled nodes in name order, so every
    method meets the same ones. Further keywords are kept as the result's ``setting``.
    """
    from sklearn.model_selection import ShuffleSplit

    learner = None if features is None else Learner(features[labels.rows], protocol)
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
    return Scores(counts, labels.classes, setting | protocol.setting)
