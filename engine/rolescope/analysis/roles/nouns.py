"""The nouns by which roles are named, each with its meaning and the test that makes it true.

A node's *size* is its rank by degree, or in a weighted graph the mean of that and its rank by
strength. Ranks and medians are within the node's mode, and leave out isolated nodes.
"""

from typing import NamedTuple

import numpy as np

from rolescope.analysis.roles.members import Members
from rolescope.core.arrays import Bools

FACT, MOST = 0.8, 0.5
RINGS = ("outermost", "outer", "middle", "inner", "innermost")


class Noun(NamedTuple):
    """A word of the vocabulary.

    Attributes:
        meaning: What it says of a role's members.
        share: The share of them that it must be true of.
        sizes: What tells namesakes apart by size, where the trait's own adjectives would mislead.
        covers: A trait that the meaning already speaks of, so that no phrase may contradict it.
    """

    meaning: str
    share: float = MOST
    sizes: tuple[str, ...] = ()
    covers: str = ""


NOUNS = {
    "isolated": Noun("no ties to other nodes", FACT),
    "hub": Noun("at least twice as many neighbours as the median node", covers="degree"),
    "core": Noun("the largest nodes of the graph", sizes=RINGS),
    "source": Noun("only sends", FACT),
    "sink": Noun("only receives", FACT),
    "leaf": Noun("a single neighbour", FACT),
    "sender": Noun("sends at least twice as many ties as it receives"),
    "receiver": Noun("receives at least twice as many ties as it sends"),
    "broker": Noun(
        "links nodes that lie in groups but are not linked to one another", covers="clustering"
    ),
    "chain link": Noun("two neighbours that are not linked", covers="clustering"),
    "satellite": Noun("attached to far larger nodes", covers="neighbour degree"),
    "clique member": Noun("nearly all its neighbours know one another", covers="clustering"),
    "relay": Noun("receives from some nodes and sends to others"),
    "group member": Noun(
        "its neighbours know one another far more often than by chance", covers="clustering"
    ),
    "connector": Noun("several neighbours that seldom know one another", covers="clustering"),
    "semi-core": Noun("larger than most nodes, but short of the largest", sizes=RINGS),
    "periphery": Noun("among the smallest nodes of the graph", sizes=RINGS),
    "fringe": Noun("at most two neighbours", FACT, RINGS),
    "semi-periphery": Noun("neither among the largest nodes nor among the smallest", sizes=RINGS),
    "rank and file": Noun("", 0),
}
"""In the order in which they are preferred. The last is for a role that no other fits, and so
claims nothing."""


def shares_true(members: Members) -> dict[str, np.ndarray]:
    """Return, by noun, the share of each role's members that it is true of."""
    sizes = np.maximum(np.bincount(members.roles), 1)
    return {
        noun: np.bincount(members.roles, true) / sizes for noun, true in true_of(members).items()
    }


def true_of(members: Members) -> dict[str, Bools]:
    """Return, by noun, the members that it is true of."""
    values, count = members.values, members.values["neighbours"]
    linked, around, theirs = values["clustering"], values["around"], values["neighbour degree"]
    usual, size = members.usual("neighbours"), members.rank("degree")
    if "strength" in values:
        size = (size + members.rank("strength")) / 2

    sent = values.get("out-degree", np.nan) / np.maximum(values["degree"], 1)
    hub = (count >= np.maximum(2 * usual, 3)) & (size >= 0.7)
    largest, core = _largest_roles(members, size)
    knit = np.maximum(around, members.usual("clustering"))
    broker = (count >= np.maximum(0.75 * usual, 3)) & (knit >= 0.08) & (2 * linked <= knit)
    clique = (linked >= 0.9) & (count > 2)
    tests = {
        "isolated": count == 0,
        "hub": hub & (largest | ~(clique | broker & (4 * linked <= knit))),
        "core": core & (not largest.any() or hub[largest].mean() < MOST),
        "source": sent == 1,
        "sink": sent == 0,
        "leaf": count == 1,
        "sender": sent >= 2 / 3,
        "receiver": sent <= 1 / 3,
        "broker": broker,
        "chain link": (count == 2) & (linked == 0) & (theirs < 2.5 * np.maximum(usual, 2)),
        "satellite": (theirs >= 2.5 * count) & (theirs >= 2 * usual),
        "clique member": clique & (values["density"] < 0.5),
        "relay": (sent > 0) & (sent < 1) & (values.get("reciprocity", 1) < 0.5),
        "group member": (count > 2) & (linked >= np.maximum(2 * values["density"], 0.1)),
        "connector": (count > 2) & (linked < 0.1) & (size >= 0.35),
        "semi-core": size >= 0.65,
        "periphery": size <= 0.35,
        "fringe": count <= 2,
        "semi-periphery": (size > 0.35) & (size < 0.65),
        "rank and file": count > 0,
    }
    return {noun: tests[noun] for noun in NOUNS}


def _largest_roles(members: Members, size: np.ndarray) -> tuple[Bools, Bools]:
    """Return the members of each mode's role of largest nodes, and those of its equals too.

    A mode whose roles are all of one size has neither.
    """
    medians, modes = members.medians(size), members.medians(members.values["mode"])
    large, largest, core = members.leads(size) >= 0.3, [], []
    for _, own in medians.groupby(modes):
        if large[own.idxmax()]:
            largest.append(own.idxmax())
            low = np.quantile(size[members.roles == largest[-1]], 0.25)
            core += list(own.index[(own >= low) & large[own.index]])
    return np.isin(members.roles, largest), np.isin(members.roles, core)
