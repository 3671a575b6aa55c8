"""GraphML, as NetworkX, igraph, graph-tool, Gephi, Cytoscape, Neo4j and yEd write it."""

from contextlib import suppress

from rolescope.errors import InputError
from rolescope.io.conventions import NAMED_BY_ID, SAVED_BY, original_title
from rolescope.io.read.formats.records import DIRECTED, Values
from rolescope.io.read.formats.xml_stream import XmlReader
from rolescope.io.read.listing import Listing

_GEPHI_COLOUR = {"r", "g", "b"}
_YED_LABELS = {"NodeLabel", "EdgeLabel", "Label.Text"}


class _Reader(XmlReader):
    def __init__(self) -> None:
        super().__init__()
        self.keys: dict[tuple[str, str | None], tuple[str, str]] = {}
        self.directions: list[bool | None] = [None]
        self.named_by_id = False

    def start(self, tag: str, given: dict[str, str]) -> None:
        if tag == "data":
            return
        if tag == "node" or tag == "edge":
            self.begin_item(tag, given)
        elif tag == "graph":
            declared = DIRECTED.get(given.get("edgedefault", "").strip().lower())
            self.directions.append(self.directions[-1] if declared is None else declared)
            if not self.items:
                self.begin_graph(given.get("id", ""))
                self.records.directed = declared
        elif tag == "key":
            title = given.get("attr.name", given.get("id", ""))
            title = original_title(title) if self.saved_here else title
            if "yfiles.type" in given or "y:attr.uri" in given:  # It holds a drawing.
                title = ""
            for owner in _owners(given):
                self.keys[owner, given.get("id")] = title, given.get("attr.type", "")
        elif tag == "hyperedge":
            raise InputError("The GraphML has hyperedges. Export it with ordinary edges.")
        elif tag == "Label" and "Text" in given:
            self.keep_label(given["Text"])
        elif self.open and self.open[-1][0] in _YED_LABELS:  # The text precedes the label's layout.
            self.keep_label("".join(self.text))

    def end(self, tag: str, given: dict[str, str]) -> None:
        if tag == "data":
            if self.items and self.open[-1][0] in ("node", "edge"):
                self.keep_value(self.items[-1][1], self.items[-1][0], given.get("key", ""))
        elif tag == "edge":
            self.end_edge(
                given, DIRECTED.get(given.get("directed", "").lower(), self.directions[-1])
            )
        elif tag == "node":
            values = self.items.pop()[1]
            if "label" in given:
                values.setdefault("label", given["label"])
        elif tag == "graph":
            self.directions.pop()
        elif tag in _YED_LABELS:
            self.keep_label("".join(self.text))
        elif tag == "default" and self.open and self.open[-1][0] == "key":
            for owner in _owners(key := self.open[-1][1]):
                self.keep_value(self.defaults[owner], owner, key.get("id", ""))
        elif tag == "desc":
            self.named_by_id |= "".join(self.text) == NAMED_BY_ID
            self.saved_here |= "".join(self.text).startswith(f"Saved by {SAVED_BY}.")

    def keep_label(self, text: str) -> None:
        if self.items and text.strip():
            self.items[-1][1].setdefault("label", " ".join(text.split()))

    def keep_value(self, values: Values, owner: str, key: str) -> None:
        title, kind = self.keys.get((owner, key), (key, ""))
        text = "".join(self.text)
        text = text.strip() if "\n" in text and not self.named_by_id else text
        if "0x" in text and kind in ("float", "double"):  # As graph-tool writes them.
            with suppress(ValueError, OverflowError):
                text = repr(float.fromhex(text))
        if title and text:
            values[title] = text


def _owners(key: dict[str, str]) -> list[str]:
    return [owner for owner in ("node", "edge") if key.get("for", "all") in (owner, "all")]


def read_graphml(data: bytes, part: str | None, notes: list[str]) -> Listing:
    """Read a graph. Nested graphs are flattened, each with its own direction; a group is a node."""
    reader = _Reader()
    records = reader.read(data, part)
    if reader.named_by_id:
        records.types = dict(key for (owner, _), key in reader.keys.items() if owner == "node")
        return records.listing(notes)
    records.labels = records.labels_for_serial_ids("name", "label", "Label", "Name")
    if all(("node", key) in reader.keys for key in _GEPHI_COLOUR):
        records.ignored = {*_GEPHI_COLOUR, "x", "y", "z", "size"}
    return records.listing(notes)
