"""Seeded graph generators, with their true roles where these are known."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import networkx as nx
import numpy as np

from rolescope.core.graph import Graph
from rolescope.core.limits import (
    MAX_GENERATED_EDGES,
    MAX_GENERATED_NODES,
    check_choice,
    check_limit,
    check_number,
)
from rolescope.datasets import planted
from rolescope.datasets.shapes import SHAPES, shapes_on_cycle
from rolescope.errors import InputError
from rolescope.io.convert import as_graph


class Parameter(NamedTuple):
    """A generator's number, whole if its default is."""

    title: str
    default: float
    low: float
    high: float = MAX_GENERATED_NODES


@dataclass(frozen=True)
class Generator:
    """``size`` foretells the nodes and edges that ``build`` would make from the parameters."""

    title: str
    build: Callable[..., nx.Graph]
    size: Callable[..., tuple[float, float]]
    parameters: dict[str, Parameter]


def _with_roles(graph: nx.Graph, role: Callable[..., str]) -> nx.Graph:
    nx.set_node_attributes(graph, {node: role(node) for node in graph}, "true role")
    return graph


def _barbell(clique: int, path: int) -> nx.Graph:
    def role(node: int) -> str:
        along = min(node, 2 * clique + path - 1 - node) - clique + 1
        return "clique" if along < 0 else "bridge" if along == 0 else f"path {along}"

    graph = nx.empty_graph(2 * clique + path)
    graph.add_edges_from(nx.barbell_graph(clique, path).edges)
    return _with_roles(graph, role)


def _tree(branching: int, height: int) -> nx.Graph:
    graph = nx.balanced_tree(branching, height)
    depth = nx.shortest_path_length(graph, 0)
    return _with_roles(graph, lambda node: f"depth {depth[node]}")


def _grid(rows: int, columns: int) -> nx.Graph:
    def role(node: tuple[int, int]) -> str:
        inset = [min(node[0], rows - 1 - node[0]), min(node[1], columns - 1 - node[1])]
        return "{} and {} from the border".format(*(sorted(inset) if rows == columns else inset))

    return _with_roles(nx.grid_2d_graph(rows, columns), role)


def _star(leaves: int) -> nx.Graph:
    return _with_roles(nx.star_graph(leaves), lambda node: "leaf" if node else "hub")


def _blocks(blocks: int, size: int, inside: float, between: float, seed: int) -> nx.Graph:
    graph = nx.empty_graph(blocks * size)
    rng = np.random.default_rng(seed)
    everywhere = nx.fast_gnp_random_graph(len(graph), between, int(rng.integers(2**31)))
    graph.add_edges_from((u, v) for u, v in everywhere.edges if u // size != v // size)
    for first in range(0, len(graph), size):
        block = nx.fast_gnp_random_graph(size, inside, int(rng.integers(2**31)))
        graph.add_edges_from((first + u, first + v) for u, v in block.edges)
    nx.set_node_attributes(graph, {node: f"block {node // size + 1}" for node in graph}, "label")
    return graph


def _shapes(shape: str, shapes: int, spacing: int, noise: float, seed: int) -> nx.Graph:
    graph = shapes_on_cycle(shape, shapes, spacing)
    planted.add_noise(graph, noise, np.random.default_rng(seed))
    return graph


_SEED = Parameter("Seed", 0, 0, 2**31 - 1)
_NODES = Parameter("Nodes", 100, 3)
_NOISE = Parameter("Random edges, as a share", 0.0, 0.0, 1.0)
GENERATORS = {
    "barbell": Generator(
        "Barbell",
        _barbell,
        lambda clique, path: (2 * clique + path, clique**2 + path),
        {"clique": Parameter("Clique size", 10, 3), "path": Parameter("Path length", 10, 0)},
    ),
    "tree": Generator(
        "Tree",
        _tree,
        lambda branching, height: ((branching ** (height + 1) - 1) // (branching - 1),) * 2,
        {"branching": Parameter("Children", 3, 2, 1000), "height": Parameter("Height", 3, 1, 30)},
    ),
    "grid": Generator(
        "Grid",
        _grid,
        lambda rows, columns: (rows * columns, 2 * rows * columns),
        {"rows": Parameter("Rows", 7, 1), "columns": Parameter("Columns", 7, 2)},
    ),
    "star": Generator(
        "Star", _star, lambda leaves: (leaves + 1, leaves), {"leaves": Parameter("Leaves", 12, 2)}
    ),
    "erdos-renyi": Generator(
        "Erdős–Rényi",
        lambda nodes, degree, seed: nx.fast_gnp_random_graph(nodes, degree / (nodes - 1), seed),
        lambda nodes, degree, seed: (nodes, nodes * min(degree, nodes) / 2),
        {"nodes": _NODES, "degree": Parameter("Mean degree", 5.0, 0.0, 1000.0), "seed": _SEED},
    ),
    "barabasi-albert": Generator(
        "Barabási–Albert",
        lambda nodes, links, seed: nx.barabasi_albert_graph(nodes, links, seed),
        lambda nodes, links, seed: (nodes, nodes * links),
        {"nodes": _NODES, "links": Parameter("Edges of a new node", 2, 1, 1000), "seed": _SEED},
    ),
    "watts-strogatz": Generator(
        "Watts–Strogatz",
        lambda nodes, reach, rewire, seed: nx.watts_strogatz_graph(nodes, 2 * reach, rewire, seed),
        lambda nodes, reach, rewire, seed: (nodes, nodes * reach),
        {
            "nodes": _NODES,
            "reach": Parameter("Neighbours each side", 2, 1, 500),
            "rewire": Parameter("Chance of rewiring", 0.1, 0.0, 1.0),
            "seed": _SEED,
        },
    ),
    "blocks": Generator(
        "Stochastic blocks",
        _blocks,
        lambda blocks, size, inside, between, seed: (
            blocks * size,
            blocks * size * size * (inside + between * blocks) / 2,
        ),
        {
            "blocks": Parameter("Blocks", 3, 1, 1000),
            "size": Parameter("Nodes a block", 30, 2),
            "inside": Parameter("Edge chance inside", 0.3, 0.0, 1.0),
            "between": Parameter("Edge chance between", 0.01, 0.0, 1.0),
            "seed": _SEED,
        },
    ),
    "brokers": Generator(
        "Groups and brokers",
        planted.brokers,
        lambda groups, members, seed: (
            groups * (members + 2 + members // 3 + members // 5),
            groups * members * 4.7,
        ),
        {
            "groups": Parameter("Groups", 8, 2),
            "members": Parameter("Members a group", 25, 5),
            "seed": _SEED,
        },
    ),
    "flow": Generator(
        "Flow through layers",
        planted.flow,
        lambda layers, width, links, noise, seed: (
            layers * width,
            (layers - 1) * width * links * (1 + noise),
        ),
        {
            "layers": Parameter("Layers", 4, 2),
            "width": Parameter("Nodes a layer", 50, 1),
            "links": Parameter("Edges onward", 4, 1, 1000),
            "noise": _NOISE._replace(default=0.1),
            "seed": _SEED,
        },
    ),
    **{
        "stars" if shape == "star" else shape: Generator(
            f"{'Mixed shapes' if shape == 'mixed' else shape.title() + 's'} on a cycle",
            partial(_shapes, shape),
            lambda shapes, spacing, noise, seed: (
                shapes * (spacing + 5),
                shapes * (spacing + 9) * (1 + noise),
            ),
            {
                "shapes": Parameter("Shapes", 9 if shape == "mixed" else 10, 3),
                "spacing": Parameter("Spacing on the cycle", 3, 1),
                "noise": _NOISE,
                "seed": _SEED,
            },
        )
        for shape in [*SHAPES, "mixed"]
    },
}


def generate(name: str, **parameters: float) -> Graph:
    """Return a generated graph with nodes named ``"0"``, ``"1"`` and so on.

    Known roles are in the attribute ``true role``; added noise does not change them.

    Args:
        name: A key of ``GENERATORS``, such as ``house``. The reference lists them.
        **parameters: Those of that generator, such as ``noise`` and ``seed``.

    >>> generate("house", shapes=10).attributes["true role"].nunique()
    6
    """
    check_choice("generator", name, GENERATORS)
    generator = GENERATORS[name]
    values = {key: known.default for key, known in generator.parameters.items()}
    for key, value in parameters.items():
        if key in values:
            _, default, low, high = generator.parameters[key]
            check_number(f"The parameter {key}", value, low, high, whole=isinstance(default, int))
            values[key] = type(default)(value)
        elif key != "seed":  # A seed is welcome everywhere, even where nothing is random.
            raise InputError(f"{name} has no parameter {key!r}. It has: {', '.join(values)}.")
    nodes, edges = generator.size(**values)
    check_limit("The number of nodes", nodes, MAX_GENERATED_NODES, "Make a smaller graph.")
    check_limit("The number of edges", edges, MAX_GENERATED_EDGES, "Make a smaller graph.")
    try:
        graph = as_graph(generator.build(**values))
    except nx.NetworkXError:
        raise InputError("There are too few nodes for that many neighbours. Add nodes.") from None
    names = [str(row) for row in range(len(graph))]
    return replace(graph, nodes=names, attributes=graph.attributes.reset_index(drop=True))
