"""Guimerà and Amaral's plane: a node's standing in its group against its reach beyond it."""

import numpy as np
import pandas as pd
from scipy import sparse

from rolescope.core.arrays import Floats, Ints

HUB = 2.5
"""The within-group degree from which a node is a hub of its group."""
SMALLEST_WITH_HUB = 8
"""In a group of n nodes, none can be more than sqrt(n - 1) standard deviations above the mean."""

REGIONS = pd.DataFrame(
    [
        ("ultra-peripheral", False, 0.0, 0.05, "nearly all its ties stay in one group"),
        ("peripheral", False, 0.05, 0.62, "most of its ties stay in one or two groups"),
        ("connector", False, 0.62, 0.8, "its ties spread over several groups"),
        ("kinless", False, 0.8, 1.0, "its ties spread evenly over many groups"),
        ("provincial hub", True, 0.0, 0.3, "a hub of its own group only"),
        ("connector hub", True, 0.3, 0.75, "a hub of its group that reaches beyond it"),
        ("kinless hub", True, 0.75, 1.0, "a hub of its group whose ties spread over many"),
    ],
    columns=["name", "hub", "above", "up to", "meaning"],
).set_index("name")
"""The seven regions, with the participation that each spans."""


def within_degree(ties: sparse.csr_array, codes: Ints) -> Floats:
    """Return each node's ties to its own group, in standard deviations above the group's mean.

    ``ties`` has a row a node and a column a group. Where all members have as many, each gets 0.

    >>> within_degree(sparse.csr_array([[1.0, 0], [3, 5], [5, 0]]), np.array([0, 0, 1])).tolist()
    [-1.0, 1.0, 0.0]
    """
    own = pd.Series(ties[np.arange(len(codes)), codes])
    members = own.groupby(codes)
    mean, spread = members.transform("mean"), members.transform("std", ddof=0)
    return ((own - mean) / spread).where(spread > 1e-12 * mean, 0.0).to_numpy()


def participation(ties: sparse.csr_array) -> Floats:
    """Return the chance that two of a node's ties, drawn with replacement, reach different groups.

    >>> participation(sparse.csr_array([[2.0, 0], [1, 1], [0, 0]])).tolist()
    [0.0, 0.5, 0.0]
    """
    totals, shares = ties.sum(axis=1), ties.copy()
    shares.data /= np.repeat(totals, np.diff(ties.indptr))
    return np.where(totals > 0, 1 - shares.power(2).sum(axis=1), 0)


def region_names(within: Floats, spread: Floats) -> np.ndarray:
    """Return the name of the region for each within-group degree and participation.

    >>> region_names(np.array([0, 2.5, 3]), np.array([0.7, 0.3, 0.31])).tolist()
    ['connector', 'provincial hub', 'connector hub']
    """
    hubs, spread = within.round(12) >= HUB, spread.round(12)  # A border is often met exactly.
    fits = (hubs[:, None] == REGIONS["hub"].to_numpy()) & (
        spread[:, None] <= REGIONS["up to"].to_numpy()
    )
    return REGIONS.index.to_numpy()[fits.argmax(axis=1)]
