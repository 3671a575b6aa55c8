"""``rolescope groups``: who is central to their group, and who bridges the groups."""

from pathlib import Path
from typing import Annotated

from typer import Option

import rolescope as rs
from rolescope.cli.output import Saves, Saving, output
from rolescope.cli.shared import GraphFile, Reading


def run(
    file: GraphFile,
    reading: Reading,
    saving: Saving,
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
    bridges_out: Annotated[
        Path | None, Option(help="Save which groups each bridge joins."), Saves("table")
    ] = None,
    ties_out: Annotated[
        Path | None, Option(help="Save the ties between groups."), Saves("table")
    ] = None,
) -> None:
    """List each node's standing in its group, its reach beyond it, and what it brokers."""
    found = rs.group_roles(reading.read(file), groups, direction=direction, seed=seed)
    saving.save(found, found.relative if relative else found.table)
    if bridges_out:
        output(found.bridges, bridges_out)
    if ties_out:
        output(found.ties, ties_out)
