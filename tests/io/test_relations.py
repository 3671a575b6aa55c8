"""Several kinds of tie on the same nodes: read, switched, cut down and saved."""

import io
import pickle
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import rolescope as rs
from rolescope.core.limits import MAX_RELATIONS
from tests.io.test_tables import edges

TIES = b"source,target,relation\na,b,helps\nb,c,helps\nb,a,likes\na,b,likes\nc,d,likes\n"


def by_relation(graph):
    return {name: edges(rs.graph_bytes(part, "csv")) for name, part in graph.relations.items()}


def random_relations(seed, directed, weighted):
    rng, names = np.random.default_rng(seed), ["=likes", "none yet", 'a "b", <c>', "007"]
    parts = {}
    for name, size in zip(names, (12, 0, 20, 3), strict=True):
        weights = rng.integers(1, 4, size) if weighted else None
        ends = rng.integers(9, size=(2, size))
        parts[name] = rs.Graph.from_edges("abcdefghij", *ends, weights, directed=directed)
    return rs.Graph.from_relations(parts)


@pytest.mark.parametrize("heading", [b"relation", b"Layer"])
def test_a_headed_column_keeps_its_relations(heading):
    graph = rs.read_graph(TIES.replace(b"relation", heading), directed=True)
    assert by_relation(graph) == {"helps": "a>b b>c d", "likes": "a>b b>a c>d"}
    assert (graph.edge_count, graph.weighted) == (4, False)


def test_any_other_column_does_on_request_which_a_note_offers():
    merged = rs.read_graph(text := TIES.replace(b"relation", b"kind"))
    assert not merged.relations and "use relation='kind'" in " ".join(merged.notes)
    assert list(rs.read_graph(text, relation="kind").relations) == ["helps", "likes"]
    assert rs.read_graph(TIES, relation=None).fingerprint == merged.fingerprint


def test_switching_a_relation_off_keeps_the_nodes():
    assert edges(TIES, relations=["helps"]) == "a-b b-c d"
    assert list(rs.read_graph(rs.read_graph(TIES), relations="likes").relations) == ["likes"]
    with pytest.raises(rs.InputError, match="Choose from 'helps' and 'likes'"):
        rs.read_graph(TIES, relations=["owes"])


def test_tables_and_multigraphs_keep_relations():
    table = pd.read_csv(io.BytesIO(TIES))
    many = nx.from_pandas_edgelist(table, edge_attr=True, create_using=nx.MultiGraph)
    for source in (table, many, rs.read_graph(TIES).to_networkx()):
        assert by_relation(rs.read_graph(source)) == by_relation(rs.read_graph(TIES))


def test_layer_zero_of_a_complete_graph_is_a_relation_and_no_missing_tie():
    rows = [f"n{u},n{v},{(u + v) % 2}" for u in range(6) for v in range(u)]
    graph = rs.read_graph("\n".join(["from,to,layer", *rows]).encode())
    for found in (graph, rs.read_graph(rs.graph_bytes(graph, "csv"))):
        assert {name: part.edge_count for name, part in found.relations.items()} == {"1": 9, "0": 6}


def test_too_many_relations_are_merged_unless_they_were_asked_for():
    rows = "".join(f"n{at},n{at + 1},r{at}\n" for at in range(MAX_RELATIONS + 1))
    merged = rs.read_graph(text := f"source,target,relation\n{rows}".encode())
    assert not merged.relations and "the limit is" in merged.notes[0]
    with pytest.raises(rs.InputError, match="over the limit"):
        rs.read_graph(text, relation="relation")


@pytest.mark.parametrize(
    "links",
    ['*Arcs :1 "p"\n1 2\n*Arcs :2 "q"\n2 1', '*Matrix :1 "p"\n0 1\n0 0\n*Matrix :2 "q"\n0 0\n1 0'],
)
def test_pajek_keeps_its_relations(links):
    assert by_relation(rs.read_graph(f"*Vertices 2\n{links}".encode())) == {"p": "1>2", "q": "2>1"}


def npz(**arrays):
    np.savez(file := io.BytesIO(), **arrays)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        b"DL N=2 NM=2\nlabels: 0 1\nmatrix labels: p q\ndata:\n0 2\n0 0\n0 1\n1 0",
        b"DL N=2 NM=2 format=el1 labels embedded\nmatrix labels: p q\ndata:\n0 1 2\n!\n1 0\n0 1",
        npz(p=[[0, 2], [0, 0]], q=[[0, 1], [1, 0]]),
    ],
    ids=["dl", "dl lists", "npz"],
)
def test_several_matrices_are_relations_on_request(data):
    with pytest.raises(rs.InputError, match="use relation='relation'"):
        rs.read_graph(data)
    assert by_relation(rs.read_graph(data, relation="relation")) == {"p": "0>1:2", "q": "0>1 1>0"}


def test_matrices_on_other_nodes_are_no_relations():
    with pytest.raises(rs.InputError, match="other nodes"):
        rs.read_graph(npz(p=np.ones((2, 2)), q=np.ones((3, 3))), relation="relation")


@pytest.mark.parametrize("format", ["graphml", "gexf", "csv"])
@pytest.mark.parametrize(
    ("directed", "weighted"), [(True, True), (True, False), (False, True), (False, False)]
)
def test_saved_relations_read_back_whole(format, directed, weighted):
    graph = random_relations(0, directed, weighted)
    again = rs.read_graph(data := rs.graph_bytes(graph, format))
    again = again.subgraph(again.rows(graph.nodes))
    assert list(again.relations) == list(graph.relations)
    assert again.fingerprint == graph.fingerprint
    if format != "csv":
        theirs = (nx.read_gexf if format == "gexf" else nx.read_graphml)(io.BytesIO(data))
        assert len(theirs.edges) == sum(part.edge_count for part in graph.relations.values())


@pytest.mark.parametrize("seed", range(3))
def test_the_merged_edges_are_always_the_sum_of_the_relations(seed):
    whole = random_relations(seed, seed == 1, weighted=True)
    thinned = whole.with_edges(np.arange(whole.edge_count) % 2 == 0)
    for graph in (whole, thinned, whole.subgraph([5, 1, 3, 8]), pickle.loads(pickle.dumps(whole))):
        total = sum(part.adjacency.toarray() for part in graph.relations.values())
        assert np.array_equal(total, graph.adjacency.toarray())
        assert all(part.nodes == graph.nodes for part in graph.relations.values())
    plain = replace(whole, adjacency=whole.adjacency.copy())
    assert not plain.relations and plain.fingerprint != whole.fingerprint
