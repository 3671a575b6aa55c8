"""Roles, their descriptions and their tables."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import rolescope as rs
from rolescope.analysis.roles.clustering import Sample
from rolescope.analysis.roles.fitting import roles_of
from rolescope.io.convert import as_graph

SCALES = ["ppr", "ppr-log"]


@pytest.mark.parametrize("method", SCALES)
@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        *((name, {}) for name in ["barbell", "tree", "grid", "star", "house", "fan", "stars"]),
        ("mixed", {}),
        ("barbell", {"clique": 6, "path": 30}),
        ("tree", {"branching": 2, "height": 8}),
        ("house", {"spacing": 8}),
    ],
)
def test_the_default_recovers_known_roles(name, parameters, method):
    graph = rs.generate(name, **parameters)
    filled = rs.find_roles(graph, method=method).against("true role") > 0
    assert (filled.sum(axis=0) == 1).all()
    assert (filled.sum(axis=1) == 1).all()


@pytest.mark.parametrize("method", SCALES)
@pytest.mark.parametrize("exponents", [(-4, -1), (-2, -0.5), (-6, -5)])
def test_the_barbell_is_numbered_from_the_bridge_outward_at_any_alpha(method, exponents):
    roles = rs.find_roles(rs.sample("barbell"), method=method, alphas=rs.alpha_grid(*exponents))
    assert roles.nodes.role[8:16].tolist() == [2, 1, 3, 4, 5, 6, 7, 7]


@pytest.mark.parametrize(("nodes", "count"), [(120, None), (120, 3), (120, 15), (2_600, None)])
def test_relabelling_changes_no_role(nodes, count):
    graph = as_graph(nx.powerlaw_cluster_graph(nodes, 2, 0.4, seed=1))
    shuffled = graph.subgraph(np.random.default_rng(0).permutation(nodes))
    first, second = (rs.find_roles(each, count, horizon=12).nodes for each in (graph, shuffled))
    same = ["role", "name", "confidence", "next role", "description"]
    assert first[same].equals(second.loc[first.index, same])
    assert first.role.max() == count if count else 3 <= first.role.max() <= 12


def sample_of(points):
    return Sample(points, np.arange(len(points)), np.zeros(len(points)), np.ones(len(points)))


def test_a_few_far_outliers_do_not_capture_the_roles():
    rng = np.random.default_rng(0)
    truth = np.arange(600) % 3
    points = 10 * np.eye(3)[truth] + rng.normal(size=(600, 3))
    clusters = sample_of(np.vstack([points, 1e4 * rng.normal(size=(4, 3))])).clusters(3)
    labels = clusters.mixture.costs(clusters.place(points)).argmin(axis=0)
    assert len(set(zip(labels, truth, strict=True))) == len(set(labels)) == 3


def test_sharp_clusters_set_the_suggestion():
    rng = np.random.default_rng(0)
    points = 50 * rng.normal(size=(9, 6))[np.arange(900) % 9] + rng.normal(size=(900, 6))
    assert sample_of(points).most_worthwhile() == 9


def test_identical_nodes_are_never_split():
    assert rs.find_roles(nx.cycle_graph(9), 5).cards.nodes.tolist() == [9]
    assert len(rs.find_roles(rs.sample("barbell"), 20).cards) == 7
    assert len(rs.find_roles(rs.sample("barbell"), 2).cards) == 2


@pytest.mark.parametrize("count", [0, -1, 2.5, 61])
def test_a_bad_count_is_refused(count):
    with pytest.raises(rs.InputError, match="number of roles"):
        rs.find_roles(nx.path_graph(4), count)


@pytest.mark.parametrize("directed", [False, True])
def test_connections_count_every_edge(directed):
    graph = nx.gnm_random_graph(40, 120, seed=0, directed=directed)
    graph.add_edge(0, 0)
    report = rs.find_roles(graph, 4)
    expected = np.zeros((4, 4), int)
    for start, end in report.codes[list(graph.edges)]:
        expected[start, end] += 1
        expected[end, start] += not directed and start != end
    np.testing.assert_array_equal(report.connections, expected)


def test_roles_against_labels_skip_unlabelled_nodes():
    labels = pd.DataFrame({"kind": [None, "a", "a", "b"]})
    report = rs.find_roles(replace(as_graph(nx.star_graph(3)), attributes=labels))
    assert report.against("kind").to_numpy().tolist() == [[0, 0], [2, 1]]
    with pytest.raises(rs.InputError, match="It has 'kind'"):
        report.against("label")


@pytest.mark.parametrize("count", [None, 2, 5])
def test_a_two_mode_network_has_roles_within_each_mode(count):
    graph = nx.davis_southern_women_graph()
    report = rs.find_roles(graph, count)
    assert ((report.against("bipartite") > 0).sum(axis=1) == 1).all()
    assert report.count == (count or report.suggested)
    modes = report.graph.attributes["bipartite"].astype(str)
    assert report.nodes.name.str[0].equals(modes.rename("name"))
    assert report.model.apply(graph).nodes.role.equals(report.nodes.role)
    with pytest.raises(rs.InputError, match="two-mode network of '0' and '1'"):
        report.model.apply(nx.path_graph(5))
    with pytest.raises(rs.InputError, match="2 or more"):
        rs.find_roles(graph, 1)


def test_an_attribute_that_an_edge_does_not_cross_is_no_mode():
    graph = nx.path_graph(4)
    nx.set_node_attributes(graph, dict(enumerate("aabb")), "mode")
    assert rs.find_roles(graph).nodes.role.tolist() == [2, 1, 1, 2]


def test_a_sample_has_roles_for_its_own_nodes_only():
    graph, rows = rs.sample("karate"), np.arange(0, 34, 2)
    report = roles_of(rs.make_method("ppr-log").embed(graph, rows=rows), 3)
    assert report.nodes.index.equals(graph.index[rows])
    assert report.cards.nodes.sum() == len(rows)
    assert report.labels[rows].tolist() == report.nodes.role.tolist()
    assert (report.codes[1::2] == -1).all()
    with pytest.raises(rs.InputError, match="not in the sample"):
        report.explain("1")


@pytest.mark.parametrize(
    "graph", [nx.empty_graph(1), nx.empty_graph(4), nx.path_graph(2), nx.DiGraph([(0, 0), (1, 2)])]
)
def test_the_smallest_graphs_give_every_table(graph):
    report = rs.find_roles(graph)
    assert report.nodes.confidence.between(0, 1).all()
    assert report.cards.nodes.sum() == len(graph)
    assert report.explain(0).role == report.nodes.role[0]
    assert report.evidence().beyond_degrees is False
    assert report.model.apply(graph).nodes.fits.all()


def test_a_report_prints_briefly_and_keeps_names_as_text():
    report = rs.find_roles(rs.sample("les-miserables"), 4).renamed({1: "<b>lead</b>"})
    assert repr(report) == "RoleReport(4 roles of 77 nodes, ppr-context, exact)"
    assert "&lt;b&gt;lead" in report._repr_html_()


def test_editing_a_table_of_traits_leaves_the_graph_alone():
    graph = rs.sample("karate")
    traits = rs.find_roles(graph).traits
    traits.iloc[0, 0] = 99
    assert graph.degrees[0] == rs.find_roles(graph).traits.iloc[0, 0] == 16


def test_editing_the_table_of_nodes_leaves_the_report_alone():
    report = rs.find_roles(rs.sample("barbell"))
    confidence, traits = report.confidence.copy(), report.traits.copy()
    nodes = report.nodes
    nodes.loc[:, ["confidence", "degree"]] = 0
    nodes.loc[:, "fits"] = False
    assert report.fits.all()
    np.testing.assert_array_equal(report.confidence, confidence)
    pd.testing.assert_frame_equal(report.traits, traits)
