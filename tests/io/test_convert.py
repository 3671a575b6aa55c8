import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import rolescope as rs
from rolescope.io.convert import as_graph


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_networkx_graphs_keep_order_names_weights_and_attributes(kind):
    rng, original = np.random.default_rng(0), kind()
    names = [3, "3", (0, 1), 2.5, "lone"]
    original.add_nodes_from(names, size=1)
    original.nodes[3]["kind"] = "x"
    for u, v in rng.integers(4, size=(15, 2)):
        original.add_edge(names[u], names[v], weight=rng.random())
    graph = as_graph(original)
    assert (graph.nodes, graph.directed) == (names, original.is_directed())
    assert graph.adjacency.toarray() == pytest.approx(nx.to_numpy_array(original))
    assert graph.attributes["size"].tolist() == [1] * 5
    assert graph.attributes["kind"].fillna("").tolist() == ["x", "", "", "", ""]


def test_unweighted_parallel_edges_collapse_and_another_attribute_can_be_the_weight():
    original = nx.MultiGraph([(0, 1, {"km": 2}), (1, 0, {"km": 3})])
    assert as_graph(original).adjacency[0, 1] == 1
    assert rs.read_graph(original, weight="km").adjacency[0, 1] == 5


@pytest.mark.parametrize("form", [sparse.coo_array, sparse.csr_matrix, sparse.lil_array, np.array])
def test_a_matrix_is_directed_only_if_asymmetric(form):
    values = np.array([[0, 2, 0], [2, 1, 3], [0, 3, 0]])
    for matrix, directed in ((values, False), (np.triu(values), True), (values > 0, False)):
        graph = as_graph(form(matrix))
        assert (graph.nodes, graph.directed) == ([0, 1, 2], directed)
        assert (graph.adjacency.toarray() == matrix).all()


def test_the_callers_matrix_is_untouched():
    matrix = sparse.csr_array(([0.0, 1.0, 2.0], [0, 1, 1], [0, 3, 3]), shape=(2, 2))
    assert as_graph(matrix).adjacency.data.tolist() == [3]
    assert matrix.data.tolist() == [0, 1, 2]


def test_pandas_tables():
    table = pd.DataFrame({"km": [2, 3], "to": [2, 3], "from": [1, 2]})
    assert (as_graph(table).nodes, as_graph(table).weighted) == ([1, 2, 3], False)
    assert rs.read_graph(table, weight="km", directed=True).adjacency[1, 2] == 3
    assert as_graph(pd.DataFrame([("a", 7, 2.5)])).adjacency[1, 0] == 2.5
    assert rs.read_graph(pd.DataFrame([(9, "a", "b")]), columns=(1, 2)).nodes == ["a", "b"]
    assert as_graph(nx.to_pandas_adjacency(nx.path_graph("abc"))).edge_count == 2


def test_options_apply_to_a_graph_that_is_already_read():
    graph = rs.read_graph(b"a b 2\nb b 1\nx y 1")
    changed = rs.read_graph(graph, directed=True, self_loops=False, weight=None)
    assert (changed.directed, changed.edge_count, changed.weighted) == (True, 4, False)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("edges.csv", "read_graph"),
        ([(0, 1)], "list is not a graph"),
        (None, "not a graph"),
        (nx.Graph(), "no nodes"),
        (sparse.csr_array((0, 0)), "no nodes"),
        (sparse.csr_array((2, 3)), "square"),
        (np.array([[0, 1j], [1, 0]]), "real numbers"),
        (np.array([[0, np.nan], [1, 0]]), "from '0' to '1' is not a number"),
        (nx.Graph([("a", "b", {"weight": -1})]), "from 'a' to 'b' is negative"),
        (nx.Graph([("a", "b", {"weight": "heavy"})]), "not a number"),
        (pd.DataFrame({"source": ["a"]}), "two columns"),
        (pd.DataFrame({"source": ["a", None], "target": ["b", "a"]}), "missing at row 1"),
        (pd.DataFrame({"source": ["a"], "target": ["b"], "weight": [None]}), "row 0"),
    ],
)
def test_anything_else_is_refused(value, message):
    with pytest.raises(rs.InputError, match=message):
        as_graph(value)
