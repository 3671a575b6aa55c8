"""Lesson 4: roles are not communities."""

from functools import cache

import numpy as np
import pandas as pd
import streamlit as st
from scipy.spatial.distance import cdist

import rolescope as rs
from pages.common import link
from pages.course.lesson import Answer, Lesson, View
from rolescope.core.arrays import Floats, Ints
from rolescope.core.wording import count
from rolescope.plots.colouring import by_value
from rolescope.plots.lessons import halves_map

METHODS = {"ppr-log": "PPR", "node2vec": "node2vec"}


@cache
def _embedding(method: str) -> Floats:
    return rs.make_method(method).embed(rs.sample(LESSON.sample)).coordinates


def _nearer_than_mirror(method: str) -> Ints:
    """Count, for each node, the other nodes that are nearer to it than its mirror."""
    apart = cdist(_embedding(method), _embedding(method))
    np.fill_diagonal(apart, np.inf)
    return (apart < np.roll(apart, len(apart) // 2, axis=1).diagonal()[:, None]).sum(axis=1)


def answer(graph: rs.Graph) -> Answer:
    found = {title: (_nearer_than_mirror(method) == 0).sum() for method, title in METHODS.items()}
    winners = [title for title, hits in found.items() if hits > len(graph) / 2]
    return Answer(
        "Both" if len(winners) == 2 else "".join(winners),
        f"PPR puts {found['PPR']} of {len(graph)} members nearest their mirror, and node2vec puts "
        f"{found['node2vec']} there. node2vec finds **communities**: who is near whom. PPR finds "
        "**roles**: who sits alike, however far apart.",
    )


def explore(graph: rs.Graph) -> View:
    half = len(graph) // 2
    member = link.number("Member", "lesson.member", 0, 0, half - 1)
    colours = by_value("Half", graph.attributes["label"])
    pair = np.array([member, member + half])
    for column, (method, title) in zip(st.columns(2), METHODS.items(), strict=True):
        points, nearer = rs.project(_embedding(method)).points, _nearer_than_mirror(method)[member]
        figure = halves_map(points, graph.index, colours, pair)
        with column:
            LESSON.show_chart(
                figure.update_layout(legend_title_text=f"<b>{title}</b>"),
                f"lesson-{method}",
                f"The mirror of member {member} is not its nearest: it comes after "
                f"{count(nearer, 'other node')}."
                if nearer
                else f"The mirror of member {member} is its nearest node.",
                pd.DataFrame(points, graph.index, ["x", "y"]),
            )
    return "methods", {"maps": ["ppr", "node2vec"], "colour": "@label", "select": pair.tolist()}


LESSON = Lesson(
    "Communities",
    "Roles or communities?",
    "mirrored-karate",
    "Two copies of a club are joined by one edge, so each member has a mirror with the same role "
    "but other friends. node2vec learns from which nodes its walks meet together.",
    "Which method puts a member next to its mirror?",
    ("PPR", "node2vec", "Both"),
    answer,
    explore,
)
