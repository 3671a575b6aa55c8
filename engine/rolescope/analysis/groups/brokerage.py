"""Gould and Fernandez's counts of the five ways to stand between two nodes.

A node brokers the ordered pair (a, b) if a → node → b, and a has no edge to b. An undirected edge
runs both ways, so each of its pairs counts twice. Weights play no part.
"""

import numpy as np
from scipy import sparse

from rolescope.core.arrays import Floats, Ints
from rolescope.core.compiled import compiled

KINDS = {
    "coordinator": "between two members of its own group",
    "gatekeeper": "from another group into its own",
    "representative": "from its own group out to another",
    "consultant": "between two members of one other group",
    "liaison": "between two other groups",
}


def brokerage_counts(arcs: sparse.csr_array, members: sparse.csr_array) -> Ints:
    """Return how many pairs each node brokers, with a column for each of :data:`KINDS`.

    All paths of two steps are counted from each node's edges by group, and those that a triangle
    closes are taken away. So a hub costs its degree, and not the square of that.

    Args:
        arcs: The adjacency matrix, of zeros and ones, without self-loops.
        members: A row a node, with a one in the column of its group.
    """
    codes = members.indices.astype(np.int64)
    paths = _pairs_by_kind(arcs.T @ members, arcs @ members, arcs.multiply(arcs.T) @ members, codes)
    # Each edge is kept at its end of lower degree, so that each triangle is met once.
    ways = (arcs + 2 * arcs.T).tocsr()
    degrees = np.diff(ways.indptr).astype(np.int64)
    ranks = degrees * len(codes) + np.arange(len(codes))
    ways.data *= np.repeat(ranks, degrees) < ranks[ways.indices]
    ways.eliminate_zeros()
    starts, ends, bits = (each.astype(np.int64) for each in (ways.indptr, ways.indices, ways.data))
    return paths - _closed_paths(starts, ends, bits, codes)


def chance_shares(codes: Ints) -> Floats:
    """Return, for each node, the share of all pairs of other nodes that is of each kind.

    Its counts would on average divide so, if the other nodes' groups were shuffled.

    >>> (6 * chance_shares(np.array([0, 0, 1, 1]))[0]).tolist()
    [0.0, 2.0, 2.0, 2.0, 0.0]
    """
    sizes = np.bincount(codes).astype(np.float64)
    fellows, strangers = sizes[codes] - 1, len(codes) - sizes[codes]
    inside = fellows * (fellows - 1)
    alike = (sizes * (sizes - 1)).sum() - sizes[codes] * fellows
    across = fellows * strangers
    pairs = np.column_stack([inside, across, across, alike, strangers * (strangers - 1) - alike])
    return pairs / np.maximum(pairs.sum(axis=1, keepdims=True), 1)


def _pairs_by_kind(
    senders: sparse.csr_array, receivers: sparse.csr_array, mutual: sparse.csr_array, codes: Ints
) -> Ints:
    """Count the pairs of a sender and another receiver, from each node's neighbours by group."""
    own = np.arange(len(codes)), codes
    own_in, own_out, own_mutual = (each.tocsr()[own] for each in (senders, receivers, mutual))
    other_in, other_out = senders.sum(axis=1) - own_in, receivers.sum(axis=1) - own_out
    alike = senders.multiply(receivers).sum(axis=1) - own_in * own_out
    columns = [
        own_in * own_out - own_mutual,
        other_in * own_out,
        own_in * other_out,
        alike - (mutual.sum(axis=1) - own_mutual),
        other_in * other_out - alike,
    ]
    return np.column_stack(columns).astype(np.int64)


@compiled
def _closed_paths(starts: Ints, ends: Ints, bits: Ints, codes: Ints) -> Ints:
    """Count by kind the paths a → node → b for which a → b too, visiting each triangle once.

    A row lists the node's later neighbours. Bit 1 is an edge to that neighbour, and bit 2 from it.
    """
    closed = np.zeros((len(codes), 5), np.int64)
    marks = np.zeros(len(codes), np.int64)
    for u in range(len(codes)):
        for at in range(starts[u], starts[u + 1]):
            marks[ends[at]] = bits[at]
        for at in range(starts[u], starts[u + 1]):
            v, uv = ends[at], bits[at]
            for further in range(starts[v], starts[v + 1]):
                w, vw, uw = ends[further], bits[further], marks[ends[further]]
                if not uw:
                    continue
                for a, node, b, present in (
                    (u, v, w, uv & vw & uw & 1),
                    (w, v, u, uv & vw & uw & 2),
                    (u, w, v, uw & (vw >> 1) & uv & 1),
                    (v, w, u, vw & (uw >> 1) & (uv >> 1) & 1),
                    (v, u, w, (uv >> 1) & uw & vw & 1),
                    (w, u, v, (uw >> 1) & uv & (vw >> 1) & 1),
                ):
                    if present:
                        closed[node, _kind(codes[a], codes[node], codes[b])] += 1
        for at in range(starts[u], starts[u + 1]):
            marks[ends[at]] = 0
    return closed


@compiled
def _kind(sender: int, broker: int, receiver: int) -> int:
    """Return the place in :data:`KINDS` of a path through these three groups."""
    if broker == receiver:
        return 0 if sender == broker else 1
    if broker == sender:
        return 2
    return 3 if sender == receiver else 4
