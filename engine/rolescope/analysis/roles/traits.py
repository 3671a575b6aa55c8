"""The traits: plain measures of a node, by which roles are described. Each is declared once, here.

Tables, cards, rules, names, axes, explanations and the report's glossary all follow from
:data:`TRAITS`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from rolescope.core.arrays import Floats
from rolescope.core.caching import once_per_graph
from rolescope.core.graph import Graph
from rolescope.core.structure import (
    clustering,
    core_numbers,
    largest_neighbour,
    steps_from_core,
    triangles,
)
from rolescope.methods.embedding import Embedding
from rolescope.methods.node_measures import node_measures
from rolescope.methods.ppr_context import Signature


@dataclass(frozen=True)
class Trait:
    """How to compute, explain, describe and draw one measure.

    Attributes:
        name: Its column's heading.
        meaning: A sentence for a glossary.
        compute: Gives every node's value, from the graph or, if it needs one, from the signature.
        needs: What a graph must have for the trait to say anything.
        scale: How it is drawn and compared: ``log``, ``linear``, or as a ``share`` from 0 to 1.
        phrases: What a low and a high value say of a node. A relation's name goes in the braces.
        adjectives: What tells namesake roles apart, from the lowest to the highest: 2 or 5.
        by_relation: Whether a graph of several relations also has it for each.
        relation: The one that it is measured in, if not in the merged edges.
    """

    name: str
    meaning: str
    compute: Callable[[Any], np.ndarray]
    needs: Literal["", "direction", "weights", "signature"] = ""
    scale: Literal["log", "share", "linear"] = "log"
    phrases: tuple[str, ...] = ()
    adjectives: tuple[str, ...] = ()
    by_relation: bool = False
    relation: str = ""

    def of_relation(self, relation: str) -> "Trait":
        """Return this trait within one relation."""
        short = relation[:20]
        return replace(
            self,
            name=f"{self.name} ({relation})",
            meaning=f"The same as {self.name}, in the relation “{relation}” alone.",
            compute=lambda graph: self.compute(graph.relations[relation]),
            phrases=tuple(phrase.replace("{}", f"{short} ") for phrase in self.phrases),
            adjectives=(f"low-{short}", f"high-{short}"),
            relation=relation,
        )


def neighbours(graph: Graph) -> np.ndarray:
    """Return how many other nodes each node is tied to."""
    return np.diff(graph.skeleton.indptr).astype(np.int64)


def mean_of_neighbours(graph: Graph, values: np.ndarray) -> Floats:
    """Return the mean over each node's neighbours, rounded so that the order of a sum is moot."""
    return (graph.skeleton @ values / np.maximum(neighbours(graph), 1)).round(9)


def _sent(graph: Graph) -> np.ndarray:
    return np.diff(graph.adjacency.indptr).astype(np.int64)


def _strength(graph: Graph) -> Floats:
    links = graph.adjacency
    return links.sum(axis=1) + (links.sum(axis=0) if graph.directed else links.diagonal())


def _reciprocity(graph: Graph) -> Floats:
    returned = graph.degrees - neighbours(graph) - (graph.adjacency.diagonal() != 0)
    return 2 * returned / np.maximum(graph.degrees, 1)


def _measure(name: str) -> Callable[[Graph], Floats]:
    return lambda graph: node_measures(graph)[name].round(3) + 0.0


TRAITS = (
    Trait(
        "degree",
        "The number of a node's edges.",
        lambda graph: graph.degrees,
        phrases=("few {}ties", "many {}ties"),
        adjectives=("smallest", "minor", "mid-size", "major", "largest"),
        by_relation=True,
    ),
    Trait(
        "in-degree",
        "The number of edges that point to it.",
        lambda graph: graph.degrees - _sent(graph),
        "direction",
        phrases=("receives few {}ties", "receives many {}ties"),
        adjectives=("less chosen", "more chosen"),
        by_relation=True,
    ),
    Trait(
        "out-degree",
        "The number of edges that leave it.",
        _sent,
        "direction",
        phrases=("sends few {}ties", "sends many {}ties"),
        adjectives=("less active", "more active"),
        by_relation=True,
    ),
    Trait(
        "strength",
        "The summed weight of its edges.",
        _strength,
        "weights",
        adjectives=("smallest", "minor", "mid-size", "major", "largest"),
        by_relation=True,
    ),
    Trait(
        "level",
        "How far downstream it lies. An edge leads about one level further.",
        _measure("level"),
        "direction",
        "linear",
        adjectives=("far upstream", "upstream", "midstream", "downstream", "far downstream"),
    ),
    Trait(
        "reciprocity",
        "The share of its edges that are returned.",
        _reciprocity,
        "direction",
        "share",
        adjectives=("less mutual", "more mutual"),
    ),
    Trait(
        "clustering",
        "The share of pairs of its neighbours that are linked.",
        clustering,
        scale="share",
        phrases=("less tightly knit neighbours", "tightly knit neighbours"),
        adjectives=("looser", "tighter"),
    ),
    Trait(
        "edge weight",
        "The mean weight of its edges.",
        lambda graph: _strength(graph) / np.maximum(graph.degrees, 1),
        "weights",
        phrases=("weak ties", "strong ties"),
        adjectives=("weaker-tied", "stronger-tied"),
    ),
    Trait(
        "steps from core",
        "How many steps lead from it to the innermost core of its component, counted up to 20.",
        steps_from_core,
        scale="linear",
        adjectives=("nearest", "near", "outlying", "remote", "remotest"),
    ),
    Trait(
        "neighbour degree",
        "The mean number of neighbours that its neighbours have.",
        lambda graph: mean_of_neighbours(graph, neighbours(graph)),
        phrases=("small neighbours", "large neighbours"),
        adjectives=("secluded", "well-placed"),
    ),
    Trait(
        "largest neighbour",
        "The number of neighbours that its best connected neighbour has.",
        largest_neighbour,
    ),
    Trait(
        "triangles",
        "How many pairs of its neighbours are linked.",
        triangles,
    ),
    Trait(
        "brokerage",
        "Its neighbours, less the links that each has to the others on average (Burt's effective "
        "size).",
        lambda graph: neighbours(graph) - clustering(graph) * np.maximum(neighbours(graph) - 1, 0),
    ),
    Trait(
        "core",
        "The largest k for which it lies in a part where every node has k neighbours or more.",
        core_numbers,
        adjectives=("outer", "inner"),
    ),
    Trait(
        "attention",
        "The share of a neighbour's ties that go to it, on average. That is the chance that a "
        "walker is back after two steps.",
        lambda graph: mean_of_neighbours(graph, 1 / np.maximum(neighbours(graph), 1)),
        scale="share",
        adjectives=("overshadowed", "relied-on"),
    ),
    Trait(
        "persistence",
        "Its own PPR value after 16 steps over that after 2. It is high inside a group, and low "
        "where a walker is soon lost.",
        lambda signature: np.exp(signature.shape["persistence"]).round(6),
        "signature",
        adjectives=("less enclosed", "more enclosed"),
    ),
    Trait(
        "reach",
        "About how many edges a walker from it has spread over after 8 steps: its neighbours, "
        "divided by its own PPR value.",
        lambda signature: np.exp(signature.shape["reach"]).round(4),
        "signature",
        adjectives=("local", "far-reaching"),
    ),
    Trait(
        "unevenness",
        "How unequal its edges' weights are: 1 if all are equal, and 4 if a quarter hold it all.",
        lambda graph: np.exp(node_measures(graph)["unevenness"]).round(6),
        "weights",
        adjectives=("less focused", "more focused"),
    ),
    Trait(
        "steps upstream",
        "How many of four steps a walker makes against the edges before it reaches a source.",
        _measure("steps upstream"),
        "direction",
        "linear",
    ),
    Trait(
        "steps downstream",
        "How many of four steps a walker makes along the edges before it reaches a sink.",
        _measure("steps downstream"),
        "direction",
        "linear",
    ),
)
"""From the most familiar to the least. Where several would serve, the first is used."""


def traits_of(source: Graph | Embedding) -> dict[str, Trait]:
    """Return by name the traits that say something of a graph, or of an embedding's graph."""
    graph = source if isinstance(source, Graph) else source.graph

    def known(own: Graph, signature: bool = False) -> list[Trait]:
        has = {"": True, "direction": own.directed, "weights": own.weighted, "signature": signature}
        return [trait for trait in TRAITS if has[trait.needs]]

    traits = [
        replace(trait, phrases=tuple(phrase.replace("{}", "") for phrase in trait.phrases))
        for trait in known(graph, isinstance(source, Signature))
    ]
    for name, relation in graph.several_relations.items():
        traits += [trait.of_relation(name) for trait in known(relation) if trait.by_relation]
    return {trait.name: trait for trait in traits}


def node_traits(source: Graph | Embedding) -> pd.DataFrame:
    """Return :func:`traits_of` for every node of the graph, and its strength even without weights.

    >>> graph = Graph.from_edges("abcd", [0, 0, 0, 1], [1, 2, 3, 2])
    >>> node_traits(graph).brokerage.round(1).tolist()
    [2.3, 1.0, 1.0, 1.0]
    """
    table = _graph_table(source if isinstance(source, Graph) else source.graph)
    return table.assign(**{k: v for k, v in trait_values(source).items() if k not in table})


def trait_values(source: Graph | Embedding) -> dict[str, np.ndarray]:
    """Return the columns of :func:`node_traits`."""
    if isinstance(source, Graph):
        return _graph_traits(source)
    extra = [trait for trait in traits_of(source).values() if trait.needs == "signature"]
    return _graph_traits(source.graph) | {own.name: own.compute(source) for own in extra}


@once_per_graph
def _graph_traits(graph: Graph) -> dict[str, np.ndarray]:
    columns = {name: trait.compute(graph) for name, trait in traits_of(graph).items()}
    return columns | {"strength": _strength(graph)}


@once_per_graph
def _graph_table(graph: Graph) -> pd.DataFrame:
    """While this is kept, pandas copies a column before anyone changes it in a derived table."""
    return pd.DataFrame(_graph_traits(graph), graph.index, copy=False)


def telling_traits(source: Graph | Embedding) -> list[str]:
    """Return the names of the traits, without a strength that only repeats the degree."""
    return list(traits_of(source))
