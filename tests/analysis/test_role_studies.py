"""Real questions whose answers their fields know."""

import networkx as nx
import numpy as np
import pytest

import rolescope as rs


@pytest.fixture(scope="module")
def studies(data_folder):
    return data_folder.parent / "studies"


def test_the_largest_traders_are_the_core(studies):
    options = {"directed": True, "weight": "flow", "attributes": studies / "trade-countries.csv"}
    graph = rs.read_graph(studies / "trade.csv", **options)
    nodes, size = rs.find_roles(graph, 6).nodes, np.log(graph.attributes.gdp)
    assert size.groupby(nodes.role).transform("mean").var() / size.var() >= 0.8
    for report in (rs.find_roles(graph), rs.find_roles(graph, 6)):
        assert set(report.nodes.role[["USA", "CHN", "DEU"]]) == {1}
        assert report.nouns[0] == "core"
        assert report.nodes.role["UGA"] > 1
    assert (report.blocks.expected <= report.blocks.possible).all()
    assert report.blocks.ratio[1, 1] == pytest.approx(1, abs=0.02)


def test_the_largest_interchanges_are_hubs(studies):
    nodes = rs.find_roles(rs.read_graph(studies / "tube.csv")).nodes
    assert nodes.name[nodes.degree >= 5].str.endswith("hub").all()


def test_valjean_is_a_hub():
    assert rs.find_roles(rs.sample("les-miserables")).nodes.name["Valjean"].endswith("hub")


def test_partners_and_associates_hold_different_places(studies):
    options = {"directed": True, "attributes": studies / "lawyers-people.csv"}
    test = rs.find_roles(rs.read_graph(studies / "lawyers.csv", **options), 2).test("status")
    assert test.agreement >= 0.3
    assert test.degree_agreement < 0.1


def test_isolated_nodes_and_stray_pairs_leave_the_airports_alone(data_folder):
    airports = rs.read_graph(data_folder / "usa-airports.edgelist").to_networkx()
    usual = rs.find_roles(airports)
    lonely = rs.find_roles(nx.union(airports, nx.empty_graph(1_190)))
    assert lonely.count == usual.count
    assert lonely.names == (*usual.names, "isolated")
    same = ["role", "name", "description"]
    assert (
        lonely.nodes[same].iloc[:1_190].to_numpy().tolist() == usual.nodes[same].to_numpy().tolist()
    )
    paired = rs.find_roles(nx.union(airports, nx.Graph((2 * n, 2 * n + 1) for n in range(300))))
    assert np.mean(paired.own[:1_190] == usual.own) > 0.95


@pytest.mark.parametrize("options", [{"weight": None}, {"weight": "passengers", "directed": True}])
def test_the_hub_of_a_region_is_not_drawn_into_the_role_of_those_it_serves(studies, options):
    assert (
        rs.find_roles(rs.read_graph(studies / "flights.csv", **options))
        .nodes.name["ANC"]
        .endswith("hub")
    )
