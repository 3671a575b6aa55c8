"""How far each node moved between two graphs, against how far noise moves such a node.

Most nodes are taken to have kept their role, so their movement shows what noise does: which
directions it shakes most, and which kinds of node. Nothing here is random.
"""

from dataclasses import dataclass

import numpy as np
from scipy import linalg

from rolescope.core.arrays import Floats, Ints

POINT_REACH, TRAIT_REACH = 2.1, 2.4
"""How far noise reaches, in usual movements, for a point and for a trait. All the shifts here are
in these units, so that 1 is the edge of noise."""
STEADY = 0.9
"""The share of the nodes, those that moved least, whose movement gives the shape of the noise."""
PEERS = 20
CANDIDATES = 1_000
"""The most nodes among which peers are sought, so that the cost is linear."""
RIDGE = 0.01
"""The least noise in any direction, as a share of the mean variance of a column."""
LEAST = 0.02
"""The least noise of any node, as a share of the squared distance between two random nodes."""
TINY = 0.05
"""The least noise of a trait, on the scale of :func:`trait_shifts`."""


@dataclass(frozen=True, eq=False)
class Noise:
    """What is known of the noise on each of the nodes that two graphs share.

    Attributes:
        peers: For the first graph and for the second, the nodes most like each node there.
        degrees: The larger of each node's two degrees.
    """

    peers: tuple[Ints, Ints]
    degrees: Ints

    @classmethod
    def of(cls, before: Floats, after: Floats, degrees: Ints) -> "Noise":
        """Return the noise of nodes that lie at these points in the two graphs."""
        spaced = np.linspace(0, len(degrees) - 1, min(len(degrees), CANDIDATES)).astype(np.int64)
        candidates = np.argsort(degrees, kind="stable")[spaced]
        return cls((_nearest(before, candidates), _nearest(after, candidates)), degrees)

    def usual(self, squares: Floats, spread: float) -> Floats:
        """Return the squared movement that noise gives each node, from everyone's ``squares``.

        That is the median among a node's peers, plus what one edge more or less can do. For a node
        of degree k, one edge explains 1/k of its movement, or of the distance between two random
        nodes if that is more. ``spread`` is the square of that distance.
        """
        first, second = (np.median(squares[peers], axis=1) for peers in self.peers)
        one_edge = np.maximum(squares, spread) / np.maximum(self.degrees, 1) ** 2
        return (first + second) / 2 + one_edge + LEAST * spread


def _nearest(points: Floats, candidates: Ints) -> Ints:
    count = min(PEERS, len(candidates) // 3)
    centred = (points - points.mean(axis=0)).astype(np.float32)
    others = centred[candidates]
    halves = (others**2).sum(axis=1) / 2
    blocks = (
        np.argpartition(halves - block @ others.T, count, axis=1)[:, : count + 1]
        for block in np.array_split(centred, 1 + len(points) // 500)
    )
    return np.concatenate([candidates[block] for block in blocks])


def point_shifts(before: Floats, after: Floats, noise: Noise, everyone: Floats) -> Floats:
    """Return each node's movement in an embedding.

    Movement is measured along the directions in which both the noise and the points of
    ``everyone`` in the two graphs are uncorrelated. Each direction is scaled by its noise, and
    weighted by the share of its variance that is not noise. Movement that all share is left out.
    """
    moves = after - before
    moves -= np.median(moves, axis=0)
    if not moves.any():
        return np.zeros(len(moves))
    width, covariance = moves.shape[1], np.atleast_2d(np.cov(everyone.T, ddof=0))
    ridge = RIDGE * 2 * covariance.trace() / width * np.eye(width)
    squares, usual = (moves**2).sum(axis=1), np.ones(len(moves))
    for _ in range(2):
        steady = squares / usual <= np.quantile(squares / usual, STEADY)
        calm = (moves / np.sqrt(usual / np.median(usual))[:, None])[steady]
        ratios, axes = linalg.eigh(2 * covariance + ridge, calm.T @ calm / len(calm) + ridge)
        weights = np.maximum(1 - 1 / ratios, 0.05)
        squares = (moves @ axes) ** 2 @ weights
        # A node that helped to shape the noise is judged as if it had not.
        squares[steady] /= 1 - ((calm @ axes) ** 2).sum(axis=1) / len(calm)
        usual = noise.usual(squares, weights @ ratios)
    return np.sqrt(squares / usual) / POINT_REACH


def trait_shifts(before: Floats, after: Floats, noise: Noise) -> Floats:
    """Return how far each node's trait rose or fell against the median node's.

    The scale is linear near 0, as suits a share, and logarithmic far from it, as suits a count.
    """
    first, second = np.arcsinh(before), np.arcsinh(after)
    moves = second - first - np.median(second - first)
    usual = noise.usual(moves**2, first.var() + second.var())
    return np.asarray(moves / np.sqrt(usual + TINY**2) / TRAIT_REACH)


def names_mean_little(before: Floats, after: Floats) -> bool:
    """Return whether nodes lie nearer to themselves than to others hardly over half the time."""
    rng, own = np.random.default_rng(0), np.linalg.norm(after - before, axis=1)
    chance = [np.linalg.norm(rng.permutation(after) - before, axis=1) for _ in range(8)]
    return bool(np.mean(own <= chance) < 0.6)
