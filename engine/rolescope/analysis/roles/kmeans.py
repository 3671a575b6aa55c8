"""Deterministic k-means on a few thousand weighted points."""

import numpy as np

from rolescope.core.arrays import Floats, Ints

MOST_STEPS = 12


def grow(points: Floats, weights: Floats, found: list[Ints], most: int) -> list[Ints]:
    """Extend the labels for 1, 2, ... clusters to ``most``, splitting one cluster at a time."""
    found = found[:] or [np.zeros(len(points), np.int64)]
    while len(found) < most and len(side := _best_cut(points, weights, found[-1])):
        labels = found[-1].copy()
        labels[side] = len(found)
        found.append(_settle(points, weights, labels))
    return found


def squared_error(points: Floats, weights: Floats, labels: Ints) -> float:
    """Return the weighted sum of squared distances from the points to their clusters' centres."""
    gaps = points - _centres(points, weights, labels)[labels]
    return float(weights @ np.einsum("ij,ij->i", gaps, gaps))


def _centres(points: Floats, weights: Floats, labels: Ints) -> Floats:
    members = np.zeros((labels.max() + 1, len(labels)))
    members[labels, np.arange(len(labels))] = weights
    return members @ points / np.bincount(labels, weights)[:, None]


def _settle(points: Floats, weights: Floats, labels: Ints) -> Ints:
    """Run Lloyd's iteration from these labels, never emptying a cluster."""
    for _ in range(MOST_STEPS):
        centres = _centres(points, weights, labels)
        scores = points @ centres.T
        scores -= (centres**2).sum(axis=1) / 2
        moved = scores.argmax(axis=1)
        if (moved == labels).all() or not np.bincount(moved, minlength=len(centres)).all():
            break
        labels = moved
    return labels


def _best_cut(points: Floats, weights: Floats, labels: Ints) -> Ints:
    """Return one side of the cut, across a cluster's main axis, that saves the most error."""
    gaps, sizes = points - _centres(points, weights, labels)[labels], np.bincount(labels, weights)
    weighted = (gaps * np.sqrt(weights)[:, None])[np.argsort(labels, kind="stable")]
    clusters = np.split(weighted, np.cumsum(np.bincount(labels))[:-1])
    axes = np.linalg.eigh([rows.T @ rows for rows in clusters])[1][:, :, -1]
    position = np.einsum("ij,ij->i", gaps, axes[labels])
    order = np.lexsort([position, labels])
    own = labels[order]
    cuts = np.flatnonzero((np.diff(own) == 0) & (np.diff(position[order]) > 0))
    if not len(cuts):
        return cuts
    # Each cluster's positions sum to 0, so one running sum serves them all.
    moment = np.cumsum((weights * position)[order])[cuts]
    beyond = np.cumsum(sizes)[own[cuts]] - np.cumsum(weights[order])[cuts]
    best = cuts[np.argmax(moment**2 * (1 / beyond + 1 / (sizes[own[cuts]] - beyond)))]
    return order[np.searchsorted(own, own[best]) : best + 1]
