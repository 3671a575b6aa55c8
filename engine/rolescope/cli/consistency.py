"""``rolescope consistency``: would another run, or a sample of the graph, say the same?"""

from functools import partial
from typing import Annotated, Literal

from typer import Option

import rolescope as rs
from rolescope.cli.method_options import MethodList
from rolescope.cli.output import Saving
from rolescope.cli.shared import GraphFile, Reading


def run(
    file: GraphFile,
    reading: Reading,
    saving: Saving,
    choice: MethodList,
    keep: Annotated[
        list[float] | None,
        Option(help="A share of nodes to keep; 1 is a rerun. Repeatable. Default: 1, 0.9 … 0.1."),
    ] = None,
    sample: Annotated[int, Option(help="Measure at most this many nodes.")] = 2_000,
    measure: Annotated[
        Literal["distance", "difference", "jaccard-10", "jaccard-10%", "spearman"],
        Option(help="The measure whose CCDFs --plot draws."),
    ] = "spearman",
) -> None:
    """Compare an embedding with its own rerun, and with runs on random induced subgraphs.

    The default method is ppr-log.
    """
    from rolescope.analysis.experiments.consistency import SHARES

    methods, graph = choice.make(["ppr-log"]), reading.read(file)
    runs = partial(rs.consistency, graph, methods, keep or SHARES, sample=sample, seed=choice.seed)
    saving.run("Comparing runs", runs, measure=measure)
