"""Why a node has its role: the traits that set it apart from the next nearest role."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from rolescope.analysis.roles.naming import figure
from rolescope.analysis.roles.traits import telling_traits
from rolescope.core.notes import with_notes
from rolescope.core.result import Result
from rolescope.errors import InputError

if TYPE_CHECKING:
    from rolescope.analysis.roles.report import RoleReport

MAX_REASONS = 3
CLEAR_LEAD = 0.03
"""The share of the nodes by which a trait must lie nearer to one role to count as a reason."""


@dataclass(frozen=True, eq=False, repr=False)
class Explanation(Result):
    """One node's role, the next nearest, and the traits that decide between them.

    Attributes:
        node: The node's name.
        role, next_role: Counted from 1. There is no next role if the node's mode has only one.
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


def explain(report: "RoleReport", node: Hashable) -> Explanation:
    """Return why a node of the report has its role."""
    row = int(report.graph.rows([node])[0])
    role = int(report.labels[row])
    if role < 0:
        raise InputError(f"{node!r} is not in the sample, so it has no role. Use all nodes.")
    position = int(np.flatnonzero(report.embedding.rows == row)[0])
    other = int(report.next_labels[position])
    traits = report.traits[telling_traits(report.graph)]
    medians = report.cards[traits.columns]
    table = pd.DataFrame({"value": traits.iloc[row], "its role": medians.iloc[role]})
    table["next role"] = medians.iloc[other] if other >= 0 else np.nan
    table["lead"] = [_lead(traits[name].to_numpy(), *own) for name, own in table.iterrows()]
    table = table.rename_axis("trait").sort_values("lead", ascending=False, kind="stable")

    title = f"role {role + 1}, “{report.names[role]}”"
    sentences = [f"{node} has {title}."]
    if not report.fits[position]:
        sentences = [f"{node} fits none of the roles, and is nearest to {title}."]
    if other >= 0:
        sentences += [f"The next nearest is role {other + 1}, “{report.names[other]}”."]
        sentences += [_reasons(table)] if report.cards["nodes"].iloc[other] else []
    next_role = other + 1 if other >= 0 else None
    return Explanation(
        node, role + 1, next_role, with_notes(table, report.notes), " ".join(sentences)
    )


def _lead(values: np.ndarray, own: float, near: float, far: float) -> float:
    if np.isnan(far):
        return np.nan
    here, first, second = (np.sign(mark - values).mean() / 2 for mark in (own, near, far))
    return float(abs(here - second) - abs(here - first))


def _reasons(table: pd.DataFrame) -> str:
    nearer = (table["value"] - table["its role"]).abs() < (
        table["value"] - table["next role"]
    ).abs()
    telling = table[nearer & (table["lead"] >= CLEAR_LEAD)].head(MAX_REASONS)
    reasons = [
        f"{trait} of {figure(own)} (typically {figure(near)} here and {figure(far)} there)"
        for trait, own, near, far, _ in telling.itertuples()
    ]
    if not reasons:
        return "None of its own traits decides between the two: its wider surroundings do."
    listed = " and ".join(filter(None, [", ".join(reasons[:-1]), reasons[-1]]))
    return f"It is nearer to its own by its {listed}."
