"""How every benchmark times work, measures its memory and prints a table. Linux and macOS."""

import multiprocessing
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

Result = TypeVar("Result")

_RSS_UNIT = 1 if sys.platform == "darwin" else 1024

# A child starts with its parent's peak memory, so commands are started from a bare interpreter.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def timed(function: Callable[[], Result]) -> tuple[float, Result]:
    """Return the wall-clock seconds of one call, and its result."""
    start = time.perf_counter()
    result = function()
    return time.perf_counter() - start, result


def best_time(function: Callable[[], object], repeats: int = 5, budget: float = 2.0) -> float:
    """Return the shortest of up to ``repeats`` calls, stopping after ``budget`` seconds."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < budget:
        times.append(timed(function)[0])
    return min(times)


def _with_peak(function: Callable[..., Result], *args: Any) -> tuple[Result, int]:
    return function(*args), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _RSS_UNIT


def isolated(function: Callable[..., Result], *args: Any) -> tuple[Result, int]:
    """Call a module-level function in a fresh process. Return its result and the peak bytes.

    The peak is the whole process's resident memory, with the interpreter and its libraries.
    """
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([])
    with ProcessPoolExecutor(1, context) as pool:
        return pool.submit(_with_peak, function, *args).result()


def command(*arguments: object) -> tuple[float, int]:
    """Run ``rolescope ARGUMENTS``. Return its seconds, start-up included, and its peak bytes."""
    program = Path(sys.executable).with_name("rolescope")
    line = [sys.executable, "-c", _LAUNCHER, str(program), *map(str, arguments)]
    done = subprocess.run(line, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(done.stderr)
    elapsed, peak = done.stdout.split()
    return float(elapsed), int(peak) * _RSS_UNIT


def seconds(value: float) -> str:
    """Format a time to about three digits."""
    if value < 1:
        return f"{value * 1000:.3g} ms" if value < 0.9995 else "1 s"
    return f"{value:.3g} s" if value < 100 else f"{value:,.0f} s"


def megabytes(value: float) -> str:
    """Format a number of bytes."""
    return f"{value / 1e6:,.0f} MB"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table under a heading, each row as soon as ``rows`` yields it."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
