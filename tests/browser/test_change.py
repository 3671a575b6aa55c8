"""The Change and Alignment pages, driven as a visitor would."""

import pandas as pd

import rolescope as rs


def test_uploaded_periods_play_leave_a_trail_and_open_in_the_role_map(visit, tmp_path):
    quarters = rs.organisation(teams=4, quarters=3)
    fallen = rs.compare_roles(quarters).changes.node[0]
    for number, graph in zip((9, 10, 11), quarters.values(), strict=True):
        edges = pd.DataFrame(graph.to_networkx().edges, columns=["from", "to"])
        edges.to_csv(tmp_path / f"week {number}.csv", index=False)
    visitor = visit("change").click("Upload")
    dialog = visitor.page.get_by_role("dialog")
    *earlier, added = sorted(tmp_path.iterdir())
    dialog.locator("input[type=file]").first.set_input_files(earlier)
    dialog.get_by_text("The start of week 10.csv").wait_for()
    dialog.get_by_test_id("stMultiSelect").get_by_text("week 11.csv").wait_for()
    visitor.settle()
    dialog.get_by_role("button", name="Compare").click()
    visitor.page.get_by_text("in 2 graphs").wait_for()
    visitor.settle().click("Files")
    dialog.locator("input[type=file]").first.set_input_files(added)
    dialog.get_by_test_id("stMultiSelect").get_by_text("week 11.csv").wait_for()
    dialog.get_by_test_id("stMultiSelect").get_by_text("week 10.csv").wait_for()
    dialog.get_by_text("The start of week 9.csv").wait_for()
    visitor.settle()
    dialog.get_by_role("button", name="Compare").click()
    visitor.page.get_by_text("in 3 graphs").wait_for()
    visitor.settle().choose("Find a node", fallen)
    axis = visitor.plotted("periods", "plot._fullLayout.xaxis.range")
    visitor.chart("periods").get_by_role("slider").fill("0")
    visitor.chart("periods").get_by_role("button", name="Play").click()
    visitor.chart("periods").locator("output").filter(has_text="week 11").wait_for()
    visitor.settle()
    assert visitor.plotted("periods", "plot._fullLayout.xaxis.range") == axis
    assert visitor.plotted("periods", "plot.data.at(-4).text") == [
        "week 9",
        "week 10",
        "week 11",
        "",
    ]
    visitor.chart("periods").get_by_role("slider").fill("1")
    visitor.page.locator(".st-key-save-periods--open button").first.click()
    visitor.page.get_by_text("Open week 10 in").wait_for()
    visitor.page.get_by_test_id("stPopoverBody").get_by_role("button", name="Role map").click()
    visitor.page.get_by_text("roles from the comparison of").wait_for()
    assert f"Selected: {fallen}" in visitor.settle().text
    assert "in 3 graphs" in visitor.go("Change").text


def test_two_uploads_are_aligned_and_their_names_stay_text(visit, tmp_path):
    names = ["![](a.png)", '<a href="b">b</a>', "c", "d", "e", "f", "g"]
    edges = pd.DataFrame([(0, 1), (1, 2), (2, 3), (2, 4), (4, 5), (5, 6)], columns=["from", "to"])
    edges.map(names.__getitem__).to_csv(tmp_path / "a.csv", index=False)
    edges[::-1].map("n{}".format).to_csv(tmp_path / "b.csv", index=False)
    visitor = visit("alignment?partner=files")
    for side in "ab":
        visitor.page.locator(f".st-key-upload-{side} button").click()
        dialog = visitor.page.get_by_role("dialog")
        dialog.locator("input[type=file]").first.set_input_files(tmp_path / f"{side}.csv")
        dialog.get_by_text("How to read it").wait_for()
        visitor.settle().click("Open the graph")
    visitor.chart("alignment").wait_for()
    assert not visitor.page.get_by_role("button", name="Upload or paste").is_visible()
    assert visitor.go("Graph").page.get_by_role("button", name="Upload or paste").is_visible()
    visitor.go("Alignment")
    matches = pd.read_csv(visitor.save("matches", "CSV"))
    assert dict(zip(matches.a, matches.b, strict=True)) == {n: f"n{i}" for i, n in enumerate(names)}
    assert "<a" not in visitor.plotted("alignment", "plot.data.flatMap(t => t.hovertext).join()")
