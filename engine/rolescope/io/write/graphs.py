"""Graphs as GraphML and GEXF, with their node attributes and notes, for Gephi and its kin."""

import json
import re
from collections.abc import Iterator
from itertools import repeat
from typing import Any
from xml.sax.saxutils import escape, quoteattr

import pandas as pd

from rolescope.core.graph import Graph
from rolescope.core.notes import with_notes
from rolescope.errors import InputError
from rolescope.io.conventions import NAMED_BY_ID, RELATIONS, SAVED_BY, saved_title
from rolescope.io.write.tables import XML_FORBIDDEN, legible

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'
_RETURN = {"\r": "&#13;"}
_TYPES = {"b": "boolean", "i": "long", "u": "long", "f": "double"}


def graphml_lines(graph: Graph) -> Iterator[str]:
    """Yield the lines of a GraphML file whose node ids are the names."""
    ids = [quoteattr(_text(node)) for node in graph.nodes]
    yield _DECLARATION
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    yield f"<desc>Saved by {SAVED_BY}.\n{_notes(graph)}</desc>"
    for key, (title, kind) in enumerate(_declared(graph)):
        # Not d0, d1 and so on: Gephi takes the key d3 for a label.
        yield f'<key id="a{key}" for="node" attr.name={title} attr.type="{kind}"/>'
    if weighted := _weighted(graph):
        yield '<key id="weight" for="edge" attr.name="weight" attr.type="double"/>'
    if graph.relations:
        yield '<key id="relation" for="edge" attr.name="relation" attr.type="string">'
        yield f"<desc>{_relations(graph)}</desc></key>"
    yield f'<graph edgedefault="{_direction(graph)}">\n<desc>{NAMED_BY_ID}</desc>'
    for node, values in zip(ids, _values(graph), strict=True):
        escaped = {key: escape(value, _RETURN) for key, value in values.items()}
        data = "".join(f'<data key="a{key}">{value}</data>' for key, value in escaped.items())
        yield f"<node id={node}>{data}</node>"
    for relation, source, target, weight in _edges(graph):
        data = f'<data key="weight">{weight}</data>' if weighted else ""
        if relation:
            data += f'<data key="relation">{escape(relation, _RETURN)}</data>'
        yield f"<edge source={ids[source]} target={ids[target]}>{data}</edge>"
    yield "</graph>\n</graphml>"


def gexf_lines(graph: Graph) -> Iterator[str]:
    """Yield the lines of a GEXF 1.2 file whose node ids and labels are the names."""
    ids = [quoteattr(_text(node)) for node in graph.nodes]
    yield _DECLARATION
    yield '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">'
    yield f"<meta><creator>{SAVED_BY}</creator><description>{_notes(graph)}</description>"
    yield f"<keywords>{_relations(graph)}</keywords>" * bool(graph.relations) + "</meta>"
    yield f'<graph mode="static" defaultedgetype="{_direction(graph)}">\n<attributes class="node">'
    for key, (title, kind) in enumerate(_declared(graph)):
        yield f'<attribute id="{key}" title={title} type="{kind}"/>'
    if graph.relations:
        yield '</attributes>\n<attributes class="edge">'
        yield '<attribute id="relation" title="relation" type="string"/>'
    yield "</attributes>\n<nodes>"
    for node, values in zip(ids, _values(graph), strict=True):
        data = "".join(f'<attvalue for="{k}" value={quoteattr(v)}/>' for k, v in values.items())
        data = data and f"<attvalues>{data}</attvalues>"
        yield f"<node id={node} label={node}>{data}</node>"
    yield "</nodes>\n<edges>"
    weighted = _weighted(graph)
    for key, (relation, source, target, weight) in enumerate(_edges(graph)):
        edge = f'<edge id="{key}" source={ids[source]} target={ids[target]}'
        edge += f' weight="{weight}"' if weighted else ""
        if relation:  # Gephi merges edges between the same nodes unless their kind differs.
            value = f'<attvalue for="relation" value={quoteattr(relation)}/>'
            yield f"{edge} kind={quoteattr(relation)}><attvalues>{value}</attvalues></edge>"
        else:
            yield f"{edge}/>"
    yield "</edges>\n</graph>\n</gexf>"


def edge_table(graph: Graph) -> pd.DataFrame:
    """Return the edges as Gephi lists them.

    A node without edges has a row with no target, and a relation without edges one with no ends.
    """
    names, parts = graph.index.map(str), []
    for relation, part in (graph.relations or {"": graph}).items():
        sources, targets, weights = part.edges()
        table = pd.DataFrame({"source": names[sources], "target": names[targets]})
        table = table.assign(weight=weights) if _weighted(graph) else table
        rows = range(max(len(table), 1))
        parts.append(table.reindex(rows).assign(relation=relation) if relation else table)
    lone = pd.DataFrame({"source": names[graph.degrees == 0]})
    table = pd.concat([*parts, lone], ignore_index=True)
    table.insert(2, "type", _direction(graph).capitalize())
    return with_notes(table, graph.notes)


def _notes(graph: Graph) -> str:
    return escape(legible("\n".join(graph.notes)))


def _direction(graph: Graph) -> str:
    return "directed" if graph.directed else "undirected"


def _weighted(graph: Graph) -> bool:
    return any(part.weighted for part in graph.relations.values() or [graph])


def _relations(graph: Graph) -> str:
    return escape(RELATIONS + json.dumps(list(graph.relations)))


def _edges(graph: Graph) -> Iterator[tuple[str, int, int, float]]:
    """Yield each edge's relation, if the graph has any, its ends and its weight."""
    for name, part in (graph.relations or {"": graph}).items():
        yield from zip(repeat(_text(name)), *(array.tolist() for array in part.edges()))


def _declared(graph: Graph) -> list[tuple[str, str]]:
    return [
        (quoteattr(saved_title(_text(name))), _TYPES.get(kind.kind, "string"))
        for name, kind in graph.attributes.dtypes.items()
    ]


def _values(graph: Graph) -> Iterator[dict[int, str]]:
    """Yield each node's attributes by column number, without the missing ones."""
    table = graph.attributes.astype(object)
    for row in table.to_numpy(na_value=None):
        yield {key: _text(value) for key, value in enumerate(row) if value is not None}


def _text(value: Any) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if re.search(XML_FORBIDDEN, text):
        raise InputError(f"XML cannot hold the control character in {text!r}. Save as CSV.")
    return text
