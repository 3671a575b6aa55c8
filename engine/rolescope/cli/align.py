"""``rolescope align``: which node of one graph is which node of another."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import rolescope as rs
from rolescope.cli.method_options import Seed
from rolescope.cli.output import Saving, progress_bar, say
from rolescope.cli.shared import GraphFile, Reading
from rolescope.errors import InputError


def run(
    file: GraphFile,
    reading: Reading,
    saving: Saving,
    other: Annotated[str | None, Argument(help="The second graph, read in the same way.")] = None,
    noise: Annotated[
        float | None,
        Option(help="In place of OTHER, use a shuffled copy without this share of the edges."),
    ] = None,
    known: Annotated[
        Path | None,
        Option(help="A table of pairs that are already known: a node of FILE, then its partner."),
    ] = None,
    score: Annotated[
        bool, Option("--score", help="Report accuracy, taking equal names as the true pairs.")
    ] = False,
    seed: Seed = 0,
) -> None:
    """Match the nodes of two graphs from their structure alone."""
    if (other is None) == (noise is None):
        raise InputError("Give either a second graph or --noise, such as --noise 0.1.")
    a = reading.read(file, quiet=True)
    b = rs.noisy_copy(a, noise or 0, seed) if other is None else reading.read(other, quiet=True)
    with progress_bar("Aligning") as progress:
        result = rs.align(a, b, known=known, seed=seed, progress=progress).result
    saving.save(result)
    say(f"Edges preserved: {result.edges_preserved:.1%}")
    say(f"Mean confidence: {result.mean_confidence:.2f}")
    if score or other is None:
        scored = result.accuracy is not None
        say(f"Accuracy: {result.accuracy:.1%}" if scored else "Accuracy: no name is in both graphs")
