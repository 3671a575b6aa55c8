"""Labels learnt on one graph and predicted on another."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import rolescope as rs
from pages.common import jobs, link, selection, settings
from pages.session.sources import NamedGraph
from pages.widgets import (
    UNDER_TABS,
    caption,
    chart,
    graphs,
    node_table,
    notice,
    save_menu,
    show_snippet,
)
from rolescope.analysis.change.transfer import true_attribute
from rolescope.core.notes import notes_of
from rolescope.core.progress import Progress
from rolescope.methods.registry import METHODS

EXAMPLE = {"learn": "mushroom-left", "predict": "mushroom-right"}
COMPARABLE = {n: title for n, title in settings.METHOD_TITLES.items() if METHODS[n].comparable}


def show(controls: DeltaGenerator) -> None:
    """Show the predictions here, and the choice of graphs in the row above the tabs."""
    with controls:
        pair = graphs.two_graphs(learn="Learn on", predict="Predict for")
    if not pair:
        st.button("Try it on a fly's two mushroom bodies", on_click=partial(link.update, **EXAMPLE))
        return
    (source, target), (picture, facts) = pair, st.columns(2, gap="medium")
    with facts, st.container(horizontal=True):
        column = graphs.label_choice(source.graph)
        name = link.choice("Method", "carrier", COMPARABLE, default=settings.SIGNATURE, width=150)
    method, truth = settings.method(name), None
    work = partial(_predict, source.graph, target.graph, column, method)
    seconds = sum(method.expected_seconds(named.graph) for named in pair)
    with picture:
        predicted = jobs.result("Predicting", work, seconds, lasts="visit")
    if predicted is not None:
        with picture:
            _show_drawing(target, predicted, f"Learnt on {source.title} by {method.label}")
        with facts:
            truth = _show_tables(predicted, target.graph, column)
        caption(" ".join(notes_of(predicted)).replace(method.name, settings.titled(method.name)))
    scoring = f"scores = rs.transfer_scores(predicted, target.attributes[{truth!r}])\nprint(scores)"
    show_snippet(
        f"source = {source.code}\ntarget = {target.code}",
        f"predicted = rs.transfer_labels(source, target, {column!r}, {settings.code(method)})",
        "print(predicted)",
        "" if truth is None else scoring,
        figure="predicted.plot()",
        start=False,
    )


def _predict(*given: Any, progress: Progress) -> pd.DataFrame:
    predicted = rs.transfer_labels(*given, progress=progress)
    predicted.plot()  # Lays the graph out here, off the page's thread.
    return predicted


def _show_drawing(target: NamedGraph, predicted: pd.DataFrame, about: str) -> None:
    chart(
        predicted.plot(select=selection.among(target.graph.index)),
        "transfer",
        "Each node is coloured by its predicted class.",
        predicted,
        height=UNDER_TABS,
        nodes=target.graph.index,
        view=target.serial,
        about=about,
        subject=target.title,
    )


def _show_tables(predicted: pd.DataFrame, target: rs.Graph, learnt: str) -> str | None:
    """Show each node's prediction and any scores. Return the attribute that they are against."""
    titles = {"": "Nothing"} | {name: name for name in target.attributes.columns}
    truth, scored = true_attribute(predicted, target, learnt) or "", None
    if len(titles) > 1:
        truth = link.choice("Score against", "truth", titles, default=truth, width=150)
    try:
        if truth:
            scores, scored = rs.transfer_scores(predicted, target.attributes[truth]), truth
            _show_scores(scores, [n for n in notes_of(scores) if n not in notes_of(predicted)])
            predicted = predicted.assign(**{"true class": target.attributes[truth]})
        else:
            caption("There is no score, as none of this graph's labels seem to be these classes.")
    except rs.InputError as error:
        notice(f"There is no score. {error}")
    reading = "Confidence is the class's probability if the two graphs are alike."
    node_table(predicted, "transferred", reading, places=2)
    return scored


def _show_scores(scores: pd.DataFrame, notes: list[str]) -> None:
    with st.container(horizontal=True, wrap=False):
        for method, accuracy, f1 in scores.itertuples(index=False):
            about = f"Accuracy. Macro F1 is {f1:.1%}."
            st.metric(settings.titled(method), f"{accuracy:.1%}", help=about)
        save_menu("transfer-scores", scores)
    reading = "These shares of the graph's own labels are right. The prediction never saw them."
    caption(" ".join([reading, *notes]))
