"""A shuffled, noisy copy of a graph: a pair whose true match is known."""

import numpy as np

from rolescope.core.graph import Graph
from rolescope.core.limits import check_number, check_seed
from rolescope.io.convert import GraphLike, as_graph


def noisy_copy(graph: GraphLike, noise: float = 0.1, seed: int = 0) -> Graph:
    """Return a copy with its nodes shuffled, their names kept, and a share of the edges removed.

    No node loses its last edge, so fewer edges may go than ``noise`` asks for.

    Args:
        graph: A graph, or anything that converts to one.
        noise: The share of the edges to remove.
        seed: Draws the order and the edges.

    >>> import networkx as nx
    >>> noisy_copy(nx.complete_graph(5), 0.2)
    Graph(5 nodes, 8 edges, undirected)
    """
    graph = as_graph(graph)
    check_number("The share of edges to remove", noise, 0, 1, whole=False)
    check_seed(seed)
    rng = np.random.default_rng(seed)
    starts, ends, _ = graph.edges()
    order = rng.permutation(np.flatnonzero(starts != ends))
    left = np.bincount(np.append(starts[order], ends[order]), minlength=len(graph)).tolist()
    kept, wanted = np.ones(len(starts), bool), round(noise * len(order))
    for edge, start, end in np.column_stack([order, starts[order], ends[order]]).tolist():
        if wanted and left[start] > 1 and left[end] > 1:
            kept[edge], wanted = False, wanted - 1
            left[start] -= 1
            left[end] -= 1
    return graph.with_edges(kept).subgraph(rng.permutation(len(graph)))
