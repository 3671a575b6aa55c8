"""What every method in the registry promises."""

import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, replace

import networkx as nx
import numpy as np
import pytest
import torch
from scipy import sparse

import rolescope as rs
from rolescope.core.graph import Graph
from rolescope.errors import Cancelled
from rolescope.methods.registry import METHODS, make_method

QUICK = {"dimensions": 8, "steps": 4, "epochs": 2, "walk_length": 20, "samples": 50, "batch": 16}
SYMMETRIC = ["ppr", "ppr-log", "ppr-context", "degree", "graphwave", "rolx", "graphsage"]

SOURCES, TARGETS = np.transpose(nx.karate_club_graph().edges)
NAMES = [f"n{number}" for number in range(34)]
PLAIN = Graph.from_edges(NAMES, SOURCES, TARGETS)
WEIGHTS = np.random.default_rng(0).integers(1, 9, len(SOURCES))
WEIGHTED = Graph.from_edges(NAMES, SOURCES, TARGETS, WEIGHTS)
DIRECTED = Graph.from_edges(NAMES, SOURCES, TARGETS, directed=True)
AWKWARD = {
    "one node": nx.empty_graph(1),
    "one loop": nx.Graph([(0, 0)]),
    "no edges": nx.empty_graph(3),
    "one edge": nx.path_graph(2),
    "one arc": nx.DiGraph([(0, 1)]),
    "star": nx.star_graph(40),
    "complete": nx.complete_graph(6),
    "disconnected": nx.disjoint_union_all([nx.cycle_graph(5), nx.empty_graph(1), nx.path_graph(2)]),
    "tuples for names": nx.grid_2d_graph(2, 3),
    "sinks and loops": Graph.from_edges(
        "abcd", [0, 0, 1, 3], [1, 2, 1, 0], [1, 2, 3, 4], directed=True
    ),
    "extreme weights": Graph.from_edges("abcde", [0, 1, 2, 2], [1, 2, 3, 4], [1e-30, 1, 1e30, 2]),
}


def quick(name, **settings):
    known = {item.name for item in fields(METHODS[name])}
    return make_method(name, **{key: QUICK[key] for key in known & set(QUICK)} | settings)


@pytest.fixture(params=list(METHODS))
def method(request):
    return quick(request.param)


@pytest.mark.parametrize("graph", AWKWARD.values(), ids=AWKWARD)
def test_awkward_graphs_give_one_finite_row_a_node(method, graph):
    table = method.fit_transform(graph)
    assert table.index.tolist() == list(graph.nodes)
    assert table.shape[1] > 0
    assert table.columns.is_unique
    assert (table.dtypes == np.float64).all()
    assert np.isfinite(table.to_numpy()).all()
    assert table.equals(method.fit_transform(graph))


def test_equal_seeds_give_equal_results_whatever_else_runs(method):
    alone = method.fit_transform(WEIGHTED)
    with ThreadPoolExecutor(4) as pool:
        runs = [replace(method, seed=seed).fit_transform for seed in (0, 1, 0, 2)]
        first, _, second, _ = pool.map(lambda run: run(WEIGHTED), runs)
    assert alone.equals(first)
    assert alone.equals(second)


@pytest.mark.parametrize("name", sorted(set(METHODS) - {*SYMMETRIC[:-1], "laplacian-eigenmaps"}))
def test_another_seed_gives_another_result(name):
    assert not quick(name).fit_transform(PLAIN).equals(quick(name, seed=1).fit_transform(PLAIN))


def test_global_state_and_the_graph_are_left_alone(method):
    def state():
        legacy = np.random.get_state()  # noqa: NPY002
        generators = (
            random.getstate(),
            legacy[1].tolist(),
            legacy[2],
            torch.get_rng_state().tolist(),
        )
        return generators, torch.get_num_threads(), WEIGHTED.adjacency.toarray().tolist()

    before = state()
    method.fit_transform(WEIGHTED)
    assert state() == before


def test_direction_and_weights_are_used_or_else_it_says_so(method):
    plain = method.fit_transform(PLAIN)
    assert [note for note in plain.attrs["notes"] if note != f"Embedded by {method.label}."] == []
    for graph, word, used in [
        (DIRECTED, "direction", method.uses_direction),
        (WEIGHTED, "weights", method.uses_weights),
    ]:
        table = method.fit_transform(graph)
        assert table.equals(plain) != used
        assert used or word in table.attrs["notes"][0]


def test_the_unit_of_weight_does_not_matter(method):
    scaled = Graph.from_edges(NAMES, SOURCES, TARGETS, WEIGHTS * 1024.0)
    assert np.allclose(method.fit_transform(scaled), method.fit_transform(WEIGHTED))


def test_chosen_nodes_get_their_rows_of_the_whole(method):
    whole, chosen = method.fit_transform(PLAIN), ["n30", "n2", "n30"]
    some = method.fit_transform(PLAIN, nodes=chosen)
    assert some.index.tolist() == chosen
    assert np.allclose(some, whole.loc[chosen], rtol=1e-9, atol=1e-12)
    assert method.fit_transform(PLAIN, nodes=[]).shape == (0, whole.shape[1])


def test_progress_rises_to_one_and_can_cancel(method):
    shares = []
    method.fit_transform(PLAIN, progress=shares.append)
    assert np.diff([0, *shares]).min() >= -1e-12
    assert shares[-1] == pytest.approx(1)

    def cancel(share):
        if share >= 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        method.fit_transform(PLAIN, progress=cancel)


def test_the_forecast_grows_with_the_graph(method):
    large = Graph.from_edges(range(5000), np.arange(4999), np.arange(1, 5000))
    assert 0 <= method.expected_seconds(PLAIN) < method.expected_seconds(large) < np.inf


def test_settings_out_of_range_are_refused_by_name(method):
    for item in fields(method):
        for value in (
            (item.metadata["high"] + 1, float("nan"), "3") if "high" in item.metadata else ()
        ):
            with pytest.raises(rs.InputError, match=item.name):
                replace(method, **{item.name: value})


@pytest.mark.parametrize("name", SYMMETRIC)
def test_symmetric_nodes_are_identical_and_others_are_not(name):
    rows = quick(name).embed(rs.generate("barbell")).coordinates
    assert (rows == rows[::-1]).all()
    assert len(np.unique(rows, axis=0)) >= 3


@pytest.mark.parametrize("name", ["deepwalk", "node2vec", "struc2vec", "awe+struc2vec"])
def test_a_job_too_large_for_memory_is_refused_before_it_starts(name):
    graph = sparse.eye_array(10_000, format="csr")
    with pytest.raises(rs.InputError, match=r"memory .* over the limit"):
        rs.embed(graph, name, walks=1000, walk_length=1000)


def printed_by(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stdout.split())


def test_the_registry_is_light_and_works_without_the_neural_extra():
    script = """
import sys
sys.modules["torch_geometric"] = None
import rolescope as rs
from rolescope.methods.registry import METHODS
assert not {"numba", "sklearn", "gensim", "networkx", "torch"} & set(sys.modules)
for name in METHODS:
    settings = {"epochs": 1} if hasattr(METHODS[name], "epochs") else {}
    try:
        rs.embed(rs.Graph.from_edges("abc", [0, 1], [1, 2]), name, **settings)
    except rs.InputError as error:
        assert '-m pip install "torch-geometric' in str(error)
        print(name)
"""
    assert printed_by(script) == {"awe-set2vec", "awe+struc2vec", "graphsage"}


def test_all_methods_can_start_at_once_in_a_fresh_process():
    script = """
from concurrent.futures import ThreadPoolExecutor
from rolescope.core.graph import Graph
from rolescope.methods.registry import METHODS, embed
def run(name):
    settings = {key: 1 for key in ("steps", "epochs") if hasattr(METHODS[name], key)}
    embed(Graph.from_edges("abc", [0, 1], [1, 2]), name, **settings)
    return name
print(*ThreadPoolExecutor(len(METHODS)).map(run, METHODS))
"""
    assert printed_by(script) == set(METHODS)
