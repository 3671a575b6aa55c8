"""Lesson 1: the recurrence, number by number."""

import numpy as np
import pandas as pd
import streamlit as st

import rolescope as rs
from pages.common import link
from pages.course.lesson import Answer, Lesson, View, sequence_colours
from rolescope.core.ties import identical_groups
from rolescope.plots.lessons import name_curves
from rolescope.ppr.spread import spread

STEPS = 12


def answer(graph: rs.Graph) -> Answer:
    groups, _ = identical_groups(rs.return_probabilities(graph, STEPS))
    twins = " and ".join(graph.index[np.bincount(groups)[groups] > 1])
    return Answer(
        twins,
        f"Nodes {twins} sit alike in the graph, so their curves agree at every step. "
        "A node's curve reflects its **role**.",
    )


def explore(graph: rs.Graph) -> View:
    with st.container(horizontal=True, gap="large"):
        home = link.choice(
            "Home", "lesson.home", dict(enumerate(graph.nodes)), st.segmented_control
        )
        alphas = {exponent: f"{10.0**exponent:g}" for exponent in (-1, -2, -3)}
        exponent = link.choice("Restart chance α", "lesson.restart", alphas, st.segmented_control)
    alpha, everyone = 10.0**exponent, graph.rows(None)
    values = rs.ppr_sequences(graph, [alpha], STEPS)[:, 0]
    colours, settings = sequence_colours(graph, STEPS)
    mass = spread(graph, home, alpha, STEPS, everyone)
    alike = pd.Series(graph.nodes).groupby(colours.codes).transform(" and ".join)
    ends = pd.DataFrame({"value": values[:, -1], "colour": colours.tints(everyone)}, alike)
    animation = rs.plots.walk_figure(
        graph, graph.nodes[home], alpha, STEPS, log=False, colour_by=colours
    )
    table = pd.DataFrame(mass, pd.RangeIndex(STEPS + 1, name="t"), graph.nodes)
    LESSON.show_chart(
        name_curves(animation, STEPS, ends[~ends.index.duplicated()]),
        "lesson-walker",
        "Press Play: discs show where the walker may be, the bold curve its chance of being home.",
        table,
        legend=False,
    )
    steps = table.head(8).T.add_prefix("t = ").rename(lambda name: f"at {name}")
    st.dataframe(steps.map("{:.4f}".format), row_height=24, height="content")
    return "trajectories", settings | {"exponent": exponent, "select": home}


LESSON = Lesson(
    "Walker",
    "A walker comes home",
    "four-nodes",
    "At each step a walker jumps to its home $u$ with chance $α$, or else follows a random edge "
    "($P$). This is Personalized PageRank (PPR):\n\n"
    "$$x_{t+1} = (1-α)\\,x_t P + α\\,e_u$$\n\n"
    "A node's curve is the chance that its own walker is home.",
    "Which two nodes will have the same curve?",
    ("a and b", "b and c", "c and d"),
    answer,
    explore,
)
