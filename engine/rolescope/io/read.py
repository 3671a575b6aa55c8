"""The one way in for a graph, shared by the library, the command line and the app."""

import io
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rolescope.graph import Graph
from rolescope.io.attributes import join_attributes
from rolescope.io.convert import as_graph


@dataclass(frozen=True)
class Preview:
    """A first look at a file."""

    format: str
    rows: pd.DataFrame
    columns: list[str]


def preview(
    source: Any,
    *,
    name: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
) -> Preview:
    """Return the first rows as read."""
    rows = _table(source).head(8)
    return Preview("edge list", rows, list(rows.columns))


def _table(source: Any) -> pd.DataFrame:
    stream = io.BytesIO(source) if isinstance(source, bytes) else source
    zipped = isinstance(source, bytes) and source[:2] == b"\x1f\x8b"
    table = pd.read_csv(
        stream, sep=r"\s+", header=None, dtype=str, compression="gzip" if zipped else "infer"
    )
    return table.rename(columns=lambda number: f"column {number + 1}")


def read_graph(
    source: Any,
    *,
    name: str | None = None,
    directed: bool | None = None,
    weight: str | None = "auto",
    separator: str | None = None,
    header: bool | None = None,
    columns: tuple[str, str] | None = None,
    self_loops: bool = True,
    largest_component: bool = False,
    attributes: Any = None,
) -> Graph:
    """Read a graph."""
    if not (isinstance(source, (str, Path, bytes)) or hasattr(source, "read")):
        return as_graph(source)
    codes, names = pd.factorize(_table(source).iloc[:, :2].to_numpy().ravel())
    ends = codes.reshape(-1, 2)
    if not self_loops:
        ends = ends[ends[:, 0] != ends[:, 1]]
    graph = Graph.from_edges(names, ends[:, 0], ends[:, 1], directed=bool(directed))
    if largest_component:
        graph = replace(graph.subgraph(np.flatnonzero(graph.components == 0)))
    return graph if attributes is None else join_attributes(graph, attributes)
