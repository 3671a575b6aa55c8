"""Altered copies of a graph, and embeddings of them that can be set beside the original's.

The copies are drawn from a fixed seed, in an order that does not depend on that of the nodes.
"""

import numpy as np
import pandas as pd
from scipy import sparse

from rolescope.analysis.roles.population import node_modes, role_order
from rolescope.core.arrays import Ints
from rolescope.core.caching import once_per_graph
from rolescope.core.graph import Graph
from rolescope.core.progress import Progress, silent
from rolescope.methods.embedding import Embedding
from rolescope.methods.ppr_context import PPRContext, Signature
from rolescope.methods.walking import WalkMethod

REMOVED = 0.05
"""The share of the edges that a thinned copy lacks."""
SWAP_ROUNDS = 20


@once_per_graph
def node_ranks(graph: Graph) -> Ints:
    """Return each node's place in an order that follows the graph's structure, and then names."""
    names = pd.util.hash_array(graph.index.astype("str").to_numpy(), categorize=False)
    ranks = np.empty(len(graph), np.int64)
    ranks[np.lexsort((names, role_order(graph).round(9)))] = np.arange(len(graph))
    return ranks


def _in_order(graph: Graph, sources: Ints, targets: Ints) -> tuple[Ints, Ints, Ints]:
    """Sort edges by the ranks of their ends, each from the first mode. Return the order too."""
    ranks = node_ranks(graph) + len(graph) * node_modes(graph)[0]
    if not graph.directed:
        turned = ranks[sources] > ranks[targets]
        sources, targets = np.where(turned, [targets, sources], [sources, targets])
    order = np.argsort(ranks[sources] * 2 * len(graph) + ranks[targets])
    return sources[order], targets[order], order


def thinned(graph: Graph, number: int) -> Graph:
    """Return a copy without 5 % of the edges. Copies 0 to 19 lose each edge once between them."""
    turns = np.empty(graph.edge_count, np.int64)
    order = _in_order(graph, *graph.edges()[:2])[2]
    turns[order] = np.random.default_rng(0).permutation(graph.edge_count) % round(1 / REMOVED)
    return graph.with_edges(turns != number)


def rewired(graph: Graph, seed: int) -> Graph:
    """Return a random graph in which every node has the same degree, in and out if directed.

    Weights are dealt out anew, self-loops stay, and two modes remain two modes. Each relation is
    rewired by itself.
    """
    rng = np.random.default_rng(seed)
    if not graph.relations:
        return graph.with_matrices(_rewired(graph, graph, rng), {})
    relations = {
        name: graph.with_matrices(_rewired(graph, relation, rng), {})
        for name, relation in graph.relations.items()
    }
    return Graph.from_relations(relations)


def _rewired(graph: Graph, relation: Graph, rng: np.random.Generator) -> sparse.csr_array:
    """Where most possible edges exist, few can move. The missing ones are then moved instead."""
    sources, targets, weights = relation.edges()
    sources, targets, order = _in_order(graph, sources, targets)
    loops, modes = sources == targets, node_modes(graph)[0]
    ends = sources[~loops], targets[~loops]
    pairs = modes.sum() * (len(graph) - modes.sum()) or len(graph) * (len(graph) - 1) // 2
    if len(ends[0]) > pairs * (1 + graph.directed) / 2:
        ends = _missing(graph, *_swapped(graph, *_missing(graph, *ends), rng))
    else:
        ends = _swapped(graph, *ends, rng)
    sources[~loops], targets[~loops] = ends
    dealt = rng.permutation(weights[order])
    return Graph.from_edges(graph.nodes, sources, targets, dealt, directed=graph.directed).adjacency


def _missing(graph: Graph, sources: Ints, targets: Ints) -> tuple[Ints, Ints]:
    """Return the edges that could be, and are not among these."""
    modes = node_modes(graph)[0]
    free = modes[:, None] != modes if modes.any() else ~np.eye(len(graph), dtype=bool)
    free[sources, targets] = False
    starts, ends = np.nonzero(free if graph.directed else np.triu(free & free.T))
    return _in_order(graph, starts, ends)[:2]


def _swapped(
    graph: Graph, sources: Ints, targets: Ints, rng: np.random.Generator
) -> tuple[Ints, Ints]:
    """In each round the edges pair up, and trade targets unless that makes a loop or a repeat."""
    modes = node_modes(graph)[0]

    def keys(starts: Ints, ends: Ints) -> Ints:
        if graph.directed:
            return starts * len(graph) + ends
        return np.minimum(starts, ends) * len(graph) + np.maximum(starts, ends)

    for _ in range(SWAP_ROUNDS):
        if not graph.directed and not modes.any():
            turned = rng.random(len(sources)) < 0.5
            sources, targets = np.where(turned, [targets, sources], [sources, targets])
        pairs = rng.permutation(len(sources))[: len(sources) // 2 * 2].reshape(2, -1)
        starts, ends = sources[pairs], targets[pairs[::-1]]
        wanted = np.concatenate([keys(starts, ends).ravel(), keys(sources, targets)])
        taken = pd.Index(wanted).duplicated(keep=False)[: pairs.size].reshape(2, -1)
        valid = (modes[ends] == modes[targets[pairs]]) & (starts != ends)
        allowed = (valid & ~taken).all(axis=0)
        targets[pairs[:, allowed]] = ends[:, allowed]
    return sources, targets


def embed_altered(
    original: Embedding,
    graph: Graph,
    *,
    rows: Ints | None = None,
    exact: bool = False,
    progress: Progress = silent,
) -> Embedding:
    """Embed a copy in the original's units, by estimate only if that was, and not ``exact``."""
    method = original.method
    if isinstance(method, WalkMethod):
        method = method.estimating(original.basis == "estimated" and not exact)
    if not (isinstance(original, Signature) and isinstance(method, PPRContext)):
        return method.embed(graph, rows=rows, progress=progress)
    returns = method.measure(graph, graph.rows(None), progress)
    whole = method.from_returns(graph, returns, original.units)
    return whole if rows is None else whole.take(rows)
