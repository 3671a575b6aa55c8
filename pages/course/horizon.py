"""Lesson 3: roles separate as the horizon grows."""

import pandas as pd
import streamlit as st

import rolescope as rs
from pages.common import link
from pages.course.lesson import Answer, Lesson, View, sequence_colours
from rolescope.core.ties import identical_groups
from rolescope.core.wording import count
from rolescope.plots.lessons import splitting_tree

STEPS = 12


def _groups(graph: rs.Graph) -> pd.DataFrame:
    """Return, by node and by T, a number that nodes with identical sequences share."""
    returns = rs.return_probabilities(graph, STEPS)
    found = {t: identical_groups(returns[:, : t + 1])[0] for t in range(1, STEPS + 1)}
    return pd.DataFrame(found, pd.Index(graph.attributes["true role"], name="place"))


def answer(graph: rs.Graph) -> Answer:
    counts = _groups(graph)[[2, 4, 6, 8]].nunique().tolist()
    return Answer(
        f"{counts[0]} groups",
        f"At T = 2, 4, 6 and 8 there are {', '.join(map(str, counts[:3]))} and {counts[3]} groups. "
        "A walker must get there and back, so T steps **see about T / 2 edges away**.",
    )


def explore(graph: rs.Graph) -> View:
    horizon = link.number("Steps T", "lesson.T", 2, 1, STEPS)
    colours, settings = sequence_colours(graph, horizon, "log")
    groups = _groups(graph).loc[:, :horizon]
    first = ~groups.index.duplicated()
    tints = colours.tints(graph.rows(None)[first])
    left, right = st.columns(2)
    with left:
        LESSON.show_chart(
            splitting_tree(groups[first], tints, STEPS),
            "lesson-horizon",
            f"{count(groups[horizon].nunique(), 'group')} at T = {horizon}. A line forks where "
            "sequences first differ.",
            groups[first].add_prefix("group at T="),
        )
    with right:
        LESSON.show_drawing(graph, colours, "Nodes of one colour have identical sequences.")
    return "roles", settings


LESSON = Lesson(
    "T",
    "What T does",
    "barbell",
    "T is how many steps we watch. In this barbell a node can sit in a clique, on a bridge, or at "
    "one of five depths along the path: seven roles.",
    "After only two steps, how many groups can be told apart?",
    ("2 groups", "4 groups", "7 groups"),
    answer,
    explore,
)
