"""The classifiers, and what each one is given. All that is fitted sees training nodes only."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.linalg import LinAlgWarning

from rolescope.core.arrays import Floats, Ints
from rolescope.core.extras import require
from rolescope.core.limits import (
    MAX_CLASSIFIER_VALUES,
    MAX_SPLITS,
    MAX_SVM_NODES,
    check_choice,
    check_limit,
    check_number,
    check_seed,
)
from rolescope.core.progress import Progress, silent
from rolescope.core.ties import TOLERANCE
from rolescope.methods.base import load
from rolescope.methods.embedding import Embedding
from rolescope.ppr.coordinates import quadrature

CLASSIFIERS = {
    "logistic": "Logistic regression",
    "svm": "Linear SVM",
    "lstm": "LSTM",
    "extra-trees": "Extra trees",
    "logistic-ovr": "Logistic, one against rest",
}
LINEAR = ("logistic", "svm", "logistic-ovr")
BASIS_SIZE = 128
NEWTON_UNKNOWNS = 600


@dataclass(frozen=True)
class Protocol:
    """How features are scored. The thesis (section 5.1) does not standardise.

    The splits are not stratified. Rare classes are kept, and a split that leaves one out of
    training gets its nodes wrong. Linear classifiers get PPR sequences in a compact form with the
    same inner products, so the thesis's 15,050 columns cost little more than 51.

    Attributes:
        classifier: ``logistic`` is multinomial with an L2 penalty, fitted by at most 1,000 steps
            of L-BFGS, or by Newton's method for standardised PPR sequences. ``logistic-ovr`` is
            one of those a class, and the most confident wins. ``svm`` is linear, with ``C = 1``.
            ``extra-trees`` has 100 trees with at least 2 nodes a leaf. ``lstm`` has 16 units,
            input dropout 0.1 and a softmax layer, and trains by Adam for 100 epochs in batches
            of 128, initialised as in Keras.
        splits: The number of random 80/20 splits.
        seed: Seeds the splits and the classifier.
        standardise: Whether to give each column mean 0 and deviation 1 on the training split.
    """

    classifier: str = "logistic"
    splits: int = 20
    seed: int = 0
    standardise: bool = True

    def __post_init__(self) -> None:
        check_choice("classifier", self.classifier, CLASSIFIERS)
        check_number("The number of splits", self.splits, 1, MAX_SPLITS, whole=True)
        check_seed(self.seed)
        if self.classifier == "lstm":
            require("The LSTM", "torch")

    @property
    def setting(self) -> dict[str, Any]:
        """The columns that tell results of different protocols apart."""
        return {"classifier": self.classifier, "standardised": self.standardise}

    def expected_seconds(self, nodes: int) -> float:
        """Return a rough forecast of the time to score one embedding of this many nodes."""
        slower = {"svm": 3e-7 * nodes**2, "extra-trees": 0.05 + 2e-4 * nodes, "lstm": 2e-3 * nodes}
        return self.splits * (0.002 + slower.get(self.classifier, 4e-5 * nodes))


class Learner:
    """One classifier on one set of features, ready to be trained on any of their rows.

    A linear classifier with an L2 penalty is unchanged by a rotation of its columns, so sequences
    reach it in compact form. A few weighted α stand for the whole grid (:func:`quadrature`), the
    columns are scaled, and then rotated onto the span of the training rows. The thesis's 15,050
    columns become at most 51 on the linear scale and 128 on the log scale.
    """

    def __init__(self, embedding: Embedding, protocol: Protocol) -> None:
        self.protocol = protocol
        self.weights: Floats | None = None
        if not embedding.method.has_steps:
            self.values = embedding.values
            return
        alphas, steps = np.array(embedding.method.get_params()["alphas"]), embedding.values.shape[1]
        if protocol.classifier in LINEAR:
            alphas, weights = quadrature(alphas)
            self.weights = np.repeat(np.sqrt(weights), steps - 1)
        size = embedding.values.size * len(alphas)
        check_limit("The size of the sequences", size, MAX_CLASSIFIER_VALUES, "Use fewer α values.")
        sequences = embedding.sequences(alphas)
        if protocol.classifier == "lstm":
            self.values = sequences.transpose(0, 2, 1)
        else:
            self.values = sequences.reshape(len(embedding), -1)

    def predict(self, train: Ints, known: Ints, test: Ints, progress: Progress = silent) -> Ints:
        """Train on the rows ``train``, of classes ``known``, and return the classes of ``test``."""
        present, codes = np.unique(known, return_inverse=True)
        if len(present) == 1:
            return np.full(len(test), present[0])
        seen, unseen = self.inputs(train, test)
        if self.protocol.classifier == "lstm":
            load("scipy.stats", "torch._dynamo")  # PyTorch's optimisers import the latter late.
            from rolescope.analysis.experiments.lstm import lstm_predictions

            return present[lstm_predictions(seen, codes, unseen, self.protocol.seed, progress)]
        return present[fitted(self._model(seen, len(present)), seen, codes).predict(unseen)]

    def inputs(self, train: Ints, test: Ints) -> tuple[Floats, Floats]:
        """Return the training and test rows as the classifier sees them."""
        seen, unseen = self.values[train], self.values[test]
        if not self.protocol.standardise and self.weights is None:
            return seen, unseen
        mean = seen.mean(axis=0)
        seen, unseen = seen - mean, unseen - mean
        scale = np.ones_like(mean) if self.weights is None else self.weights
        if self.protocol.standardise:
            deviation = np.sqrt(np.einsum("i...,i...->...", seen, seen) / len(seen))
            scale = scale / np.where(deviation > TOLERANCE * np.abs(mean), deviation, 1)
        seen *= scale
        unseen *= scale
        if self.weights is None:
            return seen, unseen
        basis = _row_basis(seen)
        return seen @ basis, unseen @ basis

    def _model(self, seen: Floats, classes: int) -> Any:
        from sklearn.ensemble import ExtraTreesClassifier
        from sklearn.linear_model import LogisticRegression
        from sklearn.multiclass import OneVsRestClassifier
        from sklearn.svm import SVC

        if self.protocol.classifier == "extra-trees":
            return ExtraTreesClassifier(100, min_samples_leaf=2, random_state=self.protocol.seed)
        if self.protocol.classifier == "svm":
            remedy = "Use logistic regression."
            check_limit("The number of training nodes", len(seen), MAX_SVM_NODES, remedy)
            return SVC(kernel="linear", max_iter=10_000_000, random_state=0)
        # Standardised sequences are so collinear that L-BFGS spends its 1,000 steps and stops
        # short. Newton's method reaches the same model's optimum in about ten.
        collinear = self.weights is not None and self.protocol.standardise
        newton = collinear and seen.shape[1] * classes <= NEWTON_UNKNOWNS
        model = LogisticRegression(solver="newton-cholesky" if newton else "lbfgs", max_iter=1000)
        return model if self.protocol.classifier == "logistic" else OneVsRestClassifier(model)


def fitted(model: Any, *data: np.ndarray) -> Any:
    """Return a scikit-learn classifier after its fit, without the warnings that are expected."""
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # The iteration limit is meant.
        warnings.simplefilter("ignore", LinAlgWarning)  # Newton then hands over to L-BFGS.
        warnings.filterwarnings("ignore", "The number of unique classes is greater")
        return model.fit(*data)


def _row_basis(rows: Floats) -> Floats:
    """Return orthonormal columns that span ``rows``, down to a millionth of their spread."""
    if len(rows) > BASIS_SIZE:
        rows = np.random.default_rng(0).standard_normal((BASIS_SIZE, len(rows))) @ rows
    squares, vectors = np.linalg.eigh(rows @ rows.T)
    kept = squares > 1e-12 * squares[-1]
    if not kept.any():
        return np.zeros((rows.shape[1], 1))
    return rows.T @ (vectors[:, kept] / np.sqrt(squares[kept]))
