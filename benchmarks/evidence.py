"""Whether roles and confidence hold when edges go, how well rules fit, and what chance is told."""

from collections.abc import Iterator

import networkx as nx
import numpy as np

import rolescope as rs
from benchmarks.measure import print_table
from rolescope.analysis.roles.partition import kept_roles

SAMPLES = ["karate", "les-miserables"]
BOOKS = [f"book-{number}" for number in range(1, 6)]
REAL = [*BOOKS, "worm", "mushroom-left", "mushroom-right", "ward", "brazil", "europe", "usa"]
TRIALS = 10


def steadiness(graph: rs.Graph) -> list[float]:
    """Return the shares of nodes that keep their role when 5 % of edges go, and the rules' F1."""
    rng, report = np.random.default_rng(1), rs.find_roles(graph)
    anew, applied = [], []
    for _ in range(TRIALS):
        copy = graph.with_edges(rng.permutation(graph.edge_count) >= 0.05 * graph.edge_count)
        again = rs.find_roles(copy)
        anew.append(kept_roles(report.own, again.own))
        applied.append(report.model.assign(again.embedding).own == report.own)
    sure, cards = report.nodes["confidence"].to_numpy() > 0.9, report.cards
    members = cards["members picked"]
    f1 = 2 * members / (members + cards["others picked"] + cards["nodes"])
    kept = [np.mean(each, axis=0)[sure].mean() for each in (applied, anew)]
    return [float(np.mean(anew)), sure.mean(), *kept, f1.mean()]


def real_graphs() -> Iterator[list[str]]:
    """Yield each graph's steadiness, and then the mean over the graphs."""
    graphs = {name: rs.sample(name) for name in SAMPLES} | {name: rs.load(name) for name in REAL}
    rows = {name: steadiness(graph) for name, graph in graphs.items()}
    rows["mean"] = list(np.mean(list(rows.values()), axis=0))
    for name, (*shares, f1) in rows.items():
        yield [name, *(f"{share:.0%}" for share in shares), f"{f1:.2f}"]


def random_graphs() -> Iterator[list[str]]:
    """Yield how many of ten random graphs of each kind are told that they have structure."""
    kinds = {
        "200 nodes, 800 edges": lambda seed: nx.gnm_random_graph(200, 800, seed),
        "the same, directed": lambda seed: nx.gnm_random_graph(200, 800, seed, directed=True),
        "100 nodes of degree 4": lambda seed: nx.random_regular_graph(4, 100, seed),
        "25 nodes, 50 edges": lambda seed: nx.gnm_random_graph(25, 50, seed),
    }
    for kind, make in kinds.items():
        found = [rs.find_roles(make(seed)).evidence() for seed in range(200, 210)]
        most = max(each.times_chance or 0 for each in found)
        yield [kind, f"{sum(bool(each.beyond_degrees) for each in found)} of 10", f"{most:.1f}"]


def main() -> None:
    """Print both tables."""
    sure = ["confidence above 0.9", "of those kept, same model", "of those kept, found anew"]
    header = ["graph", "kept, found anew", *sure, "rules' F1"]
    print_table("Roles when 5 % of edges go, and their rules", header, real_graphs())
    print_table(
        "Random graphs", ["random graph", "told of structure", "most times chance"], random_graphs()
    )


if __name__ == "__main__":
    main()
