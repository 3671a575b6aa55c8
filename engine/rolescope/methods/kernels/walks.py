"""Random walks. Each has a random stream of its own, so none depends on which others are drawn."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import sparse

from rolescope.core.arrays import Floats, Ints
from rolescope.core.compiled import compiled

Walks = NDArray[np.int32]
"""One walk a row, as row numbers of nodes, padded with -1 after a dead end."""

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


class Steps(NamedTuple):
    """CSR rows to walk on. ``bounds`` is each row's cumulative probabilities, empty if uniform."""

    starts: Ints
    targets: NDArray[np.int32]
    bounds: Floats


def steps_of(adjacency: sparse.csr_array) -> Steps:
    """Prepare a matrix with sorted rows for steps in proportion to weight."""
    starts, weights = adjacency.indptr.astype(np.int64), adjacency.data
    uniform = (weights == weights[:1]).all()
    bounds = np.empty(0) if uniform else _cumulate(starts, weights)
    return Steps(starts, adjacency.indices.astype(np.int32), bounds)


@compiled
def _cumulate(starts: Ints, weights: Floats) -> Floats:
    bounds = np.empty_like(weights)
    for node in range(len(starts) - 1):
        row, total, largest = range(starts[node], starts[node + 1]), 0.0, 0.0
        for edge in row:
            largest = max(largest, weights[edge])
        for edge in row:
            bounds[edge] = total = total + weights[edge] / largest
        for edge in row:
            bounds[edge] /= total
    return bounds


@njit(inline="always")
def _mix(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@njit(inline="always")
def stream(seed: int, number: int) -> np.uint64:
    """Return the first state of a seed's numbered stream of SplitMix64 (Steele et al. 2014)."""
    return _mix(_mix(np.uint64(seed) + _GOLDEN) + np.uint64(number))


@njit(inline="always")
def draw(state: np.uint64) -> tuple[np.uint64, float]:
    """Return the next state and a uniform number in [0, 1)."""
    state += _GOLDEN
    return state, float(np.int64(_mix(state) >> np.uint64(11))) * 2.0**-53


@compiled(forceinline=True)
def step(steps: Steps, node: int, chance: float) -> int:
    """Return the neighbour that a uniform number picks, or -1 at a dead end."""
    low, size = steps.starts[node], steps.starts[node + 1] - steps.starts[node]
    if len(steps.bounds) == 0:
        low += int(chance * size)
    else:
        while size > 1:  # A binary search with no branch to mispredict.
            half = size // 2
            low += half * (steps.bounds[low + half - 1] <= chance)
            size -= half
    return steps.targets[low] if size else -1


@compiled
def _joined(steps: Steps, source: int, target: int) -> bool:
    row = steps.targets[steps.starts[source] : steps.starts[source + 1]]
    place = np.searchsorted(row, target)
    return bool(place < len(row) and row[place] == target)


@compiled
def biased_walks(steps: Steps, walks: Walks, p: float, q: float, seed: int, first: int) -> None:
    """Continue each row of ``walks`` from its first node, on streams numbered from ``first``.

    After a step from t, an edge's weight is divided by ``p`` if it leads back to t, and by ``q``
    if it leads to a node that t has no edge to. Rejection sampling draws from this exactly,
    with no table for each edge.
    """
    ceiling = max(1 / p, 1.0, 1 / q)
    for row, walk in enumerate(walks):
        state, length = stream(seed, first + row), 1
        while length < len(walk):
            state, chance = draw(state)
            target = step(steps, walk[length - 1], chance)
            if target < 0:
                break
            if length > 1 and (p != 1 or q != 1):
                before = walk[length - 2]
                bias = 1 / p if target == before else 1 if _joined(steps, before, target) else 1 / q
                state, chance = draw(state)
                if chance * ceiling >= bias:
                    continue
            walk[length] = target
            length += 1


@compiled
def layered_walks(steps: Steps, walks: Walks, count: int, seed: int, first: int) -> None:
    """Walk on layers of ``count`` nodes each, from layer 0. A change of layer is not recorded."""
    for row, walk in enumerate(walks):
        state, length, place = stream(seed, first + row), 1, int(walk[0])
        while length < len(walk):
            state, chance = draw(state)
            place = step(steps, place, chance)
            if place < 0:
                break
            if place % count != walk[length - 1]:
                walk[length] = place % count
                length += 1
