"""Are the default roles right, steady and fair to hubs?"""

import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score
from sklearn.mixture import GaussianMixture

import rolescope as rs
from rolescope.analysis.roles import mixture
from rolescope.io.convert import as_graph

KNOWN = "mushroom-left mushroom-right worm florida-bay ward brazil europe usa brokers flow teams"


def agreement(graph, truth, method="ppr-context"):
    labels = rs.find_roles(graph, len(set(truth)), method).codes
    return adjusted_mutual_info_score(truth, labels)


def test_known_roles_are_found(data_folder):
    told, chosen = [], []
    for name in KNOWN.split():
        path = data_folder.parent / "roles" / name
        graph = rs.read_graph(f"{path}.csv", attributes=f"{path}-labels.csv")
        told.append(agreement(graph, graph.attributes["label"]))
        chosen.append(
            adjusted_mutual_info_score(graph.attributes["label"], rs.find_roles(graph).own)
        )
    assert np.mean(told) > 0.6
    assert np.mean(chosen) > 0.57


@pytest.mark.parametrize("name", ["brokers", "flow"])
def test_planted_roles_are_found_better_than_by_degree(name):
    graphs = [rs.generate(name, seed=seed) for seed in range(10, 16)]
    ours, degrees = (
        [agreement(graph, graph.attributes["true role"], method) for graph in graphs]
        for method in ("ppr-context", "degree")
    )
    assert np.mean(ours) > max(0.8, np.mean(degrees) + 0.15)


def test_the_staff_of_a_firm_keep_one_role():
    comparison = rs.compare_roles(rs.organisation())
    assert len(comparison.names) == 4
    for report in comparison.reports.values():
        assert adjusted_rand_score(report.graph.attributes["true role"], report.own) > 0.95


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
def test_symmetric_roles_are_recovered_exactly(name, parameters):
    graph = rs.generate(name, **parameters)
    assert adjusted_rand_score(graph.attributes["true role"], rs.find_roles(graph).codes) == 1


@pytest.mark.parametrize(
    "graph",
    [nx.cycle_graph(9), nx.petersen_graph(), nx.hypercube_graph(6), nx.cycle_graph(7, nx.DiGraph)],
)
def test_nodes_that_are_all_symmetric_get_one_role(graph):
    assert rs.find_roles(graph, 3).codes.max() == 0


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("nodes", [150, 2_600])
def test_the_order_of_the_nodes_changes_no_role(nodes, directed):
    edges = np.transpose(nx.powerlaw_cluster_graph(nodes, 2, 0.4, seed=1).edges)
    graph = rs.Graph.from_edges(range(nodes), *edges, directed=directed)
    order = np.random.default_rng(0).permutation(nodes)
    first, second = (rs.find_roles(each) for each in (graph, graph.subgraph(order)))
    assert (first.own[order] == second.own).all()
    assert first.cards[["name", "rule"]].equals(second.cards[["name", "rule"]])


@pytest.mark.parametrize("name", ["usa-airports", "actor"])
def test_hubs_share_no_role_with_leaves(data_folder, name):
    graph = rs.read_graph(data_folder / f"{name}.edgelist")
    labels = rs.find_roles(graph).codes
    assert (labels[np.argsort(graph.degrees)[-2:]] == 0).all()
    assert graph.degrees[labels == 0].min() >= np.median(graph.degrees)
    assert graph.degrees[labels > 1].max() < 10 * np.median(graph.degrees)


def test_a_busy_sink_is_neither_a_source_nor_isolated(files_folder):
    graph = rs.read_graph(files_folder / "Java.gexf")
    labels, out = rs.find_roles(graph).codes, np.diff(graph.adjacency.indptr)
    alike = labels == labels[graph.degrees.argmax()]
    assert np.median(graph.degrees[alike]) > 3 * np.median(graph.degrees)
    assert not alike[out == graph.degrees].any()
    three = nx.union(nx.DiGraph(["ab"]), nx.empty_graph(1, nx.DiGraph))
    assert len(set(rs.find_roles(three).codes)) == 3


def test_unrelated_pairs_leave_the_roles_alone():
    novel = nx.les_miserables_graph()
    more = nx.union(novel, nx.Graph([(2 * pair, 2 * pair + 1) for pair in range(5)]))
    before, after = rs.find_roles(novel).codes, rs.find_roles(more).codes[:77]
    assert len(set(after)) >= len(set(before)) - 1
    assert adjusted_rand_score(before, after) > 0.8


@pytest.mark.parametrize("name", ["usa-airports", "facebook348", "arenas"])
def test_a_shorter_horizon_moves_few_nodes(data_folder, name):
    graph = rs.read_graph(data_folder / f"{name}.edgelist")
    assert np.mean(rs.find_roles(graph).codes == rs.find_roles(graph, horizon=20).codes) > 0.97


def test_the_same_team_has_the_same_roles_in_components_of_any_size():
    graph = nx.Graph()
    for teams in (4, 9, 40):
        for team in range(teams):
            lead = (teams, team)
            graph.add_edge(lead, (teams, (team + 1) % teams))
            for deputy in range(3):
                graph.add_edge(lead, (*lead, deputy))
                graph.add_edges_from(((*lead, deputy), (*lead, deputy, n)) for n in range(4))
    assert agreement(graph, [len(node) for node in graph]) == pytest.approx(1)


def test_the_estimate_gives_nearly_the_exact_roles(data_folder):
    graph = rs.read_graph(data_folder / "node2vec_PPI.edgelist")
    exact, rough = (rs.find_roles(graph, **{how: True}).codes for how in ("exact", "estimate"))
    assert np.mean(exact == rough) >= 0.95


def test_the_mixture_agrees_with_scikit_learn(monkeypatch):
    monkeypatch.setattr(mixture, "ROUNDNESS", 0)
    truth = np.repeat([0, 1, 2], [500, 60, 40])
    points = np.random.default_rng(0).normal(size=(600, 2)) @ [[2, 0.5], [0, 0.4]]
    points += np.array([[0, 0], [0, 2], [9, 0]])[truth]
    centres, stretch, penalties = vars(mixture.refine(points, np.ones(600), truth, 30)[0]).values()
    other = GaussianMixture(3, covariance_type="tied", means_init=centres, tol=1e-9, random_state=0)
    other.fit(points)
    assert centres == pytest.approx(other.means_, abs=1e-3)
    assert stretch @ stretch.T == pytest.approx(other.precisions_, rel=1e-3)
    assert np.exp(-penalties / 2) == pytest.approx(other.weights_ / other.weights_.max(), rel=1e-3)


@pytest.mark.parametrize("count", [None, 1, 4, 30])
def test_what_is_learnt_gives_the_same_roles_again(count):
    graph = as_graph(nx.powerlaw_cluster_graph(90, 2, 0.4, seed=1))
    roles = rs.find_roles(graph, count)
    assert roles.count == (count or roles.suggested)
    assert (roles.model.apply(graph).own == roles.own).all()
    assert (rs.find_roles(graph, roles.count).own == roles.own).all()
