"""The Role map's cards, reasons, evidence and carried roles, without a browser."""

import rolescope as rs

GRAPH = rs.sample("les-miserables")


def names(app):
    return tuple(box.value for box in app.text_input if box.key.startswith("role name:"))


def texts(app):
    return [text.value for text in app.text]


def press(app, label):
    return next(button for button in app.button if button.label == label).click()


def test_cards_reasons_and_evidence_are_the_librarys(open_page, finish, charts):
    app = open_page("roles", graph="les-miserables", roles="7")
    app = finish(app.selectbox(key="find").set_value("Valjean").run())
    report = rs.find_roles(GRAPH, 7)
    evidence = report.evidence()
    assert names(app) == report.names
    assert {*report.cards.description.str.capitalize(), evidence.verdict} < set(texts(app))
    sure = report.nodes.confidence["Valjean"]
    assert texts(app)[0].startswith(f"{report.explain('Valjean')} Confidence {sure:.2f}")
    assert [trace["name"] for trace in charts(app)["evidence"]["data"]] == ["Fit", "Stability"]


def test_a_new_name_lasts_and_a_taken_one_is_refused(open_page, said, snippet):
    app = open_page("roles", graph="les-miserables", roles="4")
    usual = names(app)
    app.text_input(key="role name:1").set_value("lead").run()
    assert snippet(app)["roles"].names == names(app) == ("lead", *usual[1:])
    app.text_input(key="role name:2").set_value("lead").run()
    assert "both be named" in said(app, "problem")[0]
    assert "lead" not in names(app.number_input(key="roles:box").set_value(1).run())
    assert names(app.number_input(key="roles:box").set_value(4).run()) == ("lead", *usual[1:])
    assert names(app.text_input(key="role name:1").set_value("").run()) == usual


def test_kept_roles_go_to_the_next_graph_unless_they_cannot(open_page, finish, said, saved):
    app = open_page("roles", graph="karate", answer="Save and apply", T="20")
    press(app, "Keep for other graphs").run()
    app.session_state["session"].values.update({"answer": "Roles", "T": 5})
    finish(app.selectbox(key="graph").set_value("barbell").run())
    expected = rs.find_roles(rs.sample("karate"), horizon=20).model.apply(rs.sample("barbell"))
    assert names(app) == expected.names
    assert saved(app, "roles").role.tolist() == expected.nodes.role.tolist()
    assert "roles from Karate club" in said(app, "notice")[0]
    finish(app.selectbox(key="graph").set_value("generate-flow").run())
    assert "this is a directed graph" in said(app, "problem")[0]
    assert not said(press(app, "Stop applying").run(), "problem")
