"""The two results that lead to each other: a graph's roles, and the model that carries them on."""

import os
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import IO, Any, Self

import pandas as pd

from rolescope.analysis.roles.agreement import AttributeTest, agreement_with, cross_table
from rolescope.analysis.roles.evidence import Evidence, gather_evidence
from rolescope.analysis.roles.explanation import Explanation, Pair, compare, explain
from rolescope.analysis.roles.learnt import LearntRoles
from rolescope.analysis.roles.model_file import model_text, read_learnt
from rolescope.analysis.roles.naming import with_names
from rolescope.analysis.roles.tables import RoleTables
from rolescope.core import wording
from rolescope.core.notes import with_notes
from rolescope.core.progress import Progress, silent
from rolescope.core.result import Result
from rolescope.io.convert import GraphLike, as_graph
from rolescope.io.write.files import Destination, format_of, write_bytes
from rolescope.methods.embedding import Embedding


@dataclass(frozen=True, eq=False, repr=False)
class RoleReport(RoleTables, Result):
    """The roles of a graph, as :func:`rolescope.find_roles` returns them.

    Start with :attr:`cards`, a row for each role, and :attr:`table`, a row for each node. Tables
    count roles from 1, and are made when they are first read.

    Attributes:
        embedding: The method's numbers for each node, which the roles were drawn from.
        applied: The model that gave these roles, or ``None`` if they were found on this graph.
    """

    drawn_by = "role_figure"

    applied: "RoleModel | None" = None

    def __repr__(self) -> str:
        counts = wording.count(self.count, "role"), wording.count(len(self.embedding), "node")
        return f"RoleReport({' of '.join(counts)}, {self.embedding.method.label}, {self.basis})"

    @property
    def table(self) -> pd.DataFrame:
        """The main table: :attr:`nodes`."""
        return self.nodes

    def _preview(self) -> pd.DataFrame:
        return self.cards[["name", "nodes", "description", "rule", "typical node"]]

    @cached_property
    def model(self) -> "RoleModel":
        """What was learnt, to save or to apply to another graph."""
        named = self.names, self.nouns
        if self.applied is None:
            points = self.population.points
            return RoleModel.learn([self.embedding], points, self.partition, self.own, named)
        if self.given_names:
            return replace(self.applied, names=self.names, nouns=self.nouns)
        return self.applied

    def renamed(self, names: Mapping[int, str]) -> Self:
        """Return the report with new names for some roles, as in ``{1: "leader"}``."""
        result = replace(self, given_names=with_names(self.names, names))
        unnamed = {"distances", "fits", "confidence", "suggested", "typical", "rules"}
        unnamed |= {"trait_sample", "_named"}
        vars(result).update({key: made for key, made in vars(self).items() if key in unnamed})
        return result

    def explain(self, node: Hashable) -> Explanation:
        """Say which traits put a node in its role, and which role is next nearest."""
        return explain(self, node)

    def compare(self, first: Hashable, second: Hashable) -> Pair:
        """Say how far apart two nodes lie, what their roles are, and which traits differ."""
        return compare(self, first, second)

    def evidence(self, *, progress: Progress = silent) -> Evidence:
        """Test the roles on thinned and rewired copies of the graph. That takes 15 embeddings."""
        return gather_evidence(self, progress)

    def against(self, attribute: str = "label") -> pd.DataFrame:
        """Return how many nodes of each role have each value of a node attribute."""
        return cross_table(self, attribute)

    def test(
        self, attribute: str | pd.Series = "label", *, numeric: bool | None = None, seed: int = 0
    ) -> AttributeTest:
        """Test whether the roles agree with something that is known of the nodes.

        Args:
            attribute: The name of a node attribute, or values indexed by node.
            numeric: Whether the values are amounts rather than classes. By default they are if
                they are numbers, more than 12 differ, and the attribute is not called ``label``.
            seed: The seed of the shuffles behind the p-value.
        """
        return agreement_with(self, attribute, numeric, seed)


@dataclass(frozen=True, eq=False, repr=False)
class RoleModel(LearntRoles, Result):
    """Roles that were learnt on one graph, ready to be given to the nodes of another.

    Get one from ``roles.model`` or :func:`rolescope.read_role_model`.

    Attributes:
        names: Each role's name, from role 1 on.
        method: The method, with its settings.
        directed: Whether the roles were learnt on a directed graph.
        weighted: Whether they were learnt with weights, or ``None`` if either will do.
        relations: The relations that they were learnt on, if there were several.
    """

    drawn_by = "model_figure"

    def __repr__(self) -> str:
        kind = "directed" if self.directed else "undirected"
        return f"RoleModel({wording.count(self.count, 'role')}, {self.method.label}, {kind})"

    @property
    def table(self) -> pd.DataFrame:
        """Each role's name."""
        roles = pd.RangeIndex(1, len(self.names) + 1, name="role")
        return with_notes(pd.DataFrame({"name": self.names}, roles), self.notes)

    def apply(
        self, graph: GraphLike, *, progress: Progress = silent, **settings: Any
    ) -> RoleReport:
        """Give these roles, with their numbers and names, to the nodes of a graph.

        Every node gets its nearest role. One that lies well outside that role as it was learnt
        has ``fits`` false in the report's ``nodes``. Direction, weights and relations that the
        roles were learnt without are ignored, with a note. A graph that lacks one that they were
        learnt with is refused.

        Args:
            graph: A graph of any size, or anything that converts to one.
            progress: Called with the share of the work that is done.
            **settings: How to compute: ``exact``, ``estimate``, ``probes``, ``seed``, ``client``.

        >>> import networkx as nx, rolescope as rs
        >>> rs.find_roles(nx.star_graph(9)).model.apply(nx.star_graph(12)).cards.nodes.tolist()
        [1, 12]
        """
        graph, method = self.as_learnt(as_graph(graph)), self.method_with(**settings)
        self.check(graph, method)
        return self.assign(method.embed(graph, progress=progress))

    def assign(self, embedding: Embedding) -> RoleReport:
        """Give these roles to the nodes of an embedding by :attr:`method`. See :meth:`apply`."""
        self.check(embedding.graph, embedding.method)
        nodes = self.population_of(embedding)
        own = self.partition.assign(nodes)
        return RoleReport(embedding, nodes, self.partition, own, self.count, self)

    def to_json(self) -> str:
        """Return the text that :meth:`save` writes."""
        return model_text(self)

    def save(self, path: Destination) -> None:
        """Save as a .json file, whole or not at all. :func:`rolescope.read_role_model` reads it."""
        format_of(path, ["json"])
        write_bytes(self.to_json().encode(), path)


def read_role_model(source: str | os.PathLike[str] | bytes | IO[bytes]) -> RoleModel:
    """Read roles that ``model.save`` wrote, in any release. Nothing in the file is run as code.

    Args:
        source: The file's path, its bytes, or an open file.
    """
    return RoleModel(**vars(read_learnt(source)))
