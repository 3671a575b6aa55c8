"""From return probabilities to PPR sequences, for any α, without touching the graph."""

import math
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rolescope.core.arrays import Floats
from rolescope.core.limits import MAX_ALPHAS, MAX_RESULT_VALUES, check_limit
from rolescope.core.progress import Progress, silent
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph
from rolescope.ppr.returns import check_size, returns_of_rows


def alpha_grid(low: float = -4, high: float = -1, step: float = 0.5) -> Floats:
    """Return ``10^a`` for ``a`` from ``low`` to ``high`` in equal steps, both ends included.

    Args:
        low, high: The first and the last exponent.
        step: The gap between exponents.

    >>> alpha_grid(-3, -1, 1).round(6).tolist()
    [0.001, 0.01, 0.1]
    """
    if not (-300 <= low <= 0 and -300 <= high <= 0):
        raise InputError(f"The α exponents are {low:g} and {high:g}. Keep both from -300 to 0.")
    if low > high:
        raise InputError(
            f"The α exponent range runs backwards, from {low:g} to {high:g}. "
            "Put the lower exponent first."
        )
    if not 0 < step < math.inf:
        raise InputError(f"The α exponent step is {step:g}. Give a step above 0, such as 0.5.")
    count = np.rint((high - low) / step) + 1
    check_limit("The number of α values", count, MAX_ALPHAS, "Use a larger step.")
    return 10.0 ** np.linspace(low, high, max(int(count), 2 if high > low else 1))


DEFAULT_ALPHAS: tuple[float, ...] = tuple(alpha_grid().tolist())


def check_alphas(alphas: ArrayLike) -> Floats:
    """Return restart probabilities as an array, refusing any outside (0, 1]."""
    try:
        values = np.atleast_1d(np.asarray(alphas, np.float64))
    except (TypeError, ValueError):
        raise InputError(f"The α values are {alphas!r}. Give a list of numbers.") from None
    if values.ndim != 1 or not len(values):
        raise InputError("Give a flat list of at least one α value, such as [0.01, 0.1].")
    check_limit("The number of α values", len(values), MAX_ALPHAS, "Use fewer.")
    outside = values[~((values > 0) & (values <= 1))]
    if len(outside):
        raise InputError(
            f"α is {outside[0]:g}. It is the restart probability: keep it above 0 and at most 1."
        )
    return values


def sequences_from_returns(returns: Floats, alphas: ArrayLike) -> Floats:
    """Return ``x_t = (1 - α)^t r_t + α Σ_{k<t} (1 - α)^k r_k`` for ``t = 1..T``.

    ``returns`` has shape (nodes, T + 1) and the result (nodes, alphas, T).

    >>> sequences_from_returns(np.array([[1.0, 0.0, 1.0]]), [0.5]).tolist()
    [[[0.5, 0.75]]]
    """
    restart = check_alphas(alphas)[:, None]
    survival = (1 - restart) ** np.arange(returns.shape[1])
    result = np.empty((len(returns), len(restart), returns.shape[1] - 1))
    chunk = max(1, 2**16 // survival.size)
    for start in range(0, len(returns), chunk):
        terms = returns[start : start + chunk, None, :] * survival
        out = result[start : start + chunk]
        np.cumsum(terms[..., :-1], axis=2, out=out)
        out *= restart
        out += terms[..., 1:]
    return result


def sequence_weights(alphas: ArrayLike, horizon: int) -> Floats:
    """Return ``W`` of shape (alphas × T, T + 1): a node's flattened sequences are ``W r``."""
    size = len(check_alphas(alphas)) * horizon * (horizon + 1)
    check_limit("The size of the α by T weights", size, MAX_RESULT_VALUES, "Lower T.")
    return sequences_from_returns(np.eye(horizon + 1), alphas).reshape(horizon + 1, -1).T


def ppr_sequences(
    graph: GraphLike,
    alphas: ArrayLike = DEFAULT_ALPHAS,
    horizon: int = 50,
    nodes: Iterable[Hashable] | None = None,
    *,
    client: Any = None,
    progress: Progress = silent,
) -> Floats:
    """Return each node's own PPR value after 1 to T steps, with shape (nodes, alphas, T).

    The value is ``x_t[u]`` in ``x_0 = e_u``, ``x_{t+1} = (1 - α) x_t P + α e_u`` (Sab 2021,
    chapter 4). α is the restart probability. One pass over the graph serves every α.

    Args:
        graph: A graph, or anything that converts to one.
        alphas: The restart probabilities α.
        horizon: T, the number of steps.
        nodes: The names of the nodes to compute. All are, by default.
        client: A Dask client, to compute on its cluster.
        progress: Called with the share of the work that is done.

    >>> import networkx as nx
    >>> ppr_sequences(nx.path_graph(2), alphas=[0.5], horizon=3, nodes=[0]).tolist()
    [[[0.5, 0.75, 0.625]]]
    """
    graph, restart = as_graph(graph), check_alphas(alphas)
    rows = graph.rows(nodes)
    check_size(len(rows), horizon, len(restart))
    returns = returns_of_rows(graph, horizon, rows, client=client, progress=progress)
    return sequences_from_returns(returns, restart)
