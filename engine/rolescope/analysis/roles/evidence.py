"""How far roles can be trusted: their fit, their stability, and whether degrees explain them."""

from dataclasses import dataclass, replace
from warnings import catch_warnings

import numpy as np
import pandas as pd

from rolescope.analysis.roles.altered import embed_altered, rewired, thinned
from rolescope.analysis.roles.assignment import Assignment
from rolescope.analysis.roles.partition import Search, kept_roles
from rolescope.analysis.roles.population import ISOLATED, Population
from rolescope.analysis.roles.tables import RoleTables
from rolescope.core import wording
from rolescope.core.arrays import Floats, Ints
from rolescope.core.blas import one_blas_thread
from rolescope.core.graph import Graph
from rolescope.core.notes import with_notes
from rolescope.core.progress import Progress, part, stages
from rolescope.core.result import Result

THINNED_COPIES = 6
REWIRED_COPIES = 9
CLEARLY_MORE = 3
"""The ``times_chance`` that shows structure. Random graphs give about 1, and seldom over 2.5."""
MOSTLY_DEGREE = 0.9
"""The ``by_degree`` from which roles are little more than bands of degree."""
USUAL_COUNTS = 8


@dataclass(frozen=True, eq=False, repr=False)
class Evidence(Result):
    """What thinned and rewired copies of a graph say of its roles.

    Attributes:
        table: By number of roles: ``fit``, the share of the embedding's variance that lies between
            the roles, and ``stability``, the share of nodes that keep their role when 5 % of the
            edges go and the roles are found anew.
        count: The number of roles that was tested.
        suggested: The number of roles that is chosen when none is asked for.
        by_degree: The share of the linked nodes to which as many bands of degree, in and out if
            directed, give the same role.
        largest: The share of them in the largest role, which is what a blind guess gets right.
        times_chance: These roles are given to rewired graphs with the same degrees, and the ties
            from each role to each are counted. This is how far the graph's own counts lie from
            their mean, over how far theirs do. It is ``None`` where that cannot be tested.
    """

    drawn_by = "evidence_figure"

    table: pd.DataFrame
    count: int
    suggested: int
    by_degree: float
    largest: float
    times_chance: float | None

    def __repr__(self) -> str:
        suggested = wording.count(self.suggested, "role")
        return f"Evidence({suggested} suggested, beyond_degrees={self.beyond_degrees})"

    def __str__(self) -> str:
        return f"{self.verdict} {self.advice}"

    @property
    def ties_differ(self) -> bool | None:
        """Whether the ties between roles differ from those of chance, if that was tested."""
        return None if self.times_chance is None else self.times_chance >= CLEARLY_MORE

    @property
    def beyond_degrees(self) -> bool | None:
        """Whether both hold: degree alone would give other roles, and their ties differ."""
        return self.ties_differ and self.by_degree < MOSTLY_DEGREE

    @property
    def verdict(self) -> str:
        """How far degree alone gives these roles, and whether their ties differ from chance."""
        bands = ", so these roles are mostly bands of degree" * (self.by_degree >= MOSTLY_DEGREE)
        degree = (
            f"Degree alone would give {self.by_degree:.0%} of the nodes the same role, and a blind "
            f"guess {self.largest:.0%}{bands}."
        )
        if self.times_chance is None:
            return f"{degree} The ties between the roles were not tested against rewired graphs."
        claim = "differ" if self.ties_differ else "do not clearly differ"
        bar = "" if self.ties_differ else f", where it would take {CLEARLY_MORE}"
        return (
            f"{degree} The ties between the roles {claim} from those in random graphs with the "
            f"same degrees: they lie {np.floor(10 * self.times_chance) / 10:,.1f} times as far "
            f"from the random graphs' average as a random graph does{bar}."
        )

    @property
    def advice(self) -> str:
        """A sentence on the fit and stability of the roles that were tested."""
        fit, stability = self.table.loc[min(self.count, self.table.index.max())]
        chosen = f" Left to itself, Rolescope chooses {self.suggested}."
        return (
            f"With {wording.count(self.count, 'role')}, {fit:.0%} of the variance lies between "
            f"roles, and {stability:.0%} of the nodes keep their role when 5% of the edges go."
        ) + chosen * (self.suggested != self.count)


def evidence_seconds(report: Assignment) -> float:
    """Return a rough forecast of the time that :func:`gather_evidence` takes."""
    each = report.embedding.method.expected_seconds(report.graph) + report.graph.edge_count / 2e5
    return (THINNED_COPIES + REWIRED_COPIES) * (each + 0.05)


def gather_evidence(report: RoleTables, progress: Progress) -> Evidence:
    """Find the roles anew on thinned copies of the graph, and give them to rewired ones."""
    table = _fit_and_stability(report, part(progress, 0, 0.4))
    method, notes = report.embedding.method, report.notes
    if method.comparable and len(report.embedding) == len(report.graph):
        times_chance = _times_chance(report, part(progress, 0.4, 1))
    else:
        times_chance, reason = None, "a sample" if method.comparable else method.name
        notes = [*notes, f"Roles from {reason} cannot be carried to rewired graphs."]
    table = with_notes(table, notes)
    return Evidence(table, report.count, report.suggested, *_by_degree(report), times_chance)


def _by_degree(report: RoleTables) -> tuple[float, float]:
    """Return :attr:`Evidence.by_degree` and :attr:`Evidence.largest`."""
    from sklearn.tree import DecisionTreeClassifier

    counted = report.own < report.count
    if not counted.any():
        return 1.0, 1.0
    degrees = report.traits.filter(["degree", "in-degree", "out-degree"]).to_numpy()
    known = np.column_stack([degrees[report.embedding.rows], report.population.modes])[counted]
    roles = report.own[counted]
    kinds = pd.DataFrame(known).assign(role=roles).value_counts().sort_index()
    table, times = np.array(kinds.index.tolist()), kinds.to_numpy()
    tree = DecisionTreeClassifier(max_leaf_nodes=max(report.count, 2), random_state=0)
    data = table[:, :-1], table[:, -1], times
    with catch_warnings(action="ignore"):  # It suspects that so many classes are amounts.
        share = tree.fit(*data).score(*data)
    return float(share), float(np.bincount(roles).max() / len(roles))


def _fit_and_stability(report: Assignment, progress: Progress) -> pd.DataFrame:
    embedding, most = report.embedding, max(USUAL_COUNTS, report.count, report.suggested)
    nodes = Population.of(embedding)
    linked = np.flatnonzero((nodes.modes != ISOLATED) | (nodes.modes == ISOLATED).all())
    search = Search(nodes)
    possible = min(most, sum(map(len, search.samples)))
    splits = {count: search.share_out(count) for count in range(len(search.samples), possible + 1)}
    if not report.applied:
        splits[report.count] = report.partition.counts

    def roles(search: Search) -> list[Ints]:
        return [search.fit(split)[1][linked] for split in splits.values()]

    with one_blas_thread():
        found, kept = roles(search), []
    for number, stage in stages(range(THINNED_COPIES), progress):
        graph = thinned(report.graph, number)
        copy = embed_altered(embedding, graph, rows=embedding.rows, progress=stage)
        with one_blas_thread():
            again = roles(Search(Population.of(copy)))
        kept.append([same.mean() for same in map(kept_roles, found, again)])
    fits = [_fit(nodes.points[linked], own) for own in found]
    columns = {"fit": fits, "stability": np.mean(kept, axis=0)}
    return pd.DataFrame(columns, pd.Index(splits, name="roles"))


def _fit(points: Floats, labels: Ints) -> float:
    points = points - points[0]
    total = points.var(axis=0).sum() * len(points)
    groups = (points[labels == role] for role in np.unique(labels))
    return 1 - sum(group.var(axis=0).sum() * len(group) for group in groups) / total if total else 1


def _times_chance(report: Assignment, progress: Progress) -> float:
    """Return :attr:`Evidence.times_chance`. One edge is added to each gap, so none is zero.

    Here roles follow from each node's own signature. Its neighbours' roles were learnt from this
    graph's ties, and would make even a random graph look special.
    """

    def ties(graph: Graph, nodes: Population) -> Floats:
        labels = report.partition.assign(replace(nodes, links=()))
        relations = graph.relations.values() or [graph]
        return np.concatenate([_ties_between(own, labels, report.count + 1) for own in relations])

    tables = []
    for seed, stage in stages(range(REWIRED_COPIES), progress):
        copy = embed_altered(report.embedding, rewired(report.graph, seed), progress=stage)
        tables.append(ties(copy.graph, report.population_of(copy)))
    own = ties(report.graph, report.population)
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
