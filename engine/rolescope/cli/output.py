"""What commands print and save: messages, progress, tables and figures."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass
from inspect import Parameter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

import rolescope as rs
from rolescope.core.progress import Progress, silent
from rolescope.core.wording import count
from rolescope.errors import InputError

if TYPE_CHECKING:
    import pandas as pd


class Saves(str):
    """Marks an option as a file to save: a ``table``, ``figure`` or ``graph``, or these endings."""


_TABLES = "Save to a .csv, .xlsx, .parquet, .npz or .emb (word2vec) file."
Output = Annotated[
    Path | None,
    Option("--out", "-o", help=f"{_TABLES} Otherwise CSV goes to standard output."),
    Saves("table"),
]
Plot = Annotated[
    Path | None,
    Option(help="Save the figure to an .html, .svg, .pdf or .png file."),
    Saves("figure"),
]

_MANY_CELLS = 1_000_000
_said: set[str] = set()


@dataclass(frozen=True)
class Saving:
    """Where a command's table and figure go."""

    out: Output = None
    plot: Plot = None

    def save(self, result: "rs.Result", table: "pd.DataFrame | None" = None, **look: Any) -> None:
        """Output a result's table, or this one of its others, and plot it with these options."""
        output(result.table if table is None else table, self.out)
        if self.plot:
            rs.write_figure(result.plot(**look), self.plot)
            say(f"Saved the figure to {self.plot}.")

    def run(self, label: str, experiment: Callable[..., Any], **look: Any) -> None:
        """Run an experiment under a progress bar, and save it even if Ctrl-C cuts it short.

        ``experiment`` takes the keyword ``progress``, and returns a result that has not yet run.
        """
        result = None
        try:
            with progress_bar(label) as progress:
                result = experiment(progress=progress)
                result.finish()
        except KeyboardInterrupt:
            say("Stopped early. Keeping what had finished.")
            raise
        finally:
            if result and result.done:
                self.save(result, **look)


def check_outputs(values: dict[str, Any], parameters: list[Parameter]) -> None:
    """Refuse, before any long work, a file that cannot be saved or that has another use.

    An output is an option marked with :class:`Saves`. Any other may name an input.
    """
    kinds = {
        parameter.name: mark
        for parameter in parameters
        for mark in getattr(parameter.annotation, "__metadata__", ())
        if isinstance(mark, Saves) and values[parameter.name]
    }
    if not kinds:
        return
    from rolescope.io.write.files import GRAPH_FORMATS, TABLE_FORMATS, format_of, real_path
    from rolescope.io.write.images import FIGURE_FORMATS, find_browser

    inputs = [
        _identity(item)
        for name, value in values.items()
        for item in (value if isinstance(value, list | tuple) else [value])
        if name not in kinds and isinstance(item, str | Path)
    ]
    formats = {"table": TABLE_FORMATS, "figure": FIGURE_FORMATS, "graph": GRAPH_FORMATS}
    used: list[object] = []
    for name, kind in kinds.items():
        path, shown = values[name], repr(str(values[name]))
        if format_of(path, formats.get(kind) or kind.split()) != "html" and kind == "figure":
            find_browser()
        existing = _identity(path) if real_path(path).is_file() else None
        if existing and existing in inputs:
            raise InputError(f"Saving would overwrite {shown}, an input. Choose a new name.")
        if (place := existing or real_path(path)) in used:
            raise InputError(f"Two results would be saved to {shown}. Give each its own name.")
        used.append(place)


def _identity(path: str | Path) -> tuple[int, int] | None:
    """Return what is the same for all names of one file, including ``-`` for standard input."""
    try:
        standard = str(path) == "-"
        status = os.fstat(sys.stdin.fileno()) if standard else Path(path).expanduser().stat()
    except (OSError, ValueError, RuntimeError, AttributeError):
        return None
    return status.st_dev, status.st_ino


def printable(text: object) -> str:
    r"""Return users' text as one line that cannot drive a terminal.

    >>> print(printable("a\x1b[2J\nb"))
    a\x1b[2J\nb
    """
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in str(text))


def say(message: str) -> None:
    """Print one line on standard error."""
    print(printable(message), file=sys.stderr)


def say_notes(notes: Iterable[str]) -> None:
    """Say each note on standard error, unless this command has already said it."""
    for note in notes:
        if note not in _said:
            _said.add(note)
            say(f"Note: {note}")


def forget_notes() -> None:
    """Start a new command, which has said no note yet."""
    _said.clear()


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """Yield a progress callback: a bar on a terminal, and a line each quarter in a log."""
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    if console.is_terminal:
        with progress.Progress(console=console, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(label, total=1)
            yield lambda share: bar.update(task, completed=share)
        return
    quarters = 0

    def log(share: float) -> None:
        nonlocal quarters
        if int(4 * share) > quarters:
            quarters = int(4 * share)
            say(f"{label}: {share:.0%}")

    yield log


@contextmanager
def whole_output() -> Iterator[None]:
    """Make standard output UTF-8, and make it raise unless all that is printed gets written.

    Python's own stream loses the rest of a short write when it is unbuffered.
    """
    if (own := sys.__stdout__) is None or sys.stdout is not own:
        yield
        return
    with (
        open(own.fileno(), "w", 1, "utf-8", "backslashreplace", closefd=False) as stream,
        redirect_stdout(stream),
    ):
        yield


def output(table: "pd.DataFrame", out: Path | None) -> None:
    """Say a table's notes, and save it as the file's name asks or print it as plain CSV."""
    from rolescope.core.notes import notes_of

    say_notes(notes_of(table))
    if out is None:
        bare = table.copy(deep=False)
        bare.attrs = {}
        sys.stdout.buffer.write(rs.table_bytes(bare, "csv"))
        sys.stdout.buffer.flush()
        return
    with progress_bar("Saving") if table.size > _MANY_CELLS else nullcontext(silent) as progress:
        rs.write_table(table, out, progress=progress)
    say(f"Saved {count(len(table), 'row')} to {out}.")
