"""The app keeps what a visitor chose, and no page's control changes another page's answer."""

import re

import numpy as np
import pytest

import rolescope as rs
from pages.common import jobs
from pages.common.settings import METHOD_TITLES
from pages.session.session import Session
from pages.session.work import Work
from pages.session.worker import Results
from rolescope.analysis.roles.edits import Edit

LIGHT = {"answer": "Save and apply"}


def go(app, page):
    assert not app.switch_page(f"../../pages/{page}.py").run().exception
    return app


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def names(app):
    return [box.value for box in app.text_input if box.key.startswith("role name:")]


def visit(app):
    return app.session_state["session"]


def written(app):
    link, kept_in_tab = visit(app).written()
    return link | kept_in_tab


@pytest.fixture
def no_work(monkeypatch):
    """Leave out the background work, for tests of controls alone."""
    monkeypatch.setattr(jobs, "results", lambda *given, **options: Results())
    monkeypatch.setattr("pages.sections.role_evidence.show_evidence", lambda *given: None)


@pytest.mark.parametrize(
    ("page", "link"),
    [("roles", LIGHT), ("mirror", {}), ("classification", {})],
)
def test_every_method_stays_chosen(open_page, no_work, page, link):
    app = open_page(page, **link)
    for name in [*METHOD_TITLES, "ppr", "ppr-context"]:
        assert (
            app.selectbox(key="method").set_value(name).run().selectbox(key="method").value == name
        )
    assert app.run().selectbox(key="method").value == "ppr-context"
    assert open_page(page, **written(app)).selectbox(key="method").value == "ppr-context"


def test_a_pages_method_and_seed_are_its_own(open_page, no_work):
    app = open_page("mirror", method="awe", seed="3", **LIGHT)
    assert '"awe", seed=3' in app.code[0].value
    assert go(app, "classification").selectbox(key="method").value == "ppr"
    assert go(app, "roles").selectbox(key="method").value == "ppr-context"
    assert visit(app).values.spelt().keys() & {"mirror-seed", "roles-seed"} == {"mirror-seed"}
    again = open_page("roles", **written(app))
    assert again.selectbox(key="method").value == "ppr-context"
    assert '"awe", seed=3' in go(again, "mirror").code[0].value


def test_all_pages_show_the_role_maps_roles(open_page, finish, saved):
    app = open_page("roles", graph="karate", method="degree", roles="3", **LIGHT)
    found = rs.find_roles(rs.sample("karate"), 3, "degree").nodes
    colours = saved(finish(go(app, "graph")), "drawing")["colour"]
    assert colours.tolist() == [
        f"Role {r} {n}" for r, n in zip(found.role, found.name, strict=True)
    ]


def test_the_latest_source_of_roles_wins_and_is_stated(open_page, finish, said, labelled):
    app = open_page("roles", graph="karate", **LIGHT)
    assert "found on this graph" in " ".join(said(app, "caption"))
    assert "roles from Karate club" in said(press(app, "Keep for other graphs"), "notice")[0]
    press(finish(go(app, "change")), "Role map")
    assert "roles from the comparison of" in said(finish(go(app, "roles")), "notice")[0]
    finish(app.selectbox(key="graph").set_value("barbell"))
    assert "roles from Karate club" in said(app, "notice")[0]
    assert "roles from Karate club" in said(open_page("roles", **written(app)), "notice")[0]
    finish(labelled(app.number_input, "Roles").set_value(2))
    assert (said(app, "notice"), labelled(app.number_input, "Roles").value) == ([], 2)
    assert "roles from Karate club" in said(finish(press(app, "Apply")), "notice")[0]


def test_typed_names_outlast_other_counts_other_graphs_and_a_reload(open_page, no_work, labelled):
    app = open_page("roles", graph="les-miserables", roles="4")
    typed = names(labelled(app.text_input, "Name of role 2").set_value("cast").run())
    labelled(app.number_input, "Roles").set_value(5).run()
    for role in range(1, 6):
        labelled(app.text_input, f"Name of role {role}").set_value(f"five {role}").run()
    again = open_page("roles", **written(app))
    assert names(again) == names(app) == [f"five {role}" for role in range(1, 6)]
    back = names(labelled(app.number_input, "Roles").set_value(4).run())
    assert names(labelled(again.number_input, "Roles").set_value(4).run())[1] == back[1]
    labelled(app.text_input, "Name of role 2").set_value("cast").run()
    typed = names(app)
    assert "cast" not in names(app.selectbox(key="graph").set_value("karate").run())
    assert names(app.selectbox(key="graph").set_value("les-miserables").run()) == typed


def test_a_lagging_browsers_old_values_are_not_taken_for_the_visitors(open_page, no_work):
    app = open_page("roles", graph="karate")
    unseen = app.selectbox(key="graph").set_value("barbell").root.get_widget_states()
    usual = names(app.run())
    assert names(app._run(unseen)) == usual  # It still holds the boxes of the graph before.
    assert written(app) == {}


def test_a_name_goes_to_the_role_nearest_to_the_members_that_it_was_typed_for():
    two, three = np.repeat([0, 1], [60, 40]), np.repeat([0, 2, 1], [50, 10, 40])
    work = Work()
    work.name(two, 1, "all")
    assert work.names_for(three, "abc") == {1: "all"}
    work.name(three, 1, "most")
    assert (work.names_for(two, "ab"), work.names_for(three, "abc")) == ({1: "all"}, {1: "most"})
    assert work.names_for(np.arange(100) % 2, "ab") == {}
    assert work.names_for(two, ["a", "all"]) == {}
    work.name(two, 1, "")
    assert work.names_for(two, "ab") == {}


def test_names_typed_for_applied_roles_outlast_a_reload_but_stay_out_of_the_address(
    open_page, no_work, labelled
):
    app = press(open_page("roles", graph="karate", **LIGHT), "Keep for other graphs")
    visit(app).values.update({"answer": "Roles"})
    usual = names(app.run())
    labelled(app.text_input, "Name of role 1").set_value("chief").run()
    assert names(open_page("roles", **written(app)))[0] == "chief"
    assert visit(app).written()[0] == {"graph": "karate"}
    assert names(labelled(app.text_input, "Name of role 1").set_value("").run()) == usual


def test_colour_by_returns_with_a_graph_that_has_it(open_page):
    app = open_page(graph="barbell", colour="@true role")
    assert (
        app.selectbox(key="graph").set_value("karate").run().selectbox(key="colour").value == "role"
    )
    assert "colour" not in visit(app).written()[0]
    app.selectbox(key="colour").set_value("@label").run()
    for graph, colour in {"houses": "@true role", "karate": "@label"}.items():
        assert (
            app.selectbox(key="graph").set_value(graph).run().selectbox(key="colour").value
            == colour
        )


def test_emptying_a_setting_brings_its_default_back(open_page, no_work):
    app = open_page("methods", maps="awe", colour="degree", **{"awe.length": "5"})
    app.number_input(key="awe.length").set_value(None).run()
    assert app.number_input(key="awe.length").value == rs.make_method("awe").length
    assert "awe.length" not in visit(app).written()[0]


def test_many_edits_outlast_a_reload_and_are_undone_one_by_one():
    session = Session()
    edits = tuple(Edit("add node", f"node {number}") for number in range(900))
    session.work.edit(session.graph, edits)
    link, kept_in_tab = session.written()
    assert link == {}
    work = Session(kept_in_tab).work
    for step, length in [(work.undo, 899), (work.undo, 898), (work.redo, 899), (work.redo, 900)]:
        step()
        assert work.edits == edits[:length]


@pytest.mark.parametrize("gap", ["\t", ", ", ";"])
def test_pasted_edits_are_applied_or_the_bad_row_is_named(open_page, no_work, said, gap):
    app = open_page("roles", answer="What if")
    rows = "Action,node,other,weight\nadd node,x y\nAdd edge,x y,3,2.5\n\n".replace(",", gap)
    app.text_area(key="typed-edits").set_value(rows + f"remove edge{gap}0{gap}29")
    assert said(press(app, "Apply these edits"), "problem")[0].startswith("Row 3: There is no edge")
    app.text_area(key="typed-edits").set_value(rows)
    node = visit(press(app, "Apply these edits")).graph.nodes[3]
    assert visit(app).work.edits == (Edit("add node", "x y"), Edit("add edge", "x y", node, 2.5))
    assert app.text_area(key="typed-edits").value == ""


def test_alignment_waits_for_the_file_that_a_link_cannot_carry(open_page, said, charts):
    app = open_page("alignment", partner="files", a="own", b="karate")
    assert "under “Graph A”." in said(app, "notice")[0]
    assert not charts(app)


def test_known_pairs_are_counted_and_outlast_another_reading_and_a_reload(open_page, no_work, said):
    app = open_page("alignment", partner="files", graph="les-miserables", b="karate")
    app.text_area[0].set_value("person, member\nValjean, 0\nJavert, 33").run()
    visit(app).reread("karate", options={"weight": None})
    visit(app).reread("les-miserables", options={"weight": None})
    assert "2 known pairs in use" in said(app.run(), "caption")
    again = open_page("alignment", **written(app), kept=visit(app).spell_kept())
    assert "2 known pairs in use" in said(again, "caption")
    for first in ("0, Valjean", "Valjaen, 99", "Valjeann, nobody"):
        app.text_area[0].set_value(f"{first}\nJavert, 33").run()
        assert "not in graph A" in said(app, "problem")[0]


@pytest.mark.parametrize(
    ("page", "link", "front", "folded"),
    [
        ("trajectories", {}, {"find", "T", "scale"}, set()),
        ("roles", LIGHT, {"find", "T"}, set()),
        ("roles", LIGHT | {"method": "ppr"}, {"find", "T", "scale"}, set()),
        ("mirror", {"method": "degree", "repeats": "1"}, {"find", "T"}, set()),
        ("graph", {}, {"find"}, {"T"}),
        ("alignment", {}, {"find"}, set()),
        ("consistency", {"checked": "degree"}, set(), set()),
        ("consistency", {"checked": "ppr", "shares": "1"}, set(), {"T", "scale"}),
    ],
)
def test_the_sidebar_shows_what_moves_the_page(open_page, page, link, front, folded):
    def controls(part):
        return {getattr(each, "key", None) for each in part} & {"find", "T", "scale"}

    sidebar = open_page(page, **link).sidebar
    assert controls(sidebar) == front | folded
    assert {key for fold in sidebar.expander for key in controls(fold)} == folded


@pytest.mark.parametrize(
    ("page", "link", "name"),
    [
        ("alignment", {"partner": "files", "a": "four-nodes", "b": "four-nodes"}, "d"),
        ("classification", {"experiment": "Another graph", "predict": "four-nodes"}, "d"),
        ("change", {}, "Ada Ito"),
    ],
)
def test_the_search_is_among_the_nodes_on_the_page(open_page, said, page, link, name):
    app = open_page(page, **link)
    assert f"Selected: {name}" in said(app.selectbox(key="find").set_value(name).run(), "caption")
    assert "ppr" not in " ".join(said(app, "caption"))


def test_surroundings_that_are_cut_short_say_so(open_page, charts):
    app = open_page("roles", graph="les-miserables", answer="Look-alikes")
    assert "Around Valjean<br><i>19 of 36 neighbours" in str(charts(app)["pair"]["layout"])


def test_the_first_screen_says_what_a_role_is_and_where_to_go(open_page):
    app = open_page()
    assert any("A <b>role</b> is" in each.proto.body for each in app.get("html"))
    assert [each.proto.page for each in app.get("page_link")] == ["lessons", "roles"]


@pytest.mark.parametrize("page", ["graph", "roles", "trajectories", "mirror", "classification"])
def test_pages_leave_the_methods_names_to_their_snippets(open_page, said, page):
    app = open_page(page, method="ppr-context", repeats="1", splits="1")
    words = [*said(app, "caption"), *said(app, "notice"), *(each.value for each in app.text)]
    words += [title for box in app.selectbox for title in box.options]
    assert re.findall(r"(?i)\bppr|pagerank|embedding", " ".join(words)) == []


def test_other_pages_say_whose_roles_they_show_and_outlast_a_refusal(open_page, said, charts):
    assert "Role map: Degree." in " ".join(
        said(open_page("trajectories", method="degree"), "caption")
    )
    app = open_page("trajectories", method="awe-set2vec", **{"awe-set2vec.dimensions": "7"})
    assert said(app, "notice")[0].startswith("No roles are shown.")
    assert "trajectories" in charts(app)


def test_the_mirror_test_says_when_it_is_not_of_the_role_maps_method(open_page, no_work, said):
    assert "choose “Role signature”" in " ".join(said(open_page("mirror"), "caption"))
    assert "Role map" not in " ".join(said(open_page("mirror", method="ppr-context"), "caption"))
