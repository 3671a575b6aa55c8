"""The compiled loops of alignment.

Rows ``i, k, h`` are nodes of the first graph and ``j, o, v`` nodes of the second. A graph comes as
its CSR ``(indptr, indices)``, ``match[i]`` is the partner of ``i``, and the *gap* between two nodes
is the distance between their features.
"""

import heapq

import numpy as np

from rolescope.core.compiled import compiled

Array = np.ndarray
Both = tuple[Array, Array]
Kinds = tuple[Array, Array, Array, Array]
"""The first graph's kinds by edge, the second's as a table, the gains, and each edge's weight."""
NEGLIGIBLE = 12
"""An option that is less likely than the best by this many powers of e is not weighed."""


@compiled(fastmath=True)
def _gap(features: Both, i: int, j: int) -> float:
    total = np.float32(0)
    for column in range(features[0].shape[1]):
        total += (features[0][i, column] - features[1][j, column]) ** 2
    return np.sqrt(total)


@compiled(fastmath=True)
def _all_gaps(ours: Array, by_column: Array, out: Array) -> None:
    out[:] = 0
    for column in range(len(ours)):
        value, theirs = ours[column], by_column[column]
        for j in range(len(out)):
            out[j] += (value - theirs[j]) * (value - theirs[j])
    np.sqrt(out, out)


@compiled(fastmath=True)
def shortlist(
    links: tuple[Both, Both],
    strengths: Both,
    belief: tuple[Array, Array, Array],
    features: Both,
    prices: Array,
    barred: Array,
    weights: tuple[float, float],
    rows: tuple[int, int],
    columns: Array,
    scores: Array,
) -> None:
    """Fill ``rows`` with their best partners by ``beta · A X B - trust · gap + price``.

    ``A`` and ``B`` hold the edges' ``strengths``, ``X`` is the CSR ``belief``, and ``weights`` are
    beta and trust. ``barred`` is empty, or holds a partner for each row that only a pin can
    force on it. No dense matrix is made.
    """
    (starts, ends), (their_starts, their_ends) = links
    size, by_column = len(prices), features[1].T.copy()
    beta, trust = np.float32(weights[0]), np.float32(weights[1])
    near, row = np.zeros(size, np.float32), np.zeros(size, np.float32)
    for i in range(*rows):
        _all_gaps(features[0][i], by_column, row)
        for j in range(size):
            row[j] = prices[j] - trust * row[j]
        for edge in range(starts[i], starts[i + 1]):
            k, pull = ends[edge], beta * strengths[0][edge]
            for entry in range(belief[0][k], belief[0][k + 1]):
                near[belief[1][entry]] += pull * belief[2][entry]
        for v in range(size):
            backing = near[v]
            if backing:
                for entry in range(their_starts[v], their_starts[v + 1]):
                    row[their_ends[entry]] += backing * strengths[1][entry]
                near[v] = 0
        if len(barred):
            row[barred[i]] -= 1000
        _keep_best(row, i, columns[i], scores[i])


@compiled(fastmath=True)
def _keep_best(row: Array, first: int, columns: Array, scores: Array) -> None:
    """Collect the highest entries in a min-heap. Starting from ``first`` spreads ties out."""
    scores[:], floor = -1e30, row.max() - NEGLIGIBLE
    for turn in range(first, first + len(row)):
        j, place = turn if turn < len(row) else turn - len(row), 0
        if row[j] <= floor:
            continue
        while 2 * place + 1 < len(scores):
            left, right = 2 * place + 1, min(2 * place + 2, len(scores) - 1)
            child = right if scores[right] < scores[left] else left
            if scores[child] >= row[j]:
                break
            scores[place], columns[place], place = scores[child], columns[child], child
        scores[place], columns[place] = row[j], j
        floor = max(floor, scores[0])


@compiled(fastmath=True)
def grow(links: tuple[Both, Both], features: Both, seeds: Array, match: Array) -> None:
    """Complete ``match`` (-1 where open), always taking the node with most matched neighbours.

    It gets the free partner that preserves most edges, and then the most similar one. When no open
    node touches a matched one, the next node in ``seeds`` starts afresh.
    """
    (starts, ends), (their_starts, their_ends) = links
    free = np.ones(len(their_starts) - 1, np.bool_)
    known, votes = np.zeros(len(match), np.int64), np.zeros(len(free))
    for h in range(len(match)):
        if match[h] >= 0:
            free[match[h]] = False
            for k in ends[starts[h] : starts[h + 1]]:
                known[k] += 1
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
                for j in their_ends[their_starts[match[k]] : their_starts[match[k] + 1]]:
                    votes[j] += 1
            else:
                known[k] += 1
                turn += 1
                heapq.heappush(queue, (-known[k], turn, np.int64(k)))
        best = -1e30
        for j in range(len(free)):
            if free[j] and votes[j] > best:
                score = votes[j] - 0.3 * _gap(features, i, j)
                if score > best:
                    best, match[i] = score, j
        free[match[i]] = False


@compiled(fastmath=True)
def _landing(kinds: Kinds, edge: int, j: int, v: int) -> float:
    """Return what an edge gains by landing at ``(j, v)``."""
    return kinds[3][edge] * kinds[2][kinds[0][edge], kinds[1][np.uint32(j), np.uint32(v)]]


@compiled(fastmath=True)
def _kept(starts: Array, ends: Array, kinds: Kinds, match: Array, i: int) -> float:
    total = 0.0
    for edge in range(starts[i], starts[i + 1]):
        total += _landing(kinds, edge, match[i], match[ends[edge]])
    return total


@compiled(fastmath=True)
def _offer(links: tuple[Both, Both], match: Array, i: int, dice: Array) -> int:
    """Mostly offer a neighbour of a neighbour's partner, since few others could keep an edge."""
    (starts, ends), (their_starts, their_ends) = links
    degree = starts[i + 1] - starts[i]
    if not degree or dice[0] > 0.95:
        return int(dice[1] * len(match))
    v = match[ends[starts[i] + int(dice[1] * degree)]]
    choices = their_starts[v + 1] - their_starts[v]
    return their_ends[their_starts[v] + int(dice[2] * choices)] if choices and dice[0] > 0.1 else v


@compiled(fastmath=True)
def sweep(
    links: tuple[Both, Both],
    kinds: Kinds,
    bounds: Both,
    features: Both,
    trust: float,
    betas: Array,
    match: Array,
    apart: bool,
    rng: np.random.Generator,
) -> None:
    """Offer every node one swap of partners at each inverse temperature in ``betas``.

    A swap is taken with chance ``1 / (1 + exp(-beta · gain))``, where the gain is in edges kept,
    less ``trust`` times the gaps. The ``bounds`` alone rule out most offers. Spare rows of
    ``match``, which hold the partners left over, count as nodes without edges. If ``apart``, no
    row is offered the partner of its own number.
    """
    (starts, ends), (ours, theirs), real = links[0], bounds, len(features[0])
    owner = np.empty_like(match)
    for i in range(len(match)):
        owner[match[i]] = i
    kept = np.array([_kept(starts, ends, kinds, match, i) for i in range(len(match))])
    for beta in betas:
        dice = rng.random((real, 4))
        for i in range(real):
            j, o = _offer(links, match, i, dice[i]), match[i]
            h = owner[j]
            lead = min(ours[i], theirs[j]) + min(ours[h], theirs[o]) - kept[i] - kept[h]
            if h == i or beta * lead < -NEGLIGIBLE or (apart and (j == i or o == h)):
                continue
            match[i], match[h] = j, o
            kept_i, kept_h = _kept(starts, ends, kinds, match, i), 0.0
            if beta * (lead + kept_i - min(ours[i], theirs[j])) >= -NEGLIGIBLE:
                kept_h = _kept(starts, ends, kinds, match, h)
            gain = kept_i + kept_h - kept[i] - kept[h]
            if beta * gain >= -NEGLIGIBLE:
                gain += trust * (_gap(features, i, o) - _gap(features, i, j))
                gain += trust * (_gap(features, h, j) - _gap(features, h, o)) if h < real else 0
            if beta * gain < -NEGLIGIBLE or dice[i, 3] * (1 + np.exp(-beta * gain)) > 1:
                match[i], match[h] = o, j
                continue
            for node, old, new in ((i, o, j), (h, j, o)):
                for edge in range(starts[node], starts[node + 1]):
                    k, v = ends[edge], match[ends[edge]]
                    kept[k] += _landing(kinds, edge, new, v) - _landing(kinds, edge, old, v)
            kept[i], kept[h], owner[j], owner[o] = kept_i, kept_h, i, h
