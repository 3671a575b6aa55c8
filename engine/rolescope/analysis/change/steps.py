"""What happened from one graph to the next."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from rolescope.analysis.change.edges import degree_shifts, on_nodes, rewiring, strength_shifts
from rolescope.analysis.change.moved import describe_moves
from rolescope.analysis.change.noise import Noise, names_mean_little, point_shifts
from rolescope.analysis.roles.report import RoleReport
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


@dataclass(frozen=True, eq=False)
class Step:
    """Two consecutive graphs, and how the nodes that they share moved. Roles play no part.

    Attributes:
        before: The name of the first graph.
        after: The name of the second.
        moves: Each shared node's ``score``, ``changed``, ``impact``, ``trend`` and ``moved``.
        turnover: The ``score`` and ``impact`` of each node that is in one graph only.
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
        scores = np.abs(degree_shifts(*degrees)) * (len(shared) > 0)
        turnover = _scored(scores, degrees, everyone)[["score", "impact"]].iloc[len(shared) :]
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
        placed = point_shifts(before, after, noise, _covariance(np.vstack(points)))
        placed = np.minimum(placed, rewiring(*matrices, first.graph.directed)[rows])
        moves = _scored(np.abs([placed, *sizes.values()]).max(axis=0), degrees, shared)
        if (changed := moves.changed.to_numpy()).any():
            both_have = traits_of(second.graph).keys() | sizes
            told = [name for name in node_traits(first.graph) if name in both_have]
            old, new = (node_traits(graph).loc[shared, told] for graph in graphs)
            moves.loc[changed, ["trend", "moved"]] = describe_moves(old, new, noise, sizes, changed)
        kept = matrices[0].multiply(matrices[1]).nnz / min(each.nnz for each in matrices)
        return cls(*names, moves, turnover, _warning(both, graphs, before, after, kept))

    def table(self, first: RoleReport, second: RoleReport, sizes: Floats) -> pd.DataFrame:
        """Return this step's rows of :attr:`.RoleComparison.changes`, the highest score first.

        Nobody ``fell`` into a role of larger nodes, or ``rose`` into one of smaller: that is
        ``shifted``, unless the strength moved and the degree did not. ``sizes`` has each role's
        median degree and strength.
        """
        old, new = (each.codes[each.graph.rows(self.moves.index)] for each in (first, second))
        names = pd.Index(first.names)
        roles = {"role before": old + 1, "role after": new + 1}
        roles |= {"name before": names.take(old), "name after": names.take(new)}
        table = self.moves.assign(**roles).reset_index()
        growth = np.sign(sizes[new] - sizes[old]).mean(axis=1)
        against = table.trend.map({"rose": -1, "fell": 1}) == growth
        table.loc[against & ~table.moved.str.startswith("strength"), "trend"] = "shifted"
        table.insert(1, "before", [self.before] * len(table))
        table.insert(2, "after", [self.after] * len(table))
        return table.sort_values("score", ascending=False, kind="stable")


def _scored(scores: Floats, degrees: Ints, nodes: pd.Index) -> pd.DataFrame:
    """Return a table of moves. The impact is the larger degree, less the share due to noise."""
    impact = degrees.max(axis=0) * (1 - 1 / np.maximum(scores, 1))
    return pd.DataFrame(UNMOVED | {"score": scores, "changed": scores > 1, "impact": impact}, nodes)


def _covariance(points: Floats) -> Floats:
    centred = points - points.mean(axis=0)
    return centred.T @ centred / len(points)


def _warning(
    both: str, graphs: tuple[Graph, Graph], before: Floats, after: Floats, kept: float
) -> str:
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
