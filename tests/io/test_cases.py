"""Tiny tables modelled on real files that were once read as the wrong graph."""

import io
import zipfile
from pathlib import Path

import pandas as pd
import pytest

import rolescope as rs
from rolescope.cli import main
from rolescope.errors import ColumnError
from tests.io.test_tables import edges

CASES = Path(__file__).parent / "cases"
OPENED = {
    "transactions.csv": "1-2 1-3 2-3",
    "neo4j-type-first.csv": "a-b b-c c-d",
    "neo4j-admin.csv": "a>m b>m b>n",
    "spells.csv": "1-2 2-3 3-4",
    "contacts-t-i-j.dat": "501-502 501-503 502-503 503-504",
    "source-type-target.txt": "1-2 2-3 3-4",
    "id-paired-with-name.csv": "0-1 0-2 1-2",
    "routes.dat": "AAA-BBB AAA-CCC BBB-CCC CCC-DDD DDD-EEE",
    "cytoscape-edge-table.csv": "A-B B-C",
    "all-dyads.csv": "1>2 2>3",
    "r-matrix-na.csv": "a>b a>c c>b",
    "r-two-mode.txt": "Chess-p1 Chess-p2 Choir-p2 Choir-p3 Drama-p3 Drama-p4",
    "multiline-text.csv": "ada-ben ben-cy cy-dee",
    "nodexl-counted.csv": "ada-ben:3 ben-cy:1",
    "out.konect-multi": "1-2:3 2-3:1",
    "out.konect-dyn": "1 2>3",
    "comma-name.csv": "ann, bob-cy ann-bob ann-bob, Acme Ltd bob, Acme Ltd-cy bob-cy",
    "target-first.csv": "ann-bob bob-cy cy-dee eve",
    "blank-last-heading.csv": "ann-bob ann-cy bob-cy",
    "two-row-header.csv": "ann-bob:1.5 ann-cy:3 bob-cy:2",
    "edge-weight.npz": "0-1:5 1-2:6 2-3:7 4 5",
    "tiny.parquet": "a-b b-c",
    "tiny.xls": "7-b:1.5 b-c:2",
}


def case(name, **options):
    return edges((CASES / name).read_bytes(), **options)


@pytest.mark.parametrize("name", OPENED)
def test_it_opens_with_no_option(name):
    assert case(name) == OPENED[name]


@pytest.mark.parametrize(
    ("name", "message", "options", "expected"),
    [
        (
            "biogrid-chem.txt",
            "The columns are 'BioGRID Chemical Interaction ID', 'BioGRID Gene ID'",
            {"columns": ("Official Symbol", "Chemical Name")},
            "DrugX-GENA DrugX-GENB DrugY-GENA",
        ),
        (
            "nominations.csv",
            "format='adjacency list'",
            {"format": "adjacency list", "directed": True},
            "1>2 1>3 2>3 3>1 3>4 3>5 4>5",
        ),
        (
            "neighbours.lst",
            "format='adjacency list'",
            {"format": "adjacency list"},
            "1-2 1-3 1-4 2-3 4-5 4-6",
        ),
        (
            "gephi-nodes-only.csv",
            "table of nodes.*as attributes",
            {"columns": (1, 2)},
            "ADA-Ada Lane BEN-Ben Ode CY-Cy Park",
        ),
    ],
)
def test_a_doubt_is_asked_about_and_the_answer_is_followed(name, message, options, expected):
    with pytest.raises(rs.InputError, match=message):
        case(name)
    assert case(name, **options) == expected


@pytest.mark.parametrize(
    ("name", "nodes", "size"),
    [
        ("weights-as-nodes.txt", 1347, 2000),
        ("times-as-nodes.txt", 4, 6),
        ("eats.csv", 14, 10),
        ("from-address.csv", 17, 12),
        ("large-ids.parquet", 4, 3),
    ],
)
def test_it_has_its_size_with_no_option(name, nodes, size):
    graph = rs.read_graph(CASES / name)
    assert (len(graph), graph.edge_count) == (nodes, size)


def ods(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Ties">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def ods_row(cells, repeats=1):
    cell = (
        f'<table:table-cell table:number-columns-repeated="{repeats}" office:value-type="string">'
        "<text:p>{}</text:p></table:table-cell>"
    )
    row = f'<table:table-row table:number-rows-repeated="{repeats}">{{}}</table:table-row>'
    return row.format("".join(map(cell.format, cells)))


def test_an_ods_workbook():
    assert (
        edges(ods("".join(map(ods_row, [("to", "from"), "ba", "cb"]))), directed=True) == "a>b b>c"
    )


def test_a_workbook_that_repeats_a_cell_without_end_is_refused(monkeypatch):
    monkeypatch.setattr("rolescope.io.read.tables.sheets._CALAMINE_BYTES", 200_000_000)
    assert rs.read_graph(ods(ods_row("a", 2))).nodes == ["a"]
    with pytest.raises(rs.InputError, match="too large"):
        rs.read_graph(ods(ods_row("a", 9000)))


def test_arcs_leave_the_tail_and_triples_the_head():
    assert case("tail-head.csv", directed=True) == "a>b b>c"
    assert edges("head,relation,tail\na,is,b\nb,has,c", directed=True) == "a>b b>c"


def test_no_option_makes_an_edge_of_a_missing_cell():
    assert "in the row of 'b'" in " ".join(rs.read_graph(CASES / "r-matrix-na.csv").notes)
    assert case("r-matrix-na.csv", weight=None) == "a>b a>c c>b"
    dyads = "from,to,weight\na,b,-1\na,c,NA\nb,a,0\nb,c,2\nc,a,0\nc,b,NA"
    assert edges(dyads, weight=None) == "a>b b>c"


def test_weights_that_leave_no_edge_are_refused():
    with pytest.raises(rs.WeightError, match="Every weight is 0"):
        edges("a b 0\nb c 0")


def labels(name, **options):
    graph = rs.read_graph(CASES / "numbered.txt", attributes=CASES / name, **options)
    return graph.attributes.iloc[:, -1].fillna("none").tolist(), " ".join(graph.notes)


def test_labels_land_on_the_right_nodes():
    found, notes = labels("numbered-r-labels.csv")
    assert found == ["one", "two", "three"] and "by 'person'" in notes
    assert labels("numbered-r-labels.csv", key=1)[0] == ["three", "one", "two"]
    found, notes = labels("numbered-na-labels.csv")
    assert found == ["hub", "none", "leaf"] and "'NA' as missing" in notes
    assert labels("numbered-code-labels.csv")[0] == ["1.1", "1.10", "1.1"]


@pytest.mark.parametrize("frame", [False, True])
@pytest.mark.parametrize("other", ["rank", "seat", "id"])
def test_a_second_column_of_node_numbers_never_wins_by_chance(other, frame):
    table = pd.DataFrame({other: [1, 2, 3], "person": [3, 1, 2], "label": ["z", "x", "y"]})
    source = table if frame else table.to_csv(index=False).encode()
    graph, options = rs.read_graph(CASES / "numbered.txt"), {}
    if other != "rank":
        with pytest.raises(ColumnError) as asked:
            rs.join_attributes(graph, source)
        options = asked.value.likeliest
    assert rs.join_attributes(graph, source, **options).attributes["label"].tolist() == [*"xyz"]


def test_row_numbers_that_are_off_by_one_are_no_names():
    with pytest.raises(ColumnError, match="key="):
        rs.read_graph(b"0 1\n1 2", attributes=b'"","label"\n"1","x"\n"2","y"\n"3","z"')


def test_the_command_line_names_flags(capsys):
    assert main(["info", str(CASES / "biogrid-chem.txt")]) == 1
    assert "use --columns '" in capsys.readouterr().err
    assert main(["info", str(CASES / "negative_weight.csv")]) == 1
    assert capsys.readouterr().err.count("--ignore-weights") == 1
    table = ["--attributes", str(CASES / "numbered-r-labels.csv"), "--key", "person"]
    assert main(["info", str(CASES / "numbered.txt"), *table]) == 0
    assert "use --directed." in capsys.readouterr().out
