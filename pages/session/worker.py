"""A thread for long work, with progress, time left and cancel."""

import logging
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, Generic, Literal, TypeVar

import rolescope as rs
from rolescope.core.notes import PARTIAL

T = TypeVar("T")
Lasts = Literal["graph", "edges", "visit"]
"""How long a job is of use: until the current graph changes, until its edges do, or for good."""
GRACE_SECONDS = 15
OUT_OF_MEMORY = "There is not enough memory for this. Try a smaller graph or setting."


class Results(list[T]):
    """What a job had yielded at one moment. Its ``notes`` say so if that was not all."""

    def __init__(self, results: Iterable[T] = (), *, complete: bool = False) -> None:
        super().__init__(results)
        self.complete = complete
        self.notes = [] if complete else [PARTIAL]


class Job(Generic[T]):
    """A thread that collects what ``work`` yields. The work must not call Streamlit.

    ``work`` is called with ``progress``, and stops once it has not been ``wanted`` for a while.
    """

    def __init__(
        self, key: Any, work: Callable[..., Iterable[T]], wanted: Callable[[], bool], lasts: Lasts
    ) -> None:
        self.key, self.work, self.lasts = key, work, lasts
        self.results: list[T] = []
        self.share = self.seconds = 0.0
        self.error = ""
        self.cancelled = self._complete = False
        self._wanted = wanted
        self._started = self._last_wanted = time.monotonic()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        """Whether more may come."""
        return self._thread.is_alive() and not self.cancelled

    def so_far(self) -> Results[T]:
        """Return the results that have arrived."""
        complete = self._complete  # Read first, so that it is true of the copy.
        return Results(self.results, complete=complete)

    def cancel(self) -> None:
        """Stop at the next progress report."""
        self.cancelled = self.cancelled or self._thread.is_alive()

    def wait(self, seconds: float) -> None:
        """Wait for the end, until the job is this old at most."""
        self._thread.join(max(0, self._started + seconds - time.monotonic()))

    def describe(self, label: str) -> str:
        """Return the label with the share done and, once it can be judged, the time left."""
        spent = time.monotonic() - self._started
        if spent < 2 or self.share < 0.002:
            return f"{label}…"
        return f"{label}: {self.share:.0%}, {duration(spent * (1 / self.share - 1))} left"

    def _report(self, share: float) -> None:
        if self._wanted():
            self._last_wanted = time.monotonic()
        if self.cancelled or time.monotonic() - self._last_wanted > GRACE_SECONDS:
            raise rs.Cancelled
        self.share = min(max(share, 0.0), 1.0)

    def _run(self) -> None:
        if sys.platform == "linux":  # There this yields to repaints for this thread and its own.
            os.nice(10)
        try:
            for result in self.work(progress=self._report):
                self.seconds = time.monotonic() - self._started
                self.results.append(result)
                self._report(self.share)
            self._complete = True
        except rs.Cancelled:
            self.cancelled = True
        except rs.InputError as error:
            self.error = str(error)
        except MemoryError:
            self.error = OUT_OF_MEMORY
        except Exception:
            logging.getLogger(__name__).exception("A background job failed.")
            self.error = "This failed unexpectedly. The server's terminal has the details."


def duration(seconds: float) -> str:
    """Return a rough length of time in words.

    >>> duration(0.2), duration(200)
    ('about 1 s', 'about 3 min')
    """
    if seconds < 90:
        return f"about {max(seconds, 1):.0f} s"
    return f"about {seconds / 60:.0f} min" if seconds < 5400 else f"about {seconds / 3600:.0f} h"
