"""XML as a stream of elements, whatever namespaces it uses, for GraphML and GEXF."""

import json
import re
from collections import defaultdict
from contextlib import suppress
from xml.parsers import expat

from rolescope.core.limits import MAX_NESTING
from rolescope.errors import InputError
from rolescope.io.conventions import RELATIONS
from rolescope.io.read.formats.parts import choose_part
from rolescope.io.read.formats.records import Records, Values, check_nesting


class XmlReader:
    """Calls ``start`` and ``end`` for each element. A subclass collects the graphs.

    Attributes:
        open: The tag and attributes of each element around the present place.
        items: The kind, values and line of each node or edge around the present place.
        defaults: The values that every node, and every edge, has unless it gives its own.
        saved_here: Whether Rolescope wrote the file.
        graphs: The name and records of each graph that is not inside a node.
    """

    def __init__(self) -> None:
        self.open: list[tuple[str, dict[str, str]]] = []
        self.items: list[tuple[str, Values, int]] = []
        self.graphs: list[tuple[str, Records]] = []
        self.records = Records()
        self.defaults: dict[str, Values] = defaultdict(dict)
        self.saved_here = False
        self.text: list[str] = []
        self.parser = expat.ParserCreate("UTF-8")
        self.parser.buffer_text = True
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._start, self._end
        self.parser.CharacterDataHandler = self.text.append
        self.parser.EntityDeclHandler = self.parser.AttlistDeclHandler = self._refuse_definition

    def start(self, tag: str, given: dict[str, str]) -> None:
        """Take an opening tag. The text before it is still in ``text``."""
        raise NotImplementedError

    def end(self, tag: str, given: dict[str, str]) -> None:
        """Take a closing tag, with the attributes of its opening one."""
        raise NotImplementedError

    def begin_graph(self, name: str) -> None:
        """Start the records of another graph."""
        self.records = Records() if self.graphs else self.records
        self.graphs.append((name, self.records))

    def begin_item(self, kind: str, given: dict[str, str]) -> None:
        """Start a node or an edge. A node is added at once, so a group precedes its members."""
        values: Values = {}
        line = self.parser.CurrentLineNumber
        if kind == "node":
            self.records.add_node(given.get("id"), values, line)
            values = self.records.nodes[given["id"]]
        self.items.append((kind, values, line))

    def end_edge(self, given: dict[str, str], directed: bool | None) -> None:
        """Add the edge that closes, with the values in its own tag."""
        _, values, line = self.items.pop()
        for name in ("weight", "label", "kind"):
            if name in given:
                values[name] = given[name]
        self.records.add_edge(given.get("source"), given.get("target"), values, line, directed)

    def read(self, data: bytes, part: str | None) -> Records:
        """Return the records of the one graph, or of the one that ``part`` names."""
        try:
            self.parser.Parse(re.sub(rb"\A(\s*)<\?xml[^>]*>", rb"\1", data, count=1), True)
        except expat.ExpatError as error:
            raise InputError(
                f"The XML is broken at line {error.lineno}: {expat.ErrorString(error.code)}. "
                "Correct it there, or export the file again."
            ) from None
        names, graphs = zip(*self.graphs or [("", self.records)], strict=True)
        records: Records = graphs[choose_part(names, part)]
        records.node_defaults, records.edge_defaults = self.defaults["node"], self.defaults["edge"]
        return records

    def _start(self, tag: str, given: dict[str, str]) -> None:
        if ":" in tag:
            tag = tag.rpartition(":")[2]
        self.start(tag, given)
        self.open.append((tag, given))
        self.text.clear()
        if len(self.open) > MAX_NESTING:
            check_nesting(len(self.open))

    def _end(self, _: str) -> None:
        tag, given = self.open.pop()
        if tag in ("desc", "keywords") and (text := "".join(self.text)).startswith(RELATIONS):
            with suppress(ValueError, TypeError, RecursionError):
                self.records.relations = list(map(str, json.loads(text.removeprefix(RELATIONS))))
        self.end(tag, given)

    def _refuse_definition(self, *_: object) -> None:
        raise InputError("The XML defines entities, which can expand hugely. Remove its DOCTYPE.")
