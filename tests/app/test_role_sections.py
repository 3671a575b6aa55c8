"""The Role map's cards, reasons, evidence and carried roles, without a browser."""

import gc
import weakref

import rolescope as rs
from pages.common import roles

GRAPH = rs.sample("les-miserables")


def names(app):
    return tuple(box.value for box in app.text_input if box.key.startswith("role name:"))


def texts(app):
    return [text.value for text in app.text]


def press(app, label):
    return next(button for button in app.button if button.label == label).click()


def test_cards_reasons_and_evidence_are_the_librarys(open_page, finish, charts):
    app = open_page("roles", graph="les-miserables", roles="7")
    app = finish(app.selectbox(key="find").set_value("Valjean"))
    report = rs.find_roles(GRAPH, 7)
    evidence = report.evidence()
    assert names(app) == report.names
    assert {*report.cards.description.str.capitalize(), evidence.verdict} < set(texts(app))
    sure = report.nodes.confidence["Valjean"]
    assert texts(app)[0].startswith(f"{report.explain('Valjean')} Confidence {sure:.2f}")
    assert [trace["name"] for trace in charts(app)["evidence"]["data"]] == ["Fit", "Stability"]


def test_a_new_name_lasts_and_a_taken_one_is_refused(open_page, said, snippet, labelled):
    app = open_page("roles", graph="les-miserables", roles="4")
    usual = names(app)
    labelled(app.text_input, "Name of role 1").set_value("lead").run()
    assert snippet(app)["roles"].names == names(app) == ("lead", *usual[1:])
    labelled(app.text_input, "Name of role 2").set_value("lead").run()
    assert "both be named" in said(app, "problem")[0]
    assert "lead" not in names(labelled(app.number_input, "Roles").set_value(1).run())
    assert names(labelled(app.number_input, "Roles").set_value(4).run()) == ("lead", *usual[1:])
    assert names(labelled(app.text_input, "Name of role 1").set_value("").run()) == usual


def test_kept_roles_go_to_the_next_graph_unless_they_cannot(open_page, finish, said, saved):
    app = open_page("roles", graph="karate", answer="Save and apply", T="20")
    press(app, "Keep for other graphs").run()
    app.session_state["session"].values.update({"answer": "Roles", "T": 5})
    finish(app.selectbox(key="graph").set_value("barbell"))
    expected = rs.find_roles(rs.sample("karate"), horizon=20).model.apply(rs.sample("barbell"))
    assert names(app) == expected.names
    assert saved(app, "roles").role.tolist() == expected.nodes.role.tolist()
    assert "roles from Karate club" in said(app, "notice")[0]
    finish(app.selectbox(key="graph").set_value("generate-flow"))
    assert "this is a directed graph" in said(app, "problem")[0]
    assert not said(press(app, "Stop applying").run(), "problem")


def test_roles_that_are_no_longer_shown_are_freed(open_page, finish, monkeypatch):
    made, fit = [], roles.roles_of

    def watched(*given):
        made.append(weakref.ref(found := fit(*given)))
        return found

    monkeypatch.setattr(roles, "roles_of", watched)
    app = open_page("roles", graph="les-miserables")
    for count in (8, 3, 2):  # Each has other names, and so other boxes for them.
        app.session_state["session"].work.count = count
        finish(app)
    gc.collect()
    assert [each() is not None for each in made] == [False, False, False, True]
