"""Convention decides: plain lists open whatever their numbers look like, and none is misread."""

from itertools import product

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import rolescope as rs


def plain_list(shape, size, heaviest, order, seed):
    """Return rows of source, target and whole weight, with each pair once."""
    rng = np.random.default_rng([size, heaviest, seed])
    if shape == "sparse":
        pairs = np.array(nx.gnm_random_graph(size, int(size * rng.uniform(0.6, 2)), seed).edges)
    elif shape == "tree":
        pairs = np.array([(rng.integers(child), child) for child in range(1, size)])
    else:
        pairs = np.unique(rng.integers([0, size], [size, size * 3 // 2], (2 * size, 2)), axis=0)
    pairs = pairs[:, ::-1] if rng.random() < 0.5 else pairs
    pairs = pairs[np.lexsort(pairs.T[::-1])] if order == "sorted" else rng.permutation(pairs)
    return np.c_[pairs + rng.integers(2), rng.integers(1, heaviest + 1, len(pairs))]


def plain_lists(seed):
    shapes, sizes = ("sparse", "tree", "two-mode"), (12, 30, 80, 200, 600, 2000)
    for recipe in product(shapes, sizes, (5, 20, 100, 1000), ("sorted", "shuffled")):
        yield recipe, plain_list(*recipe, seed)


def weights_of(graph):
    return {
        frozenset((graph.nodes[source], graph.nodes[target])): weight
        for source, target, weight in zip(*graph.edges(), strict=True)
    }


def test_plain_weighted_lists_open_and_none_is_misread():
    opened = 0
    for recipe, rows in plain_lists(seed=0):
        try:
            graph = rs.read_graph("\n".join(" ".join(map(str, row)) for row in rows).encode())
        except rs.ColumnError:
            continue
        assert weights_of(graph) == {frozenset(map(str, row[:2])): row[2] for row in rows}, recipe
        opened += 1
    assert opened >= 140


def contacts(rows=2000):
    rng = np.random.default_rng(0)
    first = rng.integers(60, size=rows)
    second, start = (first + rng.integers(1, 60, rows)) % 60, np.sort(rng.integers(9000, size=rows))
    return pd.DataFrame({"i": first + 1, "j": second + 1, "start": start, "end": start + 20})


def read(table, **options):
    return rs.read_graph(table.to_csv(index=False, header=False).encode(), **options)


def test_a_start_and_an_end_are_neither_nodes_nor_weights():
    for graph in (read(contacts()), rs.read_graph(contacts())):
        assert (len(graph), graph.weighted) == (60, False)


@pytest.mark.parametrize("columns", [["start", "i", "j"], ["start", "end", "i", "j"]])
def test_a_few_contacts_after_their_times_are_asked_about(columns):
    table = contacts(rows=50)
    with pytest.raises(rs.ColumnError) as doubt:
        read(table[columns])
    found = read(table[columns], **doubt.value.likeliest)
    assert weights_of(found) == weights_of(read(table[["i", "j"]]))


@pytest.mark.parametrize("format", ["csv", "graphml", "gexf"])
def test_other_columns_than_the_conventional_are_named_in_saved_files(format):
    moved, usual = read(contacts()[["start", "i", "j"]]), read(contacts()[["i", "j"]])
    assert weights_of(moved) == weights_of(usual)
    assert b"from 'column 2' to 'column 3'" in rs.graph_bytes(moved, format)
    assert b"Edges run from" not in rs.graph_bytes(usual, format)


def test_headings_that_suggest_a_direction_say_so():
    assert "'payer' and 'payee' suggest" in " ".join(rs.read_graph(b"payer,payee\na,b").notes)
    assert "suggest" not in " ".join(rs.read_graph(b"node1,node2\na,b").notes)
