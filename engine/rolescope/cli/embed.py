"""``rolescope embed``: one row of numbers a node."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

import rolescope as rs
from rolescope.cli.method_options import MethodChoice
from rolescope.cli.output import Output, output, progress_bar, say
from rolescope.cli.shared import GraphFile, Reading

Kind = Literal["pca", "classical-mds", "metric-mds"]


def run(
    file: GraphFile,
    reading: Reading,
    choice: MethodChoice,
    out: Output = None,
    node: Annotated[
        list[str] | None, Option(metavar="NAME", help="Embed only this node. Repeat for several.")
    ] = None,
    nodes_from: Annotated[
        Path | None, Option(help="Embed only the nodes in this file, which has one name a line.")
    ] = None,
    coordinates: Annotated[
        int | None,
        Option(min=2, max=3, metavar="2|3", help="Save the role map's coordinates instead."),
    ] = None,
    projection: Annotated[
        Kind, Option(metavar="KIND", help="For --coordinates: pca, classical-mds or metric-mds.")
    ] = "pca",
    estimate: Annotated[
        bool, Option("--estimate", help="Estimate PPR in time linear in the edges.")
    ] = False,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Compute PPR on this Dask cluster.")
    ] = None,
) -> None:
    """Embed the nodes of a graph.

    For example: `rolescope embed flights.csv -T 20 -o flights.parquet`
    """
    from rolescope.io.read.source import lines_of

    method = choice.make("ppr-log", **({"estimate": True} if estimate else {}))
    if scheduler:
        method.with_params(client=scheduler)  # Refuse before connecting.
    graph = reading.read(file)
    names = (node or []) + (lines_of(nodes_from) if nodes_from else []) or None
    with ExitStack() as stack:
        if scheduler:
            from rolescope.ppr.cluster import connect

            method = method.with_params(client=stack.enter_context(connect(scheduler)))
        progress = stack.enter_context(progress_bar("Embedding"))
        if coordinates:
            embedding = method.embed(graph, rows=graph.rows(names), progress=progress)
            found = rs.project(embedding, projection, coordinates)
            table = found.table.add_prefix("estimated " * (found.basis == "estimated"))
            say(f"The map's stress is {found.stress:.2g}.")
        else:
            table = method.fit_transform(graph, nodes=names, progress=progress)
    output(table, out)
