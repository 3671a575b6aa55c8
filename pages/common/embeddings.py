"""The current graph's embeddings, which all pages share."""

from functools import cache, partial
from time import perf_counter

import pandas as pd

import rolescope as rs
from pages.common import jobs, remember, returns, session, settings
from rolescope.core.limits import check_limit
from rolescope.core.progress import Progress
from rolescope.methods.base import Method
from rolescope.methods.walking import WalkMethod

MAX_SAVED_VALUES = 20_000_000
SLOT = "embedding:"


class Latest(dict[str, rs.Embedding]):
    """Each method's last embedding, for work in the background that may need it again."""

    def has(self, method: Method) -> bool:
        """Whether this method need not run again."""
        return method.name in self and self[method.name].method == method

    def embed(self, graph: rs.Graph, method: Method, progress: Progress) -> rs.Embedding:
        """Return a method's embedding, making it if need be."""
        if not self.has(method):
            self[method.name] = method.embed(graph, progress=progress)
        return self[method.name]


def of_method(
    method: Method, label: str = "Embedding", always: int | None = None, whole: bool = False
) -> rs.Embedding | None:
    """Return a method's best embedding so far, or ``None`` while its progress is shown instead.

    ``always`` is a row whose sequence is made exact. Sequences that are wanted ``whole`` are walked
    to the method's T, and not the sidebar's.
    """
    graph = session().walkable_graph()
    if isinstance(method, WalkMethod):
        shared = method.per_node and not whole
        held = returns.current(always) if shared else returns.of_all_nodes(method)
        return remember(method.from_returns, graph, held, slot=f"{shared}")
    work, wait = partial(_timed, method, graph), method.expected_seconds(graph)
    found = jobs.result(label, work, wait, slot=SLOT + method.name)
    return found[0] if found else None


def seconds(method: Method) -> float:
    """Return how long the embedding that :func:`of_method` has just returned took."""
    if isinstance(method, WalkMethod):
        job = session().jobs.get(returns.SEQUENCES_SLOT if method.per_node else returns.ROLES_SLOT)
        return job.seconds if job else 0
    job = session().jobs.get(SLOT + method.name)
    return job.results[0][1] if job else 0


def stop_others(names: list[str]) -> None:
    """Stop embedding by methods that are no longer shown. Finished embeddings are kept."""
    for name in set(settings.METHOD_TITLES) - set(names):
        if (job := session().jobs.get(SLOT + name)) and job.running:
            session().drop_job(SLOT + name)


@cache
def _load(name: str) -> None:
    """Run a method once on a tiny graph, so that no time shown includes loading its libraries."""
    rs.make_method(name).embed(rs.Graph.from_edges("abc", [0, 1], [1, 2]))


def _timed(method: Method, graph: rs.Graph, progress: Progress) -> tuple[rs.Embedding, float]:
    _load(method.name)
    start = perf_counter()
    return method.embed(graph, progress=progress), perf_counter() - start


def caveat(embedding: rs.Embedding) -> str:
    """Return what a figure must say of an embedding that is not exact."""
    return " ".join(embedding.caveats)


def table(embedding: rs.Embedding) -> pd.DataFrame:
    """Return an embedding as ``rs.embed`` gives it, unless that is too large to save here."""
    columns = embedding.method.column_names(embedding.graph, embedding.values.shape[1])
    remedy = "Use fewer α values, a lower T, or the command rolescope embed."
    size = len(embedding) * len(columns)
    check_limit("The number of values to save", size, MAX_SAVED_VALUES, remedy)
    return embedding.table
