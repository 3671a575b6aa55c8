"""Exact return probabilities. This module loads Numba only for a job that needs it."""

from collections.abc import Generator, Hashable, Iterable
from contextlib import closing
from numbers import Integral
from typing import Any

import numpy as np

from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.limits import MAX_HORIZON, MAX_RESULT_VALUES, check_limit
from rolescope.core.progress import Progress, silent
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph
from rolescope.ppr.transition import plain_returns

PLAIN_VISITS = 30_000_000
"""Up to this many edge visits SciPy takes about 10 ms, far less than loading Numba."""


def check_horizon(horizon: int) -> None:
    """Refuse a horizon that is not a whole number from 1 to the limit."""
    if not isinstance(horizon, Integral) or horizon < 1:
        raise InputError(f"The horizon T is {horizon!r}. Give a whole number of steps, 1 or more.")
    check_limit("The horizon T", horizon, MAX_HORIZON, "Use fewer steps.")


def check_size(nodes: int, horizon: int, alphas: int = 1) -> None:
    """Refuse a bad horizon, or a result too large to hold."""
    check_horizon(horizon)
    check_limit(
        "The number of values asked for",
        nodes * alphas * int(horizon),
        MAX_RESULT_VALUES,
        "Use " + "fewer α values, " * (alphas > 1) + "a lower T or a subset of nodes.",
    )


def walk_seconds(graph: Graph, horizon: int, walks: int) -> float:
    """Forecast the time of this many walks on two cores, from the number of edge visits."""
    steps = horizon if graph.directed else horizon / 2
    return float(walks * (graph.adjacency.nnz + 4 * len(graph)) * steps / 3e10)


def return_blocks(
    graph: Graph, horizon: int, rows: Ints, client: Any = None
) -> Generator[tuple[Ints, Floats], None, None]:
    """Yield row numbers and their return probabilities as they finish, in no fixed order.

    While a long block runs, an empty one is yielded four times a second, so that the consumer can
    report or give up. Closing the generator stops the threads within one step of the walk.
    """
    visits = len(rows) * int(horizon) * (graph.adjacency.nnz + 4 * len(graph))
    if visits > (PLAIN_VISITS if client is None else 0):
        from rolescope.ppr.exact import compiled_blocks

        yield from compiled_blocks(graph, int(horizon), rows, client)
        return
    for start in range(0, len(rows), 256):
        block = rows[start : start + 256]
        yield block, plain_returns(graph.adjacency, horizon, block)


def returns_of_rows(
    graph: Graph, horizon: int, rows: Ints, *, client: Any = None, progress: Progress = silent
) -> Floats:
    """Return :func:`return_probabilities` for row numbers in place of names."""
    check_size(len(rows), horizon)
    distinct, order = np.unique(rows, return_inverse=True)
    result = np.empty((len(distinct), horizon + 1))
    done = 0
    with closing(return_blocks(graph, horizon, distinct, client)) as blocks:
        for block, values in blocks:
            result[np.searchsorted(distinct, block)] = values
            done += len(block)
            progress(done / len(distinct))
    return result if np.array_equal(rows, distinct) else result[order]


def return_probabilities(
    graph: GraphLike,
    horizon: int = 50,
    nodes: Iterable[Hashable] | None = None,
    *,
    client: Any = None,
    progress: Progress = silent,
) -> Floats:
    """Return ``r_k(u) = P^k[u, u]`` for ``k = 0..horizon``, one row a node.

    ``r_k(u)`` is the chance that a random walk from u is back at u after k steps. A step follows
    an edge in proportion to its weight, and a walker with no way out goes back to u.

    The cost is ``nodes × edges × T``, halved on an undirected graph, in memory linear in the graph.
    It is spread over all cores, or over the workers of a Dask ``client``; how many there are
    changes no bit of the result.

    Args:
        graph: A graph, or anything that converts to one.
        horizon: T, the number of steps.
        nodes: The names of the nodes to compute. All are, by default.
        client: A Dask client, to compute on its cluster.
        progress: Called with the share of the work that is done.

    >>> import networkx as nx
    >>> return_probabilities(nx.path_graph(3), horizon=4, nodes=[0]).tolist()
    [[1.0, 0.0, 0.5, 0.0, 0.5]]
    """
    graph = as_graph(graph)
    return returns_of_rows(graph, horizon, graph.rows(nodes), client=client, progress=progress)


def warm_up() -> None:
    """Compile every kernel, or load it from Numba's cache. Call this on a background thread."""
    from rolescope.ppr.exact import compiled_blocks
    from rolescope.ppr.probing import probed_returns

    ring = Graph.from_edges(range(32), np.arange(32), np.roll(np.arange(32), 1))
    for count in (len(ring), 1):
        list(compiled_blocks(ring, 2, np.arange(count)))
    probed_returns(ring, 2, 1, 0, silent)
