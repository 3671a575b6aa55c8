"""Delimited tables as people, programs and spreadsheets write them."""

import numpy as np
import pytest

import rolescope as rs


def edges(text, **options):
    """Describe what was read: 'a-b b>c:2.5 d' is an edge, a weighted arc and a lone node."""
    graph = rs.read_graph(text if isinstance(text, bytes) else text.encode(), **options)
    found = {str(graph.nodes[row]) for row in range(len(graph)) if not graph.degrees[row]}
    for source, target, weight in zip(*graph.edges(), strict=True):
        pair = [graph.nodes[source], graph.nodes[target]]
        edge = ">".join(pair) if graph.directed else "-".join(sorted(pair))
        found.add(edge + (f":{weight:g}" if graph.weighted else ""))
    return " ".join(sorted(found))


PATH = "a-b b-c"
NUMBERS = "1-2 2-3"
WEIGHTED = "a-b:1.5 b-c:2"

SEPARATORS = {
    "a b\nb c": PATH,
    "a\tb\r\nb\tc\r\n": PATH,
    "a,b\rb,c\r": PATH,
    "a;b\r\r\nb;c\r\r\n": PATH,
    "a|b\nb|c": PATH,
    "1::2::4\n2::3::5": "1-2:4 2-3:5",
    "  a    b \n\tb \t c\n": PATH,
    "a\tb\nb c\n": PATH,
    " a , b \n\n   \nb,\tc\n,\n,,\n": PATH,
    "a,b,\nb,c,\n": PATH,
    ",a,b\n,b,c\n": PATH,
    '"a","b"\n"b", "c"': PATH,
    "sep=;\na;b\nb;c": PATH,
    "a,\tb\nb,\tc": PATH,
    "a\u00a0z,b\na z,c": "a z-b a z-c",
    '"Big" Jim,b\nb, "c, d"': '"Big" Jim-b b-c, d',
    "a,b;;\nb,c;;": PATH,
    "1 2;\n2 3;": NUMBERS,
    "a\t\tb\nb\t\tc": PATH,
    "Ann Lee\tBob\nBob\t\tCy": "Ann Lee-Bob Bob-Cy",
    "Ann Lee   Bob\nBob       Cy": "Ann Lee-Bob Bob-Cy",
    "from\tto\tlabel\tweight\na\tb\t\t1.5\nb\tc\t\t2": "a-b:1.5 b-c:2",
    "a -- b\nb -- c": PATH,
    "a -> b\nc -> d": "a>b c>d",
    "a -> b\nb -> c": "a>b b>c",
    "a\u00a0,b\nb,\u3000c": PATH,
    "Ann Lee,Bob Ray\nBob Ray,Cy": "Ann Lee-Bob Ray Bob Ray-Cy",
    "Lee, Ann\tRay, Bob\nRay, Bob\tCy": "Cy-Ray, Bob Lee, Ann-Ray, Bob",
    "Lee, Ann;Ray, Bob\nRay, Bob;Fox, Cy": "Fox, Cy-Ray, Bob Lee, Ann-Ray, Bob",
    '"Lee, Ann",b\nb,"say ""c"""': 'Lee, Ann-b b-say "c"',
    '"Lee, Ann" "Ray, Bob"\n"Ray, Bob" "Fox, Cy"': "Fox, Cy-Ray, Bob Lee, Ann-Ray, Bob",
    "a;1,b\nb,c\nc,d": "a;1-b b-c c-d",
    '5" disk,b\nb,"c\nc,d': '"c-b 5" disk-b c-d',
    'a,"two\nlines"\na,b': "a-b a-two\nlines",
    "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}": "(0, 0)-(0, 1) (0, 1)-(1, 1)",
    "(0, 0) (0, 1)\n(0, 1) (1, 1)": "(0, 0)-(0, 1) (0, 1)-(1, 1)",
}
COMMENTS = {
    "# a graph, of mine\n% more\na b\n# later\nb c # and so on": PATH,
    "#a comment\n1 2\n#3 4\n2 3": NUMBERS,
    "a b\n#c a\nb c": PATH,
    "C# F#\nF# Go": "C#-F# F#-Go",
    "source,target\n#one,a\n#two,a": "#one-a #two-a",
    "#one #two\n#two #three": "#one-#two #three-#two",
    "ann #one\n#one #two": "#one-#two #one-ann",
    "#one,ann\nbob,ann": "#one-ann ann-bob",
    '"# 1",a\na,b': "# 1-a a-b",
    "# Directed graph\n# FromNodeId\tToNodeId\n1\t2\n2\t3": "1>2 2>3",
    "# Undirected graph\n1 2\n2 3": NUMBERS,
    "# directed: false\n1 2\n2 3": NUMBERS,
    "# Directed by Ann\n1 2\n2 3": NUMBERS,
    "# Directed graph\n1 2\n2 1": "1-2",
    "% asym posweighted\n% 2 3 3\n1 2 5\n2 3 1": "1>2:5 2>3:1",
    "% sym unweighted\n1 2 1 1700000000\n1 2 1 1700000009\n2 3 1 1700000010": NUMBERS,
    "% bip unweighted\n1 1\n1 2": "left 1-right 1 left 1-right 2",
    "# source target time\n1 2 7\n2 3 9": NUMBERS,
    "#source,target,weight\na,b,1.5\nb,c,2": WEIGHTED,
    "# u v weight\na b 1.5\nb c 2": WEIGHTED,
}
HEADERS = {
    "Source,Target\na,b\nb,c": PATH,
    "source,target\nsource,a\na,target": "a-source a-target",
    "weight,TARGET ,source\n1.5,b,a\n2,c,b": WEIGHTED,
    "id,from,to\n1,a,b\n2,b,c": PATH,
    ",x,y\n0,a,b\n1,b,c": PATH,
    ",0,1\n0,5,6\n1,6,7\n2,7,8": "5-6 6-7 7-8",
    ",node1,node2,weight\n0,1,2,3\n1,2,3,4": "1-2:3 2-3:4",
    '"","from","to"\n"1",1,2\n"2",2,3': NUMBERS,
    '"from" "to"\n"1" "a" "b"\n"2" "b" "c"': PATH,
    '"from" "to"\n"4" "a" "b"\n"9" "b" "c"': PATH,
    "V1,V2\na,b\nb,c": PATH,
    "V1,V2,V3\na,b,1.5\nb,c,2": PATH,
    "u v\n1 2\n2 3": NUMBERS,
    "0,1\na,b\nb,c\nc,d\nd,e\ne,a": "a-b a-e b-c c-d d-e",
    "Person A,Person B\nAnn,Bob\nBob,Cy": "Ann-Bob Bob-Cy",
    "Manager,Employee\nAnn,Bob\nBob,Cy": "Ann-Bob Bob-Cy",
    "Kläger,Beklagter\nAnn,Bob\nBob,Cy\nCy,Di\nDi,Ann": "Ann-Bob Ann-Di Bob-Cy Cy-Di",
    "Tom Jerry\nAnn Bob\nBob Cy\nCy Di\nDi Ann": "Ann-Bob Ann-Di Bob-Cy Cy-Di Jerry-Tom",
    "Tom,Jerry\n" + "Ann,Bob\n" * 200 + "Bob,Tom": "Ann-Bob Bob-Tom Jerry-Tom",
    "date,x,y\n2024-01-31,a,b\n2024-02-01,b,c": PATH,
    "1700000000 1 2\n1700000020 2 3": NUMBERS,
    "u,v\n-,-\n1,2\n2,3": NUMBERS,
    "u,v\n#N/A,2\n1,2\n2,3": NUMBERS,
    "id,parent\n1,\n2,1.0\n3,2.0": NUMBERS,
    "from,to\n1,2\n2,3\n4,NA": "1-2 2-3 4",
    "employee,manager,team\na,,x\nb,a,x\nc,b,y": PATH,
    "employee_id,name,manager_id,desk\n1,a,,2\n2,b,1,3\n3,c,2,3": NUMBERS,
    "paper_id,cited_paper_id\n1,2\n2,3": NUMBERS,
    "Start,Ziel,Preis\na,b,4\nb,c,5": PATH,
    "year,gene_a,gene_b\n2001,a,b\n2002,b,c": PATH,
    "Source node Target node\n1 2\n2 3": NUMBERS,
    "source target\na b 1.5\nb c 2": WEIGHTED,
    "source,target\na,b\nsource,target\nb,c": PATH,
    "de,vers,km\nde,vers,km\na,b,4\nb,c,5": PATH,
    "u v\nAnn Bob\nBob Cy\nCy Di": "Ann-Bob Bob-Cy Cy-Di",
    "n,r,m\nAnn,owes,Bob\nBob,owes,Cy\nCy,pays,Di": "Ann-Bob Bob-Cy Cy-Di",
    "hero1,hero2\nANN,BOB\nBOB,CY 2\nCY 2,Di": "ANN-BOB BOB-CY 2 CY 2-Di",
    "BRCA1 BRCA2\nTP53 MDM2\nMDM2 ATM\nATM CHK2": "ATM-CHK2 ATM-MDM2 BRCA1-BRCA2 MDM2-TP53",
    "node1 node2\nnode3 node4": "node1-node2 node3-node4",
    "user_a user_b\nuser_c user_d": "user_a-user_b user_c-user_d",
    "x y\na b\nb c": "a-b b-c x-y",
    "from to\nto be\nbe from": "be-from be-to from-to",
    "hub 1\nhub 2\n1 2": "1-2 1-hub 2-hub",
    "ann 1\nbob 1\ncy 2": "1-ann 1-bob 2-cy",
    "source,target\na,b\nz,\ny": "a-b y z",
    "4 3\n1 2\n2 3\n3 4": "1-2 2-3 3-4",
    "3 3 2\n1 2\n2 3": NUMBERS,
    "3\n1 2\n2 3": NUMBERS,
    "3 2\n1 2\n1 3": "1-2 1-3 2-3",
    "9 2\n1 2\n2 3": "1-2 2-3 2-9",
}
SURROUNDINGS = {
    "My network\n\nsource,target\na,b\nb,c": PATH,
    "My network,,\n,,\nsource,target,weight\na,b,1.5\nb,c,2": WEIGHTED,
    "Exported:,today\nBy:,me\n\nsource,target\na,b\nb,c": PATH,
    "Who knows whom\na,b\nb,c": PATH,
    "Friends, spring term\n\na,b,1.5\nb,c,2": WEIGHTED,
    "Flights from London to Paris\n\n1 2\n2 3": NUMBERS,
    "Flight network\n\nu v\n1 2\n2 3": NUMBERS,
    "Ends,,Size\nsource,target,weight\n,,kg\na,b,1.5\nb,c,2\nTotal,,3.5": WEIGHTED,
    "source,target\na,b\nb,c\n\nMade with care": PATH,
    "```csv\na,b\nb,c\n```": PATH,
    "| from | to |\n|---|---|\n| a | b |\n| b | c |": PATH,
    "a,Total\nTotal,7": "7-Total Total-a",
}
WEIGHTS = {
    "a b 1.5\nb c 2": WEIGHTED,
    "a b 15e-1\nb c +2.": WEIGHTED,
    "a;b;1,5\nb;c;2": WEIGHTED,
    "a b 1,5\nb c 2,0": WEIGHTED,
    "a\tb\t1,5\nb\tc\t2": WEIGHTED,
    'a,b,"1,5"\nb,c,2': WEIGHTED,
    "a;b;1.200\nb;c;2,5": "a-b:1200 b-c:2.5",
    "a;b;1,200\nb;c;2": "a-b:1.2 b-c:2",
    'a,b,"1,200"\nb,c,2.5': "a-b:1200 b-c:2.5",
    "a;b;1\u00a0200,5\nb;c;2": "a-b:1200.5 b-c:2",
    "from,to,Weight (kg)\na,b,1.5\nb,c,2": WEIGHTED,
    "from,to,value\na,b,1.5\nb,c,2": WEIGHTED,
    "from,to,value\na,b,friend\nb,c,foe": PATH,
    "from,to,distance\na,b,1.5\nb,c,2": PATH,
    "a b {'weight': 1.5, 'kind': 'x y'}\nb c {'kind': 'z', 'weight': np.float64(2.0)}": WEIGHTED,
    "a b {'weight': 2}\nb c {}": "a-b:2 b-c:1",
    "hub a 3\nhub b 1\nhub c 2": "a-hub:3 b-hub:1 c-hub:2",
    "a b friend\nb c foe": PATH,
    "a b 2024-01-31\nb c 2024-02-01": PATH,
    "a b 1700000000123\nb c 1700000000456": PATH,
    "a b 1700000000.5\nb c 1700000001.25": PATH,
    "a b 1999\nb c 2004": PATH,
    "a b 20240131\nb c 20240201": PATH,
    "a b 1\nb a 0.5\nb c 2": WEIGHTED,
    "a b 1.5\nb a 1.5\nb c 2\nc b 2": WEIGHTED,
    "a b 1.5\nb a 1.5\nb c 2": "a-b:3 b-c:2",
    "a b 2\nb a 2\na a 3": "a-a:3 a-b:2",
    "a b 2\nb c 0": "a-b:2 c",
    "Source,Target,Type\na,b,Directed\nb,c,Undirected": "a>b b>c c>b",
    "source,target,type\na, b,Directed\nb,c ,Directed": "a>b b>c",
    "source,target,type\na,b,friend\nb,c,directed": PATH,
}
MATRICES = {
    ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0": PATH,
    "name;a;b;c\na;;x;\nb;x;;x\nc;;x;": PATH,
    ",a,b,c\nc,0,1,0\na,-,1,0\nb,1,-,1": PATH,
    ",a,b,c\na,NA,1,0\nb,1,NA,1\nc,0,1,NA": PATH,
    ";a;b;c\na;0;1,5;0\nb;1,5;0;2\nc;0;2;0": WEIGHTED,
    ",a,b,c\na,0,1,0\nb,0,0,1\nc,0,0,0": "a>b b>c",
    ",a,b,c\na,,1\nb,,,1\nc": "a>b b>c",
    ",a,b\na,0,1\nb,1,0": "a-b",
    ",a,b,c\na,0,,\nb,1,0,\nc,0,1,0": PATH,
    "from,to,value\n1,X1,0\n1,X2,1\n1,X3,0\n2,X1,0\n2,X2,0\n2,X3,1\n3,X1,0\n3,X2,0\n3,X3,0": (
        "1>2 2>3"
    ),
    "  a b c\na 0 1 0\nb 1 0 1\nc 0 1 0": PATH,
    "a,b,c\n0,1,0\n1,0,1\n0,1,0": PATH,
    "a 0 1 0\nb 1 0 1\nc 0 1 0": PATH,
    "0 1 0\n1 0 1\n0 1 0": NUMBERS,
    "0.0e+00 2.0e+00 0.0e+00\n2.0e+00 0.0e+00 1.0e+00\n0.0e+00 1.0e+00 0.0e+00": "1-2:2 2-3:1",
    ",1,2,3\n1,0,1,0\n2,1,0,1\n3,0,1,0": NUMBERS,
    "id,1,2,3\n1,0,1,0\n2,1,0,1\n3,0,1,0": NUMBERS,
    "1 2 3\n1 0 1 0\n2 1 0 1\n3 0 1 0": NUMBERS,
    "0,1,2\n0,1,0\n1,0,1\n0,1,0": "0-1 1-2",
    '"","X1","X2","X3"\n"1",0,1,0\n"2",1,0,1\n"3",0,1,0': NUMBERS,
    ",n1,n2\nn1,0,1\nn2,1,0": "n1-n2",
    ",a,b,c\na,False,True,False\nb,True,False,True\nc,False,True,False": PATH,
    "Ties in May\n\n,a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0": PATH,
    ",a,b,c,Total\na,0,1,0,1\nb,1,0,1,2\nc,0,1,0,1\nTotal,1,2,1,4": PATH,
    ",a,b,c\na,0,1,0\nb,1,0,1": "a>b b>a b>c",
    "name,team,a,b,c\na,red,0,1,0\nb,red,1,0,1\nc,blue,0,1,0": PATH,
    "c,b,a,\n0,1,0,a\n1,0,1,b\n0,1,0,c": PATH,
    "b,name,a,c\n1,a,0,0\n0,b,1,1\n1,c,0,0": PATH,
    "name,age,a,b,c\na,31,0,1,0\nb,45,1,0,1\nc,28,0,1,0": PATH,
    "c,b,a,\n0,1.5,0,a\n2,0,1.5,b\n0,2,0,c": WEIGHTED,
    ",x,y\na,1,0\nb,1,1": "a-x b-x b-y",
    "person,club1,club2\na,1,0\nb,1,1\nc,0,1": "a-club1 b-club1 b-club2 c-club2",
    "person,x,y,z\na,2,0,0\nb,0,3,1": "a-x:2 b-y:3 b-z:1",
    "name,2001,2002,2003\na,1,0,0\nb,0,1,1": "2001-a 2002-b 2003-b",
    "1 0 0\n0 1 0\n0 0 1\n1 0 0": "column 1-row 1 column 1-row 4 column 2-row 2 column 3-row 3",
    "1 2 5\n2 3 6\n3 1 7": "1-2:5 1-3:7 2-3:6",
    "0 1 1\n0 2 1\n1 2 1": "0-1 0-2 1-2",
    "a 1 1\nb 2 1\nc 1 1": "1-a 1-c 2-b",
}
TABLES = SEPARATORS | COMMENTS | HEADERS | SURROUNDINGS | WEIGHTS | MATRICES


@pytest.mark.parametrize("text", TABLES, ids=lambda text: text[:60])
def test_a_table_gives_its_edges(text):
    assert edges(text) == TABLES[text]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("a b\nb c", {"directed": True}, "a>b b>c"),
        ("a b\nb a", {"directed": True}, "a>b b>a"),
        ("# directed\na b 1\nb a 2", {"directed": False}, "a-b:3"),
        (",a,b,c\na,0,1,0\nb,1,0,1\nc,0,0,0", {"directed": False}, PATH),
        ("a b -1\nb c 2", {"weight": None}, PATH),
        ("a b 1999\nb c 2004", {"weight": 3}, "a-b:1999 b-c:2004"),
        ("from,to,km\na,b,1.5\nb,c,2", {"weight": "KM"}, WEIGHTED),
        ("from,to,km\na,b,1.5\nb,c,2", {"weight": "3"}, WEIGHTED),
        ("a:b\nb:c", {"separator": ":"}, PATH),
        ("a,1 b\nb c,2", {"separator": "space"}, "a,1-b b-c,2"),
        ("x y\na b\nb c", {"header": True}, PATH),
        ("from,to\na,b", {"header": False}, "a-b from-to"),
        ("4 3\n1 2\n1 3\n1 4", {"header": False}, "1-2 1-3 1-4 3-4"),
        ("7 a b\n8 b c", {"columns": (2, 3)}, PATH),
        ("p,q,r\nx,a,b\nx,b,c", {"columns": ("q", "r")}, PATH),
        ("a b\nb c\nc c", {"self_loops": False}, PATH),
        ("x y\na b\nb c", {"largest_component": True}, PATH),
        ("b a c\nz", {"format": "adjacency list"}, "a-b b-c z"),
        ("# made by NetworkX\nb a c\nc", {"name": "g.adjlist"}, PATH),
        ("1 2\n2 1", {"format": "matrix"}, "1-1:1 1-2:2 2-2:1"),
        ("0 1 1\n1 0 1\n1 1 0", {"format": "edge list", "weight": None}, "0-1 1-1"),
    ],
)
def test_options_override_the_guess(text, options, expected):
    assert edges(text, **options) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no data"),
        ("# nothing\n\n", "no data"),
        ("source,target\n", "no edges"),
        ("source,target", "no edges"),
        ("Person,Friend", "no edges"),
        ("code,title\n1,Elm\n2,Oak", "table of nodes"),
        ("bill_id,client_id\n1,2\n2,3\n3,2\n4,1", "two_mode=True"),
        ("pupil,set\n1,1\n2,3\n3,2\n4,1\n5,2\n5,3", "two_mode=True"),
        ("source,weight\na,1", "table of nodes"),
        ("[(1, 2), (2, 3)]", "Python"),
        ("a\nb\n", "only one column"),
        ("a,b\nLee, Ann,b\nb,c", "3 cells, not 2, at line 2"),
        ("source,target,weight\na,b,1,5\nb,c,2,5", "4 cells, not 3, at line 2"),
        ("Ann Lee Bob\nBob Cy\nCy Di", "line 1"),
        ("1 2 3 4 5\n2 3\n3 4 5\n4 5", "adjacency list"),
        ("a,b\nb;c\nc,d", "missing at line 2"),
        ("source,target\na,b\n,c\n", "missing at line 3"),
        (",2,4\n1,3,5\n1,4,3", "missing at line 1"),
        ("source,target,weight\na,b,1\nc,,2\n", "missing at line 3"),
        (",a,a\na,0,1\nb,1,0", "'a' twice"),
        ("<!DOCTYPE html>\n<html>a b</html>", "web page"),
    ],
)
def test_what_cannot_be_an_edge_is_refused(text, message):
    with pytest.raises(rs.InputError, match=message):
        edges(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# c\r\n\r\na b 1\r\nb c -2", "line 4 is negative"),
        ('from,to,weight\n"x\ny",b,1\nb,c,inf', "line 4 is infinite"),
        ("a b 1\nb c\nc d 2", "line 2 is missing"),
        ("1  2\n2  3 5", "line 1 is missing"),
        ("a b\nb c 1\nc d 2", "line 1 is missing"),
        ("a,b,1\nb,c,NaN\nc,d,2", "line 2 is not a number"),
        ("x,y,n/a\nb,c,1\nc,d,2", "line 1 is not a number"),
        ("from,to,weight\na,b,heavy", "line 2 is not a number: 'heavy'"),
        ('a,b,2\nb,c,"1,200"', "'1,200' at line 2"),
        ("a b 1e308\na b 1e308", "too large"),
        (",a,b\na,0,-1\nb,1,0", "line 2 under 'b' is negative"),
    ],
)
def test_a_bad_weight_is_refused_with_its_line_unless_weights_are_ignored(text, message):
    with pytest.raises(rs.WeightError, match=message):
        edges(text)
    assert not rs.read_graph(text.encode(), weight=None).weighted


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("from,to,km\na,b,3", "Did not use 'km'"),
        ("x y\na b\nb c", "If it names the columns"),
        ("Title\n\nfrom,to\na,b", "Skipped 1 row above the table"),
        ("a b 2\nb c 0", "Dropped 1 edge of weight 0"),
        ("Ann,b\nann,b", "'Ann' and 'ann'"),
        ("1,2.0\n2,3", "'2.0' and '2'"),
        ("a,NA\nb,NA", "Kept 'NA' as a name"),
        ("1 2\n2 3\n3 4\n4 five", "numbers, but not 'five'"),
        ("a b\n#c a\nb c", "Skipped 1 comment"),
    ],
)
def test_notes_say_what_was_done(text, note):
    assert note in " ".join(rs.read_graph(text.encode()).notes)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", ["Ã©", "👩‍🔬 ✅", "×"]),
        ("utf-8-sig", ["é", "℃", "北京"]),
        ("utf-16", ["José", "北京", "Ёж"]),
        ("utf-32", ["José", "北京", "Ёж"]),
        ("cp1252", ["São Paulo", "Tromsø", "O’Brien"]),
        ("cp1252", ["Zoë", "Anaïs", "Émile"]),
        ("cp1252", ["é", "ß", "ñ"]),
        ("cp1250", ["Łódź", "Poznań", "Kraków"]),
        ("cp1251", ["Москва", "Казань", "Омск"]),
        ("cp932", ["田中", "さとう", "山本"]),
        ("utf-16-le", ["José", "Anna", "Ёж"]),
    ],
)
def test_encodings_keep_names(encoding, names):
    text = "source\ttarget\r\n{0}\t{1}\r\n{1}\t{2}\r\n".format(*names)
    assert rs.read_graph(text.encode(encoding)).nodes == names


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_far_into_a_file(encoding):
    assert rs.read_graph(("1 2\n" * 100_000 + "2 Zürich").encode(encoding)).nodes[-1] == "Zürich"


def test_an_encoding_can_be_named():
    assert edges("Łódź,Poznań".encode("cp1250"), encoding="windows-1250") == "Poznań-Łódź"


def test_accents_stored_in_two_ways_are_one_name_as_first_written():
    assert rs.read_graph("Jose\u0301,a\nb,Jos\u00e9".encode()).nodes == ["Jose\u0301", "a", "b"]


def test_a_first_row_that_alone_is_tied_to_no_other_is_asked_about():
    star = "Giver Taker\n" + "".join(f"Hub Kid{letter}\n" for letter in "abcdefghijkl")
    with pytest.raises(rs.ColumnError, match="header=True"):
        edges(star)
    assert "Giver-Taker" in edges(star, header=False)
    assert "Giver-Taker" in edges(star + "Ann Bob")


def test_preview_shows_a_file_whose_weights_are_refused():
    shown = rs.preview(b"Title\nfrom;to;weight\n007;NA;-1\n")
    assert (shown.format, shown.columns) == ("edge list", ["from", "to", "weight"])
    assert shown.rows.to_dict("index") == {3: {"from": "007", "to": "NA", "weight": "-1"}}
    assert rs.preview(b"graph [ node [ id 1 ] ]").columns == []


def test_a_long_list_keeps_names_and_their_order():
    cells = [*map(str, np.random.default_rng(0).integers(10**5, size=600_000)), "007", "é"]
    rows = list(zip(cells[0::2], cells[1::2], strict=True))
    graph = rs.read_graph("\n".join(["from to", *map(" ".join, rows)]).encode(), directed=True)
    assert graph.nodes == list(dict.fromkeys(cells))
    sources, targets, _ = graph.edges()
    assert set(zip(graph.index[sources], graph.index[targets], strict=True)) == set(rows)
