"""The Change and Alignment pages, without a browser."""

import pandas as pd

from pages.sections.snapshot_upload import Uploaded
from pages.session.sources import File

DATED = b"from,to,sent,team\n" + b"".join(
    b"%d,%d,0%d/02/2024,%c\n" % (node, node // (day + 1), day, b"xy"[node % 2])
    for day in (1, 2, 4)
    for node in range(1, 40)
)


def upload(app, *files):
    app.session_state["session"].store("snapshots", Uploaded).files = files


def test_the_change_page_opens_on_what_its_snippet_gives(open_page, saved, snippet, charts):
    app = open_page("change", shared="4")
    assert set(charts(app)) == {"flows", "periods"}
    result = snippet(app)["result"]
    assert len(result.names) == 4
    assert app.dataframe[0].value.index.tolist() == result.news.node.tolist()
    pd.testing.assert_frame_equal(saved(app, "changes"), result.changes)


def test_every_table_of_the_change_page_shows(open_page, finish, said, charts):
    app = open_page("change", trend="near", between="2")
    assert set(app.dataframe[0].value["when"]) == {"Q3"}
    for title, tables in {"Arrivals and departures": 2, "Roles by graph": 1, "Shares": 0}.items():
        app.session_state["session"].values.update({"table": title})
        assert len(finish(app).dataframe) == tables
        assert not said(app, "problem")
    assert "shares" in charts(app)


def test_ambiguous_dates_are_asked_about_and_empty_periods_show(open_page, finish, said, charts):
    app = open_page("change", series="files")
    assert "Upload a table" in said(app, "notice")[0]
    upload(app, File("mail.csv", DATED))
    assert "may have its day or its month first" in said(finish(app), "notice")[0]
    finish(app.button(key="answer:Month first").click())
    frames = [frame["name"] for frame in charts(app)["periods"]["frames"]]
    assert sum("(empty)" not in name for name in frames) == 3 < len(frames)
    finish(app.selectbox(key="cut").set_value("by:team"))
    assert "which comes first" in said(app, "notice")[0]
    finish(app.multiselect(key="order:team").set_value(["x", "y"]))
    assert [frame["name"] for frame in charts(app)["periods"]["frames"]] == ["x", "y"]


def test_spans_are_cut_as_the_library_does_and_strays_can_be_left_out(
    open_page, finish, snippet, said, tmp_path, monkeypatch
):
    rows = [f"{n},{n // 2},{2001 + n % 3},{2003 + n % 2}" for n in range(1, 40)]
    data = "\n".join(["from,to,start,end", "1,9,1900,1900", *rows]).encode()
    (tmp_path / "posts.csv").write_bytes(data)
    monkeypatch.chdir(tmp_path)
    app = open_page("change", series="files")
    upload(app, File("posts.csv", data))
    assert "1 stray time" in said(finish(app), "notice")[0]
    finish(app.button(key="answer:Leave them out").click())
    assert [graph.edge_count for graph in snippet(app)["graphs"].values()] == [13, 26, 39, 20]
    finish(app.selectbox(key="until:start").set_value(""))
    assert [graph.edge_count for graph in snippet(app)["graphs"].values()] == [13, 13, 13]


def test_a_chosen_step_does_not_outlive_its_periods(open_page, finish, labelled):
    app = open_page("change", between="1")
    finish(labelled(app.number_input, "Roles").set_value(3))
    assert app.selectbox(key="between").value == 1
    upload(app, File("mail.csv", DATED.replace(b"/02/2024", b" Feb 2024")))
    finish(app.selectbox(key="series").set_value("files"))
    assert app.selectbox(key="between").value == 0


def test_the_alignment_snippet_gives_the_matches_on_the_page(open_page, finish, snippet, said):
    app = open_page("alignment", graph="karate", noise="10", seed="2")
    finish(app.text_area[0].set_value("14, 14\n15, 15"))
    matches = snippet(app)["matches"]
    assert app.dataframe[0].value["b"].tolist() == matches["b"].tolist()
    assert matches.known.sum() == 2
    assert app.metric[2].value == f"{(matches.a == matches.b)[~matches.known].mean():.1%}"
    finish(app.text_area[0].set_value("14, nobody"))
    assert "'nobody', which is not in graph B" in said(app, "problem")[0]


def test_the_alignment_page_says_when_graphs_seem_unrelated(open_page, said):
    app = open_page("alignment", graph="karate", partner="files", b="les-miserables")
    assert "seem unrelated" in said(app, "notice")[0]
