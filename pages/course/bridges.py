"""Lesson 10: a role, a community and a bridge answer three different questions."""

import streamlit as st

import rolescope as rs
from pages.common import link
from pages.course.lesson import Answer, Lesson, View
from rolescope.plots.choices import role_colouring
from rolescope.plots.colouring import by_number
from rolescope.plots.groups import group_colouring

LEADERS, SMALL = ["0", "33"], "28"
GUESSES = {f"Those of {node}": node for node in (*LEADERS, SMALL)}
VIEWS = {"community": "Community", "role": "Role", "bridge": "Bridge"}


def answer(graph: rs.Graph) -> Answer:
    spread = rs.group_roles(graph).table["participation"]
    first, second = spread[LEADERS]
    return Answer(
        max(GUESSES, key=lambda guess: spread[GUESSES[guess]]),
        f"That spread is called participation: {spread[SMALL]:.2f} for 28, against {first:.2f} and "
        f"{second:.2f} for the leaders. A **community** is whom you are "
        "with. A **role** is how you sit, in any community. A **bridge** joins communities, "
        "however few its edges.",
    )


def explore(graph: rs.Graph) -> View:
    view = link.choice("Colour by", "lesson.colour", VIEWS, st.segmented_control)
    found, roles = rs.group_roles(graph), rs.find_roles(graph)
    if view == "role":
        colours = role_colouring(roles)
        reading = "0 and 33 share a role, though not a community; 28 has another."
    elif view == "community":
        colours = group_colouring(found)
        reading = "0 and 33 lead different communities. Each friend of 28 is in a different one."
    else:
        colours = by_number("Participation", found.table["participation"].to_numpy())
        reading = "Participation is how evenly a node's edges spread over communities."
    LESSON.show_drawing(graph, colours, reading, legend=True)
    return "roles" if view == "role" else "groups", {"select": graph.rows(LESSON.about).tolist()}


LESSON = Lesson(
    "Bridges",
    "Role, community, bridge",
    "karate",
    "This club falls into communities, whose members mostly befriend one another. Members 0 and "
    "33 have the most friends. Member 28 has only three.",
    "Whose friends are spread most evenly over the communities?",
    tuple(GUESSES),
    answer,
    explore,
    (*LEADERS, SMALL),
)
