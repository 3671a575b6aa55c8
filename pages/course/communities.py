"""Lesson 4: roles are not communities."""

from functools import cache

import numpy as np
import streamlit as st
from scipy.spatial.distance import cdist

import rolescope as rs
from pages.common import link
from pages.course.lesson import Answer, Lesson, show_map
from rolescope.arrays import Floats
from rolescope.plots.colouring import by_value

METHODS = {"ppr-log": "PPR", "node2vec": "node2vec"}


@cache
def _embedding(method: str) -> Floats:
    return rs.make_method(method).coordinates(rs.sample(LESSON.sample))


def mirrors_nearest(method: str) -> int:
    """Count the nodes to which no other node is nearer than their mirror."""
    apart = cdist(_embedding(method), _embedding(method))
    np.fill_diagonal(apart, np.inf)
    return int((np.roll(apart, len(apart) // 2, axis=1).diagonal() == apart.min(axis=1)).sum())


def answer(graph: rs.Graph) -> Answer:
    found = {title: mirrors_nearest(method) for method, title in METHODS.items()}
    winners = [title for title, count in found.items() if count > len(graph) / 2]
    return Answer(
        "Both" if len(winners) == 2 else "".join(winners),
        f"No node is nearer than the mirror for {found['PPR']} of {len(graph)} nodes under PPR, and "
        f"for {found['node2vec']} under node2vec. node2vec finds **communities**: who is near "
        "whom. PPR finds **roles**: who sits alike, however far apart.",
    )


def explore(graph: rs.Graph) -> str:
    half = len(graph) // 2
    member = link.number("Member", "lesson.member", 0, 0, half - 1)
    colours = by_value("Half", graph.attributes["label"])
    pair = np.array([member, member + half])
    for column, (method, title) in zip(st.columns(2), METHODS.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            reading = f"Member {member} and its mirror {member}' under {title}."
            mapped = rs.project(_embedding(method))
            show_map(graph, mapped, colours, f"lesson-{method}", reading, pair)
    settings = {"graph": LESSON.sample, "maps": ["ppr", "node2vec"], "colour": "@label"}
    return link.address("methods", settings | {"select": pair.tolist()})


LESSON = Lesson(
    "Roles are not communities",
    "mirrored-karate",
    "Two copies of a club are joined by one edge. Each member has a mirror in the other club, "
    "with the same role but other friends. node2vec is a popular method that learns from which "
    "nodes its walks meet together.",
    "Which method puts a member next to its mirror?",
    ("PPR", "node2vec", "Both"),
    answer,
    explore,
)
