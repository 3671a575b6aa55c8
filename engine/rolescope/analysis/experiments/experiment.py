"""What the long experiments share: a result that arrives piece by piece."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import count as counter
from typing import Generic, Self, TypeVar

import pandas as pd

from rolescope.core.notes import PARTIAL, with_notes
from rolescope.core.result import Result
from rolescope.core.wording import count

Piece = TypeVar("Piece")


class Experiment(Result, ABC, Generic[Piece]):
    """A result that does its work when it is first read, and can be read any number of times.

    A loop over it gives each piece as that finishes. ``table``, ``notes`` and ``plot`` finish all
    the work. If an error or a cancel cut it short, they hold what had finished, noted as partial.

    Args:
        pieces: The work, as a generator, or pieces that are done. Any ``notes`` on it are kept.

    Attributes:
        done: The pieces that have finished so far.
    """

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self.done: list[Piece] = []
        self._source, self._rest = pieces, iter(pieces)
        self._error: BaseException | None = None

    def __repr__(self) -> str:
        return f"{type(self).__name__}({count(len(self.done), 'result')} so far)"

    def __next__(self) -> Piece:
        try:
            self.done.append(next(self._rest))
        except StopIteration:
            if self._error and not self.done:
                raise self._error from None
            raise
        except BaseException as error:
            self._error = error
            raise
        return self.done[-1]

    def __iter__(self) -> Iterator[Piece]:
        for place in counter():
            if place == len(self.done) and next(self, None) is None:
                return
            yield self.done[place]

    def finish(self) -> Self:
        """Do whatever work is left, and return this result."""
        list(self)
        return self

    @cached_property
    def table(self) -> pd.DataFrame:
        """The summary of all the pieces."""
        table = self._summary(list(self))
        return with_notes(table, [PARTIAL] * bool(self._error), getattr(self._source, "notes", []))

    @abstractmethod
    def _summary(self, pieces: list[Piece]) -> pd.DataFrame:
        """Return the table, with the notes of the pieces."""
