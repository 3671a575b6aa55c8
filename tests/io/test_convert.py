import io

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import rolescope as rs
from rolescope.io.convert import as_graph, listing_of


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


def test_a_number_and_its_text_are_one_node():
    graph = as_graph(pd.DataFrame({"from": [1, 2, 3], "to": ["2", "3", "x"]}))
    assert (graph.nodes, graph.edge_count) == (["1", "2", "3", "x"], 3)
    assert "now text" in graph.notes[0]


@pytest.mark.parametrize("names", [[7, 8, 9, 5], list("abcd"), [0, 1, 2, 3], [0, 1, 2]])
@pytest.mark.parametrize("index", [0, None])
@pytest.mark.parametrize("zero", [0, np.nan])
def test_a_matrix_read_back_by_pandas_is_a_matrix(names, index, zero):
    matrix = nx.to_pandas_adjacency(nx.path_graph(names))
    graph = as_graph(pd.read_csv(io.StringIO(matrix.replace(0, zero).to_csv()), index_col=index))
    assert graph.nodes == names
    assert (graph.adjacency.toarray() == matrix.to_numpy()).all()


def test_a_cross_table_has_two_modes():
    graph = as_graph(pd.crosstab(pd.Series(list("aabc")), pd.Series(list("xyyx"))))
    assert (graph.nodes, graph.edge_count) == (list("abcxy"), 4)


def test_a_table_is_judged_as_a_file_is_and_passes_on_its_notes():
    table = pd.DataFrame({"txn": [101, 102, 103], "payer": [1, 2, 1], "payee": [2, 3, 3]})
    table["sent"] = pd.to_datetime(["2024-01-01", "2024-01-02", None])
    table.attrs["notes"] = ["A sample."]
    graph = as_graph(table)
    assert (graph.nodes, graph.weighted) == ([1, 2, 3], False)
    assert graph.notes[0] == "A sample." and "'payer' to 'payee'" in graph.notes[1]
    assert listing_of(table, rs.Reading()).columns["sent"]().to_pylist() == [
        "2024-01-01",
        "2024-01-02",
        "",
    ]


@pytest.mark.parametrize("directed", [False, True])
def test_igraph(directed):
    igraph = pytest.importorskip("igraph")
    original = igraph.Graph(4, [(0, 1), (2, 1)], directed, edge_attrs={"weight": [2.5, None]})
    assert as_graph(original).nodes == [0, 1, 2, 3]
    original.vs["name"], original.vs["size"] = list("abcz"), [4, 3, 2, 1]
    graph = as_graph(original)
    assert (graph.directed, graph.attributes["size"]["z"]) == (directed, 1)
    edges = graph.to_networkx()
    assert (edges["a"]["b"]["weight"], edges["c"]["b"]["weight"], len(edges.edges)) == (2.5, 1, 2)


def test_pytorch_geometric():
    torch, data = pytest.importorskip("torch"), pytest.importorskip("torch_geometric.data")
    ends, weights = torch.tensor([[0, 1, 1], [1, 0, 2]]), torch.tensor([2.0, 2.0, 3.0])
    classes = torch.tensor([5, 6, 7, 8])
    graph = as_graph(data.Data(edge_index=ends, edge_weight=weights, y=classes, num_nodes=4))
    assert (graph.directed, graph.adjacency[1, 2], graph.adjacency[2, 1]) == (True, 3, 0)
    assert graph.attributes["label"].tolist() == [5, 6, 7, 8]
    both_ways = as_graph(data.Data(edge_index=ends[:, :2], num_nodes=2))
    assert (both_ways.directed, both_ways.edge_count) == (False, 1)
    with pytest.raises(rs.InputError, match="outside 0 to 1"):
        as_graph(data.Data(edge_index=ends, num_nodes=2))


def test_edges_with_an_index_of_text_are_no_matrix():
    table = pd.DataFrame({"payer": [1, 2, 1], "payee": [2, 3, 3]}, ["t1", "t2", "t3"])
    assert as_graph(table).nodes == [1, 2, 3]
