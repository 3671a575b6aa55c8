"""Estimated return probabilities, in time linear in the edges, with their measured error."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.limits import MAX_PROBES, check_number, check_seed
from rolescope.core.progress import Progress, part, silent
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph
from rolescope.ppr.coordinates import sequence_distances, sequence_spread
from rolescope.ppr.returns import check_size, returns_of_rows

FEWEST_CHECKED, MOST_CHECKED = 16, 64
"""How many nodes are computed exactly to measure the error: one for every four probes."""
SPREAD_NODES = 4_096


@dataclass(frozen=True)
class Estimate:
    """Estimates for all nodes, and exact values for a uniform sample to judge them by.

    Attributes:
        values: ``r_0..r_T``, one row a node, all from 0 to 1.
        rows: The sampled row numbers, in rising order.
        exact: Their exact ``r_0..r_T``.
    """

    values: Floats
    rows: Ints
    exact: Floats

    @property
    def error(self) -> float:
        """The median, over the sample, of the relative error of the vector ``r_1..r_T``."""
        gaps = np.linalg.norm(self.values[self.rows] - self.exact, axis=1)
        sizes = np.linalg.norm(self.exact[:, 1:], axis=1)
        return float(np.median(gaps / np.where(sizes > 0, sizes, 1)))

    @property
    def note(self) -> str:
        """The sentence that goes wherever the estimate is shown or saved."""
        return (
            f"Estimated, not exact: the median relative error is {100 * self.error:.2g} %, "
            f"measured on {len(self.rows)} exactly computed nodes."
        )

    def map_error(self, alphas: ArrayLike, *, log: bool, horizon: int | None = None) -> float:
        """Return how far the median node is from its true place, as a share of the map's spread.

        Both are distances between sequences at these α values, on this scale, up to ``horizon``.
        The spread is the root mean square distance from the centre of the estimated map, over up
        to 4,096 nodes: outliers would sway the exact sample's. Pure noise gives a share near 1.
        """
        steps = slice(None if horizon is None else horizon + 1)
        exact, estimated = self.exact[:, steps], self.values[self.rows, steps]
        error = float(np.median(sequence_distances(estimated, exact, alphas, log=log)))
        shown = np.random.default_rng(0).permutation(len(self.values))[:SPREAD_NODES]
        spread = sequence_spread(self.values[shown, steps], alphas, log=log)
        return error / spread if spread else (np.inf if error else 0.0)


def estimate_returns(
    graph: Graph,
    horizon: int = 50,
    probes: int = 256,
    seed: int = 0,
    *,
    progress: Progress = silent,
) -> Estimate:
    """Estimate all nodes by :mod:`rolescope.ppr.probing`, and compute a few of them exactly."""
    check_size(len(graph), horizon)
    check_number("The number of probes", probes, 1, MAX_PROBES, whole=True)
    check_seed(seed)
    if graph.directed:
        raise InputError(
            "The estimate needs an undirected graph, and this one is directed. "
            "Compute exact values, for a sample of nodes if need be, or read it as undirected."
        )
    from rolescope.ppr.probing import probed_returns

    checked = int(np.clip(probes // 4, FEWEST_CHECKED, MOST_CHECKED))
    share = probes / (probes + 2 * checked)
    values = probed_returns(graph, horizon, probes, seed, part(progress, 0, share))
    rows = np.sort(np.random.default_rng([seed, 1]).permutation(len(graph))[:checked])
    exact = returns_of_rows(graph, horizon, rows, progress=part(progress, share, 1))
    return Estimate(values, rows, exact)


class EstimatedArray(np.ndarray[Any, np.dtype[np.float64]]):
    """An array that admits to being an estimate. Arithmetic on it gives plain arrays.

    Attributes:
        error: :attr:`Estimate.error`, of all the nodes.
        note: The same, as a sentence.
    """

    error: float
    note: str

    def __array_finalize__(self, parent: Any) -> None:
        self.error = getattr(parent, "error", np.nan)
        self.note = getattr(parent, "note", "Estimated, not exact.")

    def __array_wrap__(self, array: Any, context: Any = None, scalar: bool = False, /) -> Any:
        return array[()] if scalar else array

    def __repr__(self) -> str:
        return f"{np.asarray(self)!r}\n{self.note}"


def estimate_return_probabilities(
    graph: GraphLike,
    horizon: int = 50,
    probes: int = 256,
    seed: int = 0,
    *,
    progress: Progress = silent,
) -> EstimatedArray:
    """Estimate :func:`rolescope.return_probabilities` for all nodes of an undirected graph.

    The cost is ``edges × T × probes``, and the error falls about as ``1 / sqrt(probes)``. The
    result's ``error`` is the median relative error of a node's ``r_1..r_T``, measured on 64
    exactly computed nodes. A logarithm magnifies it, most on tree-like graphs: see
    :meth:`Estimate.map_error`. Symmetric nodes get close values, not identical ones.

    Args:
        graph: A graph, or anything that converts to one.
        horizon: T, the number of steps.
        probes: The number of random vectors.
        seed: Draws those vectors.
        progress: Called with the share of the work that is done.

    >>> import networkx as nx
    >>> returns = estimate_return_probabilities(nx.barabasi_albert_graph(2000, 3, seed=0))
    >>> returns.shape, returns.error < 0.03
    ((2000, 51), True)
    """
    estimate = estimate_returns(as_graph(graph), horizon, probes, seed, progress=progress)
    result = estimate.values.view(EstimatedArray)
    result.error, result.note = estimate.error, estimate.note
    return result
