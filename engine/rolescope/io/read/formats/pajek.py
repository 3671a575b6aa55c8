"""Pajek's networks and projects: arcs, edges, their lists or a matrix, for one mode or two."""

import re
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rolescope.core.limits import MAX_COLUMNS, check_limit
from rolescope.core.wording import quote
from rolescope.errors import InputError
from rolescope.io.read.attribute_types import typed_table
from rolescope.io.read.formats.parts import choose_part, joined
from rolescope.io.read.listing import Listing
from rolescope.io.read.names import names_from_labels, node_numbers, numbered_nodes
from rolescope.io.read.tables.grid import Grid, matches, split
from rolescope.io.read.tables.matrices import entries

_LINKS = ("arcs", "edges", "arcslist", "edgeslist", "matrix")
_OBJECTS = ("network", "partition", "vector", "permutation", "cluster", "hierarchy")
_NO_WEIGHT = r"^([a-z]{1,2}[12]?|fos|lphi|\[.*)?$"  # Drawing options or times, as in "1 2 c Blue".
_SHAPES = ("ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman")
_HEADING = re.compile(r"\*\s*([A-Za-z]*)(.*)")
_QUOTED_LABEL = re.compile(rb'(?m)^[ \t]*(\d+)[ \t]+"')


@dataclass
class _Section:
    kind: str
    title: list[str]
    rows: Grid

    @property
    def relation(self) -> str:
        """The name, or else the number, in a title such as ``:2 "owes"`` or ``2: owes``."""
        named = re.fullmatch(r"(?::\s*(\d+)|(\d+):)\s*(.*)", " ".join(self.title))
        return (named[3] or named[1] or named[2]) if named else ""


def read_pajek(data: bytes, part: str | None, notes: list[str]) -> Listing:
    """Read a network, with a project's partitions and vectors of its size as attributes.

    It is directed if it has any arc, and a weight left out is 1.
    """
    objects = _objects(data)
    networks = [sections for sections in objects if sections[0].kind in ("network", "vertices")]
    if not networks:
        raise InputError("The Pajek file has no network. Start one with '*Vertices 10'.")
    titles = [" ".join(first.title) * (first.kind == "network") for first, *_ in networks]
    network = networks[choose_part(titles, None if len(titles) == 1 else part)]
    vertices, *links = network[network[0].kind == "network" :] or network
    sizes = [int(cell) for cell in vertices.title[:2] if cell.isdecimal() and len(cell) < 19]
    if vertices.kind != "vertices" or not sizes:
        raise InputError("The Pajek file does not count its nodes. Start it with '*Vertices 10'.")
    ids = numbered_nodes(sizes[0])
    if not links and len(vertices.rows) and (vertices.rows.widths == 1).all():
        raise InputError("This is a Pajek partition or vector, not a network. Give the .net file.")
    columns = {"label": _labels(ids, vertices.rows, data)}
    nodes = names_from_labels(ids, columns, ["label"], notes)
    first_mode = sizes[-1] if sizes[-1] < len(ids) else 0
    if first_mode:
        columns["mode"] = ["row"] * first_mode + ["column"] * (len(ids) - first_mode)
    for first, *rest in objects:
        if first.kind in ("partition", "vector") and rest and len(rest[0].rows) == len(ids):
            name = re.sub(r"(?i).*\\|\.(clu|vec)$", "", " ".join(first.title)) or first.kind
            name = f"{name} ({len(columns)})" if name in columns else name
            columns[name] = rest[0].rows.column(0).to_pylist()
    links = [section for section in links if len(section.rows)]
    if unknown := [f"*{section.kind}" for section in links if section.kind not in _LINKS]:
        raise InputError(f"Pajek's {quote(unknown[0])} cannot be read. List '*Arcs' or '*Edges'.")
    links = _chosen_relation(links, part) if len(networks) == 1 and part not in titles else links
    listing = joined(nodes, [_links(section, nodes, first_mode, notes) for section in links])
    listing.directed = bool(listing.directed)
    listing.attributes, listing.notes = typed_table(columns, notes), notes
    return listing


def _chosen_relation(links: list[_Section], part: str | None) -> list[_Section]:
    """Keep the relation that ``part`` names. Matrices that name no relation are never joined."""
    names = [section.relation for section in links]
    if {section.kind for section in links} == {"matrix"} and (part or not all(names)):
        return [links[choose_part(names, part)]]
    if part is None:
        return links
    names = list(dict.fromkeys(names)) or [""]
    return [section for section in links if section.relation == names[choose_part(names, part)]]


def _objects(data: bytes) -> list[list[_Section]]:
    """Return the sections of each network, partition or other object in the file."""
    grid = split(data)
    grid = grid[~grid.marked]
    heads = np.flatnonzero(pc.starts_with(grid.column(0), "*")).tolist()
    check_limit("The number of Pajek sections", len(heads), MAX_COLUMNS, "Keep one network.")
    objects: list[list[_Section]] = []
    for head, stop in zip(heads, [*heads[1:], len(grid)], strict=False):
        kind, title = _HEADING.findall(" ".join(grid.row(head, 30)))[0]
        section = _Section(kind.lower(), title.split(), grid[head + 1 : stop])
        again = section.kind == "vertices" and objects and objects[-1][-1].kind not in _OBJECTS
        if not objects or section.kind in _OBJECTS or again:
            objects.append([])
        objects[-1].append(section)
    return objects


def _labels(ids: list[str], vertices: Grid, data: bytes) -> list[str]:
    """Return each vertex's label, or nothing. One that lacks its quotes may still have spaces."""
    labels = [""] * len(ids)
    rows = node_numbers(vertices.column(0), len(ids), vertices.where)
    for row, label in zip(rows.tolist(), vertices.column(1).to_pylist(), strict=True):
        labels[row] = label
    continued = np.flatnonzero(matches(vertices.column(2), r"^\p{Lu}")).tolist()
    quoted = set(_QUOTED_LABEL.findall(data) if continued else [])
    for at in continued:
        number, label, *more = vertices.row(at)
        for word in [] if number.encode() in quoted else more:
            if word[:1].isdigit() or word.lower() in _SHAPES:
                break
            label += f" {word}"
        labels[rows[at]] = label
    return labels


def _links(section: _Section, nodes: list[str], first_mode: int, notes: list[str]) -> Listing:
    """Read one section. In a network of several relations, its title or each row names one."""
    grid, relations = section.rows, None
    tagged = grid.row(0)[0].endswith(":") and matches(grid.column(0), r"^\d+:$").all()
    if tagged and grid.widths.min() > 1:
        grid, relations = grid.without_first_column(), pc.utf8_rtrim(grid.column(0), ":")
    if section.kind == "matrix":
        listing = _matrix(grid, nodes, first_mode, notes)
    else:
        listing = _listed(section.kind, grid, nodes)
    if relations is not None and len(relations) == len(listing.sources):
        listing.columns["relation"] = lambda: relations
    elif section.relation:
        listing.columns["relation"] = partial(pa.repeat, section.relation, len(listing.sources))
    return listing


def _matrix(grid: Grid, nodes: list[str], first_mode: int, notes: list[str]) -> Listing:
    height, width = first_mode or len(nodes), len(nodes) - first_mode
    if len(grid) != height or (grid.widths != width).any():
        raise InputError(
            f"The matrix from {grid.where(0)} must have {height:,} rows of {width:,} numbers. "
            "Correct it, or the line *Vertices."
        )
    listing = entries(grid, 0, nodes, np.arange(first_mode, len(nodes)), notes)
    return replace(listing, directed=not first_mode)


def _listed(kind: str, grid: Grid, nodes: list[str]) -> Listing:
    sources = node_numbers(grid.column(0), len(nodes), grid.where)
    if kind.endswith("list"):
        cells, rows, _ = grid.flat(1)
        grid, sources, weights = grid[rows], sources[rows], pa.repeat("", len(rows))
    else:
        cells, weights = grid.column(1), grid.column(2)
    targets = node_numbers(cells, len(nodes), grid.where)
    listing = Listing(nodes, sources, targets, grid.where, directed=kind.startswith("arcs"))
    absent = ~np.asarray(pc.ascii_is_decimal(weights))
    absent[absent] = matches(weights.filter(absent), _NO_WEIGHT)
    if not absent.all():
        listing.weigh(lambda: pc.if_else(absent, "1", weights))
    return listing
