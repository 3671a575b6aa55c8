"""Edits against NetworkX, and their effect against two full embeddings."""

import networkx as nx
import numpy as np
import pytest

import rolescope as rs
from rolescope.analysis.roles.edits import edge_edits, edit_graph
from rolescope.io.convert import as_graph

EDITS = [("remove node", "5"), ("add node", "x"), ("add edge", "x", "9"), ("remove edge", "1", "0")]


@pytest.mark.parametrize("seed", range(6))
def test_random_edits_agree_with_networkx(seed):
    rng = np.random.default_rng(seed)
    expected = nx.gnm_random_graph(12, 40, seed=seed, directed=bool(seed % 2))
    graph, edits = as_graph(expected), []
    for step in range(30):
        u, v = rng.choice(list(expected), 2).tolist()
        if step % 10 == 3:
            edits.append(("add node", 100 + step))
            expected.add_node(100 + step)
        elif step % 10 == 7:
            edits.append(("remove node", u))
            expected.remove_node(u)
        elif expected.has_edge(u, v) and step % 3:
            edits.append(("remove edge", u, v))
            expected.remove_edge(u, v)
        else:
            edits.append(("add edge", u, v, step + 1))
            expected.add_edge(u, v, weight=step + 1)
    edited = edit_graph(graph, edits)
    assert edited.nodes == list(expected)
    np.testing.assert_array_equal(edited.adjacency.toarray(), nx.to_numpy_array(expected))


@pytest.mark.parametrize("method", ["ppr", "ppr-log", "degree"])
def test_moves_are_distances_between_full_embeddings(method):
    graph = rs.sample("karate")
    effect = rs.what_if(graph, EDITS, method)
    gaps = (rs.embed(graph, method) - rs.embed(effect.edited, method)).dropna()
    np.testing.assert_allclose(effect.moves.moved[gaps.index], np.linalg.norm(gaps, axis=1))
    assert effect.moves.moved.dropna().is_monotonic_decreasing
    assert effect.moves.loc["5"].notna().tolist() == [False, True, True, False, False]
    assert effect.moves.loc["x"].notna().tolist() == [False, False, False, True, True]
    assert effect.edited.attributes.label.isna().tolist() == [False] * 33 + [True]


@pytest.mark.parametrize("method", ["ppr-log", "ppr-context"])
def test_the_graph_and_the_axes_stay_as_they_were(method):
    graph = rs.sample("karate")
    before = graph.adjacency.toarray()
    places = rs.what_if(graph, EDITS, method).moves.loc[graph.nodes, ["x", "y"]]
    np.testing.assert_array_equal(graph.adjacency.toarray(), before)
    np.testing.assert_allclose(places, rs.project(rs.embed(graph, method)).points, atol=1e-8)
    assert rs.what_if(graph, [], method).moves.moved.max() < 1e-12


def test_by_default_an_edit_moves_no_node_of_another_component():
    graph = nx.disjoint_union(nx.karate_club_graph(), nx.lollipop_graph(5, 4))
    moved = rs.what_if(graph, [("remove node", 0)]).moves.moved
    assert moved[range(34, 43)].max() < 1e-9 < moved[range(1, 34)].min()


def test_an_embedding_at_hand_gives_the_same_moves_and_must_be_the_right_one():
    graph = rs.sample("karate")
    before = rs.make_method("ppr-context").embed(graph)
    assert rs.what_if(graph, EDITS, before=before).moves.equals(rs.what_if(graph, EDITS).moves)
    with pytest.raises(rs.InputError, match="another graph or method"):
        rs.what_if(graph, EDITS, before=before, horizon=9)
    with pytest.raises(rs.InputError, match="cannot compare two graphs"):
        rs.what_if(graph, EDITS, "rolx")


def test_measuring_only_nearby_nodes_changes_no_value():
    graph, edits = nx.path_graph(60), [("add edge", 10, 12)]
    near, whole = rs.what_if(graph, edits, nearest=5).moves, rs.what_if(graph, edits).moves
    assert sorted(near.index) == [9, 10, 11, 12, 13]
    assert "5 nodes nearest" in near.attrs["notes"][0]
    np.testing.assert_allclose(near.moved, whole.moved[near.index])


def test_joining_and_cutting_a_group():
    graph = as_graph(nx.path_graph(4))
    assert edit_graph(graph, edge_edits(graph, [0, 1, 2], "add edge")).edge_count == 4
    assert edit_graph(graph, edge_edits(graph, [0, 1, 2], "remove edge")).edge_count == 1


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ([("remove edge", 0, 2)], "no edge from 0 to 2"),
        ([("add edge", 1, 0)], "already is an edge"),
        ([("add edge", 0, 7)], "No node is named 7"),
        ([("add edge", 0, 2, -1)], "weight -1"),
        ([("add edge", 0)], "name two nodes"),
        ([("add node", 1)], "is taken"),
        ([("remove node", 1), ("add edge", 0, 1)], "was removed"),
        ([("remove node", node) for node in range(3)], "every node"),
        ([("swap", 0, 1)], "is no edit"),
    ],
)
def test_an_impossible_edit_is_refused(edits, message):
    with pytest.raises(rs.InputError, match=message):
        rs.what_if(nx.path_graph(3), edits)


def test_moves_come_with_the_usual_distance_between_two_nodes():
    graph = nx.karate_club_graph()
    rows = rs.embed(graph, "ppr-context").to_numpy()
    squares = ((rows[:, None] - rows) ** 2).sum(axis=2)
    effect = rs.what_if(graph, [("remove node", 0)])
    assert effect.usual_distance == pytest.approx(squares.mean() ** 0.5)
