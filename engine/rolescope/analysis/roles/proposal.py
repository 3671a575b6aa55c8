"""Choosing α and T for a graph, which Sab (2021, section 6.1) leaves as future work.

A setting is judged by how well it keeps the distances between nodes that a far larger one gives.
"""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.limits import check_number
from rolescope.core.notes import with_notes
from rolescope.core.progress import Progress, part, silent
from rolescope.core.result import Result
from rolescope.core.ties import identical_groups
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph
from rolescope.methods.registry import MethodLike, make_method
from rolescope.ppr.sequences import alpha_grid, sequences_from_returns

EXPONENTS = np.linspace(-6, -0.5, 23)
HORIZONS = np.array([*range(2, 13), 14, 16, 18, 20, 25, 30, 35, 40, 50, 60, 80, 100, 150, 200])
NODES = 256
PAIRS = 3_000
Grid = tuple[float, float, float]
REFERENCE: Grid = (-6.0, -0.5, 0.25)


@dataclass(frozen=True, eq=False, repr=False)
class Proposal(Result):
    """The α values and the T that :func:`rolescope.propose_settings` proposes, and why.

    The exponents of α run from ``low`` to ``high`` by ``step``.

    Attributes:
        horizon: T, the number of steps.
        agreement: The rank correlation between its distances and those of the reference.
        needed: The first T that tells apart all the sampled nodes that the reference does.
        curve: The agreement at each T, with the ``proposed`` α values and with ``all`` of them.
    """

    drawn_by = "proposal_figure"

    low: float
    high: float
    step: float
    horizon: int
    agreement: float
    target: float
    needed: int
    curve: pd.DataFrame

    @property
    def alphas(self) -> Floats:
        """The proposed restart probabilities."""
        return alpha_grid(self.low, self.high, self.step)

    @property
    def table(self) -> pd.DataFrame:
        """The main table: :attr:`curve`."""
        return self.curve

    def __repr__(self) -> str:
        exponents = f"{self.low:g} to {self.high:g} by {self.step:g}"
        return f"Proposal(exponents {exponents}, T = {self.horizon})"

    def __str__(self) -> str:
        return (
            f"α from 10^{self.low:g} to 10^{self.high:g} in steps of {self.step:g}, and "
            f"T = {self.horizon}. That is {len(self.alphas) * self.horizon:,} values a node in "
            f"place of {len(EXPONENTS) * HORIZONS[-1]:,}, "
            f"at a rank correlation of {self.agreement:.3f}."
        )


def propose_settings(
    graph: GraphLike,
    method: MethodLike = "ppr-log",
    *,
    target: float = 0.95,
    progress: Progress = silent,
    **settings: Any,
) -> Proposal:
    """Return the setting with the fewest values a node that keeps the reference's distances.

    The reference has 23 values of α from 10^-6 to 10^-0.5, and T = 200. Keeping its distances
    means a Spearman correlation of at least ``target`` over 3,000 pairs of 256 sampled nodes, at
    this T and every longer one, while no two of them that it tells apart become identical.

    Args:
        graph: A graph, or anything that converts to one.
        method: ``ppr-log`` or ``ppr``, by name or from :func:`rolescope.make_method`.
        target: The rank correlation to reach.
        progress: Called with the share of the work that is done.
        **settings: The method's settings, apart from the ``alphas`` and ``horizon`` to be chosen.

    >>> import networkx as nx
    >>> propose_settings(nx.barbell_graph(10, 10)).needed
    8
    """
    graph, chosen = as_graph(graph), make_method(method, **settings)
    if not chosen.has_steps:
        raise InputError(f"α and T are proposed for ppr and ppr-log, not for {chosen.name}.")
    given, usual = chosen.get_params(), make_method(chosen.name).get_params()
    if any(name in settings or given[name] != usual[name] for name in ("alphas", "horizon")):
        raise InputError("α and T are what a proposal chooses. Leave out alphas and horizon.")
    check_number("The target correlation", target, 0.5, 1, whole=False)
    longest = chosen.with_params(horizon=int(HORIZONS[-1]))
    sample = longest.embed(graph, rows=_sample(graph), progress=part(progress, 0, 0.9))
    returns = sample.values
    groups, first = identical_groups(returns)
    needed = next(
        T for T in HORIZONS if len(identical_groups(returns[:, : T + 1])[1]) >= len(first)
    )
    squares = _squared_distances(returns[first], groups, given["log"])
    curves = {grid: _agreement(squares, grid) for grid in [*_grids(), REFERENCE]}
    options = []
    for grid, curve in curves.items():
        lasting = np.minimum.accumulate(curve[::-1])[::-1] >= target - 1e-12
        for at in np.flatnonzero(lasting & (needed <= HORIZONS))[:1]:
            options.append((len(alpha_grid(*grid)) * HORIZONS[at], -curve[at], grid, HORIZONS[at]))
    _, misfit, grid, horizon = min(options)
    table = {"proposed": curves[grid], "all": curves[REFERENCE]}
    notes = [f"From {NODES} sampled nodes."] * (len(graph) > NODES) + sample.notes
    evidence = with_notes(pd.DataFrame(table, pd.Index(HORIZONS, name="T")), notes)
    return Proposal(*grid, int(horizon), float(-misfit), target, int(needed), evidence)


def _sample(graph: Graph) -> Ints:
    """Take nodes at even ranks of degree, then of their neighbours' degrees, not by file order."""
    around = graph.skeleton @ graph.degrees
    order = np.lexsort((graph.skeleton @ around, around, graph.degrees))
    return order[np.linspace(0, len(graph) - 1, min(NODES, len(graph))).round().astype(int)]


def _grids() -> list[Grid]:
    """Return every range between whole exponents, with each step that divides it."""
    return [
        (float(low), float(high), step)
        for low, high in combinations(range(-6, 0), 2)
        for step in (0.5, 1.0, 2.0, 3.0, 4.0, 5.0)
        if (high - low) % step == 0
    ]


def _squared_distances(distinct: Floats, groups: Ints, log: bool) -> Floats:
    """Return each α's part of the squared distances, with shape (α, horizons, pairs)."""
    pairs = groups[np.transpose(np.triu_indices(len(groups), 1))]
    pairs = np.random.default_rng(0).permutation(pairs[pairs[:, 0] != pairs[:, 1]])[:PAIRS]
    values = sequences_from_returns(distinct, 10**EXPONENTS).transpose(1, 2, 0)
    return np.array(
        [
            np.cumsum((steps[:, pairs[:, 0]] - steps[:, pairs[:, 1]]) ** 2, axis=0)[HORIZONS - 1]
            for steps in (np.log(values) if log else values)
        ]
    )


def _agreement(squares: Floats, grid: Grid) -> Floats:
    """Return the rank correlation with the reference at each horizon; 1 if nothing is to rank."""
    chosen = np.isin(EXPONENTS, np.log10(alpha_grid(*grid)).round(2))
    distances = np.vstack([squares[chosen].sum(axis=0), squares[:, -1].sum(axis=0)])
    ranks = pd.DataFrame(distances).rank(axis=1).to_numpy() - (distances.shape[1] + 1) / 2
    lengths = np.linalg.norm(ranks, axis=1)
    if not lengths[-1]:
        return np.ones(len(HORIZONS))
    return ranks[:-1] @ ranks[-1] / np.maximum(lengths[:-1] * lengths[-1], 1e-300)
