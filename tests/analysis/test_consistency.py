"""The measures of the thesis's chapter 3, against their definitions."""

import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import spearmanr

import rolescope as rs
from rolescope.analysis.experiments import agreement
from rolescope.analysis.experiments.ccdfs import consistency_ccdfs
from rolescope.io.convert import as_graph

GRAPH = as_graph(nx.powerlaw_cluster_graph(60, 2, 0.4, seed=2))


def by_definition(a, b, node):
    first, second = (np.delete(cdist(side[[node]], side)[0], node) for side in (a, b))
    result = []
    for k in (10, len(a) // 10):
        one, two = ({*np.flatnonzero(d <= np.sort(d)[k - 1])} for d in (first, second))
        result.append(len(one & two) / len(one | two))
    return [*result, spearmanr(first, second).statistic]


@pytest.mark.parametrize("seed", range(5))
def test_agreement_follows_equations_3_5_to_3_8_where_many_distances_tie(seed, monkeypatch):
    monkeypatch.setattr(agreement, "BLOCK_VALUES", 500)
    a, b = np.random.default_rng(seed).integers(0, 4, (2, 70, 2)).astype(float)
    expected = np.transpose([by_definition(a, b, node) for node in range(70)])
    assert agreement.neighbour_agreement(a, b, np.arange(70)) == pytest.approx(expected)


def test_rounding_noise_breaks_no_tie():
    rng = np.random.default_rng(0)
    points = rng.integers(1, 4, (50, 3)).astype(float)
    turned = points @ np.linalg.qr(rng.normal(size=(3, 3)))[0]
    assert (agreement.neighbour_agreement(points, turned, np.arange(50)) == 1).all()


@pytest.mark.parametrize("method", ["ppr", "ppr-log", "ppr-context"])
@pytest.mark.parametrize("graph", [GRAPH, rs.sample("barbell"), nx.cycle_graph(15)])
def test_ppr_scores_exactly_one_against_its_own_rerun(graph, method):
    (rerun,) = rs.consistency(graph, [method], [1])
    assert (rerun.values.to_numpy() == [0, 0, 1, 1, 1]).all()


def test_a_random_method_does_not():
    (rerun,) = rs.consistency(GRAPH, ["awe"], [1])
    assert rerun.values["distance"].min() > 0
    assert rerun.values["jaccard-10"].mean() < 0.99


@pytest.mark.parametrize("method", ["ppr", "ppr-log", "ppr-context"])
def test_a_subgraph_is_compared_on_its_own_nodes(method):
    (found,) = rs.consistency(GRAPH, [method], [0.7])
    kept = found.values.index.to_numpy()
    whole = rs.embed(GRAPH, method).to_numpy()[kept]
    induced = rs.embed(GRAPH.subgraph(kept), method).to_numpy()
    assert found.nodes == len(kept) == 42
    assert found.values["distance"].to_numpy() == pytest.approx(
        np.linalg.norm(whole - induced, axis=1)
    )
    gaps = cdist(whole, whole) - cdist(induced, induced)
    assert np.abs(gaps - found.values[["difference"]].to_numpy()).min(axis=1).max() < 1e-6
    expected = [by_definition(whole.round(9), induced.round(9), node)[2] for node in range(42)]
    assert found.values["spearman"].tolist() == pytest.approx(expected, abs=0.01)


def test_subgraphs_are_nested_and_the_same_for_every_method():
    found = list(rs.consistency(GRAPH, ["degree", "rolx"], [0.6, 0.3, 0.01], seed=4))
    names = [set(each.values.index) for each in found]
    assert names[0] > names[1] > names[2]
    assert names[:3] == names[3:]
    assert all(np.isfinite(each.values).all(axis=None) for each in found)


def test_a_sample_measures_its_nodes_against_all_the_others():
    (full,), (some,) = (rs.consistency(GRAPH, shares=[0.9], sample=size) for size in (99, 7))
    assert some.values["spearman"].equals(full.values["spearman"][some.values.index])
    table = rs.consistency_table([some]).set_index("measure")
    assert table.loc["spearman", ["nodes", "nodes measured"]].tolist() == [54, 7]
    assert table.loc["spearman", "median"] == np.median(some.values["spearman"])


def test_a_ccdf_falls_from_one_to_zero_and_counts_values_at_its_end():
    curve = consistency_ccdfs(rs.consistency(GRAPH, shares=[1]), "spearman")
    assert curve["ccdf"].tolist() == (curve["value"] <= 1).astype(float).tolist()
    assert curve["ccdf"].iloc[-1] == 0


@pytest.mark.parametrize(
    "options", [{"shares": [0]}, {"shares": [50]}, {"shares": []}, {"sample": 0}, {"seed": -1}]
)
def test_bad_settings_are_refused(options):
    with pytest.raises(rs.InputError, match=r"Give|Choose at least one"):
        next(rs.consistency(GRAPH, **options))


def test_progress_follows_the_forecast_of_each_method():
    shares = []
    next(rs.consistency(GRAPH, ["degree", "struc2vec"], [1], progress=shares.append))
    assert 0 < max(shares) < 0.1
