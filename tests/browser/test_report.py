"""The report as its reader meets it: a file, opened without any server."""

import networkx as nx
from playwright.sync_api import expect

import rolescope as rs

MARKUP = '</script><img src="picture.png" onerror="document.title=1"> {{ 7 * 7 }} $x$'


def opened(visit, file):
    visitor = visit(None)
    visitor.page.on(
        "request", lambda asked: asked.url == file.as_uri() or visitor.faults.append(asked.url)
    )
    visitor.page.goto(file.as_uri())
    expect(visitor.page.locator(".rs-chart[aria-busy=true]")).to_have_count(0, timeout=60_000)
    return visitor


def test_the_apps_report_links_its_table_cards_and_charts(visit, tmp_path):
    app = visit("roles?graph=les-miserables&roles=4")
    with app.page.expect_download() as download:
        app.click("Save a report")
    download.value.save_as(tmp_path / "report.html")
    visitor = opened(visit, tmp_path / "report.html")
    page, names = visitor.page, visitor.page.locator("tbody td:first-child")
    assert "4 roles among 77 nodes" in visitor.text
    assert page.locator(".rs-chart[data-paints='1']").count() == 6
    page.get_by_role("searchbox").fill("THÉNARD")
    expect(names).to_have_text(["Thenardier", "MmeThenardier"])
    page.get_by_role("button", name="MmeThenardier").click()
    page.get_by_role("searchbox").fill("")
    expect(names).to_have_text(["MmeThenardier"])
    lit = "plot.data.flatMap(trace => trace.selectedpoints?.map(at => trace.text[at]) ?? [])"
    expect(page.locator(".rs-chart[aria-busy=true]")).to_have_count(0, timeout=60_000)
    assert visitor.plotted("drawing", lit) == visitor.plotted("map", lit) == ["MmeThenardier"]
    card = page.locator("[data-role='2']")
    card.click()
    expect(page.locator("#found")).to_contain_text(f"{card.inner_text().split()[0]} of 77")
    page.get_by_role("button", name="Clear").click()
    for _ in range(2):
        page.get_by_role("button", name="strength").click()
    expect(names.nth(1)).to_have_text("Marius")
    page.get_by_role("button", name="Show more").click()
    expect(names).to_have_count(77)


def test_users_text_stays_text(visit, tmp_path):
    graph = nx.relabel_nodes(nx.star_graph(4), {0: MARKUP})
    graph.add_nodes_from([(1, {MARKUP: MARKUP, "label": MARKUP}), (2, {"label": "plain"})])
    roles = rs.find_roles(graph).renamed({1: MARKUP})
    rs.write_report(roles, tmp_path / "report.html", title=MARKUP, about=MARKUP, source=MARKUP)
    page = opened(visit, tmp_path / "report.html").page
    page.locator("tbody button").first.click()
    assert page.title() == MARKUP
    assert page.locator("img").count() == 0
    for part in ("header", "#selected", ".cards", "thead", "tbody", "#reading"):
        assert MARKUP in page.locator(part).inner_text()
