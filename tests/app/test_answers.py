"""The Role map's sections, without a browser."""

import pytest

LINKS = [
    {"graph": "generate-grid", "grid.rows": "1", "grid.columns": "2", "T": "1"},
    {"graph": "les-miserables", "direction": "directed", "method": "degree", "select": "2,9"},
    {"graph": "generate-mixed", "alpha": "0,0", "scale": "linear", "colour": "degree"},
]


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize("answer", ["Roles", "Links and labels", "Look-alikes", "What if"])
def test_every_section_opens_on_odd_settings(open_page, answer, link):
    app = open_page("roles", answer=answer, **link)
    assert not [each for each in app.get("html") if '"rs-problem"' in each.proto.body]
    assert len(app.get("bidi_component")) > 3


def test_a_new_graph_forgets_the_edits(open_page, finish):
    app = open_page("roles", answer="What if", select="3")
    next(button for button in app.button if button.label == "Remove node").click()
    assert len(finish(app).session_state["session"].work.edits) == 1
    app.selectbox(key="graph").set_value("karate")
    assert finish(app).session_state["session"].work.edits == ()


def test_the_subject_is_the_first_node_chosen_and_is_compared_with_the_last(
    open_page, finish, said
):
    app = open_page("roles", graph="les-miserables", answer="Look-alikes")
    visit = app.session_state["session"]
    visit.select(["Javert", "Joly"])
    for name in ("Prouvaire", "Myriel"):
        visit.pick([name], add=True)
        assert f"sequences of Javert and {name}" in " ".join(said(finish(app), "caption"))


def test_what_if_says_that_it_cannot_use_a_method_whose_columns_change(open_page, said):
    app = open_page("roles", answer="What if", method="rolx")
    assert "rolx chooses its columns anew" in said(app, "notice")[0]
