"""``rolescope alike``: the nodes most like one node, or least like any."""

from typing import Annotated

from typer import Argument, Option

import rolescope as rs
from rolescope.cli.method_options import RoleMethod
from rolescope.cli.output import Output, output, progress_bar, say
from rolescope.cli.shared import GraphFile, Reading


def run(
    file: GraphFile,
    reading: Reading,
    choice: RoleMethod,
    node: Annotated[str | None, Argument(help="Without it, the most unusual are listed.")] = None,
    other: Annotated[str | None, Argument(help="A second node, to compare with the first.")] = None,
    count: Annotated[int, Option("--count", "-k", help="How many nodes to list.")] = 10,
    out: Output = None,
) -> None:
    """List a node's look-alikes, compare two nodes, or list the most unusual nodes."""
    method, graph = choice.make(), reading.read(file)
    with progress_bar("Embedding") as progress:
        if other is not None:
            result = rs.find_roles(graph, method=method, progress=progress).compare(node, other)
            step = rs.first_difference(graph, node, other, method.get_params().get("horizon", 50))
            parting = f"first differ at step {step}" if step else "agree at every step"
            say(f"{result} Their PPR sequences {parting}.")
        elif node is None:
            result = rs.unusual_nodes(graph, count, method, progress=progress)
        else:
            result = rs.look_alikes(graph, node, count, method, progress=progress)
    output(result.table, out)
