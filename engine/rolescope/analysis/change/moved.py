"""The traits that moved, in words."""

from typing import Any

import numpy as np
import pandas as pd

from rolescope.analysis.change.noise import Noise, trait_shifts
from rolescope.analysis.roles.naming import figure
from rolescope.core.arrays import Bools, Floats

Figures = dict[Any, float]
MOST = 3
FOLLOWERS = ("brokerage", "core", "steps from core", "triangles", "largest neighbour")
"""Traits that follow the degree, and so are not named beside it."""
LENIENCY = 1.5
"""Once a node is known to have changed, this much less evidence will do to name its size."""


def describe_moves(
    before: pd.DataFrame, after: pd.DataFrame, noise: Noise, sizes: dict[str, Floats], chosen: Bools
) -> list[tuple[str, str]]:
    """Return each chosen node's trend, and the traits that moved, from two tables of traits.

    ``sizes`` holds the shifts of the degree and of any strength, which are named first. Other
    traits follow, the most familiar first, if they moved past noise; failing all, the nearest.
    The trend is ``rose`` or ``fell`` if a size did so against the other nodes' and the figures do
    not say the opposite. Otherwise it is ``shifted``.
    """
    shifts = {
        trait: trait_shifts(before[trait].to_numpy(), after[trait].to_numpy(), noise)
        * (before[trait] != after[trait]).to_numpy()
        for trait in before
    }
    for trait, counted in sizes.items():
        plainer = (trait == "degree") & (np.abs(shifts[trait]) > LENIENCY * np.abs(counted))
        shifts[trait] = np.where(plainer, shifts[trait], LENIENCY * counted)
    tables = (table[chosen].to_dict("records") for table in (before, after, pd.DataFrame(shifts)))
    return [_describe(old, new, own, list(sizes)) for old, new, own in zip(*tables, strict=True)]


def _describe(old: Figures, new: Figures, shifts: Figures, sizes: list[str]) -> tuple[str, str]:
    nearest = max(shifts, key=lambda trait: abs(shifts[trait]))
    moved = [trait for trait in shifts if abs(shifts[trait]) > 1] or [nearest]
    moved = [trait for trait in moved if not ("degree" in moved and trait in FOLLOWERS)]
    moved.sort(key=lambda trait: trait not in sizes)

    def words(trait: str) -> str:
        text = f"{trait} {figure(old[trait])} → {figure(new[trait])}"
        agreement = shifts[trait] * (new[trait] - old[trait])
        if agreement > 0 and (trait not in sizes or abs(new[trait] - old[trait]) > old[trait] / 4):
            return text
        others = "fell" if shifts[trait] > 0 else "rose"
        return f"{text} while most {others}{' further' if agreement < 0 else ''}"

    signs = {np.sign(shifts[trait]) for trait in moved if trait in sizes}
    signs |= {np.sign(new[trait] - old[trait]) for trait in moved if trait in sizes} - {0}
    trend = "rose" if signs == {1} else "fell" if signs == {-1} else "shifted"
    return trend, ", ".join(map(words, moved[:MOST]))
