"""Roles that are saved, read back and carried to another graph."""

import json
from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import rolescope as rs
from rolescope.analysis.roles.fitting import shared_roles
from rolescope.methods import recipe
from rolescope.methods.ppr_context import PPRContext

SAVED = Path(__file__).with_name("role_models")


@pytest.fixture(scope="module")
def brokers():
    return rs.find_roles(rs.generate("brokers"), 4).renamed({1: 'Rédacteur ✓ "1"'})


@pytest.mark.parametrize(
    "path", sorted(SAVED.rglob("*.json")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_a_saved_model_gives_the_same_roles_for_ever(path):
    """Never save these files anew: users' files like them must keep their meaning."""
    model = rs.read_role_model(path)
    graph = rs.read_graph(path.with_name("graph.csv"), directed=model.directed)
    expected = pd.read_csv(path.with_name("roles.csv"), index_col=[0, 1]).loc[path.stem]
    for each in (model, rs.read_role_model(model.to_json().encode())):
        report = each.apply(graph)
        for column in ("role", "name", "fits"):
            assert report.nodes[column].tolist() == expected[column][graph.index].tolist()
        distances = expected.distance[graph.index]
        np.testing.assert_allclose(report.distances.min(axis=1), distances, atol=1e-5)


@pytest.mark.parametrize("method", ["ppr-context", "ppr-log", "degree"])
@pytest.mark.parametrize("name", ["brokers", "flow"])
def test_a_model_that_is_read_back_gives_identical_roles(tmp_path, name, method):
    graph, other = rs.generate(name), rs.generate(name, seed=1)
    report = rs.find_roles(graph, 4, method, **({} if method == "degree" else {"horizon": 12}))
    report.model.save(tmp_path / "roles.json")
    model = rs.read_role_model(tmp_path / "roles.json")
    same = ["role", "name", "fits", "next role"]
    assert model.apply(graph).nodes[same].equals(report.nodes[same])
    assert model.apply(other).nodes.equals(report.model.apply(other).nodes)
    assert model.to_json() == report.model.to_json()


def test_roles_mean_the_same_on_a_larger_graph(brokers):
    applied = brokers.model.apply(rs.generate("brokers", groups=30, seed=1))
    assert applied.names == brokers.names
    first, second = (report.against("true role") for report in (brokers, applied))
    assert first.idxmax(axis=1).equals(second.idxmax(axis=1))
    assert adjusted_rand_score(applied.codes, applied.graph.attributes["true role"]) > 0.3
    assert applied.nodes.fits.mean() > 0.97


@pytest.mark.parametrize("stranger", [nx.complete_graph(25), nx.path_graph(30)])
def test_nodes_unlike_any_role_are_marked(brokers, stranger):
    graph = nx.union(nx.Graph(brokers.graph.to_networkx().edges), stranger, rename=("", "new "))
    applied = brokers.model.apply(graph)
    fits, new = applied.nodes.fits, applied.nodes.index.str.startswith("new")
    assert fits[new].mean() < 0.2
    assert fits[~new].mean() > 0.97
    assert f"No role fits {(~fits).sum()} nodes" in applied.cards.attrs["notes"][-1]
    assert "fits none of the roles" in str(applied.explain("new 9"))


def test_a_role_may_have_no_nodes_in_another_graph():
    applied = rs.find_roles(rs.sample("barbell")).model.apply(nx.cycle_graph(9))
    assert sorted(applied.cards.nodes) == [0] * 6 + [9]
    assert (applied.cards.description == "no nodes in this graph").sum() == 6
    assert applied.connections.shape == (7, 7)


def test_direction_is_never_mixed_silently(brokers):
    flow = rs.generate("flow")
    with pytest.raises(
        rs.InputError, match="learnt on a directed graph, and this is an undirected"
    ):
        rs.find_roles(flow).model.apply(brokers.graph)
    applied = brokers.model.apply(flow)
    assert "Direction is ignored" in " ".join(applied.notes)
    plain = nx.Graph(flow.to_networkx())
    np.testing.assert_array_equal(applied.codes, brokers.model.apply(plain).codes)


def test_weights_are_never_mixed_silently():
    novel = rs.sample("les-miserables")
    plain = nx.Graph(novel.to_networkx().edges)
    with pytest.raises(rs.InputError, match="with weights, and this is a graph without weights"):
        rs.find_roles(novel).model.apply(plain)
    report = rs.find_roles(plain)
    applied = report.model.apply(novel)
    assert "Weights are ignored" in " ".join(applied.notes)
    assert applied.nodes.role.equals(report.nodes.role[applied.nodes.index])


def test_isolated_nodes_get_their_own_role_from_a_model_that_saw_none(brokers):
    graph = brokers.graph.to_networkx()
    graph.add_node("alone")
    applied = rs.read_role_model(brokers.model.to_json().encode()).apply(graph)
    assert (applied.count, applied.names) == (4, (*brokers.names, "isolated"))
    assert applied.own.tolist() == [*brokers.own, 4]
    assert applied.fits.all()
    again = rs.read_role_model(applied.renamed({5: "loner"}).model.to_json().encode())
    assert again.apply(graph).nodes.name["alone"] == "loner"


def test_a_model_does_not_depend_on_the_default_recipe(brokers, monkeypatch):
    text = brokers.model.to_json()
    other = replace(recipe.DEFAULT, ingredients=recipe.DEFAULT.ingredients[1:])
    monkeypatch.setitem(PPRContext.__init__.__kwdefaults__, "recipe", other)
    assert "strength" not in rs.embed(brokers.graph, "ppr-context")
    assert (rs.read_role_model(text.encode()).apply(brokers.graph).own == brokers.own).all()


def test_a_setting_of_apply_is_honoured_or_refused(brokers):
    assert brokers.model.apply(brokers.graph, estimate=True, probes=16).basis == "estimated"
    with pytest.raises(rs.InputError, match=r"cannot be applied with ppr-context \(horizon=9"):
        brokers.model.apply(brokers.graph, horizon=9)


def test_roles_that_hold_for_one_graph_are_neither_saved_nor_carried(tmp_path):
    model = rs.find_roles(rs.sample("karate"), 3, "rolx").model
    for attempt in (lambda: model.save(tmp_path / "a.json"), lambda: model.apply(nx.path_graph(4))):
        with pytest.raises(rs.InputError, match="cannot compare two graphs"):
            attempt()
    assert not list(tmp_path.iterdir())


def test_a_failed_save_leaves_the_old_file(brokers, tmp_path, monkeypatch):
    path = tmp_path / "roles.json"
    path.write_text("old")

    def fail(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(rs.InputError, match="No space left"):
        brokers.model.save(path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("roles.json", "old")]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "version 3, from a newer Rolescope"),
        ({"format": "graph"}, "no role model"),
        ({"names": ["a", "b"]}, "damaged"),
        ({"names": ["a"] * 4}, "damaged.*both be named"),
        ({"radii": [1, 2, float("nan"), 3]}, "damaged.*'radii'"),
        ({"method": "os.system"}, "damaged.*no method"),
        ({"method": "ppr", "settings": {"horizon": -1}}, "damaged.*horizon"),
        ({"settings": {"recipe": {"ingredients": [["level", 1, 1, 1, 0]]}}}, "damaged"),
        ({"ties": [[[1]]]}, "damaged.*'ties'"),
    ],
)
def test_a_changed_file_is_refused(brokers, change, message):
    content = json.loads(brokers.model.to_json()) | change
    with pytest.raises(rs.InputError, match=message):
        rs.read_role_model(json.dumps(content).encode())


def test_any_damage_gives_a_message_and_nothing_worse():
    graph = nx.lollipop_graph(4, 3)
    text = rs.find_roles(graph, 3, "ppr", alphas=[0.1, 0.2], horizon=4).model.to_json()
    content = json.loads(text)
    files = [text[:cut] for cut in range(0, len(text) - 2, 97)] + ["[" * 10**5, "[]"]
    for part in content.keys() - {"notes", "settings", "weighted", "relations", "ties", "ranges"}:
        files.append(json.dumps({name: value for name, value in content.items() if name != part}))
        files += [json.dumps(content | {part: junk}) for junk in (None, "x", 0.5, [], {}, [[1]])]
    for file in files:
        with pytest.raises(rs.InputError):
            rs.read_role_model(file.encode()).apply(graph)
    with pytest.raises(rs.InputError, match="Could not read"):
        rs.read_role_model("no such file.json")


def test_a_model_of_other_columns_is_refused(brokers):
    content = json.loads(brokers.model.to_json())
    content["columns"][0] = "something else"
    with pytest.raises(rs.InputError, match="other columns"):
        rs.read_role_model(json.dumps(content).encode()).apply(brokers.graph)


def test_one_model_serves_several_graphs():
    graphs = [rs.generate("house", shapes=shapes) for shapes in (6, 9)]
    reports = shared_roles([rs.make_method("ppr-context").embed(graph) for graph in graphs], 4)
    assert reports[0].model is reports[1].model
    assert (3 * reports[0].cards.nodes).equals(2 * reports[1].cards.nodes)
    np.testing.assert_array_equal(reports[0].model.apply(graphs[1]).codes, reports[1].codes)
