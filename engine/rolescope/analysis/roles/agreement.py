"""Do the roles mean anything outside the graph? Their agreement with what is known of the nodes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from rolescope.analysis.attributes import known_values
from rolescope.analysis.roles.naming import range_text
from rolescope.analysis.roles.partition import Search
from rolescope.analysis.roles.population import Population
from rolescope.analysis.roles.tables import RoleTables
from rolescope.core import wording
from rolescope.core.arrays import Floats, Ints
from rolescope.core.limits import MAX_CLASSES, check_limit, check_seed
from rolescope.core.notes import with_notes
from rolescope.core.result import Result
from rolescope.errors import InputError
from rolescope.methods.degree import Degree

SHUFFLES = 999
LEVEL = 0.05
MOST_NUMBERED_CLASSES = 12
"""An attribute with more different numbers than this is an amount."""
RANK_BANDS = 100
DEPENDENCE = (
    "Nodes are not independent: linked nodes tend to share both roles and attributes, so these "
    "p-values are too small to count as proof."
)


@dataclass(frozen=True, eq=False, repr=False)
class AttributeTest(Result):
    """How far roles agree with a node attribute.

    Attributes:
        attribute: Its name.
        numeric: Whether it was taken as an amount rather than as classes.
        agreement: About 0 by chance, and 1 at best. For classes it is the adjusted mutual
            information. For an amount it is the share of the variance of its ranks that lies
            between roles, less what chance gives.
        degree_agreement: The same for as many roles from degree alone.
        p_value: The share of 999 shuffles of the attribute that agree as well, counting itself.
        table: By role and value, which for an amount is a third of the nodes: the ``nodes``, those
            ``expected`` by chance, their ``ratio``, and whether the value is ``over-represented``.
            That is by a hypergeometric ``p`` of 0.05, after multiplying by the number of rows.
    """

    drawn_by = "attribute_figure"

    attribute: str
    numeric: bool
    agreement: float
    degree_agreement: float
    p_value: float
    table: pd.DataFrame

    def __repr__(self) -> str:
        """Return the verdict in a few sentences."""
        chance = "more than" if self.p_value <= LEVEL else "no more than"
        ranks, classes = "share of the variance of its ranks", "adjusted mutual information"
        name, kind = wording.quote(self.attribute), ranks if self.numeric else classes
        return (
            f"The roles agree with {name} at {self.agreement:.2f} ({kind}), "
            f"and degree alone at {self.degree_agreement:.2f}. That is {chance} shuffled values "
            f"give (p {'≤' if self.p_value <= 0.001 else '='} {self.p_value:.3f})."
        )

    @property
    def findings(self) -> list[str]:
        """A sentence for each role in which some values are over-represented."""
        sizes, found = self.table.groupby("role").nodes.sum(), self.table["over-represented"]
        result = []
        for role, rows in self.table[found].sort_values("p", kind="stable").groupby("role"):
            parts = [
                f"{wording.quote(value)} ({row.nodes:,} of {sizes[role]:,}, where chance gives "
                f"{row.expected:,.1f})"
                for (_, value), row in rows.head(3).iterrows()
            ]
            result.append(f"Role {role}, {rows.name.iloc[0]}, has more {', '.join(parts)}.")
        return result


def _values(report: RoleTables, attribute: str | pd.Series) -> tuple[pd.Series, np.ndarray]:
    """Return the known values of the embedded nodes, and which nodes those are."""
    values, rows = known_values(report.graph, attribute), report.embedding.rows
    known = np.isin(rows, values.index)
    return values.loc[rows[known]].rename(values.name or "value"), known


def _check_classes(values: pd.Series) -> None:
    remedy = "Choose an attribute that groups nodes."
    check_limit(f"The number of values of {values.name!r}", values.nunique(), MAX_CLASSES, remedy)


def cross_table(report: RoleTables, attribute: str) -> pd.DataFrame:
    """Return :meth:`.RoleReport.against`."""
    values, known = _values(report, attribute)
    _check_classes(values)
    roles = pd.RangeIndex(1, len(report.names) + 1, name="role")
    table = pd.crosstab(report.own[known] + 1, values).reindex(roles, fill_value=0)
    return with_notes(table, report.notes)


def is_amount(values: pd.Series) -> bool:
    """Return whether an attribute is taken as an amount unless the caller says otherwise."""
    many = values.name != "label" and values.nunique() > MOST_NUMBERED_CLASSES
    return many and pd.api.types.is_any_real_numeric_dtype(values)


def testable(attributes: pd.DataFrame) -> list[str]:
    """Return the attributes that vary, and are amounts or a few classes rather than names."""
    return [
        name
        for name, values in attributes.items()
        if is_amount(values) or 1 < values.nunique() <= min(MAX_CLASSES, values.count() / 2)
    ]


def agreement_with(
    report: RoleTables, attribute: str | pd.Series, numeric: bool | None, seed: int
) -> AttributeTest:
    """Return :meth:`.RoleReport.test`."""
    from scipy.stats import random_table
    from sklearn.metrics import adjusted_mutual_info_score

    check_seed(seed)
    values, known = _values(report, attribute)
    numeric = is_amount(values) if numeric is None else numeric
    if values.nunique() < 2:
        raise InputError(f"{values.name!r} does not vary. Choose an attribute that does.")
    if numeric and not pd.api.types.is_numeric_dtype(values):
        raise InputError(f"{values.name!r} holds other things than numbers. Test it as classes.")
    statistic: Callable[[np.ndarray], Floats] = _information
    if numeric:
        ranks = (values.rank().to_numpy() - 0.5) / len(values)
        codes = np.unique((ranks * RANK_BANDS).astype(int), return_inverse=True)[1]
        statistic = partial(_variance_between, np.bincount(codes, ranks) / np.bincount(codes))
        shown = _thirds(values, ranks)
    else:
        _check_classes(values)
        codes, shown = values.factorize()[0], values

    def agreement(roles: Ints) -> float:
        if not numeric:
            return float(adjusted_mutual_info_score(codes, roles))
        chance = (len(np.unique(roles)) - 1) / (len(roles) - 1)
        return float((statistic(_counts(roles, codes)) - chance) / ((1 - chance) or 1))

    # Tables with the same margins are what shuffling gives, at a cost that ignores the nodes.
    roles = report.own[known]
    counts = _counts(roles, codes)
    tables = random_table(counts.sum(axis=1), counts.sum(axis=0))
    shuffled = tables.rvs(SHUFFLES, random_state=seed) if len(counts) > 1 else [counts] * SHUFFLES
    as_good = np.sum(statistic(np.asarray(shuffled)) >= statistic(counts) - 1e-12)

    lacking = wording.count(int((~known).sum()), "node")
    notes = [DEPENDENCE, f"Left out {lacking} without a value." * (not known.all())]
    return AttributeTest(
        str(values.name),
        numeric,
        agreement(roles),
        agreement(_degree_roles(report)[known]),
        float((as_good + 1) / (SHUFFLES + 1)),
        with_notes(_over_represented(roles, shown, report.names), report.notes, notes),
    )


def _degree_roles(report: RoleTables) -> Ints:
    search = Search(Population.of(Degree().embed(report.graph, rows=report.embedding.rows)))
    return search.fit(search.share_out(max(report.count, len(search.samples))))[1]


def _counts(roles: Ints, codes: Ints) -> Ints:
    rows, width = np.unique(roles, return_inverse=True)[1], codes.max() + 1
    return np.bincount(rows * width + codes, minlength=(rows.max() + 1) * width).reshape(-1, width)


def _information(tables: np.ndarray) -> Floats:
    """Return the part of each table's mutual information that its margins do not fix."""
    shares = tables / tables.sum(axis=(-2, -1), keepdims=True)
    return (shares * np.log(np.maximum(shares, 1e-300))).sum(axis=(-2, -1))


def _variance_between(marks: Floats, tables: np.ndarray) -> Floats:
    """Return the share of the variance between each table's rows, if columns mean these marks."""
    between = ((tables @ (marks - 0.5)) ** 2 / tables.sum(axis=-1)).sum(axis=-1)
    return between / (tables.sum(axis=-2) @ (marks - 0.5) ** 2)


def _thirds(values: pd.Series, ranks: Floats) -> pd.Series:
    """Return which third of the nodes each value lies in, named by its range."""
    thirds = (3 * ranks).astype(int)
    names = {
        third: f"{('low', 'middle', 'high')[third]}: {range_text(own.min(), own.max())}"
        for third, own in values.groupby(thirds)
    }
    named = pd.Categorical(pd.Series(thirds).map(names), names.values(), ordered=True)
    return pd.Series(named, values.index, name=values.name)


def _over_represented(roles: Ints, values: pd.Series, names: tuple[str, ...]) -> pd.DataFrame:
    from scipy.stats import hypergeom

    counts = pd.crosstab(roles + 1, values, rownames=["role"], colnames=["value"])
    sizes, totals = counts.sum(axis=1).to_numpy()[:, None], counts.sum().to_numpy()
    table = counts.stack().to_frame("nodes")
    table.insert(0, "name", np.repeat(np.take(names, counts.index - 1), counts.shape[1]))
    table["expected"] = (sizes * totals / len(values)).ravel()
    table["ratio"] = table.nodes / table.expected
    chances = hypergeom.sf(counts - 1, len(values), totals, sizes).ravel()
    table["p"] = np.minimum(chances * len(table), 1)
    table["over-represented"] = table.p <= LEVEL
    return table
