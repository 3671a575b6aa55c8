"""Roles that were learnt on one graph, ready to be given to the nodes of another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from rolescope.analysis.roles.naming import with_names
from rolescope.analysis.roles.partition import Partition
from rolescope.analysis.roles.traits import node_modes
from rolescope.core import wording
from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.notes import with_notes
from rolescope.core.progress import Progress, silent
from rolescope.core.result import Result
from rolescope.core.structure import undirected
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph
from rolescope.io.write.files import Destination, format_of, write_bytes
from rolescope.methods.base import Method
from rolescope.methods.embedding import Embedding
from rolescope.methods.walking import PROBES

if TYPE_CHECKING:
    from rolescope.analysis.roles.report import RoleReport

COMPUTING = ("exact", "estimate", "probes", "seed", "client")
"""The settings that say how the columns are computed, and leave their meaning alone."""
ROOM = 1.25
"""How much further out than its furthest member a role reaches."""
CLUSTERING_ROOM = 0.35
_KINDS = {True: "a directed graph", False: "an undirected graph"}


@dataclass(frozen=True, eq=False, repr=False)
class RoleModel(Result):
    """A method, the clusters that were found in its embedding, and their names.

    Attributes:
        method: The method, with its settings.
        columns: The names of the method's columns.
        directed: Whether the roles were learnt on a directed graph.
        directions: What turns the method's columns into the points that were clustered.
        partition: The scaling, axes and centres that give each point its role.
        names: The roles' names, from role 1 on.
        means: Each role's mean point.
        radii: How far from that mean a node may lie and still fit the role.
        clustering: The least and the greatest clustering that fit each role. The columns are
            scaled within a graph, so they alone would hide a clique in a graph that had none.
        notes: The notes of the embedding that the roles were learnt from.
    """

    drawn_by = "model_figure"

    method: Method
    columns: tuple[str, ...]
    directed: bool
    directions: Floats
    partition: Partition
    names: tuple[str, ...]
    means: Floats
    radii: Floats
    clustering: Floats
    notes: tuple[str, ...] = ()

    @classmethod
    def learn(
        cls,
        embedding: Embedding,
        partition: Partition,
        names: Sequence[str],
        points: Floats,
        clustering: Floats,
        labels: Ints,
    ) -> Self:
        """Return the model of these clustered ``points``, which lie along the embedding's axes."""
        means, radii = np.zeros((len(names), points.shape[1])), np.zeros(len(names))
        ranges = np.zeros((len(names), 2))
        for role in range(len(names)):
            members = points[labels == role]
            means[role] = members.mean(axis=0)
            radii[role] = ROOM * cdist(members, means[[role]]).max()
            own = clustering[labels == role]
            ranges[role] = own.min() - CLUSTERING_ROOM, own.max() + CLUSTERING_ROOM
        gaps = cdist(means, means)
        least = max(gaps.max() / 2, 1e-6)  # A role of identical nodes has no extent of its own.
        return cls(
            embedding.method,
            _columns(embedding),
            embedding.graph.directed,
            embedding.directions,
            partition,
            tuple(names),
            means,
            np.maximum(radii, least),
            ranges,
            tuple(embedding.notes),
        )

    def __repr__(self) -> str:
        kind = "directed" if self.directed else "undirected"
        return f"RoleModel({wording.count(self.count, 'role')}, {self.method.label}, {kind})"

    @property
    def table(self) -> pd.DataFrame:
        """Each role's name."""
        roles = pd.RangeIndex(1, self.count + 1, name="role")
        return with_notes(pd.DataFrame({"name": self.names}, roles), self.notes)

    @property
    def count(self) -> int:
        """The number of roles."""
        return len(self.names)

    def apply(
        self, graph: GraphLike, *, progress: Progress = silent, **settings: Any
    ) -> "RoleReport":
        """Give these roles, with their numbers and names, to the nodes of a graph.

        Every node gets its nearest role. One that lies well outside that role as it was learnt
        has ``fits`` false in the report's ``nodes``. Roles from an undirected graph ignore the
        direction of a directed one.

        Args:
            graph: A graph of any size, or anything that converts to one.
            progress: Called with the share of the work that is done.
            **settings: How to compute: ``exact``, ``estimate``, ``probes``, ``seed``, ``client``.

        >>> import networkx as nx, rolescope as rs
        >>> rs.find_roles(nx.star_graph(9)).model.apply(nx.star_graph(12)).cards.nodes.tolist()
        [1, 12]
        """
        graph, method = as_graph(graph), self.method_with(**settings)
        if graph.directed and not self.directed:
            note = "Direction is ignored, since the roles were learnt on an undirected graph."
            graph = replace(undirected(graph), notes=[*graph.notes, note])
        self.check(graph, method)
        return self.assign(method.embed(graph, progress=progress))

    def method_with(self, **settings: Any) -> Method:
        """Return the method with these settings. ``exact`` and ``estimate`` replace each other."""
        if settings.keys() & {"exact", "estimate"}:
            settings = {"exact": False, "estimate": False, "probes": PROBES} | settings
        return self.method.with_params(**settings)

    def assign(self, embedding: Embedding) -> "RoleReport":
        """Give these roles to the nodes of an embedding by :attr:`method`. See :meth:`apply`."""
        from rolescope.analysis.roles.report import RoleReport, labels_by_row

        self.check(embedding.graph, embedding.method)
        if _columns(embedding) != self.columns or len(embedding.directions) != len(self.directions):
            raise InputError(
                f"These roles were learnt from other columns than {self.method.name} gives here. "
                "Find the roles again, and save them anew."
            )
        modes = node_modes(embedding.graph)[0][embedding.rows]
        labels = self.partition.distances(embedding.along(self.directions), modes).argmin(axis=1)
        by_row = labels_by_row(embedding, labels)
        return RoleReport(embedding, by_row, self.partition, self.count, self)

    def check(self, graph: Graph, method: Method | None = None) -> None:
        """Refuse a graph, or a method, that these roles cannot be carried to."""
        self.method.check_comparable()
        if graph.directed != self.directed:
            learnt, given = (_KINDS[each.directed] for each in (self, graph))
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

    def uses(self, method: Method) -> bool:
        """Return whether a method's columns mean what they did when these roles were learnt."""
        return _meaning(method) == _meaning(self.method)

    def fits(self, points: Floats, clustering: Floats, labels: Ints) -> Bools:
        """Return whether each point lies within the reach of the role that it was given."""
        near = cdist(points, self.means)[np.arange(len(labels)), labels] <= self.radii[labels]
        least, greatest = self.clustering[labels].T
        return near & (least <= clustering) & (clustering <= greatest)

    def renamed(self, names: Mapping[int, str]) -> Self:
        """Return a copy with new names for some roles, which are counted from 1."""
        return replace(self, names=with_names(self.names, names))

    def to_json(self) -> str:
        """Return the text that :meth:`save` writes."""
        from rolescope.analysis.roles.model_file import model_text

        return model_text(self)

    def save(self, path: Destination) -> None:
        """Save as a .json file, whole or not at all. :func:`rolescope.read_role_model` reads it."""
        format_of(path, ["json"])
        write_bytes(self.to_json().encode(), path)


def _columns(embedding: Embedding) -> tuple[str, ...]:
    return tuple(embedding.method.column_names(embedding.graph, embedding.values.shape[1]))


def _meaning(method: Method) -> tuple[str, dict[str, Any]]:
    return method.name, {k: v for k, v in method.get_params().items() if k not in COMPUTING}
