"""Regenerate the manual's pictures: ``make screenshots``."""

import shutil
from pathlib import Path

from benchmarks.driver import Visit, browse, serve

FOLDER = Path(__file__).parents[1] / "docs" / "images"
LINKS = {
    "role-map": "roles?graph=les-miserables&weights=false",
    "trajectories": "trajectories?graph=karate",
    "mirror-test": "mirror?graph=les-miserables",
    "lesson": "lessons?lesson=3&answered=3&lesson.T=6",
}


def main() -> None:
    """Open each link and save what is above the fold."""
    with serve() as server, browse(shutil.which("chromium") or "chromium") as browser:
        for name, link in LINKS.items():
            visitor = Visit(browser, server.url, 1440, 780).open(link)
            visitor.page.screenshot(path=FOLDER / f"{name}.png")
            visitor.close()


if __name__ == "__main__":
    main()
