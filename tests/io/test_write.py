import csv
import io
import os
from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

import rolescope as rs
from rolescope.io.write import tables as tables_out
from rolescope.io.write.files import table_formats

NAMES = ["=1+1", "+a", "-b", "@c", "-3", "007", "NA", "#N/A", "北京", "<a>&", "a,b", "a_x0041_b"]
SAVED = Path(__file__).parent / "saved" / "0.1.0"


@pytest.fixture
def table():
    values = np.random.default_rng(0).lognormal(0, 9, (len(NAMES), 2))
    return pd.DataFrame(values, pd.Index(NAMES, name="node"), ["=x", "y"])


def test_csv_escapes_formulas_and_keeps_numbers_exact(table):
    rows = list(csv.reader(io.StringIO(rs.table_bytes(table, "csv").decode())))
    assert rows[0] == ["node", "'=x", "y"]
    assert [row[0] for row in rows[1:]] == ["'=1+1", "'+a", "'-b", "'@c", *NAMES[4:]]
    assert (np.array([row[1:] for row in rows[1:]], float) == table.to_numpy()).all()


def test_xlsx_keeps_names_as_text(table):
    sheet = openpyxl.load_workbook(io.BytesIO(rs.table_bytes(table, "xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [(n, "s") for n in NAMES]
    assert (sheet["B1"].value, sheet["B1"].data_type) == ("=x", "s")
    assert [cell.value for cell in sheet["C"][1:]] == table["y"].tolist()


def test_parquet_npz_and_word2vec_are_exact(table, tmp_path):
    from gensim.models import KeyedVectors

    table.attrs["notes"] = ["An estimate."]
    for ending in ("parquet", "npz", "emb"):
        rs.write_table(table, tmp_path / f"t.{ending}")
    assert pd.read_parquet(tmp_path / "t.parquet").set_index("node").equals(table)
    with np.load(tmp_path / "t.npz") as saved:
        assert (saved["node"].tolist(), saved["columns"].tolist()) == (NAMES, ["=x", "y"])
        assert (saved["values"] == table.to_numpy()).all()
        assert saved["note"] == "An estimate."
    vectors = KeyedVectors.load_word2vec_format(tmp_path / "t.emb", datatype=np.float64)
    assert vectors.index_to_key == NAMES
    assert (vectors.vectors == table.to_numpy()).all()


def test_every_format_carries_the_note(table):
    table.attrs["notes"] = ["An estimate."]
    saved = {format: io.BytesIO(rs.table_bytes(table, format)) for format in table_formats(table)}
    assert pd.read_csv(saved["csv"])["note: An estimate."].isna().all()
    joined = rs.join_attributes(rs.Graph.from_edges(NAMES, [0], [1]), saved["csv"].getvalue())
    assert joined.attributes.columns.size == 2
    assert pd.read_excel(saved["xlsx"], sheet_name="Notes", engine="openpyxl")["note"].tolist() == [
        "An estimate."
    ]
    assert pd.read_parquet(saved["parquet"]).attrs["notes"] == ["An estimate."]
    graph = rs.Graph.from_edges(NAMES, [0], [1])
    again = rs.join_attributes(graph, saved["xlsx"].getvalue()).attributes["y"]
    pd.testing.assert_series_equal(again, table["y"], rtol=1e-15)
    assert np.load(saved["npz"])["note"] == "An estimate."
    assert saved["word2vec"].getvalue().endswith(b"# An estimate.\n")


def test_mixed_and_missing_values():
    table = pd.DataFrame(
        {
            "name": [(0, 1), None],
            "count": pd.array([None, 2], "Int64"),
            "kind": pd.Categorical(["=a", "b"]),
            "far": [np.inf, np.nan],
            "sure": [True, False],
        }
    )
    lines = rs.table_bytes(table).decode().splitlines()
    assert lines == ["name,count,kind,far,sure", '"(0, 1)",,"\'=a",inf,true', ',2,"b",,false']
    for format in table_formats(table):
        assert rs.table_bytes(table, format) and rs.table_bytes(table[:0], format)


@pytest.mark.parametrize(
    ("name", "format"), [("Ann Lee", "word2vec"), ("a\x07", "xlsx"), ("_x0041_x0042_", "xlsx")]
)
def test_a_format_that_would_change_a_name_is_refused(name, format):
    table = pd.DataFrame({"x": [1.0]}, pd.Index([name], name="node"))
    assert format not in table_formats(table)
    with pytest.raises(rs.InputError, match="cannot hold"):
        rs.table_bytes(table, format)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(table, tmp_path, monkeypatch):
    def fill_disk(table, note, out):
        out.write(b"half")
        raise OSError(28, "No space left on device")

    (path := tmp_path / "t.csv").write_text("old")
    monkeypatch.setitem(tables_out.WRITERS, "csv", fill_disk)
    with pytest.raises(rs.InputError, match="No space"):
        rs.write_table(table, path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
def test_a_private_file_stays_private(table, tmp_path):
    (path := tmp_path / "t.csv").touch(0o600)
    rs.write_table(table, path)
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("format", ["graphml", "gexf"])
def test_a_graph_with_roles_opens_in_networkx_and_comes_back(format):
    names = ["1", "2", "3"] if format == "graphml" else ['=a "b"', "<c>\n", " d"]
    original = nx.DiGraph([(names[0], names[1], {"weight": 0.1})])
    original.add_node(names[2], name="x&y", size=2.5)
    roles = pd.DataFrame({"role": [3, 1, 2]}, names[::-1])
    data = rs.graph_bytes(original, format, attributes=roles)
    theirs = getattr(nx, f"read_{format}")(io.BytesIO(data))
    assert dict(theirs.nodes(data="role")) == dict(zip(names, [2, 1, 3], strict=True))
    assert list(theirs.edges(data="weight")) == [(names[0], names[1], 0.1)]
    ours = rs.read_graph(data)
    assert (ours.nodes, ours.directed) == (names, True)
    assert ours.attributes.iloc[2].to_dict() == {"name": "x&y", "size": 2.5, "role": 3}


def test_an_edge_list_keeps_direction_and_lone_nodes():
    graph = rs.Graph.from_edges(["#a", "b, c", "d; e"], [1], [0], [2], directed=True)
    again = rs.read_graph(rs.graph_bytes(graph, "csv"))
    assert (again.nodes, again.directed, again.adjacency[0, 1]) == (["b, c", "#a", "d; e"], True, 2)


def arcs(graph):
    return {(graph.nodes[u], graph.nodes[v]): w for (u, v), w in graph.adjacency.todok().items()}


@pytest.mark.parametrize("format", ["graphml", "gexf"])
def test_users_attributes_survive_beside_the_roles(format):
    own = {"role": "boss", "label": "1.10", "label_": "NA", "x": 0.5, "y": 2, "size": 7}
    own |= {"color": "red", "Label": "two\nlines ", "r": 1, "g": 2, "b": 3, "id": "9", "on": True}
    original = nx.Graph([("1", "2")])
    nx.set_node_attributes(original, dict.fromkeys(original, own))
    data = rs.graph_bytes(original, format, attributes=pd.DataFrame({"role": [2, 1]}, ["2", "1"]))
    assert rs.read_graph(data).attributes.loc["1"].to_dict() == own | {"rolescope role": 1}
    theirs = getattr(nx, f"read_{format}")(io.BytesIO(data)).nodes["1"]
    assert theirs.pop("label", "1") == "1"
    assert list(theirs.values()) == [*own.values(), 1]
    taken_by_gephi = {"label", "id", "x", "y", "size", "color", "r", "g", "b"}
    assert taken_by_gephi.isdisjoint(map(str.lower, theirs)) and b'"d3"' not in data
    again = rs.graph_bytes(rs.read_graph(data), format, attributes=pd.Series({"1": 5}, name="role"))
    assert rs.read_graph(again).attributes.loc["1", "rolescope role 2"] == 5


@pytest.mark.parametrize("format", ["graphml", "gexf", "csv"])
def test_a_saved_graph_holds_its_notes(format):
    graph, roles = (
        rs.read_graph(b"a b\na b\nb c"),
        pd.DataFrame({"role": [1]}, pd.Index(["a"], name="node")),
    )
    roles.attrs["notes"] = ["Estimated <roughly>\x07."]
    data = rs.graph_bytes(graph, format, attributes=roles)
    assert b"Merged 1 repeat" in data and b"Estimated" in data
    assert arcs(rs.read_graph(data)) == arcs(graph)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("edges", [[], [(0, 1), (1, 0)], [(0, 1), (2, 3), (4, 5)]])
@pytest.mark.parametrize("notes", [[], ['A "note"; with\ta comma,\nand a line.']])
def test_our_csv_reads_back_as_written(edges, directed, notes):
    names = ["@ann", "'@ann", "=1+1", "-3", "'tis", "-b", "source"]
    graph = rs.Graph.from_edges(names, *np.reshape(edges, (-1, 2)).T, directed=directed)
    again = rs.read_graph(rs.graph_bytes(replace(graph, notes=notes), "csv"))
    assert (set(again.nodes), again.directed, arcs(again)) == (set(names), directed, arcs(graph))


@pytest.mark.parametrize("format", ["graphml", "gexf", "csv"])
def test_graphs_saved_by_earlier_versions_open_whole(format):
    samples = Path(__file__).parents[2] / "sample_graphs"
    houses = rs.read_graph(samples / "houses.csv", attributes=samples / "houses-labels.csv")
    saved, awkward = (rs.read_graph(SAVED / f"{name}.{format}") for name in ("houses", "awkward"))
    assert (saved.directed, arcs(saved)) == (False, arcs(houses))
    assert (awkward.directed, awkward.nodes) == (True, ["007", "@ann", "Zoë, <b>", "NA", "alone"])
    assert list(arcs(awkward).values()) == [0.1, 2.5, 3, 1, 1e-9]
    if format != "csv":
        assert saved.attributes.equals(houses.attributes)
        expected = {"label": "a", "Label": "L2", "role": 3, "country": "NA", "zip": "12", "x": 0.5}
        expected |= {"r": 2, "g": 2, "b": 2, "member": False}
        assert awkward.attributes.iloc[2].to_dict() == expected


def test_a_wide_and_long_sheet_is_the_same_in_another_reader(monkeypatch):
    monkeypatch.setattr("rolescope.io.write.workbooks._CELLS_AT_ONCE", 9 * 34)
    table = pd.DataFrame(np.random.default_rng(0).lognormal(0, 30, (40, 30))).add_prefix("c")
    table["text"] = [" a\r\n<b>&", "_x0041_", None, "=1"] * 10
    table["count"], table["sure"] = pd.array([1, None] * 20, "Int64"), [True, False] * 20
    table.loc[0, "c0"] = np.inf
    table["gap"] = [np.nan, 1.5] * 20
    data = rs.table_bytes(table, "xlsx", progress=(shares := []).append)
    assert shares == [0.25, 0.5, 0.75, 1]
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    expected = table.astype(object).fillna("").replace(np.inf, "inf").to_numpy().tolist()
    assert rows == [table.columns.tolist(), *expected]


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
def test_a_write_protected_file_is_kept(table, tmp_path):
    (path := tmp_path / "t.csv").write_text("old")
    path.chmod(0o444)
    with pytest.raises(rs.InputError, match="write-protected"):
        rs.write_table(table, path)
    assert path.read_text() == "old"
