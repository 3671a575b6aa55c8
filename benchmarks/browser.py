"""The app in Chromium: how soon a role map appears and repaints, and what visitors cost."""

import shutil
import statistics
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Browser

from benchmarks.driver import Server, Visit, browse, serve
from benchmarks.features import SIZES, write_firm
from benchmarks.measure import megabytes, print_table, seconds, timed

CASES = [
    ("Four-node example", ""),
    ("USA airports", ""),
    ("USA airports", "step=0.01"),
    ("Proteins, STRING", ""),
    ("Proteins, STRING", "step=0.01"),
    ("Routers", ""),
]
TEN_POINTS = "roles?graph=generate-grid&grid.rows=1&grid.columns=20"


def _alpha_change(visitor: Visit) -> float:
    """Return the median seconds from a key press on the α slider until the map is drawn anew."""
    times = []
    for _ in range(5):
        slider = visitor.settle(jobs=False).slider("Restart chance")
        slider.focus()
        times.append(visitor.repaint("role-map", lambda: visitor.page.keyboard.press("ArrowLeft")))
    return statistics.median(times)


def _load(visitor: Visit, title: str, chart: str) -> float:
    """Return the seconds from choosing a graph, which includes reading it, until it is charted."""
    box = visitor.page.get_by_role("combobox", name="Graph")
    box.click()
    box.fill(title)
    visitor.page.get_by_role("option").first.filter(has_text=title).wait_for()
    return visitor.repaint(chart, lambda: visitor.page.keyboard.press("Enter"))


def _memory(server: Server) -> int:
    return int(psutil.Process(server.pid).memory_info().rss)


def _maps(browser: Browser) -> Iterator[Sequence[str]]:
    for title, settings in CASES:
        with serve() as server:
            visitor = Visit(browser, server.url).open(f"{TEN_POINTS}&{settings}")
            floor = _alpha_change(visitor)
            visitor.open(f"{TEN_POINTS}&{settings}")
            first = _load(visitor, title, "role-map")
            visitor.page.wait_for_timeout(8_000 * (title == "Routers"))  # Let the estimate arrive.
            change = _alpha_change(visitor)
            memory = _memory(server)
            visitor.close()
        yield (
            title,
            "301" if settings else "7",
            *map(seconds, (first, change, floor)),
            megabytes(memory),
        )


def _mirrors(browser: Browser) -> Iterator[Sequence[str]]:
    for title in ("USA airports", "Proteins, STRING"):
        with serve() as server:
            visitor = Visit(browser, server.url).open("mirror")
            first = _load(visitor, title, "mirror-auc")
            yield (
                title,
                seconds(first),
                seconds(first + timed(visitor.settle)[0]),
                megabytes(_memory(server)),
            )
            visitor.close()


def _features(browser: Browser) -> Iterator[Sequence[str]]:
    """Upload a firm of three relations, and wait for each page's answers in turn."""
    for size in SIZES:
        with serve() as server, TemporaryDirectory() as folder:
            edges, _ = write_firm(size, Path(folder))
            visitor = Visit(browser, server.url).open("?graph=karate").go("Groups").go("Graph")
            times = [timed(partial(visitor.upload, edges))[0]]
            times.append(timed(partial(visitor.go, "Role map", jobs=False))[0])
            visitor.settle()  # The evidence follows in the background.
            times.append(timed(partial(visitor.go, "Groups"))[0])
            visitor.go("Graph").page.get_by_text("Preview, and read it differently").click()
            visitor.settle().choose("Keep rows where", "source").choose("Test", "≥")
            visitor.page.get_by_role("textbox", name="Value").fill(str(size // 2))
            times.append(timed(partial(visitor.click, "Add the filter"))[0])
            yield f"{size:,}", *map(seconds, times), megabytes(_memory(server))
            visitor.close()


def _crowd(browser: Browser) -> Iterator[Sequence[str]]:
    """Let eight visitors at once each open a new 3,000-node graph, again and again."""
    with serve() as server:
        visitors = [Visit(browser, server.url).open("roles") for _ in range(8)]
        for number, visitor in enumerate(visitors):
            link = "roles?graph=generate-barabasi-albert&barabasi-albert.nodes=3000"
            visitor.open(f"{link}&barabasi-albert.seed={100 * number}")
        for round_ in range(1, 9):
            for visitor in visitors:
                visitor.page.get_by_role("spinbutton", name="Seed").first.press("ArrowUp")
            for visitor in visitors:
                visitor.settle()
            if round_ in (1, 2, 4, 8):
                yield str(8 * (round_ + 1)), megabytes(_memory(server))


def main() -> None:
    """Print the tables."""
    with browse(shutil.which("chromium") or "chromium") as browser:
        header = ["graph", "α values", "first map", "α change", "ten-point α change", "server"]
        print_table("Role map in the browser", header, _maps(browser))
        header = ["graph", "first chart", "30 draws", "server"]
        print_table("Mirror test in the browser", header, _mirrors(browser))
        header = ["nodes", "upload and first page", "roles and rules", "groups", "filter", "server"]
        print_table("Three relations in the browser", header, _features(browser))
        print_table("Eight visitors at once", ["graphs opened", "server"], _crowd(browser))


if __name__ == "__main__":
    main()
