"""Which node has which role, and by what margin: the part of a report that needs no words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rolescope.analysis.roles.learnt import LearntRoles
from rolescope.analysis.roles.partition import Partition, Search
from rolescope.analysis.roles.population import Population
from rolescope.analysis.roles.suggestion import suggest_counts
from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.structure import clustering
from rolescope.methods.embedding import Embedding


@dataclass(frozen=True, eq=False, repr=False)
class Assignment:
    """The roles of an embedding's nodes.

    Attributes:
        embedding: What the roles were drawn from.
        population: Its nodes, as the partition sees them.
        partition: The rule that gives them their roles.
        own: The role of each embedded node, counted from 0.
        known_suggestion: :attr:`suggested`, or 0 if that has not been worked out.
        applied: The model that the roles come from, unless they were found on this graph alone.
    """

    embedding: Embedding
    population: Population
    partition: Partition
    own: Ints
    known_suggestion: int
    applied: LearntRoles | None = None

    @property
    def graph(self) -> Graph:
        """The graph whose nodes have these roles."""
        return self.embedding.graph

    @property
    def basis(self) -> str:
        """Whether the embedding is ``exact``, ``estimated`` or ``sampled``."""
        return self.embedding.basis

    @property
    def count(self) -> int:
        """The number of roles. That of any isolated nodes comes after these, and is not counted."""
        return len(self.partition.modes)

    @cached_property
    def suggested(self) -> int:
        """The number of roles that is chosen when none is asked for."""
        return self.known_suggestion or suggest_counts(Search(self.population), [self.embedding])[0]

    @property
    def labels(self) -> Ints:
        """Each node's role in the graph's order, numbered as in the tables, or 0 if it has none."""
        return self.codes + 1

    @cached_property
    def codes(self) -> Ints:
        """The same less 1, as positions in a list of the roles."""
        result = np.full(len(self.graph), -1)
        result[self.embedding.rows] = self.own
        return result

    @cached_property
    def distances(self) -> Floats:
        """The distance from each embedded node to each role that is counted."""
        return self.partition.distances(self.population)

    @cached_property
    def next_roles(self) -> Ints:
        """Each embedded node's next nearest role, counted from 0, or -1 if there is none."""
        others = np.where(np.arange(self.count) == self.own[:, None], np.inf, self.distances)
        return np.where(np.isfinite(others).any(axis=1), others.argmin(axis=1), -1)

    @cached_property
    def fits(self) -> Bools:
        """Whether each embedded node fits its role, as all do on the graph that gave the roles."""
        if not self.applied:
            return np.ones(len(self.embedding), bool)
        linked = clustering(self.graph)[self.embedding.rows]
        return self.applied.fits(self.population.points, linked, self.own)

    def population_of(self, other: Embedding) -> Population:
        """Return the nodes of another embedding by the same method, as the partition sees them."""
        if self.applied:
            return self.applied.population_of(other)
        return Population.of(other, self.embedding.directions)
