"""Why a node has its role, and how two nodes differ, in terms of their traits."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rolescope.analysis.roles.naming import figure
from rolescope.analysis.roles.nouns import NOUNS, true_of
from rolescope.analysis.roles.tables import RoleTables
from rolescope.analysis.roles.traits import telling_traits
from rolescope.core import wording
from rolescope.core.notes import with_notes
from rolescope.core.result import Result
from rolescope.errors import InputError

MAX_REASONS = 3
CLEAR_LEAD = 0.03
"""The share of the nodes by which a trait must favour one side to count as a reason."""
FAMILIARITY = 0.01
"""What a trait loses for each place down the list, so that near ties go to the plainer one."""
NAMING_TRAITS = ("degree", "in-degree", "out-degree")
"""The traits that any role's name leads a reader to expect."""
UNUSUAL = 1.5
"""The factor by which a member must differ from its role's median for that to be said."""


@dataclass(frozen=True, eq=False, repr=False)
class Explanation(Result):
    """One node's role, the next nearest, and the traits that decide between them.

    Attributes:
        node: The node's name.
        role: Its role, counted from 1.
        next_role: The next nearest, or ``None`` if the node can have only one.
        traits: One row a trait, the most telling first: the node's ``value``, the medians of
            ``its role`` and of the ``next role``, and the ``lead``. That is how much nearer the
            value lies to the first median than to the second, as a share of all nodes.
        text: The same in a few sentences.
    """

    drawn_by = "explanation_figure"

    node: Hashable
    role: int
    next_role: int | None
    traits: pd.DataFrame
    text: str

    def __repr__(self) -> str:
        return self.text

    @property
    def table(self) -> pd.DataFrame:
        """The main table: :attr:`traits`."""
        return self.traits


@dataclass(frozen=True, eq=False, repr=False)
class Pair(Result):
    """Two nodes side by side.

    Attributes:
        nodes: Their names.
        distance: How far apart they lie in the embedding. 0 means identical.
        table: One row a trait, the most different first: the ``first`` node's value, the
            ``second``'s, and the ``lead``, which is the share of all nodes by which the first ranks
            higher.
        text: The same in a few sentences.
    """

    drawn_by = "differences_figure"

    nodes: tuple[Hashable, Hashable]
    distance: float
    table: pd.DataFrame
    text: str

    def __repr__(self) -> str:
        return self.text


def explain(report: RoleTables, node: Hashable) -> Explanation:
    """Return why a node of the report has its role."""
    row, position = _find(report, node)
    role, other = int(report.own[position]), int(report.next_roles[position])
    traits = report.traits[telling_traits(report.embedding)]
    medians = report.cards[traits.columns]
    table = pd.DataFrame({"value": traits.iloc[row], "its role": medians.iloc[role]})
    table["next role"] = medians.iloc[other] if other >= 0 else np.nan
    exceptions = _exceptions(report, position, table)
    here, near, far = (_ranks(traits, marks) for _, marks in table.items())
    table = _by_lead(table, (here - far).abs() - (here - near).abs(), signed=True)

    sentences = [f"{node} has {_title(report, role)}."]
    if not report.fits[position]:
        sentences = [f"{node} fits none of the roles, and is nearest to {_title(report, role)}."]
    sentences += exceptions
    if other >= 0:
        sentences += [f"The next nearest is {_title(report, other)}."]
        sentences += [_reasons(table)] if report.cards["nodes"].iloc[other] else []
    next_role = other + 1 if other >= 0 else None
    table = with_notes(table, report.notes)
    return Explanation(node, role + 1, next_role, table, " ".join(sentences))


def compare(report: RoleTables, first: Hashable, second: Hashable) -> Pair:
    """Return how two nodes of the report differ."""
    rows, (here, there) = zip(_find(report, first), _find(report, second), strict=True)
    points = report.embedding.coordinates
    gaps = np.linalg.norm(points - points[here], axis=1)
    traits = report.traits[telling_traits(report.embedding)]
    table = pd.DataFrame({"first": traits.iloc[rows[0]], "second": traits.iloc[rows[1]]})
    table = _by_lead(table, _ranks(traits, table["first"]) - _ranks(traits, table["second"]))

    sentences = [f"{first} and {second} are identical for this method."]
    if distance := float(gaps[there]):
        nearer = wording.count(int((gaps < distance).sum()) - 1, "other node")
        sentences = [
            f"{first} and {second} lie {figure(distance)} apart, with {nearer} of "
            f"{len(gaps) - 2:,} nearer to {first}."
        ]
    own, other = (_title(report, role) for role in report.own[[here, there]])
    apart = f"{first} has {own}, and {second} {other}."
    sentences += [f"Both have {own}." if own == other else apart]
    differences = [
        f"{trait} ({figure(one)} against {figure(two)})"
        for trait, one, two, lead in table.itertuples()
        if abs(lead) >= CLEAR_LEAD and figure(one) != figure(two)
    ]
    if differences:
        sentences += [f"They differ most in {wording.listed(differences[:MAX_REASONS])}."]
    return Pair((first, second), distance, with_notes(table, report.notes), " ".join(sentences))


def _find(report: RoleTables, node: Hashable) -> tuple[int, int]:
    """Return a node's row in the graph, and its position among the embedded nodes."""
    row = int(report.graph.rows([node])[0])
    if not len(positions := np.flatnonzero(report.embedding.rows == row)):
        raise InputError(f"{node!r} is not in the sample, so it has no role. Use all nodes.")
    return row, int(positions[0])


def _title(report: RoleTables, role: int) -> str:
    return f"role {role + 1}, “{report.names[role]}”"


def _ranks(traits: pd.DataFrame, marks: pd.Series) -> pd.Series:
    """Return the share of the nodes that lie below a mark on each trait, less a half."""
    shares = [np.sign(mark - traits[name].to_numpy()).mean() / 2 for name, mark in marks.items()]
    return pd.Series(shares, marks.index)


def _by_lead(table: pd.DataFrame, lead: pd.Series, *, signed: bool = False) -> pd.DataFrame:
    telling = (lead if signed else lead.abs()) * (1 - FAMILIARITY * np.arange(len(lead))).clip(0.5)
    order = np.argsort(-telling.to_numpy(), kind="stable")
    return table.assign(lead=lead).rename_axis("trait").iloc[order]


def _exceptions(report: RoleTables, position: int, table: pd.DataFrame) -> list[str]:
    """Return a sentence on where a node is unlike its role, if the role's noun is untrue of it."""
    role = report.own[position]
    noun = report.nouns[role]
    if noun not in NOUNS:
        return []
    unusual = [
        f"its {trait} of {figure(own)} (typically {figure(usual)})"
        for trait, own, usual in table[["value", "its role"]].itertuples()
        if trait in (*NAMING_TRAITS, NOUNS[noun].covers)
        and own != usual
        and max(own, usual) >= UNUSUAL * min(own, usual)
    ]
    if not unusual:
        return []
    holds = true_of(report.trait_sample.with_node(report.embedding, position, role))[noun][-1]
    return [] if holds else [f"It is unusual in this role for {wording.listed(unusual)}."]


def _reasons(table: pd.DataFrame) -> str:
    reasons = [
        f"its {trait} of {figure(own)} (typically {figure(near)} here and {figure(far)} there)"
        for trait, own, near, far, lead in table.itertuples()
        if abs(own - near) < abs(own - far) and lead >= CLEAR_LEAD
    ]
    if not reasons:
        return "None of its own traits decides between the two: its wider surroundings do."
    return f"What decides between the two is {wording.listed(reasons[:MAX_REASONS])}."
