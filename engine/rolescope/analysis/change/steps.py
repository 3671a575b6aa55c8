"""What happened from one graph to the next."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from rolescope.analysis.change.edges import degree_shifts, on_nodes, rewiring, strength_shifts
from rolescope.analysis.change.moved import describe_moves
from rolescope.analysis.change.noise import Noise, names_mean_little, point_shifts
from rolescope.analysis.roles.traits import node_traits, traits_of
from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.wording import count, quote
from rolescope.methods.embedding import Embedding

FEW = 20
"""With fewer shared nodes than this, little can be learnt of the noise."""
UNEQUAL = 4
"""A graph with this many times the edges of its neighbour deserves a warning."""
KEPT = 0.25
"""If this share of the edges is in both graphs, equal names are plainly the same node."""
UNMOVED: dict[str, Any] = {"score": 0.0, "changed": False, "impact": 0.0, "trend": "", "moved": ""}
Graphs = tuple[Graph, Graph]


@dataclass(frozen=True, eq=False)
class Step:
    """Two consecutive graphs, and how the nodes that they share moved. Roles play no part.

    Attributes:
        before: The name of the first graph.
        after: The name of the second.
        moves: Each shared node's ``score``, ``changed``, ``impact``, ``trend`` and ``moved``.
        turnover: The same for each node that is in one graph only, and its ``degree`` there.
        note: A warning about this step, if there is one.
    """

    before: Hashable
    after: Hashable
    moves: pd.DataFrame
    turnover: pd.DataFrame
    note: str

    @classmethod
    def between(cls, names: tuple[Hashable, Hashable], first: Embedding, second: Embedding) -> Self:
        """Measure the step between two embeddings of whole graphs, by one method."""
        graphs = first.graph, second.graph
        shared = first.names[first.names.isin(second.names)]
        everyone = shared.append([each.index[~each.index.isin(shared)] for each in graphs])
        rows, both = np.arange(len(shared)), " and ".join(map(quote, names))
        degrees = np.zeros((2, len(everyone)), np.int64)
        for own, graph in zip(degrees, graphs, strict=True):
            own[everyone.get_indexer(graph.index)] = graph.degrees
        turnover = _turnover(degrees, everyone, len(shared), graphs)
        if shared.empty:
            note = f"{both} share no node, so only their shares compare."
            return cls(*names, pd.DataFrame(UNMOVED, shared), turnover, note)
        matrices = on_nodes(first.graph, everyone), on_nodes(second.graph, everyone)
        degrees = degrees[:, rows]
        sizes = {"degree": degree_shifts(*degrees)}
        if any(graph.weighted for graph in graphs):
            sizes["strength"] = strength_shifts(*matrices, rows)
        points = first.along(first.directions), second.along(first.directions)
        before, after = (own[graph.rows(shared)] for own, graph in zip(points, graphs, strict=True))
        noise = Noise.of(before, after, degrees.max(axis=0))
        placed = point_shifts(before, after, noise, np.vstack(points))
        placed = np.minimum(placed, rewiring(*matrices, first.graph.directed)[rows])
        moves = _scored(np.abs([placed, *sizes.values()]).max(axis=0), degrees, shared)
        if (changed := moves.changed.to_numpy()).any():
            both_have = traits_of(second.graph).keys() | sizes
            told = [name for name in node_traits(first.graph) if name in both_have]
            old, new = (node_traits(graph).loc[shared, told] for graph in graphs)
            moves.loc[changed, ["trend", "moved"]] = describe_moves(old, new, noise, sizes, changed)
        kept = matrices[0].multiply(matrices[1]).nnz / min(each.nnz for each in matrices)
        return cls(*names, moves, turnover, _warning(both, graphs, before, after, kept))


def _scored(scores: Floats, degrees: Ints, nodes: pd.Index) -> pd.DataFrame:
    """Return a table of moves. The impact is the larger degree, less the share due to noise."""
    impact = degrees.max(axis=0) * (1 - 1 / np.maximum(scores, 1))
    return pd.DataFrame(UNMOVED | {"score": scores, "changed": scores > 1, "impact": impact}, nodes)


def _turnover(degrees: Ints, nodes: pd.Index, shared: int, graphs: Graphs) -> pd.DataFrame:
    """Score the nodes after the ``shared`` ones as a rise from no edges, or a fall to none.

    None counts as changed, but one that is past noise and over the mean degree has a trend.
    """
    scores = np.abs(degree_shifts(*degrees)) * (shared > 0)
    table = _scored(scores, degrees, nodes).assign(changed=False, degree=degrees.max(axis=0))
    for own, graph, trend in zip(degrees, graphs, ("left", "arrived"), strict=True):
        news = (scores > 1) & (own > graph.degrees.mean())
        table.loc[news, "trend"] = trend
        table.loc[news, "moved"] = [f"degree {old} → {new}" for old, new in degrees.T[news]]
    return table.iloc[shared:]


def _warning(both: str, graphs: Graphs, before: Floats, after: Floats, kept: float) -> str:
    if len(before) < FEW and (before != after).any():
        return f"{both} share only {count(len(before), 'node')}: too few to measure noise well."
    if kept < KEPT and names_mean_little(before, after):
        return (
            f"{both} have few edges in common, and nodes of one name are hardly more alike than "
            "any two. If equal names are not the same node, only the shares compare."
        )
    edges = [graph.edge_count for graph in graphs]
    if max(edges) > UNEQUAL * min(edges):
        return (
            f"{both} have {edges[0]:,} and {edges[1]:,} edges. "
            "Roles, rises and falls are against the other nodes of the same graph."
        )
    return ""
