"""How far roles can be trusted: their fit, their stability, and whether degrees explain them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from rolescope.analysis.roles.altered import (
    embed_altered,
    node_ranks,
    rewired,
    thinned,
)
from rolescope.analysis.roles.partition import (
    kept_roles,
    labels_by_count,
)
from rolescope.analysis.roles.traits import node_modes, role_order
from rolescope.core import wording
from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.notes import with_notes
from rolescope.core.progress import Progress, part
from rolescope.core.result import Result

if TYPE_CHECKING:
    from rolescope.analysis.roles.report import RoleReport

THINNED_COPIES = 6
REWIRED_COPIES = 9
CLEARLY_MORE = 3
"""The ``times_chance`` that shows structure. Random graphs give about 1, and seldom over 2.5."""
USUAL_COUNTS = 12
MAX_SCORED_NODES = 5_000
ROLE_COST = 0.03
"""What each further role must add to the product of fit and stability."""


@dataclass(frozen=True, eq=False, repr=False)
class Evidence(Result):
    """What thinned and rewired copies of a graph say of its roles.

    Attributes:
        table: By number of roles: ``fit``, the share of the embedding's variance that lies between
            the roles, and ``stability``, the share of nodes that keep their role when 5 % of the
            edges go and the roles are found anew.
        count: The number of roles that was set against rewired graphs.
        suggested: The number with the best product of fit and stability, less 0.03 for each role.
        times_chance: These roles are given to rewired graphs with the same degrees, and the ties
            from each role to each are counted. This is how far the graph's own counts lie from
            their mean, over how far theirs do. It is ``None`` where that cannot be tested.
    """

    drawn_by = "evidence_figure"

    table: pd.DataFrame
    count: int
    suggested: int
    times_chance: float | None

    def __repr__(self) -> str:
        suggested = wording.count(self.suggested, "role")
        return f"Evidence({suggested} suggested, beyond_degrees={self.beyond_degrees})"

    def __str__(self) -> str:
        return f"{self.verdict} {self.advice}"

    @property
    def beyond_degrees(self) -> bool | None:
        """Whether the roles hold more than the degrees explain, if that was tested."""
        return None if self.times_chance is None else self.times_chance >= CLEARLY_MORE

    @property
    def verdict(self) -> str:
        """A sentence on whether the roles hold more than the degrees explain."""
        if self.times_chance is None:
            return "These roles were not tested against rewired graphs."
        claim = "hold more" if self.beyond_degrees else "do not hold more"
        bar = "" if self.beyond_degrees else f", and it would take {CLEARLY_MORE} to show more"
        return (
            f"These roles {claim} than the degrees explain: the ties between them differ from "
            "those in rewired graphs with the same degrees by "
            f"{np.floor(10 * self.times_chance) / 10:,.1f} times what chance gives{bar}."
        )

    @property
    def advice(self) -> str:
        """A sentence on the suggested number of roles."""
        fit, stability = self.table.loc[self.suggested]
        return (
            f"Fit and stability suggest {wording.count(self.suggested, 'role')}, with {fit:.0%} of "
            f"the variance, and {stability:.0%} of the nodes keeping their role when 5% of the "
            "edges go."
        )


def evidence_seconds(report: "RoleReport") -> float:
    """Return a rough forecast of the time that :func:`gather_evidence` takes."""
    each = report.embedding.method.expected_seconds(report.graph) + report.graph.edge_count / 2e5
    return (THINNED_COPIES + REWIRED_COPIES) * (each + 0.05)


def gather_evidence(report: "RoleReport", progress: Progress) -> Evidence:
    """Find the roles anew on thinned copies of the report's graph, and on rewired ones."""
    table = _fit_and_stability(report, part(progress, 0, 0.4))
    suggested = (table["fit"] * table["stability"] - ROLE_COST * table.index).idxmax()
    if (exact := table.index[table["fit"] > 1 - 1e-9]).size and exact[0] <= report.suggested:
        suggested = exact[0]  # Symmetry gives these roles, and any lost edge breaks it.
    method, notes = report.embedding.method, report.notes
    if method.comparable and len(report.embedding) == len(report.graph):
        times_chance = _times_chance(report, part(progress, 0.4, 1))
    else:
        times_chance, reason = None, "a sample" if method.comparable else method.name
        notes = [*notes, f"Roles from {reason} cannot be carried to rewired graphs."]
    return Evidence(with_notes(table, notes), report.count, int(suggested), times_chance)


def _fit_and_stability(report: "RoleReport", progress: Progress) -> pd.DataFrame:
    embedding, most = report.embedding, max(USUAL_COUNTS, report.count, report.suggested)
    modes = node_modes(report.graph)[0][embedding.rows]
    order, stride = role_order(report.graph)[embedding.rows], len(embedding) // MAX_SCORED_NODES + 1
    scored = np.argsort(node_ranks(report.graph)[embedding.rows])[::stride]
    found = labels_by_count(embedding.coordinates, modes, order, most, scored)
    kept = np.zeros((THINNED_COPIES, len(found)))
    for number in range(THINNED_COPIES):
        share = part(progress, number / THINNED_COPIES, (number + 1) / THINNED_COPIES)
        graph = thinned(report.graph, number)
        copy = embed_altered(embedding, graph, rows=embedding.rows, progress=share)
        again = labels_by_count(copy.coordinates, modes, order, most, scored)
        kept[number] = [
            kept_roles(labels, again[min(count, max(again))]).mean()
            for count, labels in found.items()
        ]
    points = embedding.coordinates[scored]
    columns = {
        "fit": [_fit(points, labels) for labels in found.values()],
        "stability": kept.mean(0),
    }
    return pd.DataFrame(columns, pd.Index(found, name="roles"))


def _fit(points: Floats, labels: Ints) -> float:
    points = points - points[0]
    total = points.var(axis=0).sum() * len(points)
    groups = (points[labels == role] for role in np.unique(labels))
    return 1 - sum(group.var(axis=0).sum() * len(group) for group in groups) / total if total else 1


def _times_chance(report: "RoleReport", progress: Progress) -> float:
    """Return :attr:`Evidence.times_chance`. One edge is added to each gap, so none is zero."""
    original, modes = report.embedding, node_modes(report.graph)[0]
    directions = report.applied.directions if report.applied else original.directions
    tables = []
    for seed in range(REWIRED_COPIES):
        share = part(progress, seed / REWIRED_COPIES, (seed + 1) / REWIRED_COPIES)
        copy = embed_altered(original, rewired(report.graph, seed), progress=share)
        labels = report.partition.distances(copy.along(directions), modes).argmin(axis=1)
        tables.append(_ties_between(copy.graph, labels, report.count))
    own = _ties_between(report.graph, report.labels, report.count)
    gaps = np.abs([own, *tables] - np.mean(tables, axis=0)).sum(axis=1) + 1
    return float(gaps[0] / gaps[1:].mean())


def _ties_between(graph: Graph, labels: Ints, count: int) -> Floats:
    """Count the edges from each role to each, by weights that are capped so that no few rule."""
    stored = graph.adjacency.tocoo()
    if not stored.nnz:
        return np.zeros(count**2)
    weights = (stored.data / np.quantile(stored.data, 0.98)).clip(max=1)
    cells = labels[stored.row] * count + labels[stored.col]
    return np.bincount(cells, weights, count**2) / weights.mean()
