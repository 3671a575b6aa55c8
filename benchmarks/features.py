"""Rules, groups and relations through the library and the command line, at two sizes.

The graphs are made here, and played no part in tuning. Communities are also found by igraph and
NetworKit if they are installed: ``pip install igraph networkit``.
"""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import rolescope as rs
from benchmarks.measure import best_time, command, megabytes, print_table, seconds
from rolescope.analysis.groups.communities import find_communities

SIZES = (20_000, 200_000)
TEAM = 200
RELATIONS = ("advice", "friends", "reports")


def write_firm(size: int, folder: Path) -> tuple[Path, Path]:
    """Save five ties a node, of uneven degree and mostly within teams, and each node's team."""
    rng = np.random.default_rng(size)
    teams = rng.integers(size // TEAM, size=(2, 5 * size))
    teams[1] = np.where(rng.random(5 * size) < 0.7, teams[0], teams[1])
    people = rng.permutation(size)
    sources, targets = people[teams * TEAM + (TEAM * rng.random(teams.shape) ** 2).astype(int)]
    ties = {"source": sources, "target": targets, "relation": rng.choice(RELATIONS, 5 * size)}
    edges, nodes = folder / f"ties-{size}.csv", folder / f"teams-{size}.csv"
    pd.DataFrame(ties).to_csv(edges, index=False)
    pd.DataFrame({"node": people, "team": np.arange(size) // TEAM}).to_csv(nodes, index=False)
    return edges, nodes


def feature_rows(edges: Path, nodes: Path) -> Iterator[list[str]]:
    """Yield each feature's time from a graph in memory, and that of its command from the file."""
    merged = rs.read_graph(edges, relation=None, attributes=nodes)
    layered, roles = rs.read_graph(edges), rs.find_roles(merged)
    # Each call gets a copy, so that nothing is kept from the last one.
    features: dict[str, tuple[Callable[[], object], list[object]]] = {
        "rules, from the roles": (
            lambda: replace(roles).rules,
            ["roles", "--merge-relations", "--table", "cards"],
        ),
        "roles, relations merged": (
            lambda: rs.find_roles(replace(merged)).table,
            ["roles", "--merge-relations"],
        ),
        "roles, three relations": (lambda: rs.find_roles(replace(layered)).table, ["roles"]),
        "groups, given": (
            lambda: rs.group_roles(replace(merged), "team"),
            ["groups", "--merge-relations", "--attributes", nodes, "--groups", "team"],
        ),
        "groups, found": (lambda: rs.group_roles(replace(merged)), ["groups", "--merge-relations"]),
    }
    for name, (work, (verb, *options)) in features.items():
        library = best_time(work)
        took, peak = command(verb, edges, *options, "--out", edges.with_name("out.csv"))
        yield [name, seconds(library), seconds(took), megabytes(peak)]


def peer_row(name: str, graph: rs.Graph) -> list[str]:
    """Return the time and the modularity of two Leiden passes, by us and by each peer.

    Up to 250,000 edges, ours is the best of several tries. NetworKit uses every core.
    """
    import igraph
    import networkit

    ends = graph.with_matrices(graph.skeleton, {}).edges()[:2]
    first = igraph.Graph(len(graph), np.column_stack(ends))
    second = networkit.GraphFromCoo(ends, n=len(graph))
    finders: list[Callable[[], Any]] = [
        lambda: find_communities(graph)[0].factorize()[0],
        lambda: first.community_leiden("modularity", n_iterations=2).membership,
        lambda: networkit.community.ParallelLeiden(second, 2).run().getPartition().getVector(),
    ]
    runs = [(best_time(find), first.modularity(find())) for find in finders]
    return [name, *(f"{seconds(took)}, {modularity:.3f}" for took, modularity in runs)]


def main() -> None:
    """Print the tables."""
    graphs = {}
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            edges, nodes = write_firm(size, Path(folder))
            graphs[f"{size:,} nodes"] = rs.read_graph(edges, relation=None)
            header = ["work", "library", "command line", "its peak memory"]
            print_table(f"{size:,} nodes, {5 * size:,} ties", header, feature_rows(edges, nodes))
    if find_spec("igraph") and find_spec("networkit"):
        graphs["routers"] = rs.load("routers")
        header = ["graph", "Rolescope", "igraph", "NetworKit"]
        print_table(
            "Communities: time and modularity", header, map(peer_row, graphs, graphs.values())
        )


if __name__ == "__main__":
    main()
