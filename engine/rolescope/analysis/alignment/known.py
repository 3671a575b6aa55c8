"""Pairs that are known before the alignment starts."""

from collections.abc import Hashable, Iterable, Mapping
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd

from rolescope.core.arrays import Ints
from rolescope.core.graph import Graph
from rolescope.core.wording import quote
from rolescope.errors import InputError
from rolescope.io.read.graphs import read_graph
from rolescope.io.read.source import is_file

KnownPairs = Any
"""A dict or Series from a node of A to its partner, a list of pairs, a table, or a table's file."""


def known_rows(a: Graph, b: Graph, known: KnownPairs) -> tuple[Ints, Ints]:
    """Return the rows in ``a`` and in ``b`` of the known pairs, each pair once."""
    finders = _rows_by_name(a), _rows_by_name(b)
    pairs = _read(known, *finders) if is_file(known) else _listed(known)
    rows = np.zeros((len(pairs), 2), np.int64)
    for side, (graph, finder) in enumerate(zip((a, b), finders, strict=True)):
        for at, pair in enumerate(pairs):
            if pair[side] not in finder:
                raise InputError(
                    f"A known pair names {quote(pair[side])}, which is not in graph {'AB'[side]}. "
                    f"Its names look like {quote(graph.nodes[0])}. Put graph A's node first."
                )
            rows[at, side] = finder[pair[side]]
    rows = np.unique(rows, axis=0)
    for side, graph in enumerate((a, b)):
        if (uses := np.bincount(rows[:, side])).max(initial=0) > 1:
            raise InputError(
                f"{quote(graph.nodes[uses.argmax()])} of graph {'AB'[side]} is in "
                f"{uses.max()} known pairs. Give each node one partner."
            )
    return rows[:, 0], rows[:, 1]


def _rows_by_name(graph: Graph) -> dict[Hashable, int]:
    """Return each node's row by its name, and by that name as text, which is what a file holds."""
    rows = {name: row for row, name in enumerate(graph.nodes)}
    return {str(name): row for name, row in rows.items()} | rows


def _listed(known: KnownPairs) -> list[tuple[Hashable, ...]]:
    if isinstance(known, pd.DataFrame):
        known = known.iloc[:, :2].itertuples(index=False)
    elif isinstance(known, Mapping | pd.Series):
        known = known.items()
    pairs = list(known) if isinstance(known, Iterable) else [] if known is None else [known]
    if not all(isinstance(pair, tuple | list | np.ndarray) and len(pair) == 2 for pair in pairs):
        raise InputError('Give the known pairs as in {"a1": "b1"} or [("a1", "b1")], or as a file.')
    return list(map(tuple, pairs))


def _read(
    source: Any, in_a: Mapping[Hashable, int], in_b: Mapping[Hashable, int]
) -> list[tuple[Hashable, ...]]:
    """Return a table's first two columns. The first row may be its header."""
    table = read_graph(
        source, format="edge list", directed=True, header=False, columns=(1, 2), weight=None
    )
    starts, ends, _ = table.edges()
    pairs: list[tuple[Hashable, ...]] = list(
        zip(table.index[starts], table.index[ends], strict=True)
    )
    names = [name for name in (*in_a, *in_b) if isinstance(name, str)]
    return pairs[1:] if pairs and _is_header([*map(str, pairs[0])], names) else pairs


def _is_header(cells: list[str], names: list[str]) -> bool:
    """Whether these are two different words unlike any node's name, so no pair that is mistyped."""
    words = len(set(cells)) == 2 and all(any(map(str.isalpha, cell)) for cell in cells)
    return words and not any(get_close_matches(cell, names, 1, cutoff=0.85) for cell in cells)
