"""``rolescope shapes``: the benchmark of planted roles."""

from functools import partial
from typing import Annotated, Literal

from typer import Option

import rolescope as rs
from rolescope.cli.method_options import MethodList
from rolescope.cli.output import Saving


def run(
    choice: MethodList,
    saving: Saving,
    noise: Annotated[
        list[float] | None,
        Option(help="A share of random edges to add. Repeat for several. Default: 0 and 0.1."),
    ] = None,
    shape: Annotated[str, Option(help="house, fan, stars or mixed.")] = "house",
    samples: Annotated[int, Option(help="The number of graphs to average over.")] = 10,
    score: Annotated[
        Literal["homogeneity", "completeness", "silhouette", "macro F1", "accuracy"],
        Option(help="The score that --plot draws against noise."),
    ] = "accuracy",
) -> None:
    """Score methods at finding the known roles of shapes on a cycle, clean and with noise.

    The default methods are ppr-context, ppr-log, graphwave, rolx and awe.
    """
    from rolescope.analysis.experiments.shapes import TABLE_NOISE

    methods = choice.make(["ppr-context", "ppr-log", "graphwave", "rolx", "awe"])
    levels, seed = noise or TABLE_NOISE, choice.seed
    start = partial(rs.shapes_benchmark, methods, levels, shape=shape, samples=samples, seed=seed)
    saving.run("Shapes benchmark", start, score=score)
