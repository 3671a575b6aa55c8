"""A rule for each role: at most three thresholds on traits that pick out its members.

A rule is scored by F1, the harmonic mean of the share of the members that it picks and the share
of its picks that are members. The search keeps the best few rules of each length and extends them.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from rolescope.analysis.roles.members import Members
from rolescope.core.arrays import Bools, Floats

MOST_THRESHOLDS = 3
SHARES_CUT = np.array([0, 0.01, 0.025, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.45])
"""The thresholds that are tried leave out about these shares of a role's members."""
BEAM = 12
WORTHWHILE = 0.015
"""What a further threshold must add to F1."""
FAMILIARITY = 0.0005
"""What a trait loses for each place down the list, so that near ties go to the plainer one."""


class Threshold(NamedTuple):
    """A trait's value is ``at_least`` the limit, or else at most."""

    trait: str
    at_least: bool
    limit: float


class Rule(NamedTuple):
    """Thresholds that must all hold, and their F1 on the sample."""

    thresholds: tuple[Threshold, ...]
    score: float

    def __str__(self) -> str:
        parts = []
        for trait, at_least, limit in self.thresholds:
            name = trait if trait.isidentifier() else f"`{trait.replace('`', '``')}`"
            pinned = (trait, not at_least, limit) in self.thresholds
            parts.append(f"{name} {'==' if pinned else '>=' if at_least else '<='} {limit:.12g}")
        return " and ".join(dict.fromkeys(parts))

    def picks(self, traits: pd.DataFrame) -> Bools:
        """Return the rows that meet every threshold."""
        result = np.ones(len(traits), bool)
        for trait, at_least, limit in self.thresholds:
            values = traits[trait].to_numpy()
            result &= values >= limit if at_least else values <= limit
        return result


def find_rule(members: Members, role: int, enough: float = 1 - WORTHWHILE) -> Rule:
    """Return a role's best rule within its mode, or the first whose F1 is ``enough``."""
    own, modes = members.roles == role, members.values["mode"]
    rivals = np.isin(modes, modes[own]) | (members.values["neighbours"][own].max() == 0)
    names = list(members.traits)
    values = np.array([members.values[name][rivals] for name in names], np.float64)
    own, weights = own[rivals], members.weights[rivals].astype(np.float32)

    # An upper limit is a lower limit on the negative, so one search serves both.
    signed = np.vstack([values, -values])
    places = (SHARES_CUT * own.sum()).astype(int)
    limits = _rounded_down(np.sort(signed[:, own])[:, places])
    rows, columns = np.nonzero(np.diff(limits, prepend=-np.inf))
    limits = limits[rows, columns]
    passes = (signed[rows] >= limits[:, None]).astype(np.float32)
    handicaps = FAMILIARITY * (rows % len(names))

    chosen: list[list[int]] = [[]]
    held, best, best_score = weights[None], [0], -1.0
    for _ in range(MOST_THRESHOLDS):
        hits, picks = (held * own) @ passes.T, held @ passes.T
        scores = 2 * hits / (picks + weights[own].sum())
        favoured = scores.round(5) - handicaps - np.array([[handicaps[c].sum()] for c in chosen])
        # Each trait's best limit after each rule so far, so that the few that go on differ.
        order = np.argsort(-favoured, axis=None, kind="stable")
        before, added = np.divmod(order, len(limits))
        firsts = np.sort(np.unique(before * len(signed) + rows[added], return_index=True)[1])
        before, added = before[firsts[:BEAM]], added[firsts[:BEAM]]
        chosen = [[*chosen[old], new] for old, new in zip(before, added, strict=True)]
        held = held[before] * passes[added]
        if (score := float(scores[before[0], added[0]])) > best_score + WORTHWHILE:
            best, best_score = chosen[0], score
        if best_score >= enough:
            break
    thresholds = []
    for at in sorted(best, key=lambda at: (rows[at] % len(names), rows[at])):
        upper, trait = divmod(rows[at], len(names))
        limit = float(f"{-limits[at] if upper else limits[at]:.12g}") + 0.0
        thresholds.append(Threshold(names[trait], not upper, limit))
    return Rule(tuple(thresholds), best_score)


def _rounded_down(values: Floats) -> Floats:
    """Round down to two significant digits, or to a whole number below 1,000.

    >>> _rounded_down(np.array([0.2849, 137, -0.2849, 48_765, 0])).tolist()
    [0.28, 137.0, -0.29, 48000.0, 0.0]
    """
    values = values.clip(-1e300, 1e300)
    places = 1 - np.floor(np.log10(np.maximum(np.abs(values), 1e-300)))
    places[places == -1] = 0
    scale = 10 ** np.abs(places)
    with np.errstate(over="ignore"):
        return np.where(
            places >= 0, np.floor(values * scale + 1e-9) / scale, np.floor(values / scale) * scale
        )
