"""Running independent tasks side by side, in bounded memory."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from itertools import islice
from typing import Any, TypeVar

import numba

Task = TypeVar("Task")
Runner = tuple[Executor, Callable[[Any], Any], int]
"""Where tasks run, the function that runs one, and how many can run at once."""

HEARTBEAT_SECONDS = 0.25
WORK_BYTES = 2**30


def thread_count(bytes_each: int = 1) -> int:
    """Return one thread a core, or ``NUMBA_NUM_THREADS``, but no more than fit in 1 GiB."""
    cores: int = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
    return max(1, min(cores, WORK_BYTES // bytes_each))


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
