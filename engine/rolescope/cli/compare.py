"""``rolescope compare``: one set of roles for several graphs, and who changed."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from rolescope.cli.method_options import MethodChoice
from rolescope.cli.output import Output, Plot, output, progress_bar, save_figure, say, say_notes
from rolescope.cli.roles import Exact, RoleCount
from rolescope.cli.shared import Reading

if TYPE_CHECKING:
    from rolescope.analysis.change.comparison import RoleComparison


class Table(StrEnum):
    """The tables of a comparison."""

    changes = "changes"
    news = "news"
    roles = "roles"
    shares = "shares"
    flows = "flows"
    arrivals = "arrivals"
    departures = "departures"


class Figure(StrEnum):
    """The figures of a comparison."""

    flows = "flows"
    map = "map"
    shares = "shares"


def _cutting(text: str, *flags: str, metavar: str | None = None) -> Any:
    return Option(*flags, help=text, metavar=metavar, rich_help_panel="Cutting into periods")


def run(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="One table to cut, or several graphs in order.")
    ],
    reading: Reading,
    choice: MethodChoice,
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
    exact: Exact = False,
    table: Annotated[Table, Option(help="Which table to print or save.")] = Table.changes,
    out: Output = None,
    model_out: Annotated[
        Path | None, Option(help="Also save the roles as .json, to apply to another graph.")
    ] = None,
    plot: Plot = None,
    figure: Annotated[Figure, Option(help="Which figure --plot saves.")] = Figure.flows,
) -> None:
    """Fit one set of roles to several graphs or periods, and find who changed."""
    from rolescope.analysis.change.compare import compare_roles
    from rolescope.analysis.roles.fitting import ROLE_METHOD
    from rolescope.io.read.snapshots.graphs import read_snapshots
    from rolescope.io.write.files import format_of

    if model_out:
        format_of(model_out, ("json",))
    method = choice.make(ROLE_METHOD, **({"exact": True} if exact else {}))
    sources = [sys.stdin.buffer if file == "-" else file for file in files]
    cut: dict[str, Any] = {"every": every, "time": time or None, "by": by, "order": order}
    graphs = read_snapshots(sources, **cut, **reading.options())
    with progress_bar("Comparing") as progress:
        result = compare_roles(graphs, count, method, progress=progress)
    frame = getattr(result, table).copy(deep=False)
    frame.attrs["notes"] = result.notes
    say_notes(frame.attrs["notes"])
    _summarise(result)
    if table == Table.shares:
        frame.insert(0, "name", result.names, allow_duplicates=True)
    output(frame, out)
    if model_out:
        result.model.save(model_out)
        say(f"Saved the roles to {model_out}.")
    if plot:
        save_figure(result.plot(figure), plot)


def _summarise(result: "RoleComparison") -> None:
    for role, name in enumerate(result.names, 1):
        say(f"Role {role}: {name}")
    say(str(result))
    for line in result.headlines():
        say(line)
