"""Facts about a graph's structure that methods and analyses share."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from rolescope.core import loops
from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.core.caching import once_per_graph
from rolescope.core.graph import Graph


def isolated(graph: Graph) -> Bools:
    """Return which nodes have no edge to another node."""
    return np.diff(graph.skeleton.indptr) == 0


@once_per_graph
def influence(graph: Graph) -> Floats:
    """Return how much each node counts in a scale, a rank or a fit. The largest part's count 1.

    That follows the size of its component, so that stray pairs change little.

    >>> influence(Graph.from_edges("abcdef", [0, 1, 2, 4], [1, 2, 3, 5])).tolist()
    [1.0, 1.0, 1.0, 1.0, 0.5, 0.5]
    """
    sizes = np.bincount(graph.components)
    return (sizes / sizes.max())[graph.components]


@once_per_graph
def triangles(graph: Graph) -> Ints:
    """Return how many triangles each node is in, ignoring direction, weights and loops."""
    return loops.run(loops.count_triangles, graph.skeleton)


def clustering(graph: Graph) -> Floats:
    """Return each node's local clustering coefficient, ignoring direction, weights and loops.

    >>> clustering(Graph.from_edges("abcd", [0, 0, 0, 1], [1, 2, 3, 2])).round(2).tolist()
    [0.33, 1.0, 1.0, 0.0]
    """
    degrees = np.diff(graph.skeleton.indptr)
    return triangles(graph) / np.maximum(degrees / 2 * (degrees - 1), 1)


@once_per_graph
def largest_neighbour(graph: Graph) -> Ints:
    """Return how many neighbours each node's best connected neighbour has.

    >>> largest_neighbour(Graph.from_edges("abcde", [0, 0, 2], [1, 2, 3])).tolist()
    [2, 2, 2, 2, 0]
    """
    degrees = np.diff(graph.skeleton.indptr).astype(np.float64)
    return loops.run(loops.largest_among, graph.skeleton, degrees).astype(np.int64)


@once_per_graph
def core_numbers(graph: Graph) -> Ints:
    """Return the largest k for which each node lies in a subgraph of minimum degree k.

    >>> core_numbers(Graph.from_edges("abcd", [0, 0, 0, 1], [1, 2, 3, 2])).tolist()
    [2, 2, 2, 1]
    """
    return loops.run(loops.peel_cores, graph.skeleton)


def steps_from_core(graph: Graph, most: int = 20) -> Ints:
    """Return each node's distance, up to ``most``, from its component's nodes of top core number.

    >>> steps_from_core(Graph.from_edges("abcde", [0, 0, 1, 2, 3], [1, 2, 2, 3, 4])).tolist()
    [0, 0, 0, 1, 2]
    """
    cores, tops = core_numbers(graph), np.zeros(graph.components.max() + 1, np.int64)
    np.maximum.at(tops, graph.components, cores)
    steps = np.where(cores == tops[graph.components], 0, most)
    reached = np.flatnonzero(steps == 0)
    for step in range(1, most):
        beside = np.zeros(len(graph), bool)
        beside[graph.skeleton[reached].indices] = True
        if not len(reached := np.flatnonzero(beside & (steps == most))):
            break
        steps[reached] = step
    return steps


def look_the_same(graph: Graph) -> Ints:
    """Group the nodes that see the same degrees and triangles for eight steps around them.

    This is colour refinement without direction or weights. Symmetric nodes always share a group.

    >>> groups = look_the_same(Graph.from_edges("abcd", [0, 1, 2], [1, 2, 3]))
    >>> (groups == groups[0]).tolist()
    [True, False, False, True]
    """
    links, colours, known = copy(graph.skeleton), triangles(graph).astype(np.uint64), 0
    links.data = np.ones(links.nnz, np.uint64)
    for _ in range(9):  # Sums of whole numbers wrap around, and are the same in any order.
        colours = colours + links @ pd.util.hash_array(colours + np.uint64(1))
        groups, kinds = pd.factorize(colours)
        if len(kinds) == known:
            break
        known = len(kinds)
    return groups


def undirected(graph: Graph) -> Graph:
    """Return the graph without direction. The weights of opposite edges add up."""

    def both_ways(own: Graph) -> sparse.csr_array:
        sources, targets, weights = own.edges()
        kept = weights if own.weighted else None
        return Graph.from_edges(own.nodes, sources, targets, kept).adjacency

    return replace(with_each_relation(graph, both_ways), directed=False)


def unweighted(graph: Graph) -> Graph:
    """Return the graph in which every edge has the weight 1."""
    return with_each_relation(graph, lambda own: own.adjacency.sign())


def with_each_relation(graph: Graph, change: Callable[[Graph], sparse.csr_array]) -> Graph:
    """Return the graph with a change made to its merged edges and to those of each relation."""
    matrices = {name: change(relation) for name, relation in graph.relations.items()}
    return graph.with_matrices(change(graph), matrices)
