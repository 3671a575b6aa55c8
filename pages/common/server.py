"""What the server does once, for all visitors."""

import asyncio
import gc
import logging
import re
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.resources import files

from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SafeSessionState, SessionState
from threadpoolctl import threadpool_limits

import rolescope as rs
from rolescope.ppr.returns import warm_up

KEPT_SECONDS = 120
"""How long a visit outlives its connection, so that a short break in the network loses nothing."""


_visits: dict[str, tuple[SafeSessionState, float]] = {}
"""Each visit's state, and when its tab was last seen open."""


async def _plotly(request: Request) -> FileResponse:
    """Serve plotly.js from the installed package, so that the browser needs no other host."""
    return FileResponse(str(files("plotly") / "package_data" / "plotly.min.js"))


ROUTES = [Route("/{base:path}plotly.min.js", _plotly)]


def _load_kernels() -> None:
    warm_up()
    rs.read_graph(b"a b\n" * 400)  # Long enough for the compiled reader.


@cache
def load_kernels_soon() -> None:
    """Compile or load the kernels in the background, once the first screen has been drawn."""
    timer = threading.Timer(1.5, _load_kernels)
    timer.daemon = True
    timer.start()


def note_visit() -> str:
    """Return the name of the running visit, and see that it is closed after its tab is."""
    if (context := get_script_run_ctx()) is None or not runtime.exists():
        return ""
    _visits[context.session_id] = context.session_state, time.monotonic()
    return context.session_id


def is_connected(visit: str) -> bool:
    """Whether a visit's tab is open."""
    return runtime.exists() and runtime.get_instance().is_active_session(visit)


async def _close_left_visits() -> None:
    """Free what visitors have left behind. Streamlit would only when another visitor leaves."""
    while True:
        await asyncio.sleep(1)
        now, left = time.monotonic(), False
        for name, (state, seen) in list(_visits.items()):
            if is_connected(name):
                _visits[name] = state, now
            elif now - seen > KEPT_SECONDS:
                runtime.get_instance().close_session(name)
                # Streamlit's loop keeps hold of the visit that it served last, so that is emptied.
                SessionState.__init__(_visits.pop(name)[0]._state)
                left = True
        if left:
            gc.collect()  # A session refers to itself.


def _worth_logging(record: logging.LogRecord) -> bool:
    """Leave out Streamlit's remarks on a request from a progress bar that has just gone.

    A browser drops a bar only once it has handled the rerun that removed it. While it is busy
    drawing, one more tick or a click on Cancel may arrive, and the page has already been redrawn.
    """
    return not re.search("fragment .*does not exist anymore", str(record.msg))


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    """Set the server up, and tidy after visitors for as long as it runs."""
    threadpool_limits(1, "blas")  # Its threads spin, and stall a repaint while a job is running.
    for module in ("app_session", "scriptrunner.script_runner"):
        logging.getLogger(f"streamlit.runtime.{module}").addFilter(_worth_logging)
    tidying = asyncio.create_task(_close_left_visits())
    yield
    tidying.cancel()
