"""The edges between roles, against brute force and against rewired graphs."""

from itertools import product

import networkx as nx
import numpy as np
import pytest

import rolescope as rs
from rolescope.analysis.roles import blocks
from rolescope.analysis.roles.altered import rewired


def uneven(directed, density):
    rng = np.random.default_rng(0)
    odds = np.exp(rng.normal(size=(60, 1)) + rng.normal(size=60) + density)
    ends = np.nonzero(rng.random((60, 60)) < odds / (1 + odds))
    return rs.Graph.from_edges(
        range(60), *ends, rng.integers(1, 9, len(ends[0])), directed=directed
    )


@pytest.mark.parametrize("directed", [False, True])
def test_edges_possible_edges_and_weight_are_counted(directed):
    graph = uneven(directed, -2)
    report, matrix = rs.find_roles(graph, 3), graph.adjacency.toarray()
    assert graph.loop_count
    for first, second in product(range(3), repeat=2):
        pairs = product(np.flatnonzero(report.own == first), np.flatnonzero(report.own == second))
        pairs = {pair if directed else tuple(sorted(pair)) for pair in pairs}
        weights = np.array([matrix[pair] for pair in pairs])
        row = report.blocks.loc[(first + 1, second + 1)]
        assert row[["edges", "possible", "weight"]].tolist() == [
            np.count_nonzero(weights),
            len(pairs),
            weights.sum(),
        ]


@pytest.mark.parametrize(
    "graph",
    [
        uneven(False, -2.5),
        uneven(False, 1),
        uneven(True, 2.5),
        nx.bipartite.gnmk_random_graph(50, 20, 400, seed=0),
    ],
)
def test_expected_edges_are_those_that_rewiring_gives(graph):
    report = rs.find_roles(graph, 4)
    table, count = report.blocks, len(report.names)
    copies = [
        blocks.edge_counts(rewired(report.graph, seed), report.own, count)[0] for seed in range(20)
    ]
    assert (table.expected <= table.possible).all()
    np.testing.assert_allclose(table.expected, np.mean(copies, axis=0).ravel(), rtol=0.06, atol=3)


def test_nearly_equal_degrees_may_share_a_class(monkeypatch):
    report = rs.find_roles(uneven(True, -1), 3)
    monkeypatch.setattr(blocks, "MOST_CLASSES", 40)
    rough = blocks.block_table(report.graph, report.own, 3)
    monkeypatch.undo()
    assert not rough.expected.equals(report.blocks.expected)
    np.testing.assert_allclose(rough.expected, report.blocks.expected, rtol=0.05)


@pytest.mark.parametrize("directed", [False, True])
def test_rewiring_mixes_where_nearly_every_edge_exists(directed):
    graph = rs.Graph.from_edges(
        range(60),
        *np.transpose(nx.gnp_random_graph(60, 0.95, 0, directed).edges),
        directed=directed,
    )
    before, after = (each.adjacency.toarray() == 0 for each in (graph, rewired(graph, 0)))
    np.fill_diagonal(before, False)
    assert after.sum() - 60 == before.sum()
    assert (before & after).sum() < 0.2 * before.sum()


def test_the_figure_shows_density_or_weight():
    report = rs.find_roles(rs.sample("les-miserables"), 3)
    table = report.blocks
    density, weight = (
        report.plot("connections", shade=shade).data[0].z for shade in ("density", "weight")
    )
    np.testing.assert_allclose(np.ravel(density), table.edges / table.possible, rtol=1e-6)
    assert np.triu(weight).sum() == pytest.approx(1)
