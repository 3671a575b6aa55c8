"""The classification experiments on the current graph, one a tab."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.common.runtime import jobs
from pages.common.state import link, returns, selection, settings, source
from pages.common.state.memory import remember
from pages.common.widgets.chart import chart
from pages.common.widgets.experiments import UNDER_TABS, methods_choice, methods_code, with_titles
from pages.common.widgets.snippet import show_snippet
from pages.common.widgets.text import caption
from rolescope.analysis.experiments import classification as experiments
from rolescope.analysis.experiments.classifiers import CLASSIFIERS, Protocol
from rolescope.analysis.experiments.labels import Labels, as_labels, usual_attribute
from rolescope.analysis.experiments.scoring import Scoreboard
from rolescope.core.graph import Graph
from rolescope.core.limits import MAX_SPLITS
from rolescope.core.progress import Progress
from rolescope.methods.base import Method
from rolescope.methods.embedding import Embedding

RIVALS = [settings.SEQUENCES, settings.SIGNATURE, "graphwave", "rolx"]
SCORES = {"accuracy": "Accuracy", "macro F1": "Macro F1"}


@dataclass(frozen=True)
class Task:
    """What the controls ask for.

    ``embedded`` holds each method's last embedding, so that another classifier, label or tab does
    not wait for it again.
    """

    graph: Graph
    column: str
    labels: Labels
    methods: list[Method]
    protocol: Protocol
    score: str
    embedded: dict[str, Embedding]

    @property
    def whiskers(self) -> str:
        """What a chart's whiskers mean."""
        return f"Whiskers are one standard deviation over {self.protocol.splits} random splits."

    @property
    def about(self) -> str:
        """The caption of a saved figure."""
        return f"Predicting {self.column} with {CLASSIFIERS[self.protocol.classifier]}"

    def embed(self, graph: Graph, method: Method, progress: Progress) -> Embedding:
        """Return a method's embedding, making it if need be."""
        found = self._held(method) or method.embed(graph, progress=progress)
        self.embedded[method.name] = found
        return found

    def seconds(self, scorings: float = 1) -> float:
        """Return the time to embed by every method, and to score each this many times."""
        waits = (each.expected_seconds(self.graph) for each in self.methods if not self._held(each))
        scoring = self.protocol.expected_seconds(len(self.labels.rows))
        return sum(waits) + scoring * scorings * len(self.methods)

    def _held(self, method: Method) -> Embedding | None:
        held = self.embedded.get(method.name)
        return held if held and held.method.key == method.key else None


def label_choice(graph: Graph) -> str:
    """Show a choice of the attribute to predict, and return its name."""
    columns = {f"@{name}": str(name) for name in graph.attributes.columns}
    usual = f"@{usual_attribute(graph)}"
    return columns[link.choice("Predict", "labels", columns, default=usual, width=120)]


def show(tab: str, controls: DeltaGenerator) -> None:
    """Show one of :data:`TABS` here, and its controls in the row above the tabs."""
    graph = source.graph()
    returns.require_edges(graph)
    choose_methods, show_tab = TABS[tab]
    with controls.container(horizontal=True, vertical_alignment="bottom"):
        column = label_choice(graph)
        classifier = link.choice("Classifier", "classifier", CLASSIFIERS, width=190)
        names = choose_methods()
        with st.container(key="secondary-classification", width="content"), st.popover("More"):
            about = "Macro F1 gives every class the same weight, however few nodes it has."
            score = link.choice("Score", "score", SCORES, st.segmented_control, help=about)
            about = "Fitted on the training nodes only."
            standardise = link.switch("Standardise columns", "standardise", True, help=about)
            splits = link.number("Random 80/20 splits", "splits", 20, 1, MAX_SPLITS)
            protocol = Protocol(classifier, splits, settings.seed_choice(), standardise)
    labels = remember("labels", column, lambda: as_labels(graph, column))
    if methods := settings.usable_methods(graph, names):
        embedded: dict[str, Embedding] = remember("embedded", None, dict)
        code = show_tab(Task(graph, column, labels, methods, protocol, score, embedded))
        for note in labels.notes:
            caption(note)
        show_snippet(f"protocol = rs.{protocol!r}", code, figure=f"result.plot(score={score!r})")


def _result(task: Task) -> str:
    """Show one method's scores, its confusion matrix and its predictions."""
    (method,), given = task.methods, (task.graph, task.labels)
    for result in jobs.background(
        "classification",
        (task.column, task.protocol, method.key),
        lambda p: [
            experiments.classify(*given, method, task.protocol, embed=task.embed, progress=p)
        ],
        "Scoring",
        expected_seconds=task.seconds(),
    ):
        left, right = st.columns(2, gap="medium")
        look: dict[str, Any] = {"height": UNDER_TABS, "about": task.about}
        with left:
            figure, name = (
                with_titles(result.plot(score=task.score), result.table),
                result.scores.setting["method"],
            )
            verdict = result.verdict_by(task.score).replace(name, settings.titled(name), 1)
            reading = f"{verdict} {task.whiskers}"
            chart(figure, "scores", reading, result.table, **look)
        with right:
            chart(
                result.plot("confusion"),
                "confusion",
                "Each row shows where the test nodes of one class were put; the diagonal is right.",
                result.scores.confusion,
                **look,
            )
        if len(result.predictions):
            st.subheader("Nodes without a label", anchor=False)
            reading = "Classes from a classifier trained on all labelled nodes."
            selection.node_table(result.predictions.to_frame(), "predictions", reading)
    return f"""
        result = rs.classify(graph, {task.column!r}, {settings.code(method)}, protocol)
        table = result.table
        print(table, result.scores.confusion, result.predictions, sep="\\n")
    """


def _show_scores(
    task: Task,
    name: str,
    experiment: Callable[..., Scoreboard],
    options: dict[str, Any],
    code: str,
    scorings: float,
    reading: str,
) -> str:
    """Run an experiment with these options, which ``code`` spells, and chart the scores so far."""
    done = jobs.background(
        f"classification-{name}",
        (task.column, task.protocol, code),
        lambda progress: experiment(task.graph, task.labels, **options, progress=progress),
        "Scoring",
        expected_seconds=task.seconds(scorings),
    )
    if any(each.setting["method"] not in experiments.BASELINES for each in done):
        result = Scoreboard(done)
        figure = with_titles(result.plot(score=task.score), result.table)
        chart(figure, name, reading, result.table, height=UNDER_TABS, about=task.about)
    call = f"rs.{experiment.__name__}(graph, {task.column!r}, {code})"
    return f"result = {call}\ntable = result.table\nprint(table)"


def _methods(task: Task) -> str:
    """Show several methods' scores."""
    reading = f"A method adds something only where it passes degree alone. {task.whiskers}"
    if task.protocol.classifier == "lstm":
        reading += " The LSTM needs time steps, so it reads only the walk sequences."
    options = {"methods": task.methods, "protocols": [task.protocol], "embed": task.embed}
    code = f"{methods_code(task.methods)}, [protocol]"
    return _show_scores(task, "methods", experiments.compare_methods, options, code, 1, reading)


def _against_rest(task: Task) -> str:
    """Show how well each class stands out from the others."""
    reading = f"Each bar is a classifier that tells one class from all the others. {task.whiskers}"
    options = {"methods": task.methods, "protocol": task.protocol, "embed": task.embed}
    code, scorings = f"{methods_code(task.methods)}, protocol", len(task.labels.classes) / 2
    experiment = experiments.one_against_rest
    return _show_scores(task, "one-against-rest", experiment, options, code, scorings, reading)


def _sweep(task: Task, name: str, ranges: tuple[tuple[float, float], ...], reading: str) -> str:
    """Show PPR's scores over the grid of T and α step, in one α range or in several."""
    method = task.methods[0].name
    reading += " The best cell was picked by its test score, so it flatters."
    options = {"protocols": [task.protocol], "method": method, "alpha_ranges": ranges}
    code = f"[protocol], method={method!r}, alpha_ranges={ranges}"
    cells = len(ranges) * len(experiments.HORIZONS) * len(experiments.ALPHA_STEPS)
    return _show_scores(task, name, experiments.sweep, options, code, cells, reading)


def _grid(task: Task) -> str:
    chosen = settings.current()
    reading = "Each cell scores the walk sequences on the sidebar's scale and α range."
    return _sweep(task, "grid", ((chosen.low, chosen.high),), reading)


def _ranges(task: Task) -> str:
    reading = "Each range of α is scored at every T and α step of the grid."
    return _sweep(task, "ranges", experiments.ALPHA_RANGES, reading)


def _rivals() -> list[str]:
    return methods_choice("rivals", RIVALS)


TABS: dict[str, tuple[Callable[[], list[str]], Callable[[Task], str]]] = {
    "Result": (lambda: [settings.method_choice()], _result),
    "Compare methods": (_rivals, _methods),
    "T and α step": (lambda: [settings.SEQUENCES], _grid),
    "α ranges": (lambda: [settings.SEQUENCES], _ranges),
    "One against rest": (_rivals, _against_rest),
}
"""For each tab, what shows its choice of methods, and what shows the tab itself.

The second returns the Python that makes the tab's ``result``.
"""
