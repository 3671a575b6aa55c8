"""Lesson 2: every α comes from the same return probabilities."""

import numpy as np
import pandas as pd

import rolescope as rs
from pages.common import link
from pages.course.lesson import Answer, Lesson, View
from rolescope.core.ties import TOLERANCE
from rolescope.plots.lessons import two_alphas
from rolescope.ppr.sequences import sequences_from_returns
from rolescope.ppr.spread import spread

STEPS, NODE = 20, 16
ONCE, EACH = "No, one walk serves all", "Yes, each α needs its own"


def answer(graph: rs.Graph) -> Answer:
    alphas = rs.alpha_grid(-3, 0, 0.25)
    walked = [spread(graph, NODE, alpha, STEPS, np.array([NODE]))[1:, 0] for alpha in alphas]
    gap = np.abs(rs.ppr_sequences(graph, alphas, STEPS)[NODE] - walked).max()
    return Answer(
        ONCE if gap < TOLERANCE else EACH,
        "α only **reweights** $r_k$, the chance of being home after $k$ steps without jumps:\n\n"
        "$$x_t[u] = (1-α)^t r_t + α\\sum_{k<t}(1-α)^k r_k$$\n\n"
        f"For {len(alphas)} values of α this is within {gap:.0e} of walking again.",
    )


def explore(graph: rs.Graph) -> View:
    exponent = link.number(
        "α, as a power of 10", "lesson.alpha", -1.0, -3.0, 0.0, step=0.25, format="%g"
    )
    returns = rs.return_probabilities(graph, STEPS)[[NODE]]
    values = [returns[0, 1:], sequences_from_returns(returns, [10**exponent])[0, 0]]
    alphas = pd.Index([0, 10**exponent], name="alpha")
    table = pd.DataFrame(values, alphas, pd.RangeIndex(1, STEPS + 1))
    LESSON.show_chart(
        two_alphas(table),
        "lesson-restart",
        f"The curve of α = 0 is the return probabilities of member {NODE}; "
        "the other is made from it alone.",
        table.add_prefix("t="),
    )
    settings = {"T": STEPS, "scale": "linear", "select": NODE}
    return "trajectories", settings | {"alpha": (-3, 0), "step": 0.25, "exponent": exponent}


LESSON = Lesson(
    "α",
    "What α does",
    "karate",
    "α is the chance of jumping home. A small α lets the walker roam; a large one keeps it close. "
    "Each α gives a node another curve.",
    "To draw the curve for a new α, must we walk the graph again?",
    (EACH, ONCE),
    answer,
    explore,
)
