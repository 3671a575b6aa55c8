"""Showing more than can be drawn one by one: shared markers, even samples and densities."""

from typing import NamedTuple

import numpy as np

from rolescope.analysis.maps.projection import Projection
from rolescope.core.arrays import Bools, Floats, Ints

MAX_MARKERS = 20_000
MAX_CELLS = 6_000
MAX_CELLS_3D = 2_500
MOST_STRAYS = 20


class Scatter(NamedTuple):
    """Points that are no projection, and a number shared by those that are equal."""

    points: Floats
    groups: Ints


def thin(values: np.ndarray, most: int) -> np.ndarray:
    """Return at most this many of the values, evenly spread, both ends included."""
    return values[np.unique(np.linspace(0, len(values) - 1, most).round().astype(int))]


def is_crowded(projection: Projection | Scatter) -> bool:
    """Whether a map has too many distinct points for a marker each."""
    flat = projection.points.shape[1] == 2
    return bool(projection.groups.max() >= (MAX_MARKERS if flat else MAX_CELLS_3D))


def shared_markers(projection: Projection | Scatter) -> Ints:
    """Return which points share a marker: identical nodes or, on a crowded map, a grid cell."""
    if not is_crowded(projection):
        return projection.groups
    points = np.asfortranarray(projection.points)  # Far quicker to reduce by column.
    unit = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-300)
    flat = points.shape[1] == 2
    for cells in (240, 160, 110, 75) if flat else (75, 49, 25, 12):
        cell = (unit * cells).astype(np.int64) @ (cells + 1) ** np.arange(points.shape[1])
        occupied = np.bincount(cell) > 0
        if occupied.sum() <= (MAX_CELLS if flat else MAX_CELLS_3D):
            break
    return (np.cumsum(occupied) - 1)[cell]


def marker_groups(projection: Projection | Scatter, size: int, rows: Ints) -> Ints:
    """Return, for each of a graph's ``size`` rows, a number shared by the nodes of one marker."""
    groups = np.arange(size) + size
    groups[rows] = shared_markers(projection)
    return groups


def with_strays_near(points: Floats) -> tuple[Floats, list[tuple[int, float]]]:
    """Draw a few far points in toward the rest, so that they do not squash the map.

    Strays are among the outermost fortieth of the points, or the outermost 20. They keep
    their order. Also return each axis and value beyond which the map is no longer to scale.

    >>> near, breaks = with_strays_near(np.append(np.arange(40.0), 900)[:, None])
    >>> round(float(np.ptp(near))), len(breaks)
    (51, 1)
    """
    few, points, breaks = min(len(points) // 40, MOST_STRAYS), points.copy(), []
    for axis, values in enumerate(points.T):
        low, high = np.sort(values)[[few, -1 - few]]
        span = high - low
        for side, fence in ((-1, low - 0.2 * span), (1, high + 0.2 * span)):
            beyond = np.maximum(side * (values - fence), 0)
            if beyond.max() > 0.5 * span > 0:
                values -= side * (beyond - 0.12 * span * np.sqrt(beyond / beyond.max()))
                breaks.append((axis, float(fence)))
    return points, breaks


def leaders(groups: Ints, classes: Ints, picked: Bools, sizes: Ints, by_lot: bool) -> Ints:
    """Choose who stands for each group: a picked member, of its commonest class, the largest.

    ``by_lot`` draws the class in proportion to its members, so that one which is everywhere the
    second does not vanish from a map.
    """
    pairs = groups * (classes.max() + 1) + classes
    votes = np.bincount(pairs)
    if by_lot:
        votes = (votes / np.random.default_rng(0).exponential(size=len(votes))).argsort().argsort()
    scores = votes[pairs] + picked * (votes.max() + 1) + sizes / (2 * sizes.max())
    best = np.zeros(groups.max() + 1)
    np.maximum.at(best, groups, scores)
    winners = np.flatnonzero(scores == best[groups])[::-1]
    found = np.empty(len(best), np.int64)
    found[groups[winners]] = winners
    return found


def curve_density(heights: Floats, bins: int = 90) -> tuple[Floats, Ints]:
    """Return the edges of even bins of height, and how many curves cross each at each step."""
    steps = heights.shape[1]
    low, span = heights.min(), np.ptp(heights) or 1e-3
    cells = np.minimum((heights - low) * (bins / span), bins - 1).astype(np.int32)
    cells = cells * steps + np.arange(steps, dtype=np.int32)
    counts = np.bincount(cells.ravel(), minlength=bins * steps).reshape(bins, steps)
    return np.linspace(low, low + span, bins + 1), counts
