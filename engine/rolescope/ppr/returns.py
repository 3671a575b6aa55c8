"""Exact return probabilities."""

from collections.abc import Generator, Hashable, Iterable
from contextlib import closing
from numbers import Integral

import numpy as np

from rolescope.arrays import Floats, Ints
from rolescope.errors import InputError
from rolescope.graph import Graph
from rolescope.io.convert import GraphLike, as_graph
from rolescope.limits import MAX_HORIZON, check_limit
from rolescope.ppr.transition import plain_returns
from rolescope.progress import Progress, silent

PLAIN_VISITS = 30_000_000
"""Up to this many edge visits SciPy takes about 10 ms, far less than loading Numba."""


def check_horizon(horizon: int) -> None:
    """Refuse a horizon that is not a whole number from 1 to the limit."""
    if not isinstance(horizon, Integral) or horizon < 1:
        raise InputError(f"The horizon T is {horizon!r}. Give a whole number of steps, 1 or more.")
    check_limit("The horizon T", horizon, MAX_HORIZON, "Use fewer steps.")


def return_blocks(
    graph: Graph, horizon: int, rows: Ints
) -> Generator[tuple[Ints, Floats], None, None]:
    """Yield row numbers and their return probabilities as they finish, in no fixed order.

    While a long block runs, an empty one is yielded four times a second, so that the consumer can
    report or give up. Closing the generator stops the threads within one step of the walk.
    """
    if len(rows) * horizon * (graph.adjacency.nnz + 4 * len(graph)) <= PLAIN_VISITS:
        for start in range(0, len(rows), 256):
            block = rows[start : start + 256]
            yield block, plain_returns(graph.adjacency, horizon, block)
    else:
        from rolescope.ppr.exact import compiled_blocks

        yield from compiled_blocks(graph, horizon, rows)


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
    with closing(return_blocks(graph, horizon, rows)) as blocks:
        for block, values in blocks:
            result[np.searchsorted(rows, block)] = values
            done += len(block)
            progress(done / len(rows))
    return result if np.array_equal(order, np.arange(len(order))) else result[order]
