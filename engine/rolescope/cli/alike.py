"""``rolescope alike``: the nodes most like one node, or least like any."""

from typing import Annotated

from typer import Argument, Option

from rolescope.cli.method_options import MethodChoice
from rolescope.cli.output import Output, output, progress_bar, say
from rolescope.cli.roles import Exact
from rolescope.cli.shared import GraphFile, Reading


def run(
    file: GraphFile,
    reading: Reading,
    choice: MethodChoice,
    node: Annotated[str | None, Argument(help="Without it, the most unusual are listed.")] = None,
    other: Annotated[str | None, Argument(help="A second node, to compare with the first.")] = None,
    count: Annotated[int, Option("--count", "-k", help="How many nodes to list.")] = 10,
    exact: Exact = False,
    out: Output = None,
) -> None:
    """List a node's look-alikes, compare two nodes, or list the most unusual nodes."""
    from rolescope.analysis.roles.fitting import ROLE_METHOD, find_roles
    from rolescope.analysis.roles.lookalikes import first_difference, look_alikes, unusual_nodes

    method = choice.make(ROLE_METHOD, **({"exact": True} if exact else {}))
    graph = reading.read(file)
    with progress_bar("Embedding") as progress:
        if other is not None:
            pair = find_roles(graph, method=method, progress=progress).compare(node, other)
            table = pair.table
        elif node is None:
            table = unusual_nodes(graph, count, method, progress=progress)
        else:
            table = look_alikes(graph, node, count, method, progress=progress)
    if other is not None:
        step = first_difference(graph, node, other, method.get_params().get("horizon", 50))
        parting = f"first differ at step {step}" if step else "agree at every step"
        say(f"{pair} Their PPR sequences {parting}.")
    output(table, out)
