"""The one meaning of "identical": equal up to rounding noise, which must not split a role."""

import numpy as np

from rolescope.core.arrays import Floats, Ints

TOLERANCE = 1e-12
"""Relative difference below which two values, or two rows, count as equal."""


def identical_groups(values: Floats, sizes: Floats | None = None) -> tuple[Ints, Ints]:
    """Group identical rows. Return each row's group, and each group's first row, in rising order.

    Rows are sorted along three fixed directions in turn and split wherever neighbours differ by
    more than the tolerance. Unlike rounding, this has no boundary for equal rows to straddle.
    The tolerance is relative to each row's length, or to ``sizes``.

    >>> groups, first = identical_groups(np.array([[0.3, 1], [0.5, 1], [0.1 + 0.2, 1]]))
    >>> groups.tolist(), first.tolist()
    ([0, 1, 0], [0, 1])
    """
    directions = np.random.default_rng(0).uniform(-1, 1, (3, values.shape[1]))
    slack = TOLERANCE * (np.sqrt(np.einsum("ij,ij->i", values, values)) if sizes is None else sizes)
    positions = directions @ values.T
    order = np.argsort(positions[0])
    starts = np.ones(len(values), bool)
    starts[1:] = np.diff(positions[0][order]) > slack[order[1:]]
    for position in positions[1:]:
        if (~starts[1:] & (np.abs(np.diff(position[order])) > slack[order[1:]])).any():
            order = order[np.lexsort((position[order], np.cumsum(starts)))]
            starts[1:] |= np.diff(position[order]) > slack[order[1:]]
    leaders = np.empty(len(values), np.int64)
    leaders[order] = np.minimum.reduceat(order, np.flatnonzero(starts))[np.cumsum(starts) - 1]
    leads = leaders == np.arange(len(values))
    return (np.cumsum(leads) - 1)[leaders], np.flatnonzero(leads)


def snap(values: Floats) -> Floats:
    """Return a copy in which identical rows are equal to the last bit."""
    groups, first = identical_groups(values)
    return values[first[groups]]
