"""The distributions behind the mirror test and the consistency test, as tables of curves."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from rolescope.analysis.experiments.consistency import Comparison, Consistency
from rolescope.analysis.experiments.mirror import MirrorResult
from rolescope.core.arrays import Floats
from rolescope.core.notes import with_notes


def ccdf(values: Floats, grid: Floats) -> Floats:
    """Return the share of ``values`` at or above each point of ``grid``.

    >>> ccdf(np.array([1.0, 2, 2, 4]), np.array([0, 2, 3])).tolist()
    [1.0, 0.75, 0.25]
    """
    return 1 - np.searchsorted(np.sort(values), grid) / len(values)


def mirror_ccdfs(result: MirrorResult, points: int = 160) -> pd.DataFrame:
    """Return, for each level and kind of pair, the mean CCDF and its range over the draws.

    ``removal`` is the share of edges asked for, and ``really_removed`` the share that went.
    """
    distances = np.concatenate([[draw.mirror, draw.random] for draw in result], axis=None)
    positive = distances[distances > 0] if distances.any() else np.ones(1)
    grid = np.geomspace(np.quantile(positive, 0.005) / 2, positive.max() * 1.2, points)
    tables = []
    for level, removed in result.table["really_removed"].items():
        for pairs in ("mirror", "random"):
            shares = [ccdf(getattr(d, pairs), grid) for d in result if d.level == level]
            table = {"removal": level, "really_removed": removed, "pairs": pairs, "distance": grid}
            table |= {"share": np.mean(shares, axis=0)}
            table |= {"low": np.min(shares, axis=0), "high": np.max(shares, axis=0)}
            tables.append(pd.DataFrame(table))
    return with_notes(pd.concat(tables, ignore_index=True), result.notes)


def consistency_ccdfs(
    comparisons: Iterable[Comparison], measure: str, points: int = 201
) -> pd.DataFrame:
    """Return the CCDF of one measure for each comparison, on one grid a method."""
    comparisons, tables = Consistency(comparisons), []
    for method in dict.fromkeys(found.method for found in comparisons):
        own = {c.share: c.values[measure].to_numpy() for c in comparisons if c.method == method}
        values = np.concatenate(list(own.values()))
        low, high = min(values.min(), 0), values.max()
        margin = (high - low or 1) / 50
        grid = np.r_[low - margin, np.linspace(low, high, points), high + 1e-9, high + margin]
        for share, kept in own.items():
            columns = {"method": method, "share": share, "value": grid, "ccdf": ccdf(kept, grid)}
            tables.append(pd.DataFrame(columns))
    return with_notes(pd.concat(tables, ignore_index=True), comparisons.notes)
