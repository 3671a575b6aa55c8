"""Each page's Python gives the numbers on the page, and its figure."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import rolescope as rs
from pages.session.sources import Given, Source

LINK = {"graph": "karate", "T": "12", "alpha": "-3,-1", "loops": "false", "seed": "3"}
AWE = {"awe.length": "2", "awe.samples": "200", "awe.seed": "1"}


def assert_same(page, python, columns=None):
    """Compare a saved table with the library's, on the columns that the page saved."""
    python = python.reset_index(drop=python.index.name is None)
    page = page.reset_index(drop=page.index.name is None)
    columns = columns or list(page.columns)
    pd.testing.assert_frame_equal(page[columns], python[columns], check_dtype=False, atol=1e-9)


def test_graph(open_page, snippet, saved, tmp_path):
    app = open_page(**LINK)
    names = snippet(app)
    assert_same(saved(app, "summary"), names["summary"])
    legend = {trace.name.rpartition(", n =")[0] for trace in names["figure"].data if trace.name}
    assert {f"Role {name}" for name in legend} == set(saved(app, "drawing")["colour"])
    assert (tmp_path / "figure.html").stat().st_size > 10_000


def test_trajectories(open_page, snippet, saved):
    app = open_page("trajectories", **LINK, exponent="-1", select="5")
    names, curves = snippet(app), saved(app, "trajectories").select_dtypes("float")
    np.testing.assert_allclose(curves, names["sequences"][:, -1])
    assert any(
        np.array_equal(t.y[:12], curves.iloc[5]) for t in names["figure"].data if np.size(t.y)
    )


@pytest.mark.parametrize(
    "link", [{}, {"method": "ppr", "scale": "linear", "roles": "3"}, {"method": "awe", **AWE}]
)
def test_role_map_and_look_alikes(open_page, snippet, saved, link):
    app = open_page("roles", **LINK, **link, answer="Look-alikes", select="5")
    names, table = snippet(app), saved(app, "role-map")
    assert_same(table, names["projection"].table, ["node", "x", "y"])
    assert table["role"].tolist() == names["roles"].nodes["role"].tolist()
    assert_same(saved(app, "look-alikes"), names["alike"], ["node", "distance"])
    assert_same(saved(app, "unusual"), names["unusual"], ["node", "unusualness"])
    drawn = np.concatenate([t.x for t in names["figure"].data if t.customdata is not None])
    assert np.ptp(drawn) == pytest.approx(np.ptp(table["x"]), rel=1e-4)
    if "awe.length" in link:
        assert names["roles"].embedding.method.length == 2


@pytest.mark.parametrize("method", ["ppr-context", "ppr", "degree"])
def test_what_if(open_page, snippet, saved, method):
    edits = '[["remove edge",0,1,null],["add node","x",null,null],["add edge","x",4,2]]'
    app = open_page("roles", **LINK, method=method, answer="What if", edits=edits)
    moves = snippet(app)["effect"].moves
    assert moves["moved"].max() > 0
    assert_same(saved(app, "movement"), moves)


def test_mirror(open_page, snippet, saved):
    app = open_page("mirror", **LINK, **AWE, method="awe", removal="connected", repeats="1")
    names = snippet(app)
    assert_same(saved(app, "mirror-summary"), names["result"].summary())
    assert '"awe", seed=1, length=2' in app.code[0].value
    assert names["figure"].data


def test_methods(open_page, snippet, saved):
    app = open_page("methods", **LINK, **AWE, maps="awe,ppr,ppr-context")
    names = snippet(app)
    for method, found in zip(["awe", "ppr", "ppr-context"], names["maps"], strict=True):
        np.testing.assert_allclose(saved(app, f"map-{method}")[["x", "y"]], found.points, atol=1e-7)
    assert names["figure"].data


@pytest.mark.parametrize(
    ("tab", "name"),
    [
        ("Result", "scores"),
        ("Compare methods", "methods"),
        ("T and α step", "grid"),
        ("One against rest", "one-against-rest"),
    ],
)
def test_classification(open_page, snippet, saved, charts, tab, name):
    link = {"experiment": tab, "splits": "1", "method": "awe", "rivals": "ppr,awe"}
    app = open_page("classification", **LINK, **AWE, **link)
    names = snippet(app)
    assert_same(saved(app, name), names["table"], ["method", "accuracy", "macro F1"])
    assert len(names["figure"].data) == len(charts(app)[name]["data"])
    assert "egree alone" in str(charts(app)[name])
    assert ("length=2" in app.code[0].value) == (name != "grid")


def test_labels_carried_to_another_graph(open_page, snippet, saved):
    link = {"experiment": "Another graph", "learn": "barbell", "predict": "generate-barbell"}
    app = open_page("classification", **LINK, **link, labels="@true role")
    names = snippet(app)
    assert_same(saved(app, "transfer"), names["predicted"])
    assert [metric.label.partition(" (")[0] for metric in app.metric][:2] == [
        "Role signature",
        "degree alone",
    ]
    assert [m.value for m in app.metric] == [f"{x:.1%}" for x in names["scores"]["accuracy"]]


def test_consistency(open_page, snippet, saved):
    app = open_page("consistency", **LINK, **AWE, shares="1,0.5")
    names = snippet(app)
    assert_same(saved(app, "by-share"), names["table"])
    assert "length=2" in app.code[0].value
    assert len(names["figure"].data) == 4


@pytest.mark.parametrize(
    ("page", "tables"),
    [
        ("graph", ["drawing", "summary", "degrees"]),
        ("trajectories", ["trajectories", "matrix"]),
        ("roles", ["role-map", "embedding", "look-alikes", "unusual", "pair"]),
        ("mirror", ["mirror-distances", "mirror-summary", "drift"]),
        ("methods", ["map-ppr", "anonymous-walks", "transition-tensor"]),
        ("classification", ["scores", "confusion"]),
        ("consistency", ["consistency", "consistency-summary"]),
    ],
)
def test_every_saved_table_carries_the_graphs_notes(open_page, finish, saved, page, tables):
    link = {"answer": "Look-alikes", "maps": "ppr", "checked": "ppr", "shares": "1"}
    app = open_page(page, graph="own", repeats="1", splits="1", **link)
    visit = app.session_state["session"]
    noted = replace(rs.sample("karate"), notes=["Dropped 3 rows."])
    visit.show(visit.open(Source("Noted", Given(noted, ""))))
    finish(app)
    assert [name for name in tables if noted.notes[0] not in saved(app, name).attrs["notes"]] == []
