"""The chart script: on a saved page, which needs no server, and in the app."""

from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

import rolescope as rs

NAMES = """[...document.querySelectorAll(".rs-names text")].map(text => {
  const { left, right, top, bottom } = text.getBoundingClientRect()
  return [text.textContent, left, right, top + 2, bottom - 2]
})"""
PLACES = """chart => {
  const { left, top } = chart.plot.getBoundingClientRect(), { view, visible } = chart.layers
  return visible.map(node => [node.row, left + view.left + node.px, top + view.top + node.py])
}"""


@pytest.fixture
def saved(browser, tmp_path):
    """Open a saved page. It may meet no error and ask for nothing else."""
    faults, pages = [], []

    def open_page(html, **options):
        (path := tmp_path / "figure.html").write_text(html, "utf-8")
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda asked: asked.url.startswith("http") and faults.append(asked.url))
        page.goto(path.as_uri())
        return settled(page)

    yield open_page
    for page in pages:
        page.context.close()
    assert faults == []


def settled(page):
    page.wait_for_timeout(150)
    page.wait_for_selector(".rs-chart[aria-busy=false]")
    return page


def places(page, chart="chart"):
    return {row: (x, y) for row, x, y in page.evaluate(f"({PLACES})({chart})")}


def drag(page, corners):
    page.mouse.move(*corners[0])
    page.mouse.down()
    for corner in corners[1:]:
        page.mouse.move(*corner, steps=4)
    page.mouse.up()


def lasso(page, where, centre, reach):
    """Draw a square around a point, and return the rows inside it."""
    drag(
        page, (centre + reach * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -0.9]])).tolist()
    )
    gaps = {row: np.abs(np.subtract(at, centre)).max() for row, at in where.items()}
    return {row for row, gap in gaps.items() if gap < reach - 1.5}, {
        row for row, gap in gaps.items() if gap < reach + 1.5
    }


def test_a_small_graph_names_every_node_as_text(saved):
    names = ["<img src=http://a.invalid>", "%{x} & $y$", "北京", "d"]
    page = saved(
        rs.figure_html(rs.plots.graph_figure(rs.Graph.from_edges(names, [0, 1, 2], [1, 2, 3])))
    )
    assert sorted(name for name, *_ in page.evaluate(NAMES)) == sorted(names)
    page.mouse.move(*places(page)[3])
    tip = page.locator(".hovertext").bounding_box()
    page.add_style_tag(content=".rs-top, .hovertext path { pointer-events: all !important }")
    centre = [tip["x"] + tip["width"] / 2, tip["y"] + tip["height"] / 2]
    on_top = "at => !!document.elementFromPoint(...at).closest('.hovertext')"
    assert page.evaluate(on_top, centre)


def test_a_painted_crowd_is_named_zoomed_and_picked(saved):
    graph = rs.generate("barabasi-albert", nodes=1_500)
    page, hub = saved(rs.figure_html(rs.plots.graph_figure(graph))), graph.degrees.argmax()
    before, where = page.evaluate(NAMES), places(page)
    assert len(where) == len(graph) and before[0][0] == str(graph.nodes[hub])
    assert not page.locator(".scatterlayer .point").count() > 2
    for (_, *a), (_, *b) in combinations(before, 2):
        assert a[1] <= b[0] or b[1] <= a[0] or a[3] <= b[2] or b[3] <= a[2]

    page.mouse.move(*where[hub])
    assert f"Degree {graph.degrees[hub]}" in page.locator(".rs-tip").inner_text()
    page.mouse.click(*where[hub])
    assert settled(page).evaluate("chart.selected") == [hub]
    surely, perhaps = lasso(page, where, where[hub], 50)
    assert len(surely) > 5 and surely <= set(settled(page).evaluate("chart.selected")) <= perhaps

    page.evaluate("chart.select([])")
    page.click("[data-title=Zoom]")
    drag(page, [np.subtract(where[hub], 70).tolist(), np.add(where[hub], 70).tolist()])
    inside = {str(graph.nodes[row]) for row in places(settled(page))}
    named_before, named_now = (
        {name for name, *_ in each} for each in (before, page.evaluate(NAMES))
    )
    assert named_now <= inside and len(named_now) > 2 * len(named_before & inside)


@pytest.mark.parametrize("dimensions", [2, 3])
def test_a_swipe_scrolls_the_page_and_a_tap_picks(saved, dimensions):
    figure = rs.find_roles(rs.sample("karate")).plot(dimensions=dimensions)
    html = rs.figure_html(figure) + '<div style="height: 3000px"></div>'
    page = saved(html, viewport={"width": 390, "height": 700}, has_touch=True, is_mobile=True)
    if dimensions == 2:
        row, place = min(places(page).items(), key=lambda node: node[1])  # No other covers it.
        page.touchscreen.tap(*place)
        assert settled(page).evaluate("chart.selected") == [row]
    touch = page.context.new_cdp_session(page)
    for kind, heights in (("touchStart", [500]), ("touchMove", range(480, 250, -20))):
        for y in heights:
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 200, "y": y}]}
            )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("scrollY > 100")
    assert page.evaluate("chart.seen().ranges") == {}


def test_the_lasso_and_saved_files_follow_the_player(visit, saved):
    visitor = visit("trajectories?graph=karate&select=0")
    page, chart = visitor.page, "rolescopeCharts.get('trajectories')"
    visitor.click("Step forward").click("Step forward")
    step = visitor.chart("trajectories").locator("output").inner_text()
    assert step.startswith("t = 3")
    words = " ".join(ElementTree.parse(visitor.save("trajectories", "SVG")).getroot().itertext())
    for part in ("Karate club", "α = 0.01", "walker from 0", step):
        assert part in words
    copy = saved(visitor.save("trajectories", "HTML").read_text("utf-8"))
    assert copy.locator(".rs-player output").inner_text() == step
    copy.get_by_role("button", name="Step forward").click()
    assert settled(copy).evaluate("chart.plot.data.at(-1).x") == [4]
    assert visitor.save("trajectories", "PDF").read_bytes().startswith(b"%PDF")

    visitor.chart("trajectories").hover()
    visitor.chart("trajectories").locator("[data-title='Lasso Select']").click()
    where = places(page, chart)
    for _ in range(2):  # A second lasso around the same nodes keeps them.
        surely, perhaps = lasso(page, where, where[33], 30)
        visitor.settle()
        chosen = page.evaluate(f"{chart}.layers.nodes.filter(n => n.chosen).map(n => n.row)")
        assert surely <= set(chosen) <= perhaps and "select=" in page.url
