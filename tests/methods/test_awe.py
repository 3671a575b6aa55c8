"""Anonymous walks against the exact enumeration of every walk."""

from collections import Counter

import networkx as nx
import numpy as np
import pytest

from rolescope.methods.awe import AWE
from rolescope.plots import walks

SAMPLES = 200_000
GRAPHS = {
    "house": nx.house_x_graph(),
    "weighted, with a loop": nx.Graph(
        [(0, 1, {"weight": 3}), (0, 2), (1, 2, {"weight": 0.5}), (2, 3), (0, 0)]
    ),
    "directed, with a sink": nx.DiGraph([(0, 1), (1, 0), (1, 2), (2, 0), (2, 3), (0, 2)]),
}


def enumerate_walks(graph, walk, chance=1.0):
    """Yield every anonymous walk of up to 7 nodes that starts with ``walk``, with its chance."""
    ways = {node: data.get("weight", 1) for node, data in graph[walk[-1]].items()}
    if len(walk) == 7 or not ways:
        yield tuple(walk.index(node) + 1 for node in walk), chance
        return
    for node, weight in ways.items():
        yield from enumerate_walks(graph, [*walk, node], chance * weight / sum(ways.values()))


def assert_within_sampling_error(found, exact, draws):
    assert (abs(found - exact) <= 5 * np.sqrt(abs(exact * (1 - exact)) / draws) + 1e-12).all()


@pytest.mark.parametrize("graph", GRAPHS.values(), ids=GRAPHS)
def test_the_tensor_is_equation_1(graph):
    for node in graph:
        mass = np.zeros((6, 6, 7))
        for walk, chance in enumerate_walks(graph, [node]):
            for step in range(len(walk) - 1):
                mass[step, walk[step] - 1, walk[step + 1] - 1] += chance
        totals = np.maximum(mass.sum(axis=2, keepdims=True), 1e-300)
        found = AWE(samples=SAMPLES).transition_tensor(graph, node)
        assert_within_sampling_error(found, mass / totals, SAMPLES * totals)


@pytest.mark.parametrize("graph", GRAPHS.values(), ids=GRAPHS)
def test_walks_occur_with_their_exact_chances(graph):
    exact = Counter()
    for walk, chance in enumerate_walks(graph, [0]):
        exact[walk] += chance
    shares = AWE(samples=50_000).frequent_walks(graph, 0)
    found = shares.to_dict()
    assert set(found) <= set(exact)
    assert shares.is_monotonic_decreasing
    pairs = np.array([(found.get(walk, 0), chance) for walk, chance in exact.items()])
    assert_within_sampling_error(*pairs.T, 50_000)


def test_a_label_is_the_position_of_the_first_visit():
    found = AWE(length=4).frequent_walks(nx.star_graph(2), 0)
    assert set(found.index) == {(1, 2, 1, 2), (1, 2, 1, 4)}


def test_columns_name_their_transitions():
    row = AWE(length=4).fit_transform(nx.DiGraph([(0, 1), (1, 2), (2, 0)])).loc[0]
    ones = ["step=1 from=1 to=2", "step=2 from=2 to=3", "step=3 from=3 to=1"]
    assert row[row > 0].to_dict() == dict.fromkeys(ones, 1.0)


def test_the_figures_hold_the_walks_and_the_tensor():
    graph, awe = nx.house_x_graph(), AWE()
    shares, tensor = awe.frequent_walks(graph, 0), awe.transition_tensor(graph, 0)
    *_, beads, bars = walks.frequent_walks(shares, 3).data
    assert "".join(beads.text) == "".join(str(label) for walk in shares.index[:3] for label in walk)
    assert list(bars.x) == shares.iloc[:3].tolist()
    maps = walks.transition_tensor(tensor).data
    assert [np.sum(each.z) for each in maps] == pytest.approx(tensor.sum(axis=(1, 2)))
