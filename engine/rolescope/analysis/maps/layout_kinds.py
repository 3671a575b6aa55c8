"""Which picture suits a graph: its nodes' own places, its matrix, or a layout by its links."""

from dataclasses import replace

import numpy as np
import pandas as pd

from rolescope.analysis.maps.emphasis import diameters
from rolescope.analysis.maps.layers import in_layers
from rolescope.analysis.maps.layout import Layout, lay_out
from rolescope.core.arrays import Floats, Ints
from rolescope.core.caching import once_per_graph
from rolescope.core.graph import Graph
from rolescope.core.wording import count
from rolescope.errors import InputError

LAYOUTS = {
    "places": "At their own places",
    "matrix": "As a matrix",
    "links": "By their links",
    "layers": "In layers, edges running down",
}
LONGITUDES, LATITUDES = ("longitude", "lon", "long", "lng"), ("latitude", "lat")
LEAST_PLACED = 0.8
MAX_MATRIX_NODES = 1_300
DENSE_PAIRS, DENSE_SHARE = 2_000, 0.25


def layout_kinds(graph: Graph) -> list[str]:
    """Return the :data:`LAYOUTS` that a graph allows, the best suited first.

    That is the matrix where over 2,000 pairs of nodes, and a quarter of all, are linked. Otherwise
    it is the nodes' own places, if four in five have one.
    """
    pairs = graph.skeleton.nnz / 2
    dense = pairs > max(DENSE_PAIRS, DENSE_SHARE * len(graph) * (len(graph) - 1) / 2)
    kinds = ["matrix"] * dense + ["places"] * (own_places(graph) is not None) + ["links"]
    others = ["layers"] * graph.directed + ["matrix"] * (len(graph) <= MAX_MATRIX_NODES)
    return list(dict.fromkeys(kinds + others))


def lay_out_as(graph: Graph, kind: str, rows: Ints | None = None) -> Layout:
    """Lay out the graph, or the part that ``rows`` induce, in one of the :data:`LAYOUTS`.

    A matrix has no places until its nodes are ordered, which its figure does.
    """
    if kind != "layers" and kind not in layout_kinds(graph):
        allowed = ", ".join(layout_kinds(graph))
        raise InputError(f"This graph has no layout {kind!r}. Choose from: {allowed}.")
    part = graph if rows is None else graph.subgraph(rows)
    if kind == "links":
        return replace(lay_out(graph, rows), relations=part.relations)
    rows = graph.rows(None) if rows is None else rows
    points, about = np.zeros((len(rows), 2)), ""
    if kind == "layers":
        points = in_layers(part, diameters(graph.degrees[rows]))
        sources, targets, _ = part.edges()
        down = points[targets, 1] < points[sources, 1]
        about = f"{down.mean():.0%} of the edges run down." if len(down) else ""
    elif kind == "matrix":
        way = "from its row's node to its column's" if graph.directed else "between two nodes"
        darker = ", stronger if heavier" * (graph.weighted and not graph.several_relations)
        about = f"Rows and columns are the nodes, by colour. A cell is an edge {way}{darker}."
    elif own := own_places(graph):
        points, lost = own[0][rows], np.isnan(own[0][rows, 0])
        (left, low), (right, high) = np.nanmin(own[0], axis=0), np.nanmax(own[0], axis=0)
        points[lost, 0] = np.linspace(left, right, lost.sum() + 2)[1:-1]
        points[lost, 1] = low - 0.05 * max(right - left, high - low)
        below = f" The bottom line holds {count(lost.sum(), 'node')} with no place."
        about = f"Nodes lie at their {own[1]}." + below * bool(lost.any())
    return Layout(rows, points, *part.edges(), kind, about, part.relations)


@once_per_graph
def own_places(graph: Graph) -> tuple[Floats, str] | None:
    """Return the nodes' own places, NaN where they have none, and the attributes that give them.

    Longitude is cut at its widest gap, so that the Pacific can lie in the middle, and is shrunk to
    the scale of latitude at the nodes' median.
    """
    columns = {str(name).strip().lower(): name for name in graph.attributes}
    globe = [
        [columns[name] for name in names if name in columns] for names in (LONGITUDES, LATITUDES)
    ]
    names = [each[0] for each in globe] if all(globe) else [columns.get("x"), columns.get("y")]
    if None in names:
        return None
    numbers = graph.attributes[names].apply(pd.to_numeric, errors="coerce")
    points = numbers.to_numpy(np.float64, na_value=np.nan, copy=True)
    placed = (np.abs(points) <= ([360, 90] if all(globe) else 1e30)).all(axis=1)
    if placed.mean() < LEAST_PLACED or not np.ptp(points[placed], axis=0).any():
        return None
    points[~placed] = np.nan
    if all(globe):
        around = np.sort(points[placed, 0] % 360)
        west = around[np.diff(around, prepend=around[-1] - 360).argmax()]
        points[:, 0] = (points[:, 0] % 360 - west) % 360
        points[:, 0] *= np.cos(np.radians(np.median(points[placed, 1])))
    points -= np.nanmin(points, axis=0)  # Figures keep seven digits, which a street map needs.
    return points, " and ".join(map(str, names))
