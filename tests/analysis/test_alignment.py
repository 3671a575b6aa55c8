"""Alignment, on shuffled pairs whose true match is known."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

import rolescope as rs
from rolescope.analysis.alignment.align import align_graphs
from rolescope.errors import Cancelled
from rolescope.io.convert import as_graph

SOCIAL = as_graph(nx.powerlaw_cluster_graph(200, 4, 0.4, seed=3))


def test_a_noisy_copy_loses_edges_but_isolates_nobody():
    copy = rs.noisy_copy(SOCIAL, 0.6, seed=1)
    assert copy.edge_count == SOCIAL.edge_count - round(0.6 * SOCIAL.edge_count)
    assert copy.degrees.min() >= 1
    assert copy.nodes != SOCIAL.nodes
    assert (copy.subgraph(copy.rows(SOCIAL.nodes)).adjacency > SOCIAL.adjacency).nnz == 0


def test_noise_on_both_sides_defeats_degree_but_not_alignment():
    a, b = rs.noisy_copy(SOCIAL, 0.15, seed=1), rs.noisy_copy(SOCIAL, 0.15, seed=2)
    table = rs.align(a, b)
    assert list(table) == ["a", "b", "confidence"]
    assert table.a.tolist() == a.nodes
    assert table.b.is_unique
    assert (table.a == table.b).mean() > 0.93
    assert (a.index[np.argsort(a.degrees)] == b.index[np.argsort(b.degrees)]).mean() < 0.15


@pytest.mark.parametrize("larger_first", [False, True])
def test_graphs_of_different_sizes(larger_first):
    part = SOCIAL.subgraph(np.random.default_rng(0).permutation(200)[:170])
    result = align_graphs(*((SOCIAL, part) if larger_first else (part, SOCIAL)))
    assert len(result.table()) == 170
    assert result.accuracy > 0.9


def test_edges_preserved_agrees_with_a_count():
    a, b = nx.gnm_random_graph(30, 70, seed=0), nx.gnm_random_graph(36, 60, seed=1)
    result = align_graphs(as_graph(a), as_graph(b))
    partner = dict(zip(result.table().a, result.table().b, strict=True))
    assert (
        result.edges_preserved == sum(b.has_edge(partner[u], partner[v]) for u, v in a.edges) / 60
    )


@pytest.mark.parametrize(
    "graph",
    [
        nx.barbell_graph(10, 10),
        nx.grid_2d_graph(12, 12),
        nx.cycle_graph(60),
        nx.balanced_tree(2, 5),
        nx.random_regular_graph(3, 80, seed=0),
        nx.disjoint_union_all([nx.path_graph(4), nx.empty_graph(2), *[nx.star_graph(3)] * 3]),
        nx.path_graph(2),
    ],
)
def test_an_exact_copy_keeps_every_edge_however_symmetric(graph):
    assert align_graphs(as_graph(graph), rs.noisy_copy(graph, 0)).edges_preserved == 1


def test_a_match_among_symmetric_nodes_is_a_guess_that_file_order_does_not_help():
    star = nx.star_graph(60)
    table = rs.align(star, star)
    assert table.iloc[0].tolist() == [0, 0, 1]
    assert table.confidence[1:].max() <= 1 / 60
    assert (table.a == table.b).sum() < 8
    assert rs.align(nx.path_graph(80), nx.path_graph(80)).confidence.max() <= 0.5


def test_unrelated_graphs_get_low_confidence():
    a, b = (nx.gnm_random_graph(150, 500, seed=seed) for seed in (0, 1))
    assert rs.align(a, b).confidence.mean() < 0.15


def test_direction_is_used_when_both_graphs_have_it():
    chain = nx.path_graph(9, nx.DiGraph)
    table = rs.align(chain, rs.noisy_copy(chain, 0))
    assert table.a.equals(table.b)
    assert table.confidence.min() > 0.9
    assert rs.align(chain, nx.path_graph(9)).confidence[0] <= 0.5


def test_names_weights_and_loops_play_no_part_and_seeds_repeat():
    a = rs.sample("les-miserables")
    b = rs.noisy_copy(a, 0.1)
    plain = replace(b, nodes=list(range(len(b))), adjacency=b.skeleton)
    first, second = align_graphs(a, b, seed=5), align_graphs(a, plain, seed=5)
    np.testing.assert_array_equal(first.rows_b, second.rows_b)
    np.testing.assert_array_equal(first.confidence, second.confidence)
    assert second.accuracy is None


def test_cancelling_stops_the_search():
    def cancel(share):
        if share > 0.1:
            raise Cancelled

    with pytest.raises(Cancelled):
        rs.align(SOCIAL, SOCIAL, progress=cancel)


def test_graphs_that_cannot_be_aligned_are_refused():
    with pytest.raises(rs.InputError, match="over the limit of 20,000"):
        rs.align(SOCIAL, nx.path_graph(20_001))
    with pytest.raises(rs.InputError, match="no edge"):
        rs.align(nx.empty_graph(3), SOCIAL)


def test_yeast_with_a_quarter_more_edges(data_folder):
    result = align_graphs(rs.load("yeast-0"), rs.noisy_copy(rs.load("yeast-25"), 0))
    assert result.accuracy > 0.7
    assert result.same_name[result.confidence > 0.9].mean() > 0.97
    assert result.confidence.mean() == pytest.approx(result.accuracy, abs=0.05)
