"""Regenerate the manual's pictures: ``make screenshots``."""

import io
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Locator

import rolescope as rs
from benchmarks.driver import Visit, browse, serve
from rolescope.datasets.catalogue import fetch

FOLDER = Path(__file__).parents[1] / "docs" / "images"
WIDTH, HEIGHT = 1440, 780
LINKS = {
    "role-map": "roles?graph=book-1",
    "trajectories": "trajectories?graph=karate",
    "mirror-test": "mirror?graph=les-miserables",
    "lesson": "lessons?lesson=3&lesson.T=6",
}


def _saved_figures() -> None:
    """Put the map and the drawing side by side, as they are saved for one column."""
    roles = rs.find_roles(rs.sample("les-miserables"))
    figures = [roles.plot(kind, title="Les Misérables") for kind in ("map", "drawing")]
    left, right = (Image.open(io.BytesIO(rs.figure_bytes(figure, "png"))) for figure in figures)
    sheet = Image.new("RGB", (left.width + right.width, max(left.height, right.height)), "white")
    sheet.paste(left)
    sheet.paste(right, (left.width, 0))
    sheet.reduce(2).save(FOLDER / "figures.png")


def _save_between(visitor: Visit, name: str, first: Locator, last: Locator) -> None:
    """Save the strip of the page, without its sidebar, from one element down to another."""
    main = visitor.page.get_by_test_id("stMain").bounding_box()
    top, bottom = first.bounding_box(), last.bounding_box()
    assert main and top and bottom
    start, end = top["y"] - 12, bottom["y"] + bottom["height"] + 60
    visitor.page.screenshot(
        path=FOLDER / f"{name}.png",
        clip={"x": main["x"], "y": start, "width": main["width"], "height": end - start},
    )


def _walk_through(visitor: Visit) -> None:
    """Take the steps of docs/start.md."""
    page = visitor.open().upload(fetch("asoiaf-book1-edges.csv")).page
    page.mouse.move(0, 0)
    page.screenshot(path=FOLDER / "start-graph.png")
    visitor.go("Role map").choose("Find a node", "Daenerys")
    page.screenshot(path=FOLDER / "start-map.png")

    page.set_viewport_size({"width": WIDTH, "height": 4 * HEIGHT})
    visitor.settle()
    _save_between(visitor, "start-cards", page.get_by_role("tablist"), visitor.chart("role-1"))
    heading = page.get_by_role("heading", name="How many roles?")
    _save_between(visitor, "start-evidence", heading, visitor.chart("evidence"))

    with page.expect_download() as download, TemporaryDirectory() as folder:
        visitor.click("Save a report")
        download.value.save_as(report := Path(folder, "report.html"))
        page.set_viewport_size({"width": WIDTH, "height": HEIGHT})
        page.goto(report.as_uri())
        page.locator(".rs-chart[data-paints]").first.wait_for()
        page.wait_for_timeout(1000)
        page.screenshot(path=FOLDER / "start-report.png")


def main() -> None:
    """Save two figures, the walk-through, and what each link shows above the fold."""
    _saved_figures()
    with serve() as server, browse(shutil.which("chromium") or "chromium") as browser:
        _walk_through(Visit(browser, server.url, WIDTH, HEIGHT))
        for name, link in LINKS.items():
            visitor = Visit(browser, server.url, WIDTH, HEIGHT).open(link)
            if name == "lesson":
                visitor.click("Show the answer")
            visitor.page.screenshot(path=FOLDER / f"{name}.png")
            visitor.close()


if __name__ == "__main__":
    main()
