"""Lesson 9: why a hub and a dead end fool the walker, and what tells them apart."""

import pandas as pd
import streamlit as st

import rolescope as rs
from pages.common import link
from pages.course.lesson import Answer, Lesson, View
from rolescope.core.ties import identical_groups
from rolescope.plots.colouring import by_role
from rolescope.plots.lessons import two_profiles

PAIR = ("hub", "dead end")
STEPS, ALPHA = 20, 0.01
HUB, DEAD_END, NEITHER = "The hub's", "The dead end's", "Neither"


def answer(graph: rs.Graph) -> Answer:
    returns = rs.return_probabilities(graph, STEPS)[graph.rows(PAIR)]
    more = (HUB, DEAD_END)[returns.sum(axis=1).argmax()]
    return Answer(
        more if identical_groups(returns)[0].any() else NEITHER,
        "Each of the hub's edges leads to just what the dead end's edge does, and a walker "
        "**cannot count edges**. So Rolescope draws roles from a **role signature**, which adds "
        "a node's degree and its neighbours.",
    )


def _show_signatures(graph: rs.Graph) -> View:
    pair, roles = graph.rows(PAIR), rs.find_roles(graph)
    measures = {
        "Chance of being home at step 2": rs.return_probabilities(graph, 2)[:, 2],
        "Edges of each neighbour": graph.skeleton @ graph.degrees / graph.degrees,
        "Edges of its own": graph.degrees,
    }
    table = pd.DataFrame(measures, graph.index).iloc[pair].T.rename_axis("measure")
    left, right = st.columns(2)
    with left:
        reading = "The signature also counts edges, and that tells the two apart."
        LESSON.show_chart(two_profiles(table), "lesson-hub", reading, table, view="signature")
    with right:
        reading = "By signature, the hub and the dead end have different roles."
        LESSON.show_drawing(graph, by_role(roles.codes), reading)
    return "roles", {"select": pair.tolist()}


def explore(graph: rs.Graph) -> View:
    titles = {"sequence": "Sequence alone", "signature": "Role signature"}
    by = link.choice("Compare them by", "lesson.by", titles, st.segmented_control)
    if by == "signature":
        return _show_signatures(graph)
    reading = "Every ring of the dead end lies on the line of the hub."
    return LESSON.show_twins(graph, ALPHA, STEPS, reading)


LESSON = Lesson(
    "Hubs",
    "A hub and a dead end",
    "hub-and-dead-end",
    "The hub has five edges, each to a triangle. The dead end has one edge, to a triangle of its "
    "own. A walker sets out from each.",
    "Whose walker is home more often?",
    (HUB, DEAD_END, NEITHER),
    answer,
    explore,
    PAIR,
)
