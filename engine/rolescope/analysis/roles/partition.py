"""The rule that gives each node a role, and the search for it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from numbers import Integral
from operator import iadd

import numpy as np
from scipy.optimize import linear_sum_assignment

from rolescope.analysis.roles.clustering import Clusters, Sample
from rolescope.analysis.roles.mixture import Mixture, chances, none_empty
from rolescope.analysis.roles.population import ISOLATED, Links, Population
from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.core.blas import one_blas_thread
from rolescope.core.limits import MAX_ROLES, check_limit
from rolescope.errors import InputError

TIE_WEIGHT = 1.75
"""How much the neighbours' roles count beside a node's own signature."""
TIE_STEPS = 8
FENCE, LEAST_GAP = 2, 0.5
"""A role's range of sizes reaches this many gaps between its quartiles past them."""
STEEPNESS = 10
"""The distance that a node gains for each standard deviation of size past a role's range.
Saved models rely on it, so another value needs a new version of the model file."""
AT_ONCE = 16_384
"""How many nodes' costs are worked out together, so that the work stays in the cache."""
FAR = 1e30
"""The cost of a role that a node cannot have."""


@dataclass(frozen=True, eq=False)
class Partition:
    """Clusters for each mode, and how their roles are tied. Roles are counted through the modes.

    A node's cost for a role is its squared distance to it, plus how unusual its neighbours' roles
    would be for a member. That is ``ties``, summed over the population's ``links``. The neighbours'
    roles are those that their own signatures make likely.

    Attributes:
        clusters: By the name of their mode.
        ties: By kind of neighbour, role and neighbour's role, the cost of such a tie. There are no
            kinds if roles follow from the points alone.
        ranges: Each role's least and greatest usual ``size``, or ``None``. Past these the cost
            rises steeply, so that no shape of its surroundings makes a leaf a hub.
    """

    clusters: dict[str, Clusters]
    ties: Sequence[Floats] = ()
    ranges: Floats | None = None

    @property
    def modes(self) -> list[str]:
        """Each role's mode, which is empty unless the network has two."""
        return [mode for mode, own in self.clusters.items() for _ in range(len(own))]

    @property
    def counts(self) -> list[int]:
        """Each mode's number of roles."""
        return [len(own) for own in self.clusters.values()]

    def costs(self, nodes: Population) -> Floats:
        """Return each role's cost for each node, one row a role."""
        costs = np.empty((len(self.modes), len(nodes.points)))
        for start in range(0, len(nodes.points), AT_ONCE):
            some, own = nodes.take(slice(start, start + AT_ONCE)), costs[:, start : start + AT_ONCE]
            own[:] = self.shape_costs(self.places(some), some.modes)
            if self.ranges is not None:
                own += _size_costs(self.ranges, some.size)
        if len(self.ties) and nodes.links:
            guess = np.asfortranarray(chances(costs))
            costs += _tie_costs(self.ties, (links.around(guess) for links in nodes.links))
        return costs

    def distances(self, nodes: Population) -> Floats:
        """Return the root of each node's cost for each role, or infinity if it cannot have it."""
        costs = self.costs(nodes)
        costs[costs >= FAR] = np.inf
        return np.sqrt(np.maximum(costs, 0, out=costs), out=costs).T

    def assign(self, nodes: Population) -> Ints:
        """Return each node's role, counted from 0. Isolated nodes get the one after the last."""
        return np.where(nodes.modes == ISOLATED, len(self.modes), self.costs(nodes).argmin(axis=0))

    def places(self, nodes: Population) -> list[Floats]:
        """Return the nodes along the axes of each mode."""
        return [own.place(nodes.points) for own in self.clusters.values()]

    def shape_costs(self, places: list[Floats], modes: Ints) -> Floats:
        """Return the part of :meth:`costs` that follows from the nodes' :meth:`places` alone."""
        blocks = []
        for mode, (own, points) in enumerate(zip(self.clusters.values(), places, strict=True)):
            blocks.append(own.mixture.costs(points))
            blocks[-1][:, modes != mode if len(places) > 1 else modes == ISOLATED] = FAR
        return np.vstack(blocks)

    def numbered(self, labels: Ints, order: Floats) -> tuple["Partition", Ints]:
        """Return the roles that have members, and the number that each of them had before.

        Within a mode they go by their members' falling mean ``order``, and where that ties along
        the main axis.
        """
        sizes = np.bincount(labels, minlength=len(self.modes))
        means = (np.bincount(labels, order, len(sizes)) / np.maximum(sizes, 1)).round(12)
        clusters, kept, start = {}, [], 0
        for mode, own in self.clusters.items():
            used = np.flatnonzero(sizes[start : start + len(own)])
            ranked = used[np.lexsort([own.mixture.centres[used, 0], -means[start + used]])]
            clusters[mode] = own.reordered(ranked)
            kept.append(start + ranked)
            start += len(own)
        roles = np.concatenate(kept)
        ties = [own[np.ix_(roles, roles)] for own in self.ties]
        return Partition(clusters, ties, None if self.ranges is None else self.ranges[roles]), roles


def _tie_costs(ties: Sequence[Floats], around: Iterable[Floats]) -> Floats:
    """Return each role's cost for each node, from how much of each role lies ``around`` it."""
    costs = reduce(iadd, map(np.matmul, ties, around))
    costs -= costs.min(axis=0)
    return costs


def _size_costs(ranges: Floats, sizes: Floats) -> Floats:
    return (STEEPNESS * (np.clip(sizes, ranges[:, :1], ranges[:, 1:]) - sizes)) ** 2


class Search:
    """Finds roles for some nodes, in any number. What the numbers share is worked out once."""

    def __init__(self, nodes: Population) -> None:
        modes = nodes.modes if (nodes.modes != ISOLATED).any() else np.zeros_like(nodes.modes)
        self.nodes = replace(nodes, modes=modes)
        with one_blas_thread():
            self.samples = [
                Sample(nodes.points, np.flatnonzero(modes == mode), nodes.order, nodes.say)
                for mode in range(len(nodes.mode_names))
            ]

    def share_out(self, count: int) -> list[int]:
        """Return the modes' numbers of roles that add up to ``count`` and leave the least error."""
        if len(self.samples) == 1:
            return [count]
        if count == 1:
            raise InputError("A two-mode network has a role for each mode. Ask for 2 or more.")
        first, second = (
            self.nodes.points[self.nodes.modes == mode].var(axis=0).sum()
            * np.sum(self.nodes.modes == mode)
            * np.array([sample.error(own) for own in range(1, count)])
            for mode, sample in enumerate(self.samples)
        )
        taken = int((first + second[::-1]).argmin()) + 1
        return [taken, count - taken]

    def fit(self, counts: Sequence[int]) -> tuple[Partition, Ints]:
        """Return the rule for these numbers of roles by mode, and each node's role from 0.

        Identical nodes always share a role, so fewer roles may come back.
        """
        pairs = list(zip(self.samples, counts, strict=True))
        clusters = [sample.clusters(count) for sample, count in pairs]
        partition = Partition(dict(zip(self.nodes.mode_names, clusters, strict=True)))
        if self.nodes.links and all(count < len(sample) for sample, count in pairs):
            partition = self._with_ties(partition)
        labels = partition.assign(self.nodes)
        numbered, roles = partition.numbered(labels, self.nodes.order)
        if len(roles) < len(partition.modes):  # The neighbours' likely roles are now other ones.
            return numbered, numbered.assign(self.nodes)
        return numbered, np.append(np.argsort(roles), len(roles))[labels]

    def _with_ties(self, partition: Partition) -> Partition:
        """Learn which roles are tied to which, and refit the clusters with that in mind."""
        rows = np.concatenate([sample.rows for sample in self.samples])
        weights = np.concatenate([sample.weights for sample in self.samples])
        links = [Links(matrix[rows], counts[rows]) for matrix, counts in self.nodes.links]
        seen = np.unique(np.concatenate([rows, *(matrix.indices for matrix, _ in links)]))
        links = [Links(matrix[:, seen], counts) for matrix, counts in links]
        near, own = self.nodes.take(seen), np.searchsorted(seen, rows)
        places, best = partition.places(near), partition
        members = chances(partition.shape_costs(places, near.modes)[:, own])
        reach = [np.sqrt(np.diff(matrix.indptr)) * len(rows) for matrix, _ in links]
        for _ in range(TIE_STEPS):
            shares = members * weights
            clusters, ranges = self._refitted(best, shares), _ranges(shares, near.size[own])
            costs = Partition(clusters).shape_costs(places, near.modes)
            costs += _size_costs(ranges, near.size)
            guess = chances(costs)
            around = [each.around(guess) for each in links]
            ties = [_ties(shares * each, met) for each, met in zip(reach, around, strict=True)]
            costs = costs[:, own] + _tie_costs(ties, around)
            if not none_empty(costs):
                break
            best, members = Partition(clusters, ties, ranges), chances(costs)
        return best

    def _refitted(self, partition: Partition, shares: Floats) -> dict[str, Clusters]:
        """Return the clusters whose roles hold these shares of the sampled rows."""
        result, role, row = {}, 0, 0
        for (mode, own), sample in zip(partition.clusters.items(), self.samples, strict=True):
            block = shares[role : role + len(own), row : row + len(sample)]
            result[mode] = replace(own, mixture=Mixture.of(sample.points, block))
            role, row = role + len(own), row + len(sample)
        return result


def _ranges(shares: Floats, sizes: Floats) -> Floats:
    """Return Tukey's fences for each role: its quartiles, widened by a multiple of their gap."""
    order = np.argsort(sizes)
    below = np.cumsum(shares[:, order], axis=1) / shares.sum(axis=1, keepdims=True)
    low, high = (sizes[order][(below < quartile).sum(axis=1)] for quartile in (0.25, 0.75))
    room = FENCE * np.maximum(high - low, LEAST_GAP)
    return np.column_stack([low - room, high + room])


def _ties(members: Floats, around: Floats) -> Floats:
    """Return the cost of a tie from each role to each: the rarer, the more. None is ruled out."""
    edges = members @ around.T + 0.5
    return -2 * TIE_WEIGHT * np.log(edges / edges.sum(axis=1, keepdims=True))


def kept_roles(before: Ints, after: Ints) -> Bools:
    """Return which nodes keep their role, once two sets of roles are matched as well as can be."""
    width = max(before.max(), after.max()) + 1
    shared = np.bincount(before * width + after, minlength=width**2).reshape(width, width)
    return linear_sum_assignment(shared, maximize=True)[1][before] == after


def check_count(count: int | None) -> None:
    """Refuse a number of roles that is neither ``None`` nor whole and within the limit."""
    if count is None:
        return
    if not isinstance(count, Integral) or count < 1:
        raise InputError(f"The number of roles is {count!r}. Give a whole number, 1 or more.")
    check_limit("The number of roles", count, MAX_ROLES, "Ask for fewer.")
