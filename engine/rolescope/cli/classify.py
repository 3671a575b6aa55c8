"""``rolescope classify``: do roles predict the labels better than degree does?"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

import rolescope as rs
from rolescope.cli.method_options import MethodList
from rolescope.cli.output import Saves, Saving, output, progress_bar, say, say_notes
from rolescope.cli.shared import GraphFile, Reading
from rolescope.core.progress import Progress
from rolescope.errors import InputError

if TYPE_CHECKING:
    from rolescope.analysis.experiments.labels import Labels


@dataclass(frozen=True)
class Scoring:
    """The options of :class:`rolescope.Protocol`."""

    classifier: Annotated[
        list[str] | None,
        Option(
            "--classifier",
            "-c",
            help="logistic (the default), svm, lstm, extra-trees or logistic-ovr. "
            "Repeat for several.",
        ),
    ] = None
    splits: Annotated[int, Option(help="The number of random 80/20 splits.")] = 20
    standardise: Annotated[
        bool, Option(help="Scale columns on the training split. The thesis does not.")
    ] = True

    def protocols(self, seed: int) -> list["rs.Protocol"]:
        """Return a protocol for each classifier."""
        names = dict.fromkeys(self.classifier or ["logistic"])
        return [rs.Protocol(name, self.splits, seed, self.standardise) for name in names]


def run(
    file: GraphFile,
    reading: Reading,
    saving: Saving,
    choice: MethodList,
    scoring: Scoring,
    labels: Annotated[Path | None, Option(help="A table of nodes and their classes.")] = None,
    column: Annotated[str | None, Option(help="The attribute that holds the classes.")] = None,
    experiment: Annotated[
        Literal["methods", "grid", "ranges", "one-against-rest"],
        Option(help="Compare methods, T by α step, α ranges, or each class with the rest."),
    ] = "methods",
    predictions: Annotated[
        Path | None, Option(help="Save the predicted classes of unlabelled nodes."), Saves("table")
    ] = None,
    confusion: Annotated[
        Path | None, Option(help="Save the confusion matrix."), Saves("table")
    ] = None,
    target: Annotated[
        str | None,
        Option("--apply-to", help="Learn on FILE, and label this other graph.", metavar="FILE"),
    ] = None,
    target_labels: Annotated[
        Path | None, Option(help="The other graph's true classes, to score against.")
    ] = None,
) -> None:
    """Score embeddings at predicting node labels, beside degree alone and the majority class.

    The default method is ppr-context, or ppr-log where time steps are needed.
    With --apply-to, the result is a class for each node of another graph.
    """
    from rolescope.analysis.experiments.classification import ALPHA_RANGES
    from rolescope.analysis.experiments.scoring import Scoreboard

    details = predictions or confusion
    if target:
        within = details or saving.plot or experiment != "methods"
        if within or scoring != Scoring() or len(choice.method or []) > 1:
            raise InputError(
                "--apply-to takes one method, and saves its classes with --out. "
                "Drop the options for experiments, classifiers and figures."
            )
        _transfer([file, target], [labels, target_labels], column, reading, choice, saving.out)
        return
    if target_labels:
        raise InputError("--target-labels describes a second graph. Name it with --apply-to.")
    protocols, swept = scoring.protocols(choice.seed), experiment in ("grid", "ranges")
    stepwise = swept or "lstm" in (scoring.classifier or [])
    methods = choice.make(["ppr-log" if stepwise else "ppr-context"])
    if details and (experiment != "methods" or len(methods + protocols) > 2):
        raise InputError("--predictions and --confusion need one method and one classifier.")
    if swept and len(methods) > 1:
        raise InputError(f"The {experiment} experiment varies α and T of one method. Give one.")
    if experiment != "methods" and len(protocols) > 1 and (saving.plot or not swept):
        raise InputError(f"Give one classifier to {'plot' if swept else 'run'} this experiment.")

    graph = _labelled(reading.read(file), labels, reading)
    known, _ = _classes(graph, column)
    say_notes(known.notes)

    def start(progress: Progress) -> Scoreboard:
        if details:
            result = rs.classify(graph, known, methods[0], protocols[0], progress=progress)
            if predictions:
                output(result.predictions.to_frame(), predictions)
            if confusion:
                output(result.scores.confusion, confusion)
            return Scoreboard([*result.baselines, result.scores])
        if swept:
            ranges = ALPHA_RANGES[: 1 if experiment == "grid" else None]
            return rs.sweep(
                graph, known, protocols, method=methods[0], alpha_ranges=ranges, progress=progress
            )
        if experiment == "methods":
            return rs.compare_methods(graph, known, methods, protocols, progress=progress)
        return rs.one_against_rest(graph, known, methods, *protocols, progress=progress)

    saving.run("Scoring", start)


def _transfer(
    files: list[str],
    tables: list[Path | None],
    column: str | None,
    reading: Reading,
    choice: MethodList,
    out: Path | None,
) -> None:
    """Label the second graph from the first, and say how well if its true classes are known."""
    from rolescope.analysis.change.transfer import true_attribute
    from rolescope.analysis.experiments.labels import usual_attribute

    (method,) = choice.make(["ppr-context"])
    source = _labelled(reading.read(files[0], quiet=True), tables[0], reading)
    known, column = _classes(source, column)
    target = replace(reading, attributes=None).read(files[1], quiet=True)
    target = _labelled(target, tables[1], reading)
    with progress_bar("Learning") as progress:
        predicted = rs.transfer_labels(source, target, known, method, progress=progress)
    truth = true_attribute(predicted, target, column)
    try:
        if truth or tables[1]:
            true = target.attributes[truth or usual_attribute(target)]
            scores = rs.transfer_scores(predicted, true)
            shares = scores["method"] + " " + scores["accuracy"].map("{:.1%}".format)
            say_notes(note for note in scores.attrs["notes"] if note not in predicted.notes)
            say(f"Right on the target: {', '.join(shares)}.")
    except InputError as error:
        say(f"There is no score. {error}")
    output(predicted, out)


def _labelled(graph: "rs.Graph", table: Path | None, reading: Reading) -> "rs.Graph":
    """Return the graph with the attributes in ``table``, if there is one, in place of its own."""
    if not table:
        return graph
    ids = graph.attributes.filter(["id"])  # The table may name nodes by these.
    bare = replace(graph, attributes=ids, notes=[])
    joined = rs.join_attributes(bare, table, key=reading.key, keep_na=reading.keep_na)
    say_notes(joined.notes)
    return replace(graph, attributes=joined.attributes)


def _classes(graph: "rs.Graph", column: str | None) -> tuple["Labels", str]:
    """Return the classes in this attribute, or in the likeliest one, and the attribute's name."""
    from rolescope.analysis.experiments.labels import as_labels, usual_attribute

    if graph.attributes.columns.empty:
        raise InputError("The graph has no labels. Add --labels FILE: a node and its class a line.")
    column = column or usual_attribute(graph)
    known = as_labels(graph, column)
    say(f"Predicting {column!r}: {len(known.classes)} classes, {len(known.rows):,} nodes.")
    return known, column
