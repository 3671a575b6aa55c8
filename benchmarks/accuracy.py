"""How well roles agree with known ones, and how ppr-context classifies beside other methods.

``python -m benchmarks.accuracy`` scores roles and carried labels. With method names as arguments,
it instead classifies the airports by each of those methods.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_mutual_info_score

import rolescope as rs
from benchmarks.measure import print_table
from rolescope.analysis.change.transfer import transfer_labels, transfer_scores
from rolescope.analysis.experiments.classification import compare_methods
from rolescope.analysis.experiments.classifiers import CLASSIFIERS, Protocol
from rolescope.analysis.experiments.scoring import score_table
from rolescope.core.arrays import Ints

BRAINS = ("mushroom-left", "mushroom-right", "worm")
AIRPORTS = ("brazil", "europe", "usa")
SEEDS = range(100, 105)  # The signature was tuned on seeds 0 to 5.
GENERATED: dict[str, dict[str, float]] = {
    **{shape: {"shapes": 30, "noise": 0.1} for shape in ("house", "fan", "stars", "mixed")},
    "brokers": {"groups": 12, "members": 15},
    "flow": {"layers": 6, "width": 30, "links": 3},
}


def accuracies(
    names: Sequence[str], methods: Sequence[str], protocols: Sequence[Protocol]
) -> Iterator[list[str]]:
    """Yield each classifier's and method's mean accuracy on these graphs, self-loops dropped."""
    tables = []
    for name in names:
        graph = rs.load(name)
        simple = replace(graph, adjacency=graph.skeleton)
        scores = score_table(compare_methods(simple, "label", methods, protocols))
        tables.append(scores.groupby(["classifier", "method"], sort=False)["accuracy"].mean())
    table = 100 * pd.concat(tables, axis=1).sort_index(level=0, sort_remaining=False)
    for (classifier, method), row in table.iterrows():
        yield [CLASSIFIERS[classifier], method, *(f"{value:.1f}" for value in [*row, row.mean()])]


def untuned_graphs() -> dict[str, list[rs.Graph]]:
    """Return graphs with known roles that played no part in tuning, five draws of each generator.

    The list was fixed before any was scored. Brokers, flow and the organisation share their
    generators with tuning graphs, but neither parameters nor seeds.
    """
    generated = {
        name: [rs.generate(name, seed=seed, **parameters) for seed in SEEDS]
        for name, parameters in GENERATED.items()
    }
    firms = [rs.organisation(teams=14, quarters=1, seed=seed)["Q1"] for seed in SEEDS]
    return {"actors": [rs.load("actors")], **generated, "organisation": firms}


def by_degree(graph: rs.Graph, count: int) -> Ints:
    """Return k-means' groups of the log degrees, which are in and out if the graph is directed."""
    links = graph.adjacency.sign()
    degrees = np.log1p(np.column_stack([links.sum(axis=0), links.sum(axis=1)]))
    count = min(count, len(np.unique(degrees, axis=0)))
    return KMeans(count, n_init=5, random_state=0).fit(degrees).labels_


def agreement(graph: rs.Graph) -> list[float]:
    """Score roles told their number, roles that choose it, and degree alone, which is told."""
    truth = graph.attributes["true role" if "true role" in graph.attributes else "label"]
    count = truth.nunique()
    found = rs.find_roles(graph, count).own, rs.find_roles(graph).own, by_degree(graph, count)
    return [adjusted_mutual_info_score(truth, roles) for roles in found]


def known_roles(cases: dict[str, list[rs.Graph]]) -> Iterator[list[str]]:
    """Yield each case's agreement, as the mean of its graphs, and then the mean of the cases."""
    rows = {name: np.mean(list(map(agreement, graphs)), axis=0) for name, graphs in cases.items()}
    rows["mean"] = np.mean(list(rows.values()), axis=0)
    for name, scores in rows.items():
        yield [name, *(f"{score:.2f}" for score in scores)]


def transfers() -> Iterator[list[str]]:
    """Yield the accuracy of labels that are carried from one graph to another."""
    cases = {
        "mushroom, left to right": [BRAINS[:2]],
        "airports, six ways": permutations(AIRPORTS, 2),
    }
    for name, pairs in cases.items():
        tables = [
            transfer_scores(transfer_labels(rs.load(a), rs.load(b)), rs.load(b).attributes["label"])
            for a, b in pairs
        ]
        means = pd.concat(tables).groupby(level=0)["accuracy"].mean()
        yield [name, *(f"{100 * value:.1f}" for value in means)]


def print_roles() -> None:
    """Print the adjusted mutual information with known roles, and how well labels carry."""
    header = ["graph", "told the number", "choosing it", "degree alone"]
    print_table("Known roles, no part in tuning", header, known_roles(untuned_graphs()))
    tuned = {name: [rs.load(name)] for name in (*BRAINS, "ward", *AIRPORTS)}
    print_table("Known roles, used in tuning", header, known_roles(tuned))
    header = ["graphs", "ppr-context", "degree alone", "majority class"]
    print_table("Labels carried to another graph, used in tuning, %", header, transfers())


def print_airports(methods: Sequence[str]) -> None:
    """Print how well each method classifies the airports, on which ppr-context was tuned."""
    protocols = [Protocol(classifier) for classifier in ("logistic", "extra-trees")]
    header = ["classifier", "method", *AIRPORTS, "mean"]
    print_table("Airports, %", header, accuracies(AIRPORTS, methods, protocols))


if __name__ == "__main__":
    if sys.argv[1:]:
        print_airports(sys.argv[1:])
    else:
        print_roles()
