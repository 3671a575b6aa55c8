"""A graph laid out for the kernel, and the call that runs the kernel on it."""

import threading
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray
from scipy import sparse

from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.core.caching import once_per_graph
from rolescope.core.graph import Graph
from rolescope.ppr import kernels
from rolescope.ppr.transition import transition_matrix
from rolescope.ppr.twins import first_twins

WIDTH = 32
"""Walks in a block. A row's running sum fits in the registers of AVX2, AVX-512 and NEON alike."""
NARROW = 8
"""Walks in a block when only a few are wanted: one cache line a node."""


def aligned_zeros(rows: int, width: int, dtype: DTypeLike = np.float64) -> NDArray[Any]:
    """Return zeros whose rows start on cache lines, so that no load straddles two."""
    size = rows * width * np.dtype(dtype).itemsize
    memory = np.zeros(size + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + size].view(dtype).reshape(rows, width)


@dataclass(frozen=True)
class Walk:
    """The arrays that the kernel reads, with nodes renumbered so that neighbours lie close.

    Attributes:
        position: Each graph row's number here.
        stand_in: The position whose walk serves each graph row: its own, or a twin's.
        matrix: ``S = D^-1/2 A D^-1/2`` if ``symmetric``, else the transpose of P.
        links: ``indptr`` and ``indices`` of the nodes that each node leads to.
        symmetric: Whether the graph is undirected.
    """

    position: Ints
    stand_in: Ints
    matrix: tuple[NDArray[np.uint32], NDArray[np.uint32], Floats]
    links: tuple[NDArray[np.uint32], NDArray[np.uint32]]
    symmetric: bool


class Walker(threading.local):
    """Runs blocks of walks. Each thread that calls it gets work arrays of its own, made once."""

    def __init__(self, walk: Walk, horizon: int, width: int, stop: Bools) -> None:
        size = len(walk.position)
        self.walk, self.horizon, self.width = walk, horizon, width
        x, y = aligned_zeros(size, width), aligned_zeros(size, width)
        self.work = (x, y, np.zeros(size, bool), np.empty(size, np.uint32), stop)

    def __call__(self, sources: Ints) -> Floats:
        """Return ``r_0..r_T`` of distinct positions."""
        walk, pattern = self.walk, (0.0,) * self.width
        values = np.empty((len(sources), self.horizon + 1))
        out = np.ones((self.horizon + 1, self.width))
        for start in range(0, len(sources), self.width):
            block = sources[start : start + self.width]
            kernels.walk_block(
                walk.matrix, walk.links, walk.symmetric, block, out, self.work, pattern
            )
            values[start : start + self.width] = out.T[: len(block)]
        return np.minimum(values, 1, out=values)


def links_of(matrix: sparse.csr_array) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """Return ``indptr`` and ``indices`` unsigned, so that Numba need not check their sign."""
    indices = matrix.indices.astype(np.int32, copy=False)
    return matrix.indptr.astype(np.uint32), indices.view(np.uint32)


@once_per_graph
def walk_of(graph: Graph) -> Walk:
    """Return the layout of ``graph``."""
    adjacency = graph.adjacency
    touching = graph.skeleton if graph.directed else adjacency
    seeds = np.argsort(np.diff(touching.indptr), kind="stable")
    order = kernels.breadth_first_order(links_of(touching), seeds)[::-1]
    position = np.empty(len(graph), np.int64)
    position[order] = np.arange(len(graph))
    stand_in = position[first_twins(graph)]
    if graph.directed:
        step = _renumbered(transition_matrix(adjacency), order, position)
        back = step.T.tocsr()
        matrix = (*links_of(back), back.data)
        return Walk(position, stand_in, matrix, links_of(step), symmetric=False)
    if (alone := np.diff(adjacency.indptr) == 0).any():
        adjacency = adjacency + sparse.diags_array(alone, dtype=float)
    step = _renumbered(adjacency, order, position).T.tocsr()  # Transposing sorts each row.
    links = links_of(step)
    kernels.make_symmetric(*links, step.data)
    return Walk(position, stand_in, (*links, step.data), links, symmetric=True)


def _renumbered(matrix: sparse.csr_array, order: Ints, position: Ints) -> sparse.csr_array:
    rows = matrix[order]
    columns = position.astype(rows.indices.dtype)[rows.indices]
    return sparse.csr_array((rows.data, columns, rows.indptr), shape=rows.shape)
