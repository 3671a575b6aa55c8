"""The current graph's embeddings, which all pages share."""

from collections.abc import Iterator
from functools import cache
from time import perf_counter

import pandas as pd

from pages.common.runtime import jobs
from pages.common.state import returns, source
from pages.common.state.memory import remember
from pages.common.state.session.methods import METHOD_TITLES
from rolescope.analysis.roles.report import RoleReport
from rolescope.core.graph import Graph
from rolescope.core.limits import check_limit
from rolescope.core.progress import Progress
from rolescope.methods.base import Method
from rolescope.methods.embedding import Embedding
from rolescope.methods.registry import make_method
from rolescope.methods.walking import WalkMethod

MAX_SAVED_VALUES = 20_000_000
SLOT = "embedding:"


def of_walk(method: WalkMethod, always: int | None = None) -> Embedding:
    """Return a walk's best embedding so far. ``always`` is a row whose sequence is made exact."""
    held = returns.current(always) if method.per_node else returns.of_all_nodes(method)
    graph = source.graph()
    return remember(
        f"{SLOT}{method.per_node}", (held, method.key), lambda: method.from_returns(graph, held)
    )


def of_method(method: Method, label: str = "Embedding") -> Embedding | None:
    """Return any method's embedding, or ``None`` while its progress is shown instead."""
    if isinstance(method, WalkMethod):
        return of_walk(method)
    graph = source.graph()
    returns.require_edges(graph)
    found = jobs.background(
        SLOT + method.name,
        method.key,
        lambda progress: _timed(method, graph, progress),
        label,
        expected_seconds=method.expected_seconds(graph),
    )
    return found[0][0] if found else None


def seconds(method: Method) -> float:
    """Return how long the embedding that :func:`of_method` has just returned took."""
    if isinstance(method, WalkMethod):
        job = jobs.find(returns.SEQUENCES_SLOT if method.per_node else returns.ROLES_SLOT)
        return job.seconds if job else 0
    job = jobs.find(SLOT + method.name)
    return job.results[0][1] if job else 0


def stop_others(names: list[str]) -> None:
    """Stop embedding by methods that are no longer shown. Finished embeddings are kept."""
    for name in set(METHOD_TITLES) - set(names):
        if (job := jobs.find(SLOT + name)) and job.running:
            jobs.drop(SLOT + name)


@cache
def _load(name: str) -> None:
    """Run a method once on a tiny graph, so that no time shown includes loading its libraries."""
    make_method(name).embed(Graph.from_edges("abc", [0, 1], [1, 2]))


def _timed(method: Method, graph: Graph, progress: Progress) -> Iterator[tuple[Embedding, float]]:
    _load(method.name)
    start = perf_counter()
    yield method.embed(graph, progress=progress), perf_counter() - start


def caveat(embedding: Embedding) -> str:
    """Return what a figure must say of an embedding that is not exact."""
    return " ".join(embedding.caveats)


def colour_caveat(found: RoleReport | None) -> str:
    """Return what a figure of something else must say of the roles that colour it."""
    return "Role colours are approximate." if found and found.embedding.caveats else ""


def table(embedding: Embedding) -> pd.DataFrame:
    """Return an embedding as ``rs.embed`` gives it, unless that is too large to save here."""
    columns = embedding.method.column_names(embedding.graph, embedding.values.shape[1])
    remedy = "Use fewer α values, a lower T, or the command rolescope embed."
    size = len(embedding) * len(columns)
    check_limit("The number of values to save", size, MAX_SAVED_VALUES, remedy)
    return embedding.table
