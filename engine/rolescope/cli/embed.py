"""``rolescope embed``: one row of numbers a node."""

from rolescope.cli.shared import GraphFile, MethodChoice, Output, Reading, output, progress_bar


def run(file: GraphFile, reading: Reading, choice: MethodChoice, out: Output = None) -> None:
    """Embed the nodes of a graph."""
    method = choice.make()
    graph = reading.read(file)
    with progress_bar("Embedding") as progress:
        table = method.fit_transform(graph, progress=progress)
    output(table, out)
