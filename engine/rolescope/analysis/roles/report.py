"""What the roles are: a card for each, how they connect, and how they meet known labels."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from rolescope.analysis.roles.confidence import confidence
from rolescope.analysis.roles.evidence import Evidence, gather_evidence
from rolescope.analysis.roles.explanation import Explanation, explain
from rolescope.analysis.roles.model import RoleModel
from rolescope.analysis.roles.naming import (
    describe_nodes,
    describe_roles,
    misnamed,
    name_roles,
    with_names,
)
from rolescope.analysis.roles.partition import Partition
from rolescope.analysis.roles.traits import node_modes, node_traits, trait_spread
from rolescope.core import wording
from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.limits import MAX_CLASSES, check_limit
from rolescope.core.notes import merge_notes, with_notes
from rolescope.core.progress import Progress, silent
from rolescope.core.result import Result
from rolescope.core.structure import clustering
from rolescope.errors import InputError
from rolescope.methods.embedding import Embedding


def labels_by_row(embedding: Embedding, labels: Ints) -> Ints:
    """Spread the embedded nodes' labels over all rows of the graph, with -1 for the rest."""
    result = np.full(len(embedding.graph), -1)
    result[embedding.rows] = labels
    return result


@dataclass(frozen=True, eq=False, repr=False)
class RoleReport(Result):
    """The roles of a graph. Tables count roles from 1, and are made when they are first read.

    Attributes:
        embedding: What the roles were drawn from.
        labels: The role of every row of the graph, counted from 0, or -1 if it was not embedded.
        partition: The rule that gave those.
        suggested: The number of roles that is chosen when none is asked for.
        applied: The model that the roles come from, unless they were found on this graph alone.
        given_names: Names that replace the usual ones.
    """

    drawn_by = "role_figure"

    embedding: Embedding
    labels: Ints
    partition: Partition
    suggested: int
    applied: RoleModel | None = None
    given_names: tuple[str, ...] = ()

    def __repr__(self) -> str:
        counts = wording.count(self.count, "role"), wording.count(len(self.embedding), "node")
        return f"RoleReport({' of '.join(counts)}, {self.embedding.method.label}, {self.basis})"

    @property
    def table(self) -> pd.DataFrame:
        """The main table: :attr:`nodes`."""
        return self.nodes

    def _preview(self) -> pd.DataFrame:
        return self.cards[["name", "nodes", "description", "typical node"]]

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
        """The number of roles."""
        return len(self.partition.modes)

    @cached_property
    def notes(self) -> list[str]:
        """What was assumed, ignored or estimated, and how well carried roles suit this graph."""
        strangers = wording.count(int((~self.fits).sum()), "node")
        note = f"No role fits {strangers}: each has its nearest role, and 'fits' is false."
        doubts = [note] * (not self.fits.all()) + [self.name_doubt] * bool(self.name_doubt)
        return merge_notes(self.embedding.notes, doubts)

    @cached_property
    def name_doubt(self) -> str:
        """A warning if names that come from another graph are plainly false of some nodes here."""
        if not self.applied or not (wrong := misnamed(self.graph, self.labels, self.names)).any():
            return ""
        nouns = {self.names[role].partition(", ")[0]: 0 for role in np.unique(self.labels[wrong])}
        return (
            "The names describe the graph that the roles were learnt on. Here they are untrue of "
            f"{wording.count(int(wrong.sum()), 'node')}, named {wording.some(list(nouns))}."
        )

    @cached_property
    def names(self) -> tuple[str, ...]:
        """A short name for each role, from role 1 on."""
        if known := self.given_names or (self.applied and self.applied.names):
            return known
        return tuple(name_roles([self.graph], [self.labels], self.partition.modes))

    @cached_property
    def model(self) -> RoleModel:
        """What was learnt, to save or to apply to another graph."""
        if self.applied:
            return replace(self.applied, names=self.names) if self.given_names else self.applied
        return RoleModel.learn(
            self.embedding, self.partition, self.names, self.points, self._clustering, self._own
        )

    @property
    def traits(self) -> pd.DataFrame:
        """Every node's degree, clustering and so on. See :func:`.traits.node_traits`."""
        return with_notes(node_traits(self.graph), self.graph.notes)

    @cached_property
    def points(self) -> Floats:
        """The embedded nodes along the model's directions."""
        if self.applied:
            return self.embedding.along(self.applied.directions)
        return self.embedding.coordinates

    @cached_property
    def distances(self) -> Floats:
        """The distance from each embedded node to each role."""
        return self.partition.distances(self.points, node_modes(self.graph)[0][self.embedding.rows])

    @cached_property
    def next_labels(self) -> Ints:
        """Each embedded node's next nearest role, counted from 0, or -1 if there is none."""
        others = np.where(np.arange(self.count) == self._own[:, None], np.inf, self.distances)
        return np.where(np.isfinite(others).any(axis=1), others.argmin(axis=1), -1)

    @cached_property
    def fits(self) -> Bools:
        """Whether each embedded node fits its role, as all do on the graph that gave the roles."""
        if self.applied:
            return self.applied.fits(self.points, self._clustering, self._own)
        return np.ones(len(self.embedding), bool)

    @cached_property
    def confidence(self) -> Floats:
        """Each embedded node's chance of keeping its role when 5 % of the edges go."""
        return confidence(self)

    @cached_property
    def nodes(self) -> pd.DataFrame:
        """Each node's role and its name, then the node's own description and traits."""
        rows = self.embedding.rows
        own = {
            "role": self._own + 1,
            "name": pd.Index(self.names).take(self._own),
            "confidence": self.confidence,
            "fits": self.fits,
            "next role": pd.arrays.IntegerArray(self.next_labels + 1, self.next_labels < 0),
            "description": describe_nodes(self.graph, rows),
        }
        traits = {name: column.to_numpy()[rows] for name, column in self.traits.items()}
        return with_notes(pd.DataFrame(own | traits, self.embedding.names), self.notes)

    @property
    def attributes(self) -> pd.DataFrame:
        """The columns of :attr:`nodes` that are saved with a graph, as in ``role name``."""
        columns = ["role", "name", "confidence", "description", *["fits"] * bool(self.applied)]
        return self.nodes[columns].rename(columns={name: f"role {name}" for name in columns[1:]})

    @cached_property
    def typical(self) -> Ints:
        """The row of each role's member that is nearest to its centre, or -1 if it has none."""
        gaps = np.where(np.arange(self.count) == self._own[:, None], self.distances, np.inf)
        return np.where(self._sizes > 0, self.embedding.rows[gaps.argmin(axis=0)], -1)

    @cached_property
    def cards(self) -> pd.DataFrame:
        """Each role's name, size, description, typical node and median traits."""
        own = {
            "name": self.names,
            "nodes": self._sizes,
            "description": describe_roles(self.graph, self.labels, self.count),
            "typical node": [self.graph.nodes[row] if row >= 0 else None for row in self.typical],
        }
        medians = self.spread["median"].unstack()[self.traits.columns].rename_axis(columns=None)
        return with_notes(pd.DataFrame(own, self._roles).join(medians), self.notes)

    @cached_property
    def spread(self) -> pd.DataFrame:
        """By role and trait: the least, the median, the greatest, and percentiles between."""
        table = trait_spread(self.graph, self.labels, self.count)
        return with_notes(table, self.notes)

    @cached_property
    def connections(self) -> pd.DataFrame:
        """How many edges run from each role to each. Undirected, the table is symmetric."""
        starts, ends = (self.labels[rows] for rows in self.graph.edges()[:2])
        count, known = self.count, (starts >= 0) & (ends >= 0)
        edges = np.bincount((starts * count + ends)[known], minlength=count**2).reshape(count, -1)
        if not self.graph.directed:
            edges = edges + edges.T - np.diag(edges.diagonal())
        table = pd.DataFrame(edges, self._roles, self._roles.rename("to role"))
        return with_notes(table, self.notes)

    def against(self, attribute: str = "label") -> pd.DataFrame:
        """Return how many nodes of each role have each value of a node attribute."""
        if attribute not in self.graph.attributes:
            known = ", ".join(map(str, self.graph.attributes.columns)) or "none"
            raise InputError(f"The graph has no attribute {attribute!r}. It has: {known}.")
        values = self.graph.attributes[attribute][self.labels >= 0]
        remedy = "Choose an attribute that groups nodes."
        check_limit(f"The number of values of {attribute!r}", values.nunique(), MAX_CLASSES, remedy)
        table = pd.crosstab(self.labels[self.labels >= 0] + 1, values)
        return with_notes(table.reindex(self._roles, fill_value=0), self.notes)

    def renamed(self, names: Mapping[int, str]) -> Self:
        """Return the report with new names for some roles, as in ``{1: "leader"}``."""
        result = replace(self, given_names=with_names(self.names, names))
        unnamed = {"points", "distances", "next_labels", "fits", "confidence", "typical"}
        vars(result).update({key: made for key, made in vars(self).items() if key in unnamed})
        return result

    def explain(self, node: Hashable) -> Explanation:
        """Say which traits put a node in its role, and which role is next nearest."""
        return explain(self, node)

    def evidence(self, *, progress: Progress = silent) -> Evidence:
        """Test the roles on thinned and rewired copies of the graph. That takes 15 embeddings."""
        return gather_evidence(self, progress)

    @cached_property
    def _own(self) -> Ints:
        return self.labels[self.embedding.rows]

    @property
    def _clustering(self) -> Floats:
        return clustering(self.graph)[self.embedding.rows]

    @cached_property
    def _sizes(self) -> Ints:
        return np.bincount(self._own, minlength=self.count)

    @property
    def _roles(self) -> pd.Index:
        return pd.RangeIndex(1, self.count + 1, name="role")
