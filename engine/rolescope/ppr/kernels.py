"""The compiled loops. They take arrays, release the GIL and keep no state.

A matrix is the tuple ``(indptr, indices, data)`` of its CSR form. Walks run side by side as the
columns of two work arrays, whose width is the length of the tuple ``pattern``.
"""

from typing import Any

import numpy as np
from numba import njit

from rolescope.core.compiled import compiled
from rolescope.ppr.lanes import load, multiply_add, store, total, zeros


@njit(inline="always")
def _row_product(matrix: Any, row: Any, x: Any, zero: Any) -> Any:
    indptr, indices, data = matrix
    result = zero
    for edge in range(indptr[row], indptr[row + 1]):
        result = multiply_add(data[edge], load(x, indices[edge], zero), result)
    return result


@compiled
def _spread(links: Any, reached: Any, queue: Any, start: Any, end: Any) -> Any:
    """Append to ``queue`` the new neighbours of ``queue[start:end]``. Return its new length."""
    indptr, indices = links
    for node in queue[start:end]:
        for edge in range(indptr[node], indptr[node + 1]):
            if not reached[indices[edge]]:
                reached[indices[edge]] = True
                queue[end] = indices[edge]
                end += 1
    return end


@compiled
def breadth_first_order(links: Any, seeds: Any) -> Any:
    """List all nodes breadth first, starting each component from its first node in ``seeds``."""
    reached, queue = np.zeros(len(seeds), np.bool_), np.empty(len(seeds), np.uint32)
    start = end = np.int64(0)
    for seed in seeds:
        if not reached[seed]:
            reached[seed], queue[end] = True, seed
            end += 1
        while start < end:
            start, end = end, _spread(links, reached, queue, start, end)
    return queue


@compiled
def make_symmetric(indptr: Any, indices: Any, weights: Any) -> None:
    """Turn a symmetric A without empty rows into ``S = D^-1/2 A D^-1/2``, in place.

    ``S[u, v] = sqrt(P[u, v] P[v, u])``. A row is summed in units of its largest weight, so that no
    weight is too large or too small.
    """
    largest, totals = np.zeros(len(indptr) - 1), np.zeros(len(indptr) - 1)
    for row in range(len(totals)):
        for edge in range(indptr[row], indptr[row + 1]):
            largest[row] = max(largest[row], weights[edge])
        for edge in range(indptr[row], indptr[row + 1]):
            totals[row] += weights[edge] / largest[row]
    for row in range(len(totals)):
        for edge in range(indptr[row], indptr[row + 1]):
            weight, other = weights[edge], indices[edge]
            there = weight / largest[row] / totals[row]
            back = weight / largest[other] / totals[other]
            weights[edge] = np.sqrt(there) * np.sqrt(back)


@njit(inline="always")
def _leader(leaders: Any, node: Any) -> Any:
    while leaders[node] != node:
        leaders[node] = leaders[leaders[node]]
        node = leaders[node]
    return node


@compiled
def spanning_edges(size: int, sources: Any, targets: Any) -> Any:
    """Mark each edge that joins two trees when the edges are added in order (Kruskal)."""
    leaders, kept = np.arange(size, dtype=np.uint32), np.zeros(len(sources), np.bool_)
    for edge in range(len(sources)):
        a, b = _leader(leaders, sources[edge]), _leader(leaders, targets[edge])
        if a != b:
            leaders[min(a, b)], kept[edge] = max(a, b), True
    return kept


@compiled
def tree_order(links: Any) -> Any:
    """Return the nodes of a forest depth first, each one's tree, and whether its depth is odd."""
    indptr, indices = links
    size = len(indptr) - 1
    order, stack = np.empty(size, np.int64), np.empty(size, np.int64)
    reached, odd = np.zeros(size, np.bool_), np.zeros(size, np.bool_)
    trees, tree, done = np.empty(size, np.int64), -1, 0
    for root in range(size):
        if reached[root]:
            continue
        reached[root], stack[0], height, tree = True, root, 1, tree + 1
        while height:
            height -= 1
            node = order[done] = stack[height]
            trees[node], done = tree, done + 1
            for child in indices[indptr[node] : indptr[node + 1]]:
                if not reached[child]:
                    reached[child], odd[child], stack[height] = True, not odd[node], child
                    height += 1
    return order, trees, odd


@compiled
def probe_step(matrix: Any, x: Any, y: Any, sums: Any, start: int, stop: int, pattern: Any) -> None:
    """For a range of rows, set ``y = S x`` and add ``x · y`` and ``y · y`` to the two ``sums``."""
    zero = zeros(pattern)
    for node in range(np.uint64(start), np.uint64(stop)):
        mass = _row_product(matrix, np.uint32(node), x, zero)
        store(y, node, mass)
        sums[0, node] += total(multiply_add(mass, load(x, node, zero), zero))
        sums[1, node] += total(multiply_add(mass, mass, zero))


@compiled
def walk_block(
    matrix: Any, links: Any, symmetric: bool, sources: Any, out: Any, work: Any, pattern: Any
) -> None:
    """Write ``r_k`` of ``sources[i]`` to ``out[k, i]``, for k from 1.

    If ``symmetric``, the matrix is S and a product gives two values: with ``y_k = S^k e``,
    ``r_2k-1 = y_k-1 · y_k`` and ``r_2k = y_k · y_k``. Otherwise it is the transpose of P, and what
    reaches a sink goes back to the source. Only the nodes reached so far along ``links`` are
    visited. The work arrays start and end at zero. Setting ``stop[0]`` ends the walk early.
    """
    x, y, reached, queue, stop = work
    zero = zeros(pattern)
    start, end = np.int64(0), np.int64(len(sources))
    low, high = sources.min(), sources.max()
    for lane, source in enumerate(sources):
        x[source, lane], reached[source], queue[lane] = 1, True, source
    for k in range(1, len(out), 2 if symmetric else 1):
        if stop[0]:
            break
        start, end = end, _spread(links, reached, queue, start, end)
        for node in queue[start:end]:
            low, high = min(low, node), max(high, node)
        first = second = zero
        for node in range(np.uint64(low), np.uint64(high + 1)):
            if not reached[node]:
                continue
            mass = _row_product(matrix, np.uint32(node), x, zero)
            store(y, node, mass)
            if symmetric:
                first = multiply_add(mass, load(x, node, zero), first)
                second = multiply_add(mass, mass, second)
            elif links[0][node] == links[0][np.uint32(node) + 1]:
                first = multiply_add(1.0, load(x, node, zero), first)
        store(out, k, first)
        if not symmetric:
            for lane, source in enumerate(sources):
                y[source, lane] += out[k, lane]
                out[k, lane] = y[source, lane]
        elif k + 1 < len(out):
            store(out, k + 1, second)
        x, y = y, x
    for node in queue[:end]:
        reached[node] = False
        store(x, node, zero)
        store(y, node, zero)
