"""Small graphs that need no download."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import networkx as nx

from rolescope.core.graph import Graph
from rolescope.core.limits import check_choice
from rolescope.datasets.generators import generate
from rolescope.datasets.mirrored import mirror_graph
from rolescope.io.convert import as_graph


class Sample(NamedTuple):
    """A sample's title, a sentence on what it is and whose, and how to build it."""

    title: str
    about: str
    build: Callable[[], Graph]


def _karate() -> Graph:
    club = nx.karate_club_graph()
    graph = nx.Graph()
    graph.add_nodes_from((str(node), {"label": side}) for node, side in club.nodes(data="club"))
    graph.add_edges_from((str(u), str(v)) for u, v in club.edges)
    return as_graph(graph)


def _mirrored_karate() -> Graph:
    graph = mirror_graph(_karate())
    sides = ["original"] * 34 + ["mirror"] * 34
    return replace(graph, attributes=graph.attributes.assign(label=sides))


def _seven_nodes() -> Graph:
    return Graph.from_edges("0123456", [0, 0, 0, 1, 1, 1, 2, 2, 5], [1, 3, 4, 2, 3, 4, 5, 6, 6])


def _hub_and_dead_end() -> Graph:
    graph = nx.Graph()
    for arm, home in enumerate(["hub"] * 5 + ["dead end"], 1):
        triangle = [f"{corner}{arm}" for corner in "abc"]
        nx.add_path(graph, [home, *triangle, triangle[0]])
    return as_graph(graph)


SAMPLES = {
    "four-nodes": Sample(
        "Four-node example",
        "The worked example of Sab's thesis (2021): a triangle with a tail.",
        lambda: Graph.from_edges("abcd", [0, 0, 0, 1], [1, 2, 3, 2]),
    ),
    "barbell": Sample(
        "Barbell B(10, 10)",
        "Two cliques of ten nodes, joined by a path of ten. It has seven roles.",
        lambda: generate("barbell"),
    ),
    "karate": Sample(
        "Karate club", "Friendships in a club that split in two (Zachary, 1977).", _karate
    ),
    "mirrored-karate": Sample(
        "Mirrored karate",
        "Two copies of Zachary's karate club, joined at their best-connected member.",
        _mirrored_karate,
    ),
    "houses": Sample(
        "Houses on a cycle",
        "A cycle of 30 with a house on every third node. It has six roles.",
        lambda: generate("house"),
    ),
    "les-miserables": Sample(
        "Les Misérables",
        "Characters of Hugo's novel, weighted by how often they appear together (Knuth, 1993).",
        lambda: as_graph(nx.les_miserables_graph()),
    ),
    "seven-nodes": Sample(
        "Seven-node counterexample",
        "Nodes 0 and 2 have identical sequences, yet 0 lies in two triangles and 2 in one.",
        _seven_nodes,
    ),
    "hub-and-dead-end": Sample(
        "A hub and a dead end",
        "A node with five edges and a node with one, whose sequences are identical.",
        _hub_and_dead_end,
    ),
}


def sample(name: str) -> Graph:
    """Return a small graph that needs no download.

    Args:
        name: A key of ``SAMPLES``, such as ``karate``. The reference lists them.

    >>> sample("barbell")
    Graph(30 nodes, 101 edges, undirected)
    """
    check_choice("sample", name, SAMPLES)
    return SAMPLES[name].build()
