"""Graphviz's DOT language.

pydot takes a hundred times as long, and twice that for each level of subgraphs. PyGraphviz's wheels
bundle a GPL library.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from rolescope.core.limits import MAX_DOT_EDGES, check_limit
from rolescope.core.wording import quote
from rolescope.errors import InputError
from rolescope.io.read.formats.parts import choose_part
from rolescope.io.read.formats.records import Records, Values, check_defaults, check_nesting
from rolescope.io.read.listing import Listing
from rolescope.io.read.values import parse_numbers

_TOKEN = re.compile(
    r"""(?:\s++|//[^\n]*+|\#[^\n]*+|/\*.*?\*/)*+
    (?: "(?P<quoted>(?:[^"\\]++|\\.)*+)" | (?P<mark>->|--|[{}\[\];,=:+<])
    | (?P<word>-?(?:[\w.]|[^\0-\x7f\s])++) | (?P<stray>.) | \Z )""",
    re.VERBOSE | re.DOTALL,
)
_FEW_VALUES = 8
_KEYWORDS = {"strict", "graph", "digraph", "subgraph", "node", "edge"}
_ONE_WAY = {"forward": True, "back": True, "both": False, "none": False}
_LOOKS = {"pos", "width", "height", "lp", "xlp", "rects", "fontname", "fontsize", "fontcolor"}
_LOOKS |= {"_draw_", "_ldraw_", "_hdraw_", "_tdraw_", "margin", "fixedsize", "arrowsize"}


@dataclass
class _Scope:
    """A graph or subgraph: the defaults in force, and the nodes that it mentions."""

    defaults: dict[str, Values] = field(default_factory=lambda: {"node": {}, "edge": {}})
    members: dict[str, None] = field(default_factory=dict)
    depth: int = 0


def read_dot(data: bytes, part: str | None, notes: list[str]) -> Listing:
    """Read a graph. A subgraph is no node: an edge to one is an edge to each of its nodes."""
    parser = _Parser(data.decode())
    graphs = [parser.graph()]
    while parser.kind != "the end":
        graphs.append(parser.graph())
    records = graphs[choose_part([name for name, _ in graphs], part)][1]
    for key, node in records.nodes.items():
        if "label" in node:
            label = re.sub(r"\\[nlr]", " ", node["label"]).replace("\\N", key)
            if node.get("shape") in ("record", "Mrecord"):  # Its ports and rules are no text.
                label = re.sub(r"<[^<>]*>|[{}|]", " ", label)
            node["label"] = " ".join(label.split())
            if node["label"] == key:
                del node["label"]
    records.labels = records.labels_for_serial_ids("label")
    listing = records.listing(notes)
    if listing.weight and (parse_numbers(listing.columns[listing.weight]()) == 0).any():
        notes.append("Some edges have weight 0, so the weights only guide the layout.")
        listing.weight = None
    return listing


def _tokens(text: str) -> Iterator[tuple[str, str, int]]:
    """Yield each token's kind, text and line. A mark or a keyword is its own kind."""
    at, line = 0, 1
    while (found := _TOKEN.match(text, at)) and found.lastgroup:
        line += text.count("\n", at, found.end())
        kind, token, at = found.lastgroup, found[found.lastgroup], found.end()
        if kind == "quoted":
            yield "a name", token.replace("\\\n", "").replace('\\"', '"'), line
        elif token == "<" and (end := _html_end(text, at)):
            yield "a name", html.unescape(re.sub("<[^<>]*>", " ", text[at : end - 1])).strip(), line
            line, at = line + text.count("\n", at, end), end
        elif kind == "word":
            yield token.lower() if token.lower() in _KEYWORDS else "a name", token, line
        else:
            yield token, token, line
    yield "the end", "", line


def _html_end(text: str, start: int) -> int:
    depth = 1
    for bracket in re.compile("[<>]").finditer(text, start):
        if not (depth := depth + (1 if bracket[0] == "<" else -1)):
            return bracket.end()
    return 0


class _Parser:
    """Follows DOT's grammar, with one token in view."""

    def __init__(self, text: str) -> None:
        self.tokens = _tokens(text)
        self.kind, self.text, self.line = next(self.tokens)
        self.records = Records()
        self.copies = 0
        self.subgraphs: dict[str, _Scope] = {}
        self.pairs: dict[tuple[str, ...], Values] | None = None

    def take(self, *kinds: str) -> bool:
        if taken := self.kind in kinds:
            self.kind, self.text, self.line = next(self.tokens)
        return taken

    def expect(self, *kinds: str) -> str:
        text = self.text
        if not self.take(*kinds):
            wanted = kinds[0] if kinds[0] == "a name" else repr(kinds[0])
            found = quote(text) if self.kind != "the end" else "the end of the file"
            raise InputError(
                f"The DOT needs {wanted} at line {self.line}, not {found}. Correct it."
            )
        return text

    def copy(self, values: Values) -> Values:
        """Copy defaults. A few to an item cost no more than the item, so only the rest count."""
        self.copies += max(len(values) - _FEW_VALUES, 0)
        check_defaults(self.copies)
        return dict(values)

    def name(self) -> str:
        name = self.expect("a name")
        while self.take("+"):
            name += self.expect("a name")
        return name

    def graph(self) -> tuple[str, Records]:
        self.pairs, self.subgraphs = {} if self.take("strict") else None, {}
        directed = self.expect("graph", "digraph").lower() == "digraph"
        self.records = Records(directed=directed, ignored=_LOOKS)
        name = self.name() if self.kind == "a name" else ""
        self.body(_Scope())
        self.take(";")
        return name, self.records

    def body(self, scope: _Scope) -> None:
        check_nesting(scope.depth)
        self.expect("{")
        while not self.take("}"):
            kind = self.kind
            if self.take("node", "edge", "graph"):
                scope.defaults[kind] = self.copy(scope.defaults.get(kind, {})) | self.attributes()
            elif not self.take(";", ","):
                self.statement(scope)

    def statement(self, scope: _Scope) -> None:
        line, first = self.line, self.name() if self.kind == "a name" else None
        if first is not None and self.take("="):
            self.name()
            return
        groups = [self.nodes(scope, first)]
        while self.take("->", "--"):
            groups.append(self.nodes(scope, None))
        values = self.attributes()
        for node in groups[0] if len(groups) == 1 and first is not None else []:
            self.records.nodes[node].update(values)
        for sources, targets in pairwise(groups):
            defaults = scope.defaults["edge"] | values
            edges = len(self.records.edges) + len(sources) * len(targets)
            check_limit("The number of edges in DOT", edges, MAX_DOT_EDGES, "Use an edge list.")
            for source in sources:
                for target in targets:
                    self.edge(source, target, self.copy(defaults), line)

    def nodes(self, scope: _Scope, name: str | None) -> list[str]:
        """Read one end of an edge: a subgraph, or nodes with commas between them."""
        if name is None and self.kind in ("subgraph", "{"):
            return self.subgraph(scope)
        names = [self.name() if name is None else name]
        while self.kind in (":", ","):
            is_port = self.expect(":", ",") == ":"
            if is_port:
                self.name()
            elif self.kind == "a name":
                names.append(self.name())
        for node in names:
            if node not in self.records.nodes:
                self.records.nodes[node] = self.copy(scope.defaults["node"])
            scope.members[node] = None
        return names

    def subgraph(self, scope: _Scope) -> list[str]:
        inner = _Scope(dict(scope.defaults))
        if self.take("subgraph") and self.kind == "a name":
            inner = self.subgraphs.setdefault(self.name(), inner)
        inner.depth = scope.depth + 1
        if self.kind == "{":
            self.body(inner)
        scope.members |= inner.members
        return list(inner.members)

    def attributes(self) -> Values:
        values: Values = {}
        while self.take("["):
            while not self.take("]"):
                key = self.name()
                values[key] = self.name() if self.take("=") else "true"
                self.take(",", ";")
        return {key: value for key, value in values.items() if value}

    def edge(self, source: str, target: str, values: Values, line: int) -> None:
        """Add an edge. A strict graph has each once, and a later mention adds to its values."""
        if self.pairs is not None:
            pair = (source, target) if self.records.directed else tuple(sorted((source, target)))
            if (earlier := self.pairs.setdefault(pair, values)) is not values:
                earlier.update(values)
                return
        ends = (target, source) if values.get("dir") == "back" else (source, target)
        self.records.add_edge(*ends, values, line, _ONE_WAY.get(values.get("dir", "")))
