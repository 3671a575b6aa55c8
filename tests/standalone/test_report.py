import json
import re
from html import unescape

import networkx as nx
import pytest

import rolescope as rs
from rolescope.cli import main
from rolescope.standalone import node_table


def words(html):
    page = html[: html.index("<script")]  # The scripts come last, and are megabytes long.
    return " ".join(unescape(re.sub(r"(?s)<style.*?</style>|<.*?>", "", page)).split())


def data(html):
    return json.loads(re.search(r'id="data">(.*?)</script>', html)[1])


def table(html):
    columns = data(html)["table"]["columns"]
    return {each["title"]: [each["texts"][code] for code in each["codes"]] for each in columns}


def test_the_command_says_how_the_file_was_read_and_the_roles_found(tmp_path):
    file, out = tmp_path / "club.csv", tmp_path / "report.html"
    edges = [f"m{u},m{v}" for u, v in nx.karate_club_graph().edges]
    file.write_text("\n".join(["source,target", *edges, edges[0], "x,y"]))
    options = ["-k", "3", "-T", "20", "--alpha", "0.05", "--largest-component", "--exact"]
    assert main(["report", str(file), "-o", str(out), *options]) == 0
    html = out.read_text("utf-8")
    graph = rs.read_graph(file, largest_component=True)
    roles = rs.find_roles(graph, 3, horizon=20, alphas=[0.05])
    expected = [
        "Roles in club.csv 3 roles among 34 nodes and 78 undirected edges.",
        "From club.csv, largest_component = True",
        f"Rolescope {rs.__version__}",
        "alphas = 0.05; horizon = 20.",
        "Amim Sab",
        roles.evidence().verdict,
        "use --directed",
        *graph.notes[1:],
        *roles.cards["description"],
    ]
    assert [text for text in expected if text not in words(html)] == []
    assert str(tmp_path) not in html
    listed = table(html)
    assert dict(zip(listed["node"], map(int, listed["role"]), strict=True)) == dict(
        roles.nodes.role
    )
    assert listed["degree"][:3] == ["17", "16", "12"]


def test_an_estimate_and_missing_evidence_are_admitted():
    roles = rs.find_roles(rs.sample("karate"), estimate=True)
    text = words(rs.report_html(roles, evidence=False))
    assert text.count(roles.embedding.caveats[0]) == 2
    assert "were not tested" in text
    assert "probes = " in text
    assert "were exact" not in text


def test_another_method_is_cited():
    text = words(rs.report_html(rs.sample("karate"), method="rolx", evidence=False))
    assert "rolx [2]" in text
    assert "Henderson" in text


def test_attributes_keep_their_values_beside_columns_of_the_same_name():
    graph = nx.star_graph(3)
    graph.add_nodes_from([(0, {"role": "chief", "year": 2021.5}), (2, {"year": -0.0038})])
    listed = table(rs.report_html(graph, evidence=False))
    assert listed["role"] == ["1", "2", "2", "2"]
    assert listed["role (attribute)"] == ["chief", "", "", ""]
    assert listed["year"] == ["2021.5", "", "-0.0038", ""]


def test_a_table_that_is_cut_says_so(monkeypatch):
    monkeypatch.setattr(node_table, "MAX_LISTED_NODES", 2)
    html = rs.report_html(rs.sample("karate"), evidence=False)
    assert table(html)["node"] == ["33", "0"]
    assert "Only the 2 nodes of highest degree" in words(html)


@pytest.mark.parametrize(
    "graph",
    [nx.empty_graph(1), nx.empty_graph(3), nx.path_graph(2, nx.DiGraph), nx.grid_2d_graph(3, 3)],
    ids=["one node", "no edges", "one arrow", "tuples for names"],
)
def test_odd_graphs_get_a_report(graph):
    html = rs.report_html(graph)
    assert sorted(table(html)["node"]) == sorted(map(str, graph))
    assert not re.search(r"\bnan\b", words(html))


def test_a_model_applied_to_another_graph_may_leave_roles_empty():
    roles = rs.find_roles(rs.sample("karate")).model.apply(nx.cycle_graph(8))
    html = rs.report_html(roles)
    assert "fitted before" in words(html)
    assert "0 nodes" in words(html)
    assert table(html)["fits"] == list(map(str, roles.fits))


def test_refusals_leave_files_alone(tmp_path):
    file = tmp_path / "edges.html"
    file.write_text("a b\nb c\n")
    assert main(["report", str(file), "-o", str(file)]) == 1
    assert main(["report", str(file), "-o", str(tmp_path / "report.pdf")]) == 1
    with pytest.raises(rs.InputError, match="already found"):
        rs.write_report(rs.find_roles(rs.sample("karate")), file, count=2)
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "a b\nb c\n")
