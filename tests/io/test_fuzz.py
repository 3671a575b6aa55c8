"""Damaged files give a sound graph or an InputError, and never anything else."""

import csv
import gzip
import io
import os
import random
import zipfile

import numpy as np
import pandas as pd
import pytest

import rolescope as rs
from rolescope.io.read.detect import FORMATS
from rolescope.io.read.tables.grid import split

ROUNDS = int(os.environ.get("ROLESCOPE_FUZZ_ROUNDS", "150"))
EDGES = pd.DataFrame({"source": ["a", "b"], "target": ["b", "c"], "weight": [1.5, 2]})
SEEDS = {
    "list.csv": 'T\n\nsource,target,type,weight\na,"b, c",Directed,1.5\n#x\nc,a,Undirected,2\nz',
    "list.txt": "% bip posweighted\n% 2 2 2\n1 1 4 1700000000\n2 1 3 1700000001\n",
    "wide.csv": "id,time,user_a,user_b,type,n\n1,2001,a,b,x,0\n2,2002,b,c,y,1\n3,2003,c,a,y,1\n",
    "contacts.dat": "20 505 506 N P\n40 506 507 P M\n60 505 507 N M\n80 507 508 M P\n",
    "dyads.csv": "ego,alter,tie\n1,2,1\n1,3,0\n2,1,0\n2,3,1\n3,1,NA\n3,2,0\n",
    "neo4j.csv": "_id,name,_start,_end,_type\n1,a,,,\n2,b,,,\n,,1,2,KNOWS\n",
    "cytoscape.csv": "SUID,interaction,name\n7,pp,a (pp) b\n8,pp,b (pp) c\n",
    "dynamic.txt": "% sym dynamic\n1 2 +1 5\n2 1 -1 6\n2 3 +1 7\n",
    "saved.csv": "source,target,type,note\n'@a,b,Directed,x\nc,,Directed,\n",
    "count.txt": "# u v\n3 2\n1 2\n2 3\n",
    "data.txt": "(0, 1) b {'weight': 2}\nb c {'weight': 3} # note\n",
    "matrix.csv": ";a;b;c\na;0;1,5;\nb;x;-;2\nc;0;2;0\nTotal;1;2;3",
    "bare.txt": "0 1 0\n1 0 1\n0 1 0\n",
    "g.sif": "a pp b c\nd\n",
    "g.adjlist": "a b c\nb c\n",
    "g.mtx": "%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 .5\n3 2 2\n",
    "dense.mtx": "%%MatrixMarket matrix array real general\n2 1\n1\n0\n",
    "g.net": '*Vertices 3 1\n1 "a b"\n*Arcs\n1 2 2\n*Edgeslist\n1 2 3\n*Matrix\n1 0\n',
    "g.gml": 'graph [ directed 1 node [ id 1 label "a" ] edge [ source 1 target 2 value 2 ] ]',
    "g.graphml": '<graphml><key id="w" for="all" attr.name="weight"><default>1</default></key>'
    '<graph><node id="1"><data key="w">2</data></node><edge source="1" target="b"/></graph>'
    "</graphml>",
    "g.gexf": '<gexf><graph><attributes class="node"><attribute id="0" title="t"/></attributes>'
    '<node id="1" label="a"><attvalues><attvalue for="0" value="x"/></attvalues></node>'
    '<edge source="1" target="1" weight="2"/></graph></gexf>',
    "g.json": '{"nodes": [{"id": 1, "name": "a"}, "b"], "links": [{"source": 1, "target": "b", '
    '"value": 2}, [1, 1, {"value": 3, "k": [1]}]], "options": {}}',
    "g.cyjs": '{"elements": {"nodes": [{"data": {"id": "1"}}], "edges": [["1", "2", 3]]}}',
}
PIECES = [
    *"\n\n\t ,;|\"'#%*[]{}()<>=-.01\0\xa0é",
    "",
    "",
    "1e999",
    "nan",
    "null",
    "9" * 30,
    "\\ud800",
]
OPTIONS = [{}] * 6 + [
    {"header": True},
    {"header": False},
    {"directed": True, "self_loops": False},
    {"weight": None, "largest_component": True},
    {"columns": (2, 1), "weight": 3},
    {"separator": ","},
    {"two_mode": True},
    *({"format": format} for format in FORMATS),
]


def damaged(text, rng):
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randint(0, len(text)), rng.randint(0, len(text))
        piece = rng.choice([rng.choice(PIECES), rng.choice(PIECES), text[other : other + 20]])
        text = text[:at] + piece + text[at + rng.choice([0, 0, 1, 1, 3, 12, 999]) :]
    return text.encode()


def read_or_refuse(data, **options):
    try:
        graph = rs.read_graph(data, **options)
    except rs.InputError as error:
        assert "\n" not in str(error)
        return
    matrix = graph.adjacency
    matrix.check_format(full_check=True)
    assert len(set(graph.nodes)) == len(graph) == matrix.shape[0]
    assert all(type(name) is str for name in graph.nodes)
    assert np.isfinite(matrix.data).all() and (matrix.data > 0).all()
    assert graph.directed or not (matrix != matrix.T).nnz
    assert graph.attributes.empty or len(graph.attributes) == len(graph)


@pytest.mark.parametrize("name", SEEDS)
def test_damaged_text(name):
    assert rs.read_graph(SEEDS[name].encode(), name=name).edge_count
    rng = random.Random(name)
    for _ in range(ROUNDS):
        read_or_refuse(damaged(SEEDS[name], rng), name=name, **rng.choice(OPTIONS))


@pytest.mark.parametrize("separator", ",;\t")
def test_splitting_agrees_with_the_csv_module(separator):
    rng = random.Random(0)
    for _ in range(ROUNDS):
        cell = lambda: "x" + "".join(rng.choices(',;\t"\n #é', k=rng.randint(0, 3))) + "y"  # noqa: E731
        rows = [[cell() for _ in range(rng.randint(1, 4))] for _ in range(4)]
        csv.writer(text := io.StringIO(), delimiter=separator, lineterminator="\n").writerows(rows)
        grid = split(text.getvalue().encode(), separator)
        assert [grid.row(at) for at in range(len(grid))] == rows
        assert grid.lines[-1] == 4 + sum("".join(row).count("\n") for row in rows[:3])


def test_damaged_attribute_tables():
    rng = random.Random(0)
    for _ in range(ROUNDS):
        read_or_refuse(b"a b\nb 1", attributes=damaged("id,kind,n\na,x,1\nb,y,\n1,x,2.5", rng))


def test_parquet_whose_text_is_no_unicode():
    data = EDGES.replace("c", "café").to_parquet(compression=None)
    with pytest.raises(rs.InputError, match="damaged"):
        rs.read_graph(data.replace("é".encode(), b"\xcd\xcd"))


def test_damaged_containers():
    rng, packed = random.Random(0), io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("g.csv", "a,b\nb,c")
    for data in (
        packed.getvalue(),
        gzip.compress(b"a b", mtime=0),
        *(rs.table_bytes(EDGES, kind) for kind in ("xlsx", "parquet")),
    ):
        for _ in range(ROUNDS // 2):
            broken = bytearray(data)
            broken[rng.randrange(len(data))] = rng.randrange(256)
            read_or_refuse(bytes(broken))
