"""The role signature, against its definition and its invariants."""

import gc
import weakref
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import rolescope as rs
from rolescope.analysis.roles.altered import embed_altered
from rolescope.core import loops
from rolescope.io.convert import as_graph
from rolescope.methods import ppr_context

METHOD = rs.make_method("ppr-context")


def irregular(seed, directed):
    """Weighted and disconnected, with self-loops, isolated nodes and, if directed, sinks."""
    rng = np.random.default_rng(seed)
    ends = rng.integers(0, 36, (2, 60))
    return rs.Graph.from_edges(range(40), *ends, rng.lognormal(0, 2, 60), directed=directed)


def measures(graph, **settings):
    """Undo the scaling of each node's own measures."""
    signature = METHOD.with_params(**settings).embed(graph)
    found = {}
    for each, weight in METHOD.recipe.weights(signature.graph.directed).items():
        centre, spread = signature.units["", each.measure]
        found[each.measure] = signature.table[each.measure] / weight * spread + centre
    return pd.DataFrame(found)


def test_the_columns_follow_their_definition():
    plain = nx.powerlaw_cluster_graph(25, 2, 0.6, seed=0)
    graph, rng = plain.copy(), np.random.default_rng(0)
    nx.set_edge_attributes(graph, {edge: rng.lognormal() for edge in graph.edges}, "weight")
    logs = np.log(rs.ppr_sequences(plain)).mean(axis=1)
    weights = [np.array([edge["weight"] for edge in graph[node].values()]) for node in graph]
    degree = np.array([len(own) for own in weights])

    def around(values, how=np.sum):
        return np.array([how(values[[node, *graph[node]]]) for node in graph])

    expected = {
        "degree": np.log(1 + degree),
        "root degree": np.sqrt(degree),
        "largest neighbour": [np.log1p(degree[list(graph[node])].max()) for node in graph],
        "reach": np.log(degree) - logs[:, 7],
        "triangles": np.log1p([nx.triangles(graph, node) for node in graph]),
        "clustering": [nx.clustering(graph, node) for node in graph],
        "return at 2": logs[:, 1],
        "return at 8": logs[:, 7],
        "persistence": logs[:, 15] - logs[:, 1],
        "late persistence": logs[:, 49] - logs[:, 15],
        "strength": [np.log(own.sum()) for own in weights],
        "edge weight": [np.log(own.mean()) for own in weights],
        "unevenness": [np.log(np.mean(own**2) / own.mean() ** 2) for own in weights],
        "degree within 1 step": np.log(around(1 + degree)),
        "degree within 2 steps": np.log(around(around(1 + degree))),
        "return at 2 received": np.log(around(np.exp(logs[:, 1]) / (1 + degree))),
        "local peak degree": np.log(around(around(1 + degree, np.max))),
    }
    for name, values in expected.items():
        assert measures(graph)[name].to_numpy() == pytest.approx(values), name

    own, table = expected["triangles"], rs.embed(graph, "ppr-context")
    scaled = 3.25 * (own - own.mean()) / np.hypot(own.std(), 0.8)
    assert table["triangles"].to_numpy() == pytest.approx(scaled)
    means = [0.5 * scaled[list(graph[node])].mean() for node in graph]
    assert table["triangles of neighbours"].to_numpy() == pytest.approx(means)


def test_the_measures_of_direction_on_a_food_chain():
    web = nx.DiGraph()
    diets = [("grass", "hare", 5), ("hare", "fox", 3), ("grass", "fox", 1), ("fox", "flea", 1)]
    web.add_weighted_edges_from(diets)
    found = measures(web)
    levels = pd.Series(nx.trophic_levels(web))
    assert found["steps upstream"].to_numpy() == pytest.approx(levels[found.index] - 1)
    assert found["steps downstream"].tolist() == pytest.approx([2 + 5 / 6, 2, 1, 0])
    assert found["level"].is_monotonic_increasing
    assert found.loc["fox", "in-weight"] == pytest.approx(np.log(2))
    assert measures(nx.DiGraph(["ab", "ba", "bc"]))["reciprocity"].tolist() == [1, 0.5, 0]


def test_a_fine_alpha_grid_gives_the_mean_over_all_of_it():
    graph, alphas = nx.lollipop_graph(5, 6), rs.alpha_grid(-4, -1, 0.01)
    logs = np.log(rs.ppr_sequences(graph, alphas)).mean(axis=1)
    assert measures(graph, alphas=alphas)["return at 8"].to_numpy() == pytest.approx(logs[:, 7])


@pytest.mark.parametrize(
    ("loop", "answer"), [(loops.count_triangles, nx.triangles), (loops.peel_cores, nx.core_number)]
)
def test_a_loop_gives_the_same_plain_and_compiled(loop, answer):
    graph = nx.disjoint_union(
        nx.powerlaw_cluster_graph(300, 4, 0.7, seed=0), nx.barbell_graph(9, 3)
    )
    links, expected = as_graph(graph).adjacency, list(answer(graph).values())
    assert links.nnz > loops.PLAIN_ENTRIES
    assert loops.run(loop, links).tolist() == expected
    assert loop(links.indptr.tolist(), links.indices.tolist()).tolist() == expected


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_relabelling_and_scaling_the_weights_change_nothing(seed, directed):
    graph, order = irregular(seed, directed), np.random.default_rng(seed).permutation(40)
    values = METHOD.embed(graph).values
    assert values.shape == (40, 80 if directed else 52)
    assert METHOD.embed(graph.subgraph(order)).values == pytest.approx(values[order], abs=1e-9)
    heavier = replace(graph, adjacency=graph.adjacency * 1e9)
    assert METHOD.embed(heavier).values == pytest.approx(values, abs=1e-9)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("weights", [[1e-300, 1e-300, 1e300], [1e308] * 3])
def test_extreme_weights_give_finite_values(weights, directed):
    graph = rs.Graph.from_edges("abcd", [0, 1, 2], [1, 2, 3], weights, directed=directed)
    assert np.isfinite(METHOD.embed(graph).values).all()


@pytest.mark.parametrize("horizon", [1, 2, 3, 7, 20])
def test_alpha_and_the_horizon_move_the_nodes(horizon):
    graph = nx.lollipop_graph(6, 12)
    usual, shorter = METHOD.embed(graph).values, METHOD.with_params(horizon=horizon)
    assert 1e-3 < np.abs(shorter.embed(graph).values - usual).max() < np.inf
    assert np.abs(METHOD.with_params(alphas=[0.3]).embed(graph).values - usual).max() > 0.1
    kept = METHOD.measure(as_graph(graph), np.arange(18))
    assert shorter.from_returns(as_graph(graph), kept).values == pytest.approx(
        shorter.embed(graph).values
    )


@pytest.mark.parametrize("directed", [False, True])
def test_in_the_same_units_a_far_component_changes_nothing(directed):
    kind = nx.DiGraph if directed else nx.Graph
    graph = kind(list(nx.karate_club_graph().edges(data=True)))
    alone = METHOD.embed(graph)
    both = METHOD.embed(nx.disjoint_union(graph, nx.complete_graph(9, kind)))
    assert both.values[:34] != pytest.approx(alone.values)
    assert embed_altered(alone, both.graph).values[:34] == pytest.approx(alone.values)


@pytest.mark.parametrize("directed", [False, True])
def test_a_slow_graph_is_estimated_and_symmetric_nodes_stay_equal(monkeypatch, directed):
    monkeypatch.setattr(ppr_context.PPRContext, "patience", 1e-6)
    half = nx.gnm_random_graph(400, 1_200, seed=0, directed=directed)
    graph = nx.disjoint_union(half, half)
    rough, exact = METHOD.embed(graph), METHOD.with_params(exact=True).embed(graph)
    assert (rough.basis, exact.basis) == ("estimated", "exact")
    assert rough.notes[0].startswith("Estimated, not exact")
    assert (rough.coordinates[:400] == rough.coordinates[400:]).all()
    assert np.median(rough.distances_to(exact)) < 0.05 * np.sqrt(exact.values.var(axis=0).sum())


def test_nothing_is_kept_past_the_graph():
    graph = irregular(0, directed=True)
    METHOD.embed(graph)
    kept = weakref.ref(graph), weakref.ref(METHOD.walked(graph))
    del graph
    gc.collect()
    assert [each() for each in kept] == [None, None]


def test_direction_and_weight_tell_apart_nodes_that_are_otherwise_alike():
    for graph in (
        rs.Graph.from_edges("abc", [0, 1], [1, 2], directed=True),
        rs.Graph.from_edges("abc", [0, 1], [1, 2], [1, 5]),
    ):
        first, _, last = METHOD.embed(graph).values
        assert np.linalg.norm(first - last) > 0.5


def test_it_learns_who_sends_and_who_receives():
    rng = np.random.default_rng(0)
    sending, receiving = rng.lognormal(0, 1, (2, 300))
    flows = sparse.csr_array(rng.poisson(np.outer(sending, receiving) / 40).astype(float))
    result = rs.classify(
        flows, 2 * (sending > 1) + (receiving > 1), protocol=rs.Protocol(splits=10)
    )
    assert result.scores.accuracy.mean() > result.baselines[1].accuracy.mean() + 0.15


def test_it_lifts_the_mirror_test_on_the_egonet(data_folder):
    graph = rs.read_graph(data_folder / "facebook348.edgelist")
    context, log = (rs.mirror_test(graph, m, [0.5], repeats=3) for m in ("ppr-context", "ppr-log"))
    assert context.summary()["auc"].item() > log.summary()["auc"].item() + 0.02


@pytest.mark.parametrize("weight", [1, 0.3])
def test_equal_weights_leave_no_rounding_noise_for_a_classifier_to_magnify(weight):
    graph = as_graph(nx.barabasi_albert_graph(300, 3, seed=0))
    table = rs.embed(replace(graph, adjacency=graph.adjacency * weight), "ppr-context")
    assert not table.filter(regex="edge weight|unevenness").to_numpy().any()
