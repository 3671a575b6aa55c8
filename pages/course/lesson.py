"""What a lesson is made of, and the drawing and colours that lessons share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

import rolescope as rs
from pages.widgets import chart
from rolescope.analysis.maps.layout import lay_out
from rolescope.analysis.roles.fitting import roles_of
from rolescope.core.ties import identical_groups
from rolescope.datasets.samples import SAMPLES
from rolescope.plots.colouring import Colouring, by_role
from rolescope.plots.drawing import drawing
from rolescope.plots.lessons import two_curves
from rolescope.plots.style import GREY

# Heights that keep a chart and its sentence above the fold, and the question in reach on a phone.
ALONE = "clamp(280px, min(100vh - 15rem, 80vw), 800px)"
UNDER_CONTROLS = "clamp(280px, min(100vh - 20.5rem, 80vw), 720px)"

View = tuple[str, dict[str, Any]]
"""A page of the explorer, and the settings under which it shows what a lesson does."""


class Answer(NamedTuple):
    """The guess that the engine bears out, and what to remember."""

    guess: str
    takeaway: str


@dataclass(frozen=True)
class Lesson:
    """One question about one sample graph.

    ``explore`` shows the lesson's controls and chart, and returns the explorer's view of the same.
    ``about`` names the nodes that the question is about, if it is not about all.
    """

    tag: str
    title: str
    sample: str
    setup: str
    question: str
    guesses: tuple[str, ...]
    answer: Callable[[rs.Graph], Answer]
    explore: Callable[[rs.Graph], View]
    about: tuple[str, ...] = ()

    def show_chart(
        self, figure: go.Figure, name: str, reading: str, table: pd.DataFrame, **options: Any
    ) -> None:
        """Show a figure of this lesson's graph. Keywords go to ``chart``."""
        options.setdefault("height", UNDER_CONTROLS)
        chart(figure, name, reading, table, subject=SAMPLES[self.sample].title, **options)

    def show_drawing(
        self, graph: rs.Graph, colouring: Colouring, reading: str, **options: Any
    ) -> None:
        """Draw the graph, with the nodes that the question is about stressed."""
        places = lay_out(graph)
        figure = drawing(graph, places, colouring, graph.rows(self.about), dim=False)
        table = pd.DataFrame(places.points, graph.index, ["x", "y"])
        options = {"view": self.sample, "legend": False} | options
        self.show_chart(figure, "lesson-drawing", reading, table, **options)

    def show_twins(self, graph: rs.Graph, alpha: float, horizon: int, reading: str) -> View:
        """Show the equal curves of the question's two nodes, beside the graph coloured by curve."""
        pair, (colours, settings) = graph.rows(self.about), sequence_colours(graph, horizon)
        values = rs.ppr_sequences(graph, [alpha], horizon)[pair, 0]
        table = pd.DataFrame(values, graph.index[pair], range(1, horizon + 1))
        named = table.rename(lambda name: f"Node {name}" if name.isdigit() else name)
        left, right = st.columns(2)
        with left:
            self.show_chart(two_curves(named), "lesson-twins", reading, table.add_prefix("t="))
        with right:
            self.show_drawing(graph, colours, "Nodes of one colour have identical sequences.")
        return "trajectories", settings | {"select": pair.tolist()}

    def show_plain_drawing(self, graph: rs.Graph) -> None:
        """Draw the graph in grey, which gives no answer away."""
        grey = Colouring("Node", np.zeros(len(graph), int), [""], [GREY])
        self.show_drawing(graph, grey, f"{SAMPLES[self.sample].title}.", height=ALONE)


def verdict(guess: str | None, answer: Answer) -> str:
    """Say what the answer is, after whether a guess was right."""
    if guess == answer.guess:
        return f"You were right: **{guess}**."
    return f"Not quite: you chose “{guess}”. " * bool(guess) + f"The answer: **{answer.guess}**."


def sequence_colours(
    graph: rs.Graph, horizon: int, scale: str = "linear"
) -> tuple[Colouring, dict]:
    """Return a colour for each distinct sequence, and the explorer's settings for these colours."""
    embedding = rs.make_method("ppr-log" if scale == "log" else "ppr", horizon=horizon).embed(graph)
    roles = roles_of(embedding, int(identical_groups(embedding.coordinates)[0].max()) + 1)
    count = {} if roles.count == roles.suggested else {"roles": roles.count}
    return by_role(roles.codes), {"method": "ppr", "T": horizon, "scale": scale, **count}
