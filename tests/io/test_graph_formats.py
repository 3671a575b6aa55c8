"""Each format's own rules, on small files written as the tools that use it write them."""

import gzip
import json
import random
from pathlib import Path

import networkx as nx
import pytest

import rolescope as rs

CASES = Path(__file__).parent / "cases"


def edges(graph):
    """Write a graph as ``a>b:2 b-c``, with any node that has no edge after the edges."""
    names = graph.nodes
    ties = [(names[u], names[v], w) for u, v, w in zip(*graph.edges(), strict=True)]
    joined = [
        (f"{u}>{v}" if graph.directed else "-".join(sorted((u, v)))) + f":{w:g}" * (float(w) != 1)
        for u, v, w in ties
    ]
    return " ".join(sorted(joined) + graph.index[graph.degrees == 0].tolist())


def read(source, **options):
    text = source if isinstance(source, str) else json.dumps(source)
    return rs.read_graph(text.encode(), **options)


@pytest.mark.parametrize(
    ("file", "expected"),
    {
        "kumu.json": "Ada-Ben Ben-Cy",
        "cyjs.json": "a-b",
        "graphology.json": "a>b b>c c>b",
        "gephi-mixed.gml": "a>b b>c c>b",
        "yed-label-model.graphml": "Ann>Bob",
        "latin2.graphml": "Plzeň-Łódź",
        "graph-tool.graphml": "a>b:3 b>c:0.5",
        "nx-partial.graphml": "a-b:2 b-c",
        "slice.gexf": "a>b:2",
        "gephi-dynweight.gexf": "a-b:4.5 b-c",
        "partition-first.paj": "1-2",
        "pajek-shape.net": "Ann-Bob Bob-Cy",
        "tiny.dl": "1>2:4 2>3",
        "tiny.dot": "a>b:2 b>c",
        "tiny.mat": "1-2 2-3",
        "tiny.npz": "0-1 1-2",
    }.items(),
)
def test_cases(file, expected):
    nameless = gzip.compress((CASES / file).read_bytes())
    assert edges(rs.read_graph(nameless)) == expected


def test_the_cases_attributes():
    assert rs.read_graph(CASES / "cyjs.json").attributes.loc["a", "source"] == "pubmed"
    assert rs.read_graph(CASES / "slice.gexf").attributes["Price"].tolist() == [5, 6]
    assert rs.read_graph(CASES / "partition-first.paj").attributes["kinds"].tolist() == [1, 2]


def person(key, name):
    return {"id": key, "labels": ["Person"], "properties": {"name": name}}


ANN, BOB = person("0", "a"), person("1", "b")
FILM = {"id": "2", "labels": ["Film"], "properties": {"title": "c"}}
APOC_NODES = [{"type": "node"} | node for node in (ANN, BOB, FILM)]
APOC_TIES = [
    {"id": "0", "type": "relationship", "label": "KNOWS", "start": ANN, "end": {"id": "1"}},
    {"id": "1", "type": "relationship", "label": "SAW", "start": BOB, "end": FILM},
]
A, B, C = (
    {"identity": int(n["id"]), "labels": n["labels"], "properties": n["properties"]}
    for n in (ANN, BOB, FILM)
)
AB = {"identity": 0, "start": 0, "end": 1, "type": "KNOWS", "properties": {"weight": 2}}
BC = {"identity": 1, "start": 1, "end": 2, "type": "SAW", "properties": {}}
HTTP_TIE = {"id": "5", "type": "KNOWS", "startNode": "0", "endNode": "1"}
NAMED = [{"name": name} for name in "abc"]
LINK = [{"source": "a", "target": "b"}]
KUMU = [{"_id": f"elem-{name}", "attributes": {"label": name, "id": 1}} for name in "abc"]
DOCUMENTS = [
    ("\n".join(map(json.dumps, APOC_NODES + APOC_TIES)), "a>b b>c"),
    ({"nodes": APOC_NODES, "rels": APOC_TIES}, "a>b b>c"),
    (
        [{"n": A, "r": AB, "m": B}, {"n": B, "r": AB, "m": A}, {"n": B, "r": BC, "m": C}],
        "a>b:2 b>c",
    ),
    (
        [{"p": {"start": A, "end": B, "segments": [{"start": A, "relationship": AB, "end": B}]}}],
        "a>b:2",
    ),
    (
        {"results": [{"data": [{"graph": {"nodes": [ANN, BOB], "relationships": [HTTP_TIE]}}]}]},
        "a>b",
    ),
    (
        {
            "elements": KUMU,
            "connections": [
                {"from": "elem-b", "to": "elem-a", "direction": "directed", "reversed": True},
                {"from": "elem-b", "to": "elem-c", "direction": "mutual", "reversed": False},
            ],
            "maps": [{"elements": [], "connections": []}],
        },
        "a>b b>c c>b",
    ),
    (
        {
            "elements": [{"id": "x", "label": "a"}, {"id": "y", "label": "b"}],
            "connections": [{"from": "a", "to": "y"}],
        },
        "a-b",
    ),
    ({"graph": {"nodes": {"a": {}, "b": {}}, "edges": LINK}}, "a>b"),
    ({"graphs": [{"directed": False, "nodes": {"a": {}, "b": {}}, "edges": LINK}]}, "a-b"),
    ({"nodes": [{"key": "a", "attributes": {"id": 7}}, {"key": "b"}], "edges": LINK}, "a>b"),
    ({"options": {"type": "undirected"}, "nodes": [{"key": "a"}], "edges": LINK}, "a-b"),
    ({"nodes": ["a", "b"], "edges": [{"from": "a", "to": "b", "arrows": "to"}]}, "a>b"),
    ({"nodes": NAMED, "links": [{"source": "a", "target": "c", "value": 2}, *LINK]}, "a-b a-c:2"),
    ({"nodes": NAMED + NAMED[:1], "links": [[0, 1], [2, 3]]}, "0-1 2-3"),
    ({"nodes": [{"id": 1}, {"id": 2}, {"id": 3}], "links": [[0, 1], [1, 2]]}, "1-2 2-3"),
    ({"nodes": [{"id": 7, "name": "a"}, {"id": 8, "name": "b"}], "links": LINK}, "a-b"),
    (
        [
            {"nodes": [{"@id": 5, "n": "a"}, {"@id": 9, "n": "b"}]},
            {"edges": [{"@id": 5, "s": 5, "t": 9, "i": "pp"}]},
        ],
        "a-b",
    ),
    ({"source": ["a", "b"], "target": ["b", "c"]}, "a-b b-c"),
    ({"from": {"0": "a"}, "to": {"0": "b"}, "weight": {"0": 2.5}}, "a-b:2.5"),
    ({"a": {"b": {"weight": 2}}, "b": {"a": {"weight": 2}}}, "a-b:2"),
    ([["a", "b", 2], ["b", "c", 1]], "a-b:2 b-c"),
    ([[0, 1, 0], [1, 0, 1], [0, 1, 0]], "0-1 1-2"),
    ([{"type": "node", "id": "z"}, {"type": "edge", "from": "a", "to": "b"}], "a-b z"),
    (nx.adjacency_data(nx.MultiGraph([("a", "b", {"weight": 2}), ("b", "b")])), "a-b:2 b-b"),
    (nx.adjacency_data(nx.DiGraph([("a", "b"), ("b", "a")])), "a>b b>a"),
    (nx.node_link_data(nx.Graph([((0, 0), (0, 1))])), "(0, 0)-(0, 1)"),
    (nx.node_link_data(nx.Graph([(2, 1), (1, "a")])), "1-2 1-a"),
    (
        '<graphml><graph edgedefault="undirected"><node id="g"><graph edgedefault="directed">'
        '<node id="a"/><node id="b"/><edge source="a" target="b"/></graph></node>'
        '<edge source="b" target="g"/></graph></graphml>',
        "a>b b>g g>b",
    ),
    (
        '<graphml><key id="d" for="node" yfiles.type="nodegraphics"/><graph><node id="n0">'
        '<data key="d"><y:NodeLabel hasText="false"/><y:NodeLabel>Ann\nLee<y:LabelModel>\n'
        "</y:LabelModel></y:NodeLabel></data></node></graph></graphml>",
        "Ann Lee",
    ),
    ("graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 directed 1 ] ]", "1>2"),
    ('/* x */ strict Graph "G 1" { a -- b -- c; b -- a [weight=2] # note\n z }', "a-b:2 b-c z"),
    (
        "digraph{edge[weight=3] a->{b;c} subgraph s{edge[weight=2] c:p:n->d} d->a}",
        "a>b:3 a>c:3 c>d:2 d>a:3",
    ),
    ('digraph { rankdir=LR; "a" + "b" -> "x\\"y" [dir=both]; -1.5 -> é }', '-1.5>é ab>x"y x"y>ab'),
    ('digraph { node [label="\\N"]; 0 [label=<<b>a</b>>]; 1 [label="b\\nc"]; 0 -> 1 }', "a>b c"),
    ("graph { a, b -- c [weight=0]; subgraph s { d } subgraph s { e } -- a }", "a-c a-d a-e b-c"),
    ("DL N=3\nDATA:\n0 1 0 1 0\n2 0 2 0", "1-2 2-3:2"),
    ("dl n 3 format = lowerhalf diagonal = absent\nlabels:\na,b,c\ndata:\n1\n0 2", "a-b b-c:2"),
    ("dl n=2, format=uh\nlabels embedded\ndata:\n a b\na 0 3\nb 0", "a-b:3"),
    ("DL NR=2 NC=2\nDATA:\n1 0\n0 1", "column 1-row 1 column 2-row 2"),
    ("dl n=2 labels embedded data:\n b a\na 1 0\nb 0 .", "a>b"),
    (
        "DL\nNR=2, NC=1\nFORMAT = FULLMATRIX DIAGONAL PRESENT\n"
        'ROW LABELS:\nAnn Lee\nb\nCOLUMN LABELS:\n"E 1"\nDATA:\n1\n0',
        "Ann Lee-E 1 b",
    ),
    ("dl\nformat = edgelist1\nn = 3\nlabels embedded:\ndata:\na b 2.0\nb c\nz", "a>b:2 b>c z"),
    ("DL n=4\nformat = nodelist1\nlabels:\na, b, c, d\ndata:\n1 2 3\n3", "a>b a>c d"),
    ("dl n=3 format=nodelist1b data:\n1 2\n0\n2 1 2", "1>2 3>1 3>2"),
    ("dl nr=2 nc=2 format=edgelist2 labels embedded data:\na x\nb x\nb y 3", "a-x b-x b-y:3"),
    ('*Vertices 2\n1 Ann Lee Box\n2 "b" Lee [1-3]\n*Edges\n1 2 [2-3]', "Ann Lee-b"),
    ("*Vertices 2\n*Arcs\n1: 1 2 3\n2: 2 1", "1>2:3 2>1"),
    ("digraph { a -> b [dir=back] }", "b>a"),
    ("graph { a -- b [dir=forward] b -- c }", "a>b b>c c>b"),
    ('digraph { node [shape=record] 0 [label="<l> |a"] 1 [label="{b|<p>}"] 0:l -> 1 }', "a>b"),
    ('graph [ node [ id 0 label "Ann\nLee" ] ]', "Ann Lee"),
    ([AB, BC], "0>1:2 1>2"),
    (
        [
            {"nodes": [{"@id": 0, "n": "a"}, {"@id": 1, "n": "b"}]},
            {"edges": [{"@id": 0, "s": 1, "t": 0}]},
            {"edgeAttributes": [{"po": 0, "n": "directed", "v": "true"}]},
            {"edgeAttributes": [{"po": 0, "n": "weight", "v": "2"}]},
        ],
        "b>a:2",
    ),
    (
        [
            {"nodes": [{"id": 5, "v": {"n": "70"}}, {"id": 6, "v": {"n": "80"}}]},
            {"edges": [{"id": 1, "s": 5, "t": 6, "v": {"weight": 5}}]},
        ],
        "70-80:5",
    ),
    ({"vertices": [{"_id": 1}, {"_id": 2}], "edges": [{"_inV": 1, "_outV": 2}]}, "2>1"),
    ({"nodes": [{"v": "a"}, {"v": "b"}], "edges": [{"v": "a", "w": "b"}]}, "a-b"),
    ({"edges": [LINK[0] | {"arrows": {"to": {"enabled": True}, "from": False}}]}, "a>b"),
    ({"edges": [LINK[0] | {"arrows": {"to": {"enabled": False}}}]}, "a-b"),
    ({"edges": [LINK[0] | {"arrows": "from"}]}, "b>a"),
    ([{"name": "a", "uses": ["b"]}, {"name": "b", "uses": []}, {"name": "z"}], "a-b z"),
]


@pytest.mark.parametrize(("source", "expected"), DOCUMENTS, ids=range(len(DOCUMENTS)))
def test_dialects(source, expected):
    assert edges(read(source)) == expected


RELATIONS = "DL N=2 NM=2\nLEVEL LABELS:\nLIKES\nOWES\nDATA:\n0 1\n1 0\n0 5\n0 0"


@pytest.mark.parametrize(
    ("source", "part", "expected"),
    [
        (RELATIONS, "owes", "1>2:5"),
        ("dl n=2 nm=2 format=el1 data:\n1 2\n!\n2 1", "2", "2>1"),
        ('graph [ label "a" node [ id 1 ] ] graph [ label "b" node [ id 2 ] ]', "b", "2"),
        ("*Network a\n*Vertices 2\n*Network b\n*Vertices 2\n*Arcs\n2 1", "2", "2>1"),
        ("*Vertices 2\n*Matrix\n0 1\n1 0\n*Matrix\n0 0\n3 0", "2", "2>1:3"),
        ("graph one { a -- b } digraph two { c -> d }", "two", "c>d"),
        ('<graphml><graph id="x"/><graph id="y"><node id="a"/></graph></graphml>', "y", "a"),
        ({"graphs": [{"id": "x", "edges": []}, {"id": "y", "edges": LINK}]}, "y", "a>b"),
    ],
)
def test_several_graphs_are_asked_about(source, part, expected):
    with pytest.raises(rs.InputError, match=r"2 graphs.*part="):
        read(source)
    assert edges(read(source, part=part)) == expected


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("digraph {\na -> }", "a name at line 2"),
        ('digraph { a -> "b }', "line 1"),
        ("digraph {" + "{" * 200, "nesting"),
        ("graph { {%s} -- {%s} }" % ((" ".join(map(str, range(2000))),) * 2), "over the limit"),
        ("dl n=2 data: 0 1 1", "3 values"),
        ("dl n=9999999 data: 0", "1 values"),
        ("dl n=2 format=el1 data:\n1 3", "1 to 2 at line 2"),
        ("dl n=2 format=blockmatrix data:\nrows 1", "cannot be read"),
        ("*Vertices 3\n1\n2\n2", "partition"),
        ("*Vertices 2\n*Events\nTI 1\nAA 1 2", "events' cannot be read"),
        ({"nodes": NAMED, "links": [[1, 2], [2, 3]]}, "count from 0"),
        ({"nodes": NAMED, "links": [["x", "y"]]}, "No edge joins"),
        ({"elements": NAMED}, "no edges"),
        ([{"name": "a", "knows": ["b", "c"]}], "lists under 'knows'"),
        ([{"source": "a", "target": ["b", "c"]}], "several ends"),
        ("*node data\nid\na\n*tie data\nfrom to\na a", "VNA"),
    ],
)
def test_what_would_be_misread_is_refused(source, message):
    with pytest.raises(rs.InputError, match=message):
        read(source)


def test_edge_columns_are_kept():
    pajek = '*Vertices 3\n*Arcs :1 "likes"\n1 2\n*Arcs :2 "owes"\n2 3'
    assert edges(read(pajek, part="owes")) == "2>3 1"
    cut = {
        "relation": (pajek, {"likes": "1>2", "owes": "2>3"}),
        "type": (json.dumps(APOC_NODES + APOC_TIES), {"KNOWS": "a>b", "SAW": "b>c"}),
        "year": ("graph { a -- b [year=2001] b -- c [year=2000] }", {"2000": "b-c", "2001": "a-b"}),
    }
    for column, (text, expected) in cut.items():
        graphs = rs.read_snapshots(text.encode(), by=column, order=list(expected))
        assert {name: edges(graph) for name, graph in graphs.items()} == expected


def gexf(nodes, ties):
    return f"<gexf><graph><nodes>{nodes}</nodes><edges>{ties}</edges></graph></gexf>".encode()


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (CASES / "gephi-dynweight.gexf", {"2004": "a-b:9 b-c", "2005": "a b"}),
        (
            gexf(
                '<node id="a"/><node id="b" end="2001.0"/><node id="c" start="2001"/>',
                '<edge source="a" target="b"/>'
                '<edge source="a" target="c" start="2002" weight="2"/>',
            ),
            {"2001": "a-b c", "2002": "a-c:2"},
        ),
        (
            gexf(
                "",
                '<edge source="a" target="b" start="1" end="4"><spells><spell start="1" '
                'endopen="2"/><spell start="3" end="4"/></spells></edge>',
            ),
            {"1": "a-b", "2": "", "3": "a-b", "4": "a-b"},
        ),
        (
            gexf(
                "",
                '<edge source="a" target="b" timestamps="&lt;[2020-01-05, 2020-03-01]>"/>'
                '<edge source="b" target="c" intervals="&lt;[2020-02-01, Infinity]>"/>',
            ),
            {"2020-01": "a-b", "2020-02": "b-c", "2020-03": "a-b b-c"},
        ),
    ],
)
def test_dynamic_gexf(source, expected):
    graphs = rs.read_snapshots(source, every="month" if "2020-01" in expected else None)
    assert {name: edges(graph) for name, graph in graphs.items()} == expected


def sound_or_refused(read, data):
    try:
        found = read(data)
    except rs.InputError:
        return
    for graph in found.values() if isinstance(found, dict) else [found]:
        graph.adjacency.check_format(full_check=True)
        assert len(set(graph.nodes)) == len(graph) and all(type(n) is str for n in graph.nodes)


def test_damaged_files_give_a_graph_or_an_input_error():
    rng = random.Random(0)
    files = [(s if isinstance(s, str) else json.dumps(s)).encode() for s, _ in DOCUMENTS]
    files += [(CASES / name).read_bytes() for name in ("tiny.npz", "gephi-dynweight.gexf")]
    for data in files * 6:
        at, other = rng.randrange(len(data)), rng.randrange(len(data))
        piece = rng.choice([b"", b"0", b"-", b'"', b"[]", b"null", data[other : other + 9]])
        damaged = data[:at] + piece + data[at + rng.choice([0, 1, 3]) :]
        sound_or_refused(rs.read_snapshots if b"gexf" in data else rs.read_graph, damaged)
