"""Exact return probabilities."""

from collections.abc import Hashable, Iterable, Iterator
from numbers import Integral

import numpy as np
from scipy import sparse

from rolescope.arrays import Floats, Ints
from rolescope.errors import InputError
from rolescope.graph import Graph
from rolescope.io.convert import GraphLike, as_graph
from rolescope.limits import MAX_HORIZON, check_limit
from rolescope.progress import Progress, silent


def check_horizon(horizon: int) -> None:
    """Refuse a horizon that is not a whole number from 1 to the limit."""
    if not isinstance(horizon, Integral) or horizon < 1:
        raise InputError(f"The horizon T is {horizon!r}. Give a whole number of steps, 1 or more.")
    check_limit("The horizon T", horizon, MAX_HORIZON, "Use fewer steps.")


def return_blocks(graph: Graph, horizon: int, rows: Ints) -> Iterator[tuple[Ints, Floats]]:
    """Yield row numbers and their return probabilities as they finish, in no fixed order."""
    strength = graph.adjacency.sum(axis=1)
    sinks = strength == 0
    step = (sparse.diags_array(1 / np.where(sinks, 1, strength)) @ graph.adjacency).T.tocsr()
    for start in range(0, len(rows), 64):
        block = rows[start : start + 64]
        own = (block, np.arange(len(block)))
        mass = np.zeros((len(graph), len(block)))
        mass[own] = 1
        values = np.ones((len(block), horizon + 1))
        for k in range(1, horizon + 1):
            stuck = mass[sinks].sum(axis=0)
            mass = step @ mass
            mass[own] += stuck
            values[:, k] = mass[own]
        yield block, values


def return_probabilities(
    graph: GraphLike,
    horizon: int = 50,
    nodes: Iterable[Hashable] | None = None,
    *,
    progress: Progress = silent,
) -> Floats:
    """Return ``r_k(u) = P^k[u, u]`` for ``k = 0..horizon``, one row a node."""
    graph = as_graph(graph)
    check_horizon(horizon)
    rows, order = np.unique(graph.rows(nodes), return_inverse=True)
    result = np.empty((len(rows), horizon + 1))
    done = 0
    for block, values in return_blocks(graph, horizon, rows):
        result[np.searchsorted(rows, block)] = values
        done += len(block)
        progress(done / len(rows))
    return result[order]
