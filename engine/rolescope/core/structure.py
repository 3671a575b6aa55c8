"""Facts about a graph's structure that methods and analyses share."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from pandas.util import hash_array
from scipy import sparse

from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.core.caching import once_per_graph
from rolescope.core.graph import Graph

CHUNK_PATHS = 4_000_000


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
def triangles(graph: Graph) -> Floats:
    """Return how many triangles each node is in, ignoring direction, weights and loops.

    Edges are pointed from lower to higher degree, so that hubs cost little.
    """
    order = np.argsort(np.diff(graph.skeleton.indptr), kind="stable")
    up = sparse.triu(graph.skeleton[order][:, order], format="csr")
    down = up.T.tocsr()
    counts = np.zeros(len(graph))
    paths = np.cumsum((up + down) @ np.diff(up.indptr))
    cuts = np.flatnonzero(np.diff(paths // CHUNK_PATHS)) + 1
    for rows in map(slice, [0, *cuts], [*cuts, len(graph)]):
        lowest_to_highest = (up[rows] @ up).multiply(up[rows])
        middle_to_highest = (down[rows] @ up).multiply(up[rows])
        counts[order[rows]] += (lowest_to_highest + middle_to_highest).sum(axis=1)
        counts[order] += lowest_to_highest.sum(axis=0)
    return counts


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
    links, result = graph.skeleton, np.zeros(len(graph), np.int64)
    counts = np.diff(links.indptr)
    result[counts > 0] = np.maximum.reduceat(counts[links.indices], links.indptr[:-1][counts > 0])
    return result


@once_per_graph
def core_numbers(graph: Graph) -> Ints:
    """Return the largest k for which each node lies in a subgraph of minimum degree k.

    >>> core_numbers(Graph.from_edges("abcd", [0, 0, 0, 1], [1, 2, 3, 2])).tolist()
    [2, 2, 2, 1]
    """
    starts, ends = graph.skeleton.indptr, graph.skeleton.indices
    left, cores = np.diff(starts), np.full(len(graph), -1)
    while (cores < 0).any():
        level = left[cores < 0].min()
        peeled = np.flatnonzero((cores < 0) & (left == level))
        while len(peeled):
            cores[peeled] = level
            sizes = starts[peeled + 1] - starts[peeled]
            entries = np.repeat(starts[peeled + 1] - sizes.cumsum(), sizes) + np.arange(sizes.sum())
            touched, losses = np.unique(ends[entries], return_counts=True)
            left[touched] -= losses
            peeled = touched[(cores[touched] < 0) & (left[touched] <= level)]
    return cores


def steps_from_core(graph: Graph, most: int = 20) -> Ints:
    """Return each node's distance, up to ``most``, from its component's nodes of top core number.

    >>> steps_from_core(Graph.from_edges("abcde", [0, 0, 1, 2, 3], [1, 2, 2, 3, 4])).tolist()
    [0, 0, 0, 1, 2]
    """
    cores, tops = core_numbers(graph), np.zeros(graph.components.max() + 1, np.int64)
    np.maximum.at(tops, graph.components, cores)
    steps = np.where(cores == tops[graph.components], 0, most)
    for step in range(1, most):
        if not len(left := np.flatnonzero(steps == most)):
            break
        steps[left[graph.skeleton[left] @ (steps < most) > 0]] = step
    return steps


@once_per_graph
def look_the_same(graph: Graph) -> Ints:
    """Group the nodes that see the same degrees and triangles for eight steps around them.

    This is colour refinement without direction or weights. Symmetric nodes always share a group.

    >>> groups = look_the_same(Graph.from_edges("abcd", [0, 1, 2], [1, 2, 3]))
    >>> (groups == groups[0]).tolist()
    [True, False, False, True]
    """
    links, colours = graph.skeleton.astype(np.uint64), triangles(graph).astype(np.uint64)
    for _ in range(9):  # Sums of whole numbers wrap around, and are the same in any order.
        colours = colours + links @ hash_array(colours + np.uint64(1))
    return np.unique(colours, return_inverse=True)[1]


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
