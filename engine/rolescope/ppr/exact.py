"""The compiled path to exact return probabilities: plan the walks, then run them on threads."""

from collections.abc import Iterator

import numpy as np

from rolescope.arrays import Floats, Ints
from rolescope.graph import Graph
from rolescope.ppr.shortcuts import Plan
from rolescope.ppr.threads import as_finished, thread_count, thread_pool
from rolescope.ppr.walk import NARROW, WIDTH, Walker, walk_of

TASK_VISITS = 10_000_000
"""Edge visits by blocks in a task: tens of milliseconds, far above the cost of handing it over."""


def compiled_blocks(graph: Graph, horizon: int, rows: Ints) -> Iterator[tuple[Ints, Floats]]:
    """Do the work of :func:`rolescope.ppr.returns.return_blocks` with the kernel."""
    walk = walk_of(graph)
    plan = Plan(walk, rows)
    width = NARROW if len(plan.sources) <= 2 * NARROW else WIDTH
    threads = thread_count(16 * width * len(graph))
    blocks = -(-len(plan.sources) // width)
    size = width * max(
        1,
        min(TASK_VISITS // (horizon * (len(walk.links[1]) + len(graph))), blocks // (8 * threads)),
    )
    tasks = (plan.sources[start : start + size] for start in range(0, len(plan.sources), size))
    with thread_pool(threads) as (pool, stop):
        for done in as_finished(pool, Walker(walk, horizon, width, stop), tasks, 4 * threads):
            yield plan.expand(*done) if done else (rows[:0], np.empty((0, horizon + 1)))
