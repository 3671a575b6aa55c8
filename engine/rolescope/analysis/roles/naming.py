"""Names and descriptions of roles, and of single nodes."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, product
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolescope.analysis.roles.members import Members, ranks
from rolescope.analysis.roles.nouns import NOUNS, shares_true
from rolescope.analysis.roles.population import node_modes
from rolescope.analysis.roles.traits import Trait, node_traits, traits_of
from rolescope.core import wording
from rolescope.core.arrays import Ints
from rolescope.core.graph import Graph
from rolescope.core.limits import check_number
from rolescope.core.structure import influence, isolated
from rolescope.errors import InputError

MAX_NAME = 120
MAX_ADJECTIVES = 2
MAX_PHRASES = 3
CLEAR = 0.85
"""How often a member of one role must exceed a member of another for an adjective to say so."""
OUTER = 0.25
"""The share of the nodes at each end of a trait, of which its phrases are said."""
_LETTERS = [*ascii_uppercase, *map("".join, product("AB", ascii_uppercase))]


def name_roles(members: Members, modes: Sequence[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return each role's name, no two alike, and the noun in it.

    A role takes the first of the :data:`.NOUNS` that fits it. Namesakes get adjectives for the
    traits that part them or, if none does, letters.

    Args:
        members: A sample of the roles, each of which has members.
        modes: Each role's mode, which is empty unless the network has two.
    """
    modes = [*modes, ""][: members.roles.max() + 1]
    shares = shares_true(members)
    nouns = [
        next(noun for noun, own in NOUNS.items() if shares[noun][role] >= own.share)
        for role in range(len(modes))
    ]
    names = dict.fromkeys(range(len(modes)), "")
    for mode, noun in dict.fromkeys(zip(modes, nouns, strict=True)):
        namesakes = [role for role in names if (modes[role], nouns[role]) == (mode, noun)]
        for role, words in _told_apart(members, namesakes, noun, ()).items():
            names[role] = f"{mode[:30]}: " * bool(mode) + words
    return tuple(names.values()), tuple(nouns)


class _Tiers(NamedTuple):
    """Roles in groups from low to high on a trait, and how clear the least clear step is."""

    groups: list[list[int]]
    adjectives: tuple[str, ...]
    clarity: float


def _told_apart(
    members: Members, roles: list[int], noun: str, said: tuple[str, ...]
) -> dict[int, str]:
    """Return a name for each of some namesakes, which already have the adjectives ``said``."""
    name = " ".join([*said[::-1], noun])
    if len(roles) == 1:
        return {roles[0]: name}
    traits = [trait for trait in members.traits.values() if trait.adjectives]
    options = [_tiers(members, roles, trait, noun) for trait in traits]
    options = [own for own in options if len(own.groups) > 1 and not {*own.adjectives} & {*said}]
    if not options or len(said) == MAX_ADJECTIVES:
        return {role: f"{name} {letter}" for role, letter in zip(roles, _LETTERS, strict=False)}
    best = max(options, key=lambda own: (min(own.clarity, CLEAR), len(own.groups)))
    result: dict[int, str] = {}
    for group, adjective in zip(best.groups, best.adjectives, strict=True):
        result |= _told_apart(members, group, noun, (*said, adjective))
    return result


def _tiers(members: Members, roles: list[int], trait: Trait, noun: str) -> _Tiers:
    """Cut the roles at the clear steps in a trait or, with none, at the clearest that there is."""
    words = (trait.name in ("degree", "strength") and NOUNS[noun].sizes) or trait.adjectives
    single = np.minimum(members.values[trait.name], 1e38).astype(np.float32)
    values = {role: np.sort(single[members.roles == role]) for role in roles}
    order = sorted(roles, key=lambda role: np.median(values[role]))
    steps = np.array([_chance_above(values[low], values[high]) for low, high in pairwise(order)])
    cuts = np.argsort(-steps, kind="stable")[: len(words) - 1]
    cuts = np.sort(cuts[steps[cuts] >= max(min(CLEAR, steps.max()), 0.6)])
    groups = [group.tolist() for group in np.split(np.array(order), cuts + 1)]
    used = {2: [1, 3], 3: [1, 2, 3], 4: [0, 1, 3, 4]}.get(len(groups), range(5))
    adjectives = tuple(words[at] for at in used) if len(words) == 5 else words
    return _Tiers(groups, adjectives, steps[cuts].min(initial=1))


def _chance_above(low: np.ndarray, high: np.ndarray) -> float:
    """Return how often a value of ``high`` exceeds one of the sorted ``low``. Ties count half."""
    return (low.searchsorted(high, "left") + low.searchsorted(high, "right")).mean() / 2 / len(low)


def _worded(traits: dict[str, Trait]) -> list[Trait]:
    """Return the traits that have phrases. One by direction or relation replaces the whole."""
    worded = [trait for trait in traits.values() if trait.phrases]
    if "in-degree" in traits:
        worded = [trait for trait in worded if not trait.name.startswith("degree")]
    if by_relation := [trait for trait in worded if trait.relation]:
        return by_relation + [trait for trait in worded if not trait.by_relation]
    return worded


def describe_roles(members: Members, nouns: Sequence[str]) -> list[str]:
    """Return what each role's noun means, and the traits in which its median is at either end.

    A noun that was learnt on another graph is explained only if it holds here.
    """
    shares, worded = shares_true(members), _worded(members.traits)
    medians = {trait.name: members.medians(members.rank(trait.name)) for trait in worded}
    result = []
    for role, noun in enumerate(nouns):
        if role not in members.roles:
            result.append("no nodes in this graph")
            continue
        holds = noun in NOUNS and shares[noun][role] >= NOUNS[noun].share
        leads = [
            (medians[trait.name][role] - 0.5, trait) for trait in worded * (noun != "isolated")
        ]
        leads.sort(key=lambda pair: -round(abs(pair[0]), 1))
        phrases = [own.phrases[int(lead > 0)] for lead, own in leads if abs(lead) >= 0.5 - OUTER]
        parts = [NOUNS[noun].meaning if holds else "", ", ".join(phrases[:MAX_PHRASES])]
        result.append("; ".join(filter(None, parts)) or "near the middle in every trait")
    return result


def describe_nodes(graph: Graph, rows: Ints) -> pd.Index:
    """Return, for each of these nodes, the traits in which it is at either end of its mode."""
    table, worded = node_traits(graph), _worded(traits_of(graph))
    modes = np.where(isolated(graph), -1, node_modes(graph)[0])
    texts: list[list[str]] = [[]]
    which = np.zeros(len(rows), np.int64)
    for trait in worded:
        ends = np.zeros(len(graph), np.int64)
        for mode in range(modes.max() + 1):
            own = modes == mode
            rank = ranks(table[trait.name].to_numpy()[own], influence(graph)[own])
            ends[own] = (rank <= OUTER) + 2 * (rank >= 1 - OUTER)
        which, kinds = pd.factorize(3 * which + ends[rows])
        words = [[], *([phrase] for phrase in trait.phrases)]
        texts = [(texts[kind // 3] + words[kind % 3])[:MAX_PHRASES] for kind in kinds]
    said = [", ".join(own) or "near the middle in every trait" for own in texts]
    return pd.Index([*said, NOUNS["isolated"].meaning]).take(np.where(modes[rows] < 0, -1, which))


def with_names(names: Sequence[str], changes: Mapping[int, str]) -> tuple[str, ...]:
    """Return the names with some replaced. Roles count from 1, and no two may share a name."""
    if not isinstance(changes, Mapping):
        raise InputError('Give the new names by role number, as in {1: "leader"}.')
    result = list(names)
    for role, name in changes.items():
        check_number("The role to rename", role, 1, len(names), whole=True)
        if not (isinstance(name, str) and 0 < len(name.strip()) <= MAX_NAME):
            raise InputError(
                f"{wording.quote(name)} cannot name role {role}. Give 1 to {MAX_NAME} characters."
            )
        result[role - 1] = name.strip()
    for role, name in enumerate(result):
        if (first := result.index(name)) < role:
            raise InputError(
                f"Roles {first + 1} and {role + 1} would both be named {wording.quote(name)}. "
                "Give each a name of its own."
            )
    return tuple(result)


def range_text(low: float, high: float) -> str:
    """Return a range in words, or one figure if its ends read alike."""
    return " to ".join(dict.fromkeys([figure(low), figure(high)]))


def figure(value: float) -> str:
    """Return a trait's value to two or three significant digits.

    >>> figure(1303), figure(12.34), figure(1 / 3)
    ('1,303', '12.3', '0.33')
    """
    return f"{value:,.0f}" if 99.5 <= value < 1e9 else f"{value:.{2 if abs(value) < 1 else 3}g}"
