"""Roles on a graph of several relations."""

import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import adjusted_mutual_info_score

import rolescope as rs


def office(seed, **names):
    """Everyone has as many ties. Seniors get theirs as advice, and juniors as friendship."""
    rng = np.random.default_rng(seed)
    sources, targets = np.transpose(nx.gnm_random_graph(80, 800, seed, directed=True).edges)
    advice = rng.random(800) < np.where(targets < 40, 0.85, 0.15)
    kinds = {"advice": advice, "friends": ~advice}
    return rs.Graph.from_relations(
        {
            names.get(name, name): rs.Graph.from_edges(
                range(80), sources[own], targets[own], directed=True
            )
            for name, own in kinds.items()
        }
    )


@pytest.mark.parametrize("seed", range(3))
def test_roles_use_every_relation(seed):
    graph, senior = office(seed), np.arange(80) < 40
    report, merged = (
        rs.find_roles(each, 2) for each in (graph, graph.with_matrices(graph.adjacency, {}))
    )
    assert adjusted_mutual_info_score(senior, report.own) > 0.8
    assert adjusted_mutual_info_score(senior, merged.own) < 0.1
    card = report.cards.loc[report.nodes.role[0]]
    assert "receives many advice ties" in card.description
    assert "receives few friends ties" in card.description
    for name, relation in graph.relations.items():
        assert report.blocks.loc[name].edges.sum() == relation.edge_count


def test_nodes_without_a_relation_leave_its_scale_alone():
    club = rs.sample("karate")
    sources, targets, _ = club.edges()

    def columns(size):
        ring = rs.Graph.from_edges(range(size), np.arange(size), np.roll(np.arange(size), 1))
        graph = rs.Graph.from_relations(
            {"club": rs.Graph.from_edges(range(size), sources, targets), "ring": ring}
        )
        return rs.embed(graph, "ppr-context").filter(like="(club)")

    few, many = columns(34), columns(300)
    np.testing.assert_allclose(many.iloc[:34], few, atol=1e-9)
    assert many["strength (club)"].iloc[34:].max() < few["strength (club)"].min()


def test_a_model_keeps_its_relations_in_any_order():
    report, other = rs.find_roles(office(0), 2), office(1)
    model = rs.read_role_model(report.model.to_json().encode())
    turned = rs.Graph.from_relations(dict(reversed(other.relations.items())))
    assert model.relations == ("advice", "friends")
    assert adjusted_mutual_info_score(np.arange(80) < 40, model.apply(turned).own) > 0.8
    with pytest.raises(rs.InputError, match="with the relations 'advice' and 'friends'"):
        model.apply(office(1, advice="gossip"))
    merged = rs.find_roles(other.with_matrices(other.adjacency, {}))
    carried = merged.model.apply(other)
    assert (carried.own == merged.own).all()
    assert "relations are merged" in " ".join(carried.notes)


def test_an_empty_relation_changes_no_role():
    graph = office(0)
    nothing = rs.Graph.from_edges(range(80), [], [], directed=True)
    more = rs.find_roles(rs.Graph.from_relations(graph.relations | {"none": nothing}), 2)
    assert (more.own == rs.find_roles(graph, 2).own).all()
    assert more.evidence().ties_differ is not None
