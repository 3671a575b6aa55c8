"""Node attributes from a second table, joined by name."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from rolescope.arrays import Ints
from rolescope.errors import InputError
from rolescope.graph import Graph
from rolescope.io.convert import GraphLike, as_graph
from rolescope.io.grid import Grid, delimited
from rolescope.io.headers import is_heading, unique_names
from rolescope.io.layout import Table, check_widths, find_table
from rolescope.io.listing import simplified
from rolescope.io.names import loosely
from rolescope.io.sheets import read_sheet
from rolescope.io.source import is_file, load
from rolescope.io.values import is_number, typed
from rolescope.io.wording import count, quote, some

_KEY_NAME = re.compile(r"(node|vertex)?(id|name)?")
_KEY_CANDIDATES = 30


def join_attributes(graph: GraphLike, source: Any, *, name: str | None = None) -> Graph:
    """Return ``graph`` with a table's columns as node attributes.

    ``source`` is a path, bytes or a binary stream of a delimited or xlsx table, with or without a
    header, or a DataFrame, Series or dict. The column that best matches the node names is the
    key. Rows that match no node, and nodes that have no row, are reported in the notes.

    >>> graph = Graph.from_edges(["a", "b"], [0], [1])
    >>> join_attributes(graph, b"b 2\\na 1").attributes["label"].tolist()
    [1, 2]
    """
    graph, notes = as_graph(graph), list[str]()
    matcher = _Matcher(graph)
    table = _from_file(source, name, matcher, notes) if is_file(source) else _from_pandas(source)
    key, rows = matcher.best_key(table)
    keys, values = table[key].astype("str"), table.drop(columns=key)
    if values.columns.empty:
        raise InputError("The attribute table has only names. Add a column of labels beside them.")
    if is_file(source):
        values = _typed(values, table.attrs["decimal_comma"])
    if list(values.columns) in (["column 1"], ["column 2"]):
        values.columns = ["label"]
    joined = _one_row_each(values[rows >= 0].set_axis(rows[rows >= 0]), graph)
    if len(unmatched := keys[rows < 0].fillna("").tolist()):
        notes.append(f"Found no node for {count(len(unmatched), 'row')}: {some(unmatched)}.")
    if len(absent := graph.index.delete(joined.index.to_numpy())):
        notes.append(f"Found no row for {count(len(absent), 'node')}: {some(absent)}.")
        joined = joined.astype(dict.fromkeys(joined.select_dtypes("integer").columns, "Int64"))
    if replaced := [column for column in joined if column in graph.attributes]:
        notes.append(f"Replaced {some(replaced)}.")
    parts = [graph.attributes.drop(columns=replaced), joined.reindex(range(len(graph)))]
    notes = [f"Attribute table: {note[0].lower()}{note[1:]}" for note in notes]
    return replace(graph, attributes=pd.concat(parts, axis=1), notes=graph.notes + notes)


class _Matcher:
    """Finds nodes by name or, if that finds fewer, by the ``id`` that they had in their file."""

    def __init__(self, graph: Graph) -> None:
        spellings = [graph.nodes, *([graph.attributes["id"]] if "id" in graph.attributes else [])]
        self.lookups = [{str(name): row for row, name in enumerate(names)} for names in spellings]
        self.example = graph.nodes[0]

    def knows(self, name: str) -> bool:
        return any(name in lookup for lookup in self.lookups)

    def rows(self, names: list[str], lookup: dict[str, int]) -> Ints:
        rows = np.array([lookup.get(name, -1) for name in names], np.int64)
        if len(missed := np.flatnonzero(rows < 0)):
            taken = set(rows.tolist())
            near = {loosely(name): row for name, row in lookup.items() if row not in taken}
            rows[missed] = [near.get(loosely(names[at]), -1) for at in missed]
        return rows

    def best_key(self, table: pd.DataFrame) -> tuple[str, Ints]:
        """Return the column that names the most nodes, favouring one called id, node or name."""
        best, best_score = ("", np.empty(0, np.int64)), 0.0
        for at, column in enumerate(table.columns[:_KEY_CANDIDATES]):
            names = table[column].astype("str").fillna("").tolist()
            named = simplified(column) and _KEY_NAME.fullmatch(simplified(column))
            favour = (
                4 if named else 1 if at or column == "column 1" and table.attrs.get("header") else 2
            )
            for lookup in self.lookups:
                rows = self.rows(names, lookup)
                found = len(np.unique(rows[rows >= 0]))
                if (score := favour * found * found / max(1, (rows >= 0).sum())) > best_score:
                    best, best_score = (column, rows), score
            if named and best_score >= 4 * len(table):
                break
        if not best_score:
            first = table.iloc[0, 0] if table.size else ""
            raise InputError(
                f"No row of the attribute table names a node: it starts with {quote(first)}, and "
                f"nodes are named like {quote(self.example)}. Add a column with the node names."
            )
        return best


def _from_file(source: Any, name: str | None, matcher: _Matcher, notes: list[str]) -> pd.DataFrame:
    """Return the table as text."""
    file = load(source, name, None, None, notes)

    def suits(title: str, top: Grid) -> int:
        names = set(filter(matcher.knows, top.cells.to_pylist()))
        return bool(names) + bool(re.search("(?i)node|vert|label|attr", title))

    grid = read_sheet(file.data, None, suits, notes) if file.is_workbook else delimited(file.data)
    table = find_table(grid, None, notes, lambda row, below: _is_header(row, below, matcher))
    table = _with_corner(table, matcher)
    if len(table.body):
        check_widths(table, "or separate the columns with tabs")
    columns = {name: table.body.column(at).to_pandas() for at, name in enumerate(table.names)}
    frame = pd.DataFrame(columns)
    frame.attrs = {"decimal_comma": grid.separator in (";", " "), "header": bool(table.header)}
    return frame


def _is_header(row: list[str], below: list[list[str]], matcher: _Matcher) -> bool:
    """Whether a row names the columns: where the others name nodes, it does not."""
    hits = [
        len({r[at] for r in below if at < len(r) and matcher.knows(r[at])})
        for at in range(len(row))
    ]
    key = row[hits.index(max(hits))]
    if _KEY_NAME.fullmatch(simplified(key)) and not (key and matcher.knows(key)):
        return True
    if matcher.knows(key) or matcher.knows(loosely(key)) or is_number(key):
        return False
    recurs = any(cell in other[at : at + 1] for other in below for at, cell in enumerate(row))
    return not recurs and (any(map(is_heading, row)) or not any(map(is_number, row)))


def _with_corner(table: Table, matcher: _Matcher) -> Table:
    """Shift a header that, as R writes it, has no cell above the names."""
    header, body = table.header, table.body
    if header and len(body) and body.usual_width() == len(header) + 1:
        if not _KEY_NAME.fullmatch(simplified(header[0])) and matcher.knows(body.row(0)[0]):
            return replace(table, header=["node", *header])
    return table


def _from_pandas(source: Any) -> pd.DataFrame:
    if isinstance(source, dict):
        source = pd.Series(list(source.values()), pd.Index(list(source), tupleize_cols=False))
    if isinstance(source, pd.Series):
        source = source.rename_axis("node").to_frame(
            "label" if source.name is None else source.name
        )
    if not isinstance(source, pd.DataFrame):
        raise InputError(f"A {type(source).__name__} holds no attributes. Give a file or a table.")
    table = source.reset_index(drop=True).set_axis(
        unique_names(list(map(str, source.columns))), axis=1
    )
    keyed = any(_KEY_NAME.fullmatch(simplified(column)) for column in table.columns)
    if source.index.name or not (
        isinstance(source.index, pd.RangeIndex) and (keyed or table.shape[1] > 1)
    ):
        table.insert(0, "node " if "node" in table else "node", list(map(str, source.index)))
    return table


def _typed(table: pd.DataFrame, decimal_comma: bool) -> pd.DataFrame:
    text = {name: pa.array(values.tolist(), pa.string()) for name, values in table.items()}
    return pd.DataFrame({name: typed(text[name], decimal_comma=decimal_comma) for name in text})


def _one_row_each(table: pd.DataFrame, graph: Graph) -> pd.DataFrame:
    """Drop rows that repeat, and refuse rows that disagree about a node."""
    if table.index.is_unique:
        return table
    table = table[
        ~table.astype("str")
        .set_axis(range(table.shape[1]), axis=1)
        .reset_index()
        .duplicated()
        .to_numpy()
    ]
    if not table.index.is_unique:
        node = graph.nodes[table.index[table.index.duplicated()][0]]
        raise InputError(
            f"The attribute table has rows that disagree about {quote(node)}. Keep one row a node."
        )
    return table
