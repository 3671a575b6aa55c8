"""Labels that are learnt on one graph and predicted on another."""

from dataclasses import replace
from itertools import permutations

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import rolescope as rs
from rolescope.analysis.change.transfer import transfer_labels, transfer_scores, true_attribute
from rolescope.core.structure import undirected

SOURCE, TARGET = rs.generate("flow", seed=1), rs.generate("flow", width=80, seed=2)


def accuracies(source, target, labels):
    predicted = transfer_labels(source, target, labels)
    return transfer_scores(predicted, target.attributes[labels])["accuracy"].to_numpy()


def test_layers_carry_to_a_graph_of_another_size_far_better_than_by_degree():
    ours, by_degree, majority = accuracies(SOURCE, TARGET, "true role")
    assert ours > 0.95 > 0.8 > by_degree > majority == 0.25


def test_cell_types_and_airport_classes_carry(data_folder):
    def load(name):
        path = data_folder.parent / "roles" / name
        return rs.read_graph(f"{path}.csv", attributes=f"{path}-labels.csv")

    assert accuracies(load("mushroom-left"), load("mushroom-right"), "label")[0] > 0.95
    pairs = permutations(map(load, ["brazil", "europe", "usa"]), 2)
    assert np.mean([accuracies(*pair, "label")[0] for pair in pairs]) > 0.63


def test_the_order_of_nodes_and_the_targets_own_labels_play_no_part():
    rng = np.random.default_rng(0)
    source, target = (each.subgraph(rng.permutation(len(each))) for each in (SOURCE, TARGET))
    first = transfer_labels(SOURCE, TARGET, "true role")
    second = transfer_labels(source, replace(target, attributes=None), "true role")
    assert second.index.equals(target.index)
    pd.testing.assert_frame_equal(second.loc[first.index], first.table, atol=1e-3)
    assert first["confidence"].between(0.25, 1).all()


@pytest.mark.parametrize("word", ["Direction", "Weights"])
def test_what_only_one_graph_has_is_ignored(word):
    heavy = TARGET.adjacency.copy()
    heavy.data = np.random.default_rng(0).lognormal(size=heavy.nnz)
    odd, same = {
        "Direction": (undirected(TARGET), [undirected(SOURCE), undirected(TARGET)]),
        "Weights": (replace(TARGET, adjacency=heavy), [SOURCE, TARGET]),
    }[word]
    found = transfer_labels(SOURCE, odd, "true role")
    assert found.equals(transfer_labels(*same, "true role"))
    assert found.attrs["notes"][0].startswith(word)


@pytest.mark.parametrize("method", ["ppr-context", "ppr-log"])
def test_few_labels_of_mixed_types_and_a_class_of_one(method):
    graph = nx.star_graph(8)
    found = transfer_labels(graph, graph, {0: "hub", 1: 7, 2: 7, 3: 7, 4: 7}, method)
    assert found["class"][1:].tolist() == [7] * 8
    assert transfer_scores(found, {5: 7, 6: "hub", 7: None})["accuracy"].tolist() == [0.5] * 3


@pytest.mark.parametrize("spell", [str, "{:.1f}".format, float])
def test_numbered_labels_score_alike_beside_a_word_and_under_another_heading(spell):
    layers = [each.attributes["true role"].str[-1].astype(int) for each in (SOURCE, TARGET)]
    predicted = transfer_labels(SOURCE, TARGET, layers[0])
    truth = layers[1].map(spell).astype(object)
    truth.iloc[0] = "unknown"
    scores = transfer_scores(predicted, truth)
    assert scores.accuracy[0] == (predicted["class"] == layers[1]).iloc[1:].sum() / len(truth) > 0.9
    assert "1 node of a class that the source lacks, 'unknown'" in scores.attrs["notes"][0]
    renamed = replace(TARGET, attributes=pd.DataFrame({"size": TARGET.degrees, "tier": truth}))
    assert true_attribute(predicted, renamed, "label") == "tier"
    assert true_attribute(predicted, TARGET, "label") is None
    with pytest.raises(rs.InputError, match="none of the classes"):
        transfer_scores(predicted, TARGET.attributes["true role"])


def test_isolated_nodes_change_no_other_class():
    sources, targets, _ = TARGET.edges()
    nodes = [*TARGET.nodes, *(f"lone {number}" for number in range(400))]
    padded = rs.Graph.from_edges(nodes, sources, targets, directed=True)
    first, second = (transfer_labels(SOURCE, each, "true role") for each in (TARGET, padded))
    pd.testing.assert_frame_equal(
        second.loc[first.index], first.table, atol=1e-3, check_index_type=False
    )


def test_relations_that_only_one_graph_has_are_merged():
    halves = {
        name: TARGET.with_edges(np.arange(TARGET.edge_count) % 2 == at)
        for at, name in enumerate("ab")
    }
    layered = rs.Graph.from_relations(halves)
    found = transfer_labels(SOURCE, layered, "true role")
    assert found["class"].equals(transfer_labels(SOURCE, TARGET, "true role")["class"])
    with pytest.raises(rs.InputError, match="relations differ"):
        rs.compare_roles([TARGET, layered])


def test_refusals():
    with pytest.raises(rs.InputError, match="cannot compare two graphs"):
        transfer_labels(SOURCE, TARGET, "true role", "node2vec")
    with pytest.raises(rs.InputError, match="no attribute 'label'"):
        transfer_labels(SOURCE, TARGET)
    with pytest.raises(rs.InputError, match="No node of the target"):
        transfer_scores(transfer_labels(SOURCE, TARGET, "true role"), {"nobody": "layer 1"})
