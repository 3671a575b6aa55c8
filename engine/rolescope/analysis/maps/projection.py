"""From an embedding to a map in two or three dimensions."""

from dataclasses import dataclass, field, replace
from functools import reduce

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from rolescope.core.arrays import Floats, Ints
from rolescope.core.blas import one_blas_thread
from rolescope.core.graph import Graph
from rolescope.core.limits import check_choice, check_number
from rolescope.core.notes import notes_of, with_notes
from rolescope.core.result import Result
from rolescope.core.ties import identical_groups
from rolescope.core.wording import count
from rolescope.errors import InputError
from rolescope.methods.embedding import Embedding
from rolescope.ppr.stages import Basis

PROJECTIONS = {"pca": "PCA", "classical-mds": "Classical MDS", "metric-mds": "Metric MDS"}
MAX_EXACT_MDS = 1_200
LANDMARKS = 200
BLOCK = 2_048
"""How many rows are centred at a time, which spares a copy of them all."""


@dataclass(frozen=True, eq=False, repr=False)
class Projection(Result):
    """A map, and how faithful it is.

    Attributes:
        points: One row a node.
        groups: Equal for nodes with identical embeddings.
        explained: The share of the variance along each principal axis.
        stress: ``sqrt(Σ (map distance - true distance)² / Σ true distance²)`` over distinct points.
        landmarks: How many points stood for the rest in stress and in metric MDS; 0 if all did.
        centre: The mean of the rows.
        axes: ``(embedding - centre) @ axes`` places new rows on the PCA map.
        names: The names of the nodes, or their row numbers if the embedding had none.
        basis: Whether the embedding was exact, estimated or sampled.
        notes: The embedding's notes.
        graph: The graph that was embedded, unless the embedding was a bare table.
    """

    drawn_by = "map_figure"

    kind: str
    points: Floats
    groups: Ints
    explained: Floats
    stress: float
    landmarks: int
    centre: Floats
    axes: Floats
    names: pd.Index | None = None
    basis: Basis = "exact"
    notes: list[str] = field(default_factory=list)
    graph: Graph | None = None

    def __repr__(self) -> str:
        nodes, dimensions = self.points.shape
        about = f"{count(nodes, 'node')}, {self.kind} in {dimensions}-D, stress {self.stress:.3f}"
        return f"Projection({about}, {self.basis})"

    @property
    def table(self) -> pd.DataFrame:
        """The points as columns ``x``, ``y`` and perhaps ``z``, indexed by node name."""
        columns = list("xyz"[: self.points.shape[1]])
        return with_notes(pd.DataFrame(self.points, self.names, columns), self.notes)


def project(
    embedding: Result | ArrayLike,
    kind: str = "pca",
    dimensions: int = 2,
    *,
    like: Floats | None = None,
) -> Projection:
    """Map the rows of an embedding by one of :data:`PROJECTIONS`.

    Classical MDS of Euclidean distances is PCA, so both come from one decomposition and no
    distance matrix. Metric MDS starts there and lowers the stress by SMACOF.

    Args:
        embedding: A table with one row a node, such as :func:`rolescope.embed` gives, or roles.
        kind: ``pca``, ``classical-mds`` or ``metric-mds``.
        dimensions: 2 or 3.
        like: The points of an earlier map, whose orientation is kept. Otherwise each axis points
            toward its longer tail.

    >>> project([[0, 0, 0], [0, 0, 0], [3, 4, 0]]).points[:, 0].round(2).tolist()
    [-1.67, -1.67, 3.33]
    """
    check_choice("projection", kind, PROJECTIONS)
    check_number("The number of dimensions", dimensions, 2, 3, whole=True)
    graph = getattr(getattr(embedding, "result", embedding), "graph", None)
    if isinstance(embedding, Result):
        own = getattr(embedding, "embedding", embedding)
        if not isinstance(own, Embedding):
            raise InputError(f"A {type(own).__name__} has no map. Give an embedding or roles.")
        values, names, basis, notes = own.coordinates, own.names, own.basis, own.notes
    else:
        values = np.asarray(embedding, np.float64)
        names = embedding.index if isinstance(embedding, pd.DataFrame) else None
        basis, notes = getattr(embedding, "attrs", {}).get("basis", "exact"), notes_of(embedding)
    if values.ndim != 2 or not values.size or not np.isfinite(values).all():
        raise InputError("An embedding is a table of finite numbers with one row a node.")
    with one_blas_thread():
        found = _project(values, kind, dimensions, like)
    return replace(found, names=names, basis=basis, notes=notes, graph=graph)


def _project(values: Floats, kind: str, dimensions: int, like: Floats | None) -> Projection:
    groups, first = identical_groups(values)
    centre = values.mean(axis=0)
    axes, explained = _principal_axes(values, centre, first, np.bincount(groups), dimensions)
    points = (axes.T @ values.T)[:, first].T - centre @ axes
    signs = _signs(points[groups], like)
    points, axes = points * signs, axes * signs
    chosen = np.arange(len(first)) if len(first) <= MAX_EXACT_MDS else _landmarks(points)
    fixed = values[first[chosen]] - centre
    wanted = _distances(fixed, fixed)
    if kind == "metric-mds" and len(first) > dimensions + 1:
        anchors = _smacof(wanted, points[chosen])
        if len(chosen) < len(first):
            points = _place(values[first] - centre, points, fixed, anchors)
        points[chosen] = anchors
    misfit = np.linalg.norm(cdist(points[chosen], points[chosen]) - wanted)
    stress = float(misfit / (np.linalg.norm(wanted) or 1))
    landmarks = len(chosen) if len(chosen) < len(first) else 0
    return Projection(kind, points[groups], groups, explained, stress, landmarks, centre, axes)


def _principal_axes(
    values: Floats, centre: Floats, first: Ints, counts: Ints, dimensions: int
) -> tuple[Floats, Floats]:
    """Return axes and shares of variance. Axes that hold only rounding noise are zero."""
    axes, explained = np.zeros((len(centre), dimensions)), np.zeros(dimensions)
    if wide := len(centre) > len(first):
        weighted = (values[first] - centre) * np.sqrt(counts)[:, None]
        products = weighted @ weighted.T
    else:
        blocks = (values[start : start + BLOCK] - centre for start in range(0, len(values), BLOCK))
        products = reduce(np.add, (block.T @ block for block in blocks))
    variances, vectors = np.linalg.eigh(products)
    variances, vectors = variances[::-1], vectors[:, ::-1]
    real = min(dimensions, len(first) - 1, int((variances > 1e-14 * variances[0]).sum()))
    vectors = vectors[:, :real]
    axes[:, :real] = weighted.T @ vectors / np.sqrt(variances[:real]) if wide else vectors
    explained[:real] = variances[:real] / variances.sum()
    return axes, explained


def _signs(points: Floats, like: Floats | None) -> Floats:
    lean = (points * points * points).sum(axis=0)
    if like is not None and len(like) == len(points):
        for axis in range(min(like.shape[1], points.shape[1])):
            lean[axis] = points[:, axis] @ like[:, axis] or lean[axis]
    return np.where(lean < 0, -1.0, 1.0)


def _distances(a: Floats, b: Floats) -> Floats:
    squares = (a * a).sum(axis=1)[:, None] + (b * b).sum(axis=1) - 2 * a @ b.T
    return np.sqrt(np.maximum(squares, 0, out=squares), out=squares)


def _landmarks(points: Floats) -> Ints:
    """Take points at even ranks along the first axis, both ends included."""
    return np.argsort(points[:, 0])[np.linspace(0, len(points) - 1, LANDMARKS).astype(np.int64)]


def _guttman(wanted: Floats, points: Floats, anchors: Floats) -> Floats:
    """Move each point to the mean of where its distance to each anchor would put it."""
    ratio = cdist(points, anchors)
    np.divide(wanted, ratio, out=ratio, where=ratio > 0)
    pulls = points * ratio.sum(axis=1, keepdims=True) - ratio @ anchors
    return anchors.mean(axis=0) + pulls / len(anchors)


def _smacof(wanted: Floats, points: Floats) -> Floats:
    """Repeat the Guttman transform, with momentum, until the points rest."""
    previous = points
    for _ in range(100):
        ahead = points + 0.7 * (points - previous)
        previous, points = points, _guttman(wanted, ahead, ahead)
        if np.linalg.norm(points - previous) < 2e-4 * np.linalg.norm(points):
            break
    return points


def _place(distinct: Floats, points: Floats, landmarks: Floats, anchors: Floats) -> Floats:
    """Fit every point to the mapped landmarks alone, which takes linear time and memory."""
    placed = points.copy()
    for start in range(0, len(points), 500):
        rows = slice(start, start + 500)
        wanted = _distances(distinct[rows], landmarks)
        for _ in range(8):
            placed[rows] = _guttman(wanted, placed[rows], anchors)
    return placed
