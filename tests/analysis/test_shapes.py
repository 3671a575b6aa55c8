"""The shapes benchmark."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.cluster import AgglomerativeClustering
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

import rolescope as rs
from rolescope.analysis.experiments.shapes import SCORES, SHAPE_COUNTS, role_scores


@pytest.mark.parametrize("seed", range(3))
def test_the_five_scores_are_scikit_learns(seed):
    roles = np.arange(60) % 4
    points = np.random.default_rng(seed).normal(size=(60, 2)) + 2.5 * roles[:, None]
    clusters = AgglomerativeClustering(4, linkage="single").fit_predict(points)
    folds = StratifiedKFold(10, shuffle=True, random_state=seed)
    guess = cross_val_predict(KNeighborsClassifier(4), points, roles, cv=folds)
    assert list(role_scores(points, roles, seed).values()) == pytest.approx(
        [
            metrics.homogeneity_score(roles, clusters),
            metrics.completeness_score(roles, clusters),
            metrics.silhouette_score(points, clusters),
            metrics.f1_score(roles, guess, average="macro"),
            metrics.accuracy_score(roles, guess),
        ]
    )


def test_identical_points_are_never_split_to_make_up_the_number_of_clusters():
    scores = role_scores(np.ones((40, 3)), np.arange(40) // 10)
    assert (scores["homogeneity"], scores["silhouette"], scores["accuracy"]) == (0, 0, 0.25)


def test_clean_houses_are_solved_by_roles_and_not_by_degree_or_position():
    rows = rs.shapes_benchmark(["ppr-context", "degree", "laplacian-eigenmaps"], [0], samples=1)
    table = rs.shapes_table(rows).set_index("method")[list(SCORES)]
    assert table.loc["ppr-context"].tolist() == pytest.approx([1] * 5)
    assert table["homogeneity"].drop("ppr-context").max() < 0.85


@pytest.mark.parametrize("shape", SHAPE_COUNTS)
def test_noise_lowers_the_scores_and_context_resists_it_best(shape):
    rows = rs.shapes_benchmark(["ppr-context", "ppr-log"], [0, 0.1], shape=shape, samples=2)
    table = rs.shapes_table(rows).set_index(["noise", "method"])
    accuracy = table["accuracy"]
    assert accuracy[0, "ppr-context"] > accuracy[0.1, "ppr-context"] > accuracy[0.1, "ppr-log"]
    assert (table["samples"] == 2).all()


@pytest.mark.parametrize("options", [{"shape": "moon"}, {"samples": 0}, {"noise": [0, 10]}])
def test_bad_settings_are_refused_before_any_work(options):
    with pytest.raises(rs.InputError):
        next(rs.shapes_benchmark(["ppr"], **options))
