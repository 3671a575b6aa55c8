"""Swaps of partners: annealing for a better match, and draws of one that is about as good."""

import numpy as np

from rolescope.analysis.alignment import kernels
from rolescope.analysis.alignment.fusion import fuse, graft
from rolescope.analysis.alignment.pair import Pair
from rolescope.core.arrays import Floats, Ints
from rolescope.core.progress import Progress

WARM, COLD = 1.8, 8.0
"""Inverse temperatures: nodes of low degree roam at the first, and hold still at the second."""
HOTTEST = 1.6
"""Draws at a higher temperature than this would lose a faint match altogether."""
TEMPERING = 0.5
"""The share of its face value at which an edge counts as evidence, since edges come in clusters."""
WORK = 100_000_000
"""Edge visits that one annealing may spend. A draw gets a sixteenth."""
SWEEPS = (80, 1_000)
MARGIN = 2.5
"""A region that gains less than another by this many times the noise is clearly worse."""
IMPLAUSIBLE = 7
"""A region that is less likely than another by this many powers of e is not drawn."""
CLEAN = 0.05
"""A match that loses under this share of the edges is too clean for melting to be a real doubt."""


def _sweeps(pair: Pair) -> int:
    """Return how many sweeps fit the budget. An offer visits two nodes, one found by an edge."""
    degrees = np.diff(pair.second.kinds.indptr)
    visits = pair.first.kinds.nnz + len(pair.first) * (10 + degrees @ degrees / (degrees.sum() + 1))
    return int(np.clip(WORK / visits, *SWEEPS))


def evidence(pair: Pair, match: Ints) -> float:
    """Return what a kept edge says for a match: the log odds ratio of an edge in both graphs.

    It is the inverse temperature at which draws follow the posterior, so the noisier the pair of
    graphs, the more the draws vary.
    """
    both, ours, theirs = pair.edge_counts(match)
    neither = len(pair.first) * (len(pair.first) - 1) - both - ours - theirs
    odds = (both + 1) * (neither + 1) / ((ours + 1) * (theirs + 1))
    return float(np.clip(TEMPERING * np.log(odds), HOTTEST, COLD))


def _run(
    pair: Pair, match: Ints, weights: Floats, betas: Floats, trust: float, rng: np.random.Generator
) -> None:
    kinds = pair.first.kinds.data, pair.second.table, pair.gains, weights
    bounds = tuple(weights.max() * side for side in pair.bounds)
    kernels.sweep(pair.links, kinds, bounds, pair.features, trust, betas, match, pair.mirror, rng)


def anneal(
    pair: Pair, match: Ints, heat: float, rng: np.random.Generator, progress: Progress
) -> Ints:
    """Return the match after swaps at a slowly falling temperature, or as it was where better.

    It starts from ``heat`` times the temperature of the posterior, so a noisy pair is stirred more.
    """
    start, match, weights = match, match.copy(), np.ones(pair.edges.nnz)
    warm = min(WARM, evidence(pair, match) / heat)
    for done, betas in enumerate(np.array_split(np.geomspace(warm, COLD, _sweeps(pair)), 20)):
        progress(done / 20)
        _run(pair, match, weights, betas, 0.15, rng)
    return fuse(pair, match, start)


def draw(pair: Pair, start: Ints, beta: float, weights: Floats, rng: np.random.Generator) -> Ints:
    """Warm a match and cool it to a little past ``beta``, with each edge counted ``weights`` times.

    Long paths and rings melt and do not form again, so a clean match gets such regions back.
    """
    match, warm = start.copy(), np.clip(beta / 2, HOTTEST, WARM)
    _run(pair, match, weights, np.geomspace(warm, 1.3 * beta, _sweeps(pair) // 16), 0.12, rng)
    clean = np.mean(pair.kept(start) == 0) < CLEAN
    return graft(pair, match, start, MARGIN, IMPLAUSIBLE / beta) if clean else match
