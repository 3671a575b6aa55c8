"""One set of roles for several graphs, and who changed from each graph to the next."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from rolescope.analysis.change.series import Series
from rolescope.analysis.change.steps import UNMOVED
from rolescope.analysis.roles.report import RoleModel, RoleReport
from rolescope.analysis.roles.traits import node_traits, telling_traits
from rolescope.analysis.source_notes import notes_by_graph
from rolescope.core.notes import merge_notes, with_notes
from rolescope.core.result import Result
from rolescope.core.wording import count

ROLES = ["role before", "role after"]


@dataclass(frozen=True, eq=False, repr=False)
class RoleComparison(Result):
    """The result of :func:`rolescope.compare_roles`. Tables count roles from 1.

    Attributes:
        series: The graphs, their embeddings, and how nodes moved between them.
        reports: The roles of each graph that is not empty, all from one model.
    """

    drawn_by = "change_figure"

    series: Series
    reports: dict[Hashable, RoleReport]

    def __repr__(self) -> str:
        sizes = len(self.series.graphs), len(self.series.nodes), len(self.names), self._flagged
        counts = map(count, sizes, ("graph", "node", "role", "change"))
        return f"RoleComparison({', '.join(counts)})"

    def __str__(self) -> str:
        compared = sum(len(step.moves) for step in self.series.steps)
        turnover = count(len(self.arrivals), "arrival"), count(len(self.departures), "departure")
        return (
            f"{count(len(self.series.nodes), 'node')} in {count(len(self.series.graphs), 'graph')}:"
            f" {count(self._flagged, 'change')} past noise in {count(compared, 'comparison')}, "
            f"{' and '.join(turnover)}."
        )

    @property
    def table(self) -> pd.DataFrame:
        """The main table: :attr:`changes`."""
        return self.changes

    def _preview(self) -> pd.DataFrame:
        return self.news

    @property
    def model(self) -> RoleModel:
        """The shared roles, to save or to apply to a further graph."""
        return next(iter(self.reports.values())).model

    @property
    def names(self) -> tuple[str, ...]:
        """A short name for each role, from role 1 on."""
        return self.model.names

    @cached_property
    def notes(self) -> list[str]:
        """What limits the comparison, what was estimated, and how the graphs were read."""
        read = notes_by_graph({name: each.embedding.notes for name, each in self.reports.items()})
        return merge_notes(self.series.warnings, read)

    @cached_property
    def roles(self) -> pd.DataFrame:
        """Each node's role (rows) in each graph (columns), missing where the node is absent."""
        nodes = self.series.nodes
        labels = np.zeros((len(nodes), len(self.series.graphs)), np.int64)
        for name, report in self.reports.items():
            column = self.series.periods.get_loc(name)
            labels[nodes.get_indexer(report.graph.index), column] = report.labels
        table = pd.DataFrame(labels, nodes, self.series.periods, dtype="Int64")
        return with_notes(table.mask(labels == 0), self.notes)

    @cached_property
    def changes(self) -> pd.DataFrame:
        """A row for each node in two consecutive graphs, by step and then by falling score.

        ``before`` and ``after`` name the graphs. ``score`` is the node's movement as a multiple of
        the most that noise would cause, and ``changed`` whether it is over 1. If so, ``trend``
        is ``rose``, ``fell`` or ``shifted``, and ``moved`` gives the traits that moved.
        ``impact`` is how many edges the change amounts to: the node's larger degree, times the
        share of its movement that noise does not explain. The other
        columns are the number and the name of its role in each graph.
        """
        table = self._events.dropna(subset=ROLES).drop(columns="degree")
        return table.astype(dict.fromkeys(ROLES, np.int64)).reset_index(drop=True)

    @cached_property
    def news(self) -> pd.DataFrame:
        """What to report: every change, arrival and departure past noise, by falling ``impact``.

        The columns are those of :attr:`changes`, with the further trends ``arrived`` and ``left``.
        An arrival is scored as a rise from no edges, and is news if its degree is over the mean.
        """
        news = self._events[self._events.trend != ""].drop(columns=["changed", "degree"])
        first = self.roles.notna().idxmax(axis=1)
        back = (news.trend == "arrived") & (news.node.map(first) != news["after"])
        news.loc[back, "moved"] += ", back after an absence"
        order = np.lexsort((news.trend == "arrived", news.trend == "left", -news.impact))
        return news.iloc[order].reset_index(drop=True)

    @cached_property
    def arrivals(self) -> pd.DataFrame:
        """A row for each node that is in the graph ``after`` but not in the one ``before``."""
        return self._only_in("after", "before")

    @cached_property
    def departures(self) -> pd.DataFrame:
        """A row for each node that is in the graph ``before`` but not in the one ``after``."""
        return self._only_in("before", "after")

    @cached_property
    def sizes(self) -> pd.DataFrame:
        """The number of nodes of each role (rows) in each graph (columns)."""
        roles = pd.RangeIndex(1, len(self.names) + 1, name="role")
        counts = self.roles.apply(pd.Series.value_counts).reindex(roles).fillna(0)
        return with_notes(counts.astype(np.int64), self.notes)

    @cached_property
    def shares(self) -> pd.DataFrame:
        """The share of each role (rows) in each graph (columns), missing for an empty graph."""
        return with_notes(self.sizes / self.sizes.sum(), self.notes)

    @cached_property
    def flows(self) -> pd.DataFrame:
        """How many ``nodes`` went from each role to each in each step, and how many ``changed``.

        Arrivals have no ``role before``, and departures no ``role after``.
        """
        groups = self._events.groupby(["before", "after", *ROLES], dropna=False, sort=False)
        table = groups.changed.agg(nodes="size", changed="sum").reset_index()
        order = table.assign(before=self.series.periods.get_indexer(table.before))
        table = table.loc[order.sort_values(["before", *ROLES]).index]
        return with_notes(table.reset_index(drop=True), self.notes)

    def headlines(self, most: int = 10) -> list[str]:
        """Return the first ``most`` rows of :attr:`news` as sentences."""
        return [
            f"{row.node} left after {row.before}: {row.moved}."
            if row.trend == "left"
            else f"{row.node} {row.trend} in {row.after}: {row.moved}."
            for row in self.news.head(most).itertuples()
        ]

    def history(self, node: Hashable) -> pd.DataFrame:
        """Return a node's role, change, traits and attributes in each graph that it is in."""
        self.series.rows([node])
        steps = (step for step in self.series.steps if node in step.moves.index)
        moves = {step.after: step.moves.iloc[step.moves.index.get_loc(node)] for step in steps}
        rows = {}
        for name, report in self.reports.items():
            if node in report.graph.index:
                graph, row = report.graph, report.graph.rows([node])[0]
                role = report.codes[row]
                own = {"role": role + 1, "name": self.names[role]}
                own |= dict(moves.get(name, UNMOVED | {"score": np.nan}))
                own |= dict(node_traits(graph).iloc[row][telling_traits(graph)])
                given = graph.attributes.iloc[row].items()
                rows[name] = own | {f"{k} (attribute)" if k in own else k: v for k, v in given}
        index = pd.Index(list(rows), name="graph", tupleize_cols=False)
        return with_notes(pd.DataFrame(rows.values(), index), self.notes)

    def renamed(self, names: Mapping[int, str]) -> Self:
        """Return the comparison with new names for some roles, as in ``{1: "leader"}``."""
        return replace(self, reports={key: r.renamed(names) for key, r in self.reports.items()})

    @property
    def _flagged(self) -> int:
        return sum(int(step.moves.changed.sum()) for step in self.series.steps)

    @cached_property
    def _events(self) -> pd.DataFrame:
        """A row for each node in each step, with no role on a side where it is absent.

        Nobody ``fell`` into a role of larger nodes, or ``rose`` into one of smaller: that is
        ``shifted``, unless the strength moved and the degree did not.
        """
        tables = []
        for step in self.series.steps:
            moves = step.moves.sort_values("score", ascending=False, kind="stable").assign(degree=0)
            turnover = step.turnover.sort_values("degree", ascending=False, kind="stable")
            table = pd.concat([moves, turnover]).reset_index()
            rows = self.series.nodes.get_indexer(table.node)
            for at, side, graph in ((1, "before", step.before), (2, "after", step.after)):
                table.insert(at, side, [graph] * len(table))
                table[f"role {side}"] = self.roles[graph].array[rows]
            tables.append(table)
        events = pd.concat(tables, ignore_index=True)
        old, new = (events[role].to_numpy(np.int64, na_value=0) - 1 for role in ROLES)
        names = pd.array([*self.names, None], "str")
        events["name before"], events["name after"] = names[old], names[new]
        traits = pd.concat(node_traits(each.graph) for each in self.reports.values())
        labels = np.concatenate([each.codes for each in self.reports.values()])
        sizes = traits[["degree", "strength"]].groupby(labels).median().reindex(range(len(names)))
        growth = np.sign(sizes.to_numpy()[new] - sizes.to_numpy()[old]).mean(axis=1)
        against = events.trend.map({"rose": -1, "fell": 1}) == growth
        events.loc[against & ~events.moved.str.startswith("strength"), "trend"] = "shifted"
        return with_notes(events, self.notes)

    def _only_in(self, side: str, other: str) -> pd.DataFrame:
        table = self._events[self._events[f"role {other}"].isna()].reset_index(drop=True)
        table["role"], table["name"] = table[f"role {side}"].astype(np.int64), table[f"name {side}"]
        return table[["node", "before", "after", "role", "name", "degree", "score", "impact"]]
