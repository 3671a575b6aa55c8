"""The Methods page in a real browser."""

NODES = "plot.data.filter(t => t.customdata)"
SELECTED = f"{NODES}.filter(t => t.marker.opacity === 1).flatMap(t => [...t.customdata])"
COLOURS = f"""Object.fromEntries({NODES}.flatMap(
    t => [...t.customdata].map(row => [row, t.marker.color])))"""


def test_maps_share_colours_and_selection_and_the_walks_follow(visit):
    user = visit("methods?graph=karate&maps=awe,graphwave,rolx")
    assert user.text.count("Took ") == 3
    assert "samples 10,000" in user.text.replace("\N{NO-BREAK SPACE}", " ")
    every = user.plotted("map-awe", COLOURS)
    assert len(every) == 34
    assert user.plotted("map-graphwave", COLOURS).items() <= every.items()

    before = user.plotted("transition-tensor", "JSON.stringify(plot.data)")
    boxes = [point.bounding_box() for point in user.chart("map-awe").locator(".point").all()]
    box = min(boxes, key=lambda box: box["x"])
    user.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    user.page.get_by_text("Selected:").wait_for()
    user.settle()
    (row,) = user.plotted("map-awe", SELECTED)
    assert user.plotted("map-graphwave", SELECTED) == user.plotted("map-rolx", SELECTED) == [row]
    assert f"random walks from node {row};" in user.text
    assert user.plotted("transition-tensor", "JSON.stringify(plot.data)") != before
    a_setting_changes_its_method_the_link_and_the_python(user)


def test_a_costly_or_refused_method_holds_up_no_other(visit):
    settings = "deepwalk.walks=1000&deepwalk.epochs=100&awe-set2vec.dimensions=7"
    user = visit(f"methods?maps=degree,deepwalk,awe-set2vec&{settings}")
    assert "Give an even number" in user.text
    assert user.chart("map-degree").count() == 1
    assert "start (about " in user.text
    user.click("Embedding: start", jobs=False)
    user.click("Cancel")
    assert "stopped" in user.text
    assert user.chart("map-deepwalk").count() == 0


def a_setting_changes_its_method_the_link_and_the_python(user):
    user.click("Settings")
    user.page.get_by_role("spinbutton", name="Length").fill("4")
    user.page.keyboard.press("Enter")
    user.page.wait_for_url("**awe.length=4*")
    user.page.keyboard.press("Escape")
    assert user.settle().plotted("transition-tensor", "plot.data.length") == 3
    user.page.get_by_text("Do this in Python").click()
    user.page.get_by_text('rs.make_method("awe", length=4)').wait_for()
