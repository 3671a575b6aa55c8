"""Whole visits. The ``visit`` fixture also asserts that no other host was contacted."""

import networkx as nx
import pandas as pd
import pytest

import rolescope as rs


def test_an_analyst_takes_an_unfamiliar_csv_to_a_figure_and_a_table_of_roles(visit, tmp_path):
    lines = ["Reporting lines, März 2026", "", "Von;Nach;Notiz"]
    for office in ("Köln", "Zürich", "Graz"):
        lines.append(f"Zentrale;Leitung {office};fest")
        lines += [f"Leitung {office} ;{office} {desk:03};" for desk in range(4)]
    (tmp_path / "export.csv").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    visitor = visit().upload(tmp_path / "export.csv")
    assert "Notiz" in visitor.text
    visitor.go("Role map").choose("Find a node", "Leitung Köln")
    assert "Leitung Köln" in visitor.save("role-map", "SVG").read_text("utf-8")
    table = pd.read_excel(visitor.save("role-map", "Excel"), index_col="node", engine="openpyxl")
    assert sorted(table["role"].value_counts()) == [1, 3, 12]
    assert table.loc["Zürich 003", "role"] == table.loc["Graz 000", "role"]
    with visitor.go("Graph").page.expect_download() as download:
        visitor.click("GraphML")
    assert dict(nx.read_graphml(download.value.path()).nodes(data="role")) == dict(table["role"])


def test_eight_visitors_at_once_get_their_own_results(visit):
    links = [
        "roles?answer=Choose+α+and+T&graph=generate-barabasi-albert&barabasi-albert.nodes=400"
        f"&barabasi-albert.seed={seed}"
        for seed in range(8)
    ]
    visitors = [visit(None) for _ in links]
    for visitor, link in zip(visitors, links, strict=True):
        visitor.page.goto(visitor.url + link, wait_until="commit")
    for seed, visitor in enumerate(visitors):
        drawn = "plot._fullData.filter(t => t.customdata)"
        drawn += ".flatMap(t => [...t.customdata].map((row, i) => [row, t.x[i]]))"
        graph = rs.generate("barabasi-albert", nodes=400, seed=seed)
        traces = [
            trace for trace in rs.find_roles(graph).plot().data if trace.customdata is not None
        ]
        expected = {
            row: x for trace in traces for row, x in zip(trace.customdata, trace.x, strict=True)
        }
        assert dict(visitor.settle().plotted("role-map", drawn)) == pytest.approx(
            expected, abs=1e-4
        )


def test_the_upload_dialog_outlasts_background_work_and_labels_a_sample(visit, tmp_path):
    link = "mirror?graph=generate-barabasi-albert&barabasi-albert.nodes=1500&repeats=50"
    visitor = visit(link, jobs=False)
    visitor.chart("mirror-auc").wait_for()
    visitor.click("Upload or paste", jobs=False).click("Paste", "tab", jobs=False)
    box = visitor.page.get_by_label("One edge a line")
    paints = visitor.chart("mirror-auc").get_attribute("data-paints")
    box.fill("ann bob")
    visitor.page.get_by_test_id("stProgress").first.wait_for(state="detached")
    assert box.input_value() == "ann bob"
    assert visitor.chart("mirror-auc").get_attribute("data-paints") == paints
    box.fill("")
    visitor.repaint("mirror-auc", lambda: visitor.page.keyboard.press("Escape"))

    (tmp_path / "kinds.csv").write_text("node,Role\na,x\nb,y\nc,y\n")
    visitor.page.get_by_role("dialog").wait_for(state="detached")
    visitor.choose("Graph", "Four", jobs=False).go("Graph").click("Upload or paste")
    dialog = visitor.page.get_by_role("dialog")
    dialog.locator("input[type=file]").last.set_input_files(tmp_path / "kinds.csv")
    visitor.click("Add the labels").choose("Colour by", "Role (attribute)")
    assert "colour=%40Role" in visitor.page.url
