"""The compiled path to exact return probabilities: plan the walks, then hand them out."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import numpy as np

from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.ppr.shortcuts import Plan
from rolescope.ppr.threads import Runner, as_finished, thread_count
from rolescope.ppr.walk import NARROW, WIDTH, Walk, Walker, walk_of

TASK_VISITS = 10_000_000
"""Edge visits by blocks in a task: tens of milliseconds, far above the cost of handing it over."""
MAX_TASKS = 2_000


def compiled_blocks(
    graph: Graph, horizon: int, rows: Ints, client: Any = None
) -> Iterator[tuple[Ints, Floats]]:
    """Do the work of :func:`rolescope.ppr.returns.return_blocks` with the kernel."""
    walk = walk_of(graph)
    plan = Plan(walk, rows)
    width = NARROW if len(plan.sources) <= 2 * NARROW else WIDTH
    if client is None:
        runner, visits = _on_threads(walk, horizon, width), TASK_VISITS
    else:
        from rolescope.ppr.cluster import on_cluster

        runner, visits = on_cluster(client, walk, horizon, width), 20 * TASK_VISITS
    with runner as (pool, function, threads):
        blocks = -(-len(plan.sources) // width)
        affordable = visits // (horizon * (graph.adjacency.nnz + len(graph)))
        size = width * max(1, blocks // MAX_TASKS, min(affordable, blocks // (8 * threads) + 1))
        tasks = (plan.sources[start : start + size] for start in range(0, len(plan.sources), size))
        for done in as_finished(pool, function, tasks, ahead=4 * threads):
            yield plan.expand(*done) if done else (rows[:0], np.empty((0, horizon + 1)))


@contextmanager
def _on_threads(walk: Walk, horizon: int, width: int) -> Iterator[Runner]:
    threads, stop = thread_count(16 * width * len(walk.position)), np.zeros(1, bool)
    pool = ThreadPoolExecutor(threads, "rolescope")
    try:
        yield pool, Walker(walk, horizon, width, stop), threads
    finally:
        stop[0] = True
        pool.shutdown(cancel_futures=True)
