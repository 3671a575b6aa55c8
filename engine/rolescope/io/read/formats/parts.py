"""Files in several parts: choosing one of their graphs, or joining their lists of edges."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from rolescope.core.limits import MAX_RELATIONS, check_limit
from rolescope.core.notes import merge_notes
from rolescope.core.wording import option, quote, some
from rolescope.errors import ColumnError, InputError
from rolescope.io.read.listing import Listing

RELATION = "relation"


class PartError(ColumnError):
    """A file holds several graphs. Their names take the place of ``columns``."""

    def __str__(self) -> str:
        return self.problem


def choose_part(names: Sequence[str], part: str | None) -> int:
    """Return the place of the graph that ``part`` names or numbers from 1. Of several, ask."""
    names = [name or str(number) for number, name in enumerate(names, 1)]
    if len(names) == 1 and part is None:
        return 0
    numbers = [str(number) for number in range(1, len(names) + 1)]
    for spellings in (names, [name.casefold() for name in names], numbers) if part else ():
        for wanted in (str(part), str(part).casefold()):
            if wanted in spellings:
                return spellings.index(wanted)
    if len(names) == 1:
        raise InputError(f"The file holds one graph, and no part {quote(part)}. Leave that out.")
    problem = (
        f"The file holds {len(names):,} graphs: {some(names, 12)}. "
        f"To choose one by its name or its number from 1, use {option(part=...)}. "
        f"To read them as relations among the same nodes, use {option(relation=RELATION)}."
    )
    raise PartError(problem, names, {} if part else {"part": names[0]})


def as_relations(names: list[str], read: Callable[[str], Listing]) -> Listing:
    """Return a file's graphs as relations of these names. ``read`` gives the graph of a name."""
    check_limit("The number of graphs", len(names), MAX_RELATIONS, f"Use {option(part=...)}.")
    keys = names if len(set(names)) == len(names) else map(str, range(1, len(names) + 1))
    parts = {key: read(key) for key in keys}
    first = parts[next(iter(parts))]
    for name, part in parts.items():
        if set(part.nodes) != set(first.nodes):
            problem = (
                f"The graph {quote(name)} has other nodes than the first, so it is no relation."
            )
            raise InputError(f"{problem} Choose one graph with {option(part=...)}.")
        part.columns[RELATION] = partial(pa.repeat, name, len(part.sources))
    listing = united(list(parts.values()))
    return replace(listing, relation=RELATION, relations=list(parts), attributes=first.attributes)


def united(parts: list[Listing]) -> Listing:
    """Return the edges of several listings, in which nodes of equal name are one node."""
    names = pd.Index([node for part in parts for node in part.nodes], tupleize_cols=False)
    codes, nodes = names.factorize()
    renumbered, tables = [], []
    for part in parts:
        rows, codes = np.split(codes, [len(part.nodes)])
        renumbered.append(replace(part, sources=rows[part.sources], targets=rows[part.targets]))
        tables.append(part.attributes.set_axis(rows[: len(part.attributes)]))
    listing = joined(nodes.tolist(), renumbered)
    listing.attributes = pd.concat(tables).groupby(level=0).last().reindex(range(len(nodes)))
    listing.relations = list(dict.fromkeys(name for part in parts for name in part.relations))
    return replace(listing, notes=merge_notes(*(part.notes for part in parts)))


def joined(nodes: list[Any], parts: list[Listing]) -> Listing:
    """Return the edges of listings that number the same nodes, with null for an absent column.

    Beside a directed part, the edges of the others run both ways.
    """
    sizes = [len(part.sources) for part in parts]
    starts = np.cumsum([0, *sizes])

    def where(edge: int) -> str:
        at = int(np.searchsorted(starts, edge, "right")) - 1
        return parts[at].where(edge - starts[at])

    def column(name: str) -> pa.Array:
        pieces = [
            part.columns[name]() if name in part.columns else pa.nulls(size)
            for part, size in zip(parts, sizes, strict=True)
        ]
        return pa.concat_arrays([piece.cast(pa.string()) for piece in pieces])

    sources = np.concatenate([np.empty(0, np.int32), *(part.sources for part in parts)])
    targets = np.concatenate([np.empty(0, np.int32), *(part.targets for part in parts)])
    listing = Listing(nodes, sources, targets, where)
    listing.columns = {name: partial(column, name) for part in parts for name in part.columns}
    listing.weight = next((part.weight for part in parts if part.weight), None)
    listing.symmetry_decides = all(part.symmetry_decides for part in parts)
    listing.decimal_comma = any(part.decimal_comma for part in parts)
    if declared := [part.directed for part in parts if part.directed is not None]:
        listing.directed = any(declared)
    if listing.directed:
        mutual = [part.directed is False if part.mutual is None else part.mutual for part in parts]
        listing.mutual = np.concatenate(list(map(np.broadcast_to, mutual, sizes)))
    return listing
