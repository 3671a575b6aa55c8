"""The CSV in which graphs are saved, whose every name is exact."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from rolescope.io.conventions import NOTE_HEADING
from rolescope.io.read.listing import Listing, named_weight
from rolescope.io.read.tables.grid import Grid, matches
from rolescope.io.read.tables.table import Table


def saved_grid(data: bytes) -> Grid | None:
    """Return the cells of a saved graph, with any spaces and control characters in its names."""
    if not data.startswith(b"source,target,type"):
        return None
    try:
        table = csv.read_csv(
            pa.py_buffer(data),
            csv.ReadOptions(autogenerate_column_names=True, use_threads=False),
            csv.ParseOptions(newlines_in_values=True),
        )
    except pa.ArrowInvalid:
        return None
    rows, width = table.shape
    text = width < 7 and all(kind == pa.string() for kind in table.schema.types)
    if not (text and rows > 1 and matches(table["f2"][1:], "^(Und|D)irected$").all()):
        return None
    cells = pa.concat_arrays([column.combine_chunks() for column in table.columns])
    if b'\n"' not in data and matches(cells, "^ | $").any():  # Saving would have quoted them.
        return None
    cells, lines = cells.take(np.arange(len(cells)).reshape(width, rows).T.ravel()), np.arange(rows)
    return Grid(cells, lines * width, np.full(rows, width), lines + 1, np.zeros(rows, bool), ",")


def as_saved(listing: Listing, table: Table) -> Listing:
    """Leave out the notes, and take the relations, of which one with no edges has a row too."""
    if (last := table.names[-1]) == "note" or last.startswith(NOTE_HEADING):
        listing.columns.pop(last, None)
    if made := listing.columns.get("relation"):
        names = unescaped(table.body.column(table.names.index("relation")).unique()).to_pylist()
        listing.relation, listing.relations = "relation", list(filter(None, names))
        listing.columns["relation"] = lambda: unescaped(made())
    if listing.directed is None:  # It has no edges to tell by.
        listing.directed, listing.symmetry_decides = table.body.row(0)[2] == "Directed", False
    listing.weight = named_weight(listing.columns)
    return listing


def unescaped(cells: pa.Array) -> pa.Array:
    """Take off the apostrophe that keeps a spreadsheet from running a name as a formula."""
    return pc.replace_substring_regex(cells, r"^'('*(?:\s*[=+\-@]|[\t\r]))", r"\1")
