"""The Leiden method for modularity (Traag, Waltman and van Eck, 2019).

Nodes move to the community that gains most. Each community is then built up again from single
nodes, into connected parts, and the parts become the nodes of a smaller graph. Unlike in the
paper, a node joins its best part and not a random good one; only the order of visits is random.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from rolescope.core.arrays import Floats, Ints
from rolescope.core.compiled import compiled

Links = tuple[NDArray[np.uint32], NDArray[np.uint32], Floats]
"""A symmetric CSR matrix without its diagonal. Unsigned indices spare a test for negative ones."""
PASSES = 2


def leiden(matrix: sparse.csr_array, rng: np.random.Generator) -> Ints:
    """Return each node's community, from a symmetric matrix without self-loops that sums to 1."""
    found = np.arange(matrix.shape[0])
    for _ in range(PASSES):  # A pass starts from the communities of the one before.
        links = matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32), matrix.data
        strengths, labels, found = matrix.sum(axis=1), found, np.arange(len(found))
        while True:
            order, parts = rng.permutation(len(labels)), np.arange(len(labels))
            _move(links, strengths, order, labels, labels, False)
            _move(links, strengths, order, parts, labels, True)
            kept, parts = np.unique(parts, return_inverse=True)
            if len(kept) == len(parts):
                break
            links = _merged(links, parts, np.argsort(parts))
            strengths, found = np.bincount(parts, strengths), parts[found]
            labels = np.unique(labels[kept], return_inverse=True)[1]
    return found


@compiled
def _move(
    links: Links, strengths: Floats, order: Ints, labels: Ints, within: Ints, refining: bool
) -> None:
    """Give each node the label that gains most, and visit again the neighbours that it leaves.

    In ``refining``, a node moves only while it is alone, and ``within`` its community.
    """
    (starts, ends, weights), size = links, len(labels)
    totals, ties, near = np.zeros(size), np.zeros(size), np.empty(len(ends), np.uint32)
    for node in range(size):
        totals[labels[node]] += strengths[node]
    queue, waiting, visits, queued = order.copy(), np.ones(size, np.bool_), 0, size
    while visits < queued:
        node, visits, count = queue[visits % size], visits + 1, 0
        if not waiting[node]:
            continue
        for edge in range(starts[node], starts[node + 1]):
            if not refining or within[ends[edge]] == within[node]:
                near[count] = labels[ends[edge]]
                ties[near[count]] += weights[edge]
                count += 1
        own = best = labels[node]
        totals[own] -= strengths[node]
        most = ties[own] - strengths[node] * (totals[own] - 1e-12)
        for label in near[:count]:
            gain, ties[label] = ties[label] - strengths[node] * totals[label], 0
            if gain > most:
                best, most = label, gain
        totals[best] += strengths[node]
        labels[node], waiting[node] = best, False
        if refining:
            waiting[best] = False
        elif best != own:
            for other in ends[starts[node] : starts[node + 1]]:
                if not waiting[other] and labels[other] != best:
                    queue[queued % size], waiting[other], queued = other, True, queued + 1


@compiled
def _merged(links: Links, parts: Ints, order: Ints) -> Links:
    """Return the links between parts, given the nodes in the ``order`` of their parts."""
    starts, ends, weights = links
    firsts = np.zeros(parts[order[-1]] + 2, np.uint32)
    targets, sums = np.empty(len(ends), np.uint32), np.zeros(len(ends))
    places, count = np.zeros(len(firsts), np.int64) - 1, 0
    for node in order:
        own = parts[node]
        for edge in range(starts[node], starts[node + 1]):
            other = parts[ends[edge]]
            if other != own:
                if places[other] < firsts[own]:
                    places[other], targets[count], count = count, other, count + 1
                sums[places[other]] += weights[edge]
        firsts[own + 1] = count
    return firsts, targets[:count], sums[:count]
