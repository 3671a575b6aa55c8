"""The commands roles, alike, whatif, propose and align."""

import io
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest

from rolescope.cli import main

SAMPLES = Path(__file__).parents[2] / "sample_graphs"
BARBELL = str(SAMPLES / "barbell.csv")


@pytest.fixture
def run(capsys):
    """Run a command, and return its table and its remarks."""

    def run(*arguments):
        assert main([str(argument) for argument in arguments]) == 0
        out, remarks = capsys.readouterr()
        return pd.read_csv(io.StringIO(out)) if out else None, remarks

    return run


@pytest.mark.parametrize("ending", ["graphml", "gexf"])
def test_roles_are_printed_and_saved_with_the_graph(run, tmp_path, ending):
    saved, plot = tmp_path / f"roles.{ending}", tmp_path / "map.html"
    table, remarks = run("roles", BARBELL, "--graph-out", saved, "--plot", plot)
    assert table.role.nunique() == 7
    assert "clique member, 18 of 30 nodes: nearly all its neighbours know one another" in remarks
    assert "Rule: clustering >= 1. That picks 18 of its 18 nodes, and 0 others." in remarks
    roles = dict(getattr(nx, f"read_{ending}")(saved).nodes(data="role"))
    assert roles == dict(zip(table.node.astype(str), table.role, strict=True))
    assert "chain link" in plot.read_text("utf-8")


def test_the_other_tables_of_roles(run):
    assert run("roles", BARBELL, "-k", 2, "--table", "cards")[0].nodes.tolist() == [20, 10]
    assert run("roles", BARBELL, "--table", "connections")[0]["2"].tolist()[:3] == [18, 72, 0]
    labels = ["--attributes", SAMPLES / "barbell-labels.csv"]
    assert run("roles", BARBELL, "--table", "labels", *labels)[0].clique.max() == 18


def test_alike_lists_and_compares(run):
    assert run("alike", BARBELL, 10, "-k", 1)[0].iloc[0].tolist() == [19, 1, 0, 2]
    assert set(run("alike", BARBELL, "-k", 2)[0].node) == {10, 19}
    assert "differ at step 8" in run("alike", BARBELL, 13, 14)[1]


def test_whatif_saves_the_edited_graph(run, tmp_path):
    saved = tmp_path / "edited.graphml"
    edits = ["--remove-edge", "14,15", "--add-node", "a,b", "--add-edge", '"a,b",0']
    table, _ = run("whatif", BARBELL, *edits, "--graph-out", saved)
    moved = table.set_index("node").moved
    assert moved["14"] > 10 * moved["29"] > 0
    edited = nx.read_graphml(saved)
    assert edited.has_edge("a,b", "0")
    assert not edited.has_edge("14", "15")


def test_a_proposal_can_be_passed_to_another_command(run):
    curve, remarks = run("propose", BARBELL)
    assert curve["all"].iloc[-1] == pytest.approx(1)
    assert run("roles", BARBELL, *remarks.split("Use: ")[1].split())[0].role.nunique() == 7


def test_align_takes_two_files_or_makes_a_copy(run, tmp_path):
    (tmp_path / "a.txt").write_text("a b\nb c\nc d\nc e\ne f\nf g\n")
    (tmp_path / "b.txt").write_text("6 7\n3 5\n2 3\n1 2\n4 3\n5 6\n")
    table, remarks = run("align", tmp_path / "a.txt", tmp_path / "b.txt")
    assert table.b.tolist() == [1, 2, 3, 4, 5, 6, 7]
    assert "Edges preserved: 100.0%" in remarks
    assert "Accuracy" not in remarks
    copy = run("align", tmp_path / "a.txt", "--noise", 0, "--plot", tmp_path / "map.html")
    assert "Accuracy: 100.0%" in copy[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["roles", BARBELL, "-k", "0"], "number of roles"),
        (["roles", BARBELL, "--graph-out", "roles.csv"], "graphml, gexf"),
        (["groups", BARBELL, "--ties-out", "ties.doc"], "cannot be saved"),
        (["alike", BARBELL, "nobody"], "No node is named"),
        (["whatif", BARBELL, "--add-edge", "0"], "name two nodes"),
        (["align", BARBELL], "second graph or --noise"),
    ],
)
def test_bad_input_gets_one_line(capsys, arguments, message):
    assert main(arguments) == 1
    said = capsys.readouterr()
    assert message in said.err and not said.out
