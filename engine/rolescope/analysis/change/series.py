"""Several graphs in order, embedded by one method: the costly part of a comparison."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from rolescope.analysis.change.steps import Step
from rolescope.analysis.roles.learnt import relations_of
from rolescope.core.arrays import Ints
from rolescope.core.graph import Graph
from rolescope.core.limits import MAX_PERIODS, check_limit
from rolescope.core.notes import Alert, merge_notes
from rolescope.core.progress import Progress, part, silent, stages
from rolescope.core.wording import count, option, quote, some
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph
from rolescope.methods.base import Method
from rolescope.methods.embedding import Embedding
from rolescope.methods.walking import WalkMethod

Graphs = Mapping[Any, GraphLike] | Sequence[GraphLike]
PATIENCE = 4.0
"""The forecast, in seconds, past which a series is estimated unless it must be exact."""


@dataclass(frozen=True, eq=False, repr=False)
class Series:
    """Graphs in order, and how their nodes moved.

    Attributes:
        graphs: All the graphs by name. One without edges is *empty*.
        nodes: The nodes of all the graphs, in order of first appearance.
        embeddings: The embedding of each graph that is not empty.
        steps: What happened from each of those to the next.
    """

    graphs: dict[Hashable, Graph]
    nodes: pd.Index
    embeddings: dict[Hashable, Embedding]
    steps: list[Step]

    @cached_property
    def periods(self) -> pd.Index:
        """The names of all the graphs."""
        return pd.Index(list(self.graphs), name="graph", tupleize_cols=False)

    def rows(self, nodes: Iterable[Hashable]) -> Ints:
        """Return where the named nodes are in :attr:`nodes`."""
        names = [nodes] if isinstance(nodes, str) else list(nodes)
        if missing := [name for name in names if name not in self.nodes]:
            raise InputError(
                f"No graph has a node named {some(missing)}. Names look like {self.nodes[0]!r}."
            )
        return self.nodes.get_indexer(pd.Index(names, tupleize_cols=False))

    @property
    def caveat(self) -> str:
        """What a figure must say if any embedding is not exact."""
        rough = [each for each in self.embeddings.values() if each.basis != "exact"]
        return f"Estimated, not exact, in {count(len(rough), 'graph')}." if rough else ""

    @property
    def warnings(self) -> list[str]:
        """Which graphs are partial or passed over, and the first few steps that deserve doubt."""
        read = (note for graph in self.graphs.values() for note in graph.notes)
        alerts = [note for note in read if isinstance(note, Alert)]
        empty = [name for name in self.graphs if name not in self.embeddings]
        passed = f"Empty, so compared with nothing: {some(empty)}. Steps run across the gap."
        doubts = [step.note for step in self.steps if step.note]
        if len(doubts) > 2:
            doubts[1:] = [f"{count(len(doubts) - 1, 'more step')} have such a warning."]
        return merge_notes(alerts, [passed] * bool(empty), doubts)


def _named(graphs: Graphs, method: Method) -> dict[Hashable, Graph]:
    """Return the graphs by name. Refuse too few, too many, or some that were read another way."""
    if isinstance(graphs, list | tuple):
        graphs = dict(enumerate(graphs, 1))
    if not isinstance(graphs, Mapping):
        raise InputError("Give a dict or a list of graphs, such as read_snapshots returns.")
    check_limit("The number of graphs", len(graphs), MAX_PERIODS, "Make the periods longer.")
    named = {name: _converted(name, graph) for name, graph in graphs.items()}
    filled = {name: graph for name, graph in named.items() if graph.edge_count}
    if len(filled) < 2:
        raise InputError(
            f"There is nothing to compare in {count(len(filled), 'graph')} with edges. "
            "Give two or more, or make the periods shorter."
        )
    for graph in filled.values():
        method.check(graph)
    if len({relations_of(graph, method) for graph in filled.values()}) > 1:
        raise InputError(f"The graphs' relations differ. Merge them with {option(relation=None)}.")
    for names, so, remedy in (
        ([n for n in filled if filled[n].directed], "are directed", option(directed=False)),
        ([n for n in filled if filled[n].has_weights], "have weights", option(weight=None)),
    ):
        if 0 < len(names) < len(filled):
            raise InputError(
                f"Only some graphs {so}: {some(names)}. Read all in one way, as with {remedy}."
            )
    return named


def _converted(name: Hashable, graph: GraphLike) -> Graph:
    if hasattr(graph, "nodes") and not len(graph):
        return graph if isinstance(graph, Graph) else Graph.from_edges([], [], [])
    try:
        return as_graph(graph)
    except InputError as error:
        raise InputError(f"In {quote(name)}: {error}") from None


def _planned(graphs: Mapping[Any, Graph], method: Method) -> dict[Hashable, Method]:
    """Return the method for each graph that is not empty.

    A method that may estimate does so, wherever that is much quicker, if all the graphs together
    would take longer than :data:`PATIENCE`.
    """
    plan = {name: method for name, graph in graphs.items() if graph.edge_count}
    seconds = {name: method.expected_seconds(graphs[name]) for name in plan}
    if isinstance(method, WalkMethod) and method.may_estimate and sum(seconds.values()) > PATIENCE:
        quick = method.with_params(estimate=True)
        plan |= {n: quick for n in plan if 4 * quick.expected_seconds(graphs[n]) < seconds[n]}
    return plan


def expected_seconds(graphs: Mapping[Any, Graph], method: Method) -> float:
    """Return a rough forecast of the time that :func:`embed_series` takes."""
    return sum(
        0.02 + 4e-5 * len(graphs[name]) + own.expected_seconds(graphs[name])
        for name, own in _planned(graphs, method).items()
    )


def embed_series(graphs: Graphs, method: Method, progress: Progress = silent) -> Series:
    """Embed each graph, and measure each step."""
    method.check_comparable()
    named = _named(graphs, method)
    plan, embeddings = _planned(named, method), {}
    everyone = dict.fromkeys(node for name in plan for node in named[name].nodes)
    nodes = pd.Index(list(everyone), name="node", tupleize_cols=False)
    for name, stage in stages(plan, part(progress, 0, 0.8), [named[n].edge_count for n in plan]):
        # In one order, equal graphs get equal estimates however their files were sorted.
        ordered = named[name].subgraph(np.argsort(nodes.get_indexer(named[name].index)))
        embeddings[name] = replace(plan[name].embed(ordered, progress=stage), method=method)
    steps = [
        Step.between((before, after), embeddings[before], embeddings[after])
        for (before, after), _ in stages(list(pairwise(plan)), part(progress, 0.8, 1))
    ]
    return Series(named, nodes, embeddings, steps)
