"""``rolescope propose``: an α range, step and T for a graph."""

from typing import Annotated

from typer import Option

import rolescope as rs
from rolescope.cli.output import Saving, progress_bar, say
from rolescope.cli.shared import GraphFile, Reading


def run(
    file: GraphFile,
    reading: Reading,
    saving: Saving,
    target: Annotated[float, Option(help="The rank correlation of distances to reach.")] = 0.95,
    method: Annotated[str, Option("--method", "-m", help="ppr-log or ppr.")] = "ppr-log",
) -> None:
    """Propose the smallest α range and T that keep the distances of a far larger setting."""
    graph = reading.read(file)
    with progress_bar("Comparing") as progress:
        found = rs.propose_settings(graph, method, target=target, progress=progress)
    saving.save(found)
    say(str(found))
    say(f"Use: --exponents {found.low:g} {found.high:g} {found.step:g} -T {found.horizon}")
