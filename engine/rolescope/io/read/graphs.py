"""The one way in for a graph, shared by the library, the command line and the app."""

from dataclasses import replace
from functools import partial
from inspect import Signature, signature
from typing import Any

import numpy as np

from rolescope.core.graph import Graph
from rolescope.core.reading import AUTO, Reading
from rolescope.core.wording import count, option, quote
from rolescope.errors import InputError
from rolescope.io.convert import listing_of
from rolescope.io.read.attributes import join_attributes
from rolescope.io.read.detect import READERS, detect
from rolescope.io.read.filters import with_filters
from rolescope.io.read.formats.json_graphs import read_json
from rolescope.io.read.formats.parts import PartError, as_relations
from rolescope.io.read.guess.columns import interpreted
from rolescope.io.read.guess.ends import choose_ends
from rolescope.io.read.guess.layout import check_first_row
from rolescope.io.read.guess.tables import survey
from rolescope.io.read.listing import Listing, graph_of, with_weight
from rolescope.io.read.relations import with_relations
from rolescope.io.read.source import File, is_file, load
from rolescope.io.read.tables import edge_lists, exports
from rolescope.io.read.tables.matrices import read_matrix
from rolescope.io.read.tables.saved import as_saved
from rolescope.io.read.tables.table import Table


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


_own, _fields = (list(signature(each).parameters.values()) for each in (read_graph, Reading))
read_graph.__signature__ = Signature(_own[:-1] + _fields, return_annotation=Graph)  # type: ignore[attr-defined]


def read_listing(source: Any, *, name: str | None = None, **options: Any) -> Listing:
    """Return the edges that pass the filters, with their other columns. See :func:`read_graph`."""
    reading = Reading(**options)
    return narrowed(whole_listing(source, name, reading), reading)


def whole_listing(source: Any, name: str | None, reading: Reading) -> Listing:
    """Return every edge of a source. This is the first of reading's three steps."""
    if not is_file(source):
        return listing_of(source, reading)
    notes: list[str] = []
    file = load(source, name, reading.part, reading.encoding, notes)
    if (format := detect(file, reading.format)) in READERS:
        return with_weight(_from_format(str(format), file, reading, notes), reading.weight)
    if file.part and not file.is_workbook:
        raise InputError(
            f"The file is one table, with no part {quote(file.part)}. To keep some of its rows, "
            f"use {option(relations=...)} or {option(filters=...)}."
        )
    format, table = survey(file, format, reading, notes)
    if format == "edge list":
        return _from_edge_table(table, reading, notes)
    if format == "matrix":
        return with_weight(read_matrix(table, notes), reading.weight)
    listing = edge_lists.read_neighbour_lists(table, 2 if format == "sif" else 1, notes)
    return with_weight(listing, reading.weight)


def narrowed(listing: Listing, reading: Reading) -> Listing:
    """Return the edges that pass the filters and are of the relations wanted: the second step."""
    listing = replace(listing, notes=list(listing.notes), counted=reading.count_repeats)
    return with_relations(with_filters(listing, reading), reading)


def finished_graph(listing: Listing, reading: Reading) -> Graph:
    """Return the graph of those edges, with its attributes: the last step."""
    graph = graph_of(listing, reading.directed, reading.self_loops)
    if reading.attributes is not None:
        graph = join_attributes(graph, reading.attributes, key=reading.key, keep_na=reading.keep_na)
    graph = largest_component_of(graph) if reading.largest_component else graph
    return replace(graph, reading=reading)


def _from_format(format: str, file: File, reading: Reading, notes: list[str]) -> Listing:
    """Read a file's one graph or, if relations are asked for, each of its several as one."""
    of_tables = ["separator", "header", "two_mode", "lists"] + ["columns"] * (format != "json")
    if unused := {name: ... for name in of_tables if name in reading.options()}:
        notes.append(f"Did not use {option(**unused)}, since the file is no table.")
    read = partial(read_json, columns=reading.columns) if format == "json" else READERS[format]
    try:
        return read(file.data, file.part, notes)
    except PartError as several:
        if file.part or (reading.relation == AUTO and not reading.relations):
            raise
        return as_relations(several.columns, lambda part: read(file.data, part, list(notes)))


def _from_edge_table(table: Table, reading: Reading, notes: list[str]) -> Listing:
    body = table.body
    edge_lists.check_shape(table, ragged=bool(reading.columns) or table.two_mode is not None)
    headings = [*(table.header or []), *[""] * len(table.names)][: len(table.names)]
    wanted = reading.columns or ((1, 2) if table.ends_first else None)
    ends = choose_ends(headings, len(body), lambda rows, at: body[rows].column(at), wanted, notes)
    listing = edge_lists.read_edge_list(table, ends, notes)
    check_first_row(table, listing)
    listing = exports.as_declared(listing, table, reading.weight)
    if reading.two_mode is None:
        reading = replace(reading, two_mode=table.two_mode)
    if table.saved:
        listing = as_saved(listing, table)
        if not (reading.two_mode or reading.lists):  # Nothing is left to guess.
            return with_weight(listing, reading.weight)
    known = tuple(table.nodes.body.cells.to_pylist()) if table.nodes else ()
    listing = interpreted(listing, reading, known)
    return exports.add_nodes(listing, table.nodes) if table.nodes else listing


def largest_component_of(graph: Graph) -> Graph:
    """Return the largest component, ignoring direction, with a note of what was dropped."""
    kept = graph.subgraph(np.flatnonzero(graph.components == 0))
    if len(kept) == len(graph):
        return graph
    nodes = count(len(graph) - len(kept), "node")
    edges = count(graph.edge_count - kept.edge_count, "edge")
    note = f"Kept the largest component, and dropped {nodes} and {edges}."
    return replace(kept, notes=[*graph.notes, note])
