"""Data flows one way: file → graph → embedding → analysis → figure → page."""

import ast
import tomllib
from pathlib import Path

import pytest

from rolescope.core.limits import MAX_FILE_BYTES

ROOT = Path(__file__).parents[2]
LIBRARY = ROOT / "engine" / "rolescope"
LAYERS = [
    "core",
    "io",
    "datasets",
    "ppr",
    "methods",
    "analysis",
    "plots",
    "standalone",
    "reproduce",
    "cli",
]
SOURCES = sorted(LIBRARY.rglob("*.py"))


def imported(path):
    """Yield each import as a list of names, whether it is relative, late or by a string."""
    package = path.relative_to(LIBRARY.parent).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) + 1 - node.level] if node.level else ()
            module = [*start, *filter(None, (node.module or "").split("."))]
            yield from ([*module, alias.name] for alias in node.names)
        elif isinstance(node, ast.Call) and "import" in ast.unparse(node.func):
            texts = (each.value for each in node.args if isinstance(each, ast.Constant))
            yield from (str(text).split(".") for text in texts)


def reaching(layer, banned):
    """Return the imports of a layer that begin with any of the banned names."""
    paths = list((LIBRARY / layer).rglob("*.py"))
    assert paths
    found = ((path.name, ".".join(parts)) for path in paths for parts in imported(path))
    return [(file, name) for file, name in found if f"{name}.".startswith(tuple(banned))]


def test_only_the_launcher_knows_of_the_app():
    app = {"streamlit", "pages", "app"}
    knowing = [path for path in SOURCES if app & {parts[0] for parts in imported(path)}]
    assert knowing == [LIBRARY / "cli" / "launch.py"]


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_none_that_come_after_it(layer):
    later = [f"rolescope.{name}." for name in LAYERS[LAYERS.index(layer) + 1 :]]
    seam = [("result.py", "rolescope.plots")] * (layer == "core")
    assert reaching(layer, later) == seam


def test_every_folder_is_a_layer():
    assert {path.parent.name for path in LIBRARY.glob("*/__init__.py")} == set(LAYERS)


def test_no_module_reaches_round_the_layers_through_the_package():
    direct = {*LAYERS, "errors", "__version__"}
    below = [path for path in SOURCES if path.parent.name != LAYERS[-1]]  # It may reach them all.
    ours = ((path, parts) for path in below for parts in imported(path) if parts[0] == "rolescope")
    assert [(path.name, parts) for path, parts in ours if not direct & set(parts[1:2])] == []


def test_figures_leave_walking_to_the_analyses():
    walks = [f"rolescope.ppr.{name}." for name in ("returns", "spread", "estimate", "stages")]
    assert reaching("plots", [*walks, "rolescope.ppr.sequences.ppr_sequences."]) == []


def test_the_upload_limit_is_the_readers():
    settings = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text("utf-8"))
    assert settings["server"]["maxUploadSize"] == MAX_FILE_BYTES / 1e6
