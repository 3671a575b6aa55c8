"""Do roles predict my labels better than degree does?"""

from functools import partial
from typing import Any

import streamlit as st

import rolescope as rs
from pages.common import embeddings, jobs, link, remember, session, settings, walk
from pages.sections import transfer
from pages.widgets import UNDER_TABS, caption, chart, graphs, node_table, show_snippet
from rolescope.analysis.experiments import classification as experiments
from rolescope.analysis.experiments.classifiers import CLASSIFIERS
from rolescope.analysis.experiments.labels import as_labels
from rolescope.analysis.experiments.scoring import Scoreboard
from rolescope.core.limits import MAX_SPLITS
from rolescope.core.wording import count

ONE, SEVERAL, AGAINST_REST = "Result", "Compare methods", "One against rest"
GRID, RANGES, TRANSFER = "T and α step", "α ranges", "Another graph"
RIVALS = [settings.SEQUENCES, settings.SIGNATURE, "graphwave", "rolx"]
SCORES = {"accuracy": "Accuracy", "macro F1": "Macro F1"}


def seconds(scorings: float) -> float:
    """Return the time to embed by every method, and to score each this many times."""
    waits = sum(method.expected_seconds(graph) for method in methods if not latest.has(method))
    return waits + protocol.expected_seconds(len(labels.rows)) * scorings * len(methods)


def show_result(work: partial) -> None:
    """Show one method's scores, its confusion matrix and its predictions."""
    if not (result := jobs.result("Scoring", work, seconds(1))):
        return
    left, right = st.columns(2, gap="medium")
    with left:
        figure = settings.with_titles(result.plot(score=score), result.table)
        name = result.scores.setting["method"]
        verdict = result.verdict_by(score).replace(name, settings.titled(name), 1)
        chart(figure, "scores", f"{verdict} {whiskers}", result.table, **look)
    with right:
        reading = "Each row shows where one class's test nodes were put; the diagonal is right."
        chart(result.plot("confusion"), "confusion", reading, result.scores.confusion, **look)
    if len(result.predictions):
        st.subheader("Nodes without a label", anchor=False)
        reading = "Classes from a classifier trained on all labelled nodes."
        node_table(result.predictions.to_frame(), "predictions", reading)


def show_scores(name: str, work: partial, scorings: float, reading: str) -> None:
    """Run an experiment, and chart the scores so far."""
    done = jobs.results("Scoring", work, seconds(scorings), slot=f"scores:{name}")
    if any(each.setting["method"] not in experiments.BASELINES for each in done):
        result = Scoreboard(done)
        figure = settings.with_titles(result.plot(score=score), result.table)
        chart(figure, name, reading, result.table, **look)


def show_experiment() -> partial:
    """Show the open tab, and return the call that it made."""
    work: partial
    if tab == ONE:
        work = partial(rs.classify, graph, column, methods[0], protocol, embed=latest.embed)
        show_result(work)
    elif tab == SEVERAL:
        work = partial(rs.compare_methods, graph, column, methods, [protocol], embed=latest.embed)
        reading = f"A method adds something only where it passes degree alone. {whiskers}"
        if protocol.classifier == "lstm":
            reading += " The LSTM needs time steps, so it reads only the walk sequences."
        show_scores("methods", work, 1, reading)
    elif tab == AGAINST_REST:
        work = partial(rs.one_against_rest, graph, column, methods, protocol, embed=latest.embed)
        reading = f"Each bar is a classifier that tells one class from all the others. {whiskers}"
        show_scores("one-against-rest", work, len(labels.classes) / 2, reading)
    else:
        chosen, name = walk.current(), methods[0].name
        ranges = [(chosen.low, chosen.high)] if tab == GRID else experiments.ALPHA_RANGES
        work = partial(rs.sweep, graph, column, [protocol], method=name, alpha_ranges=ranges)
        cells = len(ranges) * len(experiments.HORIZONS) * len(experiments.ALPHA_STEPS)
        reading = "Each range of α is scored at every T and α step of the grid."
        if tab == GRID:
            reading = "Each cell scores the walk sequences on the sidebar's scale and α range."
        reading += " The best cell was picked by its test score, so it flatters."
        show_scores("grid" if tab == GRID else "ranges", work, cells, reading)
    return work


controls = st.container()
tab, body = link.open_tab("experiment", [ONE, SEVERAL, GRID, RANGES, AGAINST_REST, TRANSFER])
if tab == TRANSFER:
    with body:
        transfer.show(controls)
else:
    graph, names = session().walkable_graph(), [settings.SEQUENCES]
    with controls.container(horizontal=True, vertical_alignment="bottom"):
        column = graphs.label_choice(graph)
        classifier = link.choice("Classifier", "classifier", CLASSIFIERS, width=190)
        if tab == ONE:
            names = [settings.method_choice()]
        elif tab in (SEVERAL, AGAINST_REST):
            names = settings.methods_choice("rivals", RIVALS)
        with link.more():
            about = "Macro F1 gives every class the same weight, however few nodes it has."
            score = link.choice("Score", "score", SCORES, st.segmented_control, help=about)
            about = "Fitted on the training nodes only."
            standardise = link.switch("Standardise columns", "standardise", True, help=about)
            splits = link.number("Random 80/20 splits", "splits", 20, 1, MAX_SPLITS)
            protocol = rs.Protocol(classifier, splits, settings.seed_choice(), standardise)
    labels, latest = remember(as_labels, graph, column), remember(embeddings.Latest)
    whiskers = f"Whiskers are one standard deviation over {count(splits, 'random split')}."
    about = f"Predicting {column} with {CLASSIFIERS[classifier]}"
    look: dict[str, Any] = {"height": UNDER_TABS, "about": about}
    with body:
        if methods := settings.usable_methods(graph, names):
            call = show_experiment()
            caption(" ".join(labels.notes))
            more = ', result.scores.confusion, result.predictions, sep="\\n"' * (tab == ONE)
            code = f"table = result.table\nprint(table{more})"
            show_snippet(code, figure=f"result.plot(score={score!r})", result=call)
