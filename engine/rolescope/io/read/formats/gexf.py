"""GEXF of any version, with the times of a dynamic graph."""

import math
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import pandas as pd

from rolescope.core.wording import quote
from rolescope.errors import InputError
from rolescope.io.conventions import SAVED_BY, original_title
from rolescope.io.read.formats.records import DIRECTED
from rolescope.io.read.formats.xml_stream import XmlReader
from rolescope.io.read.listing import Listing

ALL_TIMES = "The graph changes over time. This holds all its edges, and averages a changing weight."
_CAPTION = "<label>"  # The key of a node's own label, apart from any attribute called label.
_SPELLS = "<spells>"  # The key under which a node or an edge keeps its spells.
_TIMES = {"start", "end", "startopen", "endopen", "timestamp", "timestamps", "intervals"}
_TIMES |= {"datefrom", "dateto"}
_INTERVAL = re.compile(r"([\[\](])([^,;\[\]()]*),([^,;\[\]()]*)([\])\[])")


class Spell(NamedTuple):
    """A stretch of time, with the ``weight`` that an edge then has, if that is what it tells.

    An open start or end is itself left out.
    """

    start: str
    end: str
    open_start: bool = False
    open_end: bool = False
    weight: float = math.nan


def timeset(text: str, stamps: bool) -> list[Spell]:
    """Return the spells in Gephi's list of intervals, or of timestamps.

    >>> timeset("<[1, 2)>", False)
    [Spell(start='1', end=' 2', open_start=False, open_end=True, weight=nan)]
    """
    if stamps:
        moments = re.findall(r"[^<>\[\],\s][^<>\[\],]*", text)
        return [Spell(at, at) for at in moments if at != "empty"]
    found = _INTERVAL.findall(text)
    return [Spell(start, end, left != "[", right != "]") for left, start, end, right in found]


def spell_table(edges: Iterable[Any], nodes: Iterable[Any] = ()) -> pd.DataFrame:
    """Return a row for each spell, with whether it is of a ``node``, and that item's ``row``."""
    rows = [
        (is_node, row, *spell)
        for is_node, items in ((False, edges), (True, nodes))
        for row, spells in enumerate(items)
        for spell in spells
    ]
    return pd.DataFrame(rows, columns=["node", "row", *Spell._fields])


def _spells(given: dict[str, str]) -> list[Spell]:
    """Return the spells that an element's attributes give, in the spelling of any version."""
    spells = timeset(given.get("timestamps", given.get("timestamp", "")), True)
    spells += timeset(given.get("intervals", ""), False)
    start = given.get("start") or given.get("startopen") or given.get("datefrom", "")
    end = given.get("end") or given.get("endopen") or given.get("dateto", "")
    opened = [given.get(key, "") not in ("", "false") for key in ("startopen", "endopen")]
    return spells + [Spell(start, end, opened[0], opened[1])] * bool(start or end)


class _Reader(XmlReader):
    def __init__(self, join_slices: bool) -> None:
        super().__init__()
        self.join_slices = join_slices
        self.slice: list[Spell] = []
        self.format, self.dynamic = "", False
        self.titles: dict[tuple[str, str | None], str] = {}
        self.types: dict[str, str] = {}
        self.listed: set[int] = set()  # The depths of the open items that list their spells.

    def start(self, tag: str, given: dict[str, str]) -> None:
        if tag == "attvalue":
            if self.items:
                self.keep_value(given)
        elif tag == "node" or tag == "edge":
            self.begin_item(tag, given)
        elif tag in ("spell", "slice") and self.items and (spells := _spells(given)):
            self.keep_spells(spells)
            self.listed.add(len(self.items))
        elif tag == "graph" and not self.items:
            earlier, self.slice = self.slice, _spells(given) * (given.get("mode") == "slice")
            if not (earlier and self.slice and self.join_slices):
                self.begin_graph(given.get("timestamp", ""))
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
            if len(self.items) in self.listed:  # Spells beat their summary.
                self.listed.remove(len(self.items))
            elif self.slice or not _TIMES.isdisjoint(given):
                self.keep_spells(_spells(given) or self.slice)
            if tag == "node":
                self.items.pop()[1][_CAPTION] = given.get("label", given["id"])
            else:
                self.end_edge(given, DIRECTED.get(given.get("type", "").lower()))
        elif tag == "default" and len(self.open) > 1:
            owner = self.open[-2][1].get("class", "node")
            if title := self.titles.get((owner, self.open[-1][1].get("id"))):
                self.defaults[owner][title] = "".join(self.text).strip()
        elif tag == "creator":
            self.saved_here = "".join(self.text) == SAVED_BY

    def keep_value(self, given: dict[str, str]) -> None:
        owner, values, line = self.items[-1]
        key, value = given.get("for", given.get("id", "")), given.get("value", "")
        values[title := self.titles.get((owner, key), key)] = value
        if (owner, title) == ("edge", "weight") and not _TIMES.isdisjoint(given):
            try:
                self.keep_spells([spell._replace(weight=float(value)) for spell in _spells(given)])
            except ValueError:
                problem = f"The weight {quote(value)} at line {line} is no number."
                raise InputError(problem) from None

    def keep_spells(self, spells: list[Spell]) -> None:
        self.items[-1][1].setdefault(_SPELLS, []).extend(spells)
        self.dynamic = True


def read_gexf(data: bytes, part: str | None, notes: list[str]) -> Listing:
    """Read a graph with all the edges that it ever has. Nested nodes are flattened.

    Slices are one graph that changes, unless ``part`` names one of them.
    """
    reader = _Reader(join_slices=part is None)
    records = reader.read(data, part)
    records.repeated *= not reader.slice
    captions = {key: node.pop(_CAPTION, key) for key, node in records.nodes.items()}
    if all(key == caption for key, caption in captions.items()):
        records.types = reader.types
    else:
        label = next(key for key in ("Label", "caption", _CAPTION) if key not in reader.types)
        records.labels = (label,)
        for key, caption in captions.items():
            records.nodes[key][label] = caption
    items = (records.edges, records.nodes.values()) if reader.dynamic else ((), ())
    spells = spell_table(*([item.pop(_SPELLS, ()) for item in kind] for kind in items))
    for row, weight in spells.groupby("row")["weight"].mean().dropna().items():
        records.edges[row]["weight"] = repr(weight)
    if any("weight" in edge for edge in records.edges):
        records.edge_defaults.setdefault("weight", "1")
    listing = records.listing(notes)
    if len(spells):
        listing.spells = spells.assign(format=reader.format)
        notes += [ALL_TIMES] * (len(spells.groupby(["start", "end"])) > 1 or not reader.slice)
    return listing
