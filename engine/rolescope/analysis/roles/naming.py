"""Names and descriptions of roles, and of single nodes."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, product
from string import ascii_uppercase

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
MAX_PHRASES = 3
FAINT, CLEAR = 0.7, 0.85
"""How often a member of a role must exceed another node for an adjective or a phrase to say so, and
from where on the plainest trait is preferred to the clearest."""
RUNGS = {3: (1, 2, 3), 4: (0, 1, 3, 4), 5: range(5)}
STANDS_OUT = 0.65
"""The lead from which a trait's phrase is said of a role. See :meth:`.Members.leads`."""
OUTER = 0.25
"""The share of the nodes at each end of a trait, of which its phrases are said singly."""
_LETTERS = [*ascii_uppercase, *map("".join, product("AB", ascii_uppercase))]


def name_roles(members: Members, modes: Sequence[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return each role's name, no two alike, and the noun in it.

    A role takes the first of the :data:`.NOUNS` that fits it. Namesakes get an adjective for a
    trait that parts them or, if none does, letters.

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
        adjectives = _adjectives(members, namesakes, noun)
        left = [role for role in namesakes if role not in adjectives]
        words = {role: f"{adjective} {noun}" for role, adjective in adjectives.items()}
        words |= {role: f"{noun} {letter}" for role, letter in zip(left, _LETTERS, strict=False)}
        words |= {left[0]: noun} if len(left) == 1 else {}
        names |= {role: f"{mode[:30]}: " * bool(mode) + text for role, text in words.items()}
    return tuple(names.values()), tuple(nouns)


def _adjectives(members: Members, roles: list[int], noun: str) -> dict[int, str]:
    """Return a different adjective for each of some namesakes that a trait sets apart.

    If one trait puts them all in order, its words serve. Otherwise the role that stands out most
    clearly takes one word, and the rest are compared without it.
    """
    ladders, values = {}, {}
    result: dict[int, str] = {}
    for name, trait in members.traits.items():
        if words := (name in ("degree", "strength") and NOUNS[noun].sizes) or trait.adjectives:
            single = np.minimum(members.values[name], 1e38).astype(np.float32)
            ladders[name] = words
            values[name] = {role: np.sort(single[members.roles == role]) for role in roles}
    while len(left := [role for role in roles if role not in result]) > 1:
        options: list[tuple[float, dict[int, str]]] = []
        for name, words in ladders.items():
            own = values[name]
            order = sorted(left, key=lambda role: np.median(own[role]))
            steps = [_chance_above(own[low], own[high]) for low, high in pairwise(order)]
            low, high = words if len(words) == 2 else words[1::2]
            if len(left) <= len(words):
                rungs = [words[at] for at in RUNGS[len(left)]] if len(left) > 2 else [low, high]
                options.append((min(steps), dict(zip(order, rungs, strict=True))))
            options += [(steps[-1], {order[-1]: high}), (steps[0], {order[0]: low})]
        usable = [
            (min(clarity, CLEAR), len(said), said)
            for clarity, said in options
            if clarity >= FAINT and not set(said.values()) & set(result.values())
        ]
        if not usable:
            break
        result |= max(usable, key=lambda option: option[:2])[2]
    return result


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


def _standing(members: Members, trait: Trait) -> pd.Series:
    """Return each role's lead in a trait, or 0 where its members as a whole do not bear it out.

    A median alone misleads where many nodes tie, or where members lie at both ends.
    """
    rank = members.rank(trait.name)
    leads = members.leads(rank)
    above = members.chances(rank)[leads.index]
    return leads.where(np.where(leads > 0, above, 1 - above) >= FAINT, 0)


def describe_roles(members: Members, nouns: Sequence[str]) -> list[str]:
    """Return what each role's noun means, and the traits in which its median is at either end.

    A noun that was learnt on another graph is explained only if it holds here.
    """
    shares, worded = shares_true(members), _worded(members.traits)
    standing = {trait.name: _standing(members, trait) for trait in worded}
    result = []
    for role, noun in enumerate(nouns):
        if role not in members.roles:
            result.append("no nodes in this graph")
            continue
        holds = noun in NOUNS and shares[noun][role] >= NOUNS[noun].share
        leads = [
            (standing[trait.name][role], trait)
            for trait in worded
            if noun != "isolated" and not (holds and trait.name == NOUNS[noun].covers)
        ]
        leads.sort(key=lambda pair: -round(abs(pair[0]), 1))
        phrases = [own.phrases[int(lead > 0)] for lead, own in leads if abs(lead) >= STANDS_OUT]
        parts = [NOUNS[noun].meaning if holds else "", ", ".join(phrases[:MAX_PHRASES])]
        result.append("; ".join(filter(None, parts)) or "stands out in no trait")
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
