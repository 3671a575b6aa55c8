"""Exact return probabilities of all nodes at T = 50, against SciPy and PyTorch Geometric."""

import warnings
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

import rolescope as rs
from benchmarks.measure import best_time, print_table, seconds, timed
from rolescope.datasets.catalogue import CATALOGUE, load
from rolescope.ppr.returns import warm_up
from rolescope.ppr.transition import transition_matrix

HORIZON = 50
GRAPHS = ("yeast-0", "usa", "proteins", "actors", "proteins-string")


def our_seconds(graph: rs.Graph) -> float:
    """Time the library on a fresh copy, so that laying the graph out is counted."""
    return best_time(lambda: rs.return_probabilities(replace(graph), HORIZON), repeats=9)


def scipy_seconds(graph: rs.Graph) -> float:
    """Time 50 products on a block of 64 unit columns, and scale up: all blocks cost the same."""
    step = transition_matrix(graph.adjacency)

    def block() -> None:
        columns, values = np.eye(len(graph), 64), []
        for _ in range(HORIZON):
            columns = step @ columns
            values.append(columns.diagonal().copy())

    return best_time(block, repeats=9) * len(graph) / 64


def geometric_seconds(graph: rs.Graph) -> float:
    """Time ``AddRandomWalkPE`` once, on all cores."""
    with warnings.catch_warnings(action="ignore"):
        import torch
        from torch_geometric.data import Data
        from torch_geometric.transforms import AddRandomWalkPE

        edges = torch.tensor(np.array(graph.adjacency.nonzero()), dtype=torch.long)
        data = Data(edge_index=edges, num_nodes=len(graph))
        return timed(lambda: AddRandomWalkPE(HORIZON)(data))[0]


def variants(graph: rs.Graph) -> Iterator[tuple[str, rs.Graph]]:
    """Yield the graph with log-normal weights, and with each edge pointing a random way."""
    rng = np.random.default_rng(0)
    sources, targets, _ = graph.edges()
    weights = rng.lognormal(size=len(sources))
    yield "weighted", rs.Graph.from_edges(graph.nodes, sources, targets, weights)
    ends = rng.permuted([sources, targets], axis=0)
    yield "directed", rs.Graph.from_edges(graph.nodes, ends[0], ends[1], directed=True)


def _row(title: str, graph: rs.Graph, theirs: float) -> tuple[str, ...]:
    ours = our_seconds(graph)
    return title, f"{graph.edge_count:,}", seconds(ours), seconds(theirs), f"{theirs / ours:.0f}×"


def main() -> None:
    """Print the tables."""
    warm_up()
    graphs = {CATALOGUE[name].title: load(name) for name in GRAPHS}
    peers = {
        title: graphs[title] for title in (CATALOGUE["usa"].title, CATALOGUE["proteins"].title)
    }
    for title, graph in peers.items():
        graphs |= {f"{title}, {kind}": changed for kind, changed in variants(graph)}
    print_table(
        "Exact, against SciPy",
        ["graph", "edges", "Rolescope", "SciPy", "ratio"],
        (_row(title, graph, scipy_seconds(graph)) for title, graph in graphs.items()),
    )
    print_table(
        "Exact, against PyTorch Geometric",
        ["graph", "edges", "Rolescope", "AddRandomWalkPE", "ratio"],
        (_row(title, graph, geometric_seconds(graph)) for title, graph in peers.items()),
    )


if __name__ == "__main__":
    main()
