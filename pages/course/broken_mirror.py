"""Lesson 6: how to read a CCDF and an AUC, and what missing edges do."""

from functools import cache

import numpy as np
import pandas as pd
import streamlit as st

import rolescope as rs
from pages.common import link
from pages.course.lesson import Answer, Lesson, View
from rolescope.analysis.experiments.ccdfs import ccdf, mirror_ccdfs
from rolescope.plots.lessons import mark_auc, mark_readings
from rolescope.plots.mirror import auc_figure, mirror_figure

ASKED = 0.3
SHARES = {tenth / 10: f"{tenth / 10:.0%}" for tenth in range(10)}
GUESSES = {"Half the time, as by chance": 0.5, "About four times in five": 0.8, "Always": 1.0}


@cache
def _summary() -> pd.DataFrame:
    """Return the mirror test's table at every share of removed edges."""
    return rs.mirror_test(rs.sample(LESSON.sample), levels=list(SHARES)).table


def answer(graph: rs.Graph) -> Answer:
    whole, asked, most = _summary()["auc"][[0, ASKED, 0.9]]
    return Answer(
        min(GUESSES, key=lambda guess: abs(GUESSES[guess] - asked)),
        "That share is called the **AUC**: 1 is always, 0.5 is a coin toss, and a tie counts half. "
        f"It is {whole:.2f} with all edges, {asked:.2f} with {ASKED:.0%} "
        f"gone and {most:.2f} with 90% gone. Roles **fade gradually** as data goes missing.",
    )


def explore(graph: rs.Graph) -> View:
    left, right = st.columns(2, gap="large")
    with left:
        level = link.choice(
            "Edges removed", "lesson.removed", SHARES, st.select_slider, default=ASKED
        )
    with right:
        distances = {distance: str(distance) for distance in (2, 3, 5, 10, 20, 30, 50)}
        at = link.choice(
            "Read the curves at distance", "lesson.at", distances, st.select_slider, default=10
        )
    result = rs.mirror_test(graph, levels=[level])
    table = mirror_ccdfs(result)
    mirror, random = (
        ccdf(np.concatenate([getattr(draw, pairs) for draw in result.draws]), np.array([at]))[0]
        for pairs in ("mirror", "random")
    )
    curves = mirror_figure(table)
    curves.layout.annotations[-1].visible = False  # The slider says what this title does.
    left, right = st.columns(2)
    with left:
        LESSON.show_chart(
            mark_readings(curves, at, np.array([mirror, random])),
            "lesson-mirror",
            f"{mirror:.0%} of mirror pairs and {random:.0%} of random pairs are at least {at} "
            "apart (a CCDF).",
            table,
        )
    with right:
        own = _summary().loc[level]
        LESSON.show_chart(
            mark_auc(auc_figure(_summary()), own["really_removed"], own["auc"]),
            "lesson-auc",
            f"The mirror pair is the closer one {own['auc']:.0%} of the time: that is the AUC.",
            _summary(),
        )
    return "mirror", {"levels": [level]}


LESSON = Lesson(
    "Mirror",
    "Break the mirror",
    "les-miserables",
    "Real data misses edges. Copy this graph, so that each node has a perfect mirror. Then remove "
    f"{ASKED:.0%} of the edges at random, differently in each copy.",
    "How often is a mirror pair still closer than a random pair?",
    tuple(GUESSES),
    answer,
    explore,
)
