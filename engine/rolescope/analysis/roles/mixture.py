"""Gaussians that share one shape and differ in size, fitted to weighted points.

k-means cuts a large cluster in two sooner than find a small one beside it. A mixture does not.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.linalg import lapack

from rolescope.core.arrays import Floats, Ints

ROUNDNESS = 0.18
"""How far the shape that all clusters share is pulled towards a ball."""
APART = 4.5
"""Clusters this many standard deviations apart overlap by about 1 %."""
SMALLEST = 0.04


@dataclass(frozen=True, eq=False)
class Mixture:
    """A point belongs where its squared distance, after ``stretch``, plus the penalty is least.

    Attributes:
        centres: One row a cluster.
        stretch: What makes the shared shape a ball of variance 1.
        penalties: 0 or more for each cluster. Small clusters have more.
    """

    centres: Floats
    stretch: Floats
    penalties: Floats

    @classmethod
    def of(cls, points: Floats, shares: Floats) -> Self:
        """Return the mixture in which each cluster, a row, holds these shares of the points."""
        sizes = shares.sum(axis=1)
        centres = shares @ points / sizes[:, None]
        shape = (points.T * shares.sum(axis=0)) @ points - (centres.T * sizes) @ centres
        shape /= sizes.sum()
        radius = shape.trace() / len(shape) + 1e-9
        shape *= 1 - ROUNDNESS
        shape.flat[:: len(shape) + 1] += ROUNDNESS * radius
        # The inverse of its Cholesky factor. NumPy's checks would take longer than the work.
        stretch = lapack.dtrtri(lapack.dpotrf(shape)[0])[0]
        return cls(centres, stretch, 2 * np.log(sizes.max() / sizes))

    def costs(self, points: Floats) -> Floats:
        """Return the penalised squared distances, one row a cluster and one column a point."""
        centres, stretched = self.centres @ self.stretch, self.stretch.T @ points.T
        result = -2 * centres @ stretched
        result += ((centres**2).sum(axis=1) + self.penalties)[:, None]
        result += np.einsum("ij,ij->j", stretched, stretched)
        return result

    @property
    def gaps(self) -> Floats:
        """The squared distance between each two centres, in standard deviations."""
        centres = self.centres @ self.stretch
        return ((centres[:, None] - centres) ** 2).sum(axis=2) + np.diag([np.inf] * len(centres))

    @property
    def sizes(self) -> Floats:
        """The share of the points in each cluster."""
        sizes = np.exp(-self.penalties / 2)
        return sizes / sizes.sum()

    @property
    def distinct(self) -> bool:
        """Whether every cluster is of some size, and clearly apart from every other."""
        return bool(self.gaps.min() >= APART**2 and self.sizes.min() >= SMALLEST)


def chances(costs: Floats) -> Floats:
    """Return each cluster's chance of holding each point, from :meth:`Mixture.costs`."""
    result = costs.min(axis=0) - costs
    result /= 2
    np.exp(np.maximum(result, -50, out=result), out=result)
    return np.divide(result, result.sum(axis=0), out=result)


def none_empty(costs: Floats) -> bool:
    """Return whether every cluster is the likeliest for some point."""
    return bool((costs == costs.min(axis=0)).any(axis=1).all())


def refine(points: Floats, weights: Floats, labels: Ints, steps: int) -> tuple[Mixture, Ints]:
    """Return the mixture that these clusters lead to, and its labels. No cluster ends empty."""
    members = np.eye(labels.max() + 1)[:, labels]
    best = None
    for _ in range(steps):
        mixture = Mixture.of(points, members * weights)
        if not none_empty(costs := mixture.costs(points)):
            break
        best, members = mixture, chances(costs)
    if best is None:
        return Mixture(mixture.centres, np.eye(points.shape[1]), np.zeros(len(members))), labels
    return best, members.argmax(axis=0)


def join_two(mixture: Mixture, labels: Ints) -> Ints:
    """Return the labels after joining the two clusters whose union loses the least likelihood."""
    own, other = mixture.sizes[:, None], mixture.sizes
    both = own + other
    widening = np.log1p(mixture.gaps * own * other / both) / 2
    saved = own * np.log(both / own) + other * np.log(both / other)
    kept, gone = sorted(divmod((widening - saved).argmin(), len(other)))
    return np.where(labels == gone, kept, labels - (labels > gone))
