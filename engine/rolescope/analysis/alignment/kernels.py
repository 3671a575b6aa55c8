"""The compiled loops of alignment.

Rows ``i, k, h`` are nodes of the first graph and ``j, o, v`` nodes of the second. A graph comes as
its CSR ``(indptr, indices)``, and ``match[i]`` is the partner of ``i``.
"""

import heapq

import numpy as np
from numba import njit

Array = np.ndarray
Links = tuple[Array, Array]
NEGLIGIBLE = 12
"""An option that is less likely than the best by this many powers of e is not weighed."""
compiled = njit(cache=True, nogil=True, fastmath=True)


@compiled
def _gap(ours: Array, theirs: Array, i: int, j: int) -> float:
    total = np.float32(0)
    for column in range(ours.shape[1]):
        total += (ours[i, column] - theirs[j, column]) ** 2
    return np.sqrt(total)


@compiled
def shortlist(
    first: Links,
    second: Links,
    belief: tuple[Array, Array, Array],
    features: tuple[Array, Array],
    prices: Array,
    beta: float,
    trust: float,
    rows: tuple[int, int],
    columns: Array,
    scores: Array,
) -> None:
    """Fill ``rows`` with their best partners by ``beta · A X B - trust · gap + price``.

    ``X`` is the CSR ``belief``, and ``gap`` the distance between features. No dense matrix is made.
    """
    (starts, ends), (their_starts, their_ends) = first, second
    size = len(prices)
    near, bounds = np.zeros(size, np.float32), np.zeros(size, np.float32)
    for i in range(*rows):
        for k in ends[starts[i] : starts[i + 1]]:
            for entry in range(belief[0][k], belief[0][k + 1]):
                near[belief[1][entry]] += beta * belief[2][entry]
        bounds[:] = prices
        for v in range(size):
            if near[v]:
                for j in their_ends[their_starts[v] : their_starts[v + 1]]:
                    bounds[j] += near[v]
                near[v] = 0
        top = np.argmax(bounds)
        scores[i], floor = -1e30, bounds[top] - trust * _gap(*features, i, top) - NEGLIGIBLE
        for turn in range(i, i + size):  # Each row starts elsewhere, so that ties spread out.
            j = turn if turn < size else turn - size
            if bounds[j] > floor:
                score = bounds[j] - trust * _gap(*features, i, j)
                if score > floor:
                    _replace_least(scores[i], columns[i], score, j)
                    floor = max(floor, scores[i, 0], score - NEGLIGIBLE)


@compiled
def _replace_least(scores: Array, columns: Array, score: float, column: int) -> None:
    """Put an entry in place of the root of a min-heap."""
    place = 0
    while 2 * place + 1 < len(scores):
        left, right = 2 * place + 1, min(2 * place + 2, len(scores) - 1)
        child = right if scores[right] < scores[left] else left
        if scores[child] >= score:
            break
        scores[place], columns[place], place = scores[child], columns[child], child
    scores[place], columns[place] = score, column


@compiled
def grow(
    first: Links, second: Links, features: tuple[Array, Array], seeds: Array, match: Array
) -> None:
    """Complete ``match`` (-1 where open), always taking the node with most matched neighbours.

    It gets the free partner that preserves most edges, and then the most similar one. When no open
    node touches a matched one, the next node in ``seeds`` starts afresh.
    """
    (starts, ends), (their_starts, their_ends) = first, second
    free = np.ones(len(their_starts) - 1, np.bool_)
    free[match[match >= 0]] = False
    known, votes = np.zeros(len(match), np.int64), np.zeros(len(free))
    for i in np.flatnonzero(match >= 0):
        known[ends[starts[i] : starts[i + 1]]] += 1
    queue = [(-known[i], turn, np.int64(i)) for turn, i in enumerate(seeds)]
    heapq.heapify(queue)
    turn = len(queue)
    while queue:
        i = heapq.heappop(queue)[2]
        if match[i] >= 0:
            continue
        votes[:] = 0
        for k in ends[starts[i] : starts[i + 1]]:
            if match[k] >= 0:
                votes[their_ends[their_starts[match[k]] : their_starts[match[k] + 1]]] += 1
            else:
                known[k] += 1
                turn += 1
                heapq.heappush(queue, (-known[k], turn, np.int64(k)))
        best = -1e30
        for j in range(len(free)):
            if free[j] and votes[j] > best:
                score = votes[j] - 0.3 * _gap(*features, i, j)
                if score > best:
                    best, match[i] = score, j
        free[match[i]] = False


@compiled
def _reward(ours: int, theirs: int) -> int:
    """Return 2 for an edge that lands on its like, and 1 if the directions differ."""
    return (theirs > 0) + (theirs == ours)


@compiled
def sweep(
    first: Links,
    second: Links,
    kinds: tuple[Array, Array],
    features: tuple[Array, Array],
    trust: float,
    betas: Array,
    match: Array,
    rng: np.random.Generator,
) -> None:
    """Offer every node one swap of partners at each inverse temperature in ``betas``.

    A swap is taken with chance ``1 / (1 + exp(-beta · gain))``, where the gain is in edges
    preserved, less ``trust`` times the gaps. Most offers are a neighbour of a neighbour's partner,
    since few others could keep an edge. ``match`` is a permutation: spare rows take spare partners.
    """
    (starts, ends), (their_starts, their_ends), (ours, theirs) = first, second, kinds
    owner, real = np.argsort(match), len(features[0])
    for beta in betas:
        for i in range(real):
            degree, dice = starts[i + 1] - starts[i], rng.random()
            if degree and dice < 0.95:
                j = match[ends[starts[i] + int(rng.random() * degree)]]
                choices = their_starts[j + 1] - their_starts[j]
                if choices and dice > 0.1:
                    j = their_ends[their_starts[j] + int(rng.random() * choices)]
            else:
                j = int(rng.random() * len(match))
            h, o = owner[j], match[i]
            if h == i:
                continue
            won = 0
            for e in range(starts[i], starts[i + 1]):
                v = match[ends[e]]
                won += _reward(ours[e], theirs[j, o if v == j else v])
                won -= _reward(ours[e], theirs[o, v])
            for e in range(starts[min(h, real)], starts[min(h + 1, real)]):
                v = match[ends[e]]
                if v != o:
                    won += _reward(ours[e], theirs[o, v]) - _reward(ours[e], theirs[j, v])
            if beta * won / 2 < -NEGLIGIBLE:
                continue
            gain = won / 2 + trust * (_gap(*features, i, o) - _gap(*features, i, j))
            if h < real:
                gain += trust * (_gap(*features, h, j) - _gap(*features, h, o))
            if rng.random() * (1 + np.exp(min(-beta * gain, 50))) < 1:
                match[i], match[h], owner[j], owner[o] = j, o, i, h
