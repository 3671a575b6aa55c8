"""Who bridges the groups? The result, and its tables."""

import textwrap
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse

from rolescope.analysis.attributes import ByNode, known_values
from rolescope.analysis.groups import plane
from rolescope.analysis.groups.brokerage import KINDS, brokerage_counts, chance_shares
from rolescope.analysis.groups.communities import find_communities
from rolescope.core.arrays import Ints
from rolescope.core.graph import Graph
from rolescope.core.limits import check_choice, check_seed
from rolescope.core.notes import Routine, merge_notes, with_notes
from rolescope.core.result import Result
from rolescope.core.wording import count, quote
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph

Groups: TypeAlias = ByNode | None
NO_GROUP = "no group"
WEAK_MODULARITY = 0.2
DIRECTIONS = {"both": "In and out", "out": "Outgoing", "in": "Incoming"}


@dataclass(frozen=True)
class _Grouping:
    """The ``rows`` that have a group, and the ``links`` among them. Code 0 is the largest group.

    ``members`` has a one in the column of each node's group, and ``ties`` the weight of its ties
    to each group.
    """

    rows: Ints
    codes: Ints
    names: pd.Index
    links: sparse.csr_array
    members: sparse.csr_array
    ties: sparse.csr_array

    @classmethod
    def of(cls, graph: Graph, groups: pd.Series, direction: str) -> Self:
        rows, (codes, names) = np.flatnonzero(groups.notna()), pd.factorize(groups.dropna())
        order = np.lexsort((names.astype(str), -np.bincount(codes)))
        codes = np.argsort(order)[codes]
        links = graph.adjacency[rows][:, rows]
        links = links - sparse.diags_array(links.diagonal())
        members = sparse.eye_array(len(names), format="csr")[codes]
        sides = {"out": [links], "in": [links.T], "both": [links, links.T]}
        ties = sum(side @ members for side in sides[direction if graph.directed else "out"])
        return cls(rows, codes, names[order], links, members, sparse.csr_array(ties))


@dataclass(frozen=True, eq=False, repr=False)
class GroupRoles(Result):
    """Each node's place within its group and between groups.

    Attributes:
        graph: The graph.
        groups: Each node's group, named after where the groups came from.
        direction: Which of a directed graph's edges are a node's ties.
        table: By node: its ``group``; its ``within``-group degree and ``participation``, and the
            ``name`` of their region; and the pairs that it brokers as ``coordinator``,
            ``gatekeeper``, ``representative``, ``consultant`` and ``liaison``.
    """

    graph: Graph
    groups: pd.Series
    direction: str
    table: pd.DataFrame
    _grouping: _Grouping

    drawn_by = "group_figure"

    def __repr__(self) -> str:
        sizes = f"{count(len(self.graph), 'node')} in {count(self.groups.nunique(), 'group')}"
        return f"GroupRoles({sizes}, by {quote(self.groups.name)})"

    @cached_property
    def expected(self) -> pd.DataFrame:
        """The five counts, had each node's brokered pairs divided as the groups' sizes would."""
        grouping = self._grouping
        totals = self.table[list(KINDS)].to_numpy()[grouping.rows].sum(axis=1, keepdims=True)
        shared = totals * chance_shares(grouping.codes)
        table = pd.DataFrame(shared, self.graph.index[grouping.rows], list(KINDS))
        return with_notes(table.reindex(self.graph.index), self.notes)

    @cached_property
    def relative(self) -> pd.DataFrame:
        """The table with each count divided by that :attr:`expected`, or missing if none is."""
        ratios = self.table[list(KINDS)] / self.expected
        note = "The five counts are divided by what the groups' sizes would give."
        return with_notes(self.table.assign(**ratios), [note])

    @cached_property
    def bridges(self) -> pd.DataFrame:
        """The nodes with ties to another group, by the ``pairs`` of unlike group that they broker.

        ``groups`` counts the other groups, and ``joins`` lists each with its share of the ties.
        """
        grouping = self._grouping
        cells = grouping.ties.tocoo()
        shares = cells.data / cells.sum(axis=1)[cells.row]
        order = np.lexsort((cells.col, -shares, cells.row))
        order = order[(cells.col != grouping.codes[cells.row])[order]]
        names = grouping.names.astype(str).to_numpy(object)[cells.col[order]]
        words = [
            f"{name} ({share:.0%})" if share > 0.005 else f"{name} (<1%)"
            for name, share in zip(names, shares[order].tolist(), strict=True)
        ]
        rows, starts, lengths = np.unique(cells.row[order], return_index=True, return_counts=True)
        found = self.table.iloc[grouping.rows[rows]]
        table = found[["group", "name", "participation"]].assign(
            pairs=found[["gatekeeper", "representative", "liaison"]].sum(axis=1),
            groups=lengths,
            joins=[", ".join(words[at : at + n]) for at, n in zip(starts, lengths, strict=True)],
        )
        return table.sort_values(["pairs", "participation"], ascending=False, kind="stable")

    @cached_property
    def ties(self) -> pd.DataFrame:
        """A row for each ordered pair of groups that has ``edges``, with their ``weight``.

        ``share`` is the part of the first group's ties, by weight, that go to the second. An
        undirected edge between two groups is listed under both orders.
        """
        links, members, names = self._grouping.links, self._grouping.members, self._grouping.names
        edges, weights = (
            (members.T @ each @ members).tocsr().sorted_indices() for each in (links.sign(), links)
        )
        starts, ends = edges.tocoo().coords
        twice = 1 + (starts == ends) * (not self.graph.directed)
        columns = {
            "edges": edges.data.astype(np.int64) // twice,
            "weight": weights.data / twice,
            "share": weights.data / weights.sum(axis=1)[starts],
        }
        pairs = pd.MultiIndex.from_arrays([names[starts], names[ends]], names=["from", "to"])
        return with_notes(pd.DataFrame(columns, pairs), self.notes)

    @cached_property
    def sizes(self) -> pd.Series:
        """The number of nodes in each group, the largest first."""
        sizes = pd.Series(np.bincount(self._grouping.codes), self._grouping.names, name="nodes")
        return with_notes(sizes.rename_axis("group"), self.notes)

    def describe(self, node: Hashable) -> str:
        """Return a few sentences on this node's place in its group, and the groups it joins."""
        own = self.table.iloc[self.graph.rows([node])[0]]
        if own["name"] == NO_GROUP:
            return f"{node} has no group, and is left out."
        joins = self.bridges["joins"].get(node, "")
        joins = textwrap.shorten(joins, 120, placeholder=" …") or "none"
        return (
            f"{node}, in the group {own['group']}: {own['name']}, that is, "
            f"{plane.REGIONS['meaning'][own['name']]}. Its within-group degree is "
            f"{own['within']:.2f} and its participation {own['participation']:.2f}. "
            f"Ties to other groups: {joins}."
        )


def group_roles(
    graph: GraphLike, groups: Groups = None, *, direction: str = "both", seed: int = 0
) -> GroupRoles:
    """Find who is central to their group, and who bridges the groups.

    Self-loops are left out, and so is a node with no group, along with its edges.

    Args:
        graph: A graph, or anything that converts to one.
        groups: The name of a node attribute, or a series or dict by node. By default, or for
            ``"communities"`` if no attribute has that name, they are found by the Leiden method.
        direction: Whether ``both``, ``out`` or ``in`` edges are a node's ties in a directed graph,
            for its within-group degree and participation. The five counts always follow direction.
        seed: Fixes the communities.

    Returns:
        The result, whose ``table`` has a row a node.

    >>> path = Graph.from_edges("abc", [0, 1], [1, 2], directed=True)
    >>> group_roles(path, {"a": "sales", "b": "legal", "c": "legal"}).table.gatekeeper.tolist()
    [0, 1, 0]
    """
    graph = as_graph(graph)
    check_seed(seed)
    check_choice("direction", direction, DIRECTIONS)
    if isinstance(groups, str) and groups == "communities" and groups not in graph.attributes:
        groups = None
    values, notes = _communities(graph, seed) if groups is None else (_given(graph, groups), [])
    grouping = _Grouping.of(graph, values, direction)
    within = plane.within_degree(grouping.ties, grouping.codes)
    spread = plane.participation(grouping.ties)
    measured = pd.DataFrame(
        {"within": within, "participation": spread, "name": plane.region_names(within, spread)},
        grouping.rows,
    )
    counts = np.zeros((len(graph), len(KINDS)), np.int64)
    counts[grouping.rows] = brokerage_counts(grouping.links.sign(), grouping.members)
    table = measured.reindex(graph.rows(None)).fillna({"name": NO_GROUP}).set_axis(graph.index)
    table.insert(0, "group", values)
    table[list(KINDS)] = counts
    if graph.directed and direction != "both":
        notes.append(f"Within-group degree and participation count {direction}-edges only.")
    notes = merge_notes(graph.notes, notes, _limits(graph, np.bincount(grouping.codes)))
    values, table = with_notes(values, notes), with_notes(table, notes)
    return GroupRoles(graph, values, direction, table, grouping)


def grouping_attributes(graph: Graph) -> list[str]:
    """Return the attributes that could name groups: several values, most of them shared."""
    return [
        name
        for name, values in graph.attributes.items()
        if 1 < values.nunique() <= values.count() / 2
    ]


def _given(graph: Graph, groups: ByNode) -> pd.Series:
    values = known_values(graph, groups)
    if values.empty:
        raise InputError("No node has a group. Choose another attribute, or use communities.")
    values = values.reindex(graph.rows(None)).set_axis(graph.index).rename(values.name or "group")
    return values.convert_dtypes() if pd.api.types.is_float_dtype(values) else values


def _communities(graph: Graph, seed: int) -> tuple[pd.Series, list[str]]:
    """Return the communities, and notes on how they were found and how clear they are."""
    communities, modularity = find_communities(graph, seed)
    found = (
        f"The groups are communities, found by the Leiden method with seed {seed}. "
        f"Their modularity is {modularity:.2f}, where 0 is no division and 1 a complete one."
    )
    weak = "The communities are weak, so the nodes' places in them say little."
    return communities, [Routine(found)] + [weak] * (modularity < WEAK_MODULARITY)


def _limits(graph: Graph, sizes: Ints) -> list[str]:
    """Say who was left out, and which names the groups' number and sizes rule out."""
    notes = []
    if missing := len(graph) - int(sizes.sum()):
        notes.append(f"Left out {count(missing, 'node')} with no group, and the edges at them.")
    if small := int(sizes[sizes < plane.SMALLEST_WITH_HUB].sum()):
        words = f"A group of under {plane.SMALLEST_WITH_HUB} nodes is too small to have a hub"
        notes.append(Routine(f"{words}; such groups hold {count(small, 'node')}."))
    if (number := len(sizes)) < 3:
        words = f"With {count(number, 'group')}, participation is at most {1 - 1 / number:g}"
        notes.append(Routine(f"{words}, so no node is a connector, kinless or a liaison."))
    return notes
