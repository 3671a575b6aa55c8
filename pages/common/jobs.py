"""Long work in the background, as a page starts and shows it.

A visitor has one job a slot. It stops when another takes its slot, when the graph changes, and
soon after the visitor leaves. What it yielded before stopping is kept.
"""

import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from pages.common import server, session
from pages.common.text import caption, problem
from pages.session.worker import Job, Lasts, Results, duration

T = TypeVar("T")


def start(slot: str, key: Any, work: Callable[..., Iterable[T]], lasts: Lasts = "graph") -> Job[T]:
    """Return the slot's job for ``key``, starting it in place of any other."""
    job = session().jobs.get(slot)
    if job is None or job.key != key:
        session().drop_job(slot)
        wanted = partial(server.is_connected, server.note_visit())
        job = session().jobs[slot] = Job(key, work, wanted, lasts)
    return job


def _again(slot: str, job: Job) -> None:
    session().drop_job(slot)
    start(slot, job.key, job.work, job.lasts)


def watch(slot: str, label: str, shown: Results) -> None:
    """Show a job's progress, and rerun the page once it has more than was ``shown`` or ends."""
    job = session().jobs[slot]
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
    job, settled = session().jobs.get(slot), time.monotonic() - drawn > 2 * bool(shown)
    if job is None or not job.running or (len(job.results) > shown and settled):
        if not session().dialog:  # A rerun can rebuild one, which loses what is being typed in it.
            st.rerun()
        return
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.progress(job.share, job.describe(label))
        st.button("Cancel", key=f"cancel:{slot}:{label}", on_click=job.cancel)


def results(
    label: str,
    work: Callable[..., Iterable[T]],
    seconds: float = 0,
    *,
    key: Any = None,
    slot: str = "",
    lasts: Lasts = "graph",
) -> Results[T]:
    """Run a call that takes ``progress``, show how it is going here, and return its yield so far.

    It runs once for ``key`` or, if it is a ``partial``, for its arguments. If it is expected to
    take over ten ``seconds``, it says so and waits for a click. The label is also the slot, unless
    that is given. Pass the results' ``notes`` on to whatever shows or saves them.
    """
    slot, key = slot or label, key or _arguments(work)
    with st.container():
        job = session().jobs.get(slot)
        if seconds > 10 and (job is None or job.key != key):
            session().drop_job(slot)
            button, start_label = st.empty(), f"{label}: start ({duration(seconds)})"
            if not button.button(start_label, key=f"start:{slot}:{label}", type="primary"):
                return Results()
            button.empty()
        job = start(slot, key, work, lasts)
        job.wait(0.6)
        done = job.so_far()
        watch(slot, label, done)
    return done


def result(label: str, work: Callable[..., T], seconds: float = 0, **options: Any) -> T | None:
    """As :func:`results`, for work that returns one result. It is ``None`` until then."""
    options["key"] = options.get("key") or _arguments(work)
    done = results(label, lambda progress: [work(progress=progress)], seconds, **options)
    return done[0] if done else None


def _arguments(call: Any) -> object:
    return call.args, call.keywords
