"""The current graph's return probabilities: computed once, in the background, for every page.

There is one walk for the thesis's sequences and one for the role signature. Only a longer horizon
walks the graph again.
"""

import time
from collections.abc import Iterator
from functools import partial

import numpy as np
import streamlit as st

import rolescope as rs
from pages.common import jobs, link, remember, selection, session, settings, walk
from pages.common.text import notice
from pages.session.values import ROLES_PAGE, page_key
from pages.session.worker import duration
from rolescope.core.progress import Progress, part
from rolescope.methods.walking import WalkMethod
from rolescope.ppr.stages import PATIENCE_SECONDS, Returns, best_stage, returns_in_stages

SEQUENCES_SLOT, ROLES_SLOT = "Exact values", "Refining roles"
MAX_MADE_EXACT = 40
FIRST_PROBES = 32


def _before(slot: str) -> list[Returns]:
    """Return the stages of the walk before, which stand in while another starts."""
    return remember(list, slot=slot)


def _stages(slot: str, horizon: int, kind: object, work: partial) -> list[Returns]:
    """Return what has arrived of a walk that covers ``horizon``, waiting for the first stage."""
    job, before = session().jobs.get(slot), _before(slot)
    if job is None or job.key[0] < horizon or job.key[1] != kind:
        if job and job.results:
            before[:] = job.results
        job = jobs.start(slot, (horizon, kind), work, "edges")
    job.wait(0.7)
    if not before:
        waiting = st.empty()
        while job.running and not job.results:
            waiting.progress(job.share, job.describe("Walking the graph"))
            time.sleep(0.05)
        waiting.empty()
    stages = session().used[slot] = job.so_far()
    if stages:
        before.clear()
    elif not before:
        raise rs.InputError(job.error or "Nothing had been computed when the work was stopped.")
    return stages or before


def current(always: int | None = None) -> Returns:
    """Return the sequences' best values so far, up to the sidebar's T, with selected nodes exact.

    Until all exact values are in, pass the result's ``note`` to whatever shows or saves it.
    The row ``always`` is made exact too.
    """
    graph, chosen = session().walkable_graph(), walk.current()
    work = partial(returns_in_stages, graph, chosen.horizon)
    stage = remember(_best, tuple(_stages(SEQUENCES_SLOT, chosen.horizon, None, work)), chosen)
    wanted = np.union1d(selection.rows()[:MAX_MADE_EXACT], [] if always is None else [always])
    rows = stage.inexact(wanted.astype(np.int64))
    return remember(_cut, stage, chosen.horizon, rows.tolist())


def _best(stages: tuple[Returns, ...], chosen: walk.Settings) -> Returns:
    return best_stage(stages, chosen.alphas, chosen.horizon, log=chosen.log)


def _cut(stage: Returns, horizon: int, exact: list[int]) -> Returns:
    shorter = stage.until(horizon)
    return shorter.with_exact(session().graph, np.array(exact)) if exact else shorter


def of_all_nodes(method: WalkMethod) -> Returns:
    """Return what a method that needs every node has measured so far, to its T or further."""
    graph = session().walkable_graph()
    kind = method.with_params(alphas=[1], horizon=1), method.estimates(graph)
    return _stages(ROLES_SLOT, method.horizon, kind, partial(_measure, method, graph))[-1]


def _measure(method: WalkMethod, graph: rs.Graph, progress: Progress) -> Iterator[Returns]:
    """Yield what the library would measure, after a rough estimate if that takes long."""
    rough = method.with_params(estimate=True, exact=False, probes=FIRST_PROBES)
    if method.expected_seconds(graph) > PATIENCE_SECONDS:
        yield rough.measure(graph, graph.rows(None), part(progress, 0, 0))
    yield method.measure(graph, graph.rows(None), progress)


def show_progress() -> None:
    """Show how the walks that this page has used are coming along, and offer exact roles."""
    for slot in (SEQUENCES_SLOT, ROLES_SLOT):
        shown, job, before = session().used.get(slot), session().jobs.get(slot), _before(slot)
        if job is None or shown is None:
            continue
        if before and before[-1].horizon < job.key[0]:
            notice(f"Showing the first {before[-1].horizon} steps until the rest arrive.")
        jobs.watch(slot, slot, shown)
        if slot == ROLES_SLOT:
            _offer_exact_roles()


def _offer_exact_roles() -> None:
    method, graph = settings.method(settings.SIGNATURE), session().graph
    assert isinstance(method, WalkMethod)
    if method.with_params(exact=False).estimates(graph):
        wait = duration(method.with_params(exact=True).expected_seconds(graph))
        key, about = page_key(ROLES_PAGE, "exact"), "Otherwise they rest on an estimate."
        link.switch(f"Exact roles ({wait})", key, help=about)
