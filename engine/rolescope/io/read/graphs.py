"""The one way in for a graph, shared by the library, the command line and the app."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rolescope.core.display import result_html
from rolescope.core.graph import Graph
from rolescope.core.reading import Reading
from rolescope.core.wording import count
from rolescope.errors import InputError
from rolescope.io.convert import listing_of
from rolescope.io.read.attributes import join_attributes
from rolescope.io.read.detect import TABLES, detect
from rolescope.io.read.filters import with_filters
from rolescope.io.read.formats.registry import read_format
from rolescope.io.read.listing import Listing, graph_of, with_weight
from rolescope.io.read.relations import with_relations
from rolescope.io.read.source import File, is_file, load
from rolescope.io.read.tables.comments import without_comments
from rolescope.io.read.tables.edge_lists import read_edge_list, read_neighbour_lists
from rolescope.io.read.tables.exports import as_plain_edges, with_other_sheets
from rolescope.io.read.tables.grid import Grid, split
from rolescope.io.read.tables.headers import is_heading, named_ends
from rolescope.io.read.tables.layout import Rows, Table, find_table, names_columns
from rolescope.io.read.tables.matrices import as_matrix, read_matrix
from rolescope.io.read.tables.separators import delimited
from rolescope.io.read.tables.sheets import open_book, read_sheet
from rolescope.io.read.values import is_number

_PREVIEW_ROWS, _PREVIEW_COLUMNS, _PREVIEW_BYTES = 8, 100, 2**23


def read_graph(source: Any, *, name: str | None = None, **options: Any) -> Graph:
    r"""Read a graph. Its ``notes`` say everything that was assumed, merged or dropped.

    Args:
        source: A path, bytes or a binary stream; or anything that :func:`as_graph` takes.
        name: The file name that goes with bytes or a stream. It is never opened.
        options: Any fields of :class:`rolescope.Reading`, such as ``directed`` or ``filters``.

    Returns:
        The graph, with those options as its ``reading``.

    Raises:
        ColumnError: If the columns leave a doubt. It carries the options that likely settle it.

    >>> graph = read_graph(b"007,7\n7,007\n7,NA")
    >>> graph.nodes, graph.edge_count
    (['007', '7', 'NA'], 2)
    """
    try:
        return finished_graph(read_listing(source, name=name, **options), Reading(**options))
    except MemoryError:
        raise InputError("There is not enough memory to read this. Use a part of it.") from None


def finished_graph(listing: Listing, reading: Reading) -> Graph:
    """Return the graph of a listing, with the rest of the options applied."""
    graph = graph_of(listing, reading.directed, reading.self_loops)
    if reading.attributes is not None:
        graph = join_attributes(graph, reading.attributes, key=reading.key)
    graph = largest_component_of(graph) if reading.largest_component else graph
    return replace(graph, reading=reading)


def read_listing(source: Any, *, name: str | None = None, **options: Any) -> Listing:
    """Return the edges that pass the filters, with their other columns. See :func:`read_graph`."""
    reading = Reading(**options)
    listing = with_filters(_listed(source, name, reading), reading)
    return replace(with_relations(listing, reading), counted=reading.count_repeats)


def _listed(source: Any, name: str | None, reading: Reading) -> Listing:
    columns, weight, two_mode, part = (
        reading.columns,
        reading.weight,
        reading.two_mode,
        reading.part,
    )
    format, separator, header, encoding = (
        reading.format,
        reading.separator,
        reading.header,
        reading.encoding,
    )
    if not is_file(source):
        return listing_of(source, columns, weight, two_mode)
    notes: list[str] = []
    file = load(source, name, part, encoding, notes)
    format, table = _survey(file, format, separator, header, columns, part, notes)
    if table is None:
        return with_weight(read_format(format, file.data, part, notes, columns), weight)
    if format == "edge list":
        return read_edge_list(table, columns, weight, two_mode, notes)
    if format == "matrix":
        return with_weight(read_matrix(table, notes), weight)
    return with_weight(read_neighbour_lists(table, 2 if format == "sif" else 1, notes), weight)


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


def preview(
    source: Any,
    *,
    name: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    format: str | None = None,
    part: str | None = None,
    encoding: str | None = None,
) -> Preview:
    r"""Show how a file starts, even if its edges would be refused. See :func:`read_graph`.

    >>> preview(b"from;to\na;b").columns
    ['from', 'to']
    """
    file = load(source, name, part, encoding, [])
    if not file.is_workbook and len(file.data) > _PREVIEW_BYTES:
        file = replace(file, data=file.data[:_PREVIEW_BYTES].decode(errors="ignore").encode())
    format, table = _survey(file, format, separator, header, None, part, [])
    if table is None:
        text = "" if file.kind else file.data[:20_000].decode(errors="ignore")
        lines = text.strip().splitlines()[:_PREVIEW_ROWS]
        return Preview(format, pd.DataFrame({"text": [line[:200] for line in lines]}), [])
    top, names = table.body[:_PREVIEW_ROWS], table.names
    shown = {name: top.column(at).to_pylist() for at, name in enumerate(names[:_PREVIEW_COLUMNS])}
    rows = pd.DataFrame(shown, index=pd.Index(top.lines, name="line"))
    return Preview(format, rows, names if format == "edge list" else [])


def _survey(
    file: File,
    asked: str | None,
    separator: str | None,
    header: bool | None,
    columns: Any,
    part: str | None,
    notes: list[str],
) -> tuple[str, Table | None]:
    """Return the file's format and, if it is made of rows and cells, its table."""
    format = detect(file, asked)
    if format == "sif":  # Its rule: with any tab in the file, names may contain spaces.
        grid = split(file.data, "\t" if b"\t" in file.data else " ")
        return format, Table(without_comments(grid, notes)[0], None, [])
    if format is not None and format not in TABLES:
        return format, None
    book = open_book(file) if file.is_workbook else {}
    grid = (
        read_sheet(book, part, _holds_edges, notes)
        if file.is_workbook
        else delimited(file.data, separator)
    )
    header = True if header is None and file.kind == "parquet" else header
    if format == "adjacency list":
        grid = without_comments(grid, notes)[0]
        if header is None and len(grid) > 1:
            top, below = grid.row(0), grid.cells.slice(grid.starts[1])
            recurs = pc.any(pc.is_in(below, pa.array(top))).as_py()
            header = len(top) > 2 and is_heading(top[0]) and not (recurs or is_number(top[-1]))
        if header and len(grid):
            return format, Table(grid[1:], grid.row(0), [])
        return format, Table(grid, None, [])

    def judge(row: list[str], below: Rows) -> bool:
        chosen = isinstance(columns, tuple | list) and all(name in row for name in columns)
        named = chosen and not any(map(is_number, row))
        return named or names_columns(row, below, expected=grid.separator != " ")

    table = find_table(grid, header, judge, notes)
    maybe_matrix = format == "matrix" or (format is None and columns is None)
    if matrix := maybe_matrix and as_matrix(table, format == "matrix", notes):
        return "matrix", matrix
    return "edge list", as_plain_edges(with_other_sheets(table, book))


def _holds_edges(title: str, top: Grid) -> int:
    named = any(named_ends(top.row(row)) for row in range(len(top)))
    titled = any(word in title.lower() for word in ("edge", "link", "matrix", "connection"))
    return 2 * titled + 2 * named + bool(top.usual_width() > 1) - ("node" in title.lower())


def largest_component_of(graph: Graph) -> Graph:
    """Return the largest component, ignoring direction, with a note of what was dropped."""
    kept = graph.subgraph(np.flatnonzero(graph.components == 0))
    if len(kept) == len(graph):
        return graph
    nodes = count(len(graph) - len(kept), "node")
    edges = count(graph.edge_count - kept.edge_count, "edge")
    note = f"Kept the largest component, and dropped {nodes} and {edges}."
    return replace(kept, notes=[*graph.notes, note])
