"""What finding roles learns, and which graphs it can be carried to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from scipy.spatial.distance import cdist

from rolescope.analysis.roles.naming import with_names
from rolescope.analysis.roles.partition import Partition
from rolescope.analysis.roles.population import Population, node_modes
from rolescope.core import wording
from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.structure import clustering, undirected, unweighted
from rolescope.errors import InputError
from rolescope.methods.base import Method
from rolescope.methods.embedding import Embedding
from rolescope.methods.walking import WalkMethod

COMPUTING = ("exact", "estimate", "probes", "seed", "client")
"""The settings that say how the columns are computed, and leave their meaning alone."""
ROOM = 1.25
"""How much further out than its furthest member a role reaches."""
CLUSTERING_ROOM = 0.35


@dataclass(frozen=True, eq=False, repr=False)
class LearntRoles:
    """A method, the clusters that were found in its embedding, and their names.

    Attributes:
        method: The method, with its settings.
        columns: The names of the method's columns.
        directed: Whether the roles were learnt on a directed graph.
        weighted: Whether they were learnt with weights, or ``None`` if either will do.
        relations: The relations that they were learnt on, if there were several.
        isolated_apart: Whether isolated nodes get a role of their own, after the others.
        directions: What turns the method's columns into the points that were clustered.
        partition: The scaling, axes, centres and ties that give each point its role.
        names: The roles' names, from role 1 on.
        nouns: The noun that each role's own name had, or nothing if that is not known.
        means: Each role's mean point.
        radii: How far from that mean a node may lie and still fit the role.
        clustering: The least and the greatest clustering that fit each role. The columns are
            scaled within a graph, so they alone would hide a clique in a graph that had none.
        notes: The notes of the embedding that the roles were learnt from.
    """

    method: Method
    columns: tuple[str, ...]
    directed: bool
    weighted: bool | None
    relations: tuple[str, ...]
    isolated_apart: bool
    directions: Floats
    partition: Partition
    names: tuple[str, ...]
    nouns: tuple[str, ...]
    means: Floats
    radii: Floats
    clustering: Floats
    notes: list[str]

    @classmethod
    def learn(
        cls,
        embeddings: Sequence[Embedding],
        points: Floats,
        partition: Partition,
        labels: Ints,
        named: tuple[tuple[str, ...], tuple[str, ...]],
    ) -> Self:
        """Return what was learnt from these embeddings, along the directions of the largest."""
        largest, count = max(embeddings, key=len), len(partition.modes)
        linked = np.concatenate([clustering(each.graph)[each.rows] for each in embeddings])
        means, radii, ranges = np.zeros((count, points.shape[1])), np.zeros(count), []
        for role in range(count):
            members, own = points[labels == role], linked[labels == role]
            means[role] = members.mean(axis=0)
            radii[role] = ROOM * cdist(members, means[[role]]).max()
            ranges.append([own.min() - CLUSTERING_ROOM, own.max() + CLUSTERING_ROOM])
        least = max(cdist(means, means).max() / 2, 1e-6)  # Identical nodes have no extent.
        method, weighted = largest.method, any(each.graph.has_weights for each in embeddings)
        return cls(
            method,
            columns_of(largest),
            largest.graph.directed,
            weighted if method.uses_weights else None,
            relations_of(largest.graph, method),
            True,
            largest.directions,
            partition,
            *named,
            means,
            np.maximum(radii, least),
            np.array(ranges),
            largest.notes,
        )

    @property
    def count(self) -> int:
        """The number of roles, without that of isolated nodes."""
        return len(self.partition.modes)

    def renamed(self, names: Mapping[int, str]) -> Self:
        """Return a copy with new names for some roles, which are counted from 1."""
        return replace(self, names=with_names(self.names, names))

    def method_with(self, **settings: Any) -> Method:
        """Return the method with these settings. ``exact`` and ``estimate`` replace each other."""
        method = self.method
        if isinstance(method, WalkMethod) and settings.keys() & {"exact", "estimate"}:
            method = replace(method.estimating(False), exact=False)
        return method.with_params(**settings)

    def uses(self, method: Method) -> bool:
        """Return whether a method's columns mean what they did when these roles were learnt."""
        return _meaning(method) == _meaning(self.method)

    def as_learnt(self, graph: Graph) -> Graph:
        """Return the graph without what these roles know nothing of, and with a note on that."""
        notes = []
        if relations_of(graph, self.method) and not self.relations:
            graph = graph.with_matrices(graph.adjacency, {})
            notes.append(
                "The relations are merged, since the roles were learnt on one kind of tie."
            )
        if graph.directed and not self.directed:
            graph = undirected(graph)
            notes.append(
                "Direction is ignored, since the roles were learnt on an undirected graph."
            )
        if graph.weighted and self.weighted is False:
            graph = unweighted(graph)
            notes.append("Weights are ignored, since the roles were learnt without them.")
        if self.relations and set(self.relations) == set(graph.relations):
            matrices = {name: graph.relations[name].adjacency for name in self.relations}
            graph = graph.with_matrices(graph.adjacency, matrices)
        return replace(graph, notes=[*graph.notes, *notes]) if notes else graph

    def check(self, graph: Graph, method: Method | None = None) -> None:
        """Refuse a graph, or a method, that these roles cannot be carried to."""
        self.method.check_comparable()
        weighted = graph.has_weights if self.weighted else graph.weighted
        kinds = [
            (_DIRECTION[self.directed], _DIRECTION[graph.directed]),
            (_WEIGHTS[weighted if self.weighted is None else self.weighted], _WEIGHTS[weighted]),
            (_with_relations(self.relations), _with_relations(relations_of(graph, self.method))),
        ]
        for learnt, given in kinds:
            if learnt != given:
                raise InputError(
                    f"These roles were learnt on {learnt}, and this is {given}. "
                    f"Read it as {learnt}, or use roles from a graph of its kind."
                )
        modes = tuple(self.partition.clusters)
        if len(modes) > 1 and node_modes(graph)[1] != modes:
            raise InputError(
                f"These roles are for a two-mode network of {wording.some(modes)} nodes. "
                "Give the graph an attribute 'mode' with those values."
            )
        if method and not self.uses(method):
            raise InputError(
                f"These roles were learnt with {self.method.label}, so they cannot be applied with "
                f"{method.label}. Leave the method and its settings to the model."
            )

    def population_of(self, embedding: Embedding) -> Population:
        """Return an embedding's nodes as :attr:`partition` sees them."""
        same = len(embedding.directions) == len(self.directions)
        if not same or columns_of(embedding) != self.columns:
            raise InputError(
                f"These roles were learnt from other columns than {self.method.name} gives here. "
                "Find the roles again, and save them anew."
            )
        return Population.of(embedding, self.directions, isolated_apart=self.isolated_apart)

    def fits(self, points: Floats, clustering: Floats, labels: Ints) -> Bools:
        """Return whether each point lies within the reach of the role that it was given."""
        roles = np.minimum(labels, self.count - 1)
        near = cdist(points, self.means)[np.arange(len(roles)), roles] <= self.radii[roles]
        least, greatest = self.clustering[roles].T
        return (labels == self.count) | (near & (least <= clustering) & (clustering <= greatest))


_DIRECTION = {True: "a directed graph", False: "an undirected graph"}
_WEIGHTS = {True: "a graph with weights", False: "a graph without weights"}


def _with_relations(names: tuple[str, ...]) -> str:
    listed = wording.some(names, len(names))
    return f"a graph with the relations {listed}" if names else "a graph with one kind of tie"


def relations_of(graph: Graph, method: Method) -> tuple[str, ...]:
    """Return the relations that a method tells apart in a graph."""
    return tuple(graph.several_relations) if method.uses_relations else ()


def columns_of(embedding: Embedding) -> tuple[str, ...]:
    """Return the names of an embedding's columns."""
    return tuple(embedding.method.column_names(embedding.graph, embedding.values.shape[1]))


def _meaning(method: Method) -> tuple[str, dict[str, Any]]:
    return method.name, {k: v for k, v in method.get_params().items() if k not in COMPUTING}
