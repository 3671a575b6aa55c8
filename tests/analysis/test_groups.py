"""Group roles against their definitions, worked out pair by pair."""

import itertools
import os
from collections import Counter
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import rolescope as rs
from rolescope.analysis.groups.brokerage import KINDS
from rolescope.analysis.groups.plane import region_names
from rolescope.cli import main


def random_case(seed, size=24):
    """A graph with loops, weights and an isolated node, some of whose nodes have no group."""
    rng = np.random.default_rng(seed)
    graph = nx.gnp_random_graph(size - 1, rng.uniform(0.1, 0.7), seed, directed=seed % 2)
    graph.add_edges_from([(0, 0), (3, 3)])
    graph.add_node(size - 1)
    for *_, data in graph.edges(data=True):
        data["weight"] = rng.uniform(0.1, 9) if seed % 4 > 1 else 1
    groups = {node: "abcde"[rng.integers(2 + seed % 4)] for node in graph if rng.random() > 0.1}
    kept = graph.subgraph(groups).copy()
    kept.remove_edges_from(list(nx.selfloop_edges(kept)))
    return graph, groups, kept


def ties_of(kept, groups, node, direction="both"):
    arcs, ties = kept.to_directed(), Counter()
    sides = {"out": [arcs.succ], "in": [arcs.pred], "both": [arcs.succ, arcs.pred]}
    for side in sides[direction]:
        for other, data in side[node].items():
            ties[groups[other]] += data["weight"]
    return ties


def brokered(kept, groups, node):
    counts = dict.fromkeys(KINDS, 0)
    for a, b in itertools.permutations(set(kept) - {node}, 2):
        if kept.has_edge(a, node) and kept.has_edge(node, b) and not kept.has_edge(a, b):
            first, own, last = groups[a], groups[node], groups[b]
            counts["coordinator"] += first == own == last
            counts["gatekeeper"] += first != own == last
            counts["representative"] += first == own != last
            counts["consultant"] += first == last != own
            counts["liaison"] += len({first, own, last}) == 3
    return counts


@pytest.mark.parametrize("direction", ["both", "out", "in"])
@pytest.mark.parametrize("seed", range(4))
def test_the_plane_follows_its_definition(seed, direction):
    graph, groups, kept = random_case(seed)
    table = rs.group_roles(graph, groups, direction=direction).table
    ties = {node: ties_of(kept, groups, node, direction) for node in kept}
    for node, group in groups.items():
        fellows = [ties[other][group] for other in kept if groups[other] == group]
        within = (ties[node][group] - np.mean(fellows)) / (np.std(fellows) or 1)
        total = ties[node].total()
        spread = 1 - sum((each / total) ** 2 for each in ties[node].values()) if total else 0
        assert table.loc[node, ["within", "participation"]].tolist() == pytest.approx(
            [within, spread], abs=1e-9
        )


@pytest.mark.parametrize("seed", range(12))
def test_the_five_counts_follow_their_definition(seed):
    graph, groups, kept = random_case(seed)
    table = rs.group_roles(graph, groups).table
    assert table.loc[list(kept), list(KINDS)].to_dict("index") == {
        node: brokered(kept, groups, node) for node in kept
    }


def test_expected_counts_are_the_mean_over_all_shuffles_of_the_others_groups():
    graph = nx.DiGraph([(1, 0), (2, 0), (3, 0), (0, 3), (0, 4), (0, 5), (1, 4), (5, 6)])
    groups = dict(enumerate("aaabbcc"))
    shuffles = set(itertools.permutations("aabbcc"))
    counts = pd.DataFrame(brokered(graph, ["a", *rest], 0) for rest in shuffles)
    found = rs.group_roles(graph, groups)
    assert found.expected.loc[0].tolist() == pytest.approx(counts.mean().tolist())
    ratios = pd.Series(brokered(graph, groups, 0)) / counts.mean()
    assert found.relative.loc[0, list(KINDS)].tolist() == pytest.approx(ratios.tolist())


@pytest.mark.parametrize("seed", range(4))
def test_ties_between_groups_and_what_each_bridge_joins(seed):
    graph, groups, kept = random_case(seed)
    found, edges, weights = rs.group_roles(graph, groups), Counter(), Counter()
    for a, b, weight in kept.edges(data="weight"):
        pair = groups[a], groups[b]
        for each in {pair} if kept.is_directed() else {pair, pair[::-1]}:
            edges[each] += 1
            weights[each] += weight
    assert found.ties["edges"].to_dict() == edges
    assert found.ties["weight"].to_dict() == pytest.approx(weights)
    assert found.ties["share"].groupby("from").sum().to_numpy() == pytest.approx(1)
    others = {node: set(ties_of(kept, groups, node)) - {groups[node]} for node in kept}
    joined = found.bridges["joins"].str.findall("[a-e]").map(set)
    assert joined.to_dict() == {node: each for node, each in others.items() if each}
    assert found.bridges["pairs"].is_monotonic_decreasing


def test_a_node_with_no_group_is_listed_and_not_measured():
    found = rs.group_roles(nx.path_graph(4), {0: 1, 1: 1, 2: 2})
    assert found.table.loc[3, "name"] == "no group"
    assert found.table.loc[3, ["group", "within", "participation"]].isna().all()
    assert "Left out 1 node with no group, and the edges at them." in found.notes
    assert found.sizes.to_dict() == {1: 2, 2: 1}


def test_each_region_includes_its_upper_border():
    borders = np.array([0.05, 0.62, 0.8, 0.81, 0.3, 0.75, 0.76])
    assert region_names(np.repeat([2.49, 2.5], [4, 3]), borders).tolist() == [
        *("ultra-peripheral", "peripheral", "connector", "kinless"),
        *("provincial hub", "connector hub", "kinless hub"),
    ]


def test_communities_are_the_planted_ones_whatever_the_order_of_nodes():
    graph = nx.planted_partition_graph(5, 30, 0.4, 0.02, seed=0)
    groups = rs.group_roles(graph).groups
    assert {frozenset(each) for each in groups.groupby(groups).groups.values()} == {
        frozenset(each) for each in graph.graph["partition"]
    }
    edges = pd.DataFrame(nx.gnm_random_graph(80, 240, seed=0).edges, columns=["source", "target"])
    first, second = (rs.group_roles(table).groups for table in (edges, edges[::-1]))
    assert first.to_dict() == second.to_dict()


@pytest.mark.parametrize("seed", range(3))
def test_communities_are_connected_and_as_modular_as_those_of_networkx(seed):
    graph = nx.powerlaw_cluster_graph(400, 2, 0.3, seed=seed)
    for a, b, data in graph.edges(data=True):
        data["weight"] = 1 + (a + b) % 7
    groups = rs.group_roles(graph, seed=seed).groups
    ours = groups.groupby(groups).groups.values()
    theirs = nx.community.louvain_communities(graph, seed=seed)
    assert all(nx.is_connected(graph.subgraph(members)) for members in ours)
    assert nx.community.modularity(graph, ours) >= nx.community.modularity(graph, theirs)


def test_the_karate_club_gets_its_proven_best_communities():
    found = rs.group_roles(graph := nx.Graph(nx.karate_club_graph().edges)).groups
    modularity = nx.community.modularity(graph, found.groupby(found).groups.values())
    assert modularity == pytest.approx(0.4198, abs=1e-4)


@pytest.mark.parametrize(
    ("graph", "weak"), [(nx.les_miserables_graph(), False), (nx.gnp_random_graph(60, 0.6, 0), True)]
)
def test_the_notes_say_how_clear_the_communities_are(graph, weak):
    found = rs.group_roles(graph)
    modularity = nx.community.modularity(graph, found.groups.groupby(found.groups).groups.values())
    assert f"modularity is {modularity:.2f}" in " ".join(found.notes)
    assert ("are weak" in " ".join(found.notes)) == weak


@pytest.mark.parametrize("graph", [nx.empty_graph(3), nx.path_graph(2), nx.Graph([(0, 0)])])
def test_graphs_with_nothing_to_bridge(graph):
    found = rs.group_roles(graph)
    assert found.bridges.empty
    assert found.ties["edges"].sum() == (len(graph) == 2)
    assert set(found.table["name"]) == {"ultra-peripheral"}
    assert all(found.plot(kind).data for kind in ("plane", "drawing", "ties"))


@pytest.mark.parametrize(
    ("groups", "words"),
    [
        ("state", "no attribute 'state'. It has 'club'"),
        ({99: "a"}, "No node is named 99"),
        ({0: None}, "No node has a group"),
        (pd.Series(["a", "b"], [0, 0]), "listed twice"),
        (["a"] * 34, "series or dict"),
    ],
)
def test_groups_that_cannot_be_used_are_refused(groups, words):
    with pytest.raises(rs.InputError, match=words):
        rs.group_roles(nx.karate_club_graph(), groups)


def test_the_command_saves_every_table(tmp_path):
    rs.write_graph(nx.karate_club_graph(), file := tmp_path / "club.graphml")
    outputs = {name: tmp_path / f"{name}.csv" for name in ("out", "bridges-out", "ties-out")}
    flags = [word for name, path in outputs.items() for word in (f"--{name}", str(path))]
    assert main(["groups", str(file), "--groups", "club", *flags]) == 0
    nodes, bridges, ties = map(pd.read_csv, outputs.values())
    assert nodes["gatekeeper"].tolist() == list(
        rs.group_roles(rs.read_graph(file), "club").table.gatekeeper
    )
    assert bridges["joins"].str.match("Officer|Mr. Hi").all()
    assert sorted(ties["edges"]) == [11, 11, 32, 35]


@pytest.mark.parametrize("groups", ["state", None])
@pytest.mark.parametrize("directed", [False, True])
def test_fairbanks_is_a_hub_of_its_region_and_anchorage_reaches_beyond(groups, directed):
    studies = Path(os.environ.get("ROLESCOPE_DATA", "nowhere")).parent / "studies"
    if not studies.is_dir():
        pytest.skip("Needs the studies beside ROLESCOPE_DATA.")
    airports = studies / "flights-airports.csv"
    graph = rs.read_graph(
        studies / "flights.csv", weight=None, directed=directed, attributes=airports
    )
    names = rs.group_roles(graph, groups).table["name"]
    assert names[["FAI", "ANC"]].tolist() == ["provincial hub", "connector hub"]


def test_a_report_carries_the_groups_and_keeps_their_names_as_text():
    graph = nx.karate_club_graph()
    nx.set_node_attributes(graph, {node: "<i>" if node < 17 else "b" for node in graph}, "side")
    roles = rs.find_roles(graph)
    assert "Who bridges" not in rs.report_html(roles, evidence=False)
    page = rs.report_html(roles, groups="side", evidence=False)
    section = page.partition('<section id="groups">')[2].partition("</section>")[0]
    leader = rs.group_roles(graph, "side").bridges.index[0]
    assert f"<td>{leader}<td>" in section
    assert "&lt;i&gt;" in section and "<i>" not in section
    with pytest.raises(rs.InputError, match="another graph"):
        rs.report_html(roles, groups=rs.group_roles(nx.path_graph(3)))
