"""Formats other than tables, against what other libraries write and what real files hold."""

import bz2
import csv
import gzip
import io
import json
import lzma
import tarfile
import zipfile
from pathlib import Path

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy import io as scipy_io
from scipy import sparse

import rolescope as rs

CASES = Path(__file__).parent / "cases"


def arcs(graph):
    """Every stored entry, by name: an undirected edge gives two."""
    entries = graph.adjacency.todok().items()
    return {(graph.nodes[u], graph.nodes[v]): weight for (u, v), weight in entries}


def test_real_files_give_the_counts_in_their_index(files_folder):
    lines = (files_folder / "index.tsv").read_text("utf-8").splitlines()
    rows = [r for r in csv.DictReader(lines, delimiter="\t") if r["format"] != "node table"]
    assert len(rows) > 30
    for row in rows:
        weight = None if row["weighted"] == "signed" else "auto"
        counts = [int(row[c]) for c in ("nodes", "undirected_nonloop_edges", "nodes_with_selfloop")]
        path = files_folder / row["file"]
        for source in (path, path.read_bytes()):  # Bytes come without a name to go by.
            graph = rs.read_graph(source, weight=weight)
            assert [len(graph), graph.skeleton.nnz // 2, graph.loop_count] == counts, path.name
            assert graph.weighted == row["weighted"].startswith(("yes", "multiplicity")), path.name


@pytest.mark.parametrize(
    ("file", "nodes", "edges", "note", "returns"),
    [
        ("sparse_ids.txt", "10 20 500 9000", 4, "", {"9000": [0, 1 / 3, 0, 2 / 9]}),
        ("leading_zeros.csv", "007 7 42 0042", 3, "", {}),
        ("na_names.csv", "NA ZA null nan BW None", 5, "", {}),
        ("isolated.gml", "elm oak yew", 1, "yew", {"elm": [0, 1, 0, 1], "yew": [1, 1, 1, 1]}),
        ("dangling.csv", "p q r", 2, "", {"p": [0, 0, 1, 0], "r": [1, 1, 1, 1]}),
        ("self_loop.txt", "u v", 2, "1 self-loop", {"u": [1 / 2, 3 / 4, 5 / 8, 11 / 16]}),
        ("duplicates.txt", "a b c", 2, "2 repeats", {"a": [0, 1 / 2, 0, 1 / 2]}),
        ("timestamp.txt", "1 2 3", 2, "not use 'column 3'", {"1": [0, 1 / 2, 0, 1 / 2]}),
        ("single_percent.mtx", "1 2 3 4", 2, "no edges: '4'", {"4": [1, 1, 1, 1]}),
        ("unlabelled_duplicate.gml", "5 6 8", 2, "1 repeat", {}),
    ],
)
def test_known_faults(file, nodes, edges, note, returns):
    graph = rs.read_graph(CASES / file)
    assert (graph.nodes, graph.edge_count) == (nodes.split(), edges)
    assert note in " ".join(graph.notes)
    for node, expected in returns.items():
        assert rs.return_probabilities(graph, 4, [node])[0, 1:] == pytest.approx(expected)


def test_a_negative_weight_can_be_ignored():
    with pytest.raises(rs.WeightError, match=r"line 3.*ignore weights"):
        rs.read_graph(CASES / "negative_weight.csv")
    graph = rs.read_graph(CASES / "negative_weight.csv", weight=None)
    assert rs.return_probabilities(graph, 4, ["a"])[0, 1:] == pytest.approx(
        [0, 1 / 2, 1 / 4, 3 / 8]
    )


def as_json(convert):
    return lambda graph, path: path.write_text(json.dumps(convert(graph)))


def as_frame(convert, **options):
    def write(graph, path):
        frame = convert(graph)
        (frame.to_excel if path.suffix == ".xlsx" else frame.to_csv)(path, **options)

    return write


NAMES = ["007", "7", "NA", "null", "C#", "12345678901234567890", "Zoë", "北京", "a&b", "<i>", "1e3"]
WRITERS = {
    "g.graphml": nx.write_graphml,
    "g.gexf": nx.write_gexf,
    "g.gml": nx.write_gml,
    "g.net": nx.write_pajek,
    "g.json": as_json(nx.node_link_data),
    "g.cyjs": as_json(nx.cytoscape_data),
    "data.edgelist": nx.write_edgelist,
    "comma.edgelist": lambda graph, path: nx.write_edgelist(graph, path, delimiter=","),
    "weighted.edgelist.gz": nx.write_weighted_edgelist,
    "list.csv": as_frame(nx.to_pandas_edgelist),
    "list.xlsx": as_frame(nx.to_pandas_edgelist),
    "german.csv": as_frame(nx.to_pandas_edgelist, sep=";", decimal=",", index=False),
    "matrix.csv": as_frame(nx.to_pandas_adjacency),
    "matrix.xlsx": as_frame(nx.to_pandas_adjacency),
    "ours.graphml": rs.write_graph,
    "ours.gexf": rs.write_graph,
    "ours.csv": rs.write_graph,
}


@pytest.mark.parametrize("file", WRITERS)
def test_random_graphs_come_back(file, tmp_path):
    for seed in range(12):
        rng = np.random.default_rng(seed)
        names = rng.permutation(NAMES)[: rng.integers(3, len(NAMES))].tolist()
        kind = nx.DiGraph if seed % 2 else nx.Graph
        original = nx.path_graph(names, kind)
        original.add_edges_from(rng.choice(names, (seed, 2)).tolist())
        for *_, data in original.edges(data=True):
            data["weight"] = float(f"{rng.lognormal(0, 4):.6g}")
        WRITERS[file](original, tmp_path / file)
        undeclared = "list" in file or "german" in file
        graph = rs.read_graph(
            tmp_path / file, directed=original.is_directed() if undeclared else None
        )
        expected = {(u, v): w for u, v, w in original.to_directed().edges(data="weight")}
        assert (graph.directed, arcs(graph)) == (original.is_directed(), expected), seed


@pytest.mark.parametrize("seed", range(8))
def test_matrix_market_matches_scipy(seed):
    matrix = sparse.random_array((7, 7), density=0.3, rng=seed)
    matrix = matrix + matrix.T if seed & 1 else matrix
    file = io.BytesIO()
    scipy_io.mmwrite(file, matrix.toarray() if seed & 2 else matrix)
    graph = rs.read_graph(file.getvalue())
    assert graph.directed != bool(seed & 1)
    assert graph.adjacency.toarray() == pytest.approx(matrix.toarray())


PATH = {("a", "b"): 1, ("b", "a"): 1, ("b", "c"): 1, ("c", "b"): 1}
ARCS = {("a", "b"): 1, ("b", "c"): 1}
MIXED = {("a", "b"): 2, ("b", "c"): 1, ("c", "b"): 1}
VERTICES = '*Vertices 3\n1 "a" 0.1 0.2\n2 b\n3 "c"\n'
SAME_GRAPHS = {
    VERTICES + "*Edges\n1 2\n2 3 1 c Blue": PATH,
    VERTICES + "*arcslist\n1 2\n2 3\n3\n*Edges": ARCS,
    "*Network n\n" + VERTICES + "*Edgeslist\n2 1 3\n*Partition p\n*Vertices 3\n1\n1\n2": PATH,
    VERTICES + "*Matrix\n0 1 0\n1 0 1\n0 1 0": PATH,
    VERTICES + '*Arcs :1 "likes"\n1 2 2\n*Edges\n2 3': MIXED,
    "a pp b\nb pp c": PATH,
    "graph [ directed 1 edge [ source 1 target 2 ] node [ id 1 label a graphics [ label z ] ] "
    'node [ id 2 label "&#98;" ] #\n node [ id 3 label c ] edge [ source 2 target 3 ] ]': ARCS,
    '<graphml><key id="w" for="edge" attr.name="Weight"><default>1</default></key>'
    '<graph edgedefault="undirected"><edge source="a" target="b" directed="true">'
    '<data key="w">\n2\n</data></edge><edge source="b" target="c"/></graph></graphml>': MIXED,
    '\n<?xml version="1.0"?><gexf><graph><edges><edge source="a" target="b" type="directed" '
    'weight="2"/><edge source="b" target="c"/></edges></graph></gexf>': MIXED,
    '[["a", "b"], ["b", "c"]]': PATH,
    '["a", "b"]\n["b", "c"]': PATH,
    '{"from": "a", "to": "b"}\n{"to": "c", "from": "b"}\n': PATH,
    '{"a": ["b"], "b": ["a", "c"], "c": ["b"]}': PATH,
    '{"nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}], '
    '"links": [{"source": 0, "target": 1}, {"source": {"id": "b"}, "target": "c"}]}': PATH,
    '{"nodes": [{"id": 2, "label": "a"}, {"id": 1, "label": "b"}, {"id": 0, "label": "c"}], '
    '"edges": [{"from": 2, "to": 1.0}, {"from": "1", "to": 0}]}': PATH,
    '{"options": {"type": "directed"}, "nodes": [{"key": "a", "attributes": {}}], '
    '"edges": [{"source": "a", "target": "b"}, {"source": "b", "target": "c"}]}': ARCS,
    '{"graph": {"directed": true, "nodes": {"a": {}, "b": {}, "c": {}}, '
    '"edges": [{"source": "a", "target": "b"}, {"source": "b", "target": "c"}]}}': ARCS,
    '[{"data": {"id": "a"}}, {"data": {"id": "e", "source": "a", "target": "b"}}, '
    '{"data": {"source": "b", "target": "c"}}]': PATH,
}


@pytest.mark.parametrize("text", SAME_GRAPHS)
def test_dialects(text):
    assert arcs(rs.read_graph(text.encode())) == SAME_GRAPHS[text]


def test_sif_lists_several_targets_and_lone_nodes():
    graph = rs.read_graph(b"b c\tbinds\ta\td\nz\n", name="g.SIF")
    assert (graph.nodes, graph.degrees.tolist()) == (["b c", "a", "d", "z"], [2, 1, 1, 0])


def test_attributes_come_from_the_file_and_shared_labels_merge_no_nodes():
    nodes = "".join(f'node [ id {n} label "n{n % 19}" size {n} zip "0{n}" ]' for n in range(20))
    graph = rs.read_graph(f"graph [ {nodes} ]".encode())
    assert [graph.nodes[row] for row in (0, 1, 19)] == ["n0 (0)", "n1", "n0 (19)"]
    assert graph.attributes.iloc[7].to_dict() == {"size": 7, "zip": "07", "id": 7}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("*Vertices 2\n*Edges\n1 3", "1 to 2 at line 3"),
        ("*Vertices 2\n*Edges\n1 2\n*Arcs\n1 2 -1", "line 5 is negative"),
        ("%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 1", "declares 2 entries"),
        ("graph [ node [ id 1 ]", "cut short"),
        ('<gexf>\n<graph><edge source="a" target="b" weight="NaN"/></graph></gexf>', "line 2"),
        ("<graphml><graph>\n<node id='a&b'/>", "broken at line 2"),
        ("<graphml><graph/><graph/></graphml>", "2 graphs"),
        ('{"nodes": [],\n}', "broken at line 2"),
        ('{"nodes": [{"id": 1}]}', "'links' or 'edges'"),
        ('{"links": [{"source": "a"}]}', "missing at item 1"),
    ],
)
def test_broken_files_are_refused_with_the_place(text, message):
    with pytest.raises(rs.InputError, match=message):
        rs.read_graph(text.encode())


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def tarred(data):
    file, member = io.BytesIO(), tarfile.TarInfo("set/out.set")
    member.size = len(data)
    with tarfile.open(fileobj=file, mode="w:bz2") as archive:
        archive.addfile(member, io.BytesIO(data))
    return file.getvalue()


def beside_clutter(data):
    return zipped({"README.txt": "x y", "__MACOSX/._g.csv": "z", "nodes.csv": "a 1", "g.csv": data})


@pytest.mark.parametrize(
    "pack", [gzip.compress, bz2.compress, lzma.compress, tarred, beside_clutter]
)
def test_packed_files(pack):
    packed = pack(b"a b\nb c")
    assert arcs(rs.read_graph(io.BytesIO(packed))) == PATH
    with pytest.raises(rs.InputError, match="damaged"):
        rs.read_graph(packed[:-12])


def test_an_archive_of_two_graphs_needs_a_choice():
    packed = zipped({"one.csv": "x y", "two.csv": "a b\nb c"})
    with pytest.raises(rs.InputError, match="part="):
        rs.read_graph(packed)
    assert arcs(rs.read_graph(packed, part="two.csv")) == PATH


def test_a_workbook_gives_the_sheet_of_edges_as_it_is_shown():
    book = openpyxl.Workbook()
    book.active.append(["Read me", "first"])
    nodes, edges = book.create_sheet("People"), book.create_sheet("Sheet 3")
    for row in [("Name", "Age"), ("007", 40), ("12", 31)]:
        nodes.append(row)
    for row in [(None, "Ties"), (), (None, "From", "To "), (None, 7, 12.0), (), (None, " 12", "x")]:
        edges.append(row)
    edges["B4"].number_format = "000"
    book.save(file := io.BytesIO())
    graph = rs.read_graph(file.getvalue(), attributes=file.getvalue())
    assert (graph.nodes, graph.edge_count) == (["007", "12", "x"], 2)
    assert graph.attributes["Age"].tolist() == [40, 31, pd.NA]
    assert rs.read_graph(file.getvalue(), part="Sheet").nodes == ["Read me", "first"]


def test_bytes_and_names_never_lead_to_a_path(tmp_path):
    (secret := tmp_path / "secret.csv").write_text("a,b")
    with pytest.raises(rs.InputError, match="one column"):
        rs.read_graph(bytes(secret), separator=",")
    assert rs.read_graph(b"x y", name=str(secret)).nodes == ["x", "y"]
    with pytest.raises(rs.InputError, match="no part"):
        rs.read_graph(b"x y", part=str(secret))
    outside = f'<!DOCTYPE g [<!ENTITY e SYSTEM "{secret.as_uri()}">]><graphml>&e;</graphml>'
    with pytest.raises(rs.InputError, match="entities"):
        rs.read_graph(outside.encode())


@pytest.mark.parametrize(
    ("file", "node", "alpha", "limit"),
    [("dangling.csv", "p", 0.5, 4 / 7), ("alpha_is_restart.txt", "x", 0.15, 20 / 37)],
)
def test_the_cases_tend_to_their_limits(file, node, alpha, limit):
    sequence = rs.ppr_sequences(rs.read_graph(CASES / file), [alpha], 300, [node])[0, 0]
    assert sequence[-1] == pytest.approx(limit, rel=1e-12)
