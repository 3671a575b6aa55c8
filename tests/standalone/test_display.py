"""Every result shows as a table in a notebook, with users' text as text."""

from functools import cache

import networkx as nx
import pytest

import rolescope as rs

MARKUP = "<img src=x>"
GRAPH = rs.read_graph(nx.relabel_nodes(nx.karate_club_graph(), lambda node: f"{MARKUP}{node}"))
NODE = f"{MARKUP}0"
roles = cache(lambda: rs.find_roles(GRAPH))
RESULTS = {
    "graph": lambda: GRAPH,
    "preview": lambda: rs.preview(f"{MARKUP},b\nb,c".encode()),
    "embedding": lambda: rs.make_method("ppr").embed(GRAPH),
    "projection": lambda: rs.project(rs.embed(GRAPH)),
    "roles": roles,
    "model": lambda: roles().renamed({1: MARKUP}).model,
    "explanation": lambda: roles().explain(NODE),
    "evidence": lambda: roles().evidence(),
    "what if": lambda: rs.what_if(GRAPH, [("remove edge", NODE, f"{MARKUP}1")]),
    "proposal": lambda: rs.propose_settings(GRAPH),
    "mirror test": lambda: rs.mirror_test(GRAPH, levels=[0.1]),
    "comparison of runs": lambda: next(rs.consistency(GRAPH, ["degree"], [1.0])),
    "scores": lambda: next(rs.compare_methods(GRAPH, "club", ["degree"])),
    "classification": lambda: rs.classify(GRAPH, "club", "degree"),
    "alignment": lambda: rs.align(GRAPH, GRAPH),
    "change": lambda: rs.compare_roles({MARKUP: GRAPH, "later": GRAPH}),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_shows_as_a_table(name):
    html = RESULTS[name]()._repr_html_()
    assert "<table" in html
    assert MARKUP not in html
    assert len(html) < 30_000
