"""Each lesson's claim, and its chart at every position of a control, against other answers."""

import json
import re
from collections import Counter
from urllib.parse import parse_qsl, urlsplit

import networkx as nx
import numpy as np
import pytest

import rolescope as rs
from pages.common import link
from pages.course import lesson as shared
from pages.course.syllabus import LESSONS

CLAIMS = {
    1: ("b and c", "Nodes b and c"),
    2: ("No, one walk serves all", r"within \de-1[5-7] of"),
    3: ("4 groups", "there are 4, 5, 6 and 7 groups"),
    4: ("PPR", r"PPR puts 68 of 68 members nearest their mirror, and node2vec puts [0-4] there"),
    5: ("PPR", r"100% under PPR and [5-9]\d% under struc2vec"),
    6: ("About four times in five", r"0\.99 with all edges, 0\.[78]\d with 30% gone and 0\.[56]\d"),
    7: ("No, never", "in 2 triangles and node 2 in 1"),
    8: ("Yes, if walks are long enough", "those of 4 nodes or more"),
    9: ("Neither", "cannot count edges"),
    10: ("Those of 28", r"0\.67 for 28, against 0\.54 and 0\.51"),
}


@pytest.fixture
def charts(monkeypatch):
    """Return what a lesson shows with its controls at given positions: a figure and a sentence."""

    def charts(number, **positions):
        shown = []
        monkeypatch.setattr(shared, "chart", lambda *given, **_: shown.append(given[0:3:2]))
        for control in ("number", "choice"):
            monkeypatch.setattr(link, control, lambda _, key, *a, **k: positions[key[7:]])
        LESSONS[number].explore(rs.sample(LESSONS[number].sample))
        return shown

    return charts


def answered(open_page, finish, number, guess=None, **settings):
    app = open_page("lessons", lesson=str(number), **settings)
    assert not app.info
    app.radio[0].set_value(guess)
    app.button[0].click()
    return finish(app)


def explorer_of(app, open_page):
    address = urlsplit(app.get("link_button")[0].proto.url)
    return open_page(address.path.removeprefix("./"), **dict(parse_qsl(address.query)))


def node_colours(app):
    """Return each node's colour in the last chart of nodes on the page."""
    data = [json.loads(part.proto.json or "{}") for part in app.get("bidi_component")]
    traces = [t for each in data if "figure" in each for t in json.loads(each["figure"])["data"]]
    nodes = [trace for trace in traces if "ranks" in trace.get("meta", {})]
    return {name: trace["marker"]["color"] for trace in nodes for name in trace["text"]}


@pytest.mark.parametrize("number", LESSONS)
def test_the_claim_holds_and_the_link_opens_the_same_state(open_page, finish, number):
    guess, pattern = CLAIMS[number]
    app = answered(open_page, finish, number, guess, present="true")
    assert app.info[0].value.startswith(f"You were right: **{guess}**")
    assert re.search(pattern, app.info[0].value)
    explorer = explorer_of(app, open_page)
    session = explorer.session_state["session"]
    assert session.name == LESSONS[number].sample
    assert session.written()[0]["present"] == "true"
    assert (session.values.unread, session.values.remarks) == ({}, [])
    assert bool(node_colours(app)) == (number in (1, 3, 7, 9, 10))
    assert node_colours(app).items() <= node_colours(explorer).items()


def test_a_wrong_guess_is_named_and_the_question_comes_back(open_page, finish):
    app = answered(open_page, finish, 1, "a and b")
    assert app.info[0].value.startswith("Not quite: you chose “a and b”. The answer: **b and c**.")
    assert app.session_state["session"].written()[0] == {}
    next(button for button in app.button if button.label == "Ask again").click()
    assert not finish(app).info
    assert app.radio[0].value is None


def test_the_first_lesson_shows_the_numbers_of_each_step(open_page, finish):
    steps = answered(open_page, finish, 1).dataframe[0].value
    assert steps["t = 1"].tolist() == ["0.1000", "0.3000", "0.3000", "0.3000"]
    assert steps["t = 2"].tolist() == ["0.6400", "0.1650", "0.1650", "0.0300"]


def test_the_first_lesson_names_each_curve(charts):
    ((figure, _),) = charts(1, home=0, restart=-3)
    ends = {note.text: note.y for note in figure.layout.annotations}
    expected = {"<b>a</b>": 3 / 8, "<b>b and c</b>": 2 / 8, "<b>d</b>": 1 / 8}
    assert ends == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("steps", range(1, 13))
def test_there_are_as_many_markers_and_colours_as_groups(charts, steps):
    walk = nx.to_numpy_array(nx.barbell_graph(10, 10))
    walk /= walk.sum(axis=1, keepdims=True)
    returns = [np.linalg.matrix_power(walk, step).diagonal() for step in range(steps + 1)]
    groups = len(np.unique(np.round(returns, 12), axis=1).T)
    (tree, reading), (drawing, _) = charts(3, T=steps)
    markers = tree.data[-1]
    assert re.match(f"{groups} groups? at T = {steps}\\.", reading)
    assert len(markers.y) == len(set(markers.marker.color)) == groups
    assert (np.diff(np.sort(markers.y)) >= 1).all()
    assert {t.marker.color for t in drawing.data if t.customdata is not None} == set(
        markers.marker.color
    )


@pytest.mark.parametrize("member", [0, 16, 33])
def test_both_halves_show_and_only_ppr_joins_the_pair(charts, member):
    (ppr, near), (node2vec, far) = charts(4, member=member)
    for figure in (ppr, node2vec):
        _, discs, rings = figure.data
        assert len(discs.x) == len(rings.x) == 34
        assert rings.marker.symbol == "circle-open"
        assert rings.marker.size >= 2 * discs.marker.size
    assert np.ptp(ppr.data[0].x) == 0
    assert near == f"The mirror of member {member} is its nearest node."
    assert np.ptp(node2vec.data[0].x) > 0
    assert re.search(r"after \d+ other nodes", far)


@pytest.mark.parametrize("tenths", range(10))
def test_the_readings_lie_on_the_curves(charts, tenths):
    at = (2, 50, 10)[tenths % 3]
    (figure, reading), (aucs, meaning) = charts(6, removed=tenths / 10, at=at)
    draws = rs.mirror_test(rs.sample("les-miserables"), levels=[tenths / 10]).draws
    closer = (1 + np.mean([np.sign(d.random - d.mirror[:, None]).mean() for d in draws])) / 2
    assert aucs.data[-1].y[0] == pytest.approx(closer, abs=0.02)
    assert f"{aucs.data[-1].y[0]:.0%} of the time" in meaning
    curves = [trace for trace in figure.data if trace.name]
    for curve, share in zip(curves, figure.data[-1].y, strict=True):
        assert curve.x[0] <= 2 and curve.x[-1] >= 50
        assert np.interp(at, curve.x, curve.y) == pytest.approx(share, abs=0.03)
        assert f"{share:.0%} of" in reading


def anonymous_shares(graph, home, length):
    walks = {(home,): 1.0}
    for _ in range(length - 1):
        walks = {
            (*walk, node): chance / graph.degree[walk[-1]]
            for walk, chance in walks.items()
            for node in graph[walk[-1]]
        }
    shares = Counter()
    for walk, chance in walks.items():
        shares[tuple(map(walk.index, walk))] += chance
    return shares


@pytest.mark.parametrize("length", range(3, 8))
def test_walks_are_told_apart_only_where_their_exact_shares_differ(charts, length):
    graph = rs.sample("seven-nodes").to_networkx()
    zero, two = (anonymous_shares(graph, home, length) for home in "02")
    widest = max(abs(zero[walk] - two[walk]) for walk in zero | two)
    ((figure, reading),) = charts(8, length=length)
    first, second = figure.data[-2:]
    assert reading.startswith("Told apart" if widest > 1e-9 else "Too short")
    assert abs(first.x[0] - second.x[0]) == pytest.approx(widest, abs=0.015)
    assert first.xaxis == second.xaxis


@pytest.mark.parametrize(("by", "same"), [("sequence", True), ("signature", False)])
def test_only_the_signature_tells_the_hub_from_the_dead_end(charts, by, same):
    (comparison, _), (drawing, _) = charts(9, by=by)
    colours = {
        name: trace.marker.color
        for trace in drawing.data
        if trace.customdata is not None
        for name in trace.text
    }
    hub, dead_end = (trace.y if same else trace.x for trace in comparison.data)
    assert (colours["hub"] == colours["dead end"]) == np.allclose(hub, dead_end) == same
    assert same or [trace.text[-1] for trace in comparison.data] == ["5", "1"]


def test_the_leaders_share_a_role_and_no_community_and_the_bridge_has_another_role(charts):
    def colours(view):
        ((drawing, _),) = charts(10, colour=view)
        nodes = [trace for trace in drawing.data if trace.customdata is not None]
        return {name: trace.marker.color for trace in nodes for name in trace.text}

    role, community = colours("role"), colours("community")
    assert role["0"] == role["33"] != role["28"]
    assert community["0"] != community["33"]
    assert len({community[str(friend)] for friend in nx.karate_club_graph()[28]}) == 3
    assert charts(10, colour="bridge")


def test_both_curves_of_the_second_lesson_are_named_in_strong_colours(charts):
    ((figure, _),) = charts(2, alpha=-1.0)
    assert [note.text for note in figure.layout.annotations] == ["α = 0", "α = 0.1"]
    for trace in figure.data:
        light = np.dot(list(bytes.fromhex(trace.line.color[1:])), [0.3, 0.6, 0.1])
        assert light < 128 and trace.line.width >= 3
