"""What GML, GraphML, GEXF, DOT and JSON have in common: a record for each node and each edge."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa

from rolescope.core.limits import MAX_COLUMNS, MAX_DEFAULT_VALUES, MAX_NESTING, check_limit
from rolescope.core.wording import count, quote, some
from rolescope.errors import InputError
from rolescope.io.read.attribute_types import typed_table
from rolescope.io.read.listing import Listing, named_weight
from rolescope.io.read.names import loosely, names_from_labels
from rolescope.io.read.tables.grid import check_cells, text_array
from rolescope.io.read.values import is_number

Values = dict[str, Any]
DIRECTED = {"directed": True, "true": True, "1": True}
DIRECTED |= {"undirected": False, "mutual": False, "false": False, "0": False}
_SERIAL_ID = re.compile(r"(n|node|Node)?(0|[1-9]\d{0,8})(::n\d+)*")
_SURROGATE = re.compile("[\ud800-\udfff]")


def check_nesting(depth: int) -> None:
    """Refuse brackets or elements nested deeper than any graph needs."""
    check_limit("The depth of nesting", depth, MAX_NESTING, "Check that this is a graph file.")


def check_defaults(copies: int) -> None:
    """Refuse default values whose copies, one for each node or edge, would fill the memory."""
    check_limit("The number of default values", copies, MAX_DEFAULT_VALUES, "Set fewer defaults.")


def as_text(value: Any) -> str:
    """Return a value as text. A missing or nested one is empty.

    >>> as_text(7), as_text(True), as_text([0, "a"]), as_text(None)
    ('7', 'true', '(0, a)', '')
    """
    if type(value) is str:
        return value if value.isascii() else _SURROGATE.sub("\ufffd", value)
    if type(value) is int:
        return str(value)
    if isinstance(value, list):
        return f"({', '.join(map(as_text, value))})"
    return "" if value is None or isinstance(value, dict) else json.dumps(value)


@dataclass
class Records:
    """Nodes and edges as a reader meets them.

    Attributes:
        place: How the numbers in ``lines`` are named in messages.
        labels: The attributes that may hold the nodes' real names, best first.
        types: The declared types of the node attributes whose values are to be taken exactly.
        ignored: The keys, of nodes and edges alike, that are no attributes.
        end_keys: The keys under which the edges still hold their ends, if they do.
        relations: The relations that a saved graph declares.
        sources, targets, edges, lines, directions: Each edge's ends, values, place in the file,
            and own direction if it declares one.
    """

    place: str = "line"
    directed: bool | None = None
    labels: Sequence[str] = ()
    types: dict[str, str] = field(default_factory=dict)
    ignored: set[str] = field(default_factory=set)
    end_keys: Sequence[str] = ()
    relations: list[str] = field(default_factory=list)
    node_defaults: Values = field(default_factory=dict)
    edge_defaults: Values = field(default_factory=dict)
    nodes: dict[str, Values] = field(default_factory=dict)
    repeated: list[str] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)
    edges: list[Values] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    directions: list[bool | None] = field(default_factory=list)

    def add_node(self, key: str | None, values: Values, line: int) -> None:
        """Add a node. A repeat of its id adds to its attributes."""
        if key is None:
            raise InputError(f"The node at {self.place} {line} has no id. Give every node one.")
        if key in self.nodes:
            self.repeated.append(key)
            values = values | self.nodes[key]
        self.nodes[key] = values

    def add_edge(
        self, source: Any, target: Any, values: Values, line: int, directed: bool | None = None
    ) -> None:
        """Add an edge between two ids, with its own direction if it declares one."""
        if source is None or target is None:
            raise self.missing_end(line)
        self.sources.append(source)
        self.targets.append(target)
        self.edges.append(values)
        self.lines.append(line)
        self.directions.append(directed)

    def missing_end(self, line: int) -> InputError:
        """Return the error for an edge that lacks an end."""
        return InputError(f"A source or target is missing at {self.place} {line}. Give both.")

    def labels_for_serial_ids(self, *labels: str) -> list[str]:
        """Return those ``labels`` that are better names, if the ids are only serial numbers."""
        if not all(map(_SERIAL_ID.fullmatch, self.nodes)):
            return []
        return [
            label
            for label in labels
            if any(
                label in node and not (key.isdecimal() and is_number(as_text(node[label])))
                for key, node in self.nodes.items()
            )
        ]

    def listing(self, notes: list[str]) -> Listing:
        """Resolve ids, choose names and type the attributes."""
        if self.repeated:
            notes.append(f"Merged nodes declared with the same id: {some(self.repeated)}.")
        sources, targets = self._resolve(notes)
        check_defaults(len(self.nodes) * len(self.node_defaults))
        keys = self._keys([*self.nodes.values(), self.node_defaults])
        check_cells(len(self.nodes), len(keys))
        columns = {as_text(key): self._node_column(key) for key in keys}
        names = names_from_labels(list(self.nodes), columns, self.labels, notes)
        listing = Listing(names, sources, targets, self._where, notes=notes)
        listing.attributes = typed_table(columns, notes, types=self.types)
        given = [
            key
            for key in self._keys([*self.edges, self.edge_defaults])
            if key not in self.end_keys
            and any(as_text(edge.get(key)) for edge in chain([self.edge_defaults], self.edges))
        ]
        listing.columns = {as_text(key): partial(self._edge_column, key) for key in given}
        listing.weight = named_weight(listing.columns)
        if self.relations:
            listing.relation, listing.relations = "relation", self.relations
            listing.columns["relation"] = partial(self._edge_column, "relation")
            listing.columns.pop("kind", None)  # The same again, for Gephi.
        kinds = {self.directed if kind is None else kind for kind in set(self.directions)}
        listing.directed = True in kinds or (False if False in kinds else self.directed)
        if True in kinds and len(kinds) > 1:
            arcs = [self.directed if kind is None else kind for kind in self.directions]
            listing.mutual = ~np.array(arcs, bool)
        return listing

    def _keys(self, records: list[Values]) -> list[str]:
        keys = [key for key in dict.fromkeys(chain(*records)) if key not in self.ignored]
        check_limit("The number of attributes", len(keys), MAX_COLUMNS, "Remove some.")
        return keys

    def _where(self, edge: int) -> str:
        source, target = quote(self.sources[edge]), quote(self.targets[edge])
        return f"{self.place} {self.lines[edge]} ({source} to {target})"

    def _node_column(self, key: str) -> list[str]:
        default = self.node_defaults.get(key)
        return [as_text(node.get(key, default)) for node in self.nodes.values()]

    def _edge_column(self, key: str) -> pa.Array:
        """Return an attribute of the edges as text, with null where an edge does not have it."""
        default = self.edge_defaults.get(key)
        values: list[Any] = [edge.get(key, default) for edge in self.edges]
        if set(map(type, values)) == {str} and all(map(str.isascii, values)):
            return text_array(values)
        absent = np.array([default is None and key not in edge for edge in self.edges], bool)
        cells = text_array(list(map(as_text, values)))
        return cells.take(pa.array(np.arange(len(cells)), mask=absent))

    def _resolve(self, notes: list[str]) -> list[Any]:
        """Return the rows of the sources and of the targets."""
        rows = {key: row for row, key in enumerate(self.nodes)}
        ends = (self.sources, self.targets)
        with suppress(KeyError):
            return [np.fromiter(map(rows.__getitem__, side), np.int32, len(side)) for side in ends]
        mentioned = dict.fromkeys(chain.from_iterable(zip(*ends, strict=True)))
        unknown = [end for end in mentioned if end not in rows]
        near = {loosely(key): row for key, row in rows.items()}
        rows |= {end: near[loosely(end)] for end in unknown if loosely(end) in near}
        rows |= self._by_attribute([end for end in unknown if end not in rows])
        added = [end for end in unknown if end not in rows]
        if len(added) == len(mentioned) and len(self.nodes) > 1:
            raise InputError(
                f"No edge joins the declared nodes: edges name {some(added, 2)}, and nodes are "
                f"named {some(list(self.nodes), 2)}. Use the same ids for both."
            )
        if added and self.nodes:
            number = count(len(added), "node")
            notes.append(f"Added {number} that only edges mention: {some(added)}.")
        rows |= {end: row for row, end in enumerate(added, len(self.nodes))}
        self.nodes |= {end: {} for end in added}
        return [np.array([rows[end] for end in side], np.int32) for side in ends]

    def _by_attribute(self, ends: list[str]) -> dict[str, int]:
        """Return the rows of ends that name nodes by their label, or all by another attribute."""
        keys = list(dict.fromkeys(chain(*self.nodes.values())))
        check_cells(len(self.nodes), len(keys))
        for key in keys if ends else []:
            rows = {name: row for row, name in enumerate(self._node_column(key))}
            found = {end: rows[end] for end in ends if end in rows}
            wholly = len(found) == len(ends) and self.nodes.keys().isdisjoint(self.sources)
            labelled = key in self.labels and not any(map(is_number, found))
            if found and len(rows) == len(self.nodes) and (wholly or labelled):
                return found
        return {}
