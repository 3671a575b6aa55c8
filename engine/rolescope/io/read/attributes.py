"""Node attributes from a second table, joined by name."""

import re
from dataclasses import replace
from itertools import filterfalse
from typing import Any

import numpy as np
import pandas as pd

from rolescope.core.arrays import Ints
from rolescope.core.graph import Graph
from rolescope.core.notes import Routine
from rolescope.core.wording import count, option, quote, some
from rolescope.errors import ColumnError, InputError
from rolescope.io.conventions import NOTE_HEADING
from rolescope.io.convert import GraphLike, as_graph
from rolescope.io.read.attribute_types import typed_table
from rolescope.io.read.guess.layout import Rows, find_table
from rolescope.io.read.guess.separator import delimited
from rolescope.io.read.names import loosely
from rolescope.io.read.source import is_file, load
from rolescope.io.read.tables.grid import Grid
from rolescope.io.read.tables.headers import (
    KINDS,
    MEASURES,
    ends_with,
    find_column,
    is_heading,
    is_key,
    simplified,
    unique_names,
)
from rolescope.io.read.tables.sheets import open_book, read_sheet
from rolescope.io.read.tables.table import check_widths
from rolescope.io.read.values import MISSING, counts_up, is_number

_KEY_CANDIDATES = 30


def join_attributes(
    graph: GraphLike,
    source: Any,
    *,
    name: str | None = None,
    key: str | int | None = None,
    keep_na: bool = False,
) -> Graph:
    r"""Return ``graph`` with a table's columns as node attributes, matched by name.

    Rows that match no node, and nodes that have no row, are reported in the notes.

    Args:
        graph: The graph.
        source: A path, bytes or a binary stream of a table, with or without a header; or a
            DataFrame, Series or dict.
        name: The file name that goes with bytes or a stream. It is never opened.
        key: The column of node names, by name or by number from 1, or ``"index"`` for a
            DataFrame's index. By default it is the one column that names the nodes.
        keep_na: Whether ``NA`` and its like are classes in a file, and not missing values.

    Raises:
        ColumnError: If more than one column may name the nodes.

    >>> graph = Graph.from_edges(["a", "b"], [0], [1])
    >>> join_attributes(graph, b"b 2\na 1").attributes["label"].tolist()
    [1, 2]
    """
    graph, notes = as_graph(graph), list[str]()
    finder = _Finder(graph, key, notes)
    if is_file(source):
        keys, rows, values = _from_file(source, name, finder, keep_na)
    else:
        keys, rows, values = _from_pandas(source, finder)
    if values.columns.empty:
        raise InputError("The attribute table has only names. Add a column of labels beside them.")
    joined = _one_row_each(values[rows >= 0].set_axis(rows[rows >= 0]), graph)
    if unmatched := [keys[at] for at in np.flatnonzero(rows < 0)]:
        notes.append(f"Found no node for {count(len(unmatched), 'row')}: {some(unmatched)}.")
    if len(absent := graph.index.delete(joined.index.to_numpy())):
        notes.append(f"Found no row for {count(len(absent), 'node')}: {some(absent)}.")
        joined = joined.astype(dict.fromkeys(joined.select_dtypes("integer").columns, "Int64"))
    if replaced := [column for column in joined if column in graph.attributes]:
        notes.append(f"Replaced {some(replaced)}.")
    parts = [
        graph.attributes.drop(columns=replaced),
        joined.reindex(range(len(graph))).set_axis(graph.index),
    ]
    notes = [type(note)(f"Attribute table: {note[0].lower()}{note[1:]}") for note in notes]
    return replace(graph, attributes=pd.concat(parts, axis=1), notes=graph.notes + notes)


class _Finder:
    """Finds nodes by name or, if that finds fewer, by the ``id`` that they had in their file."""

    def __init__(self, graph: Graph, wanted: str | int | None, notes: list[str]) -> None:
        self.wanted, self.notes = wanted, notes
        spellings = [graph.nodes, *([graph.attributes["id"]] if "id" in graph.attributes else [])]
        self.lookups = [{str(name): row for row, name in enumerate(names)} for names in spellings]
        self.example = graph.nodes[0]

    def knows(self, name: str) -> bool:
        return any(name in lookup or loosely(name) in lookup for lookup in self.lookups)

    def numbers_of(self, cells: list[str]) -> list[str]:
        """Return the nodes in order, if they are numbered and the cells are one value for each."""
        names = sorted(self.lookups[0], key=lambda name: (len(name), name))
        values = len(cells) == len(names) >= 2 * len(set(cells) & set(names))
        return names if values and counts_up(names) else []

    def key(self, columns: dict[str, list[str]], index: str = "") -> tuple[str, Ints]:
        """Return the column that names the nodes, and each row's node or -1.

        ``index`` is the column, if any, that has no heading and may only number the rows.
        """
        names = list(columns)[:_KEY_CANDIDATES]
        if self.wanted is not None:
            names = [find_column(self.wanted, columns, numbered=True)]
        found = {
            name: max((_rows(columns[name], lookup) for lookup in self.lookups), key=_coverage)
            for name in names
        }
        best = max(map(_coverage, found.values()), default=0)
        if not best:
            first = [cell for name in names[:1] for cell in columns[name][:1]]
            raise InputError(
                f"No row of the attribute table names a node: it has {some(first) or 'no rows'}, "
                f"and nodes are named like {quote(self.example)}. Add a column of node names."
            )
        keys = [n for n in names if _coverage(found[n]) == best or _is_a_key(found[n], best)]
        if self.wanted is None:
            keys = _likeliest(keys, columns, index)
            rows = found[keys[0]]
            shifted = keys[0] == index and counts_up(columns[index]) and (rows < 0).any()
            poorer = _coverage(rows) < 0.8 * best and is_number(columns[keys[0]][0])
            rivalled = any(_disagree(rows, found[other]) for other in keys[1:])
            if shifted or rivalled or (poorer and not is_key(keys[0])):
                doubt = "It is not clear which column of the attribute table names the nodes."
                raise ColumnError(doubt, list(columns), {"key": keys[0]})
            matched = (
                f"Matched rows to nodes by {quote(keys[0])}. To change it, use {option(key=...)}."
            )
            self.notes.append(Routine(matched))
        return keys[0], found[keys[0]]

    def is_header(self, row: list[str], below: Rows) -> bool:
        """Whether a row names the columns: where the others name nodes, it does not."""
        columns = [{other[at] for other in below if at < len(other)} for at in range(len(row))]
        hits = [sum(map(self.knows, column)) for column in columns]
        key = row[hits.index(max(hits))]
        if self.knows(key) or is_number(key):
            return len(row) > 1 and is_key(key) and all(map(is_heading, row))
        if not key or is_heading(key):
            return True
        recurs = any(cell in column for cell, column in zip(row, columns, strict=True))
        return not recurs and not any(map(is_number, row))

    def sheet_score(self, title: str, top: Grid) -> int:
        titled = re.search("(?i)node|vert|label|attr", title)
        return any(map(self.knows, top.cells.to_pylist())) + bool(titled)


def _coverage(rows: Ints) -> float:
    """Score a column by the nodes that it finds, once each."""
    found = rows[rows >= 0]
    return len(np.unique(found)) ** 2 / (len(found) or 1)


def _is_a_key(rows: Ints, best: float) -> bool:
    return _coverage(rows) >= max(0.8 * np.count_nonzero(rows >= 0), 0.2 * best)


def _disagree(rows: Ints, others: Ints) -> bool:
    return bool(((rows != others) & (rows >= 0) & (others >= 0)).any())


def _likeliest(keys: list[str], columns: dict[str, list[str]], index: str) -> list[str]:
    """Narrow down the columns that name nodes, since numbers can do so by chance."""
    given = {name: filterfalse(re.compile(MISSING).match, columns[name][:100]) for name in keys}
    numeric = {name for name in keys if all(map(is_number, given[name]))}
    row_ids = {name for name in keys if simplified(name) == "id" and counts_up(columns[name])}
    for test in (
        lambda name: name not in numeric,
        lambda name: not ends_with(name, f"{KINDS} {MEASURES}") or name == index,
        lambda name: name != index or name not in numeric,
        lambda name: is_key(name) and name not in row_ids,
        lambda name: name == "column 1",
    ):
        keys = list(filter(test, keys)) or keys
    return sorted(keys, key=lambda name: counts_up(columns[name]))


def _rows(names: list[str], lookup: dict[str, int]) -> Ints:
    """Match exactly and then, among the nodes that are left, loosely."""
    rows = np.array([lookup.get(name, -1) for name in names], np.int64)
    if len(missed := np.flatnonzero(rows < 0)):
        taken = set(rows.tolist())
        near = {loosely(name): row for name, row in lookup.items() if row not in taken}
        rows[missed] = [near.get(loosely(names[at]), -1) for at in missed]
    return rows


def _from_file(
    source: Any, name: str | None, finder: _Finder, keep_na: bool
) -> tuple[list[str], Ints, pd.DataFrame]:
    notes = finder.notes
    file = load(source, name, None, None, notes)
    if file.is_workbook:
        grid = read_sheet(open_book(file.data, file.kind), None, finder.sheet_score, notes)
    else:
        grid = delimited(file.data)
    marked = grid.marked.copy()  # A line that starts with the node #tag is no comment.
    marked[marked] = [not finder.knows(cell) for cell in grid[marked].column(0).to_pylist()]
    grid = replace(grid, marked=marked)
    table = find_table(grid, file.kind == "parquet" or None, finder.is_header, notes, 1)
    header, body = table.header, table.body
    if header and len(body) and body.usual_width() > len(header) and not is_heading(header[0]):
        table = replace(table, header=["", *header])  # R gives its row names no heading.
    check_widths(table, "or separate the columns with tabs")
    columns = table.columns()
    if not any(columns.get("note", ["", "kept"])[1:]):  # A saved table's notes, in its first row.
        del columns["note"]
    columns = {k: v for k, v in columns.items() if any(v) or not k.startswith(NOTE_HEADING)}
    if len(columns) == 1 and (numbers := finder.numbers_of(*columns.values())):
        columns, finder.wanted = {"": numbers} | columns, 1
        notes.append(
            f"The rows name no nodes, so they were taken in order, from node {numbers[0]}."
        )
    unnamed = table.header and re.fullmatch("|Unnamed: 0|index", table.header[0])
    key, rows = finder.key(columns, index := table.names[0] if unnamed else "")
    keys = columns.pop(key)
    columns.pop(index, None)
    if list(columns) in (["column 1"], ["column 2"]):
        columns = {"label": columns.popitem()[1]}
    values = typed_table(columns, notes, decimal_comma=grid.decimal_comma, keep_na=keep_na)
    return keys, rows, values


def _from_pandas(source: Any, finder: _Finder) -> tuple[list[str], Ints, pd.DataFrame]:
    if isinstance(source, dict):
        source = pd.Series(
            list(source.values()), pd.Index(list(source), name="node", tupleize_cols=False)
        )
    if isinstance(source, pd.Series):
        source = source.to_frame("label" if source.name is None else source.name)
    if not isinstance(source, pd.DataFrame):
        raise InputError(f"A {type(source).__name__} holds no attributes. Give a file or a table.")
    table = source.set_axis(unique_names(list(map(str, source.columns))), axis=1)
    table = table.reset_index(drop=True)
    index = unique_names([*table.columns, str(source.index.name or "index")])[-1]
    names = list(map(str, source.index))
    columns, numbered = {index: names}, source.index.name is None and all(map(is_number, names[:9]))
    if finder.wanted or source.index.name != "node":
        searched = table.columns[: None if finder.wanted else _KEY_CANDIDATES - 1]
        columns = {c: list(map(str, table[c])) for c in searched if table.shape[1] > 1} | columns
    key, rows = finder.key(columns, index if numbered else "")
    return columns[key], rows, table.drop(columns=key, errors="ignore")


def _one_row_each(table: pd.DataFrame, graph: Graph) -> pd.DataFrame:
    """Drop rows that repeat, and refuse rows that disagree about a node."""
    if table.index.is_unique:
        return table
    versions = table.astype("str").groupby(level=0).nunique(dropna=False).max(axis=1)
    if versions.max() > 1:
        node = quote(graph.nodes[versions.idxmax()])
        raise InputError(f"The attribute table's rows disagree about {node}. Keep one row a node.")
    return table[~table.index.duplicated()]
