"""``rolescope compare``: one set of roles for several graphs, and who changed."""

import sys
from typing import Annotated, Any, Literal

from typer import Argument, Option

import rolescope as rs
from rolescope.cli.method_options import RoleMethod
from rolescope.cli.output import Saving, progress_bar, say, say_notes
from rolescope.cli.roles import ModelOutput, RoleCount
from rolescope.cli.shared import Reading

Table = Literal["changes", "news", "roles", "shares", "flows", "arrivals", "departures"]
Figure = Literal["flows", "map", "shares"]


def _cutting(text: str, *flags: str, metavar: str | None = None) -> Any:
    return Option(*flags, help=text, metavar=metavar, rich_help_panel="Cutting into periods")


def run(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="One table to cut, or several graphs in order.")
    ],
    reading: Reading,
    saving: Saving,
    choice: RoleMethod,
    every: Annotated[
        str | None, _cutting("A period, such as day, month, 30D or 6h.", metavar="LENGTH")
    ] = None,
    time: Annotated[
        list[str] | None,
        _cutting("The column of times. Give it twice for a start and an end.", metavar="COLUMN"),
    ] = None,
    by: Annotated[str | None, _cutting("Cut by these categories.", metavar="COLUMN")] = None,
    order: Annotated[
        list[str] | None, _cutting("Repeat it for each category, first to last.", metavar="VALUE")
    ] = None,
    count: RoleCount = None,
    table: Annotated[Table, Option(help="Which table to print or save.")] = "changes",
    model_out: ModelOutput = None,
    figure: Annotated[Figure, Option(help="Which figure --plot saves.")] = "flows",
) -> None:
    """Fit one set of roles to several graphs or periods, and find who changed."""
    method, sources = choice.make(), [sys.stdin.buffer if file == "-" else file for file in files]
    cut: dict[str, Any] = {"every": every, "time": time or None, "by": by, "order": order}
    graphs = rs.read_snapshots(sources, **cut, **reading.options())
    with progress_bar("Comparing") as progress:
        result = rs.compare_roles(graphs, count, method, progress=progress)
    say_notes(result.notes)
    roles = [f"Role {role}: {name}" for role, name in enumerate(result.names, 1)]
    for line in [*roles, str(result), *result.headlines()]:
        say(line)
    frame = getattr(result, table).copy(deep=False)
    if table == "shares":
        frame.insert(0, "name", result.names, allow_duplicates=True)
    saving.save(result, frame, kind=figure)
    if model_out:
        result.model.save(model_out)
        say(f"Saved the roles to {model_out}.")
