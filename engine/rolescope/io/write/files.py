"""Tables and graphs out, as bytes or as files that are written whole or not at all."""

import io
import itertools
import os
import secrets
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO

import pandas as pd
from pandas.api.types import is_numeric_dtype

from rolescope.core.graph import Graph
from rolescope.core.notes import merge_notes, notes_of
from rolescope.core.progress import Progress, silent
from rolescope.core.result import Result
from rolescope.core.wording import quote
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph
from rolescope.io.read.attributes import join_attributes
from rolescope.io.write import graphs, tables

TABLE_FORMATS = tuple(tables.WRITERS)
GRAPH_FORMATS = ("graphml", "gexf", "csv")
_KEY = "name of the node"
_WORD2VEC_ENDINGS = ("emb", "w2v", "vec", "txt")

Destination = str | os.PathLike[str]


def table_formats(frame: pd.DataFrame) -> list[str]:
    """Return the formats that can hold this table exactly."""
    table = _flat(frame)
    return [format for format in TABLE_FORMATS if not tables.obstacle(table, format)]


def table_bytes(
    frame: pd.DataFrame | Result, format: str = "csv", *, progress: Progress = silent
) -> bytes:
    r"""Return a table as csv, xlsx, parquet, npz or word2vec.

    A named index is the first column, and ``frame.attrs["notes"]`` are saved too. In CSV, text
    that a spreadsheet would run as a formula gets a leading apostrophe; elsewhere it is exact.

    Args:
        frame: A table, or any result, whose ``table`` is saved.
        format: One of those five words.
        progress: Gets the share that is written. Only xlsx takes long enough to report steps.

    >>> table_bytes(pd.DataFrame({"x": [0.5]}, index=pd.Index(["=1+1"], name="node")))
    b"node,x\n'=1+1,0.5\n"
    """
    out = io.BytesIO()
    _write_table(frame, known_format(format, TABLE_FORMATS), out, progress)
    return out.getvalue()


def write_table(
    frame: pd.DataFrame | Result, path: Destination, *, progress: Progress = silent
) -> None:
    """Save a table with its notes, whole or not at all.

    Args:
        frame: A table, or any result, whose ``table`` is saved.
        path: Its ending chooses the format: .csv, .xlsx, .parquet, .npz or, for word2vec text,
            .emb. See :func:`table_bytes`.
        progress: Called with the share of the work that is done.
    """
    format = format_of(path, TABLE_FORMATS)
    with _whole(path) as out:
        _write_table(frame, format, out, progress)


def graph_bytes(
    graph: GraphLike, format: str = "graphml", *, attributes: pd.DataFrame | None = None
) -> bytes:
    """Return a graph as graphml or gexf with its node attributes, or as a csv edge list.

    Args:
        graph: The graph. Its notes are saved with it.
        format: ``"graphml"``, ``"gexf"`` or ``"csv"``.
        attributes: Further columns, such as roles, indexed by node name. Where the graph has its
            own ``role``, that stays, and the new one is saved as ``rolescope role``.
    """
    graph = as_graph(graph)
    if attributes is not None:
        graph = _with_columns(graph, attributes)
    if known_format(format, GRAPH_FORMATS) == "csv":
        return table_bytes(graphs.edge_table(graph))
    lines = graphs.graphml_lines if format == "graphml" else graphs.gexf_lines
    return "".join(f"{line}\n" for line in lines(graph)).encode()


def write_graph(
    graph: GraphLike, path: Destination, *, attributes: pd.DataFrame | None = None
) -> None:
    """Save a graph with its notes, whole or not at all.

    Args:
        graph: A graph, or anything that converts to one.
        path: Its ending chooses the format: .graphml, .gexf or .csv.
        attributes: Further columns, such as roles, indexed by node name. See :func:`graph_bytes`.
    """
    write_bytes(graph_bytes(graph, format_of(path, GRAPH_FORMATS), attributes=attributes), path)


def write_bytes(data: bytes, path: Destination) -> None:
    """Save ``data`` whole or not at all."""
    with _whole(path) as out:
        out.write(data)


def format_of(path: Destination, formats: Collection[str]) -> str:
    """Return the format that a file's name asks for, refusing a path that cannot be saved to."""
    check_destination(path)
    name, ending = Path(path).name, Path(path).suffix.lower().removeprefix(".")
    return known_format("word2vec" if ending in _WORD2VEC_ENDINGS else ending, formats, name)


def real_path(path: Destination) -> Path:
    """Return where a path leads, through ``~`` and any links."""
    try:
        return Path(path).expanduser().resolve()
    except (RuntimeError, ValueError) as error:
        raise InputError(f"Cannot save to {os.fspath(path)!r}: {error}") from None


def check_destination(path: Destination) -> Path:
    """Return the file that a path leads to, refusing one that cannot or must not be replaced."""
    target, shown = real_path(path), repr(os.fspath(path))
    if not target.parent.is_dir():
        raise InputError(f"There is no folder {str(target.parent)!r}. Create it first.")
    if target.is_dir():
        raise InputError(f"{shown} is a folder. Name a file in it.")
    if target.exists() and not target.is_file():
        raise InputError(f"{shown} is a device or a pipe. Name an ordinary file.")
    # The mode is checked too, since an administrator has access to any file.
    if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise InputError(f"{shown} is write-protected. Choose another name, or allow writing.")
    if not os.access(target.parent, os.W_OK):
        raise InputError(f"The folder {str(target.parent)!r} is write-protected. Choose another.")
    return target


def known_format(format: str, formats: Collection[str], asked: str = "") -> str:
    """Return the format, refusing one that is not among these."""
    if format not in formats:
        choices = ", ".join(formats).replace("word2vec", "word2vec (.emb)")
        raise InputError(f"This cannot be saved as {asked or format!r}. Choose from: {choices}.")
    return format


def _with_columns(graph: Graph, table: pd.DataFrame) -> Graph:
    """Return the graph with the table's columns and notes, and all its own attributes."""
    notes, table = notes_of(table), pd.DataFrame(table).rename(columns=str)
    own = {str(name).casefold() for name in graph.attributes}
    taken = own | {name.casefold() for name in table}
    for name in [name for name in table if name.casefold() in own]:
        numbered = (f"rolescope {name} {number}" for number in itertools.count(2))
        spellings = itertools.chain([f"rolescope {name}"], numbered)
        free = next(spelling for spelling in spellings if spelling.casefold() not in taken)
        taken.add(free.casefold())
        table = table.rename(columns={name: free})
        notes.append(f"The graph has its own {quote(name)}, so the new one is {quote(free)}.")
    graph = join_attributes(graph, table.rename_axis(_KEY), key=_KEY)
    return replace(graph, notes=merge_notes(graph.notes, notes))


def _flat(frame: pd.DataFrame) -> pd.DataFrame:
    """Return the table with a named index as its first column, and every non-number as text."""
    frame = pd.DataFrame(frame)
    indexed = any(frame.index.names) or not pd.api.types.is_integer_dtype(frame.index)
    parts = [frame.index.to_frame(index=False)] if indexed else []
    if indexed and frame.index.names == [None]:
        parts[0].columns = ["node"]
    table = pd.concat([*parts, frame.reset_index(drop=True)], axis=1)
    table.columns = pd.Index([str(name) for name in table.columns], dtype="str")
    if table.columns.has_duplicates:
        twice = table.columns[table.columns.duplicated()][0]
        raise InputError(f"Two columns are named {twice!r}. Rename one.")
    for name, kind in table.dtypes.items():
        if not is_numeric_dtype(kind):
            table[name] = table[name].astype(object).map(str, na_action="ignore").astype("str")
    table.attrs = {"indexed": indexed}
    return table


def _write_table(
    frame: pd.DataFrame | Result, format: str, out: IO[bytes], progress: Progress
) -> None:
    frame = frame.table if isinstance(frame, Result) else frame
    table = _flat(frame)
    if reason := tables.obstacle(table, format):
        raise InputError(f"{reason} Save as CSV, Parquet or NPZ.")
    if format == "xlsx":
        tables.write_xlsx(table, notes_of(frame), out, progress)
    else:
        tables.WRITERS[format](table, notes_of(frame), out)


@contextmanager
def _whole(path: Destination) -> Iterator[IO[bytes]]:
    """Yield a scratch file beside ``path``, which takes its place only once it is complete."""
    target = check_destination(path)
    scratch = target.with_name(f".rolescope-{secrets.token_hex(8)}.part")
    try:
        with scratch.open("xb") as out:
            if target.is_file():
                shutil.copymode(target, scratch)
            yield out
            out.flush()
            os.fsync(out.fileno())
        scratch.replace(target)
    except OSError as error:
        raise InputError(
            f"Could not save {os.fspath(path)!r}: {error.strerror or error}."
        ) from None
    finally:
        scratch.unlink(missing_ok=True)
