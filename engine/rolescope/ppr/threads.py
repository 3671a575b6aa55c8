"""Running independent tasks side by side, in bounded memory, with a way to stop."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

import numba
import numpy as np

from rolescope.arrays import Bools

Task = TypeVar("Task")

HEARTBEAT_SECONDS = 0.25
WORK_BYTES = 2**30


def thread_count(bytes_each: int) -> int:
    """Return one thread a core, or ``NUMBA_NUM_THREADS``, but no more than fit in 1 GiB."""
    cores: int = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
    return max(1, min(cores, WORK_BYTES // bytes_each))


@contextmanager
def thread_pool(threads: int) -> Iterator[tuple[Executor, Bools]]:
    """Provide threads, and a flag for their kernels that is set when the block is left."""
    pool, stop = ThreadPoolExecutor(threads, "rolescope"), np.zeros(1, bool)
    try:
        yield pool, stop
    finally:
        stop[0] = True
        pool.shutdown(cancel_futures=True)


def as_finished(
    pool: Executor, function: Callable[[Task], Any], tasks: Iterable[Task], ahead: int
) -> Iterator[tuple[Task, Any] | None]:
    """Yield each task with its result, and ``None`` after every quarter second without one.

    At most ``ahead`` tasks are in the pool, so a slow consumer holds the work back.
    """
    waiting = iter(tasks)
    running: dict[Future[Any], Task] = {}
    while True:
        for task in islice(waiting, ahead - len(running)):
            running[pool.submit(function, task)] = task
        if not running:
            return
        finished, _ = wait(running, HEARTBEAT_SECONDS, FIRST_COMPLETED)
        if not finished:
            yield None
        for future in finished:
            yield running.pop(future), future.result()
