"""Where to draw nodes: by shortest paths in a small graph, and by forces in a large one."""

from dataclasses import dataclass, field

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph
from scipy.spatial import KDTree

from rolescope.analysis.maps.emphasis import CANVAS, diameters
from rolescope.analysis.summary import hops
from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.structure import clustering

MAX_DRAWN_NODES = 20_000
MAX_DRAWN_EDGES = 200_000
NEIGHBOURHOOD = 250
MAX_BY_PATHS = 150
PIVOTS = 20
MAX_AROUND = 20


@dataclass(frozen=True)
class Layout:
    """The drawn rows of a graph, their places, and their edges as positions in ``rows``.

    ``kind`` says how the places were chosen, and ``about`` what a reader must know of them.
    ``relations`` holds the edges again by relation, each as a graph on the drawn nodes.
    """

    rows: Ints
    points: Floats
    sources: Ints
    targets: Ints
    weights: Floats | None = None
    kind: str = "links"
    about: str = ""
    relations: dict[str, Graph] = field(default_factory=dict)


def drawable(graph: Graph) -> bool:
    """Whether the whole graph is small enough to draw."""
    return len(graph) <= MAX_DRAWN_NODES and graph.edge_count <= MAX_DRAWN_EDGES


def neighbourhood(graph: Graph, row: int, size: int = NEIGHBOURHOOD) -> Ints:
    """Return ``row`` and the nodes nearest to it, ``size`` in all, ignoring direction."""
    order = csgraph.breadth_first_order(graph.skeleton, row, return_predecessors=False)
    return order[:size].astype(np.int64)


def lay_out(graph: Graph, rows: Ints | None = None) -> Layout:
    """Lay out the graph, or the part that ``rows`` induce. The same graph gives the same picture.

    Classical MDS of path lengths gives a start. Stress majorisation refines it up to 150 nodes, and
    :mod:`rolescope.analysis.maps.forces` beyond. Last, markers that would overlap are moved apart.
    """
    part = graph if rows is None else graph.subgraph(rows)
    rng, small = np.random.default_rng(0), len(part) <= MAX_BY_PATHS
    pivots = rng.permutation(len(part))[: None if small else PIVOTS]
    apart = csgraph.dijkstra(_lengths(part) if small else part.skeleton, indices=pivots).T
    reachable = np.isfinite(apart)
    apart[~reachable] = 0.6 * apart[reachable].max() + 2
    places = _pivot_mds(apart) + 0.3 * rng.standard_normal(2 * len(part)).view(complex)
    if small:
        places = _relax(places, pivots, apart)
    else:
        from rolescope.analysis.maps.forces import settle  # Small graphs need not wait for Numba.

        rounds = 25 if len(part) < 3_000 else 15
        places = settle(places.view(float).reshape(-1, 2), part.skeleton, rounds) @ [1, 1j]
    places -= places.mean()
    places *= np.exp(-0.5j * np.angle((places**2).sum()))  # The long side lies flat.
    rows = graph.rows(None) if rows is None else rows
    points = np.column_stack([places.real, places.imag])
    return Layout(rows, separate(points, diameters(graph.degrees[rows])), *part.edges())


def surroundings(graph: Graph, row: int, steps: int = 2) -> Layout:
    """Lay out ``row`` and the nodes within ``steps`` of it, or the nearest 20 of those."""
    rows = neighbourhood(graph, row, MAX_AROUND)
    return lay_out(graph, rows[hops(graph.skeleton[rows][:, rows], 0) <= steps])


def separate(points: Floats, sizes: Floats) -> Floats:
    """Move markers of these diameters in pixels a little, so that fewer overlap."""
    radii = (sizes / 2 + 0.7) * np.ptp(points, axis=0).max() / (0.9 * CANVAS)
    points, nodes = points.copy(), np.arange(len(points))
    for _ in range(min(30, 80_000 // len(points))):
        others = KDTree(points).query(points, np.arange(1, min(7, len(points)) + 1))[1]
        gaps = points[:, None] - points[others]
        lengths = np.hypot(gaps[..., 0], gaps[..., 1]) + 1e-12
        excess = np.maximum(radii[:, None] + radii[others] - lengths, 0) * (
            others != nodes[:, None]
        )
        if not excess.any():
            break
        shares = radii[others] / (radii[:, None] + radii[others])  # The smaller one gives way.
        points += 0.8 * (gaps * (shares * excess / lengths)[..., None]).sum(axis=1)
    return points


def _lengths(graph: Graph) -> sparse.csr_array:
    """Return edge lengths: longer among hubs and triangles, which gives cliques and cores room."""
    links = graph.skeleton.copy()
    ends = np.array(links.nonzero())
    links.data = np.diff(links.indptr)[ends].prod(axis=0) ** 0.22
    links.data *= 1 + clustering(graph)[ends].min(axis=0)
    return links


def _pivot_mds(apart: Floats) -> np.ndarray:
    """Return places as complex numbers."""
    squares = apart**2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    leading = np.linalg.eigh(squares.T @ squares)[1][:, ::-1][:, :2]
    places = squares @ leading @ np.array([1, 1j])[: leading.shape[1]]
    return places * apart.mean() / (1.5 * np.abs(places).mean() or 1)


def _relax(places: np.ndarray, pivots: Ints, apart: Floats) -> np.ndarray:
    """Move each place toward where its distance to each pivot would put it, again and again."""
    places, apart = places.astype(np.complex64), apart.astype(np.float32)
    weights = np.divide(1, apart**2, out=np.zeros_like(apart), where=apart > 0)
    reach, total = weights * apart, weights.sum(axis=1) + 1e-6
    for _ in range(300):
        gaps = places[:, None] - places[pivots]
        pull = weights @ places[pivots] + (gaps * (reach / (np.abs(gaps) + 1e-9))).sum(axis=1)
        places += 0.9 * ((pull + 1e-6 * places) / total - places)
    return places.astype(complex)
