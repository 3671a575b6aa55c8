"""A real server on loopback and a real browser, shared by the browser tests."""

import pytest

from app import PAGES
from benchmarks.driver import Visit, browse, serve

FLAGS = [
    "--process-per-site",  # Tabs then share the scripts that any of them has compiled.
    # A test's page is gone too soon to repay optimising its scripts or collecting its garbage.
    "--js-flags=--no-turbofan --no-maglev --min-semi-space-size=64 --initial-old-space-size=512",
]


@pytest.fixture(scope="session")
def server(chromium):
    """Walks get one thread, so that long work outlasts a test's clicks on any machine."""
    with serve(NUMBA_NUM_THREADS="1") as running:
        yield running


@pytest.fixture(scope="session")
def browser(chromium):
    with browse(chromium, *FLAGS) as running:
        yield running


@pytest.fixture(scope="session")
def warm_browser(server, browser):
    """Leave a tab open on the server, so that its process and compiled scripts outlast a test."""
    browser.contexts[0].pages[0].goto(server.url + "_stcore/health")
    return browser


@pytest.fixture
def visit(server, warm_browser):
    """Open a cold link at its page. No visit may meet an error or contact another host."""
    visits = []

    def open_link(link="", *, jobs=True, **options):
        visits.append(Visit(warm_browser, server.url, cached=True, **options))
        if link is not None:
            name = link.removeprefix("./").partition("?")[0] or "graph"
            heading = visits[-1].open(link, jobs=jobs).page.locator("h1").first.inner_text()
            assert heading == next(page.title for page in PAGES if page.name == name)
        return visits[-1]

    yield open_link
    for each in visits:
        each.close()
    assert [fault for each in visits for fault in each.faults] == []
