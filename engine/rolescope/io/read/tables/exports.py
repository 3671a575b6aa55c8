"""The rules of particular sources of edge tables: KONECT, Gephi, Neo4j, NodeXL and others."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rolescope.core.reading import AUTO
from rolescope.core.wording import count
from rolescope.io.read.attribute_types import typed_table
from rolescope.io.read.listing import Listing
from rolescope.io.read.names import names_from_labels
from rolescope.io.read.tables.grid import Grid, filled
from rolescope.io.read.tables.headers import is_key, named_ends
from rolescope.io.read.tables.sheets import PEEK_ROWS, Book
from rolescope.io.read.tables.table import Table
from rolescope.io.read.values import parse_numbers

THIRD = "column 3"
_DIRECTIONS = {"directed": True, "undirected": False, "mutual": False}
_FLAGS = {"true": True, "false": False, "yes": True, "no": False, "1": True, "0": False}
_CYTOSCAPE_EDGE = r"^(?P<source>.+?) \([^()]*\) (?P<target>.+)$"
_NEO4J_END = re.compile(r"(?i).*:(START|END)_ID(\(.*\))?")


def with_other_sheets(table: Table, book: Book) -> Table:
    """Add the sheet of nodes beside the edges, and the direction that NodeXL records elsewhere."""
    for title, read in book.items():
        if title.lower() in ("vertices", "elements", "nodes"):
            grid = read(None)
            keyed = (at for at in range(min(len(grid), 3)) if is_key(grid.row(at)[0], "label"))
            if (at := next(keyed, None)) is not None:
                table = replace(table, nodes=Table(grid[at + 1 :], grid.row(at)))
        elif title in ("Misc", "Overall Metrics"):
            text = " ".join(read(PEEK_ROWS).cells.to_pylist())
            if re.search(r"Graph \w+ Directed", text):
                table = replace(table, directed=True)
    return table


def as_plain_edges(table: Table) -> Table:
    """Return one edge a row, with its ends in columns of their own."""
    header, body = table.header or [], table.body
    if "_id" in header and "_start" in header:  # Neo4j lists its nodes above its edges.
        edges, first = filled(body.column(at := header.index("_start"))), header.index("_id")
        nodes = Table(body[~edges].only(*range(first, max(at, first + 1))), header[first:at])
        return Table(body[edges].only(*range(at, len(header))), header[at:], nodes, directed=True)
    ends = [_NEO4J_END.fullmatch(name) for name in header]
    if len(places := {end[1].upper(): at for at, end in enumerate(ends) if end}) == 2:
        return _neo4j_import(table, places["START"], places["END"])
    if "name" in header and "interaction" in header and not named_ends(header):
        names = pc.extract_regex(body.column(header.index("name")), _CYTOSCAPE_EDGE).to_pylist()
        if all(names):
            rows = {
                line: [*names[at].values(), *body.row(at)] for at, line in enumerate(body.lines)
            }
            return Table(Grid.from_rows(rows), ["source", "target", *header])
    return table


def _neo4j_import(table: Table, *ends: int) -> Table:
    """Follow headings such as ``weight:int``. Ends in two id spaces are two kinds of node."""
    header = [
        re.sub(r"(?i)(?<=\w):(?!START_|END_|IGNORE)\w+(\[\])?$", "", n) for n in table.header or []
    ]
    spaces = [header[at].partition("(")[2].rstrip(")") for at in ends]
    if spaces[0] == spaces[1] or not all(spaces):
        return Table(table.body, header, directed=True)
    others = [at for at in range(len(header)) if at not in ends]
    header = spaces + [header[at] for at in others]
    return Table(table.body.only(*ends, *others), header, directed=False, two_mode=True)


def add_nodes(listing: Listing, table: Table) -> Listing:
    """Add the attributes in a table of nodes, and those of its nodes that have no edges."""
    columns = table.columns()
    key = max(
        table.names[:2], key=lambda name: len({*columns[name]} & {*listing.nodes}), default=""
    )
    rows = {name: row for row, name in enumerate(columns.pop(key, [])) if name}
    if 2 * len(rows.keys() & listing.nodes) < len(listing.nodes) or not listing.attributes.empty:
        return listing
    nodes = list(dict.fromkeys([*listing.nodes, *rows]))
    columns = {
        c: [cells[rows[n]] if n in rows else "" for n in nodes] for c, cells in columns.items()
    }
    if key == "_id" and "title" in columns:  # Neo4j names each kind of node in its own way.
        names = columns.get("name", columns["title"])
        columns["name"] = [a or b for a, b in zip(names, columns["title"], strict=True)]
    listing.nodes = names_from_labels(nodes, columns, ["name"] * (key == "_id"), listing.notes)
    return replace(listing, attributes=typed_table(columns, listing.notes))


def as_declared(listing: Listing, table: Table, weight: Any) -> Listing:
    """Follow what a table's own columns and comments declare."""
    columns, top = listing.columns, table.body.row(0)
    if table.names[1] in columns and re.fullmatch(r"(--?|=)?>|→", "".join(top[1:2])):
        listing.directed, _ = True, columns.pop(table.names[1])
    read_direction(listing)
    if [*columns] == [THIRD] and re.fullmatch(r"\{.*\}", top[-1]):
        encoded = columns[THIRD]().dictionary_encode()
        keys = re.findall(r"""['"](\w+)['"]:""", "".join(encoded.dictionary[:1000].to_pylist()))
        listing.columns = {key: partial(_entry, encoded, key) for key in keys}
    return _with_konect_kind(listing, table.konect, weight)


def read_direction(listing: Listing) -> None:
    """Use a column that gives each edge's direction, as Gephi's Type and Kumu's Direction do."""
    listing.symmetry_decides = True
    for name in [name for name in listing.columns if re.fullmatch("(?i)type|direct(ed|ion)", name)]:
        words = _FLAGS if name.lower() == "directed" else _DIRECTIONS
        encoded = listing.text(name).dictionary_encode()
        found = [word.lower().strip(".") for word in encoded.dictionary.to_pylist()]
        if any(found) and all(word in words or word in ("", "nan") for word in found):
            arcs = np.array([words.get(word, True) for word in found])
            listing.directed = any(map(words.get, found))
            listing.symmetry_decides = False
            listing.mutual = ~arcs[encoded.indices] if listing.directed else None
            listing.used[name] = listing.columns.pop(name)


def _entry(cells: pa.DictionaryArray, key: str) -> pa.Array:
    """Return one key's values in NetworkX's third column, such as ``{'weight': 2}``."""
    pattern = rf"""['"]{key}['"]:\s*(?:np\.\w+\()?['"]?(?P<value>[^,}})'"]*)"""
    return pc.struct_field(pc.extract_regex(cells.dictionary, pattern), "value").take(cells.indices)


def _with_konect_kind(listing: Listing, kind: str, weight: Any) -> Listing:
    """Apply the kind of edge in KONECT's first line. Its fourth column holds times."""
    if kind == "unweighted" and weight == AUTO:
        listing.columns.pop(THIRD, None)
    if kind == "positive" and THIRD not in listing.columns:  # Repeats count.
        listing.columns["weight"] = partial(pa.repeat, 1.0, len(listing.sources))
    if kind == "dynamic" and THIRD in listing.columns:  # +1 adds an edge, and -1 removes it.
        order = np.arange(len(listing.sources))
        if times := listing.columns.get("column 4"):
            order = np.argsort(parse_numbers(times()), kind="stable")
        pairs = listing.pair_numbers(ordered=listing.directed is not False)[order[::-1]]
        last = order[::-1][np.unique(pairs, return_index=True)[1]]
        kept = last[parse_numbers(listing.columns.pop(THIRD)())[last] > 0]
        listing.notes.append(f"Left out {count(len(last) - len(kept), 'edge')} later removed.")
        return listing.take(np.sort(kept))
    return listing
