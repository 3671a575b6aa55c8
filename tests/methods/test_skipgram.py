"""node2vec's and DeepWalk's walks against their definitions, and what skip-gram makes of them."""

import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import chi2, chisquare

import rolescope as rs
from rolescope.io.convert import as_graph
from rolescope.methods.registry import make_method


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    ("name", "bias"),
    [("deepwalk", {}), ("node2vec", {"p": 0.25, "q": 4}), ("node2vec", {"p": 2, "q": 0.5})],
)
def test_two_steps_follow_the_papers_law(name, bias, directed):
    graph = nx.gnp_random_graph(8, 0.5, seed=3, directed=directed)
    for number, edge in enumerate(graph.edges):
        graph.edges[edge]["weight"] = 1 + number % 3
    walks = make_method(name, walks=1000, walk_length=30, **bias).sample_walks(as_graph(graph))
    triples = np.lib.stride_tricks.sliding_window_view(walks, 3, axis=1).reshape(-1, 3)
    seen = np.zeros((8, 8, 8), int)
    np.add.at(seen, tuple(triples.T), 1)
    assert walks.min() >= 0
    assert all(graph.has_edge(v, x) for _, v, x in np.argwhere(seen))
    misfit = freedom = 0
    for t, v in nx.DiGraph(graph).edges:
        divisor = dict.fromkeys(graph[t], 1) | {t: bias.get("p", 1)}
        law = np.array([graph[v][x]["weight"] / divisor.get(x, bias.get("q", 1)) for x in graph[v]])
        counts = seen[t, v, list(graph[v])]
        misfit += chisquare(counts, law / law.sum() * counts.sum()).statistic
        freedom += len(law) - 1
    assert chi2.sf(misfit, freedom) > 1e-4


def test_every_node_starts_its_walks_and_a_dead_end_stops_them():
    graph = as_graph(nx.path_graph(3, nx.DiGraph))
    walks = make_method("deepwalk", walks=2, walk_length=4).sample_walks(graph)
    assert sorted(walks.tolist()) == sorted(2 * [[0, 1, 2, -1], [1, 2, -1, -1], [2, -1, -1, -1]])


@pytest.mark.parametrize("name", ["deepwalk", "node2vec", "graph-factorization"])
def test_nearest_nodes_share_a_community(name):
    graph = nx.planted_partition_graph(4, 20, 0.5, 0.01, seed=0)
    values = rs.embed(graph, name, dimensions=16).to_numpy()
    nearest = np.argsort(cdist(values, values))[:, 1]
    assert np.mean(nearest // 20 == np.arange(80) // 20) > 0.8  # Chance is 0.25.
