"""Every function takes a method and its settings in the same way, and drops nothing."""

import pickle

import networkx as nx
import numpy as np
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import rolescope as rs
from rolescope.methods.registry import METHODS

GRAPH = rs.generate("house", shapes=4, noise=0.1)
FEW = rs.Protocol(splits=2)
LABELS = "true role"
CALLS = {
    "embed": lambda m, **s: rs.embed(GRAPH, m, **s),
    "find_roles": lambda m, **s: rs.find_roles(GRAPH, 5, m, **s).nodes,
    "look_alikes": lambda m, **s: rs.look_alikes(GRAPH, "0", method=m, **s),
    "unusual_nodes": lambda m, **s: rs.unusual_nodes(GRAPH, method=m, **s),
    "what_if": lambda m, **s: rs.what_if(GRAPH, [("remove node", "0")], method=m, **s).moves,
    "mirror_test": lambda m, **s: rs.mirror_test(GRAPH, m, [0.2], repeats=1, **s).drift(0.2),
    "classify": lambda m, **s: rs.classify(GRAPH, LABELS, m, FEW, **s).table,
    "compare_methods": lambda m, **s: rs.score_table(
        rs.compare_methods(GRAPH, LABELS, [m], [FEW], **s)
    ),
    "one_against_rest": lambda m, **s: rs.score_table(
        rs.one_against_rest(GRAPH, LABELS, [m], rs.Protocol(splits=1), **s)
    ),
    "consistency": lambda m, **s: rs.consistency_table(rs.consistency(GRAPH, [m], [0.5], **s)),
    "shapes_benchmark": lambda m, **s: rs.shapes_table(
        rs.shapes_benchmark([m], [0.1], samples=1, **s)
    ),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_setting_counts_however_it_is_given_and_nonsense_is_refused(call):
    plain = rs.make_method("ppr-log")
    by_name = call("ppr-log", horizon=1)
    assert by_name.equals(call(plain, horizon=1))
    assert by_name.equals(call(rs.make_method("ppr-log", horizon=1)))
    assert not by_name.equals(call(plain))
    assert plain.horizon == 50
    for method in ("ppr-log", plain):
        with pytest.raises(rs.InputError, match="no setting 'nonsense'"):
            call(method, nonsense=1)
    with pytest.raises(rs.InputError, match="Give a dask"):
        call(plain, client="no client")


def test_a_seed_reaches_a_method_that_is_already_made():
    made = rs.make_method("awe", seed=1)
    assert rs.embed(GRAPH, made).equals(rs.embed(GRAPH, "awe", seed=1))
    assert rs.embed(GRAPH, made, seed=0).equals(rs.embed(GRAPH, "awe"))
    assert not rs.embed(GRAPH, made).equals(rs.embed(GRAPH, "awe"))


def test_one_method_at_two_settings_gives_two_rows():
    pair = [rs.make_method("ppr-log", horizon=horizon) for horizon in (1, 50)]
    titles = ["ppr-log (horizon=1)", "ppr-log"]
    shapes = rs.shapes_table(rs.shapes_benchmark(pair, [0], samples=1))
    assert shapes["method"].tolist() == titles
    assert shapes["accuracy"][0] < shapes["accuracy"][1] == 1
    assert [found.method for found in rs.consistency(GRAPH, pair, [1])] == titles
    scores = rs.score_table(rs.compare_methods(GRAPH, LABELS, pair, [FEW]))
    assert scores["method"].tolist()[2:] == titles


def test_the_scale_is_one_setting_of_one_method():
    assert rs.make_method("ppr-log", log=False).key == rs.make_method("ppr").key
    assert rs.embed(GRAPH, "ppr", log=True).equals(rs.embed(GRAPH, "ppr-log"))


@pytest.mark.parametrize("name", METHODS)
def test_methods_clone_and_change_as_in_scikit_learn(name):
    method = rs.make_method(name, seed=3)
    assert clone(method) == pickle.loads(pickle.dumps(method)) == method
    assert clone(method).set_params(seed=4).get_params() == method.get_params() | {"seed": 4}
    with pytest.raises(rs.InputError, match="seed"):
        method.set_params(seed=-1)
    assert method.seed == 3
    with pytest.raises(rs.InputError, match="Call fit"):
        method.transform(GRAPH)


def test_a_pipeline_learns_on_one_graph_and_predicts_another():
    small, large = rs.generate("house", shapes=6), rs.generate("house", shapes=9)
    pipeline = make_pipeline(rs.make_method("ppr-log"), StandardScaler(), LogisticRegression())
    pipeline = clone(pipeline).set_params(logppr__horizon=8)
    pipeline.fit(small, small.attributes[LABELS])
    assert pipeline[-1].n_features_in_ == 7 * 8
    assert pipeline.score(large, large.attributes[LABELS]) == 1


def test_columns_that_hold_for_one_graph_are_not_carried_to_another():
    fitted = rs.make_method("rolx").fit(GRAPH)
    assert fitted.transform(GRAPH).equals(rs.embed(GRAPH, "rolx"))
    with pytest.raises(rs.InputError, match="cannot compare two graphs"):
        fitted.transform(nx.path_graph(5))


@pytest.mark.parametrize("name", ["ppr", "ppr-log"])
def test_another_graph_lands_at_its_true_distances_on_an_embeddings_directions(name):
    method, other = rs.make_method(name), GRAPH.subgraph(np.arange(len(GRAPH))[::-1])
    first = method.embed(GRAPH)
    assert np.allclose(method.embed(other).along(first.directions), first.coordinates[::-1])
    table = first.table.to_numpy()
    apart = [np.linalg.norm(rows - rows[0], axis=1) for rows in (table, first.coordinates)]
    assert np.allclose(*apart)


def test_a_pipeline_can_name_its_columns_and_ask_for_pandas():
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    method = rs.make_method("ppr-log", alphas=[0.1], horizon=2)
    pipeline = make_pipeline(method, StandardScaler()).set_output(transform="pandas")
    table = pipeline.fit_transform(GRAPH)
    names = ["alpha=0.1 t=1", "alpha=0.1 t=2"]
    assert table.columns.tolist() == pipeline.get_feature_names_out().tolist() == names
