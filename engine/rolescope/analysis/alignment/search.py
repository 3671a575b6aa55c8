"""Several independent searches for a match, and for a rival to it, side by side."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event

import numpy as np

from rolescope.analysis.alignment.beliefs import harden, soft_match
from rolescope.analysis.alignment.chains import anneal
from rolescope.analysis.alignment.fusion import fuse_all
from rolescope.analysis.alignment.pair import Pair
from rolescope.core.arrays import Ints
from rolescope.core.progress import Progress, part
from rolescope.errors import Cancelled
from rolescope.ppr.threads import as_finished, thread_count

Start = tuple[tuple[float, float, float] | None, float]
"""The first β, last β and trust in features of a soft match, or ``None`` to grow from one node;
and how hard the result is stirred when it is annealed."""
STARTS: Sequence[Start] = (
    ((1.0, 4.0, 0.5), 3.5),
    ((0.3, 3.0, 1.0), 1.8),
    (None, 2.5),
    ((0.15, 1.2, 1.5), 2.5),
)
RIVAL_STARTS: Sequence[Start] = (((0.5, 3.0, 0.5), 2.5), ((0.2, 1.5, 1.0), 1.8))
LARGE = 2_000**2
"""Past this product of the sizes, the last start of each list, which is the slowest, is skipped."""
ROUNDS = 20
POLISH = 1.5
"""How hard the fused matches are stirred."""


@dataclass(frozen=True, eq=False)
class Found:
    """What the searches found.

    Attributes:
        separate: Each search's own match.
        best: The best parts of them all.
        rival: The best match that is made of the parts left over.
    """

    separate: list[Ints]
    best: Ints
    rival: Ints


def search(pair: Pair, rng: np.random.Generator, progress: Progress) -> Found:
    """Search from each start, and then with every pair of the best match so far barred.

    The starts share their features, so they can all fall for one of two good matches, such as a
    graph's mirror image. Barring it finds the other. If there is none, annealing leads back to the
    first match or to a clearly worse one.
    """
    free = from_each(pair, STARTS, np.zeros(0, np.int64), rng, part(progress, 0, 0.55))
    first = fuse_all(pair, free)
    barred = from_each(pair, RIVAL_STARTS, first, rng, part(progress, 0.55, 0.9))
    second = fuse_all(pair, barred)
    best = fuse_all(pair, [first, second])
    left_over = pair.completed(np.where(best == first, second, first)[: len(pair.first)])
    streams = rng.spawn(2)

    def polish(task: int, progress: Progress) -> Ints:
        return anneal(pair, (best, left_over)[task], POLISH, streams[task], progress)

    best, rival = in_threads(polish, 2, part(progress, 0.9, 1))
    return Found(free + barred, fuse_all(pair, [best, rival, *free, *barred]), rival)


def from_each(
    pair: Pair, starts: Sequence[Start], barred: Ints, rng: np.random.Generator, progress: Progress
) -> list[Ints]:
    """Return the match that each start leads to, setting out from none of the ``barred`` pairs."""
    pair.second.table, pair.bounds  # noqa: B018 - made once, before the threads share it
    starts = starts[:-1] if len(pair.first) * len(pair.second) > LARGE else starts
    streams = rng.spawn(len(starts))

    def find(task: int, progress: Progress) -> Ints:
        (soft, heat), belief = starts[task], None
        if soft:
            betas = np.geomspace(soft[0], soft[1], ROUNDS)
            belief = soft_match(pair, betas, soft[2], barred, part(progress, 0, 0.7))
        return anneal(pair, harden(pair, belief), heat, streams[task], part(progress, 0.7, 1))

    return in_threads(find, len(starts), progress)


def in_threads(work: Callable[[int, Progress], Ints], tasks: int, progress: Progress) -> list[Ints]:
    """Run ``work`` for each task's number in threads. Only the calling thread reports progress."""
    shares, stop, results = np.zeros(tasks), Event(), {}

    def run(task: int) -> Ints:
        def report(share: float) -> None:
            if stop.is_set():
                raise Cancelled
            shares[task] = share

        report(0)
        result = work(task, report)
        report(1)
        return result

    with ThreadPoolExecutor(thread_count(), "rolescope") as pool:
        try:
            for finished in as_finished(pool, run, range(tasks), tasks):
                if finished:
                    results[finished[0]] = finished[1]
                progress(float(shares.mean()))
        finally:
            stop.set()
    return [results[task] for task in range(tasks)]
