"""``rolescope mirror``: do roles survive missing edges?"""

from functools import partial
from typing import Annotated, Literal

from typer import Option

from rolescope.cli.method_options import MethodChoice
from rolescope.cli.output import Saving, say_notes
from rolescope.cli.shared import GraphFile, Reading
from rolescope.errors import InputError


def run(
    file: GraphFile,
    reading: Reading,
    saving: Saving,
    choice: MethodChoice,
    level: Annotated[
        list[float] | None,
        Option(
            metavar="SHARE",
            help="A share of edges to remove. Repeat for several. Default: 0, 0.1, 0.3, ... 0.9.",
        ),
    ] = None,
    repeats: Annotated[int, Option(help="Random removals at each level.")] = 5,
    mode: Annotated[
        Literal["uniform", "connected"],
        Option(metavar="MODE", help="uniform removes any edges; connected splits no component."),
    ] = "uniform",
    sample: Annotated[
        int | None,
        Option(help="Measure only this many nodes. Default: as many as take about 15 s."),
    ] = None,
    all_nodes: Annotated[
        bool, Option("--all-nodes", help="Measure every node, however long it takes.")
    ] = False,
) -> None:
    """Test whether roles survive missing edges.

    Joins the graph to a copy, removes edges at random, and gives the AUC at each level: the
    chance that a node is closer to its mirror than to a random node.
    """
    from rolescope.analysis.experiments.mirror import LEVELS, MirrorResult, mirror_draws, plan

    if all_nodes and sample is not None:
        raise InputError("Give either --sample or --all-nodes, not both.")
    method, graph, levels = choice.make("ppr-log"), reading.read(file), level or LEVELS
    say_notes(method.notes(graph))
    if sample is None and not all_nodes:
        sample, _ = plan(graph, method, len(set(levels)) * repeats)
    draws = partial(mirror_draws, repeats=repeats, mode=mode, sample=sample, seed=method.seed)
    start = partial(draws, graph, method, levels)
    saving.run("Mirror test", lambda progress: MirrorResult(graph, start(progress=progress)))
