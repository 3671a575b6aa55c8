"""Fixtures for tests that need something this machine may lack."""

import gc
import os
import shutil
from pathlib import Path

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Spare the garbage collector the imported libraries, which are most of what it would scan."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_collection_modifyitems(items):
    """Start the slow browser tests first, so that parallel workers end together."""
    items.sort(key=lambda item: item.path.parent.name != "browser")


def missing(reason):
    """Skip, except where the run promises that everything is there."""
    if os.environ.get("ROLESCOPE_NO_SKIPS"):
        pytest.fail(reason)
    pytest.skip(reason)


def folder_from(variable, holds):
    if not os.environ.get(variable) or not Path(os.environ[variable]).is_dir():
        missing(f"set {variable} to a folder with {holds}")
    return Path(os.environ[variable]).resolve()


@pytest.fixture(scope="session")
def data_folder():
    return folder_from("ROLESCOPE_DATA", "the catalogue's real graphs")


@pytest.fixture(scope="session")
def files_folder():
    return folder_from("ROLESCOPE_FILES", "real exported graph files and their index.tsv")


@pytest.fixture(scope="session")
def chromium():
    found = shutil.which(os.environ.get("ROLESCOPE_BROWSER", "chromium"))
    return found or missing("put chromium on PATH, or name a browser in ROLESCOPE_BROWSER")
