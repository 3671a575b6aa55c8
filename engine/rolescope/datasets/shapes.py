"""Small shapes hung on a cycle: graphs whose true roles are known by construction."""

from typing import NamedTuple

import networkx as nx


class Shape(NamedTuple):
    """Roles by node number, and edges. One more edge joins node 0 to the cycle."""

    roles: list[str]
    edges: list[tuple[int, int]]


_SPOKES = [(0, leaf) for leaf in range(1, 5)]
SHAPES = {
    "house": Shape(
        ["door", "wall", "floor", "floor", "roof"],
        [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3), (0, 4), (1, 4)],
    ),
    "fan": Shape(["hub", "edge", "middle", "middle", "edge"], [*_SPOKES, (1, 2), (2, 3), (3, 4)]),
    "star": Shape(["hub", "leaf", "leaf", "leaf", "leaf"], _SPOKES),
}


def shapes_on_cycle(shape: str, count: int, spacing: int) -> nx.Graph:
    """Hang ``count`` shapes on a cycle, ``spacing`` nodes apart. ``mixed`` takes each in turn."""
    kinds = list(SHAPES) if shape == "mixed" else [shape]
    graph = nx.cycle_graph(count * spacing)
    for node in graph:
        number, along = divmod(node, spacing)
        role = "cycle" if spacing <= 3 else f"cycle, {min(along, spacing - along)} from a shape"
        if len(kinds) > 1:  # Three kinds in turn give the cycle a direction.
            role = f"cycle, {along} after a {kinds[number % len(kinds)]}"
        graph.nodes[node]["true role"] = role
    for number in range(count):
        kind, anchor, first = kinds[number % len(kinds)], number * spacing, len(graph)
        graph.nodes[anchor]["true role"] = f"{kind} anchor"
        for offset, role in enumerate(SHAPES[kind].roles):
            graph.add_node(first + offset, **{"true role": f"{kind} {role}"})
        graph.add_edges_from((first + u, first + v) for u, v in SHAPES[kind].edges)
        graph.add_edge(anchor, first)
    return graph
