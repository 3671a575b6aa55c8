"""Roles against attributes, checked by SciPy and scikit-learn and on shuffled values."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import adjusted_mutual_info_score

import rolescope as rs


@pytest.fixture(scope="module")
def report():
    return rs.find_roles(rs.generate("flow"), 4)


def test_classes_agree_as_scikit_learn_and_fishers_test_say(report):
    truth, test = report.graph.attributes["true role"], report.test("true role")
    by_degree = rs.find_roles(report.graph, 4, "degree").nodes.role
    assert test.agreement == pytest.approx(adjusted_mutual_info_score(truth, report.nodes.role))
    assert test.degree_agreement == pytest.approx(adjusted_mutual_info_score(truth, by_degree))
    assert test.agreement > test.degree_agreement + 0.3
    assert test.p_value == 0.001
    assert test.table["over-represented"].sum() == len(test.findings) == 4
    for (role, value), row in test.table.iterrows():
        counts = pd.crosstab(report.nodes.role == role, truth == value)
        exact = stats.fisher_exact(counts, alternative="greater").pvalue
        assert row.p == pytest.approx(min(16 * exact, 1))
    assert any("not independent" in note for note in test.notes)


def test_an_amount_agrees_as_the_kruskal_wallis_test_says(report):
    rng = np.random.default_rng(0)
    amounts = np.exp(0.2 * report.nodes.role + rng.normal(size=len(report.graph))).iloc[20:]
    test = report.test(amounts.rename("income"))
    other = stats.kruskal(*(own for _, own in amounts.groupby(report.nodes.role)))
    assert test.numeric
    assert test.agreement == pytest.approx((other.statistic - 3) / (len(amounts) - 4), abs=0.003)
    assert test.p_value == pytest.approx(other.pvalue, abs=0.02)
    assert test.table.nodes.groupby("value").sum().tolist() == [60, 60, 60]
    assert "Left out 20 nodes without a value." in test.notes
    assert report.test(np.log(amounts)).agreement == test.agreement


@pytest.mark.parametrize("kinds", [3, 200])
def test_shuffled_values_pass_one_time_in_twenty(report, kinds):
    rng, values = np.random.default_rng(0), np.arange(len(report.graph)) % kinds
    tests = [report.test(pd.Series(rng.permutation(values), report.graph.index)) for _ in range(60)]
    limit = stats.binom.ppf(0.99, len(tests), 0.05)
    assert sum(test.p_value <= 0.05 for test in tests) <= limit
    assert sum(bool(test.findings) for test in tests) <= limit
    assert stats.kstest([test.p_value for test in tests], "uniform").pvalue > 0.01


def test_numbered_classes_stay_whole_where_some_nodes_have_none(report):
    test = report.test(report.nodes.role.iloc[1:])
    assert "has more '1' (" in test.findings[0]


def test_what_cannot_be_tested_is_refused(report):
    with pytest.raises(rs.InputError, match="It has 'true role'"):
        report.test("rank")
    with pytest.raises(rs.InputError, match="does not vary"):
        report.test(pd.Series(1, report.graph.index))
    with pytest.raises(rs.InputError, match="Test it as classes"):
        report.test("true role", numeric=True)
    with pytest.raises(rs.InputError, match="listed twice"):
        report.test(pd.Series([1, 2], report.graph.index[[0, 0]]))
