import asyncio
import itertools
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime.app_session import AppSession, AppSessionState

from pages.common import server
from pages.session import worker
from rolescope.errors import InputError


def endless(progress):
    for number in itertools.count():
        progress(0.5)
        yield number
        threading.Event().wait(0.001)


def test_cancelling_keeps_what_has_finished():
    job = worker.Job("key", endless, lambda: True, "graph")
    while len(job.results) < 3:
        job.wait(0)
    job.cancel()
    job.wait(60)
    assert (job.running, job.results[:3]) == (False, [0, 1, 2])


def test_work_stops_once_its_visitor_has_left(monkeypatch):
    monkeypatch.setattr(worker, "GRACE_SECONDS", 0.02)
    job = worker.Job("key", endless, lambda: False, "graph")
    job.wait(60)
    assert job.cancelled


def test_only_input_errors_reach_the_visitor(caplog):
    def failing(error):
        def work(progress):
            raise error

        job = worker.Job("key", work, lambda: True, "graph")
        job.wait(60)
        return job.error

    assert failing(InputError("Too large.")) == "Too large."
    assert "secret" not in failing(KeyError("secret"))
    assert "secret" in caplog.text


def test_a_progress_bars_late_tick_is_not_logged_but_other_remarks_are(monkeypatch, caplog):
    logger = logging.getLogger(AppSession.__module__)
    monkeypatch.setattr(logger, "filters", [])
    monkeypatch.setattr(logger, "handlers", [caplog.handler])
    monkeypatch.setattr(server, "threadpool_limits", Mock())

    def tick(state=AppSessionState.APP_NOT_RUNNING):
        caplog.clear()
        visit = Mock(_state=state, has_fragment=lambda name: False)
        AppSession.request_rerun(visit, ClientState(fragment_id="bar"))
        return caplog.text

    async def while_serving():
        async with server.lifespan(None):
            return tick(), tick(AppSessionState.SHUTDOWN_REQUESTED)

    with caplog.at_level(logging.INFO, logger.name):
        assert "does not exist anymore" in tick()
        with ThreadPoolExecutor() as pool:  # A browser test may have left a loop on this thread.
            late, other = pool.submit(asyncio.run, while_serving()).result()
    assert late == "" and "after shutdown" in other
