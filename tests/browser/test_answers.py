"""Role cards, look-alikes, what-if and the proposal, driven as a visitor would."""

import re

import networkx as nx
import pandas as pd


def shift_click(visitor, chart, row):
    visitor.chart(chart).scroll_into_view_if_needed()
    place = visitor.plotted(
        chart,
        f"""[...plot.querySelectorAll(".point")].filter(p => p.__data__.data === {row})
            .map(p => p.getBoundingClientRect())
            .map(b => [b.x + b.width / 2, b.y + b.height / 2])""",
    )[0]
    visitor.page.mouse.move(*place)
    visitor.page.wait_for_timeout(450)
    visitor.page.keyboard.down("Shift")
    visitor.repaint(chart, lambda: visitor.page.mouse.click(*place, delay=30))
    visitor.page.keyboard.up("Shift")
    visitor.settle()


def moved(visitor):
    return pd.read_csv(visitor.save("moved", "CSV"), index_col=0)["moved"]


def cards_follow_the_number_of_roles_and_select_by_keyboard(visitor):
    assert visitor.page.get_by_role("button", name="Select", exact=True).count() == 7
    box = visitor.page.get_by_role("spinbutton", name="Roles")
    box.fill("2")
    box.press("Enter")
    assert re.findall(r"Role \d · (\d+) nodes", visitor.settle().text) == ["20", "10"]
    assert "roles=2" in visitor.page.url
    visitor.page.get_by_role("button", name="Select", exact=True).last.press("Enter")
    assert "select=10-19" in visitor.settle().page.url
    assert visitor.click("Links and labels", "tab").chart("role-labels").is_visible()


def click_cell(visitor, grid, x, row):
    grid.evaluate("grid => grid.scrollIntoView({block: 'center'})")
    box = grid.bounding_box()
    place = box["x"] + x, box["y"] + 35 * row + 17
    visitor.page.mouse.move(*place)
    visitor.settle().page.mouse.click(*place, delay=80)
    visitor.settle()


def the_first_node_is_compared_with_the_last_ticked_or_clicked(visitor):
    visitor.choose("Find a node", "12").choose("Method", "Walk sequences")
    visitor.click("Look-alikes", "tab")
    assert "12 and 17 agree for all 50 steps" in visitor.text
    click_cell(visitor, visitor.page.get_by_test_id("data-grid-canvas").first, 16, 2)
    visitor.page.get_by_text(re.compile(r"Selected: 12, \d+")).wait_for()
    shift_click(visitor, "drawing", 3)
    assert "sequences of 12 and 3 first differ" in visitor.text
    selected = re.search("Selected: .*", visitor.text)[0]
    assert selected in visitor.click("Linear", "radio").text


def the_drawing_is_edited_with_undo_and_reset(visitor):
    for row in (10, 14):
        shift_click(visitor, "edited", row)
    joined = moved(visitor.click("Join"))
    assert joined[14] > 100 * joined[29] > 0
    shift_click(visitor.click("Add node"), "edited", 30)
    assert "'new 1'" in visitor.text
    visitor.click("Save edited graph")
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name="GraphML").click()
    assert set(nx.read_graphml(download.value.path())["10"]) == {"9", "11", "14", "new 1"}
    visitor.page.keyboard.press("Escape")
    assert not moved(visitor.click("Reset")).any()
    assert moved(visitor.click("Undo").click("Undo")).equals(joined)


def typed_edits_outlast_the_buttons_and_a_reload_however_many(visitor):
    box = visitor.page.get_by_label("Or type or paste edits")
    box.fill("add edge, 12")
    visitor.click("Apply these edits").page.get_by_text("Row 1: To add edge, name two").wait_for()
    more = "".join(f"add node\tx{number}\nremove node\tx{number}\n" for number in range(120))
    box.fill(f"add edge\t12\t15\n{more}")
    visitor.choose("Find a node", "3").click("Reset").click("Remove node").click(
        "Apply these edits"
    )
    visitor.page.wait_for_url("**more=*")
    visitor.page.reload()
    again = moved(visitor.settle())
    assert set(range(30)) - set(again.index) == {3}
    assert again[[12, 15]].min() > again[25]
    visitor.choose("Graph", "Karate").page.reload()
    assert moved(visitor.settle().choose("Graph", "Barbell")).equals(again)
    assert re.search(r"Edges\s+101", visitor.go("Graph").text)


def a_proposal_moves_the_sidebar(visitor):
    visitor.click("Choose α and T", "tab").choose("Graph", "Karate").click("Propose α and T")
    horizon = re.search(r"T = (\d+)\. That", visitor.text)[1]
    assert "This setting is in use" in visitor.click("Use this setting").text
    assert f"T={horizon}" in visitor.page.url or horizon == "50"


def test_cards_look_alikes_and_the_proposal(visit):
    visitor = visit("roles")
    cards_follow_the_number_of_roles_and_select_by_keyboard(visitor)
    the_first_node_is_compared_with_the_last_ticked_or_clicked(visitor)
    a_proposal_moves_the_sidebar(visitor)


def test_what_if(visit):
    visitor = visit("roles?answer=What+if&method=ppr")
    the_drawing_is_edited_with_undo_and_reset(visitor)
    typed_edits_outlast_the_buttons_and_a_reload_however_many(visitor)
