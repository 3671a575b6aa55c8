"""A layered drawing, in which edges run downward as far as the graph allows."""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph, linalg

from rolescope.analysis.maps.layout import clear_edges, separate
from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.errors import InputError

FEWEST_LAYERS = 7
ASPECT = 0.8


def layers(graph: Graph) -> Ints:
    """Return each node's layer, from 0 at the top. Every edge that is on no cycle runs down.

    Layers are rounded trophic levels (MacKay, Johnson and Sansom, 2020), which make each edge as
    nearly one step long as can be. Where cycles draw the levels together, they are stretched.

    >>> layers(Graph.from_edges("abcd", [0, 1, 0, 2], [1, 2, 2, 3], directed=True)).tolist()
    [0, 1, 2, 3]
    """
    sources, targets, _ = graph.edges()
    links = sparse.csr_array((np.ones(len(sources)), (sources, targets)), shape=[len(graph)] * 2)
    laplacian = csgraph.laplacian(links + links.T)
    levels = linalg.cg(laplacian, links.sum(axis=0) - links.sum(axis=1), rtol=1e-6)[0]
    tops = np.full(graph.components.max() + 1, np.inf)
    np.minimum.at(tops, graph.components, levels)
    levels -= tops[graph.components]
    cycles = csgraph.connected_components(links, connection="strong")[1]
    free = cycles[sources] != cycles[targets]
    if (~free & (sources != targets)).any() and levels.max() > 1e-3:
        levels *= max(1, (FEWEST_LAYERS - 1) / levels.max())
    found, sources, targets = np.round(levels).astype(np.int64), sources[free], targets[free]
    while (late := found[targets] <= found[sources]).any():
        np.maximum.at(found, targets[late], found[sources[late]] + 1)
    return np.unique(found, return_inverse=True)[1]


def in_layers(graph: Graph, sizes: Floats) -> Floats:
    """Place the nodes of a directed graph, with these diameters, by their :func:`layers`.

    Within a layer, nodes are sorted by where their neighbours lie. A full layer takes more lines.
    """
    if not graph.directed:
        raise InputError("Layers follow the direction of edges. Read the graph as directed.")
    layer = layers(graph)
    counts = np.bincount(layer)
    across = np.random.default_rng(0).random(len(graph))
    neighbours = np.diff(graph.skeleton.indptr)
    for _ in range(30):
        wishes = (graph.skeleton @ across + 0.3 * across) / (neighbours + 0.3)
        places = _places(layer, wishes)
        across = (places + 0.5) / counts[layer]
    lines = np.ceil(counts / (1.7 * np.sqrt(len(graph)) + 4))
    tops = np.cumsum(lines + lines.mean() + 1) - lines
    down = tops[layer] + places % lines[layer]
    widths = (counts / counts.max()) ** 0.3
    points = np.column_stack([(across - 0.5) * widths[layer], -ASPECT * down / (np.ptp(down) or 1)])
    points = separate(points, sizes)
    points[:, 0] = clear_edges(points, sizes, *graph.edges()[:2])[:, 0]  # Each keeps its layer.
    return points


def _places(layer: Ints, wishes: Floats) -> Ints:
    """Return each node's place in its layer, from 0, in the order of its wish."""
    order = np.lexsort((wishes, layer))
    places = np.empty(len(layer), np.int64)
    places[order] = np.arange(len(layer)) - np.searchsorted(layer[order], layer[order])
    return places
