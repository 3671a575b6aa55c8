"""Roles, their descriptions and their tables."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import rolescope as rs
from rolescope.analysis.roles.clustering import cluster_roles
from rolescope.analysis.roles.traits import node_traits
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


@pytest.mark.parametrize("count", [None, 3, 15])
@pytest.mark.parametrize("nodes", [120, 2_600])
def test_relabelling_changes_no_role(nodes, count):
    graph = as_graph(nx.powerlaw_cluster_graph(nodes, 2, 0.4, seed=1))
    shuffled = graph.subgraph(np.random.default_rng(0).permutation(nodes))
    first, second = (rs.find_roles(each, count, horizon=12).nodes for each in (graph, shuffled))
    assert first.role.equals(second.role.loc[first.index])
    assert first.role.max() == count if count else 3 <= first.role.max() <= 12


def test_a_few_far_outliers_do_not_capture_the_roles():
    rng = np.random.default_rng(0)
    truth = np.arange(600) % 3
    points = 10 * np.eye(3)[truth] + rng.normal(size=(600, 3))
    labels = cluster_roles(np.vstack([points, 1e4 * rng.normal(size=(4, 3))]), 3).labels
    assert len(set(zip(labels[:600], truth, strict=True))) == len(set(labels[:600])) == 3


def test_sharp_clusters_set_the_suggestion():
    rng = np.random.default_rng(0)
    points = 50 * rng.normal(size=(9, 6))[np.arange(900) % 9] + rng.normal(size=(900, 6))
    assert cluster_roles(points, 4).suggested == 9


def test_identical_nodes_are_never_split():
    assert rs.find_roles(nx.cycle_graph(9), 5).cards.nodes.tolist() == [9]
    assert len(rs.find_roles(rs.sample("barbell"), 20).cards) == 7
    assert len(rs.find_roles(rs.sample("barbell"), 2).cards) == 2


@pytest.mark.parametrize("count", [0, -1, 2.5, 61])
def test_a_bad_count_is_refused(count):
    with pytest.raises(rs.InputError, match="number of roles"):
        rs.find_roles(nx.path_graph(4), count)


@pytest.mark.parametrize("seed", range(4))
def test_traits_agree_with_networkx(seed):
    graph = nx.gnm_random_graph(60, 40 + 70 * seed, seed=seed)
    expected = [dict(graph.degree), nx.clustering(graph), nx.core_number(graph)]
    expected.append(nx.average_neighbor_degree(graph))
    found = node_traits(as_graph(graph))
    np.testing.assert_allclose(found, pd.DataFrame(expected).T.loc[found.index])


def test_descriptions_are_true_and_tell_roles_apart():
    cards = rs.find_roles(rs.sample("barbell")).cards
    assert cards.description.is_unique
    assert "tightly knit" in cards.description[2]
    assert cards.description[7].startswith("very low degree")
    assert cards.description[7].endswith("5 steps from role 1")
    assert cards["typical node"][1] in ("9", "20")
    loner = nx.union(nx.star_graph(3), nx.empty_graph([9]))
    assert rs.find_roles(loner).nodes.description[9] == "isolated"


@pytest.mark.parametrize("directed", [False, True])
def test_connections_count_every_edge(directed):
    graph = nx.gnm_random_graph(40, 120, seed=0, directed=directed)
    graph.add_edge(0, 0)
    report = rs.find_roles(graph, 4)
    expected = np.zeros((4, 4), int)
    for start, end in report.labels[list(graph.edges)]:
        expected[start, end] += 1
        expected[end, start] += not directed and start != end
    np.testing.assert_array_equal(report.connections, expected)


def test_roles_against_labels_skip_unlabelled_nodes():
    labels = pd.DataFrame({"kind": [None, "a", "a", "b"]})
    report = rs.find_roles(replace(as_graph(nx.star_graph(3)), attributes=labels))
    assert report.against("kind").to_numpy().tolist() == [[0, 0], [2, 1]]
    with pytest.raises(rs.InputError, match="It has: kind"):
        report.against("label")
