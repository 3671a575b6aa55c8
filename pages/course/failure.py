"""Lesson 7: identical sequences do not prove identical places."""

import networkx as nx
import streamlit as st

import rolescope as rs
from pages.common import link
from pages.course.lesson import Answer, Lesson, View
from rolescope.core.ties import identical_groups

PAIR = ("0", "2")
LONG = 1_000
NEVER, SOMETIME = "No, never", "Yes, with enough steps"


def answer(graph: rs.Graph) -> Answer:
    groups, _ = identical_groups(rs.return_probabilities(graph, LONG)[graph.rows(PAIR)])
    triangles = nx.triangles(nx.from_scipy_sparse_array(graph.adjacency))
    return Answer(
        SOMETIME if groups.any() else NEVER,
        f"Node 0 lies in {triangles[0]} triangles and node 2 in {triangles[2]}, yet their "
        f"sequences still agree after {LONG:,} steps, at every α. Symmetric nodes always get "
        "identical sequences, but **identical sequences do not prove symmetry**.",
    )


def explore(graph: rs.Graph) -> View:
    left, right = st.columns(2, gap="large")
    with left:
        horizon = link.number("Steps T", "lesson.steps", 15, 2, 60)
    with right:
        exponent = link.number(
            "α, as a power of 10", "lesson.exponent", -2.0, -4.0, -1.0, step=0.5, format="%g"
        )
    reading = "Every ring of node 2 lies on the line of node 0."
    page, settings = LESSON.show_twins(graph, 10**exponent, horizon, reading)
    return page, settings | {"exponent": exponent}


LESSON = Lesson(
    "Failure",
    "Where it fails",
    "seven-nodes",
    "Look at nodes 0 and 2. Each has three edges, but they do not sit alike: count the triangles "
    "that each lies in.",
    "Can PPR sequences tell nodes 0 and 2 apart?",
    (SOMETIME, NEVER),
    answer,
    explore,
    PAIR,
)
