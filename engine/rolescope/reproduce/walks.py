"""De la Fuente and Panov's paper on anonymous walks: toy maps, airports and planted shapes."""

from collections.abc import Iterator
from itertools import product

from rolescope.analysis.experiments.classification import compare_methods, one_against_rest
from rolescope.analysis.experiments.classifiers import Protocol
from rolescope.analysis.experiments.shapes import TABLE_NOISE, shapes_benchmark
from rolescope.analysis.maps.projection import project
from rolescope.core.progress import Progress, part, stages
from rolescope.datasets.samples import sample
from rolescope.methods.registry import make_method
from rolescope.reproduce import published
from rolescope.reproduce.plan import Exhibit, Graphs, Plan

TOYS = {"mirrored-karate": "Figure 2", "barbell": "Figure 3"}
MAPPED = ("graphwave", "rolx", "awe-set2vec")
RIVALS = ("graphwave", "rolx", "deepwalk", "node2vec", "struc2vec")
CLASSIFIED = (*RIVALS, "laplacian-eigenmaps", "graph-factorization", "awe+struc2vec", "ppr-context")
BENCHMARKED = (*RIVALS, "awe-set2vec", "awe", "ppr-log", "ppr-context")


def exhibits(plan: Plan, graphs: Graphs, progress: Progress) -> Iterator[Exhibit]:
    """Yield figures 2 to 4 and table 1."""
    for (name, method), stage in stages(list(product(TOYS, MAPPED)), part(progress, 0, 0.05)):
        found = project(make_method(method).embed(sample(name), progress=stage), "metric-mds")
        title = f"{TOYS[name]}: MDS of {method}, {name}"
        yield Exhibit(f"map-{name}-{method}", title, found.table, found.plot())
    airports = [name for name in plan.airports if name != "usa"]  # The paper leaves it out.
    voting = Protocol("logistic-ovr", plan.grid.splits)
    for name, stage in stages(airports, part(progress, 0.05, 0.4)):
        graph, first, second = graphs[name], part(stage, 0, 0.5), part(stage, 0.5, 1)
        scores = compare_methods(graph, "label", CLASSIFIED, [voting], progress=first)
        title = f"Figure 4: one-against-rest classifiers voting, {name}"
        yield Exhibit(f"voting-{name}", title, scores.table, scores.plot())
        scores = one_against_rest(graph, "label", CLASSIFIED, voting, progress=second)
        title = f"Figure 4: each class against the rest, {name}"
        yield Exhibit(f"against-rest-{name}", title, scores.table, scores.plot())
    stage = part(progress, 0.4, 1)
    shapes = shapes_benchmark(BENCHMARKED, plan.noise, samples=plan.samples, progress=stage)
    means = shapes.table
    table = means[means["noise"].isin(TABLE_NOISE)].merge(published.SHAPES, "left")
    yield Exhibit("table-1", "Table 1: houses on a cycle, clean and perturbed", table)
    title = "Accuracy on the houses as edges are added"
    yield Exhibit("noise", title, means, shapes.plot())
