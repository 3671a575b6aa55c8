"""``rolescope report``: a graph's roles as one page to share."""

from pathlib import Path
from typing import Annotated

from typer import Option

import rolescope as rs
from rolescope.cli.method_options import RoleMethod
from rolescope.cli.output import Saves, progress_bar, say, say_notes
from rolescope.cli.roles import RoleCount
from rolescope.cli.shared import GraphFile, Reading


def run(
    file: GraphFile,
    reading: Reading,
    choice: RoleMethod,
    out: Annotated[Path, Option("--out", "-o", help="The .html file to save."), Saves("html")],
    count: RoleCount = None,
    title: Annotated[str | None, Option(help="The page's heading.")] = None,
    evidence: Annotated[
        bool, Option(help="Test the roles on altered copies of the graph: most of the work.")
    ] = True,
    groups: Annotated[
        str | None,
        Option(help="Add who bridges the groups: an attribute, or communities.", metavar="NAME"),
    ] = None,
    test: Annotated[
        list[str] | None,
        Option(
            help="An attribute to test the roles against. Default: the first six.", metavar="NAME"
        ),
    ] = None,
) -> None:
    """Save one page with the map, the drawing, the roles, the evidence and the methods."""
    method, graph = choice.make(), reading.read(file)
    say_notes(method.notes(graph))
    name = "standard input" if file == "-" else Path(file).name
    words = {"title": title or f"Roles in {name}", "source": name + _options(reading)}
    parts = {"evidence": evidence, "groups": groups, "test": test}
    with progress_bar("Finding and testing roles") as progress:
        rs.write_report(graph, out, count=count, method=method, progress=progress, **words, **parts)
    say(f"Saved the report to {out}.")


def _options(reading: Reading) -> str:
    """List the options that differ from their defaults, without the folders of any file."""
    return "".join(
        f", {name} = {value.name if isinstance(value, Path) else value}"
        for name, value in reading.options().items()
    )
