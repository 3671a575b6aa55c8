"""A sample of each role's members with their traits, from which rules and names are drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from rolescope.analysis.roles.population import node_modes, role_order
from rolescope.analysis.roles.traits import (
    Trait,
    mean_of_neighbours,
    neighbours,
    trait_values,
    traits_of,
)
from rolescope.core.arrays import Floats, Ints
from rolescope.core.caching import once_per_graph
from rolescope.core.graph import Graph
from rolescope.core.structure import clustering, influence, isolated
from rolescope.methods.embedding import Embedding

EACH_ROLE = 600
MEASURES = ("neighbours", "around", "mode", "say", "density")
"""What the names need besides the traits: the number of neighbours, their mean clustering, the
node's mode, its say in a rank, and the share of its component's pairs of nodes that are linked."""


@dataclass(frozen=True, eq=False)
class Members:
    """Up to 600 members of each role, evenly spread from its largest to its smallest.

    Attributes:
        traits: The traits that all the graphs have.
        values: By the name of a trait or of one of :data:`MEASURES`, each member's value.
        roles: Each member's role, counted from 0.
        weights: How many nodes each stands for.
    """

    traits: dict[str, Trait]
    values: dict[str, np.ndarray]
    roles: Ints
    weights: Floats

    @classmethod
    def of(cls, embeddings: Sequence[Embedding], labels: Ints) -> Self:
        """Sample the embeddings' nodes, whose roles are given one embedding after another."""
        order = np.concatenate([role_order(each.graph)[each.rows] for each in embeddings])
        chosen, weights = [], []
        for role in np.flatnonzero(np.bincount(labels)):
            own = np.flatnonzero(labels == role)
            stride = -(-len(own) // EACH_ROLE)
            chosen.append(own[np.argsort(order[own].round(9))][stride // 2 :: stride])
            weights.append(np.full(len(chosen[-1]), len(own) / len(chosen[-1])))
        positions = np.concatenate(chosen)
        return cls.at(embeddings, positions, np.concatenate(weights), labels[positions])

    @classmethod
    def at(
        cls, embeddings: Sequence[Embedding], positions: Ints, weights: Floats, roles: Ints
    ) -> Self:
        """Return the nodes at these positions, counted through the embeddings in turn."""
        each = [traits_of(embedding) for embedding in embeddings]
        traits = {name: own for name, own in each[0].items() if all(name in to for to in each)}
        parts, start = [], 0
        order = np.argsort(positions)
        for embedding in embeddings:
            inside = positions[order] - start
            rows = embedding.rows[inside[(inside >= 0) & (inside < len(embedding))]]
            known, start = trait_values(embedding), start + len(embedding)
            columns = {name: known[name] for name in traits} | _measures(embedding.graph)
            parts.append({name: column[rows] for name, column in columns.items()})
        values = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        return cls(traits, values, roles[order], weights[order])

    def with_node(self, embedding: Embedding, position: int, role: int) -> Self:
        """Return the sample with one more node at its end, which has no say in any rank."""
        node = self.at([embedding], np.array([position]), np.zeros(1), np.array([role]))
        values = {name: np.append(own, node.values[name]) for name, own in self.values.items()}
        roles, weights = np.append(self.roles, role), np.append(self.weights, 0)
        return replace(self, values=values, roles=roles, weights=weights)

    def rank(self, name: str) -> Floats:
        """Return the share of its mode's nodes that lie below each member, ties counting half."""
        result = np.zeros(len(self.roles))
        for members, say in self._modes:
            result[members] = ranks(self.values[name][members], say)
        return result

    def usual(self, name: str) -> Floats:
        """Return, for each member, the median of its mode."""
        result = np.zeros(len(self.roles))
        for members, say in self._modes:
            own = self.values[name][members]
            result[members] = np.quantile(own, 0.5, weights=say, method="inverted_cdf")
        return result

    def medians(self, values: np.ndarray) -> pd.Series:
        """Return the median of some values in each role that has members."""
        roles = np.unique(self.roles)
        return pd.Series([np.median(values[self.roles == role]) for role in roles], roles)

    def leads(self, ranks: Floats) -> pd.Series:
        """Return how far each role's median rank is from the middle, from -1 to 1.

        The ends are as far as a role of its size can get, so a large role can stand out too.
        """
        medians, shares = self.medians(ranks), self._shares(np.ones(len(ranks)))
        return (2 * medians - 1) / np.maximum(1 - shares[medians.index], 0.01)

    def chances(self, ranks: Floats) -> Floats:
        """Return how often each role's members rank above the other nodes of their mode.

        Ties count half, and a role that has its mode to itself gets a half.
        """
        shares = self._shares(np.ones(len(ranks)))
        return 0.5 + self._shares(ranks - 0.5) / np.maximum(shares * (1 - shares), 1e-9)

    def _shares(self, values: Floats) -> Floats:
        """Return the part that each role adds to its mode's mean of some values."""
        result = np.zeros(self.roles.max() + 1)
        for members, say in self._modes:
            parts = values[members] * say / say.sum()
            result += np.bincount(self.roles[members], parts, len(result))
        return result

    @cached_property
    def _modes(self) -> list[tuple[Ints, Floats]]:
        """Return each mode's members, with their say. Isolated nodes belong to none."""
        modes = np.where(self.values["neighbours"] > 0, self.values["mode"], -1)
        say = self.weights * self.values["say"]
        members = [np.flatnonzero(modes == mode) for mode in np.unique(modes[modes >= 0])]
        return [(own, say[own]) for own in members]


def ranks(values: np.ndarray, weights: Floats) -> Floats:
    """Return the share of the weight on lower values, ties counting half.

    >>> ranks(np.array([5, 1, 5, 9]), np.ones(4)).tolist()
    [0.5, 0.125, 0.5, 0.875]
    """
    single = np.minimum(values, 1e38).astype(np.float32)  # So that rounding noise breaks no tie.
    which = np.unique(single, return_inverse=True)[1]
    shares = np.bincount(which, weights) / weights.sum()
    return (np.cumsum(shares) - shares / 2)[which]


@once_per_graph
def _measures(graph: Graph) -> dict[str, np.ndarray]:
    counts, parts = neighbours(graph), graph.components
    sizes = np.bincount(parts)
    density = (np.bincount(parts, counts) / np.maximum(sizes * (sizes - 1.0), 1))[parts]
    around = mean_of_neighbours(graph, clustering(graph))
    say = np.where(isolated(graph), 0, influence(graph))
    return dict(zip(MEASURES, (counts, around, node_modes(graph)[0], say, density), strict=True))
