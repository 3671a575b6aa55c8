"""A first match, from soft beliefs that sharpen round by round.

This is graduated assignment (Gold and Rangarajan, 1996) with a pull toward similar features:
``X ← balance(exp(β · A X B - trust · gap))`` for a rising β. Only each node's best partners
are kept, so memory is linear in the nodes.
"""

import numpy as np
from scipy import sparse

from rolescope.analysis.alignment import kernels
from rolescope.analysis.alignment.pair import Pair, links
from rolescope.core.arrays import Floats, Ints
from rolescope.core.progress import Progress

WIDTH = 96
"""Partners kept for each node. Too few, and whole cliques settle on the wrong clique."""
FIRST_TRUST = 2.0
SETTLED = 0.9
"""Once the mean belief in a partner drawn by belief is this high, more rounds change little."""
BLOCK = 1_000


def soft_match(
    pair: Pair, betas: Floats, trust: float, barred: Ints, progress: Progress
) -> sparse.csr_array:
    """Return each node's belief in its likely partners. Rows sum to about 1.

    ``barred`` is a match whose pairs are ruled out, known pairs aside, or is empty.
    """
    shape = (len(pair.first), len(pair.second))
    belief = sparse.csr_array(shape, dtype=np.float32)
    by_kind = np.sqrt(pair.gains.diagonal(), dtype=np.float32)
    strengths = by_kind[pair.first.kinds.data], by_kind[pair.second.kinds.data]
    prices = np.zeros(shape[1], np.float32)
    columns = np.zeros((shape[0], WIDTH), np.int32)
    scores = np.zeros(columns.shape)
    rounds = [(0.0, FIRST_TRUST)] * 2 + [(beta, trust) for beta in betas]
    for done, weights in enumerate(rounds):
        held = (*links(belief), belief.data)
        for start in range(0, shape[0], BLOCK):
            progress((done + start / shape[0]) / len(rounds))
            rows = (start, min(start + BLOCK, shape[0]))
            terms = pair.links, strengths, held, pair.features, prices, barred
            kernels.shortlist(*terms, weights, rows, columns, scores)
        fresh = _balance(_odds(scores, columns, shape), prices)
        if fresh.data @ fresh.data > SETTLED * shape[0]:
            return fresh
        belief = ((belief + fresh) / 2 if weights[0] else fresh).astype(np.float32)
        belief.data[belief.data < 2e-3] = 0
        belief.eliminate_zeros()
    return belief


def _odds(scores: Floats, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    behind = scores - scores.max(axis=1, keepdims=True)
    weighed = behind > -kernels.NEGLIGIBLE
    starts = np.append(0, weighed.sum(axis=1).cumsum())
    return sparse.csr_array((np.exp(behind[weighed]), columns[weighed], starts), shape)


def _balance(odds: sparse.csr_array, prices: np.ndarray) -> sparse.csr_array:
    """Scale rows to 1 and columns toward 1 (Sinkhorn), and add the columns' scale to ``prices``.

    Where there are spare columns, none is raised above the price of one that nobody wants.
    """
    spare = odds.shape[0] < odds.shape[1]
    ceiling = np.exp(np.minimum(-prices if spare else 3.4, 3.4))
    scale = np.ones(odds.shape[1])
    for _ in range(10):
        demand = (1 / (odds @ scale)) @ odds
        scale = np.clip(1 / (demand + 1e-30), 1 / 30, ceiling)
    prices += np.log(scale)
    prices -= prices.max()
    return sparse.diags_array(1 / (odds @ scale)) @ odds @ sparse.diags_array(scale)


def harden(pair: Pair, belief: sparse.csr_array | None) -> Ints:
    """Keep the pairs believed more likely than not, and grow the rest of a match around them.

    With no belief, all grows from the most distinctive node. That breaks symmetry at one place
    only, which suits grids, trees and cycles.
    """
    match = np.full(len(pair.first), -1)
    if belief is not None:
        pairs = belief.tocoo()
        sure = np.argsort(-pairs.data)[: np.count_nonzero(pairs.data > 0.51)]
        sure = sure[np.unique(pairs.col[sure], return_index=True)[1]]
        match[pairs.row[sure]] = pairs.col[sure]
    seeds = np.argsort(-np.linalg.norm(pair.first.features, axis=1))
    kernels.grow(pair.links, pair.features, seeds, match)
    if pair.mirror:
        own = np.flatnonzero(match == np.arange(len(match)))
        match[own] = np.roll(own, 1)
    return pair.completed(match)
