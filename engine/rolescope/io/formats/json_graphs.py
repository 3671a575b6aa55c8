"""JSON from NetworkX, d3, Cytoscape, vis.js and graphology, and plain lists of edges."""

import json
import re
from typing import Any

import numpy as np

from rolescope.errors import InputError
from rolescope.io.formats.records import Records, Values, check_nesting
from rolescope.io.headers import named_ends
from rolescope.io.listing import Listing
from rolescope.io.values import is_number
from rolescope.io.wording import some

_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_SURROGATE = re.compile("[\ud800-\udfff]")
_HOUSEKEEPING = {"id", "key", "index", "SUID", "selected", "shared_name", "shared name"}


class _Number(str):
    """A JSON number, kept as it was written."""

    __slots__ = ()


def read_json(data: bytes, notes: list[str]) -> Listing:
    """Read a graph. Where nodes have no id, or no id is a number, numbers in links are positions."""
    document = _unwrapped(_parse(data))
    nodes, edges = _nodes_and_edges(document)
    records = Records(place="item", directed=_declared_direction(document))
    keys = [_add_node(records, node, number) for number, node in enumerate(nodes, 1)]
    anonymous = not any(isinstance(node, dict) and "id" in _fields(node) for node in nodes)
    by_position = not any(map(is_number, keys)) or (
        anonymous and all(isinstance(n, dict) and "key" not in n for n in nodes)
    )
    positions = {str(at): key for at, key in enumerate(keys)} if by_position else {}
    found: dict[tuple[str, ...], tuple[str, str]] = {}
    for number, edge in enumerate(edges, 1):
        if isinstance(edge, list) and len(edge) >= 2:
            rest = edge[2] if len(edge) > 2 else {}
            edge = {**(rest if isinstance(rest, dict) else {"weight": rest})} | {
                "source": edge[0],
                "target": edge[1],
            }
        fields = _fields(edge) if isinstance(edge, dict) else {}
        if (layout := tuple(fields)) not in found:
            ends = named_ends(list(layout))
            found[layout] = (layout[ends[0]], layout[ends[1]]) if ends else ("source", "target")
        source, target = (_end(fields.pop(key, None), positions) for key in found[layout])
        directed = fields.pop("directed", None)
        directed = directed if isinstance(directed, bool) else None
        records.add_edge(source, target, _values(fields), number, directed)
    if "multigraph" not in document:  # NetworkX's ids are its names.
        labels = (
            ("name", "label")
            if "elements" in document
            else records.labels_for_serial_ids("name", "label")
        )
        records.labels = labels
    listing = records.listing(notes)
    listing.symmetry_decides = not nodes
    return listing


def _parse(data: bytes) -> Any:
    brackets = np.frombuffer(_STRING.sub(b"", data).translate(None, _NOT_BRACKETS), np.int8)
    depth = 0
    for block in np.array_split(brackets, 1 + len(brackets) // 2**20):
        depths = depth + np.cumsum((block & 2) - 1)  # Only the opening brackets have this bit.
        check_nesting(depths.max(initial=0))
        depth = depths[-1] if len(depths) else depth
    decoder = json.JSONDecoder(
        parse_float=_Number, parse_int=_Number, parse_constant=_Number, strict=False
    )
    text = data.decode()
    try:
        if re.match(r"\s*[\[{].*[\]}][ \t]*\n\s*[\[{]", text) and not text.partition("\n")[
            0
        ].rstrip().endswith(","):
            return decoder.decode(
                "[" + re.sub(r"(?<=[\]}])[ \t]*\n(?=\s*[\[{])", ",\n", text) + "]"
            )
        return decoder.decode(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"The JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}. "
            "It allows no comments, single quotes or trailing commas."
        ) from None


def _unwrapped(document: Any) -> dict[str, Any]:
    """Return the object that holds the graph, with its own keys in lower case."""
    if isinstance(document, list):
        only = document[0] if len(document) == 1 and isinstance(document[0], dict) else {}
        if "nodes" in only or "elements" in only:
            return _unwrapped(only)
        cytoscape = document and all(isinstance(item, dict) and "data" in item for item in document)
        return {"elements" if cytoscape else "edges": document}
    if not isinstance(document, dict):
        raise InputError("The JSON holds no graph. Give an object with 'nodes' and 'links'.")
    top = {key.lower().strip(): value for key, value in document.items()}
    if top.keys() & {"nodes", "links", "edges", "elements"}:
        return top
    for value in top.values():
        inner = value[0] if isinstance(value, list) and len(value) == 1 else value
        if isinstance(inner, dict) and inner.keys() & {"nodes", "links", "edges", "elements"}:
            return _unwrapped(inner)
    if document and all(
        isinstance(value, list) and all(isinstance(item, str) for item in value)
        for value in document.values()
    ):
        edges = [[node, other] for node, others in document.items() for other in others]
        return {"nodes": list(document), "edges": edges}
    raise InputError(
        f"The JSON has no 'nodes', 'links' or 'edges', only {some(list(document)) or 'braces'}."
    )


def _nodes_and_edges(document: dict[str, Any]) -> tuple[list[Any], list[Any]]:
    holder = document.get("elements", document)
    if isinstance(holder, list):
        fields = [_fields(item) for item in holder if isinstance(item, dict)]
        return [f for f in fields if "source" not in f], [f for f in fields if "source" in f]
    holder = holder if isinstance(holder, dict) else {}
    nodes = holder.get("nodes", holder.get("vertices")) or []
    if isinstance(nodes, dict):
        nodes = [{**(v if isinstance(v, dict) else {}), "id": key} for key, v in nodes.items()]
    edges = holder.get("links") or holder.get("edges", holder.get("links"))
    if isinstance(edges, dict) and all(isinstance(edge, dict) for edge in edges.values()):
        edges = list(edges.values())
    if not (isinstance(nodes, list) and isinstance(edges, list)):
        raise InputError(
            "The JSON needs a list called 'links' or 'edges', with a source and a target in each "
            "item, beside any list of 'nodes'."
        )
    return nodes, edges


def _declared_direction(document: dict[str, Any]) -> bool | None:
    options = document.get("options")
    declared = document.get("directed", options.get("type") if isinstance(options, dict) else None)
    words = {
        "true": True,
        "1": True,
        "directed": True,
        "false": False,
        "0": False,
        "undirected": False,
    }
    return words.get(str(declared).lower())


def _add_node(records: Records, node: Any, number: int) -> str:
    fields = _fields(node) if isinstance(node, dict) else {"id": node}
    names = {key.lower(): key for key in reversed(fields)}
    key = next((names[known] for known in ("id", "key", "name", "label") if known in names), None)
    name = str(number - 1) if key is None else _text(fields.pop(key))
    records.add_node(name, _values(fields), number)
    return name


def _fields(item: dict[str, Any]) -> dict[str, Any]:
    """Return an item's fields, lifting those that some formats keep one level down."""
    fields = dict(item)
    for holder in ("data", "attributes", "metadata", "properties"):
        if isinstance(item.get(holder), dict):
            fields = {**fields.pop(holder), **({} if "id" in item[holder] else fields)}
            break
    return fields


def _end(value: Any, positions: dict[str, str]) -> str | None:
    if isinstance(value, dict):
        value = value.get("id", value.get("name"))
    elif isinstance(value, _Number) and value in positions:
        return positions[value]
    return None if value is None else _text(value)


def _values(fields: dict[str, Any]) -> Values:
    return {
        _text(key): _text(value)
        for key, value in fields.items()
        if key not in _HOUSEKEEPING and not isinstance(value, dict)
    }


def _text(value: Any) -> str:
    if isinstance(value, list):
        return f"({', '.join(map(_text, value))})"
    text = "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
