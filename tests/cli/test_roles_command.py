"""What ``rolescope roles`` saves, applies and explains."""

import io

import networkx as nx
import pandas as pd
import pytest

import rolescope as rs
from rolescope.cli import main


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, shapes in (("small", 6), ("large", 12)):
        rs.write_graph(rs.generate("house", shapes=shapes), f"{name}.graphml")


def test_roles_are_saved_under_new_names_and_applied(files, capsys):
    assert main(["roles", "small.graphml", "--name", "1=a=b", "--model-out", "roles.json"]) == 0
    small = pd.read_csv(io.StringIO(capsys.readouterr().out))
    assert (
        main(["roles", "large.graphml", "--model", "roles.json", "--explain", "0", "--exact"]) == 0
    )
    out, remarks = capsys.readouterr()
    large = pd.read_csv(io.StringIO(out))
    assert large.name.value_counts().to_dict() == (2 * small.name.value_counts()).to_dict()
    assert "Role 1, a=b, " in remarks
    assert "The next nearest is role" in remarks


def test_the_evidence_is_a_table_and_a_sentence(files, capsys):
    assert main(["roles", "small.graphml", "--table", "evidence"]) == 0
    out, remarks = capsys.readouterr()
    assert out.startswith("roles,fit,stability")
    assert "The ties between the roles differ from those in random graphs" in remarks


def test_roles_are_tested_against_an_attribute(tmp_path, capsys):
    rs.write_graph(rs.generate("flow"), path := tmp_path / "flow.graphml")
    assert main(["roles", str(path), "--test", "true role", "--table", "test"]) == 0
    out, remarks = capsys.readouterr()
    assert out.startswith("role,value,name,nodes,expected,ratio,p,over-represented")
    assert "The roles agree with 'true role' at 0.9" in remarks
    assert "Nodes are not independent" in remarks


def test_a_users_own_role_attribute_survives(files):
    graph = nx.star_graph(6)
    nx.set_node_attributes(graph, "mine", "role")
    nx.write_graphml(graph, "own.graphml")
    assert main(["roles", "own.graphml", "--graph-out", "saved.graphml"]) == 0
    saved = nx.read_graphml("saved.graphml").nodes["1"]
    assert saved["role"] == "mine"
    assert 2 in saved.values()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--model", "small.graphml"], "no role model"),
        (["--model", "roles.json", "-k", "3"], "Drop --count and --method"),
        (["--model", "roles.json", "-T", "9"], "cannot be applied with"),
        (["--model", "roles.json", "--model-out", "roles.json"], "would overwrite"),
        (["--model-out", "roles.csv"], "json"),
        (["--model-out", "new.json", "-m", "rolx"], "cannot compare two graphs"),
        (["--name", "boss"], "as in --name 1=leader"),
        (["--name", "99=boss"], "role to rename is 99"),
    ],
)
def test_what_cannot_be_honoured_is_refused(files, capsys, options, message):
    rs.find_roles(rs.read_graph("small.graphml")).model.save("roles.json")
    assert main(["roles", "large.graphml", *options]) == 1
    assert message in capsys.readouterr().err
