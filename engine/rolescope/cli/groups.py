"""``rolescope groups``: who is central to their group, and who bridges the groups."""

from pathlib import Path
from typing import Annotated

from typer import Option

from rolescope.cli.output import Output, Plot, output, save_figure
from rolescope.cli.shared import GraphFile, Reading


def run(
    file: GraphFile,
    reading: Reading,
    groups: Annotated[
        str | None,
        Option(help="The attribute that names groups. Default: communities.", metavar="NAME"),
    ] = None,
    direction: Annotated[
        str, Option(help="Which edges are a node's ties: both, out or in.")
    ] = "both",
    relative: Annotated[
        bool, Option("--relative", help="Divide the five counts by what the groups' sizes give.")
    ] = False,
    seed: Annotated[int, Option(help="Fixes the communities.")] = 0,
    out: Output = None,
    bridges_out: Annotated[Path | None, Option(help="Save which groups each bridge joins.")] = None,
    ties_out: Annotated[Path | None, Option(help="Save the ties between groups.")] = None,
    plot: Plot = None,
) -> None:
    """List each node's standing in its group, its reach beyond it, and what it brokers."""
    from rolescope.analysis.groups.group_roles import group_roles

    found = group_roles(reading.read(file), groups, direction=direction, seed=seed)
    output(found.relative if relative else found.table, out)
    if bridges_out:
        output(found.bridges, bridges_out)
    if ties_out:
        output(found.ties, ties_out)
    if plot:
        save_figure(found.plot(), plot)
