"""The mirror test (Sab 2021, section 4.4): do roles survive missing edges?

Copy the graph, join the node of highest degree to its copy, remove edges at random and embed.
A robust method keeps each node closer to its mirror than to a random other node.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product, starmap
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse import csgraph

from rolescope.analysis.experiments.bridge import cut_at_bridge
from rolescope.analysis.experiments.experiment import Experiment
from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.limits import check_choice, check_number, check_seed
from rolescope.core.notes import Routine, merge_notes, with_notes
from rolescope.core.progress import Progress, silent, stages
from rolescope.core.ties import TOLERANCE
from rolescope.datasets.mirrored import mirror_graph
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph
from rolescope.methods.base import Method
from rolescope.methods.embedding import Embedding
from rolescope.methods.ppr import PPR
from rolescope.methods.registry import MethodLike, make_method
from rolescope.ppr.returns import returns_of_rows
from rolescope.ppr.stages import Returns

LEVELS = (0.0, 0.1, 0.3, 0.5, 0.7, 0.9)
MODES = {"uniform": "Any", "connected": "Only those that keep it connected"}
MAX_REPEATS = 1_000
MIN_SAMPLE = 256
Item = TypeVar("Item")
_Embed = Callable[[Progress], Embedding]


@dataclass(frozen=True)
class Draw:
    """One random removal, and the distances of the nodes in ``rows``.

    ``isolated`` counts the nodes of both copies that lost all their edges.
    """

    level: float
    removed: float
    isolated: int
    rows: Ints
    mirror: Floats
    random: Floats
    notes: list[str] = field(default_factory=list)

    @cached_property
    def auc(self) -> float:
        """The chance that a mirror distance is below a random one, ties counting half."""
        random = np.sort(self.random)
        below = np.searchsorted(random, self.mirror * (1 - TOLERANCE), "left")
        not_above = np.searchsorted(random, self.mirror * (1 + TOLERANCE), "right")
        return float(1 - (below + not_above).mean() / 2 / len(random))


class MirrorResult(Experiment[Draw]):
    """The draws of a mirror test. The ``table`` has their means at each removal level.

    Its ``nodes_isolated`` are those that lost all their edges, in one copy of the graph.

    Attributes:
        graph: The graph that was tested.
        draws: Each random removal, with its distances.
    """

    drawn_by = "mirror_test_figure"

    def __init__(self, graph: Graph, draws: Iterable[Draw]) -> None:
        super().__init__(draws)
        self.graph, self.draws = graph, self.done

    def __repr__(self) -> str:
        levels = (f"{auc:.2f} at {level:.0%}" for level, auc in self.table["auc"].items())
        return f"MirrorResult(AUC {', '.join(levels)})"

    def summary(self) -> pd.DataFrame:
        """Return the ``table``."""
        return self.table

    def _summary(self, pieces: list[Draw]) -> pd.DataFrame:
        draws = pd.DataFrame(
            [(draw.level, draw.auc, draw.removed, draw.isolated / 2) for draw in pieces],
            columns=["removal", "auc", "removed", "isolated"],
        )
        summary = draws.groupby("removal").agg(
            auc=("auc", "mean"),
            auc_min=("auc", "min"),
            auc_max=("auc", "max"),
            really_removed=("removed", "mean"),
            nodes_isolated=("isolated", "mean"),
            draws=("auc", "size"),
        )
        return with_notes(summary, *(draw.notes for draw in pieces))

    def drift(self, level: float) -> pd.DataFrame:
        """Return nodes by their mean distance to their mirror at this level, furthest first."""
        draws = [draw for draw in self if draw.level == level]
        if not draws:
            raise InputError(f"No edges were removed at the level {level:g}. Choose a tested one.")
        rows = draws[0].rows
        drift = np.mean([draw.mirror for draw in draws], axis=0)
        table = {"drift": drift, "degree": self.graph.degrees[rows]}
        ranked = pd.DataFrame(table, self.graph.index[rows])
        return with_notes(ranked.sort_values("drift", ascending=False, kind="stable"), self.notes)


def remove_edges(graph: Graph, share: float, mode: str, rng: np.random.Generator) -> Graph:
    """Remove this share of the edges at random.

    ``connected`` spares a random spanning forest, so no component splits, and may thus remove
    fewer. The thesis instead redraws until the graph stays connected, which in practice never ends.
    """
    order = rng.permutation(graph.edge_count)
    if mode == "connected":
        order = order[~_spanning_forest(graph, rng)[order]]
    kept = np.ones(graph.edge_count, bool)
    kept[order[: round(share * graph.edge_count)]] = False
    return graph.with_edges(kept)


def _spanning_forest(graph: Graph, rng: np.random.Generator) -> Bools:
    (sources, targets, _), size = graph.edges(), len(graph)
    rank = rng.permutation(len(sources)) + 1
    ends = (sources.astype(np.int32), targets.astype(np.int32))
    forest = csgraph.minimum_spanning_tree(sparse.csr_array((rank, ends), shape=(size, size)))
    return np.isin(rank, forest.data)


def plan(graph: Graph, method: Method, draws: int, budget: float = 15) -> tuple[int | None, float]:
    """Return a ``sample`` that keeps PPR near a budget of seconds, and the expected seconds."""
    seconds = draws * method.expected_seconds(graph) * 2
    if seconds <= budget or not method.per_node or len(graph) <= MIN_SAMPLE:
        return None, seconds
    sample = max(MIN_SAMPLE, int(len(graph) * budget / seconds))
    return sample, seconds * sample / len(graph)


def mirror_draws(
    graph: Graph,
    method: Method,
    levels: Iterable[float] = LEVELS,
    *,
    repeats: int = 5,
    mode: str = "uniform",
    sample: int | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Iterator[Draw]:
    """Yield the draws of :func:`mirror_test` as they finish, every level once before any twice."""
    levels = sorted(set(levels))
    _check(graph, levels, repeats, mode, sample, seed)
    doubled, size = mirror_graph(graph), len(graph)
    rows = np.sort(np.random.default_rng(seed).permutation(size)[:sample])
    sampled = [f"Estimated from {len(rows):,} sampled nodes."] * (len(rows) < size)
    ends, both = graph.degrees.argmax() + np.array([0, size]), np.concatenate([rows, rows + size])

    def prepare(repeat: int, level: float) -> tuple[np.random.Generator, Graph, _Embed]:
        rng = np.random.default_rng([seed, repeat, round(level * 1e6)])
        thinned = remove_edges(doubled, level, mode, rng)
        if repeat and not level and not method.uses_chance:
            return rng, thinned, lambda _: intact  # The costliest draw is made only once.
        seeded = replace(method, seed=(method.seed + repeat) % 2**31)
        return rng, thinned, _embedder(seeded, thinned, ends, both)

    tasks = list(product(range(repeats), levels))
    prepared = _one_ahead(starmap(prepare, tasks))
    for ((_, level), stage), (rng, thinned, embed) in zip(
        stages(tasks, progress), prepared, strict=True
    ):
        embedding = embed(stage)
        if not level:
            intact: Embedding = embedding
        points = embedding.coordinates
        own, mirrors = np.split(points, 2)
        other = (np.arange(len(rows)) + rng.integers(1, len(rows), len(rows))) % len(rows)
        strangers = points[other + len(rows) * rng.integers(2, size=len(rows))]
        yield Draw(
            level,
            removed=1 - thinned.edge_count / doubled.edge_count,
            isolated=int(((thinned.degrees == 0) & (doubled.degrees > 0)).sum()),
            rows=rows,
            mirror=np.linalg.norm(own - mirrors, axis=1),
            random=np.linalg.norm(own - strangers, axis=1),
            notes=merge_notes(
                sampled,
                ["Estimated, not exact."] * (embedding.basis == "estimated"),
                method.notes(graph),
                graph.notes,
                [Routine(f"Embedded by {method.label}.")],
            ),
        )


def _embedder(method: Method, doubled: Graph, ends: Ints, rows: Ints) -> _Embed:
    """Return what embeds a thinned graph and its copy. Exact sequences walk each copy alone."""
    bridged = not doubled.directed and doubled.adjacency[ends[0], ends[1]]
    if not (bridged and isinstance(method, PPR)) or method.estimate or method.client is not None:
        return lambda progress: method.embed(doubled, rows=rows, progress=progress)
    apart, lacking = cut_at_bridge(doubled, ends, method.horizon, rows)

    def embed(progress: Progress) -> Embedding:
        values = returns_of_rows(apart, method.horizon, rows, progress=progress) + lacking
        return method.from_returns(doubled, Returns(len(rows), rows, values.clip(0, 1)))

    return embed


def _one_ahead(items: Iterator[Item]) -> Iterator[Item]:
    """Yield each item while the next is being made on another thread."""
    with ThreadPoolExecutor(1, "rolescope") as pool:
        coming = pool.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = pool.submit(next, items, None)
            yield item


def mirror_test(
    graph: GraphLike,
    method: MethodLike = "ppr-log",
    levels: Iterable[float] = LEVELS,
    *,
    repeats: int = 5,
    mode: str = "uniform",
    sample: int | None = None,
    seed: int = 0,
    progress: Progress = silent,
    **settings: Any,
) -> MirrorResult:
    """Run the mirror test ``repeats`` times at each share of removed edges in ``levels``.

    Args:
        graph: A graph, or anything that converts to one.
        method: A method's name, or a method from :func:`rolescope.make_method`.
        levels: The shares of the edges to remove.
        repeats: The number of random removals at each level.
        mode: ``uniform`` removes any edges, and ``connected`` only those that split nothing.
        sample: Measure only this many nodes, which saves most of the work with PPR.
        seed: Draws the removals and the sample.
        progress: Called with the share of the work that is done.
        **settings: The method's settings.

    >>> import networkx as nx
    >>> mirror_test(nx.les_miserables_graph(), levels=[0]).table.auc.round(2).tolist()
    [0.99]
    """
    graph = as_graph(graph)
    draws = mirror_draws(
        graph,
        make_method(method, **settings),
        levels,
        repeats=repeats,
        mode=mode,
        sample=sample,
        seed=seed,
        progress=progress,
    )
    return MirrorResult(graph, draws).finish()


def _check(
    graph: Graph, levels: list[float], repeats: int, mode: str, sample: int | None, seed: int
) -> None:
    if len(graph) < 2 or not graph.edge_count:
        raise InputError("The mirror test needs two nodes and an edge. Choose a larger graph.")
    if not levels:
        raise InputError("Choose at least one share of edges to remove.")
    if not all(0 <= level <= 1 for level in levels):
        raise InputError(f"The removal levels are {levels}. Give shares from 0 to 1, such as 0.3.")
    check_choice("removal mode", mode, MODES)
    check_number("The number of repeats", repeats, 1, MAX_REPEATS, whole=True)
    check_seed(seed)
    if sample is not None:
        check_number("The number of sampled nodes", sample, 2, 2**31 - 1, whole=True)
