"""Node attributes from a second table, joined by name."""

import io
from dataclasses import replace
from typing import Any

import pandas as pd

from rolescope.graph import Graph


def join_attributes(graph: Graph, source: Any, *, name: str | None = None) -> Graph:
    """Return ``graph`` with the table's columns as attributes."""
    stream = io.BytesIO(source) if isinstance(source, bytes) else source
    table = pd.read_csv(stream, sep=r"\s+", names=["node", "label"], dtype=str, index_col=0)
    found = table.reindex([str(node) for node in graph.nodes]).reset_index(drop=True)
    return replace(graph, attributes=found.apply(pd.to_numeric))
