"""The parts of the role signature that need no PPR sequence. Each is worked out once a graph.

Self-loops play no part here, except in the measure of that name.
"""

import numpy as np
from scipy import sparse

from rolescope.core import loops
from rolescope.core.arrays import Floats, Ints
from rolescope.core.caching import once_per_graph
from rolescope.core.graph import Graph
from rolescope.core.structure import clustering, largest_neighbour, triangles
from rolescope.methods.recipe import SIZES, SUMS
from rolescope.ppr.transition import transition_matrix

DEPTH_STEPS = 4
LEVEL_STEPS = 24
LEVEL_FADE = 0.95
KEPT_NODES = 500_000
"""Up to this size the sums are kept for the next α. On a larger graph memory matters more."""


@once_per_graph
def node_measures(graph: Graph) -> dict[str, Floats]:
    """Return the measures of size, weight and, if the graph has it, direction, by name.

    >>> chain = Graph.from_edges("abc", [0, 1], [1, 2], directed=True)
    >>> node_measures(chain)["steps upstream"].tolist()
    [0.0, 1.0, 2.0]
    """
    degree, links = np.diff(graph.skeleton.indptr), graph.without_loops
    found = {
        "degree": np.log1p(degree),
        "root degree": np.sqrt(degree),
        "share of one edge": 1 / np.maximum(degree, 1),
        "triangles": np.log1p(triangles(graph)),
        "largest neighbour": np.log1p(largest_neighbour(graph)),
        "clustering": clustering(graph),
        "self-loop": np.sign(graph.adjacency.diagonal()),
    }
    backward = _backward(graph) if graph.directed else links
    ends = sparse.hstack([links, backward], format="csr") if graph.directed else links
    weight, found["unevenness"] = _weight_measures(
        ends, np.log(links.data).sum() / max(links.nnz, 1)
    )
    strength = np.log(np.maximum(np.diff(ends.indptr), 0.5)) + weight
    found |= {"edge weight": weight, "strength": strength.clip(-600, 600)}  # Its sums stay finite.
    return found | (_direction_measures(links, backward, degree, weight) if graph.directed else {})


@once_per_graph
def neighbours_by_direction(graph: Graph) -> list[sparse.csr_array]:
    """Return 0/1 matrices of each node's sources and of its targets or, if undirected, just one."""
    if not graph.directed:
        return [graph.skeleton]
    both = [_backward(graph), graph.without_loops]
    return [links.sign() for links in both] if graph.weighted else both


def sums_around(graph: Graph, logs: dict[str, Floats]) -> dict[str, Floats]:
    """Return the log of each of the :data:`.SUMS` of some measures, which are logs themselves."""
    links, amounts = graph.skeleton, np.exp(list(logs.values()))

    def summed(rows: Floats) -> Floats:
        return np.add(rows, (links @ rows.T).T, order="C")

    near, received = summed(amounts), summed(amounts / (np.diff(links.indptr) + 1))
    largest = [loops.run(loops.largest_among, links, own) for own in amounts]
    sums = near, summed(near), received, summed(np.maximum(amounts, largest))
    return {
        kind.format(name): np.log(own, out=own)
        for kind, rows in zip(SUMS, sums, strict=True)
        for name, own in zip(logs, rows, strict=True)
    }


def size_sums(graph: Graph) -> dict[str, Floats]:
    """Return :func:`sums_around` of the measures of size, which no α changes."""
    return (_kept_size_sums if len(graph) <= KEPT_NODES else _size_sums)(graph)


def _size_sums(graph: Graph) -> dict[str, Floats]:
    return sums_around(graph, {name: node_measures(graph)[name] for name in SIZES})


_kept_size_sums = once_per_graph(_size_sums)


@once_per_graph
def _backward(graph: Graph) -> sparse.csr_array:
    backward = graph.without_loops.T.tocsr()
    if not graph.weighted:
        backward.data = graph.without_loops.data  # One array of ones serves both.
    return backward


def _weight_measures(ends: sparse.csr_array, missing: Floats | float) -> tuple[Floats, Floats]:
    """Return the log of each node's mean weight, and of its mean square over its squared mean.

    The first is ``missing`` for a node without edges.
    """
    size = ends.shape[0]
    if (ends.data == 1).all():
        return np.zeros(size), np.zeros(size)
    counts = np.diff(ends.indptr)
    linked, shares = counts > 0, transition_matrix(ends).data
    starts, counts = ends.indptr[:-1][linked], counts[linked]
    # The largest weight over its share is the total, which itself could overflow.
    largest, share = (np.maximum.reduceat(values, starts) for values in (ends.data, shares))
    logs = np.log(largest) - np.log(share * counts)
    weight, unevenness = np.full(size, missing), np.zeros(size)
    weight[linked], unevenness[linked] = logs, np.log(counts * np.add.reduceat(shares**2, starts))
    return weight, unevenness


def _direction_measures(
    links: sparse.csr_array, backward: sparse.csr_array, degree: Ints, weight: Floats
) -> dict[str, Floats]:
    out, into = np.diff(links.indptr), np.diff(backward.indptr)
    return {
        "level": _levels(links.sign() + backward.sign(), (into - out) / np.maximum(into + out, 1)),
        "steps upstream": _steps_before_stopping(backward),
        "steps downstream": _steps_before_stopping(links),
        "in-degree": np.log1p(into),
        "out-degree": np.log1p(out),
        "in-weight": _weight_measures(backward, weight)[0],
        "out-weight": _weight_measures(links, weight)[0],
        "reciprocity": (into + out - degree) / np.maximum(degree, 1),
    }


def _levels(both_ways: sparse.csr_array, balance: Floats) -> Floats:
    """Return heights at which each edge climbs about one level.

    This is the trophic level of MacKay, Johnson and Sansom (2020), with what lies further away
    counting less, so that it needs no solver and ignores the size of a component.
    """
    step, level = transition_matrix(both_ways), np.zeros(len(balance))
    for _ in range(LEVEL_STEPS):  # Half steps, as whole ones swing to and fro between layers.
        level = (level + balance + LEVEL_FADE * (step @ level)) / 2
    return level


def _steps_before_stopping(links: sparse.csr_array) -> Floats:
    """Return how many of its first few steps a walk makes, on average, before a dead end."""
    step, steps = transition_matrix(links), np.zeros(links.shape[0])
    for _ in range(DEPTH_STEPS):
        steps = step @ (1 + steps)
    return steps
