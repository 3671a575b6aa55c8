"""Loops over a symmetric sparse matrix that NumPy has no quick form of.

Loading Numba takes longer than Python needs for a small graph, so they are compiled only on demand.
"""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from rolescope.core.arrays import Floats, Ints

Result = TypeVar("Result")
PLAIN_ENTRIES = 2_000


def run(loop: Callable[..., Result], links: sparse.csr_array, *more: np.ndarray) -> Result:
    """Return what one of these loops gives for a matrix, and any further arrays that it takes."""
    if links.nnz > PLAIN_ENTRIES or "numba" in sys.modules:
        starts, ends = links.indptr.astype(np.int64), links.indices.astype(np.int32, copy=False)
        return _compiled(loop)(starts, ends, *more)
    return loop(links.indptr.tolist(), links.indices.tolist(), *more)


@cache
def _compiled(loop: Callable[..., Result]) -> Callable[..., Result]:
    from rolescope.core.compiled import compiled

    return compiled(loop)


def largest_among(starts: Any, ends: Any, values: Floats) -> Floats:
    """Return the largest of some positive values over each node's neighbours, or 0 without any."""
    result = np.empty(len(values))
    for node in range(len(values)):
        largest = 0.0
        for other in ends[starts[node] : starts[node + 1]]:
            largest = max(largest, values[other])
        result[node] = largest
    return result


def count_triangles(starts: Any, ends: Any) -> Ints:
    """Return each node's triangles. Edges point to the higher degree, so that hubs cost little."""
    size = len(starts) - 1
    keys = np.array([(starts[node + 1] - starts[node]) * size + node for node in range(size)])
    firsts, higher = np.zeros(size + 1, np.int64), np.empty(len(ends) // 2, np.int32)
    for node in range(size):
        at = firsts[node]
        for other in ends[starts[node] : starts[node + 1]]:
            if keys[other] > keys[node]:
                higher[at] = other
                at += 1
        firsts[node + 1] = at
    counts, marked = np.zeros(size, np.int64), np.zeros(size, np.bool_)
    for node in range(size):
        above = higher[firsts[node] : firsts[node + 1]]
        for second in above:
            marked[second] = True
        for second in above:
            for third in higher[firsts[second] : firsts[second + 1]]:
                if marked[third]:
                    counts[node] += 1
                    counts[second] += 1
                    counts[third] += 1
        for second in above:
            marked[second] = False
    return counts


def peel_cores(starts: Any, ends: Any) -> Ints:
    """Return each node's core number, by removing the nodes of least degree in turn."""
    size = len(starts) - 1
    left = np.array([starts[node + 1] - starts[node] for node in range(size)], np.int32)
    remaining, queue = np.arange(size), np.empty(size, np.int64)
    while len(remaining):
        level = left[remaining].min()
        lowest = remaining[left[remaining] == level]
        queue[: len(lowest)] = lowest
        waiting = len(lowest)
        while waiting:
            waiting -= 1
            node = queue[waiting]
            for other in ends[starts[node] : starts[node + 1]]:
                if left[other] > level:
                    left[other] -= 1
                    if left[other] == level:
                        queue[waiting] = other
                        waiting += 1
        remaining = remaining[left[remaining] > level]
    return left.astype(np.int64)
