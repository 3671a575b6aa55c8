"""Long work in the background, as a page starts and shows it.

A visitor has one job a slot. It stops when another takes its slot, when the graph changes, and
soon after the visitor leaves. What it yielded before stopping is kept.
"""

import time
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import TypeVar

import streamlit as st

from pages.common.runtime import server
from pages.common.runtime.worker import Job, Results, duration
from pages.common.state.visitor import session
from pages.common.widgets.text import caption, problem
from rolescope.core.progress import Progress

T = TypeVar("T")
_HELD = "results held"


def hold_results(held: bool) -> None:
    """Keep new results off the page until its next run, as a dialog must.

    A rerun can rebuild an open dialog in the browser, which loses what is being typed in it.
    """
    st.session_state[_HELD] = held


def find(slot: str) -> Job | None:
    """Return the job in this slot, if there is one."""
    return session().jobs.get(slot)


def drop(slot: str) -> None:
    """Stop and forget a slot's job."""
    session().drop_job(slot)


def start(
    slot: str, key: Hashable, work: Callable[[Progress], Iterable[T]], *, lasting: bool = False
) -> Job[T]:
    """Return the slot's job for ``key``, starting it in place of any other."""
    job = find(slot)
    if job is None or job.key != key:
        drop(slot)
        wanted = partial(server.is_connected, server.note_visit())
        job = session().jobs[slot] = Job(key, work, wanted, lasting=lasting)
    return job


def _again(slot: str, job: Job) -> None:
    drop(slot)
    start(slot, job.key, job.work, lasting=job.lasting)


def watch(slot: str, label: str, shown: Results) -> None:
    """Show a job's progress, and rerun the page once it has more than was ``shown`` or ends."""
    job = find(slot)
    if job is None:
        return
    running, now = job.running, job.so_far()
    if running or (len(now), now.complete) != (len(shown), shown.complete):
        _progress(slot, label, len(shown), time.monotonic())
    elif job.error:
        problem(job.error)
    elif not now.complete:
        with st.container(horizontal=True, vertical_alignment="center"):
            caption(f"{label}: stopped. What had finished is shown.")
            st.button("Start again", key=f"again:{slot}:{label}", on_click=_again, args=(slot, job))


@st.fragment(run_every=0.4)
def _progress(slot: str, label: str, shown: int, drawn: float) -> None:
    job, settled = find(slot), time.monotonic() - drawn > 2 * bool(shown)
    if job is None or not job.running or (len(job.results) > shown and settled):
        if not st.session_state.get(_HELD):
            st.rerun()
        return
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.progress(job.share, job.describe(label))
        st.button("Cancel", key=f"cancel:{slot}:{label}", on_click=job.cancel)


def background(
    slot: str,
    key: Hashable,
    work: Callable[[Progress], Iterable[T]],
    label: str,
    *,
    expected_seconds: float = 0,
    lasting: bool = False,
) -> Results[T]:
    """Run ``work`` once for ``key``, show how it is going here, and return its results so far.

    Pass their ``notes`` on to whatever shows or saves them. Work expected to take over ten seconds
    states its time and waits for a click. ``lasting`` work outlives a change of the current graph.
    """
    with st.container():
        job = find(slot)
        if expected_seconds > 10 and (job is None or job.key != key):
            drop(slot)
            start_label = f"{label}: start ({duration(expected_seconds)})"
            button = st.empty()
            if not button.button(start_label, key=f"start:{slot}:{label}", type="primary"):
                return Results()
            button.empty()
        job = start(slot, key, work, lasting=lasting)
        job.wait(0.6)
        results = job.so_far()
        watch(slot, label, results)
    return results
