"""The summary metrics of the thesis's tables 3.1 and 5.1, in memory linear in the edges."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse import csgraph

from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.notes import with_notes
from rolescope.core.result import Result, as_frame
from rolescope.core.structure import clustering
from rolescope.io.convert import GraphLike, as_graph

EXACT_PATH_WORK = 500_000_000
"""Nodes times stored edges up to which path lengths are exact by default."""
SAMPLED_SOURCES = 256
LONG_PATH = 20
"""The diameter past which one search a source beats sweeping all edges for each level."""
QUICK_SWEEPS = 100_000_000
"""Edge visits that take less time than loading a compiled search."""


@dataclass(frozen=True, eq=False, repr=False)
class Summary(Result):
    """A graph's metrics. Its figure is the distribution of degrees."""

    drawn_by = "summary_figure"

    graph: Graph
    table: pd.DataFrame

    def __repr__(self) -> str:
        return f"Summary({self.graph!r})"


def hops(links: sparse.csr_array, sources: Ints | int) -> Floats:
    """Return the number of edges on a shortest path from each source to every node."""
    return csgraph.dijkstra(links, indices=sources, unweighted=True)


def _level_sizes(links: sparse.csr_array, sources: Ints) -> Iterator[int]:
    """Count the pairs 1, 2, ... hops apart, searching from 64 sources at once, one a bit."""
    frontier = np.zeros(links.shape[0], np.uint64)
    frontier[sources] = np.uint64(1) << np.arange(len(sources), dtype=np.uint64)
    seen = frontier.copy()
    while True:
        frontier = np.bitwise_or.reduceat(frontier.take(links.indices), links.indptr[:-1]) & ~seen
        if not frontier.any():
            return
        seen |= frontier
        yield int(np.bitwise_count(frontier).sum())


def _path_lengths(links: sparse.csr_array, exact: bool) -> tuple[int, float]:
    """Return a connected graph's diameter and mean path length, or a lower bound and estimate."""
    size = links.shape[0]
    if size == 1:
        return 0, 0.0
    diameter = int(hops(links, int(hops(links, 0).argmax())).max())
    sources = np.random.default_rng(0).permutation(size)[: size if exact else SAMPLED_SOURCES]
    if diameter > LONG_PATH and diameter * links.nnz * len(sources) / 64 > QUICK_SWEEPS:
        from rolescope.analysis.searches import pairs_by_distance

        counts = [np.trim_zeros(pairs_by_distance(links.indptr, links.indices, sources))[1:]]
    else:
        blocks = np.split(sources, range(64, len(sources), 64))
        counts = [np.array(list(_level_sizes(links, block))) for block in blocks]
    total = sum(int(pairs @ np.arange(1, len(pairs) + 1)) for pairs in counts)
    return max(diameter, *map(len, counts)), total / len(sources) / (size - 1)


def summarise(graph: GraphLike, *, exact: bool = False) -> pd.DataFrame:
    """Return a table of metrics, with the columns ``value`` and ``basis``.

    As in the thesis, a self-loop counts as an edge and adds 2 to a degree. Clustering, components
    and paths ignore direction and weights. On a large graph, unless ``exact`` is set, the diameter
    is a lower bound and the path length an estimate from sampled nodes, as ``basis`` then says.

    Args:
        graph: A graph, or anything that converts to one.
        exact: Search from every node, however long that takes.

    >>> import networkx as nx
    >>> float(summarise(nx.path_graph(4)).value["Diameter of largest component"])
    3.0
    """
    graph = as_graph(graph)
    largest = np.flatnonzero(graph.components == 0)
    links = graph.skeleton[largest][:, largest]
    exact = exact or len(largest) * links.nnz <= EXACT_PATH_WORK
    diameter, path_length = _path_lengths(links, exact)
    values = {
        "Nodes": len(graph),
        "Edges": graph.edge_count,
        "Minimum degree": graph.degrees.min(),
        "Maximum degree": graph.degrees.max(),
        "Average degree": graph.degrees.mean(),
        "Median degree": np.median(graph.degrees),
        "Average clustering coefficient": clustering(graph).mean(),
        "Connected components": graph.components.max() + 1,
        "Size of largest component": len(largest),
        "Diameter of largest component": diameter,
        "Average path length of largest component": path_length,
    }
    basis = ["exact"] * 9 + (["exact"] * 2 if exact else ["lower bound", "estimate"])
    index = pd.Index(list(values), name="metric")
    table = pd.DataFrame({"value": np.array(list(values.values())), "basis": basis}, index)
    return as_frame(Summary(graph, with_notes(table, graph.notes)))


def degree_distribution(graph: Graph) -> pd.DataFrame:
    """Return how many nodes have each degree that occurs."""
    degrees, counts = np.unique(graph.degrees, return_counts=True)
    table = pd.DataFrame({"nodes": counts}, pd.Index(degrees, name="degree"))
    return with_notes(table, graph.notes)
