"""A graph whose exact values take minutes."""

import re

import pandas as pd
import psutil

import rolescope as rs


def working(server):
    return psutil.Process(server.pid).cpu_percent(interval=1) > 25


def test_a_large_graph_stays_live_and_says_what_is_not_exact(visit, server, data_folder):
    visitor = visit("roles?graph=routers&select=77&T=16&answer=Choose+α+and+T", jobs=False)
    visitor.chart("role-map").get_by_text("Estimated").wait_for()
    visitor.page.get_by_text(re.compile(r"Exact roles \(about")).wait_for()
    visitor.page.get_by_text("Refining roles").wait_for(state="detached")
    assert "Estimated" in visitor.save("role-map", "CSV").read_text()

    visitor.go("Trajectories", jobs=False)
    visitor.page.get_by_text(re.compile(r"Exact values: \d+%, about .* left")).wait_for()
    visitor.click("Cancel", jobs=False)
    visitor.page.get_by_text("Exact values: stopped").wait_for()
    assert "Estimated" in visitor.chart("trajectories").text_content()
    graph = rs.load("routers")
    exact = rs.ppr_sequences(graph, nodes=[graph.nodes[77]], horizon=16)[0]
    saved = pd.read_csv(visitor.save("matrix", "CSV"), index_col=0)
    assert abs(saved.to_numpy() / exact - 1).max() < 1e-12
    assert not working(server)

    visitor.click("Start again", jobs=False).choose("Graph", "Karate club")
    assert not working(server)
