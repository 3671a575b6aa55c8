"""GEXF of any version, with the times of a dynamic graph."""

import re
from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

import pandas as pd

from rolescope.core.wording import quote
from rolescope.errors import InputError
from rolescope.io.conventions import SAVED_BY, original_title
from rolescope.io.read.formats.records import DIRECTED, Values
from rolescope.io.read.formats.xml_stream import XmlReader
from rolescope.io.read.listing import Listing

ALL_TIMES = "The graph changes over time. This holds all its edges, and averages a changing weight."
_CAPTION = "<label>"  # The key of a node's own label, apart from any attribute called label.
_TIMES = {"start", "end", "startopen", "endopen", "timestamp", "timestamps", "intervals"}
_TIMES |= {"datefrom", "dateto"}
_INTERVAL = re.compile(r"([\[\](])([^,;\[\]()]*),([^,;\[\]()]*)([\])\[])")
Span = tuple[str, str, bool, bool]


class Spell(NamedTuple):
    """A time when the node or edge in ``row`` exists, or when an edge has the weight ``value``.

    An open start or end is itself left out. ``format`` is the file's ``timeformat``.
    """

    kind: str
    row: int
    place: str
    start: str
    end: str
    open_start: bool
    open_end: bool
    value: float = 0
    format: str = ""


def timeset(text: str, stamps: bool) -> list[Span]:
    """Return the spans in Gephi's list of intervals, or of timestamps.

    >>> timeset("<[1, 2); (4, 5]>", False)
    [('1', ' 2', False, True), ('4', ' 5', True, False)]
    """
    if stamps:
        return [
            (at, at, False, False)
            for at in re.findall(r"[^<>\[\],\s][^<>\[\],]*", text)
            if at != "empty"
        ]
    return [
        (start, end, left != "[", right != "]")
        for left, start, end, right in _INTERVAL.findall(text)
    ]


def _spans(given: dict[str, str]) -> list[Span]:
    """Return the spans that an element's attributes give, in the spelling of any version."""
    spans = timeset(given.get("timestamps", given.get("timestamp", "")), True)
    spans += timeset(given.get("intervals", ""), False)
    start = given.get("start") or given.get("startopen") or given.get("datefrom", "")
    end = given.get("end") or given.get("endopen") or given.get("dateto", "")
    opened = [given.get(key, "") not in ("", "false") for key in ("startopen", "endopen")]
    return spans + [(start, end, opened[0], opened[1])] * bool(start or end)


class _Reader(XmlReader):
    def __init__(self, join_slices: bool) -> None:
        super().__init__()
        self.join_slices = join_slices
        self.slice: list[Span] = []
        self.format = ""
        self.titles: dict[tuple[str, str | None], str] = {}
        self.types: dict[str, str] = {}
        self.defaults: dict[str, Values] = defaultdict(dict)
        self.spells: dict[int, list[Spell]] = defaultdict(list)
        self.rows: dict[str, int] = {}
        self.nodes: list[str] = []
        self.weights: list[float] = []
        self.saved_here = False

    def start(self, tag: str, given: dict[str, str]) -> None:
        if tag == "attvalue":
            if self.items:
                self.keep_value(given)
        elif tag == "node" or tag == "edge":
            self.begin_item(tag, given)
            if tag == "node":
                self.rows.setdefault(given["id"], len(self.records.nodes) - 1)
                self.nodes.append(given["id"])
        elif tag in ("spell", "slice") and self.items:
            self.keep_spells(self.items[-1][0], _spans(given))
        elif tag == "graph" and not self.items:
            earlier, self.slice = self.slice, _spans(given) * (given.get("mode") == "slice")
            if not (earlier and self.slice and self.join_slices):
                self.begin_graph(given.get("timestamp", ""))
                self.rows = {}
            self.format = given.get("timeformat", "").lower()
            self.records.directed = DIRECTED.get(given.get("defaultedgetype", "").strip().lower())
        elif tag == "attribute" and self.open:
            owner, key = self.open[-1][1].get("class", "node"), given.get("id", "")
            title = given.get("title", key)
            title = original_title(title) if self.saved_here else title
            weighs = owner == "edge" and "weight" in (key.lower(), title.lower())
            self.titles[owner, key] = "weight" if weighs else title
            if owner == "node":
                self.types[title] = given.get("type", "")

    def end(self, tag: str, given: dict[str, str]) -> None:
        if tag == "node" or tag == "edge":
            if self.slice or not _TIMES.isdisjoint(given):
                last = self.spells[len(self.graphs)][-1:]
                if not (last and last[0][:2] == (tag, self.row())):  # Spells beat their summary.
                    self.keep_spells(tag, _spans(given) or self.slice)
            _, values, line = self.items.pop()
            if tag == "edge":
                self.add_edge(given, values, line)
            else:
                self.nodes.pop()
                values[_CAPTION] = given.get("label", given["id"])
        elif tag == "default" and len(self.open) > 1:
            owner = self.open[-2][1].get("class", "node")
            if title := self.titles.get((owner, self.open[-1][1].get("id"))):
                self.defaults[owner][title] = "".join(self.text).strip()
        elif tag == "creator":
            self.saved_here = "".join(self.text) == SAVED_BY

    def row(self) -> int:
        """Return the row of the node or edge that is being read."""
        return len(self.records.edges) if self.items[-1][0] == "edge" else self.rows[self.nodes[-1]]

    def add_edge(self, given: dict[str, str], values: Values, line: int) -> None:
        for name in ("weight", "label", "kind"):
            if name in given:
                values[name] = given[name]
        if self.weights:
            values["weight"], self.weights = repr(fmean(self.weights)), []
        directed = DIRECTED.get(given["type"].lower()) if "type" in given else None
        self.records.add_edge(given.get("source"), given.get("target"), values, line, directed)

    def keep_value(self, given: dict[str, str]) -> None:
        owner, values, _ = self.items[-1]
        key, value = given.get("for", given.get("id", "")), given.get("value", "")
        values[title := self.titles.get((owner, key), key)] = value
        if (owner, title) == ("edge", "weight") and not _TIMES.isdisjoint(given):
            try:
                self.weights.append(float(value))
            except ValueError:
                line = self.parser.CurrentLineNumber
                raise InputError(
                    f"The weight {quote(value)} at line {line} is no number."
                ) from None
            self.keep_spells("weight", _spans(given), self.weights[-1])

    def keep_spells(self, kind: str, spans: list[Span], value: float = 0) -> None:
        row, place = self.row(), f"line {self.parser.CurrentLineNumber}"
        self.spells[len(self.graphs)] += [
            Spell(kind, row, place, *span, value, self.format) for span in spans
        ]


def read_gexf(data: bytes, part: str | None, notes: list[str]) -> Listing:
    """Read a graph with all the edges that it ever has. Nested nodes are flattened.

    Slices are one graph that changes, unless ``part`` names one of them.
    """
    reader = _Reader(join_slices=part is None)
    records = reader.read(data, part)
    records.repeated *= not reader.slice
    records.node_defaults, records.edge_defaults = reader.defaults["node"], reader.defaults["edge"]
    if any("weight" in edge for edge in records.edges):
        records.edge_defaults.setdefault("weight", "1")
    captions = {key: node.pop(_CAPTION, key) for key, node in records.nodes.items()}
    if all(key == caption for key, caption in captions.items()):
        records.types = reader.types
    else:
        label = next(key for key in ("Label", "caption", _CAPTION) if key not in reader.types)
        records.labels = (label,)
        for key, caption in captions.items():
            records.nodes[key][label] = caption
    listing = records.listing(notes)
    number = 1 + next((at for at, graph in enumerate(reader.graphs) if graph[1] is records), -1)
    if spells := reader.spells[number]:
        listing.spells = pd.DataFrame(spells)
        notes += [ALL_TIMES] * (len({spell[3:5] for spell in spells}) > 1 or not reader.slice)
    return listing
