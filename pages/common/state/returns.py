"""The current graph's return probabilities: computed once, in the background, for every page.

There is one walk for the thesis's sequences and one for the role signature. Only a longer horizon
walks the graph again.
"""

import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial

import numpy as np
import streamlit as st

from pages.common.runtime import jobs
from pages.common.runtime.worker import Job, Results, duration
from pages.common.state import link, selection, settings, source
from pages.common.state.memory import remember
from pages.common.state.session.methods import ROLES_PAGE, SIGNATURE, page_key
from pages.common.state.session.session import WALK
from pages.common.widgets.text import notice
from rolescope.core.graph import Graph
from rolescope.core.progress import Progress, part
from rolescope.errors import InputError
from rolescope.methods.walking import WalkMethod
from rolescope.ppr.stages import PATIENCE_SECONDS, Returns, best_stage, returns_in_stages

SEQUENCES_SLOT, ROLES_SLOT = f"{WALK}sequences", f"{WALK}roles"
LABELS = {SEQUENCES_SLOT: "Exact values", ROLES_SLOT: "Refining roles"}
MAX_MADE_EXACT = 40
FIRST_PROBES = 32


def require_edges(graph: Graph) -> None:
    """Stop the page, saying what to do, if the graph gives a walker nowhere to go."""
    if len(graph) < 2 or not graph.skeleton.nnz:
        raise InputError(
            f"This graph has {'one node' if len(graph) == 1 else 'no edges between its nodes'}, "
            "so there are no roles to tell apart. Pick another graph in the sidebar, "
            "or upload a list with one edge a line."
        )


def _before(slot: str) -> list[Returns]:
    """Return the stages of the walk before, which stand in while another starts."""
    return remember(f"{slot}:before", None, list)


def _shown() -> dict[str, Results]:
    """Return what this run of the page has taken from each walk."""
    return st.session_state.setdefault("walks shown", {})


def _stages(
    slot: str, horizon: int, kind: Hashable, work: Callable[[Progress], Iterable[Returns]]
) -> list[Returns]:
    """Return what has arrived of a walk that covers ``horizon``, waiting for the first stage."""
    require_edges(source.graph())
    job, before = jobs.find(slot), _before(slot)
    if job is None or job.key[0] < horizon or job.key[1] != kind:
        if job is not None and job.results:
            before[:] = job.results
        job = jobs.start(slot, (horizon, kind), work)
    job.wait(0.7)
    if not before:
        _wait_for_first(job)
    stages = _shown()[slot] = job.so_far()
    if stages:
        before.clear()
    elif not before:
        raise InputError(job.error or "Nothing had been computed when the work was stopped.")
    return stages or before


def _wait_for_first(job: Job) -> None:
    waiting = st.empty()
    while job.running and not job.results:
        waiting.progress(job.share, job.describe("Walking the graph"))
        time.sleep(0.05)
    waiting.empty()


def current(always: int | None = None) -> Returns:
    """Return the sequences' best values so far, up to the sidebar's T, with selected nodes exact.

    Until all exact values are in, pass the result's ``note`` to whatever shows or saves it.
    The row ``always`` is made exact too.
    """
    graph, chosen = source.graph(), settings.current()
    horizon = chosen.horizon
    stages = _stages(SEQUENCES_SLOT, horizon, None, partial(returns_in_stages, graph, horizon))
    stage = remember(
        "returns:stage",
        (stages[-1], chosen),
        lambda: best_stage(stages, chosen.alphas, horizon, log=chosen.log),
    )
    wanted = np.union1d(selection.rows()[:MAX_MADE_EXACT], [] if always is None else [always])
    rows = stage.inexact(wanted.astype(np.int64))

    def cut() -> Returns:
        shorter = stage.until(horizon)
        return shorter.with_exact(graph, rows) if len(rows) else shorter

    return remember("returns", (stage, horizon, rows.tobytes()), cut)


def of_all_nodes(method: WalkMethod) -> Returns:
    """Return what a method that needs every node has measured so far, to its T or further."""
    graph = source.graph()
    kind = method.with_params(alphas=[1], horizon=1).key, method.estimates(graph)
    return _stages(ROLES_SLOT, method.horizon, kind, partial(_measure, method, graph))[-1]


def _measure(method: WalkMethod, graph: Graph, progress: Progress) -> Iterator[Returns]:
    """Yield what the library would measure, after a rough estimate if that takes long."""
    rough = method.with_params(estimate=True, exact=False, probes=FIRST_PROBES)
    if method.expected_seconds(graph) > PATIENCE_SECONDS:
        yield rough.measure(graph, graph.rows(None), part(progress, 0, 0))
    yield method.measure(graph, graph.rows(None), progress)


def show_progress() -> None:
    """Show how the walks that this page has used are coming along, and offer exact roles."""
    for slot, label in LABELS.items():
        shown, job = _shown().pop(slot, None), jobs.find(slot)
        if job is None or shown is None:
            continue
        before = _before(slot)
        if before and before[-1].horizon < job.key[0]:
            notice(f"Showing the first {before[-1].horizon} steps until the rest arrive.")
        jobs.watch(slot, label, shown)
        if slot == ROLES_SLOT:
            _offer_exact_roles()


def _offer_exact_roles() -> None:
    method, graph = settings.method(SIGNATURE), source.graph()
    assert isinstance(method, WalkMethod)
    if method.with_params(exact=False).estimates(graph):
        wait = duration(method.with_params(exact=True).expected_seconds(graph))
        key, about = page_key(ROLES_PAGE, "exact"), "Otherwise they rest on an estimate."
        link.switch(f"Exact roles ({wait})", key, help=about)
