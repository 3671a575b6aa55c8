"""Classification, against plain scikit-learn on the full matrices."""

from dataclasses import replace
from itertools import islice

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, make_scorer
from sklearn.model_selection import ShuffleSplit, cross_val_score, cross_validate
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import rolescope as rs
from rolescope.analysis.experiments.classifiers import Learner
from rolescope.analysis.experiments.labels import as_labels, usual_attribute
from rolescope.analysis.experiments.scoring import score_features
from rolescope.errors import Cancelled
from rolescope.io.convert import as_graph
from rolescope.ppr.stages import Returns

GRAPH = as_graph(nx.powerlaw_cluster_graph(90, 3, 0.5, seed=1))
NOISY_DEGREE = np.log(GRAPH.degrees) + np.random.default_rng(0).normal(0, 0.15, len(GRAPH))
CLASSES = pd.qcut(NOISY_DEGREE, 3, labels=False)
LABELS = as_labels(GRAPH, CLASSES)
RETURNS = rs.return_probabilities(GRAPH, 20)
SPLITS = ShuffleSplit(4, test_size=0.2, random_state=3)
MODELS = {
    "logistic": LogisticRegression(max_iter=1000),
    "svm": SVC(kernel="linear"),
    "extra-trees": ExtraTreesClassifier(100, min_samples_leaf=2, random_state=3),
    "logistic-ovr": OneVsRestClassifier(LogisticRegression(max_iter=1000)),
}


def sequences(returns, alphas, log):
    rows = np.arange(len(returns))
    method = rs.make_method("ppr", alphas=alphas, log=log)
    return method.from_returns(rs.Graph.from_edges(rows, [], []), Returns(len(rows), rows, returns))


def wide(alphas, log):
    values = rs.ppr_sequences(GRAPH, alphas, 20).reshape(len(GRAPH), -1)
    return np.log(values) if log else values


@pytest.mark.parametrize("classifier", MODELS)
def test_scores_are_those_of_a_scikit_learn_pipeline(classifier):
    features = np.random.default_rng(1).normal(size=(90, 5)) * [1, 9, 0.1, 1, 1] + CLASSES[:, None]
    f1 = make_scorer(f1_score, average="macro", zero_division=0)
    pipeline = make_pipeline(StandardScaler(), MODELS[classifier])
    scoring = {"accuracy": "accuracy", "f1": f1}
    expected = cross_validate(pipeline, features, CLASSES, cv=SPLITS, scoring=scoring)
    embedding = replace(rs.make_method("degree").embed(GRAPH), values=features)
    found = score_features(embedding, LABELS, rs.Protocol(classifier, 4, 3))
    assert found.accuracy == pytest.approx(expected["test_accuracy"])
    assert found.macro_f1 == pytest.approx(expected["test_f1"])
    assert found.confusion.to_numpy().sum() == 4 * 18


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("standardise", [False, True])
def test_the_compact_form_keeps_the_inner_products_of_the_wide_matrix(log, standardise):
    alphas, train, test = rs.alpha_grid(-4, -1, 0.01), np.arange(70), np.arange(70, 90)
    full = wide(alphas, log)
    full = StandardScaler(with_std=standardise).fit(full[train]).transform(full)
    learner = Learner(sequences(RETURNS, alphas, log), rs.Protocol(standardise=standardise))
    seen, unseen = learner.inputs(train, test)
    expected = full @ full[train].T
    assert seen.shape[1] <= (70 if log else 21)
    assert np.abs(np.vstack([seen, unseen]) @ seen.T - expected).max() < 1e-6 * expected.max()


def test_the_compact_form_keeps_distances_with_more_rows_than_its_basis():
    returns = rs.return_probabilities(nx.barabasi_albert_graph(400, 2, seed=0), 30)
    features = sequences(returns, rs.alpha_grid(), True)
    full = StandardScaler().fit_transform(features.sequences().reshape(400, -1))
    seen, _ = Learner(features, rs.Protocol()).inputs(np.arange(400), np.arange(1))
    assert cdist(seen, seen) == pytest.approx(cdist(full, full), abs=1e-2)


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("classifier", ["logistic", "svm"])
def test_a_cell_of_the_sweep_scores_as_the_wide_matrix_does(classifier, log):
    model = MODELS["svm"] if classifier == "svm" else LogisticRegression(tol=1e-8, max_iter=9999)
    pipeline = make_pipeline(StandardScaler(with_std=log), model)
    expected = cross_val_score(pipeline, wide(rs.alpha_grid(-3, -1, 0.25), log), CLASSES, cv=SPLITS)
    *_, cell = rs.sweep(
        GRAPH,
        CLASSES,
        [rs.Protocol(classifier, 4, 3, standardise=log)],
        log=log,
        horizons=[30, 20],
        alpha_steps=[0.25],
        alpha_ranges=[(-3, -1)],
    )
    assert cell.accuracy.mean() == pytest.approx(expected.mean(), abs=1.1 / 72)


@pytest.mark.parametrize("classifier", ["logistic", "extra-trees", "lstm"])
def test_test_nodes_change_nothing_that_is_fitted(classifier):
    train, test = np.arange(70), np.arange(70, 90)
    changed = RETURNS.copy()
    changed[80:, 1:] = 1
    (seen, unseen), (seen_after, unseen_after) = (
        Learner(sequences(returns, rs.alpha_grid(), True), rs.Protocol(classifier)).inputs(
            train, test
        )
        for returns in (RETURNS, changed)
    )
    assert np.array_equal(seen, seen_after)
    assert np.array_equal(unseen[:10], unseen_after[:10])


@pytest.mark.parametrize("method", ["ppr-log", "ppr-context"])
def test_true_labels_are_learnt_and_shuffled_ones_score_at_chance(method):
    def accuracy(classes, seed):
        return rs.classify(GRAPH, classes, method, rs.Protocol(splits=5, seed=seed)).scores.accuracy

    shuffled = [accuracy(np.random.default_rng(s).permutation(CLASSES), s) for s in range(12)]
    assert np.mean(shuffled) == pytest.approx(1 / 3, abs=0.06)
    assert accuracy(CLASSES, 0).mean() > 0.6


def test_the_baselines_are_log_degree_and_the_training_majority():
    classes = np.where(np.arange(90) % 5, "common", np.where(GRAPH.degrees > 4, "hub", "leaf"))
    result = rs.classify(GRAPH, classes, "ppr", rs.Protocol("svm", 4, 3, standardise=False))
    majority, degree = result.baselines
    pipeline = make_pipeline(StandardScaler(), MODELS["svm"])
    expected = cross_val_score(pipeline, np.log1p(GRAPH.degrees)[:, None], classes, cv=SPLITS)
    assert degree.accuracy == pytest.approx(expected)
    common = [np.mean(classes[test] == "common") for _, test in SPLITS.split(classes)]
    assert majority.accuracy == pytest.approx(common)
    assert result.table["method"].tolist() == ["ppr", "majority class", "degree alone"]


def test_unlabelled_nodes_are_predicted_and_not_scored():
    graph = rs.generate("house", shapes=20)
    roles = graph.attributes["true role"].set_axis(graph.index)
    result = rs.classify(graph, roles.iloc[::3].to_dict() | {"1": "cycle", "2": "cycle", "x": "y"})
    labelled = len(graph) - len(result.predictions)
    assert result.scores.confusion.to_numpy().sum() == 20 * np.ceil(labelled / 5)
    assert (result.predictions == roles[result.predictions.index]).mean() > 0.9
    assert f"{labelled} of 160 nodes have a label" in result.notes[0]


@pytest.mark.parametrize("classifier", [*MODELS])
def test_a_class_of_one_node_is_scored_and_noted(classifier):
    result = rs.classify(
        GRAPH, ["usual"] * 5 + ["odd"] + [None] * 84, "degree", rs.Protocol(classifier, 6)
    )
    assert result.scores.confusion.loc["odd"].tolist()[0] == 0
    assert result.scores.confusion.loc["odd"].sum() > 0
    assert "Rare classes" in result.notes[1]


def test_nodes_that_are_all_alike_score_as_the_majority_does():
    result = rs.classify(nx.cycle_graph(40), ["a", "a", "a", "b"] * 10, "ppr-log")
    assert result.table["accuracy"].nunique() == 1


def test_splits_follow_names_and_not_the_order_of_the_file():
    order = np.random.default_rng(0).permutation(90)
    by_name, protocol = dict(enumerate(CLASSES)), rs.Protocol(splits=3)
    before, after = (
        rs.classify(g, by_name, "ppr-context", protocol) for g in (GRAPH, GRAPH.subgraph(order))
    )
    assert before.scores.confusion.equals(after.scores.confusion)


def test_one_against_rest_scores_each_class_as_its_own_problem():
    table = rs.score_table(
        rs.one_against_rest(GRAPH, CLASSES, ["degree"], rs.Protocol("svm", 4, 3))
    )
    pipeline, degree = make_pipeline(StandardScaler(), MODELS["svm"]), np.log1p(GRAPH.degrees)
    expected = [
        cross_val_score(pipeline, degree[:, None], c == CLASSES, cv=SPLITS).mean() for c in range(3)
    ]
    assert table[table["method"] == "degree"]["accuracy"].tolist() == pytest.approx(expected)
    assert table.groupby("class")["method"].nunique().tolist() == [3, 3, 3]


def test_a_cancelled_sweep_keeps_its_finished_cells():
    shares, kept = [], []

    def progress(share):
        shares.append(share)
        if share > 0.1:
            raise Cancelled

    protocols = [rs.Protocol(splits=2)]
    with pytest.raises(Cancelled):
        kept.extend(rs.sweep(GRAPH, CLASSES, protocols, progress=progress))
    assert 2 < len(kept) < 10
    assert np.diff(shares).min() > -1e-12
    again = islice(rs.sweep(GRAPH, CLASSES, protocols), len(kept))
    assert rs.score_table(kept).equals(rs.score_table(again))


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ("colour", "no attribute 'colour'"),
        (["a"] * 90, "Give two or more"),
        (list(range(90)), "its own class"),
        (["a", "b"], "one class for each of 90 nodes"),
        ({str(node): node % 2 for node in range(90)}, "Only 0 nodes have a label"),
        (pd.Series(["a", "b"], [1, 1]), "listed twice"),
    ],
)
def test_unusable_labels_are_refused(labels, message):
    with pytest.raises(rs.InputError, match=message):
        rs.classify(GRAPH, labels)


@pytest.mark.parametrize("setting", [{"classifier": "knn"}, {"splits": 0}, {"seed": -1}])
def test_a_bad_protocol_is_refused(setting):
    with pytest.raises(rs.InputError, match=str(*setting.values())):
        rs.Protocol(**setting)


def test_the_usual_attribute_is_not_one_that_names_nodes():
    graph = nx.path_graph(6)
    for node in graph:
        graph.nodes[node].update(label=f"n{node}", kind=node % 2, same=1)
    assert usual_attribute(as_graph(graph)) == "kind"


def test_degree_alone_scores_77_percent_on_brazil(data_folder):
    graph = rs.read_graph(
        data_folder / "brazil-airports.edgelist",
        attributes=data_folder / "labels-brazil-airports.txt",
        self_loops=False,
    )
    accuracy = rs.classify(graph).table.set_index("method")["accuracy"]
    assert accuracy["degree alone"] == pytest.approx(0.767, abs=0.001)
    assert accuracy["ppr-context"] > 0.74
