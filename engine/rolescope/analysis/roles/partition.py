"""The rule that gives each node a role, and the search for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from numbers import Integral

import numpy as np
from scipy import sparse
from scipy.optimize import linear_sum_assignment

from rolescope.analysis.roles.clustering import Clusters, Sample
from rolescope.analysis.roles.mixture import Mixture, chances, none_empty
from rolescope.analysis.roles.population import ISOLATED, Population
from rolescope.core.arrays import Bools, Floats, Ints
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

    def distances(self, nodes: Population) -> Floats:
        """Return the root of each node's cost for each role, or infinity if it cannot have it."""
        costs = self._own_costs(self._places(nodes), nodes.modes)
        if self.ranges is not None:
            costs += _size_costs(self.ranges, nodes.size)
        if len(self.ties) and nodes.links:
            costs += _tie_costs(self.ties, nodes.links, chances(costs))
        return np.where(costs < FAR, np.sqrt(np.maximum(costs, 0)), np.inf).T

    def assign(self, nodes: Population) -> Ints:
        """Return each node's role, counted from 0. Isolated nodes get the one after the last."""
        return np.where(nodes.modes == ISOLATED, len(self.modes), self.distances(nodes).argmin(1))

    def _places(self, nodes: Population) -> list[Floats]:
        return [own.place(nodes.points) for own in self.clusters.values()]

    def _own_costs(self, places: list[Floats], modes: Ints) -> Floats:
        blocks = []
        for mode, (own, points) in enumerate(zip(self.clusters.values(), places, strict=True)):
            blocks.append(own.mixture.costs(points))
            blocks[-1][:, modes != mode if len(places) > 1 else modes == ISOLATED] = FAR
        return np.vstack(blocks)


def _tie_costs(ties: Sequence[Floats], links: Sequence[sparse.csr_array], guess: Floats) -> Floats:
    """Return the cost of each role for each row of ``links``, from the neighbours' likely roles."""
    costs = sum(own @ (matrix @ guess.T).T for own, matrix in zip(ties, links, strict=True))
    return costs - np.min(costs, axis=0)


def _size_costs(ranges: Floats, sizes: Floats) -> Floats:
    beyond = np.maximum(ranges[:, :1] - sizes, sizes - ranges[:, 1:])
    return (STEEPNESS * np.maximum(beyond, 0)) ** 2


class Search:
    """Finds roles for some nodes, in any number. What the numbers share is worked out once."""

    def __init__(self, nodes: Population) -> None:
        modes = nodes.modes if (nodes.modes != ISOLATED).any() else np.zeros_like(nodes.modes)
        self.nodes = replace(nodes, modes=modes)
        self.samples = [
            Sample(nodes.points, np.flatnonzero(modes == mode), nodes.order, nodes.say)
            for mode in range(len(nodes.mode_names))
        ]

    def suggest(self, describable: Callable[[Ints, Floats, Ints], bool]) -> list[int]:
        """Return each mode's best number of roles, among those that can be put into words.

        Args:
            describable: Told some rows, their weights and their roles, it says whether they can.
        """
        result = []
        for sample in self.samples:
            counts = sample.counts()
            told = (
                count
                for count in counts
                if sample.symmetric
                or describable(sample.rows, sample.weights, sample.labels(count))
            )
            result.append(next(told, counts[0]))
        return result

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

        Identical nodes always share a role, so fewer roles may come back. Within a mode, roles are
        numbered by their members' falling mean ``order``, and where that ties along the main axis.
        """
        pairs = list(zip(self.samples, counts, strict=True))
        clusters = [sample.clusters(count) for sample, count in pairs]
        partition = Partition(dict(zip(self.nodes.mode_names, clusters, strict=True)))
        if self.nodes.links and all(count < len(sample) for sample, count in pairs):
            partition = self._with_ties(partition)
        labels = partition.assign(self.nodes)
        sizes, kept, start = np.bincount(labels, minlength=len(partition.modes)), [], 0
        for own in partition.clusters.values():
            used = np.flatnonzero(sizes[start : start + len(own)])
            order = np.bincount(labels, self.nodes.order)[start + used] / sizes[start + used]
            kept.append(used[np.lexsort([own.mixture.centres[used, 0], -order.round(12)])])
            start += len(own)
        roles = np.concatenate([kept[0], *(len(clusters[0]) + own for own in kept[1:])])
        ranked = zip(partition.clusters.items(), kept, strict=True)
        partition = Partition(
            {mode: own.reordered(order) for (mode, own), order in ranked},
            [own[np.ix_(roles, roles)] for own in partition.ties],
            None if partition.ranges is None else partition.ranges[roles],
        )
        if len(roles) < start:  # The neighbours' likely roles are now other ones.
            return partition, partition.assign(self.nodes)
        return partition, np.append(np.argsort(roles), len(roles))[labels]

    def _with_ties(self, partition: Partition) -> Partition:
        """Learn which roles are tied to which, and refit the clusters with that in mind."""
        rows = np.concatenate([sample.rows for sample in self.samples])
        weights = np.concatenate([sample.weights for sample in self.samples])
        links = [matrix[rows] for matrix in self.nodes.links]
        seen = np.unique(np.concatenate([rows, *(matrix.indices for matrix in links)]))
        links, own = [matrix[:, seen] for matrix in links], np.searchsorted(seen, rows)
        near = self.nodes.take(seen)
        places, best = partition._places(near), partition
        members = chances(partition._own_costs(places, near.modes)[:, own])
        for _ in range(TIE_STEPS):
            clusters = self._refitted(best, members * weights)
            costs = Partition(clusters)._own_costs(places, near.modes)
            ranges = _ranges(members * weights, near.size[own])
            costs += _size_costs(ranges, near.size)
            guess = chances(costs)
            ties = [_ties(members * weights, matrix, guess) for matrix in links]
            costs = costs[:, own] + _tie_costs(ties, links, guess)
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


def _ties(shares: Floats, matrix: sparse.csr_array, guess: Floats) -> Floats:
    """Return the cost of a tie from each role to each: the rarer, the more. None is ruled out."""
    edges = (shares * np.sqrt(np.diff(matrix.indptr)) * shares.shape[1]) @ (matrix @ guess.T) + 0.5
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
