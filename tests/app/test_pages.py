"""Every page, on ordinary and on degenerate graphs."""

import io

import networkx as nx
import pandas as pd
import pytest

from app import PAGES
from pages.session.sources import File, Source

NAMES = [page.name for page in PAGES if page.sidebar in ("graph", "walk")]
EXPLORE = ["graph", "trajectories", "roles", "mirror"]


def with_file(app, finish, name, text):
    visit = app.session_state["session"]
    visit.show(visit.open(Source(name, File(name, text.encode()))))
    return finish(app)


@pytest.mark.parametrize("page", NAMES)
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("one.gml", "graph [ node [ id 1 ] ]"),
        ("apart.gml", "graph [ node [ id 1 ] node [ id 2 ] ]"),
    ],
)
def test_a_graph_with_nothing_to_walk_gets_a_message(said, open_page, finish, page, name, text):
    app = with_file(open_page(page, graph="own"), finish, name, text)
    assert said(app, "problem") + said(app, "notice")


@pytest.mark.parametrize("page", EXPLORE)
@pytest.mark.parametrize(
    "link",
    [
        {"graph": "four-nodes", "T": "1", "alpha": "-2,-2"},
        {"graph": "generate-grid", "grid.rows": "1", "grid.columns": "2", "view": "3"},
        {"graph": "karate", "alpha": "0,0", "projection": "metric-mds", "select": "0-3"},
        {"graph": "les-miserables", "direction": "directed", "detail": "What α does"},
        {"graph": "generate-erdos-renyi", "erdos-renyi.degree": "1", "colour": "degree"},
    ],
)
def test_edge_settings_show_a_result(said, open_page, page, link):
    app = open_page(page, **link)
    assert not said(app, "problem")
    assert app.get("bidi_component")[1:]


def test_a_reversed_range_is_turned_round_and_explained(said, open_page):
    app = open_page("roles", answer="Save and apply", alpha="-1,-4")
    assert "lower exponent first" in said(app, "notice")[0]
    assert app.slider(key="alpha").value == (-4, -1)


@pytest.mark.parametrize(
    "link",
    [{"T": "1e9"}, {"T": "0"}, {"alpha": "nan,3"}, {"select": "99"}, {"graph": "/etc/hosts"}],
)
def test_a_bad_link_falls_back_to_the_default_and_says_so(said, open_page, link):
    app = open_page("roles", answer="Save and apply", **link)
    assert next(iter(link)) in said(app, "notice")[0]
    assert not said(app, "problem")


def test_a_link_to_an_uploaded_graph_asks_for_the_file(said, open_page):
    assert "needs your own file" in said(open_page("roles", graph="own"), "problem")[0]
    period = open_page("roles", graph="own", file="none")
    assert "Open it again from the Change page" in said(period, "problem")[0]
    assert period.selectbox(key="graph").options[0] == "A period from Change"


def test_a_file_named_on_the_command_line_can_have_its_weights_ignored(
    said, open_page, finish, tmp_path, monkeypatch
):
    (tmp_path / "signed.csv").write_text("source,target,weight\na,b,1\nb,c,-2\n")
    monkeypatch.setenv("ROLESCOPE_OPEN", str(tmp_path / "signed.csv"))
    app = open_page()
    assert "line 3" in said(app, "problem")[0]
    next(button for button in app.button if button.label == "Ignore weights").click()
    assert finish(app).session_state["session"].graph.edge_count == 2


def test_an_oversized_generator_is_refused(said, open_page):
    app = open_page(graph="generate-tree", **{"tree.height": "30"})
    assert "over the limit" in said(app, "problem")[0]


@pytest.mark.parametrize(
    ("method", "slot"), [("ppr", "Exact values"), ("ppr-context", "Refining roles")]
)
def test_only_a_longer_horizon_walks_the_graph_again(open_page, finish, method, slot):
    app = open_page("roles", graph="karate", method=method, answer="Links and labels")
    visit = app.session_state["session"]
    first = visit.jobs[slot]
    for key, value in {"alpha": (-3.0, -2.0), "step": 0.01, "T": 20, "scale": "linear"}.items():
        visit.values.update({key: value})
        finish(app)
        assert visit.jobs == {slot: first}
    app.select_slider(key="T").set_value(60)
    finish(app)
    assert visit.jobs[slot].results[-1].horizon == 60


def test_an_attribute_called_role_is_offered_beside_the_computed_roles(open_page, finish):
    app = open_page()
    app.session_state["session"].reread("barbell", labels=File("l.csv", b"node,Role\n0,boss\n"))
    titles = finish(app).selectbox(key="colour").options
    assert titles[0] == "Role"
    assert "Role (attribute)" in titles
    assert len(set(titles)) == len(titles)


def test_a_small_clustering_keeps_its_digits(open_page):
    link = {"erdos-renyi.nodes": "900", "erdos-renyi.degree": "4"}
    app = open_page(graph="generate-erdos-renyi", **link)
    true = nx.average_clustering(app.session_state["session"].graph.to_networkx())
    shown = app.table[0].value.loc["Average clustering coefficient"].item()
    assert float(shown) == pytest.approx(true, rel=0.05)
    assert 0 < true < 0.01


def test_the_step_that_is_used_is_stated(open_page, said):
    assert "the step used is 1.5" in " ".join(said(open_page(step="2"), "caption"))


@pytest.mark.parametrize(("page", "key"), [("mirror", "levels"), ("consistency", "shares")])
def test_an_emptied_list_asks_for_a_choice(open_page, said, page, key):
    assert said(open_page(page, **{key: ""}), "problem")[0].startswith("Choose at least one share")


def test_running_out_of_memory_is_a_message(open_page, said, monkeypatch):
    def exhaust(*arguments):
        raise MemoryError

    monkeypatch.setattr("rolescope.summarise", exhaust)
    assert "not enough memory" in said(open_page(), "problem")[0]


def test_a_tree_kept_connected_says_that_nothing_was_removed(open_page, said, saved, charts):
    app = open_page("mirror", graph="generate-tree", removal="connected", levels="0.9", repeats="1")
    assert "90% removed" not in str(charts(app))
    assert "with 0% of the edges removed" in " ".join(said(app, "caption"))
    assert set(saved(app, "mirror-distances")["really_removed"]) == {0}


def test_the_map_starts_on_the_signature_and_can_show_the_sequences(open_page, finish, said):
    app = open_page("roles", answer="Choose α and T")
    assert app.selectbox(key="method").value == "ppr-context"
    app.selectbox(key="method").set_value("ppr")
    assert "7 distinct positions" in " ".join(said(finish(app), "caption"))
    assert '"ppr-log"' in app.code[0].value


def test_a_large_workbook_is_made_in_the_background(open_page, finish, monkeypatch):
    monkeypatch.setattr("pages.widgets.tables.MAX_CELLS_AT_ONCE", 10)
    app = open_page()
    app.session_state["save-summary"] = True
    app.run().button(key="workbook:summary").click()
    app.session_state["save-summary"] = True
    (data,) = finish(app).session_state["session"].jobs["workbook"].results
    assert pd.read_excel(io.BytesIO(data), index_col=0, engine="openpyxl")["value"]["Edges"] == 101


def test_a_file_named_on_the_command_line_can_be_read_another_way(
    open_page, finish, said, tmp_path, monkeypatch
):
    (tmp_path / "three.csv").write_text(
        "id,gene,symbol,drug\n1,11,A,X\n2,11,A,Y\n3,12,B,X\n4,13,C,X\n"
    )
    monkeypatch.setenv("ROLESCOPE_OPEN", str(tmp_path / "three.csv"))
    app = open_page()
    assert said(app, "problem")
    next(button for button in app.button if button.label == "Open the graph").click()
    assert not said(finish(app), "problem")
