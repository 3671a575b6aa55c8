"""A real server on loopback and a real browser, shared by the browser tests."""

import pytest

from app import PAGES
from benchmarks.driver import Visit, browse, serve


@pytest.fixture(scope="session")
def server(chromium):
    with serve() as running:
        yield running


@pytest.fixture(scope="session")
def browser(chromium):
    with browse(chromium) as running:
        yield running


@pytest.fixture
def visit(server, browser):
    """Open a cold link at its page. No visit may meet an error or contact another host."""
    visits = []

    def open_link(link="", *, jobs=True, **options):
        visits.append(Visit(browser, server.url, cached=True, **options))
        if link is not None:
            name = link.removeprefix("./").partition("?")[0] or "graph"
            heading = visits[-1].open(link, jobs=jobs).page.locator("h1").first.inner_text()
            assert heading == next(page.title for page in PAGES if page.name == name)
        return visits[-1]

    yield open_link
    for each in visits:
        each.close()
    assert [fault for each in visits for fault in each.faults] == []
