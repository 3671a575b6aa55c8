import networkx as nx
import numpy as np
import pytest
import scipy
from sklearn.metrics import roc_auc_score

import rolescope as rs
from rolescope.analysis.experiments.bridge import cut_at_bridge
from rolescope.analysis.experiments.ccdfs import mirror_ccdfs
from rolescope.analysis.experiments.mirror import Draw, remove_edges
from rolescope.datasets.mirrored import mirror_graph
from rolescope.io.convert import as_graph


def test_auc_matches_scikit_learn_with_ties():
    mirror, random = np.random.default_rng(0).integers([[4], [7]], size=(2, 200)).astype(float)
    expected = roc_auc_score([0] * 200 + [1] * 200, [*mirror, *random])
    assert Draw(0, 0, 0, np.arange(200), mirror, random).auc == pytest.approx(expected)


@pytest.mark.parametrize("directed", [False, True])
def test_with_nothing_removed_each_node_is_its_mirror(directed):
    graph = nx.gnm_random_graph(40, 120, 2, directed)
    nx.set_edge_attributes(graph, {edge: 1 + sum(edge) for edge in graph.edges}, "weight")
    (draw,) = rs.mirror_test(graph, levels=[0], repeats=1).draws
    assert not draw.mirror.any()
    assert draw.auc == 1


def test_mirror_names_never_clash():
    doubled = mirror_graph(rs.Graph.from_edges(["a", "a'"], [0], [1]))
    assert doubled.nodes == ["a", "a'", "a''", "a'''"]


@pytest.mark.parametrize("directed", [False, True])
def test_removal_modes(directed):
    graph, rng = as_graph(nx.gnm_random_graph(80, 200, 0, directed)), np.random.default_rng(0)
    assert remove_edges(graph, 0.3, "uniform", rng).edge_count == 140
    assert remove_edges(graph, 0.3, "connected", rng).edge_count == 140
    forest = remove_edges(graph, 0.9, "connected", rng)
    assert forest.components.tolist() == graph.components.tolist()
    assert forest.edge_count == 80 - (graph.components.max() + 1)


def test_each_mode_reports_what_it_did():
    star = nx.star_graph(20)
    uniform = rs.mirror_test(star, levels=[1], repeats=1).summary().iloc[0]
    spared = rs.mirror_test(star, levels=[1], repeats=1, mode="connected").summary().iloc[0]
    assert (uniform.nodes_isolated, uniform.really_removed, uniform.auc) == (len(star), 1, 0.5)
    assert (spared.nodes_isolated, spared.really_removed) == (0, 0)


def test_seeded_and_a_sample_says_so():
    graph = rs.sample("les-miserables")
    first, again, other = (rs.mirror_test(graph, repeats=2, seed=seed) for seed in (4, 4, 5))
    assert first.summary().equals(again.summary())
    assert not first.summary().equals(other.summary())
    assert first.drift(0.3)["drift"].is_monotonic_decreasing
    assert (mirror_ccdfs(first).groupby(["removal", "pairs"])["share"].diff().dropna() <= 0).all()
    some = rs.mirror_test(graph, repeats=2, seed=4, sample=30)
    assert "30 sampled" in some.summary().attrs["notes"][0]
    drift = some.drift(0.3)["drift"]
    np.testing.assert_allclose(drift, first.drift(0.3)["drift"][drift.index], rtol=1e-5)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("facebook", [1.00, 0.88, 0.81, 0.77, 0.70, 0.64]),
        ("usa", [1.00, 0.86, 0.74, 0.66, 0.65, 0.63]),
    ],
)
def test_reference_aucs(data_folder, name, expected):
    result = rs.mirror_test(rs.load(name), rs.make_method("ppr", horizon=20), repeats=10)
    np.testing.assert_allclose(result.summary()["auc"], expected, atol=0.04)


@pytest.mark.parametrize("seed", range(12))
def test_walking_one_side_of_the_bridge_gives_the_powers_of_the_whole_matrix(seed):
    rng, size, horizon = np.random.default_rng(seed), 14, [1, 2, 30, 300][seed % 4]
    upper = np.triu(rng.lognormal(0, 3, (2, size, size)) * (rng.random((2, size, size)) < 0.15))
    matrix = scipy.linalg.block_diag(*(upper + upper.transpose(0, 2, 1)))
    ends = np.array([3, size + 3])
    matrix[ends, ends[::-1]] = rng.lognormal(0, 3)
    graph = rs.Graph(list(range(2 * size)), scipy.sparse.csr_array(matrix), False)
    matrix += np.diag(matrix.sum(axis=1) == 0)
    step = matrix / matrix.sum(axis=1, keepdims=True)
    powers = [np.linalg.matrix_power(step, k).diagonal() for k in range(horizon + 1)]
    apart, lacking = cut_at_bridge(graph, ends, horizon, graph.rows(None))
    found = rs.return_probabilities(apart, horizon)[: len(graph)] + lacking
    np.testing.assert_allclose(found, np.transpose(powers), rtol=0, atol=1e-12)
