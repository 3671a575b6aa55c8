"""A first look at a file, and what reading it would give."""

from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from rolescope.core.display import result_html
from rolescope.core.graph import Graph
from rolescope.core.reading import Reading
from rolescope.errors import ColumnError, InputError
from rolescope.io.read.detect import READERS, detect
from rolescope.io.read.graphs import finished_graph, narrowed, whole_listing
from rolescope.io.read.guess.tables import survey
from rolescope.io.read.listing import Listing
from rolescope.io.read.source import load
from rolescope.io.read.tables.table import Table

_ROWS, _COLUMNS, _BYTES, _MOST_DOUBTS = 8, 100, 2**23, 3


@dataclass(frozen=True)
class Preview:
    """A first look at a file.

    Attributes:
        format: The format that it is taken for.
        rows: A table's first rows as they were split, or the first lines of any other file.
        columns: The names that ``columns`` and ``weight`` accept, if the file is a table of edges.
    """

    format: str
    rows: pd.DataFrame
    columns: list[str]

    def _repr_html_(self) -> str:
        return result_html(f"Format: {self.format}", self.rows)


def preview(source: Any, *, name: str | None = None, **options: Any) -> Preview:
    r"""Show how a file starts, even if its edges would be refused.

    Args:
        source, name, options: As for :func:`read_graph`.

    >>> preview(b"from;to\na;b").columns
    ['from', 'to']
    """
    reading = Reading(**options)
    file = load(source, name, reading.part, reading.encoding, [])
    if not file.is_workbook and len(file.data) > _BYTES:
        file = replace(file, data=file.data[:_BYTES].decode(errors="ignore").encode())
    if (format := detect(file, reading.format)) in READERS:
        text = "" if file.kind else file.data[:20_000].decode(errors="ignore")
        lines = [line[:200] for line in text.strip().splitlines()[:_ROWS]]
        return Preview(str(format), pd.DataFrame({"text": lines}), [])
    format, table = survey(file, format, reading, [])
    top = Table(table.body[:_ROWS], table.names)
    rows = pd.DataFrame(top.columns(_COLUMNS), index=pd.Index(top.body.lines, name="line"))
    return Preview(format, rows, table.names if format == "edge list" else [])


@dataclass
class Trial:
    """What reading gives if the likeliest answer to each doubt is accepted.

    Attributes:
        reading: The options, with those answers.
        doubts: The questions that they answer.
        whole, kept: The edges before and after the filters, as far as reading came.
        graph: The result, unless there is an ``error``.
    """

    reading: Reading
    doubts: list[ColumnError] = field(default_factory=list)
    whole: Listing | None = None
    kept: Listing | None = None
    graph: Graph | None = None
    error: InputError | None = None

    @property
    def options(self) -> dict[str, Any]:
        """The keywords for :func:`read_graph` that give this result."""
        return self.reading.options()


def try_reading(source: Any, name: str | None, reading: Reading) -> Trial:
    """Take the steps of :func:`read_graph`, keeping what each gives in place of raising."""
    trial = Trial(reading)
    while True:
        try:
            trial.whole = whole_listing(source, name, trial.reading)
            trial.kept = narrowed(trial.whole, trial.reading)
            return replace(trial, graph=finished_graph(trial.kept, trial.reading))
        except InputError as error:
            answered = isinstance(error, ColumnError) and error.likeliest
            if not answered or len(trial.doubts) == _MOST_DOUBTS:
                return replace(trial, error=error.with_traceback(None))
            trial.doubts.append(error.with_traceback(None))  # type: ignore[arg-type]
            trial.reading = replace(trial.reading, **answered)
