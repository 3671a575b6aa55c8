"""ppr-context, against its definition and its invariants."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

import rolescope as rs
from rolescope.io.convert import as_graph
from rolescope.methods.ppr_context import context_features


def irregular(seed, directed):
    """Weighted and disconnected, with self-loops, isolated nodes and, if directed, sinks."""
    rng = np.random.default_rng(seed)
    ends = rng.integers(0, 36, (2, 60))
    return rs.Graph.from_edges(range(40), *ends, rng.lognormal(0, 2, 60), directed=directed)


def test_the_columns_follow_their_definition():
    graph = nx.powerlaw_cluster_graph(25, 2, 0.6, seed=0)
    adjacency = nx.to_numpy_array(graph)
    degree = adjacency.sum(axis=1)
    powers = [np.linalg.matrix_power(adjacency / degree[:, None], k) for k in (2, 4, 8, 16, 32)]
    triangles = np.array([nx.triangles(graph, node) for node in graph])
    own = np.column_stack([1 + degree, 1 + degree, 1 + triangles, *map(np.diag, powers)])

    def pool(values, how=np.sum):
        return np.array([how(values[[node, *graph[node]]], axis=0) for node in graph])

    mean = np.exp(pool(np.log(own), np.mean))
    near = [mean, pool(own), pool(own / (1 + degree[:, None]))]
    far = [pool(pool(own)), pool(mean), pool(pool(own, np.max))]
    weights = np.outer([1, *[1 / 2] * 3, *[1 / 4] * 3], [1, 1 / 2, 1, *0.5 ** np.arange(5)])
    expected = np.log(np.hstack([own, *near, *far])) * weights.ravel()
    assert rs.embed(graph, "ppr-context").to_numpy() == pytest.approx(expected)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_relabelling_and_scaling_the_weights_change_nothing(seed, directed):
    graph, order = irregular(seed, directed), np.random.default_rng(seed).permutation(40)
    features = context_features(graph)
    assert features.shape == (40, 144 if directed else 56)
    assert context_features(graph.subgraph(order)) == pytest.approx(features[order], abs=1e-9)
    heavier = replace(graph, adjacency=graph.adjacency * 1e9)
    assert context_features(heavier) == pytest.approx(features, abs=1e-9)


@pytest.mark.parametrize("weights", [[1e-300, 1e-300, 1e300], [1e308] * 3])
def test_extreme_weights_give_finite_values(weights):
    assert np.isfinite(
        context_features(rs.Graph.from_edges("abcd", [0, 1, 2], [1, 2, 3], weights))
    ).all()


def test_a_far_component_changes_nothing():
    graph = nx.karate_club_graph()
    nx.set_edge_attributes(graph, 1, "weight")
    both = context_features(as_graph(nx.disjoint_union(graph, nx.complete_graph(9))))
    assert both[:34] == pytest.approx(context_features(as_graph(graph)))


def test_direction_and_weight_tell_apart_nodes_that_are_otherwise_alike():
    for graph in (
        rs.Graph.from_edges("abc", [0, 1], [1, 2], directed=True),
        rs.Graph.from_edges("abc", [0, 1], [1, 2], [1, 5]),
    ):
        first, _, last = context_features(graph)
        assert np.linalg.norm(first - last) > 0.5


def test_it_learns_who_sends_and_who_receives():
    rng = np.random.default_rng(0)
    sending, receiving = rng.lognormal(0, 1, (2, 300))
    flows = sparse.csr_array(rng.poisson(np.outer(sending, receiving) / 40).astype(float))
    result = rs.classify(flows, 2 * (sending > 1) + (receiving > 1), protocol=rs.Protocol(splits=3))
    assert result.scores.accuracy.mean() > result.baselines[1].accuracy.mean() + 0.15


def test_it_lifts_the_mirror_test_on_the_egonet(data_folder):
    graph = rs.read_graph(data_folder / "facebook348.edgelist")
    context, log = (rs.mirror_test(graph, m, [0.5], repeats=3) for m in ("ppr-context", "ppr-log"))
    assert context.summary()["auc"].item() > log.summary()["auc"].item() + 0.02
