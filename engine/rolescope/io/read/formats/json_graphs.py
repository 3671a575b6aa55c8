"""JSON: finding the lists of nodes and edges, in whichever tool's layout."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from rolescope.core.reading import Reading
from rolescope.core.wording import option, some
from rolescope.errors import InputError
from rolescope.io.convert import listing_of
from rolescope.io.read.formats.neo4j import neo4j_records
from rolescope.io.read.formats.node_link import HOLDERS, fields_of, node_link_records
from rolescope.io.read.formats.parts import choose_part
from rolescope.io.read.formats.records import Values, as_text
from rolescope.io.read.listing import Listing
from rolescope.io.read.tables.grid import check_cells
from rolescope.io.read.tables.headers import named_ends
from rolescope.io.read.values import is_number

_BETWEEN_LINES = re.compile(r"(?<=[\]}])[ \t]*+\n(?=\s*+[\[{])")
_NODE_LISTS = ("nodes", "vertices", "elements", "nodedataarray")
_EDGE_LISTS = ("links", "edges", "connections", "relationships", "rels", "linkdataarray")


def read_json(data: bytes, part: str | None, notes: list[str], columns: Any = None) -> Listing:
    """Read a graph. ``columns`` names the ends in a plain list of edges."""
    try:
        document = _parse(data.decode())
        if (b'"labels"' in data or b'"identity"' in data) and (records := neo4j_records(document)):
            return records.listing(notes)
        graph = _graph(document, part)
        nodes, edges = _nodes_and_edges(graph)
        if not (nodes or columns) and _is_table(edges):
            nodes, edges = _listed_neighbours(edges)
        if not nodes and (columns or _is_table(edges)):
            return _table_listing(edges, columns, notes)
        plain = set(map(type, edges)) == {dict} and HOLDERS.isdisjoint(chain.from_iterable(edges))
        edges = edges if plain else list(map(_edge_fields, edges))
        listing = node_link_records(graph, nodes, edges).listing(notes)
    except RecursionError:
        raise InputError("The JSON's nesting is too deep. Check that it is a graph.") from None
    listing.symmetry_decides = not nodes and "directed" not in graph
    return listing


def _parse(text: str) -> Any:
    """Parse one document or, as JSON Lines, one a line. Decimals stay as they are written."""
    if (end := text.find("\n")) > 0 and _BETWEEN_LINES.match(text, len(text[:end].rstrip())):
        text = "[" + _BETWEEN_LINES.sub(",\n", text) + "]"
    try:
        return json.loads(text, parse_float=str, parse_constant=str, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(
            f"The JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}. "
            "It allows no comments, single quotes or trailing commas."
        ) from None
    except ValueError:
        raise InputError("The JSON has a number with thousands of digits. Quote it.") from None


def _graph(document: Any, part: str | None) -> Values:
    """Return the object that holds the graph, with its own keys in lower case."""
    if isinstance(document, list) and _are_aspects(document):
        return {"elements": _aspect(document, "node"), "edges": _aspect(document, "edge")}
    if graphs := list(_graphs_within(document, "", 4)):
        names = [as_text(graph.get("label") or graph.get("id")) for _, graph in graphs]
        keys = [key for key, _ in graphs]
        names = keys if len(set(keys)) == len(keys) else names
        key, graph = graphs[choose_part(names, part)]
        json_graph = key in ("graph", "graphs") and "edges" in graph  # Its default is directed.
        return {"directed": True} | graph if json_graph else graph
    if isinstance(document, list):
        return {"elements" if any(map(_is_element, document[:100])) else "edges": document}
    if not isinstance(document, dict):
        raise InputError("The JSON holds no graph. Give an object with 'nodes' and 'links'.")
    return _from_mapping(document)


def _graphs_within(value: Any, key: str, depth: int) -> Iterator[tuple[str, Values]]:
    """Yield the objects that have lists of nodes or edges, each with the key that it is under."""
    if isinstance(value, dict):
        graph = {name.lower().strip(): inner for name, inner in value.items()}
        if any(isinstance(graph.get(name), list | dict) for name in _NODE_LISTS + _EDGE_LISTS):
            yield key, graph
            return
    if depth and isinstance(value, dict):
        for name, inner in value.items():
            yield from _graphs_within(inner, name, depth - 1)
    elif depth and isinstance(value, list) and value and any(_graphs_within(value[0], key, 1)):
        for inner in value:
            yield from _graphs_within(inner, key, depth - 1)


def _are_aspects(document: list[Any]) -> bool:
    """Whether this is Cytoscape's CX, with the nodes in one object and the edges in another."""
    if not (0 < len(document) < 1000 and all(isinstance(item, dict) for item in document)):
        return False
    aspects = [[*item.values()] for item in document if "nodes" in item or "edges" in item]
    return bool(aspects) and all(len(only) == 1 and isinstance(only[0], list) for only in aspects)


def _aspect(document: list[Values], kind: str) -> list[Values]:
    """Return CX's nodes or edges, with the attributes that its first version lists apart."""
    items, attributes = (
        [fields_of(item) for part in document if type(part.get(key)) is list for item in part[key]]
        for key in (f"{kind}s", f"{kind}Attributes")
    )
    owners = {as_text(item.get("@id")): item for item in items}
    for given in attributes:
        owners.get(as_text(given.get("po")), {}).setdefault(as_text(given.get("n")), given.get("v"))
    names = {"@id": "id"} | ({"s": "source", "t": "target"} if kind == "edge" else {})
    return [item | {names[key]: item.pop(key) for key in names if key in item} for item in items]


def _is_element(item: Any) -> bool:
    """Whether an item of a bare list is Cytoscape's, or says that it is a node."""
    return isinstance(item, dict) and (
        ("data" in item and not named_ends(list(item))) or item.get("type") == "node"
    )


def _from_mapping(document: Values) -> Values:
    """Read columns of edges, or each node's neighbours, from an object with no list of nodes."""
    values = list(document.values())
    if values and all(isinstance(value, list | dict) for value in values):
        if named_ends(list(document)) and len(set(map(len, values))) == 1:
            cells = [value.values() if isinstance(value, dict) else value for value in values]
            rows = zip(*cells, strict=True)
            return {"edges": [dict(zip(document, row, strict=True)) for row in rows]}
        if all(isinstance(v, list) and all(isinstance(n, str | int) for n in v) for v in values):
            edges = [[node, str(other)] for node, others in document.items() for other in others]
            return {"nodes": list(document), "edges": edges}
        if all(isinstance(value, dict) and value.keys() <= document.keys() for value in values):
            edges = [[node, *tie] for node, ties in document.items() for tie in ties.items()]
            return {"nodes": list(document), "edges": edges}
    raise InputError(f"The JSON has no 'nodes', 'links' or 'edges', only {some(list(document))}.")


def _nodes_and_edges(graph: Values) -> tuple[list[Values], list[Any]]:
    holder = graph["elements"] if isinstance(graph.get("elements"), dict) else graph
    nodes: Any = next((holder[name] for name in _NODE_LISTS if holder.get(name)), [])
    lists = [holder[name] for name in _EDGE_LISTS if isinstance(holder.get(name), list | dict)]
    edges: Any = next(filter(None, lists), [] if lists else None)
    if isinstance(nodes, dict):
        nodes = [{**fields_of(node), "id": key} for key, node in nodes.items()]
    if isinstance(edges, dict) and all(isinstance(edge, dict) for edge in edges.values()):
        edges = list(edges.values())
    if isinstance(nodes, list) and not edges and isinstance(graph.get("adjacency"), list):
        edges = _from_adjacency(nodes, graph["adjacency"], graph.get("directed") is True)
    elif isinstance(nodes, list) and edges is None and "elements" in graph:
        return _split_elements(nodes)
    if not (isinstance(nodes, list) and isinstance(edges, list)):
        raise InputError(
            "The JSON needs a list called 'links' or 'edges', with a source and a target in each "
            "item, beside any list of 'nodes'."
        )
    return list(map(fields_of, nodes)), edges


def _from_adjacency(nodes: list[Any], adjacency: list[Any], directed: bool) -> list[Values]:
    """Return the edges of NetworkX's adjacency_data, which lists an undirected one at both ends."""
    ids = [fields_of(node).get("id") for node in nodes]
    rows = {as_text(key): row for row, key in enumerate(ids)}
    return [
        tie | {"source": ids[row], "target": tie.get("id")}
        for row, ties in enumerate(adjacency[: len(ids)])
        for tie in map(fields_of, ties if isinstance(ties, list) else [None])
        if directed or rows.get(as_text(tie.get("id")), row) >= row
    ]


def _split_elements(items: list[Any]) -> tuple[list[Values], list[Values]]:
    """Part nodes from edges by their ``group``, or else by whether they have two ends."""
    nodes: list[Values] = []
    edges: list[Values] = []
    for item, fields in zip(items, map(fields_of, items), strict=True):
        group = item.get("group") if isinstance(item, dict) else None
        is_edge = group == "edges" or (group != "nodes" and named_ends(list(fields)))
        (edges if is_edge else nodes).append(fields)
    if not edges and any(fields is item for fields, item in zip(nodes, items, strict=True)):
        raise InputError("The JSON lists nodes, but no edges with a source and a target.")
    return nodes, edges


def _edge_fields(edge: Any) -> Values:
    if not isinstance(edge, list) or len(edge) < 2:
        return fields_of(edge)
    rest = edge[-1] if len(edge) > 2 else {}
    values = rest if isinstance(rest, dict) else {"value": rest}
    return values | {"source": edge[0], "target": edge[1]}


def _is_table(edges: list[Any]) -> bool:
    """Whether the items of a list without nodes leave open which of their fields are the ends."""
    if not edges or not isinstance(first := edges[0], list | dict):
        return False
    if isinstance(first, dict):
        return len(fields_of(first)) > 1 and not named_ends(list(fields_of(first)))
    return len(first) > 2 and not isinstance(first[-1], dict)


def _listed_neighbours(items: list[Any]) -> tuple[list[Values], list[Any]]:
    """Return nodes and edges if each item has one list, of others' names, as in d3's bundles."""
    first = items[0] if isinstance(items[0], dict) else {}
    if len(lists := [key for key, cell in first.items() if isinstance(cell, list)]) != 1:
        return [], items
    nodes, key = [dict(fields_of(item)) for item in items], "id" if "id" in first else "name"
    rows = [(as_text(node.get(key)), node.pop(lists[0], None)) for node in nodes]
    edges = [[name, other] for name, row in rows if isinstance(row, list) for other in row]
    names = {name for name, _ in rows}
    named = edges and all(isinstance(other, str) and other in names for _, other in edges)
    return (nodes, edges) if named else ([], items)


def _table_listing(edges: list[Any], columns: Any, notes: list[str]) -> Listing:
    """Read the items as a table's rows, or as a matrix if they are a square of numbers."""
    rows: list[Any] = [
        dict(enumerate(row)) if isinstance(row, list) else fields_of(row) for row in edges
    ]
    keys = list(dict.fromkeys(chain(*rows)))
    check_cells(len(rows), len(keys))
    if not columns and (lists := [key for key, cell in rows[0].items() if isinstance(cell, list)]):
        raise InputError(
            f"The JSON's items have lists under {some(lists)}, and no source and target. "
            f"Give each edge an item of its own, or use {option(columns=...)}."
        )
    table = pd.DataFrame({key: [as_text(row.get(key)) or None for row in rows] for key in keys})
    table.columns = pd.Index([as_text(key) if isinstance(key, str) else key for key in keys])
    source: Any = table.set_axis(range(1, len(rows) + 1))
    square = not columns and keys == list(range(len(rows)))
    if square and table.map(_is_plain_number).all(axis=None):
        cells = table.to_numpy(float)
        source = cells if len(rows) > 3 or not np.diag(cells).any() else source
    listing = listing_of(source, Reading(columns=columns))
    return replace(listing, nodes=list(map(str, listing.nodes)), notes=notes + listing.notes)


def _is_plain_number(cell: Any) -> bool:
    return isinstance(cell, str) and is_number(cell) and "," not in cell and cell.count(".") < 2
