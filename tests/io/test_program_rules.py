"""What NodeXL, Kumu, Neo4j and mail programs mean by their tables."""

import io

import openpyxl

import rolescope as rs
from tests.io.test_tables import edges


def test_lists_of_recipients_are_split_but_names_with_commas_are_not():
    assert edges('from,to\na,"b, c"\nb,a;c\nc,a\nz,') == "a-b a-c b-c z"
    assert edges('from,to\nLee,"Lee, Ann"\nLee,"Fox, Cy"') == "Fox, Cy-Lee Lee-Lee, Ann"


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title.replace("_", " "))
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_nodexl_workbook():
    data = workbook(
        Edges=[
            [None, None, "Visual Properties", None, "Other Columns"],
            ["Vertex 1", "Vertex 2", "Color", "ID", "Add Your Own Columns Here", "Edge Weight"],
            ["a", "b", None, 3, None, 2],
            ["a", "b", None, 4, None, 2],
            ["b", "c", None, 5, None, 1],
        ],
        Vertices=[[None, "Graph Metrics"], ["Vertex", "Followers"], ["c", 3], ["a", 1], ["z", 9]],
        Overall_Metrics=[["Graph Metric", "Value"], ["Graph Type", "Directed"]],
    )
    assert edges(data) == "a>b:2 b>c:1 z"
    assert rs.read_graph(data).attributes["Followers"].dropna().to_dict() == {
        "a": 1,
        "c": 3,
        "z": 9,
    }


def test_a_kumu_workbook():
    data = workbook(
        Elements=[["Label", "Type"], ["a", "Person"], ["b", "Firm"], ["c", "Firm"], ["z", "Firm"]],
        Connections=[
            ["From", "To", "Type", "Direction"],
            ["a", "b | c", "Owns", "directed"],
            ["b", "c", "Trades", "mutual"],
        ],
    )
    assert edges(data) == "a>b a>c b>c c>b z"
    assert rs.read_graph(data).attributes["Type"]["a"] == "Person"


def test_a_whole_neo4j_database():
    text = (
        '"_id","_labels","name","_start","_end","_type"\n"7",":P","a",,,\n"8",":F","b",,,\n'
        '"9",":P","z",,,\n,,,"7","8","OWNS"\n'
    )
    assert edges(text) == "a>b z"
    titled = "_id,_labels,name,title,_start,_end,_type\n0,:F,,b,,,\n1,:P,a,,,,\n,,,,1,0,SAW"
    assert edges(titled) == "a>b"


def test_neo4js_headings_give_direction_types_and_kinds_of_node():
    assert edges(":START_ID(P),:END_ID(P),weight:float\na,b,2\nb,c,1") == "a>b:2 b>c:1"
    kinds = ":TYPE,:END_ID(Gene),:START_ID(Drug)\nBINDS,1,1\nBINDS,1,2"
    assert edges(kinds) == "Drug 1-Gene 1 Drug 2-Gene 1"


def test_neo4j_headings_hold_in_any_case():
    assert edges(":end_id,:start_id,weight:int\na,b,2") == "b>a:2"
    graph = rs.read_graph(b":start_id(User),:end_id(Film)\n1,1\n2,1")
    assert graph.attributes["mode"].to_dict() == {
        "User 1": "User",
        "User 2": "User",
        "Film 1": "Film",
    }
