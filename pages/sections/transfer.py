"""Labels learnt on one graph and predicted on another."""

from collections.abc import Iterator
from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.common.runtime import jobs
from pages.common.state import link, selection, settings
from pages.common.state.session.sources import NamedGraph
from pages.common.widgets.chart import chart
from pages.common.widgets.experiments import UNDER_TABS
from pages.common.widgets.graphs import CURRENT, graph_choice
from pages.common.widgets.save import save_menu
from pages.common.widgets.snippet import show_snippet
from pages.common.widgets.text import caption, notice
from pages.sections.scoring import label_choice
from rolescope.analysis.change.transfer import transfer_labels, transfer_scores, true_attribute
from rolescope.core.graph import Graph
from rolescope.core.notes import notes_of
from rolescope.core.progress import Progress
from rolescope.errors import InputError
from rolescope.methods.base import Method
from rolescope.methods.registry import METHODS

EXAMPLE = {"learn": "mushroom-left", "predict": "mushroom-right"}
COMPARABLE = {n: title for n, title in settings.METHOD_TITLES.items() if METHODS[n].comparable}


def show(controls: DeltaGenerator) -> None:
    """Show the predictions here, and the choice of graphs in the row above the tabs."""
    left, right = controls.columns(2, gap="medium")
    with left:
        source = graph_choice("Learn on", "learn", CURRENT)
    with right:
        target = graph_choice("Predict for", "predict")
    if not (source and target):
        notice("Choose or upload a labelled graph to learn on, and a graph to predict for.")
        st.button("Try it on a fly's two mushroom bodies", on_click=partial(link.update, **EXAMPLE))
        return
    picture, facts = st.columns(2, gap="medium")
    with facts, st.container(horizontal=True):
        column = label_choice(source.graph)
        name = link.choice("Method", "carrier", COMPARABLE, default=settings.SIGNATURE, width=150)
    method, graphs = settings.method(name), (source.graph, target.graph)
    with picture:
        done = jobs.background(
            "transfer",
            (*graphs, column, method.key),
            partial(_predict, *graphs, column, method),
            "Predicting",
            expected_seconds=sum(map(method.expected_seconds, graphs)),
            lasting=True,
        )
    truth = None
    for predicted in done:
        with picture:
            _show_drawing(target, predicted, f"Learnt on {source.title} by {method.label}")
        with facts:
            truth = _show_tables(predicted, target.graph, column)
        for note in notes_of(predicted):
            caption(note)
    scoring = f"""
        from rolescope.analysis.change.transfer import transfer_scores

        scores = transfer_scores(predicted, target.attributes[{truth!r}])
        print(scores)
    """
    show_snippet(
        f"source = {source.code}\ntarget = {target.code}",
        f"predicted = rs.transfer_labels(source, target, {column!r}, {settings.code(method)})",
        "print(predicted)",
        "" if truth is None else scoring,
        figure="predicted.plot()",
        start=False,
    )


def _predict(
    source: Graph, target: Graph, column: str, method: Method, progress: Progress
) -> Iterator[pd.DataFrame]:
    predicted = transfer_labels(source, target, column, method, progress=progress)
    predicted.plot()  # Lays the graph out here, off the page's thread.
    yield predicted


def _show_drawing(target: NamedGraph, predicted: pd.DataFrame, about: str) -> None:
    graph = target.graph
    chart(
        predicted.plot(select=graph.index[selection.rows(graph.index)]),
        "transfer",
        "Each node is coloured by its predicted class.",
        predicted,
        height=UNDER_TABS,
        selectable=True,
        names=graph.index,
        view=target.serial,
        about=about,
        subject=target.title,
    )


def _show_tables(predicted: pd.DataFrame, target: Graph, learnt: str) -> str | None:
    """Show each node's prediction and any scores. Return the attribute that they are against."""
    titles = {"": "Nothing"} | {name: name for name in target.attributes.columns}
    truth, scored = true_attribute(predicted, target, learnt) or "", None
    if len(titles) > 1:
        truth = link.choice("Score against", "truth", titles, default=truth, width=150)
    try:
        if truth:
            scores, scored = transfer_scores(predicted, target.attributes[truth]), truth
            _show_scores(scores, [n for n in notes_of(scores) if n not in notes_of(predicted)])
            predicted = predicted.assign(**{"true class": target.attributes[truth]})
        else:
            caption("There is no score, as none of this graph's labels seem to be these classes.")
    except InputError as error:
        notice(f"There is no score. {error}")
    selection.node_table(
        predicted,
        "transferred",
        "Confidence is the class's probability if the two graphs are alike.",
        column_config={"confidence": st.column_config.NumberColumn(format="%.2f")},
    )
    return scored


def _show_scores(scores: pd.DataFrame, notes: list[str]) -> None:
    with st.container(horizontal=True, wrap=False):
        for method, accuracy, f1 in scores.itertuples(index=False):
            st.metric(
                settings.titled(method), f"{accuracy:.1%}", help=f"Accuracy. Macro F1 is {f1:.1%}."
            )
        save_menu("transfer-scores", scores)
    reading = "These shares of the graph's own labels are right. The prediction never saw them."
    caption(" ".join([reading, *notes]))
