"""The thesis's chapter 4: sequences, the barbell's map, the effect of α, and the mirror test."""

from collections.abc import Iterator

import pandas as pd

from rolescope.analysis.experiments.ccdfs import mirror_ccdfs
from rolescope.analysis.experiments.mirror import mirror_test
from rolescope.analysis.maps.projection import project
from rolescope.analysis.trajectories import Trajectories, trajectories
from rolescope.core.graph import Graph
from rolescope.core.progress import Progress, part, stages
from rolescope.datasets.samples import sample
from rolescope.methods.ppr import PPR
from rolescope.plots import alpha_figure, graph_figure
from rolescope.plots.choices import NOTHING, layout_of
from rolescope.plots.colouring import Colouring, by_number, by_value
from rolescope.plots.curves import curves
from rolescope.ppr.sequences import alpha_grid
from rolescope.reproduce.plan import Exhibit, Graphs, Plan

HORIZON = 20
ALPHA = 0.01


def exhibits(plan: Plan, graphs: Graphs, progress: Progress) -> Iterator[Exhibit]:
    """Yield figures 4.1 to 4.12."""
    yield from _examples()
    for name, _ in stages(plan.networks, part(progress, 0, 0.5)):
        yield from _sensitivity(name, trajectories(graphs[name], HORIZON))
    for name, stage in stages(plan.mirrored, part(progress, 0.5, 1)):
        result = mirror_test(graphs[name], PPR(horizon=HORIZON), progress=stage)
        title = f"Figures 4.11–4.12: distance to the mirror and to a random node, {name}"
        yield Exhibit(f"mirror-{name}", title, mirror_ccdfs(result), result.plot())
        yield Exhibit(f"mirror-auc-{name}", f"Mirror test, {name}", result.table.reset_index())


def _examples() -> Iterator[Exhibit]:
    small, barbell = sample("four-nodes"), sample("barbell")
    names = by_value("Node", pd.Series(small.nodes))
    yield _drawing("four-nodes", "Figure 4.1: the example", small, names)
    yield _sequences("four-nodes", "Figure 4.2", trajectories(small, HORIZON), names)
    roles = by_value("Role", barbell.attributes["true role"])
    yield _drawing("barbell", "Figure 4.3: the barbell B(10, 10)", barbell, roles)
    found = project(PPR(horizon=HORIZON).embed(barbell))
    title = "Figure 4.4: PCA of the barbell's sequences"
    yield Exhibit("map-barbell", title, found.table, found.plot(colour_by=roles))


def _drawing(name: str, title: str, graph: Graph, colours: Colouring) -> Exhibit:
    layout = layout_of(graph, 0)
    places = pd.DataFrame(layout.points, graph.index[layout.rows], ["x", "y"])
    return Exhibit(f"drawing-{name}", title, places, graph_figure(graph, colour_by=colours))


def _sequences(name: str, number: str, walks: Trajectories, colours: Colouring) -> Exhibit:
    table = walks.at(ALPHA)
    figure = curves(walks, table, colours, NOTHING, log=len(table) > 4)
    title = f"{number}: sequences at α = {ALPHA}, {name}"
    return Exhibit(f"sequences-{name}", title, table.add_prefix("t="), figure)


def _sensitivity(name: str, walks: Trajectories) -> Iterator[Exhibit]:
    alphas = alpha_grid(-6, 0, 0.25)
    yield _sequences(name, "Figures 4.5–4.7", walks, by_number("Degree", walks.graph.degrees))
    yield Exhibit(
        f"mean-by-alpha-{name}",
        f"Figures 4.8a–4.10a: the mean sequence at each α, {name}",
        walks.means(alphas).add_prefix("t="),
        alpha_figure(walks, "mean", alphas=alphas),
    )
    yield Exhibit(
        f"final-by-alpha-{name}",
        f"Figures 4.8b–4.10b: each node's last value against α, {name}",
        walks.finals(alphas).rename(columns="alpha={:.6g}".format),
        alpha_figure(walks, "final", alphas=alphas),
    )
