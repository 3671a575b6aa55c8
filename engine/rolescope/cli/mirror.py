"""``rolescope mirror``: do roles survive missing edges?"""

from typing import Annotated, Literal

from typer import Option

from rolescope.cli.shared import (
    GraphFile,
    MethodChoice,
    Output,
    Plot,
    Reading,
    output,
    progress_bar,
    say,
)


def run(
    file: GraphFile,
    reading: Reading,
    choice: MethodChoice,
    out: Output = None,
    plot: Plot = None,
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
        int | None, Option(help="Measure only this many nodes, for speed on a large graph.")
    ] = None,
) -> None:
    """Test whether roles survive missing edges.

    Joins the graph to a copy, removes edges at random, and gives the AUC at each level: the
    chance that a node is closer to its mirror than to a random node.
    """
    from rolescope.analysis.mirror import LEVELS, mirror_test

    method = choice.make()
    graph = reading.read(file)
    for note in method.notes(graph):
        say(f"Note: {note}")
    with progress_bar("Mirror test") as progress:
        result = mirror_test(
            graph,
            method,
            level or LEVELS,
            repeats=repeats,
            mode=mode,
            sample=sample,
            seed=method.seed,
            progress=progress,
        )
    output(summary := result.summary(), out)
    if plot:
        from rolescope.io.write import write_figure
        from rolescope.plots.distributions import mirror_ccdfs, mirror_figure
        from rolescope.plots.style import stamp

        figure, note = mirror_figure(mirror_ccdfs(result)), summary.attrs.get("note")
        write_figure(stamp(figure, note) if note else figure, plot)
        say(f"Saved the figure to {plot}.")
