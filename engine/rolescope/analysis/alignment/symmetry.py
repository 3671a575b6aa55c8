"""A graph's own near-symmetry, found by aligning it with itself."""

from itertools import combinations

import numpy as np

from rolescope.analysis.alignment.pair import Pair
from rolescope.analysis.alignment.search import STARTS, from_each
from rolescope.core.arrays import Ints
from rolescope.core.progress import Progress

MIRRORED = 0.5
"""A mirror image is real if two searches give this share of the nodes the same image."""
AS_GOOD = 7 / 8
"""It rivals a match if it keeps this share of as many edges among those nodes."""


def has_mirror_image(
    pair: Pair, best: Ints, torn: bool, rng: np.random.Generator, progress: Progress
) -> bool:
    """Return whether the first side is about as like its own mirror image as like the second.

    Then the edges cannot tell the ``best`` match from the mirrored one, whichever fits better.
    If the draws are already ``torn`` between two matches, any mirror image will do. Known pairs
    settle it, and so does a match that keeps every edge of one side.
    """
    side, (_, ours, theirs) = pair.first, pair.edge_counts(best)
    if side.known.any() or not (ours and theirs):
        return False
    own = Pair(side, side, pair.directed, pair.weighted, mirror=True)
    starts = [start for start in STARTS if start[0]]
    images = from_each(own, starts, np.arange(len(side)), rng, progress)
    for image, other in combinations(images, 2):
        found = (image == other) & (side.classes[image] != side.classes)
        among = found[own.edges.row] & found[own.edges.col]
        kept, matched = (np.count_nonzero(k[among]) for k in (own.kept(image), pair.kept(best)))
        if found.mean() >= MIRRORED and (torn or kept > AS_GOOD * matched):
            return True
    return False
