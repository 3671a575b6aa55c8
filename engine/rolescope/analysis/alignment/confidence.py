"""Which of the matches found to believe, and how far.

A match fits the noise of its two graphs as well as what they share, so its lead over other matches
overstates the case for it. Here the edges are resampled, and a pair is believed as often as it
survives that.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from rolescope.analysis.alignment.chains import MARGIN, draw, evidence
from rolescope.analysis.alignment.fusion import fuse, graft
from rolescope.analysis.alignment.pair import Pair
from rolescope.analysis.alignment.search import Found, in_threads
from rolescope.analysis.alignment.symmetry import has_mirror_image
from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.core.progress import Progress, part

SAMPLES, FOLDS = 32, 4
"""Each sample chooses between the matches found by one of this many folds of the edges."""
NOISE = 0.65
"""The variance of a resampled edge's weight, for each edge lost per edge kept. It is at most 1."""
REPRODUCED = 0.7
"""Two searches agree at least this much between graphs that structure matches well."""
BEYOND_CHANCE = 0.9
"""Two searches seldom agree this much between unrelated graphs, even small ones."""
UNRELATED, UNRELATED_CAP = 0.25, 0.3
"""Short of that, graphs seem unrelated if the confidence is under the first share of what symmetry
allows. No confidence is then over the second."""
NEAR = 0.75
"""A draw belongs to another match if it agrees with this one under this share of the most."""
RIVAL = 1 / 8
"""Another match is worth a note if it has this share of the draws."""


@dataclass(frozen=True, eq=False)
class Verdict:
    """Each first row's partner and confidence, and what holds for the match as a whole."""

    partners: Ints
    confidence: Floats
    unrelated: bool
    ambiguous: bool


def judge(pair: Pair, found: Found, rng: np.random.Generator, progress: Progress) -> Verdict:
    """Return the match that the draws agree on, with the share of resampled draws that agree.

    Resampling compares only the matches that were found. Where no two searches found the same,
    many more are as good, so the confidence is cut in proportion. It is at most a half in a graph
    that has a mirror image.
    """
    plain, resampled = _draws(pair, found, rng, part(progress, 0, 0.5))
    partners = _consensus(pair, np.vstack([plain, resampled]), found.best)
    free = ~pair.first.known
    ceiling = 1 / np.maximum(pair.first.twins, pair.second.twins[partners])
    reproduced = _reproduced(pair, found)
    credit = min(1, reproduced / REPRODUCED)
    confidence = credit * np.minimum((resampled == partners).mean(axis=0), ceiling)
    faint = confidence[free].sum() < UNRELATED * ceiling[free].sum()
    unrelated = bool(faint and reproduced < BEYOND_CHANCE)
    if unrelated:
        confidence = np.minimum(confidence, UNRELATED_CAP)
    far = ~_near(np.array([_agreement(pair, partners, match) for match in plain]))
    ambiguous = bool(credit == 1 and not unrelated and far.mean() >= RIVAL)
    if not unrelated and has_mirror_image(pair, found.best, ambiguous, rng, part(progress, 0.5, 1)):
        confidence, ambiguous = np.minimum(confidence, 0.5), True
    return Verdict(partners, np.where(free, confidence, 1), unrelated, ambiguous)


def _draws(
    pair: Pair, found: Found, rng: np.random.Generator, progress: Progress
) -> tuple[Ints, Ints]:
    """Return two draws of partners for each sample: on the edges as they are, and resampled.

    A sample first fuses the matches found, by one fold of the edges. Two matches that differ by
    noise alone thus win equally often, region by region. The resampling then gives each edge a
    random weight, which varies more the more edges the best match loses.
    """
    size, edges = len(pair.first), pair.edges
    ends = np.sort([edges.row, edges.col], axis=0).astype(np.int64)
    edge = np.unique(ends[0] * size + ends[1], return_inverse=True)[1]  # The same from both ends.
    folds = rng.integers(FOLDS, size=(SAMPLES // FOLDS, edge.max() + 1), dtype=np.uint8)
    mended = [graft(pair, match, found.best, MARGIN) for match in found.separate]
    candidates, streams = [*mended, found.best, found.rival], rng.spawn(SAMPLES)
    fitted, beta = pair.fitted(found.best), evidence(pair, found.best)
    kept, *lost = pair.edge_counts(found.best)
    spread = np.sqrt(min(1, NOISE * max(lost) / (kept + 1)))

    def sample(task: int, progress: Progress) -> Ints:
        stream, fold = streams[task], 1.0 * (folds[task // FOLDS][edge] == task % FOLDS)
        match, *donors = stream.permutation(candidates)
        for donor in donors:
            match = fuse(pair, match, donor, fold)
        plain = draw(fitted, match, beta, np.ones(len(edge)), stream)
        weights = 1 + spread * stream.choice([-1, 1], edge.max() + 1)[edge]
        return np.array([plain, draw(fitted, plain, beta, weights, stream)])

    drawn = np.array(in_threads(sample, SAMPLES, progress))
    return drawn[:, 0, :size], drawn[:, 1, :size]


def _near(agreements: Floats) -> Bools:
    return np.asarray(agreements >= NEAR * agreements.max())


def _consensus(pair: Pair, drawn: Ints, best: Ints) -> Ints:
    """Return the partners that agree most with the draws near the best match.

    Votes can still mix two symmetric answers, so regions that lose edges by that are mended.
    """
    size = len(pair.first)
    voters = drawn[_near((drawn == best[:size]).mean(axis=1))].astype(np.int32)
    rows = np.tile(np.arange(size, dtype=np.int32), len(voters))
    votes = sparse.csr_array((np.ones(len(rows)), (rows, voters.ravel())), (size, len(pair.second)))
    match = pair.completed(csgraph.min_weight_full_bipartite_matching(votes, maximize=True)[1])
    return graft(pair, match, best, 1)[:size]


def _reproduced(pair: Pair, found: Found) -> float:
    """Return how far two searches agree at most, with each other or both with the best match.

    It is 1 if all but one have clearly failed: they leave twice as many edges without a
    counterpart as the best match does.
    """
    best, *missed = (sum(pair.edge_counts(match)[1:]) for match in (found.best, *found.separate))
    if sorted(missed)[1] > 2 * best:
        return 1
    with_best = sorted(_agreement(pair, found.best, match) for match in found.separate)
    return max(with_best[-2], *(_agreement(pair, *two) for two in combinations(found.separate, 2)))


def _agreement(pair: Pair, match: Ints, other: Ints) -> float:
    """Return the share of pairs in both matches, but for symmetry and known pairs."""
    rows = np.flatnonzero(~pair.first.known)
    ours, theirs = (
        pair.first.classes[rows] * len(pair.second) + pair.second.classes[each[rows]]
        for each in (match, other)
    )
    labels = np.unique([ours, theirs], return_inverse=True)[1].reshape(2, -1)
    counts = (np.bincount(side, minlength=2 * len(rows)) for side in labels)
    return float(np.minimum(*counts).sum() / len(rows)) if len(rows) else 1.0
