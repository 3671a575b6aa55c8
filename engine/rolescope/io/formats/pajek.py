"""Pajek: vertices, then arcs, edges, their lists or a matrix, for one mode or two."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rolescope.errors import InputError
from rolescope.io.formats.matrices import entries, node_numbers, numbered_nodes
from rolescope.io.formats.records import names_from_labels
from rolescope.io.grid import Grid, split
from rolescope.io.listing import Listing
from rolescope.io.values import typed
from rolescope.io.wording import quote
from rolescope.limits import MAX_COLUMNS, check_limit

_LINKS = ("*arcs", "*edges", "*arcslist", "*edgeslist", "*matrix")
Section = tuple[list[str], Grid]


def read_pajek(data: bytes, notes: list[str]) -> Listing:
    """Read the first network. It is directed if it has any arc, and a weight left out is 1."""
    sections = _sections(data)
    at = next((at for at, (head, _) in enumerate(sections) if head[0] == "*vertices"), None)
    if at is None or not (
        sizes := [int(c) for c in sections[at][0][1:3] if c.isdecimal() and len(c) < 19]
    ):
        raise InputError("The Pajek file does not count its nodes. Start it with '*Vertices 10'.")
    ids, vertices = numbered_nodes(sizes[0]), sections[at][1]
    labels = np.array(ids, object)
    vertices = vertices[vertices.widths > 1]
    labels[node_numbers(vertices.column(0), len(ids), vertices.where)] = vertices.column(
        1
    ).to_pylist()
    columns = {"label": labels.tolist()}
    nodes = names_from_labels(ids, columns, ["label"], notes)
    split_at = sizes[1] if len(sizes) > 1 and 0 < sizes[1] < len(ids) else 0
    links = []
    for head, grid in sections[at + 1 :]:
        if head[0] not in _LINKS:
            notes.append(f"Read the first network, and nothing from {quote(' '.join(head))} on.")
            break
        links += [_links(head[0], grid, nodes, split_at)] if len(grid) else []
    listing = _joined(nodes, links)
    listing.notes = notes
    columns.pop("id", None)
    listing.attributes = pd.DataFrame(
        {k: typed(pa.array(v, pa.string())) for k, v in columns.items()}
    )
    if split_at:
        listing.attributes["mode"] = np.where(np.arange(len(ids)) < split_at, "row", "column")
    return listing


def _sections(data: bytes) -> list[Section]:
    grid = split(data)
    grid = grid[~grid.marked]
    heads = np.flatnonzero(pc.starts_with(grid.column(0), "*")).tolist()
    check_limit("The number of Pajek sections", len(heads), MAX_COLUMNS, "Keep one network.")
    return [
        (grid.text(head).lower().replace("* ", "*").split(), grid[head + 1 : stop])
        for head, stop in zip(heads, [*heads[1:], len(grid)], strict=False)
    ]


def _links(kind: str, grid: Grid, nodes: list[str], split_at: int) -> Listing:
    """Read one section."""
    if kind == "*matrix":
        shape = split_at or len(nodes), len(nodes) - split_at
        if len(grid) != shape[0] or (grid.widths != shape[1]).any():
            raise InputError(
                f"The matrix from {grid.where(0)} on must have {shape[0]:,} rows of {shape[1]:,} "
                "numbers. Correct it, or the line *Vertices."
            )
        listing = entries(grid, 0, nodes, np.arange(split_at, len(nodes)))
        listing.directed = not split_at
        return listing
    if kind.endswith("list"):
        targets, rows, _ = grid.flat(1)
        grid = grid[rows]
    else:
        targets = grid.column(1)
    ends = (node_numbers(cells, len(nodes), grid.where) for cells in (grid.column(0), targets))
    listing = Listing(nodes, next(ends), next(ends), grid.where, directed=kind.startswith("*arcs"))
    if not kind.endswith("list"):
        cells = grid.column(2)  # A word here starts the drawing options, as in "1 2 c Blue".
        absent = pc.match_substring_regex(cells, "^([a-zA-Z]{1,2}[12]?|fos|lphi)?$")
        absent = pc.and_not(absent, pc.equal(cells, "NA"))
        if not pc.all(absent).as_py():
            listing.columns["weight"] = lambda: pc.if_else(absent, "1", cells)
    return listing


def _joined(nodes: list[str], parts: list[Listing]) -> Listing:
    """Put the sections together. Beside arcs, an edge runs both ways."""
    sizes = [len(part.sources) for part in parts]
    starts = np.cumsum([0, *sizes])

    def where(edge: int) -> str:
        at = int(np.searchsorted(starts, edge, "right")) - 1
        return parts[at].where(edge - starts[at])

    def weights(part: Listing) -> pa.Array:
        found = part.columns["weight"]() if part.columns else pa.repeat("1", len(part.sources))
        return found.cast(pa.string())

    sources = np.concatenate([np.empty(0, np.int32), *(part.sources for part in parts)])
    targets = np.concatenate([np.empty(0, np.int32), *(part.targets for part in parts)])
    listing = Listing(nodes, sources, targets, where, directed=any(p.directed for p in parts))
    listing.symmetry_decides = all(part.symmetry_decides for part in parts)
    if listing.directed:
        listing.mutual = np.repeat([not part.directed for part in parts], sizes)
    if any(part.columns for part in parts):
        listing.columns["weight"] = lambda: pa.concat_arrays(list(map(weights, parts)))
        listing.weight = "weight"
    return listing
