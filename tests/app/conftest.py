"""The app without a browser, for tests of what pages say and compute."""

import html
import io
import json
import re
import time
from pathlib import Path
from unittest.mock import Mock

import pandas as pd
import pytest
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from pages.widgets import tables

ROOT = Path(__file__).parents[2]


def run_to_end(app):
    """Run the page, or a widget's change to it, until its background jobs have ended."""
    while (app := app.run()).get("progress"):
        while any(job.running for job in app.session_state["session"].jobs.values()):
            time.sleep(0.02)
    assert not app.exception
    return app


@pytest.fixture
def finish():
    return run_to_end


@pytest.fixture
def open_page(monkeypatch):
    """Open a page by its file's name, with the settings of a link."""
    # No tab is connected, which would stop a slow job as if its visitor had left.
    monkeypatch.setattr("pages.session.worker.GRACE_SECONDS", 600)
    # Each new AppTest would search every installed package for components. Ours are inline.
    monkeypatch.setattr(BidiComponentManager, "discover_and_register_components", Mock())

    def open_page(page="graph", **link):
        app = AppTest.from_file(ROOT / "tests" / "app" / "entry.py", default_timeout=120)
        app.query_params.update(link)
        return run_to_end(app.switch_page(f"../../pages/{page}.py"))

    return open_page


@pytest.fixture
def said():
    """Return a page's messages of one kind: ``problem``, ``notice`` or ``caption``."""

    def said(app, kind):
        bodies = [each.proto.body for each in app.get("html") if f'"rs-{kind}"' in each.proto.body]
        return [html.unescape(re.sub("<.*?>", "", body)) for body in bodies]

    return said


@pytest.fixture
def labelled():
    """Return the one of these widgets that has a label."""
    return lambda widgets, label: next(each for each in widgets if each.label == label)


@pytest.fixture
def charts():
    """Return a page's figures, as Plotly's JSON, by name."""

    def charts(app):
        shown = [json.loads(element.proto.json) for element in app.get("bidi_component")]
        return {each["name"]: json.loads(each["figure"]) for each in shown if "figure" in each}

    return charts


@pytest.fixture
def saved(monkeypatch):
    """Open a Save menu, and return the table in its Parquet file."""
    offered = {}
    monkeypatch.setattr(tables, "download", lambda *button: offered.update({button[:2]: button[2]}))

    def saved(app, name):
        app.session_state[f"save-{name}"] = True
        assert not app.run().exception
        app.session_state[f"save-{name}"] = False
        return pd.read_parquet(io.BytesIO(offered[name, "parquet"]()))

    return saved


@pytest.fixture
def snippet(tmp_path, monkeypatch):
    """Run a page's Python in an empty folder, and return its variables."""

    def snippet(app):
        monkeypatch.chdir(tmp_path)
        names = {}
        exec(next(code.value for code in app.code if "import rolescope" in code.value), names)
        return names

    return snippet
