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
MAX_CLEARED_PAIRS = 20_000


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
    :mod:`rolescope.analysis.maps.forces` beyond. Last, markers that would overlap are moved apart,
    and in a small graph off the edges that would pass behind them.
    """
    part = graph if rows is None else graph.subgraph(rows)
    places = _by_paths(part) if len(part) <= MAX_BY_PATHS else _by_forces(part)
    rows = graph.rows(None) if rows is None else rows
    points = np.column_stack([places.real, places.imag])
    sizes, edges = diameters(graph.degrees[rows]), part.edges()
    return Layout(rows, clear_edges(separate(points, sizes), sizes, *edges[:2]), *edges)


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


def clear_edges(points: Floats, sizes: Floats, sources: Ints, targets: Ints) -> Floats:
    """Move markers and other nodes' edges apart, if nodes times edges is at most 20,000."""
    if len(points) * len(sources) > MAX_CLEARED_PAIRS:
        return points
    places, nodes = points @ np.array([1, 1j]), np.arange(len(points))[:, None]
    foreign = (nodes != sources) & (nodes != targets) & (sources != targets)
    for _ in range(60):
        room = (sizes[:, None] / 2 + 3) * np.ptp(points, axis=0).max() / (0.9 * CANVAS)
        spans = places[targets] - places[sources] + 1e-12
        seen = (places[:, None] - places[sources]) / spans  # Along each edge, and to its side.
        excess = np.maximum(room / np.abs(spans) - np.abs(seen.imag), 0)
        excess *= foreign & (seen.real > 0) & (seen.real < 1)
        if excess.max(initial=0) < 0.005:
            break
        pushes = 0.3j * spans * excess * np.where(seen.imag < 0, -1, 1)
        places += pushes.sum(axis=1)
        np.subtract.at(places, sources, (pushes * (1 - seen.real)).sum(axis=0))
        np.subtract.at(places, targets, (pushes * seen.real).sum(axis=0))
        points = np.column_stack([places.real, places.imag])
    return separate(points, sizes)


def _by_paths(graph: Graph) -> np.ndarray:
    """Return places as complex numbers, each component laid out on its own."""
    apart = csgraph.dijkstra(_lengths(graph))
    parts = [np.flatnonzero(graph.components == at) for at in range(graph.components.max() + 1)]
    places = 0.3 * np.random.default_rng(0).standard_normal(2 * len(graph)).view(complex)
    for rows in parts:
        places[rows] += _pivot_mds(apart[np.ix_(rows, rows)])
    places = _relax(places, apart)
    shelved = _shelved([_lying_flat(places[rows]) for rows in parts])
    places[np.concatenate(parts)] = np.concatenate(shelved)
    return places - places.mean()


def _by_forces(graph: Graph) -> np.ndarray:
    """Return places as complex numbers, started from the paths to a few pivots."""
    from rolescope.analysis.maps.forces import settle  # Small graphs need not wait for Numba.

    rng = np.random.default_rng(0)
    apart = csgraph.dijkstra(graph.skeleton, indices=rng.permutation(len(graph))[:PIVOTS]).T
    reachable = np.isfinite(apart)
    apart[~reachable] = 0.6 * apart[reachable].max() + 2
    places = _pivot_mds(apart) + 0.3 * rng.standard_normal(2 * len(graph)).view(complex)
    rounds = 25 if len(graph) < 3_000 else 15
    return _lying_flat(settle(places.view(float).reshape(-1, 2), graph.skeleton, rounds) @ [1, 1j])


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


def _relax(places: np.ndarray, apart: Floats) -> np.ndarray:
    """Move each place toward where its distance to each other would put it, again and again."""
    places, apart = places.astype(np.complex64), np.nan_to_num(apart, posinf=0).astype(np.float32)
    weights = np.divide(1, apart**2, out=np.zeros_like(apart), where=apart > 0)
    reach, total = weights * apart, weights.sum(axis=1) + 1e-6
    for _ in range(300):
        gaps = places[:, None] - places
        pull = weights @ places + (gaps * (reach / (np.abs(gaps) + 1e-9))).sum(axis=1)
        places += 0.9 * ((pull + 1e-6 * places) / total - places)
    return places.astype(complex)


def _lying_flat(places: np.ndarray) -> np.ndarray:
    """Centre the places, and turn their long side level."""
    places = places - places.mean()
    return places * np.exp(-0.5j * np.angle((places**2).sum()))


def _shelved(parts: list[np.ndarray], gap: float = 2.5) -> list[np.ndarray]:
    """Set pictures side by side, in as many lines as make the whole a little wider than high."""
    boxes = np.array([(np.ptp(part.real), np.ptp(part.imag)) for part in parts]) + gap
    width = max(boxes[:, 0].max(), 1.4 * np.sqrt(boxes.prod(axis=1).sum()))
    shelved, left, top, bottom = [], 0.0, 0.0, 0.0
    for part, (wide, high) in zip(parts, boxes, strict=True):
        if left + wide > width:
            left, top = 0.0, bottom
        shelved.append(part + complex(left - part.real.min(), top - part.imag.max()))
        left, bottom = left + wide, min(bottom, top - high)
    return shelved
