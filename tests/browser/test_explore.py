"""The four Explore pages, driven as a visitor would."""

import re

import pandas as pd
import pytest

import rolescope as rs

MARKERS = "plot.data.filter(t => t.customdata).map(t => [t.marker.opacity, [...t.customdata]])"
NO_CARDS = "answer=Save+and+apply"
"""The Role map's lightest tab, for tests that need neither its cards nor its evidence."""


def bright(visitor, chart):
    """Return the rows drawn at full strength, and how many markers are dimmed."""
    traces = visitor.plotted(chart, MARKERS)
    dimmed = sum(len(rows) for opacity, rows in traces if opacity < 0.5)
    return sorted(row for opacity, rows in traces if opacity == 1 for row in rows), dimmed


def place(visitor, chart, row):
    """Return where a row's marker is on the screen."""
    return visitor.plotted(
        chart,
        f"""[...plot.querySelectorAll(".point")].filter(p => p.__data__.data === {row})
            .map(p => p.getBoundingClientRect())
            .map(b => [b.x + b.width / 2, b.y + b.height / 2])[0]""",
    )


def click_node(visitor, chart, row):
    visitor.page.mouse.move(*place(visitor, chart, row))
    visitor.page.wait_for_timeout(200)
    visitor.repaint(chart, lambda: visitor.page.mouse.click(*place(visitor, chart, row), delay=30))
    visitor.settle()


def the_barbell_has_seven_markers_and_colours(visitor):
    traces = visitor.plotted(
        "role-map", "plot.data.filter(t => t.customdata).map(t => [t.marker.color, t.text[0]])"
    )
    assert len({colour for colour, _ in traces}) == 7
    assert sorted(name.split()[-1] for _, name in traces) == ["×18"] + ["×2"] * 6


def test_selection_settings_and_zoom_follow_the_visitor(visit):
    visitor = visit(f"roles?T=20&scale=linear&method=ppr&{NO_CARDS}")
    the_barbell_has_seven_markers_and_colours(visitor)
    click_node(visitor, "role-map", 10)
    assert bright(visitor, "drawing") == ([10, 19], 28)

    visitor.chart("role-map").hover()
    visitor.chart("role-map").locator("[data-title=Zoom]").click()
    box = visitor.chart("role-map").bounding_box()
    visitor.page.mouse.move(box["x"] + 150, box["y"] + 180)
    visitor.page.mouse.down()
    visitor.page.mouse.move(box["x"] + 350, box["y"] + 300, steps=5)
    visitor.page.mouse.up()
    visitor.settle()
    assert visitor.plotted("role-map", "plot._fullLayout.xaxis.autorange") is False
    zoom = visitor.plotted("role-map", "plot._fullLayout.xaxis.range")
    visitor.repaint("role-map", lambda: visitor.slider("Steps T").press("ArrowLeft"))
    visitor.choose("Find a node", "12")
    assert visitor.plotted("role-map", "plot._fullLayout.xaxis.range") == zoom

    visitor.go("Graph")
    assert bright(visitor, "drawing") == ([12], 29)
    visitor.go("Lessons").go("Role map")
    assert visitor.plotted("role-map", "plot._fullLayout.xaxis.range") == zoom
    assert sorted(visitor.page.url.partition("roles?")[2].split("&")) == [
        "T=19",
        NO_CARDS,
        "method=ppr",
        "scale=linear",
        "select=12",
    ]
    copy = visit(visitor.page.url.removeprefix(visitor.url))
    assert bright(copy, "drawing") == ([12], 29)
    a_lasso_selects_what_it_encloses(copy)


def a_lasso_selects_what_it_encloses(visitor):
    (left, _), (right, middle) = sorted(place(visitor, "drawing", row) for row in (10, 12))
    corners = [(left - 6, -40), (right + 6, -40), (right + 6, 40), (left - 6, 40), (left - 6, -39)]
    visitor.page.mouse.move(corners[0][0], middle + corners[0][1])
    visitor.page.mouse.down()
    for x, y in corners[1:]:
        visitor.page.mouse.move(x, middle + y, steps=6)
    visitor.repaint("drawing", visitor.page.mouse.up)
    assert bright(visitor.settle(), "drawing") == ([10, 11, 12], 27)


def test_the_walker_spreads_in_step_with_its_curve(visit):
    visitor = visit("trajectories?graph=four-nodes&select=3")
    state = "[plot.data.at(-1).x[0], plot.data.at(-1).y[0], [...plot._fullData.at(-2).marker.size]]"
    visitor.click("Step forward")
    step, value, sizes = visitor.plotted("trajectories", state)
    assert (step, value) == (2, pytest.approx(0.99**2 / 3 + 0.01))
    areas = [size**2 / sum(size**2 for size in sizes) for size in sizes]
    assert areas == pytest.approx([0.0099, 0.3267, 0.3267, 0.3367], abs=1e-4)
    visitor.click("Play")
    visitor.page.wait_for_function("rolescopeCharts.get('trajectories').player.step >= 4")
    visitor.click("Pause")
    paused = visitor.plotted("trajectories", state)[0]
    visitor.page.wait_for_timeout(800)
    assert visitor.plotted("trajectories", state)[0] == paused


def test_charts_are_saved_as_data_and_as_pictures(visit):
    visitor = visit(f"roles?graph=les-miserables&method=ppr&{NO_CARDS}")
    table = pd.read_csv(visitor.save("role-map", "CSV"), index_col="node")
    assert list(table.columns) == ["x", "y", "role", "role name", "degree"]
    assert table.loc["Valjean", "degree"] == 36
    saved = pd.read_parquet(visitor.save("embedding", "Parquet"))
    assert saved.iloc[:, -350:].to_numpy() == pytest.approx(
        rs.embed(rs.sample("les-miserables")).to_numpy()
    )
    assert "Axis 1" in visitor.save("role-map", "SVG").read_text()
    assert visitor.save("role-map", "PNG").read_bytes().startswith(b"\x89PNG")
    assert '"showSendToCloud": false' in visitor.save("role-map", "HTML").read_text()


def test_usa_airports_are_uploaded_and_explored(visit, data_folder):
    files = data_folder / "usa-airports.edgelist", data_folder / "labels-usa-airports.txt"
    visitor = visit(f"?step=0.01&{NO_CARDS}").upload(*files).choose("Colour by", "label")
    assert re.search(r"Edges\s+13,599", visitor.text)
    legend = "plot.data.filter(t => t.name).map(t => t.name.split(',')[0])"
    assert visitor.plotted("drawing", legend) == ["0", "1", "2", "3"]
    assert visitor.go("Trajectories").plotted("trajectories", "plot.data[0].type") == "heatmap"
    assert visitor.go("Role map").plotted("role-map", legend) == ["0", "1", "2", "3"]
    assert "301 values of α" in visitor.text
    first_axis = "plot.data.find(t => t.customdata).x[0]"
    before = visitor.plotted("role-map", first_axis)
    visitor.repaint("role-map", lambda: visitor.slider("Restart chance").press("ArrowRight"))
    assert "276 values of α" in visitor.settle().text
    assert visitor.plotted("role-map", first_axis) != before
    aucs = visitor.go("Mirror test").plotted("mirror-auc", "[...plot._fullData[1].y]")
    assert aucs == sorted(aucs, reverse=True)
    visitor.page.reload()
    assert "needs your own file" in visitor.settle().text
