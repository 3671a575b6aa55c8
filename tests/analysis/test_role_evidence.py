"""Confidence against real removals, and the evidence against graphs whose answer is known."""

import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import r2_score

import rolescope as rs
from rolescope.analysis.roles.altered import rewired, thinned
from rolescope.analysis.roles.partition import kept_roles
from rolescope.io.convert import as_graph


@pytest.mark.parametrize("name", ["worm", "ward", "mushroom-right", "europe", "usa"])
def test_nine_in_ten_confident_nodes_keep_their_role(data_folder, name):
    graph = rs.read_graph(data_folder.parent / "roles" / f"{name}.csv")
    report, rng, applied, refitted = rs.find_roles(graph), np.random.default_rng(7), [], []
    for _ in range(6):
        copy = graph.with_edges(rng.permutation(graph.edge_count) >= 0.05 * graph.edge_count)
        again = rs.find_roles(copy, report.count)
        applied.append(report.model.assign(again.embedding).codes == report.codes)
        refitted.append(kept_roles(report.codes, again.codes))
    sure = report.nodes.confidence.to_numpy() > 0.9
    assert 0.15 < sure.mean() < 1
    for kept in (np.mean(applied, axis=0), np.mean(refitted, axis=0)):
        assert kept[sure].mean() >= 0.9
        assert kept[sure].mean() > kept[~sure].mean()


@pytest.mark.parametrize("method", ["ppr-context", "rolx"])
def test_symmetric_nodes_are_equally_confident(method):
    nodes = rs.find_roles(rs.sample("barbell"), 3, method).nodes
    np.testing.assert_allclose(nodes.confidence, nodes.confidence[::-1])
    assert nodes.confidence["0"] > nodes.confidence["11"]


def test_roles_are_matched_whatever_their_numbers():
    kept = kept_roles(np.array([0, 0, 0, 1, 1, 2]), np.array([1, 1, 0, 0, 0, 1]))
    assert kept.tolist() == [True, True, False, True, True, False]


def test_twenty_thinned_copies_lose_each_edge_once():
    graph = rs.sample("les-miserables")
    lost = sum(graph.adjacency - thinned(graph, number).adjacency for number in range(20))
    np.testing.assert_array_equal(lost.toarray(), graph.adjacency.toarray())
    assert thinned(graph, 3).edge_count in (241, 242)


@pytest.mark.parametrize(
    "network",
    [
        nx.karate_club_graph(),
        nx.DiGraph(nx.scale_free_graph(80, seed=1)),
        nx.davis_southern_women_graph(),
    ],
)
def test_rewiring_keeps_degrees_weights_loops_and_modes(network):
    graph = as_graph(network)
    copy = rewired(graph, 0)
    before, after = graph.adjacency.toarray() > 0, copy.adjacency.toarray() > 0
    for axis in (0, 1):
        np.testing.assert_array_equal(before.sum(axis), after.sum(axis))
    np.testing.assert_array_equal(before.diagonal(), after.diagonal())
    np.testing.assert_array_equal(np.sort(graph.edges()[2]), np.sort(copy.edges()[2]))
    assert (before & after).sum() < 0.7 * before.sum()
    assert nx.is_bipartite(copy.to_networkx()) == nx.is_bipartite(network)


@pytest.mark.parametrize(
    ("graph", "structured"),
    [
        (nx.gnm_random_graph(200, 600, seed=11), False),
        (nx.gnm_random_graph(100, 500, seed=12, directed=True), False),
        (nx.random_regular_graph(4, 100, seed=13), False),
        (nx.star_graph(9), False),
        (rs.sample("les-miserables"), True),
        (rs.generate("flow"), True),
        (rs.generate("brokers"), True),
    ],
)
def test_only_a_graph_with_structure_is_told_that_it_has_some(graph, structured):
    evidence = rs.find_roles(graph).evidence()
    assert evidence.beyond_degrees is structured
    assert ("do not clearly differ" in evidence.verdict) is not structured


def test_roles_from_degree_are_told_so_even_where_their_ties_differ_from_chance():
    layers = nx.disjoint_union_all(nx.random_regular_graph(k, 40, seed=0) for k in (3, 6, 12))
    evidence = rs.find_roles(layers, 3, "degree").evidence()
    assert evidence.by_degree == 1
    assert (evidence.ties_differ, evidence.beyond_degrees) == (True, False)
    assert "mostly bands of degree" in evidence.verdict
    planted = rs.find_roles(rs.generate("flow")).evidence()
    assert planted.by_degree < 0.8
    assert planted.count == planted.suggested


def test_the_barbells_confidence_is_what_finding_the_roles_anew_gives():
    graph, rng = rs.sample("barbell"), np.random.default_rng(0)
    report = rs.find_roles(graph)
    copies = (graph.with_edges(rng.permutation(graph.edge_count) >= 5) for _ in range(60))
    kept = np.mean([kept_roles(report.own, rs.find_roles(copy, 7).own) for copy in copies], axis=0)
    cliques = report.own == 1
    assert report.confidence[cliques].mean() == pytest.approx(kept[cliques].mean(), abs=0.1)


def test_fit_is_the_variance_between_roles_and_symmetry_sets_the_suggestion():
    report = rs.find_roles(rs.sample("barbell"), 3)
    evidence, table = report.evidence(), report.embedding.table
    means = table.groupby(report.codes).transform("mean")
    assert evidence.table.fit[3] == pytest.approx(
        r2_score(table, means, multioutput="variance_weighted")
    )
    assert evidence.suggested == 7
    assert evidence.table.stability[2] > evidence.table.stability[7]
    assert list(evidence.plot().data[1].y) == evidence.table.stability.tolist()


def test_a_method_that_cannot_be_carried_says_that_it_was_not_tested():
    evidence = rs.find_roles(rs.sample("karate"), 3, "rolx").evidence()
    assert evidence.beyond_degrees is None
    assert "not tested" in evidence.verdict
    assert "cannot be carried" in evidence.notes[-1]
