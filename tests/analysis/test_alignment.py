"""Alignment, on shuffled pairs whose true match is known."""

from dataclasses import replace
from itertools import product

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import rolescope as rs
from benchmarks.alignment import hemispheres, worm_halves
from benchmarks.change import halved
from rolescope.analysis.alignment.align import align_graphs
from rolescope.analysis.alignment.fusion import fuse
from rolescope.analysis.alignment.pair import Pair, describe
from rolescope.core.progress import silent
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
    assert not table.attrs["ambiguous"]
    assert (table.a == table.b).mean() > 0.93
    assert (a.index[np.argsort(a.degrees)] == b.index[np.argsort(b.degrees)]).mean() < 0.15


@pytest.mark.parametrize("larger_first", [False, True])
def test_graphs_of_different_sizes(larger_first):
    part = SOCIAL.subgraph(np.random.default_rng(0).permutation(200)[:170])
    result = align_graphs(*((SOCIAL, part) if larger_first else (part, SOCIAL)))
    assert len(result.table) == 170
    assert result.accuracy > 0.9


def test_edges_preserved_agrees_with_a_count():
    a, b = nx.gnm_random_graph(30, 70, seed=0), nx.gnm_random_graph(36, 60, seed=1)
    result = align_graphs(as_graph(a), as_graph(b))
    partner = dict(zip(result.table.a, result.table.b, strict=True))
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


def test_unrelated_graphs_are_called_so_and_not_even_their_hubs_are_a_sure_match():
    table = rs.align(rs.sample("les-miserables"), SOCIAL)
    assert table.attrs["unrelated"]
    assert "seem unrelated" in table.attrs["notes"][0]
    assert "Weights are ignored, since only graph A has them." in table.attrs["notes"]
    assert table.confidence.max() <= 0.3


def test_symmetry_is_not_mistaken_for_being_unrelated():
    result = align_graphs(*[as_graph(nx.grid_2d_graph(6, 6))] * 2)
    assert result.confidence.max() <= 0.25
    assert not result.unrelated
    assert repr(result).startswith("Alignment(36 pairs, confidence 0.1")


def test_a_mirror_image_is_noticed_halves_the_confidence_and_yields_to_known_pairs():
    half = nx.powerlaw_cluster_graph(40, 4, 0.4, seed=1)
    body = nx.disjoint_union(half, half)
    body.add_edges_from((node, node + 40) for node in range(40))
    a, b = (rs.noisy_copy(body, 0.1, seed) for seed in (1, 2))
    table = rs.align(a, b)
    assert (table.a % 40 == table.b % 40).mean() > 0.9
    assert 0.3 < table.confidence.mean() < 0.7
    assert table.attrs["ambiguous"]
    assert "mirror image" in table.attrs["notes"][0]
    guided = align_graphs(a, b, known={node: node for node in range(4)})
    assert guided.accuracy > 0.9
    assert guided.mean_confidence > 0.85
    assert not guided.doubts


def test_a_worm_dealt_into_two_is_never_sure_of_its_left_and_right(data_folder):
    worm = rs.read_graph(data_folder.parent / "roles" / "worm.csv")
    dealt = align_graphs(*halved(worm, 20)[:2])
    assert dealt.ambiguous
    assert dealt.confidence.max() <= 0.5
    close = align_graphs(*(rs.noisy_copy(worm, 0.1, seed) for seed in (0, 1)))
    assert min(close.accuracy, close.mean_confidence) > 0.95


def test_nearly_interchangeable_cells_get_the_confidence_that_they_deserve():
    result = align_graphs(*hemispheres(150, seed=0))
    assert result.accuracy > 0.5
    assert result.mean_confidence == pytest.approx(result.accuracy, abs=0.08)


def test_fusing_a_match_with_its_mirror_finds_the_mixture_that_trying_them_all_does():
    body, beats_both = nx.disjoint_union_all([nx.wheel_graph(5)] * 4), 0
    for seed in range(8):
        a, b = (rs.noisy_copy(body, 0.4, seed + side) for side in (0, 10))
        a, b = (graph.subgraph(graph.rows(range(20))) for graph in (a, b))
        sides = (describe(graph, graph.rows([]), False, False, silent) for graph in (a, b))
        flips = np.tile(list(product((0, 10), repeat=10)), 2)
        mixtures = (np.arange(20) + flips) % 20
        fused = fuse(Pair(*sides, False, False), mixtures[0], mixtures[-1])
        ours, theirs = a.adjacency.toarray(), b.adjacency.toarray()
        *kept, found = ((ours * theirs[each][:, each]).sum() for each in (*mixtures, fused))
        assert found == max(kept)
        beats_both += found > max(kept[0], kept[-1])
    assert beats_both


def test_weights_tell_apart_what_edges_cannot_whatever_their_unit():
    starts, ends = np.triu_indices(25, 1)
    weights = np.random.default_rng(0).lognormal(0, 1, (2, len(starts)))
    a, b = (
        rs.Graph.from_edges(range(25), starts, ends, values)
        for values in (weights[0], 1e200 * weights[0] * weights[1] ** 0.3)
    )
    assert align_graphs(a, b).accuracy == 1
    assert align_graphs(a, replace(b, adjacency=b.skeleton)).accuracy < 0.3


def test_two_known_pairs_settle_a_ring_and_do_not_count_as_found():
    ring = as_graph(nx.cycle_graph(40))
    result = align_graphs(ring, rs.noisy_copy(ring, 0), known={0: 0, 1: 1})
    assert result.accuracy == 1
    assert result.mean_confidence > 0.9
    assert result.table.known.tolist() == [True] * 2 + [False] * 38


@pytest.mark.parametrize("larger_first", [False, True])
def test_known_pairs_are_kept_even_against_the_edges(larger_first):
    small, large = nx.star_graph(30), nx.star_graph(40)
    known = [(0, 7), (3, 0), (5, 5)]
    table = rs.align(*((large, small) if larger_first else (small, large)), known=known)
    assert table[table.known].to_numpy()[:, :3].tolist() == [[*pair, 1] for pair in known]
    assert table.b.is_unique


@pytest.mark.parametrize(
    "known",
    [
        b"a,b,confidence\n0,3,0.9\n1,2,1\n",
        b"0 3\n1 2\n0 3\n",
        pd.DataFrame({"left": [0, 1], "right": [3, 2]}),
        pd.Series({0: 3, 1: 2}),
    ],
)
def test_known_pairs_come_in_any_usual_form(known):
    table = rs.align(nx.path_graph(4), nx.path_graph(4), known=known)
    assert table.b.tolist() == [3, 2, 1, 0]
    assert table.known.tolist() == [True, True, False, False]


@pytest.mark.parametrize(
    ("known", "message"),
    [
        ({0: 9}, "'9', which is not in graph B"),
        ([(0, 1), (2, 1)], "'1' of graph B is in 2 known pairs"),
        ([0, 1], "Give the known pairs as in"),
    ],
)
def test_known_pairs_that_cannot_hold_are_refused(known, message):
    with pytest.raises(rs.InputError, match=message):
        rs.align(nx.path_graph(4), nx.path_graph(4), known=known)


def test_direction_is_used_when_both_graphs_have_it():
    chain = nx.path_graph(9, nx.DiGraph)
    table = rs.align(chain, rs.noisy_copy(chain, 0))
    assert table.a.equals(table.b)
    assert table.confidence.min() > 0.9
    assert rs.align(chain, nx.path_graph(9)).confidence[0] <= 0.5


def test_names_play_no_part_and_seeds_repeat():
    a = rs.sample("les-miserables")
    b = rs.noisy_copy(a, 0.1)
    plain = replace(b, nodes=list(range(len(b))))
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


def test_the_worms_halves_get_the_confidence_that_they_deserve(data_folder):
    result = align_graphs(*worm_halves(0))
    assert result.accuracy > 0.85
    assert result.mean_confidence == pytest.approx(result.accuracy, abs=0.08)


def test_yeast_with_a_quarter_more_edges(data_folder):
    result = align_graphs(rs.load("yeast-0"), rs.noisy_copy(rs.load("yeast-25"), 0))
    assert result.accuracy > 0.7
    assert result.same_name[result.confidence > 0.9].mean() > 0.97
    assert result.confidence.mean() == pytest.approx(result.accuracy, abs=0.05)
