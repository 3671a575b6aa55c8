"""struc2vec against a slow, literal reading of its paper."""

import math
from collections import Counter
from functools import cache

import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import cdist

import rolescope as rs
from rolescope.io.convert import as_graph
from rolescope.methods.kernels.rings import warp
from rolescope.methods.struc2vec import Struc2Vec

GRAPH = nx.disjoint_union(nx.barabasi_albert_graph(30, 2, seed=1), nx.path_graph(3))


def dtw(a, b):
    @cache
    def best(i, j):
        if i < 0 or j < 0:
            return 0 if i == j else math.inf
        (x, xs), (y, ys) = a[i], b[j]
        cost = (max(x, y) / min(x, y) - 1) * max(xs, ys)
        return cost + min(best(i - 1, j), best(i, j - 1), best(i - 1, j - 1))

    return best(len(a) - 1, len(b) - 1)


def ring(node, k):
    degrees = (GRAPH.degree[other] for other in nx.descendants_at_distance(GRAPH, node, k))
    return sorted(Counter(degrees).items())


def distance(u, v, k):
    if not (ring(u, k) and ring(v, k)):
        return math.inf
    return dtw(ring(u, k), ring(v, k)) + (distance(u, v, k - 1) if k else 0)


def test_time_warping_is_exact():
    rng = np.random.default_rng(0)
    for n, m in [(1, 1), (1, 9), (9, 1), *rng.integers(1, 70, (30, 2))]:
        a, b = rng.integers(1, 50, (2, n)).astype(float), rng.integers(1, 50, (2, m)).astype(float)
        assert warp(*a, *b) == pytest.approx(dtw(a.T, b.T))


def test_distances_follow_the_recurrence():
    pairs, found = Struc2Vec().distances(as_graph(GRAPH))
    expected = [[distance(u, v, k) for u, v in pairs.T.tolist()] for k in range(6)]
    assert np.allclose(found, expected)
    assert np.isinf(found).any()


def test_a_node_is_compared_only_with_those_nearest_in_degree():
    pairs, _ = Struc2Vec().distances(as_graph(GRAPH))
    compared, degrees = nx.Graph(pairs.T.tolist()), np.array([GRAPH.degree[u] for u in GRAPH])
    assert compared.number_of_edges() == pairs.shape[1]
    assert {degree for _, degree in compared.degree} == set(range(6, 13))  # log2(33) rounds to 6.
    for u in GRAPH:
        near = degrees[list(compared[u])]
        between = np.flatnonzero((near.min() < degrees) & (degrees < near.max()))
        assert set(between) <= {u, *compared[u]}


def test_the_multilayer_graph_has_the_papers_probabilities():
    method, count = Struc2Vec(layers=4), len(GRAPH)
    pairs, distances = method.distances(as_graph(GRAPH))
    weights = np.zeros((6, count, count))
    for k, f in enumerate(distances):
        weights[k, pairs[0], pairs[1]] = weights[k, pairs[1], pairs[0]] = np.exp(-f)
    expected = np.zeros((6, count, 6, count))
    for k, u in np.argwhere(weights.any(axis=2)):
        heavy = (weights[k, u] > weights[k][weights[k] > 0].mean()).sum()
        up, down = math.log(heavy + math.e) * weights[k + 1, u].any(), float(k > 0)
        expected[k, u, k] = 0.3 * weights[k, u] / weights[k, u].sum()
        expected[k, u, k + 1, u] = 0.7 * up / (up + down)
        expected[k, u, k - 1, u] = 0.7 * down / (up + down)
    found = method.multilayer(as_graph(GRAPH)).toarray()
    assert np.allclose(found, expected[:5, :, :5].reshape(found.shape))


def test_walks_record_only_the_steps_within_a_layer():
    method, count = Struc2Vec(walks=1000, walk_length=2), len(GRAPH)
    steps = method.multilayer(as_graph(GRAPH)).toarray()
    between = steps * np.tile(np.eye(count), (6, 6))
    first = np.linalg.solve(np.eye(len(steps)) - between, steps - between)[:count]
    exact = first.reshape(count, 6, count).sum(axis=1)
    seen = np.zeros((count, count))
    np.add.at(seen, tuple(method.sample_walks(as_graph(GRAPH)).T), 1 / 1000)
    assert (abs(seen - exact) <= 5 * np.sqrt(exact / 1000) + 0.002).all()


@pytest.mark.parametrize(("name", "finds_roles"), [("struc2vec", True), ("deepwalk", False)])
def test_the_nearest_node_has_the_same_role(name, finds_roles):
    graph = rs.generate("house")
    roles, values = graph.attributes["true role"].to_numpy(), rs.embed(graph, name).to_numpy()
    share = np.mean(roles[np.argsort(cdist(values, values))[:, 1]] == roles)
    assert share > 0.95 if finds_roles else share < 0.7
