"""The manual's examples run, its links lead somewhere, and its reference lacks no parameter."""

import inspect
import re
import shlex
import shutil
from pathlib import Path

import pytest

import rolescope as rs
from rolescope.cli import COMMANDS, main
from rolescope.datasets.catalogue import DOWNLOADS

ROOT = Path(__file__).parents[2]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
START, BOOK = ROOT / "docs" / "start.md", "asoiaf-book1-edges.csv"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def commands(page):
    """Return the command lines that work on the sample files and end by themselves."""
    lines = "".join(blocks(page, "(?:sh|bash)")).replace("\\\n", " ").splitlines()
    split = [shlex.split(line, comments=True) for line in lines if "sample_graphs/" in line]
    return [w[1:] for w in split if w[:1] == ["rolescope"] and w[1] in set(COMMANDS) - {"open"}]


@pytest.mark.parametrize(
    "page", [p for p in MANUAL if blocks(p, "python") or commands(p)], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path, monkeypatch, request):
    if page == START:
        shutil.copy(request.getfixturevalue("data_folder") / BOOK, tmp_path)
    shutil.copytree(ROOT / "sample_graphs", tmp_path / "sample_graphs")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks(page, "python")), {"__name__": __name__})
    assert [line for line in commands(page) if main(line) != 0] == []


def test_the_walk_through_tells_the_truth(data_folder):
    text, graph = START.read_text("utf-8"), rs.read_graph(data_folder / BOOK)
    assert DOWNLOADS[BOOK]["url"] in text
    assert f"{len(graph)} nodes and {graph.edge_count} edges" in text
    assert ["'Nan'" in note or "'book'" in note for note in graph.notes] == [True, True]
    pair = ["Daenerys-Targaryen", "Jon-Snow"]
    assert not graph.to_networkx().has_edge(*pair)
    assert (
        rs.find_roles(graph).table.loc[pair, ["role", "name"]].values.tolist() == [[1, "hub"]] * 2
    )


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("name", [n for n in rs.__all__ if inspect.isfunction(getattr(rs, n))])
def test_docstrings_explain_each_parameter(name):
    function = getattr(rs, name)
    parameters = set(inspect.signature(function).parameters)
    text = inspect.getdoc(function)
    if "rolescope.Reading`" in text:
        text += inspect.getdoc(rs.Reading)
    listed = re.findall(r"\w+", " ".join(re.findall(r"^    ([\w*, ]+):", text, re.M)))
    assert len(parameters) == 1 or parameters <= set(listed)
