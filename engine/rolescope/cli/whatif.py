"""``rolescope whatif``: how far each node moves when the graph is edited."""

import csv
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import rolescope as rs
from rolescope.cli.method_options import MethodChoice
from rolescope.cli.output import Output, Saves, output, progress_bar
from rolescope.cli.shared import GraphFile, Reading

Nodes = Annotated[list[str] | None, Option(metavar="NODE", help="Repeat for several.")]
Edges = Annotated[
    list[str] | None,
    Option(metavar="A,B", help="Two nodes as a line of CSV. Repeat for several."),
]


def run(
    file: GraphFile,
    reading: Reading,
    choice: MethodChoice,
    add_node: Nodes = None,
    add_edge: Edges = None,
    remove_edge: Edges = None,
    remove_node: Nodes = None,
    nearest: Annotated[
        int | None, Option(help="Measure only this many nodes, nearest to the edits.")
    ] = None,
    out: Output = None,
    graph_out: Annotated[
        Path | None,
        Option(help="Save the edited graph, as .graphml, .gexf or .csv."),
        Saves("graph"),
    ] = None,
) -> None:
    """Edit a copy of a graph, and measure how far each node moves."""
    edits: list[tuple[Any, ...]] = [("add node", node) for node in add_node or []]
    for action, edges in (("add edge", add_edge), ("remove edge", remove_edge)):
        edits += [(action, *ends) for ends in csv.reader(edges or [], skipinitialspace=True)]
    edits += [("remove node", node) for node in remove_node or []]
    method, graph = choice.make(), reading.read(file)
    with progress_bar("Measuring") as progress:
        effect = rs.what_if(graph, edits, method, nearest=nearest, progress=progress)
    output(effect.moves, out)
    if graph_out:
        rs.write_graph(effect.edited, graph_out)
