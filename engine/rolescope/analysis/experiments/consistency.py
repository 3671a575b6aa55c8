"""Would another run, or a sample of the graph, say the same? (Sab 2021, chapter 3)

The whole graph is embedded once. That is compared with a second run on the whole graph, and with
runs on the subgraphs induced by the first 10 to 90 % of one random order of the nodes. Each
comparison covers only the nodes that both sides have.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from rolescope.analysis.experiments.agreement import neighbour_agreement
from rolescope.analysis.experiments.experiment import Experiment
from rolescope.core.arrays import Floats, Ints
from rolescope.core.limits import check_number, check_seed
from rolescope.core.notes import notes_of, with_notes
from rolescope.core.progress import Progress, part, silent, stages
from rolescope.core.result import Result
from rolescope.core.ties import TOLERANCE
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph
from rolescope.methods.embedding import Embedding
from rolescope.methods.registry import MethodLike, make_methods

SHARES = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1)
SAMPLE = 2_000
FEWEST_NODES = 3
PAIR_SECONDS = 1e-7
"""The time that ranking takes for one measured node and one other."""
MEASURES = {
    "distance": "Distance between corresponding nodes",
    "difference": "Difference of corresponding distances",
    "jaccard-10": "Top-10 Jaccard",
    "jaccard-10%": "Top-10 % Jaccard",
    "spearman": "Spearman",
}


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Result):
    """A method's run on the whole graph against its run on a share of the nodes.

    Attributes:
        method: The method's name, with any settings that are not its defaults.
        share: The share of nodes kept. At 1 this is run against run.
        nodes: How many nodes that is.
        values: One row a measured node, and a column for each of :data:`MEASURES`. With fewer
            rows than ``nodes`` it is a random sample.
    """

    drawn_by = "consistency_test_figure"

    method: str
    share: float
    nodes: int
    values: pd.DataFrame

    def __repr__(self) -> str:
        return f"Comparison({self.method}, on {self.share:.0%} of the nodes)"

    @property
    def table(self) -> pd.DataFrame:
        """The rows that :func:`consistency_table` gives this comparison."""
        return consistency_table([self])


class Consistency(Experiment[Comparison]):
    """Many comparisons. The ``table`` has each measure's mean, deviation and median in each."""

    drawn_by = "consistency_test_figure"

    def _summary(self, pieces: list[Comparison]) -> pd.DataFrame:
        table = pd.DataFrame(
            {"method": found.method, "share": found.share, "measure": measure}
            | {"mean": values.mean(), "sd": values.std(ddof=0), "median": values.median()}
            | {"nodes": found.nodes, "nodes measured": len(values)}
            for found in pieces
            for measure, values in found.values.items()
        )
        return with_notes(table, *(notes_of(found.values) for found in pieces))


def consistency(
    graph: GraphLike,
    methods: Sequence[MethodLike] = ("ppr-log",),
    shares: Sequence[float] = SHARES,
    *,
    sample: int = SAMPLE,
    seed: int = 0,
    progress: Progress = silent,
    **settings: Any,
) -> Consistency:
    """Return a :class:`Comparison` for each method and share.

    A subgraph has at least three nodes. Distances within a relative 1e-12 are tied. Jaccard takes
    in every node tied for last place. If all of a node's distances are tied, Spearman is 1 where
    that is so in both runs, and otherwise 0.

    Args:
        graph: A graph, or anything that converts to one.
        methods: Methods by name, or from :func:`rolescope.make_method`.
        shares: The shares of the nodes to keep. At 1 a run is compared with a rerun.
        sample: The most nodes to measure, each against all kept nodes.
        seed: Draws the subgraphs, which are the same for all methods. Every run gives the method
            a new seed.
        progress: Called with the share of the work that is done.
        **settings: Settings for every method that has them.

    >>> import networkx as nx
    >>> rerun = next(consistency(nx.karate_club_graph(), shares=[1]))
    >>> rerun.values.mean().tolist()
    [0.0, 0.0, 1.0, 1.0, 1.0]
    """
    graph, chosen = as_graph(graph), make_methods(methods, **settings)
    if len(graph) < FEWEST_NODES:
        raise InputError(f"The graph has {len(graph)} nodes. Ranking neighbours needs at least 3.")
    if not len(shares):
        raise InputError("Choose at least one share of nodes to keep.")
    if not all(0 < share <= 1 for share in shares):
        raise InputError(
            f"The shares of nodes to keep are {list(shares)}. "
            "Give numbers above 0 and at most 1, such as 0.5."
        )
    check_number("The number of nodes to measure", sample, 1, 2**31 - 1, whole=True)
    check_seed(seed)
    for method in chosen.values():
        method.check(graph)
    order = np.random.default_rng(seed).permutation(len(graph))
    shares = list(dict.fromkeys(shares))
    measuring = PAIR_SECONDS * min(sample, len(graph)) * len(graph)
    costs = {title: method.expected_seconds(graph) + measuring for title, method in chosen.items()}

    def work() -> Iterator[Comparison]:
        for (title, method), stage in stages(chosen.items(), progress, list(costs.values())):
            embedding = 1 - measuring / costs[title]  # The share of a comparison's time.
            first_run = embedding / (embedding + sum(shares))
            whole = method.embed(graph, progress=part(stage, 0, first_run))
            for share, step in stages(shares, part(stage, first_run, 1), shares):
                kept = np.sort(order[: max(FEWEST_NODES, round(share * len(graph)))])
                rng = np.random.default_rng([seed, len(kept)])
                again = replace(method, seed=(method.seed + len(kept)) % 2**31)
                other = again.embed(graph.subgraph(kept), progress=part(step, 0, embedding))
                rows = np.sort(rng.permutation(len(kept))[:sample])
                values = _measure(whole.take(kept), other, rows, rng, part(step, embedding, 1))
                table = pd.DataFrame(values.T, graph.index[kept[rows]], list(MEASURES))
                sampled = [f"Measured on at most {sample:,} sampled nodes."] * (len(kept) > sample)
                yield Comparison(title, share, len(kept), with_notes(table, sampled, whole.notes))

    return Consistency(work())


def consistency_table(comparisons: Iterable[Comparison]) -> pd.DataFrame:
    """Return each measure's mean, deviation and median, as in the thesis's tables 3.2 to 3.5.

    Args:
        comparisons: Any of those from :func:`consistency`. For all, its ``table`` is the same.
    """
    return Consistency(comparisons).table


def _measure(
    first: Embedding, second: Embedding, rows: Ints, rng: np.random.Generator, progress: Progress
) -> Floats:
    a, b, moved = first.coordinates, second.coordinates, first.distances_to(second)
    partners = (rows + rng.integers(1, len(a), len(rows))) % len(a)
    apart_a, apart_b = (np.linalg.norm(side[rows] - side[partners], axis=1) for side in (a, b))
    distances = np.array([moved[rows], apart_a - apart_b])
    distances[np.abs(distances) <= TOLERANCE * np.linalg.norm(a[rows], axis=1)] = 0
    return np.vstack([distances, neighbour_agreement(a, b, rows, progress)])
