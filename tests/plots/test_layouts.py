"""Where nodes are drawn."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist, squareform

import rolescope as rs
from rolescope.analysis.maps import forces
from rolescope.analysis.maps.emphasis import CANVAS, diameters, traits_along
from rolescope.analysis.maps.layers import layers
from rolescope.analysis.maps.layout import drawable, lay_out
from rolescope.analysis.maps.layout_kinds import lay_out_as, layout_kinds
from rolescope.io.convert import as_graph


@pytest.mark.parametrize("size", [3, 9, 17, 700])
def test_the_tree_gives_nearly_the_exact_pushes(size):
    rng = np.random.default_rng(size)
    points, masses = rng.normal(0, 20, (size, 2)), rng.uniform(0.5, 3, size)
    points = points[KDTree(points, forces.LEAF).indices]
    gaps = points[:, None] - points
    exact = (gaps * (masses / ((gaps**2).sum(axis=2) + 0.05))[..., None]).sum(axis=1)
    assert np.linalg.norm(forces._pushes(points, masses) - exact) < 0.05 * np.linalg.norm(exact)


def test_forces_gather_planted_groups():
    graph = as_graph(nx.planted_partition_graph(6, 60, 0.2, 0.004, seed=1))
    points, group = lay_out(graph).points, np.array(graph.nodes) // 60
    assert (group[KDTree(points).query(points, 2)[1][:, 1]] == group).mean() > 0.97


@pytest.mark.parametrize("graph", [nx.les_miserables_graph(), nx.barabasi_albert_graph(300, 2, 0)])
def test_markers_do_not_cover_each_other(graph):
    graph = as_graph(graph)
    points, radii = lay_out(graph).points, diameters(graph.degrees) / 2
    pixels = pdist(points) * 0.9 * CANVAS / np.ptp(points, axis=0).max()
    assert (pixels > 0.8 * squareform(radii[:, None] + radii, checks=False)).all()


@pytest.mark.parametrize(
    "graph",
    [nx.empty_graph(1), nx.empty_graph(200), nx.star_graph(400), nx.complete_graph(160)],
    ids=len,
)
def test_plain_graphs_get_distinct_places(graph):
    points = lay_out(as_graph(graph)).points
    assert np.isfinite(points).all()
    assert len(np.unique(points.round(6), axis=0)) == len(graph)


def test_twenty_thousand_nodes_are_drawn_whole():
    assert drawable(rs.Graph.from_edges(range(20_000), [0], [1]))
    assert not drawable(rs.Graph.from_edges(range(20_001), [0], [1]))


@pytest.mark.parametrize("seed", range(8))
def test_every_edge_on_no_cycle_runs_down(seed):
    network = nx.gnp_random_graph(60, 0.012 + 0.004 * seed, seed, directed=True)
    graph, cycle = as_graph(network), nx.condensation(network).graph["mapping"]
    layer = dict(zip(graph.nodes, layers(graph), strict=True))
    assert all(layer[a] < layer[b] for a, b in network.edges if cycle[a] != cycle[b])


def test_a_tree_is_drawn_by_depth():
    tree = nx.balanced_tree(3, 4, nx.DiGraph)
    graph = as_graph(tree)
    assert layers(graph).tolist() == [nx.shortest_path_length(tree, 0, n) for n in graph.nodes]
    assert lay_out_as(graph, "layers").about == "100% of the edges run down."
    with pytest.raises(rs.InputError, match="directed"):
        lay_out_as(as_graph(tree.to_undirected()), "layers")


def hidden_edges(graph):
    """Count the edges that pass behind a marker other than their own two."""
    layout, radii = lay_out(graph), diameters(graph.degrees) / 2
    places = layout.points @ [1, 1j] * 0.9 * CANVAS / np.ptp(layout.points, axis=0).max()
    hidden = 0
    for a, b in zip(layout.sources, layout.targets, strict=True):
        gaps = np.abs(places[:, None] - np.linspace(places[a], places[b], 200)).min(axis=1)
        hidden += np.delete(gaps < radii, [a, b]).any()
    return hidden


def test_no_small_drawing_hides_an_edge_behind_a_node():
    graphs = [as_graph(graph) for graph in nx.graph_atlas_g()[20::40]]
    graphs += [rs.sample(name) for name in ("hub-and-dead-end", "seven-nodes", "karate")]
    assert [graph for graph in graphs if hidden_edges(graph)] == []


def test_a_small_component_keeps_its_shape():
    graph = rs.sample("hub-and-dead-end")
    sides = pdist(lay_out(graph).points[graph.rows(["a6", "b6", "c6"])])
    assert sides.max() < 1.5 * sides.min()  # On a straight line it would be twice.


def drawn_places(figure):
    nodes = [trace for trace in figure.data if trace.customdata is not None]
    return {name: (x, y) for t in nodes for name, x, y in zip(t.text, t.x, t.y, strict=True)}


def with_attributes(graph, **columns):
    return replace(as_graph(graph), attributes=pd.DataFrame(columns))


def test_nodes_lie_at_their_longitude_and_latitude_across_the_date_line():
    graph = with_attributes(
        nx.path_graph("abcde"), Lat=[60, 60, 61, 59, None], lon=[179, -179, 180, 180, None]
    )
    figure = rs.plots.graph_figure(graph)
    a, b, c, d, e = map(drawn_places(figure).get, "abcde")
    assert np.subtract([b, c], [a, d]) == pytest.approx(np.array([[1, 0], [0, 2]]), abs=1e-5)
    assert e[1] < d[1]
    assert "1 node with no place" in figure.layout.meta["caption"]
    assert drawn_places(rs.plots.graph_figure(graph, layout="links")) != drawn_places(figure)


def test_x_and_y_are_places_only_if_they_are_numbers_for_most_nodes():
    path = nx.path_graph("abc")
    graph = with_attributes(path, x=[1e7, 1e7 + 0.5, 1e7], y=[0, 0, 2])
    assert drawn_places(rs.plots.graph_figure(graph)) == {"a": (0, 0), "b": (0.5, 0), "c": (0, 2)}
    for x in (["u", "v", "w"], [1, None, 2]):
        with pytest.raises(rs.InputError, match="no layout 'places'"):
            rs.plots.graph_figure(with_attributes(path, x=x, y=[0, 1, 2]), layout="places")


@pytest.mark.parametrize("directed", [False, True])
def test_a_dense_graph_is_its_matrix_in_the_order_of_its_colours(directed):
    network = nx.gnp_random_graph(100, 0.6, 0, directed)
    graph = with_attributes(network, side=["b", "a"] * 50)
    figure = rs.plots.graph_figure(graph, colour_by="side")
    places = drawn_places(figure)
    order = sorted(network, key=lambda node: -places[str(node)][1])
    assert [node % 2 for node in order] == [1] * 50 + [0] * 50
    assert (np.isfinite(figure.data[0].z) == nx.to_numpy_array(network, order)).all()
    assert layout_kinds(as_graph(nx.complete_graph(20)))[0] == "links"


@pytest.mark.parametrize("layout", ["links", "matrix"])
def test_each_relation_has_a_colour_and_a_line_of_its_own(layout):
    table = b"source,target,relation\na,b,kin\na,b,work\nb,c,work\nc,d,work"
    figure = rs.plots.graph_figure(rs.read_graph(table), layout=layout)
    keys = {t.name: t.line.color for t in figure.data if t.meta == {"relation": True}}
    assert list(keys) == ["kin", "work"] and len(set(keys.values())) == 2
    if layout == "matrix":
        cells = next(trace.z for trace in figure.data if trace.type == "heatmap")
        assert [(cells == shade).sum() for shade in (0, 1)] == [2, 6]
        return
    kin, work = (
        {(x, y) for x, y in zip(t.x, t.y, strict=True) if x == x} for t in figure.data[2:4]
    )
    nodes = drawn_places(figure)
    assert kin & work == {nodes["a"], nodes["b"]}
    assert (len(kin), len(work)) == (3, 5)


def test_a_few_strays_do_not_squash_the_map_and_no_two_ends_share_a_name():
    graph = as_graph(nx.gnm_random_graph(200, 600, 0))
    values = np.random.default_rng(0).normal(size=(200, 2)) * [3, 1]
    assert not rs.plots.map_figure(rs.project(values), graph).layout.shapes
    values[:3] += [[0, 60], [0, 70], [0, 80]]
    figure = rs.plots.map_figure(rs.project(values), graph)
    points = np.array([drawn_places(figure)[str(node)] for node in range(200)])
    assert (np.ptp(points[3:], axis=0) > 0.65 * np.ptp(points, axis=0)).all()
    assert points[3:, 0].max() < points[0, 0] < points[1, 0] < points[2, 0]
    assert "drawn nearer" in figure.layout.meta["caption"]
    traits = pd.DataFrame({"level": values[3:] @ [1, 2]})
    assert traits_along(values[3:], traits, np.arange(197)) == [("", "level"), ("", "")]
