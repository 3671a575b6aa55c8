"""Lesson 5: the same answer every time."""

from functools import cache

import streamlit as st

import rolescope as rs
from pages.common import link
from pages.course.lesson import Answer, Lesson, View
from rolescope.analysis.experiments.ccdfs import consistency_ccdfs
from rolescope.analysis.experiments.consistency import Comparison
from rolescope.plots.robustness import consistency_figure

METHODS = {"ppr-log": "PPR", "struc2vec": "struc2vec"}
MEASURES = {"jaccard-10": "Ten nearest nodes kept", "distance": "Distance moved"}


@cache
def reruns() -> list[Comparison]:
    """Run each method twice on the whole graph."""
    return list(rs.consistency(rs.sample(LESSON.sample), list(METHODS), [1.0]))


def answer(graph: rs.Graph) -> Answer:
    kept = {METHODS[run.method]: run.values["jaccard-10"].mean() for run in reruns()}
    steady = [title for title, score in kept.items() if score == 1]
    return Answer(
        "Both" if len(steady) == 2 else "".join(steady),
        f"From one run to the next, a node's ten nearest nodes overlap by {kept['PPR']:.0%} under "
        f"PPR and {kept['struc2vec']:.0%} under struc2vec (Jaccard). PPR adds up **all** walks, "
        "so nothing is left to chance; struc2vec samples some, and trains on them.",
    )


def explore(graph: rs.Graph) -> View:
    measure = link.choice("Compare the runs by", "lesson.measure", MEASURES, st.segmented_control)
    table = consistency_ccdfs(reruns(), measure).replace({"method": METHODS})
    LESSON.show_chart(
        consistency_figure(table, measure).update_layout(showlegend=False, xaxis2_matches="x"),
        "lesson-reruns",
        "A curve gives the share of nodes at or above each value; in one drop, all agree.",
        table,
        view=measure,
    )
    return "consistency", {"checked": ["ppr", "struc2vec"], "shares": [1.0], "measure": measure}


LESSON = Lesson(
    "Reruns",
    "Same answer every time",
    "les-miserables",
    "struc2vec is another way to find roles. We run it twice on the cast of *Les Misérables*, "
    "with different random seeds, and do the same with PPR.",
    "Which method names the same look-alikes both times?",
    ("PPR", "struc2vec", "Both"),
    answer,
    explore,
)
