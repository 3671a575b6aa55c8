"""The tables of a role report: its nodes, a card for each role, and how the roles connect."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from rolescope.analysis.roles.assignment import Assignment
from rolescope.analysis.roles.blocks import block_table, edge_counts
from rolescope.analysis.roles.confidence import confidence
from rolescope.analysis.roles.members import Members
from rolescope.analysis.roles.naming import describe_nodes, describe_roles, name_roles
from rolescope.analysis.roles.nouns import NOUNS, shares_true
from rolescope.analysis.roles.rules import Rule, find_rule
from rolescope.analysis.roles.traits import node_traits, traits_of
from rolescope.core import wording
from rolescope.core.arrays import Floats, Ints
from rolescope.core.notes import merge_notes, with_notes

PERCENTILES = {"min": 0, "10%": 0.1, "25%": 0.25, "median": 0.5, "75%": 0.75, "90%": 0.9, "max": 1}
KEY_TRAITS = 7


@dataclass(frozen=True, eq=False, repr=False)
class RoleTables(Assignment):
    """Tables count roles from 1, and are made when they are first read.

    Attributes:
        given_names: Names that replace the usual ones.
    """

    given_names: tuple[str, ...] = ()

    @cached_property
    def names(self) -> tuple[str, ...]:
        """A short name for each role, from role 1 on. That of any isolated nodes is last."""
        return self.given_names or self._named[0]

    @property
    def nouns(self) -> tuple[str, ...]:
        """The word of the vocabulary in each role's own name, such as ``hub``."""
        return self._named[1]

    @cached_property
    def notes(self) -> list[str]:
        """What was assumed, ignored or estimated, and how well carried roles suit this graph."""
        strangers = wording.count(int((~self.fits).sum()), "node")
        note = f"No role fits {strangers}: each has its nearest role, and 'fits' is false."
        return merge_notes(self.embedding.notes, [note] * (not self.fits.all()), [self.name_doubt])

    @cached_property
    def name_doubt(self) -> str:
        """A warning if names that come from another graph are untrue of most members here."""
        if not self.applied:
            return ""
        shares = shares_true(self.trait_sample)
        wrong = [
            role
            for role, (name, noun) in enumerate(zip(self.names, self.nouns, strict=True))
            if noun in NOUNS and noun in name and self._sizes[role] and shares[noun][role] < 0.2
        ]
        return bool(wrong) * (
            "The names describe the graph that the roles were learnt on. Here they are untrue of "
            f"{wording.count(int(self._sizes[wrong].sum()), 'node')}, named "
            f"{wording.some([self.names[role] for role in wrong])}."
        )

    @cached_property
    def traits(self) -> pd.DataFrame:
        """Every node's degree, clustering and so on. The reference defines each under Traits."""
        return with_notes(node_traits(self.embedding), self.graph.notes)

    @cached_property
    def confidence(self) -> Floats:
        """Each embedded node's chance of keeping its role when 5 % of the edges go."""
        return confidence(self)

    @cached_property
    def nodes(self) -> pd.DataFrame:
        """Each node's role and its ``name``, then the node's own ``description`` and traits.

        ``confidence`` is its chance of keeping that role when 5 % of the edges go.
        ``next role`` is the next nearest. ``fits`` is false where no applied role suits it.
        """
        rows, modes = self.embedding.rows, self.population.mode_names
        own = {
            "role": self.own + 1,
            "name": pd.Index(self.names).take(self.own),
            "confidence": self.confidence.copy(),
            "fits": self.fits.copy(),
            "next role": pd.arrays.IntegerArray(self.next_roles + 1, self.next_roles < 0),
            "description": describe_nodes(self.graph, rows),
        }
        if len(self.partition.clusters) > 1:
            own["mode"] = pd.Index([*modes, ""]).take(self.population.modes)
        traits = {name: column.to_numpy()[rows] for name, column in self.traits.items()}
        return with_notes(pd.DataFrame(own | traits, self.embedding.names, copy=False), self.notes)

    @property
    def attributes(self) -> pd.DataFrame:
        """The columns of :attr:`nodes` that are saved with a graph, as in ``role name``."""
        columns = ["role", "name", "confidence", "description", *["fits"] * bool(self.applied)]
        return self.nodes[columns].rename(columns={name: f"role {name}" for name in columns[1:]})

    @cached_property
    def typical(self) -> Ints:
        """The row of each role's member that is nearest to its centre, or -1 if it has none."""
        result = np.full(len(self.names), -1)
        for role in np.flatnonzero(self._sizes):
            members = np.flatnonzero(self.own == role)
            nearest = self.distances[members, role].argmin() if role < self.count else 0
            result[role] = self.embedding.rows[members[nearest]]
        return result

    @cached_property
    def rules(self) -> list[Rule | None]:
        """Each role's rule, or ``None`` if it has no members here."""
        return [
            find_rule(self.trait_sample, role) if size else None
            for role, size in enumerate(self._sizes)
        ]

    @cached_property
    def cards(self) -> pd.DataFrame:
        """Each role's name, size, description, rule, typical node and median traits.

        ``nodes.query(rule)`` picks ``members picked`` of the role's nodes, and ``others picked``.
        """
        rules, picked = zip(*map(self._tested_rule, range(len(self.names))), strict=True)
        own = {
            "name": self.names,
            "nodes": self._sizes,
            "description": describe_roles(self.trait_sample, self.nouns),
            "rule": rules,
            "members picked": [members for members, _ in picked],
            "others picked": [others for _, others in picked],
            "typical node": [self.graph.nodes[row] if row >= 0 else None for row in self.typical],
        }
        medians = self.spread["median"].unstack()[self.traits.columns].rename_axis(columns=None)
        return with_notes(pd.DataFrame(own, self._roles).join(medians), self.notes)

    @cached_property
    def spread(self) -> pd.DataFrame:
        """By role and trait: the least, the median, the greatest, and percentiles between.

        All but the median are some member's value, rounded outward: so the range from 10 % to 90 %
        holds at least four members in five.
        """
        shares = np.array(list(PERCENTILES.values()))
        table = np.full((len(self.names), self.traits.shape[1], len(shares)), np.nan)
        for role in np.flatnonzero(self._sizes):
            rows = self.embedding.rows[self.own == role]
            members = np.sort([column.to_numpy()[rows] for _, column in self.traits.items()])
            places = shares * (len(rows) - 1)
            low, high = (members[:, whole(places).astype(int)] for whole in (np.floor, np.ceil))
            table[role] = np.select([shares < 0.5, shares > 0.5], [low, high], low / 2 + high / 2)
        index = pd.MultiIndex.from_product([self._roles, self.traits], names=["role", "trait"])
        spread = pd.DataFrame(table.reshape(len(index), -1), index, list(PERCENTILES))
        return with_notes(spread, self.notes)

    @cached_property
    def connections(self) -> pd.DataFrame:
        """How many edges run from each role to each. Undirected, the table is symmetric."""
        edges = edge_counts(self.graph, self.codes, len(self.names))[0]
        table = pd.DataFrame(edges, self._roles, self._roles.rename("to role"))
        return with_notes(table, self.notes)

    @cached_property
    def blocks(self) -> pd.DataFrame:
        """For each ordered pair of roles: ``edges``, ``possible``, ``expected`` and ``weight``.

        ``expected`` is for random graphs with the same degrees, modes and self-loops, and ``ratio``
        is the edges over that. A graph of several relations has these rows for each.
        """
        if not self.graph.several_relations:
            return self.blocks_of()
        tables = {name: self.blocks_of(name) for name in self.graph.relations}
        return with_notes(pd.concat(tables, names=["relation"]), self.notes)

    def blocks_of(self, relation: str | None = None) -> pd.DataFrame:
        """Return :attr:`blocks` for one relation or, by default, for the merged edges."""
        if relation not in self._blocks:
            self._blocks[relation] = block_table(self.graph, self.codes, len(self.names), relation)
        return with_notes(self._blocks[relation], self.notes)

    @cached_property
    def key_traits(self) -> list[str]:
        """The few traits that a card shows: the degree, and those that the rules use most."""
        used = Counter(each.trait for rule in self.rules if rule for each in rule.thresholds)
        most = {"degree", "clustering", *(name for name, _ in used.most_common(KEY_TRAITS - 2))}
        return [name for name in traits_of(self.embedding) if name in most]

    def about_rule(self, role: int) -> str:
        """Return a sentence on how many nodes the rule of a role, counted from 1, picks."""
        card = self.cards.loc[role]
        members, others = card["members picked"], wording.count(card["others picked"], "other")
        return (
            f"That picks {members:,} of its {wording.count(card['nodes'], 'node')}, and {others}."
        )

    def _tested_rule(self, role: int) -> tuple[str, tuple[int, int]]:
        """Return a role's rule as a query, and how many members and other nodes that picks."""
        if (rule := self.rules[role]) is None:
            return "", (0, 0)
        picks, text = rule.picks(self.traits)[self.embedding.rows], str(rule)
        if len(self.partition.clusters) > 1 and role < self.count:
            mode = self.partition.modes[role]
            picks &= self.population.modes == self.population.mode_names.index(mode)
            text = f"mode == {mode!r} and {text}"
        members = int((picks & (self.own == role)).sum())
        return text, (members, int(picks.sum()) - members)

    @cached_property
    def _named(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        if not self.applied:
            return name_roles(self.trait_sample, self.partition.modes)
        names, nouns = self.applied.names, self.applied.nouns
        if self.own.max() < len(names):
            return names, nouns
        return (*names, "no ties" if "isolated" in names else "isolated"), (*nouns, "isolated")

    @cached_property
    def _blocks(self) -> dict[str | None, pd.DataFrame]:
        return {}

    @cached_property
    def trait_sample(self) -> Members:
        """The members of each role from whose traits its name and its rule are drawn."""
        return Members.of([self.embedding], self.own)

    @cached_property
    def _sizes(self) -> Ints:
        return np.bincount(self.own, minlength=len(self.names))

    @property
    def _roles(self) -> pd.Index:
        return pd.RangeIndex(1, len(self.names) + 1, name="role")
