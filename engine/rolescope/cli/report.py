"""``rolescope report``: a graph's roles as one page to share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from rolescope.cli.method_options import MethodChoice
from rolescope.cli.output import progress_bar, say, say_notes
from rolescope.cli.roles import Exact, RoleCount
from rolescope.cli.shared import GraphFile, Reading


def run(
    file: GraphFile,
    reading: Reading,
    choice: MethodChoice,
    out: Annotated[Path, Option("--out", "-o", help="The .html file to save.")],
    count: RoleCount = None,
    exact: Exact = False,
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
    from rolescope.analysis.roles.fitting import ROLE_METHOD
    from rolescope.io.write.files import format_of
    from rolescope.standalone.report import write_report

    format_of(out, ["html"])
    method, graph = (
        choice.make(ROLE_METHOD, **({"exact": True} if exact else {})),
        reading.read(file),
    )
    say_notes(method.notes(graph))
    name = "standard input" if file == "-" else Path(file).name
    words = {"title": title or f"Roles in {name}", "source": name + _options(reading)}
    with progress_bar("Finding and testing roles") as progress:
        write_report(
            graph,
            out,
            count=count,
            method=method,
            evidence=evidence,
            groups=groups,
            test=test,
            progress=progress,
            **words,
        )
    say(f"Saved the report to {out}.")


def _options(reading: Reading) -> str:
    """List the options that differ from their defaults, without the folders of any file."""
    return "".join(
        f", {name} = {value.name if isinstance(value, Path) else value}"
        for name, value in reading.options().items()
    )
