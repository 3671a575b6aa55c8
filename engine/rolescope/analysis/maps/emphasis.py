"""What a picture of nodes stresses: how large each is, which are named, what an axis means."""

import numpy as np
import pandas as pd

from rolescope.core.arrays import Floats, Ints

CANVAS = 480
"""The width in pixels of the plot for which sizes are given."""
LARGEST = 28
LEAST_CORRELATION = 0.35
SIDES = [
    ("top center", (0, 1.5)),
    ("bottom center", (0, -1.5)),
    ("middle right", (1.15, 0)),
    ("middle left", (-1.15, 0)),
]
"""Where a name can stand, and its centre's offset in halves of its width and height."""


def marker_size(count: int) -> float:
    """Return a diameter in pixels at which this many markers stay apart."""
    return float(np.clip(125 / np.sqrt(count + 30), 2, 18))


def diameters(values: np.ndarray) -> Floats:
    """Return diameters in pixels whose areas follow the values, down to the least that shows.

    >>> diameters(np.array([1, 4, 4])).round(1).tolist()
    [11.7, 20.8, 20.8]
    """
    areas = np.nan_to_num(np.asarray(values, np.float64), posinf=0, neginf=0)
    areas -= areas.min(initial=0)
    usual = marker_size(len(areas))
    if not areas.any():
        return np.full(len(areas), usual)
    unit = min(usual / np.sqrt(areas.mean()), LARGEST / np.sqrt(areas.max()))
    return np.maximum(unit * np.sqrt(areas), max(0.65 * usual, min(3.2, usual)))


def naming_ranks(
    values: np.ndarray, degrees: Ints, classes: Ints, counts: Ints | None = None
) -> Ints:
    """Rank markers for naming, from 0 for the last.

    First come the eight of highest value, then the highest of each class, then the three that stand
    for the most nodes by ``counts``, and then the rest by value. Degrees break ties.

    >>> naming_ranks(np.ones(11), np.arange(11), np.array([1, *[0] * 10])).tolist()
    [2, 0, 1, 3, 4, 5, 6, 7, 8, 9, 10]
    """
    order = np.lexsort((-degrees, -np.asarray(values, np.float64)))
    tiers = np.zeros(len(order), np.int64)
    if counts is not None:
        fullest = np.argsort(-counts, kind="stable")[:3]
        tiers[fullest] = counts[fullest] > 1
    tiers[order[np.unique(classes[order], return_index=True)[1]]] = 2
    tiers[order[:8]] = 3
    ranks = np.empty(len(order), np.int64)
    ranks[order[np.argsort(-tiers[order], kind="stable")]] = np.arange(len(order))[::-1]
    return ranks


def traits_along(points: Floats, traits: pd.DataFrame, rows: Ints) -> list[tuple[str, str]]:
    """Return, for each axis, the trait that grows most surely toward its low end and its high end.

    That is by rank correlation, on at most 2,000 of the points. A trait names one end only, that
    which it fits best. Where none that is left reaches 0.35, the name is empty. ``traits`` has a
    row for each node of the graph, and ``points`` for ``rows``.

    >>> traits = pd.DataFrame({"degree": [3, 2, 1], "core": [1, 1, 1]})
    >>> traits_along(np.array([[0.0], [1], [5]]), traits, np.arange(3))
    [('degree', '')]
    """
    some = np.arange(0, len(rows), -(-len(rows) // 2_000))
    numbers = traits.iloc[rows[some]].select_dtypes("number")
    ranks = [table.rank().to_numpy() for table in (pd.DataFrame(points[some]), numbers)]
    centred = [np.nan_to_num(each - (len(some) + 1) / 2) for each in ranks]
    places, values = (each / np.maximum(np.linalg.norm(each, axis=0), 1e-9) for each in centred)
    along = places.T @ values
    ends = np.stack([-along, along], axis=1).reshape(2 * len(along), -1)
    names = [""] * len(ends)
    while (best := ends.max(initial=0)) >= LEAST_CORRELATION:
        end = ends.max(axis=1).argmax()
        # Among traits nearly tied for the lead, the first is the most familiar.
        trait = (ends[end] >= max(best - 0.05, LEAST_CORRELATION)).argmax()
        names[end], ends[end], ends[:, trait] = str(numbers.columns[trait]), 0, 0
    return list(zip(names[::2], names[1::2], strict=True))


def median_ranks(traits: pd.DataFrame, medians: pd.DataFrame) -> pd.DataFrame:
    """Return the share of all nodes below each role's median of each trait, ties counting half."""

    def share(column: pd.Series) -> Floats:
        values = np.sort(traits[column.name])
        twice = np.searchsorted(values, column, "left") + np.searchsorted(values, column, "right")
        return twice / 2 / len(values)

    return medians.apply(share).where(medians.notna())


def edge_widths(weights: Floats) -> Floats:
    """Return line widths from 1 to 5, in halves, that grow with the root of the weight.

    >>> edge_widths(np.array([1.0, 1, 4, 100])).tolist()
    [1.0, 1.0, 1.5, 4.5]
    """
    roots = np.sqrt(weights / weights.max(initial=1e-300))
    return np.round(2 + 8 * (roots - roots.min(initial=1))) / 2


def first_names(points: Floats, ranks: Ints, lengths: Ints, barred: Floats) -> dict[int, str]:
    """Return up to 40 points of highest rank, each with a side where its name finds room.

    Names, this many letters long, keep off each other and the ``barred`` points. Points are in
    shares of the width and height of a plot, whose unknown size is taken to be small.
    """
    pixels = np.array([0.8 * CANVAS, 0.6 * CANVAS])
    centres, halves, shown = barred * pixels, np.zeros_like(barred), dict[int, str]()
    for point in np.argsort(-ranks)[:400]:
        half = np.array([3.5 * lengths[point] + 2, 7])
        for side, way in SIDES[: None if len(barred) else 1]:
            centre = points[point] * pixels + way * half
            if lengths[point] and (np.abs(centres - centre) > halves + half).any(axis=1).all():
                centres, halves = np.vstack([centres, centre]), np.vstack([halves, half])
                shown[point] = side
                break
        if len(shown) == 40:
            break
    return shown
