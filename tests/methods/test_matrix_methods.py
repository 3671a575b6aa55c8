"""GraphWave, Laplacian eigenmaps and graph factorisation against dense linear algebra."""

import tracemalloc

import networkx as nx
import numpy as np
import pytest
from scipy import linalg, optimize

import rolescope as rs
from rolescope.io.convert import as_graph

KARATE = nx.karate_club_graph()  # It has weights.


@pytest.mark.parametrize(
    "graph", [KARATE, nx.disjoint_union(nx.random_labeled_tree(150, seed=0), nx.empty_graph(1))]
)
def test_graphwave_is_the_characteristic_function_of_the_heat_kernel(graph):
    laplacian = nx.normalized_laplacian_matrix(graph).toarray()
    columns = []
    for retained in (0.95, 0.8):
        heat = linalg.expm(np.log(retained) * np.sqrt(len(graph) / 2) * laplacian)
        for t in np.linspace(0, 100, 25):
            columns += [np.cos(t * heat).mean(axis=0), np.sin(t * heat).mean(axis=0)]
    assert np.allclose(rs.embed(graph, "graphwave"), np.transpose(columns), rtol=0, atol=1e-8)


def test_graphwave_holds_no_square_matrix():
    graph = as_graph(nx.cycle_graph(2000))
    rs.embed(graph, "graphwave", nodes=[0])
    tracemalloc.start()
    rs.embed(graph, "graphwave", points=2)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 8 * 2000**2 / 4


@pytest.mark.parametrize(
    "graph",
    [
        KARATE,
        nx.star_graph(50),
        nx.path_graph(1600),
        nx.barabasi_albert_graph(1600, 2, seed=0),
        nx.hypercube_graph(11),
    ],
    ids=["dense", "repeated eigenvalues", "narrow", "wide", "wide and repeated"],
)
def test_eigenmaps_solve_the_generalised_eigenproblem(graph, monkeypatch):
    monkeypatch.setattr("rolescope.methods.eigenmaps._NARROW_WORK", 1e6)
    laplacian = nx.laplacian_matrix(graph).toarray()
    degrees = np.diag(laplacian)[:, None]
    values = linalg.eigvalsh(nx.normalized_laplacian_matrix(graph).toarray())[1:17]
    found = rs.embed(graph, "laplacian-eigenmaps").to_numpy()
    assert np.allclose(laplacian @ found, degrees * found * values, atol=1e-5)
    assert np.allclose(found.T @ (degrees * found) / degrees.sum(), np.eye(16))


def test_eigenmaps_solve_each_component_alone():
    together = rs.embed(nx.disjoint_union(nx.path_graph(2), KARATE), "laplacian-eigenmaps")
    assert np.allclose(together.iloc[2:], rs.embed(KARATE, "laplacian-eigenmaps"))
    assert np.allclose(abs(together.iloc[:2]), np.eye(16)[0])


def test_factorisation_reaches_the_minimum_that_lbfgs_finds():
    weights = nx.to_numpy_array(KARATE) / 7

    def objective(flat):
        vectors = flat.reshape(34, 8)
        errors = (vectors @ vectors.T - weights) * (weights > 0)
        gradient = errors @ vectors + 0.1 * vectors
        return (errors**2).sum() / 4 + 0.05 * flat @ flat, gradient.ravel()

    start = np.random.default_rng(0).normal(size=34 * 8)
    best = optimize.minimize(objective, start, jac=True, method="L-BFGS-B").fun
    found = rs.embed(KARATE, "graph-factorization", dimensions=8, epochs=1000).to_numpy()
    assert objective(found.ravel())[0] == pytest.approx(best, rel=0.01)


def test_degree_is_logged():
    expected = np.log([1 + degree for _, degree in KARATE.degree])
    assert np.allclose(rs.embed(KARATE, "degree")["log degree"], expected)
