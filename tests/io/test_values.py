"""Labels, names and weights that must come through as they were meant."""

import io

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

import rolescope as rs
from tests.io.test_cases import CASES
from tests.io.test_tables import edges


def labels(graph):
    return graph.attributes.iloc[:, 0].fillna("none").tolist()


def test_a_blank_does_not_make_a_column_the_key():
    path = CASES / "blank-rank-labels.csv"
    for table in (path, pd.read_csv(path)):
        graph = rs.read_graph(CASES / "ring6.txt", attributes=table)
        assert graph.attributes["team"].tolist() == ["red"] * 3 + ["blue"] * 3


def test_a_class_called_na_can_be_kept():
    assert labels(rs.read_graph(b"a b", attributes=b"a,EMEA\nb,NA")) == ["EMEA", "NA"]
    missing = rs.read_graph(b"a b", attributes=(table := b"a,Europe\nb,NA"))
    assert labels(missing) == ["Europe", "none"] and "keep_na=True" in " ".join(missing.notes)
    assert labels(rs.read_graph(b"a b", attributes=table, keep_na=True)) == ["Europe", "NA"]


@pytest.mark.parametrize("table", [b"#tag x\nann y", b"# who\nnode,label\n#tag,x\nann,y"])
def test_a_hashtag_keeps_its_label(table):
    graph = rs.Graph.from_edges(["#tag", "ann"], [0], [1])
    assert labels(rs.join_attributes(graph, table)) == ["x", "y"]


def test_any_name_survives_a_saved_csv():
    names = [f"a{chr(code)}b" for code in range(32)] + [
        "\x1f",
        " lead",
        "trail\t",
        "a\r\nb",
        "\ufeffx",
    ]
    graph = rs.Graph.from_edges(names, range(len(names) - 1), range(1, len(names)))
    again = rs.read_graph(rs.graph_bytes(graph, "csv"))
    assert (again.nodes, again.fingerprint) == (names, graph.fingerprint)


def test_a_note_on_a_saved_graph_is_in_no_edges_row():
    header, *rows = rs.graph_bytes(rs.read_graph(b"a b\na b\nb c"), "csv").splitlines()
    assert b"Merged 1 repeat" in header and b"Merged" not in b"".join(rows)


def test_a_target_that_may_be_one_name_is_asked_about():
    text = 'from,to\nann,"bob, cy"\nbob,"cy, Acme Ltd"\ncy,ann'
    with pytest.raises(rs.ColumnError, match="lists=False"):
        edges(text)
    assert [len(rs.read_graph(text.encode(), lists=lists)) for lists in (True, False)] == [4, 5]


def test_amounts_of_money_are_weights_unless_the_currencies_differ():
    assert edges('from,to,weight\na,b,"$1,513.68"\nb,c,$2') == "a-b:1513.68 b-c:2"
    assert edges("a;b;1.513,68 €\nb;c;2 €") == "a-b:1513.68 b-c:2"
    with pytest.raises(rs.WeightError):
        edges("from,to,weight\na,b,$1\nb,c,€2")


def test_parquet_may_have_binary_columns():
    table = pd.DataFrame({"from": [b"a", b"b"], "to": ["b", "c"], "hash": [b"\xff\x00", b"\xfe"]})
    assert edges(table.to_parquet()) == "a-b b-c"


def test_matlab_keeps_weights_and_counts_classes_from_one():
    savemat(file := io.BytesIO(), {"edge_index": [[1, 2, 3], [2, 3, 1]], "edge_weight": [5, 6, 7]})
    assert edges(file.getvalue()) == "1-2:5 1-3:7 2-3:6"
    assert rs.read_graph(file.getvalue()).attributes.empty
    assert labels(rs.read_graph(CASES / "class-names.mat")) == ["cat", "dog", "eel"]


def test_dl_knows_no_case_and_a_missing_value():
    listed = "DL N=3 format=edgelist1 labels embedded\ndata:\nAnn Bob 2\nBOB cy 1E+38\nann Cy 3"
    assert edges(listed) == "Ann>Bob:2 Ann>cy:3"
    assert edges("DL N=2 labels embedded\ndata:\nBOB ANN\nAnn 1 0\nBob 0 0") == "Ann>Bob"


def test_neo4j_ignores_what_it_is_told_to():
    assert edges(":START_ID,:END_ID,weight:IGNORE\na,b,5\nb,c,6") == "a>b b>c"


@pytest.mark.parametrize(("kind", "item"), [("node", "n{};"), ("edge", "a--n{};")])
def test_defaults_that_would_fill_the_memory_are_refused(kind, item):
    defaults = ",".join(f"k{at}=1" for at in range(5000))
    items = "".join(map(item.format, np.arange(19_000)))
    with pytest.raises(rs.InputError, match="default values"):
        edges(f"graph {{ {kind} [{defaults}]; {items} }}")
