"""Clusters of points, for any number of roles, and how good each number is.

Nothing here is random, and only distances and lengths are used, so the clusters depend neither on
the order of the nodes nor on the basis of the coordinates.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from rolescope.analysis.roles import kmeans
from rolescope.analysis.roles.mixture import Mixture, join_two, refine
from rolescope.core.arrays import Floats, Ints
from rolescope.core.ties import identical_groups

SAMPLE = 2_000
AXES = 6
INLIERS = 0.8
"""The share of the points that are not drawn in as outliers."""
STEPS = 10
SPARE = 2
"""How many clusters too many are grown and then joined, for a second start."""
AFFORDABLE = 0.08
"""The share of the variance that may go unexplained for the sake of distinct roles."""
SYMMETRIC = 24
"""The most distinct points that each become a role, if nearly every node has a twin."""
MOST_SUGGESTED = 12
WORTH_A_ROLE = 0.045
"""The share of the variance that a further role must explain, unless all roles are distinct."""
WORTH_A_DISTINCT_ROLE = 0.03
BLURRED = 0.4
"""A further role blurs distinct ones if the least squared gap falls below this share of theirs."""


@dataclass(frozen=True, eq=False)
class Clusters:
    """What clustering learnt: enough to give a role to any further row.

    Attributes:
        origin: The middle of the rows that were clustered.
        axes: Their main directions, one a column, scaled so that most rows lie within 1 of
            ``origin``.
        mixture: The roles, in the space of :meth:`place`.
    """

    origin: Floats
    axes: Floats
    mixture: Mixture

    def __len__(self) -> int:
        return len(self.mixture.centres)

    def place(self, coordinates: Floats) -> Floats:
        """Return the rows along the axes, with lengths past 1 shrunk to less than 2."""
        points = self.axes.T @ coordinates.T  # NumPy is far quicker with the nodes along a row.
        points -= (self.origin @ self.axes)[:, None]
        excess = np.maximum(np.sqrt(np.einsum("ij,ij->j", points, points)), 1)
        points *= (2 - 1 / excess) / excess
        return points.T

    def reordered(self, roles: Ints) -> Self:
        """Return only these roles, in this order."""
        old = self.mixture
        return replace(self, mixture=Mixture(old.centres[roles], old.stretch, old.penalties[roles]))


class Sample:
    """At most 2,000 distinct rows that stand for all, ready to be clustered.

    Args:
        coordinates: One row a node.
        rows: Those to cluster.
        order: What the sample is evenly spread over, such as the nodes' size.
        say: How much each node counts.

    Attributes:
        rows: The sampled rows.
        weights: The share of the nodes that each stands for.
        symmetric: Whether the nodes fall into a few sets of twins, which are then the roles.
    """

    def __init__(self, coordinates: Floats, rows: Ints, order: Floats, say: Floats) -> None:
        lengths = np.einsum("ij,ij->i", coordinates, coordinates)[rows]
        places = np.unique(order[rows].round(9), return_inverse=True)[1]
        rows = rows[np.argsort(places * len(rows) + np.unique(lengths, return_inverse=True)[1])]
        chosen, weights = _evenly(rows, say[rows])
        groups, first = identical_groups(coordinates[chosen])
        if len(first) <= SYMMETRIC and len(chosen) < len(rows):  # Miss no rare kind of node.
            all_groups, all_first = identical_groups(coordinates[rows])
            if len(all_first) <= SAMPLE:
                chosen, weights, groups, first = rows, say[rows], all_groups, all_first
        self.rows, self.weights = chosen[first], np.bincount(groups, weights) / weights.sum()
        self.symmetric = len(first) <= SYMMETRIC and (np.bincount(groups) == 1).sum() <= 3
        self._coordinates, self._order = coordinates[self.rows], order[self.rows]
        self._frame = _frame(self._coordinates, self.weights, INLIERS)
        self.points = self._frame.place(self._coordinates)
        self._variance = kmeans.squared_error(self.points, self.weights, 0 * self.rows)
        self._grown: list[Ints] = []
        self._errors: dict[int, float] = {}
        self._fitted: dict[int, tuple[Mixture, Ints]] = {}

    def __len__(self) -> int:
        return len(self.rows)

    def clusters(self, count: int) -> Clusters:
        """Return this many clusters, or one for each distinct row if there are no more."""
        if count < len(self):
            return replace(self._frame, mixture=self._fit(count)[0])
        frame = _frame(self._coordinates, self.weights, 1, len(self))
        points = frame.place(self._coordinates)
        return replace(frame, mixture=Mixture(points, np.eye(points.shape[1]), np.zeros(len(self))))

    def labels(self, count: int) -> Ints:
        """Return the sampled rows' clusters."""
        return self._fit(count)[1]

    def error(self, count: int) -> float:
        """Return the share of the variance that k-means leaves within this many clusters."""
        if count not in self._errors:
            self._errors[count] = self._unexplained(self._kmeans(count))
        return self._errors[count]

    def most_worthwhile(self) -> int:
        """Return the most roles that are worth having. Each needs five different nodes."""
        count = 2
        while count < min(MOST_SUGGESTED, len(self) // 5) and self._worth_one_more(count):
            count += 1
        return count

    def _worth_one_more(self, count: int) -> bool:
        """Return whether a further role explains enough of the variance.

        A border through a crowd of nodes is less steady than one through a gap, so it must explain
        more, unless it sets the largest nodes apart. It must explain twice as much if it blurs
        roles that were distinct.
        """
        gain = self.error(count) - self.error(count + 1)
        if not min(WORTH_A_DISTINCT_ROLE, self.error(count) / 2) < gain < 2 * WORTH_A_ROLE:
            return gain >= 2 * WORTH_A_ROLE
        (old, before), (new, after) = self._fit(count), self._fit(count + 1)
        if new.distinct or (old.distinct and new.gaps.min() < BLURRED * old.gaps.min()):
            return new.distinct
        return gain >= WORTH_A_ROLE or 2 * self._top_share(after) < self._top_share(before)

    def _top_share(self, labels: Ints) -> float:
        """Return the share of the nodes that lie in the cluster of the largest ones."""
        sizes = np.bincount(labels, self.weights)
        return float(sizes[np.argmax(np.bincount(labels, self.weights * self._order) / sizes)])

    def _unexplained(self, labels: Ints) -> float:
        return kmeans.squared_error(self.points, self.weights, labels) / (self._variance or 1)

    def _kmeans(self, count: int) -> Ints:
        self._grown = kmeans.grow(self.points, self.weights, self._grown, count)
        return self._grown[:count][-1]

    def _fit(self, count: int) -> tuple[Mixture, Ints]:
        """Refine k-means. Start also from too many clusters, in case distinct ones are missed."""
        if count not in self._fitted:
            best = refine(self.points, self.weights, self._kmeans(count), STEPS)
            labels = self._kmeans(count + SPARE)
            while labels.max() >= count:
                labels = join_two(*refine(self.points, self.weights, labels, 2))
            other = refine(self.points, self.weights, labels, STEPS)
            clearer = other[0].distinct and other[0].gaps.min() > best[0].gaps.min()
            lost = self._unexplained(other[1]) - self._unexplained(best[1])
            self._fitted[count] = other if clearer and lost < AFFORDABLE else best
        return self._fitted[count]


def _evenly(rows: Ints, say: Floats) -> tuple[Ints, Floats]:
    """Return rows at even steps of their running ``say``, and the weight of each."""
    if len(rows) <= SAMPLE:
        return rows, say
    totals = np.cumsum(say)
    places = np.searchsorted(totals, (np.arange(SAMPLE) + 0.5) * totals[-1] / SAMPLE)
    return rows[places], np.ones(SAMPLE)


def _frame(sample: Floats, weights: Floats, share: float, count: int = AXES) -> Clusters:
    """Return the sample's main axes around its geometric median, with ``share`` of it within 1."""
    mean = weights @ sample
    axes = np.linalg.eigh(((sample - mean).T * weights) @ (sample - mean))[1][:, ::-1][:, :count]
    points = (sample - mean) @ axes
    lean = mean @ axes[:, 0]
    if abs(lean) <= 1e-6 * np.abs(points).max():
        lean = weights @ points[:, 0] ** 3
    middle = np.zeros(points.shape[1])
    for _ in range(8):
        radii = np.linalg.norm(points - middle, axis=1)
        pull = weights / (radii + 1e-9 * radii.max() + 1e-300)
        middle = (pull / pull.sum()) @ points
    radii = np.linalg.norm(points - middle, axis=1)
    reach = np.quantile(radii, share, weights=np.sqrt(weights), method="inverted_cdf") or 1.0
    origin, axes = mean + axes @ middle, axes / (-reach if lean < 0 else reach)
    return Clusters(origin, axes, Mixture(points[:0], np.eye(len(middle)), np.zeros(0)))
