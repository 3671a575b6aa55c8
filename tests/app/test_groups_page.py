"""The Groups page gives the library's answer, whichever controls are moved."""

import pandas as pd
import pytest


@pytest.mark.parametrize(
    "link", [{}, {"groups": "@label", "direction": "directed", "ties": "in", "select": "0"}]
)
def test_the_page_shows_what_its_python_gives(open_page, snippet, saved, charts, link):
    app = open_page("groups", graph="karate", **link)
    found = snippet(app)["found"]
    assert (found.groups.name, found.direction) == (
        ("label", "in") if link else ("community", "both")
    )
    pd.testing.assert_frame_equal(saved(app, "plane"), found.table.reset_index(), check_dtype=False)
    assert {"plane", "drawing"} <= set(charts(app))
    assert [each.value for each in app.text] == [found.describe("0")] * bool(link)


@pytest.mark.parametrize(("tab", "name"), [("Bridges", "bridges"), ("Ties between groups", "ties")])
def test_each_tab_saves_its_table(open_page, snippet, saved, tab, name):
    app = open_page("groups", graph="karate", **{"groups.answer": tab})
    expected = getattr(snippet(app)["found"], name)
    pd.testing.assert_frame_equal(saved(app, name), expected.reset_index(), check_dtype=False)
