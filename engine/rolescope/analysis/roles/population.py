"""The nodes that are to be given roles, of one graph or of several, with all that a fit needs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from rolescope.core.arrays import Floats, Ints
from rolescope.core.caching import once_per_graph
from rolescope.core.graph import Graph
from rolescope.core.structure import influence, isolated
from rolescope.methods.embedding import Embedding
from rolescope.methods.node_measures import neighbours_by_direction
from rolescope.methods.ppr_context import Signature

ISOLATED = -1
"""The mode of a node without neighbours. Such nodes share a role that is never fitted."""
LARGE = 3
"""See :func:`_links`. Like the measures, this is part of what a saved model means."""
MODE_ATTRIBUTES = ("mode", "bipartite", "type")
"""Where Rolescope's readers, NetworkX and igraph keep the mode of a two-mode network's nodes."""


class Links(NamedTuple):
    """Each node's neighbours of one kind, as a 0/1 matrix, and what each of them counts for."""

    matrix: sparse.csr_array
    weights: Floats

    def around(self, chances: Floats) -> Floats:
        """Return how much of each role, a row, lies around each node, from its neighbours'."""
        amounts = (self.matrix @ chances.T).T
        amounts *= self.weights
        return amounts


@dataclass(frozen=True, eq=False)
class Population:
    """Embedded nodes.

    Attributes:
        points: One row a node.
        modes: Each node's position in ``mode_names``, or :data:`ISOLATED`.
        mode_names: In alphabetical order. A network of one mode has one empty name.
        order: What roles are numbered by, the largest first.
        say: How much each node counts in a fit.
        size: Its log degree, in standard deviations from the mean of its graph.
        links: One for each relation and direction. There are none unless roles depend on the
            roles that they are tied to.
    """

    points: Floats
    modes: Ints
    mode_names: tuple[str, ...]
    order: Floats
    say: Floats
    size: Floats
    links: Sequence[Links] = ()

    @classmethod
    def of(
        cls, embedding: Embedding, directions: Floats | None = None, *, isolated_apart: bool = True
    ) -> Self:
        """Return an embedding's nodes, along its own directions or along a model's."""
        graph = embedding.graph
        whole = np.array_equal(embedding.rows, graph.rows(None))
        rows = slice(None) if whole else embedding.rows  # A slice copies nothing.
        modes, names = node_modes(graph)
        if isolated_apart:
            modes = np.where(isolated(graph), ISOLATED, modes)
        if directions is None or np.array_equal(directions, embedding.directions):
            points = embedding.coordinates
        else:
            points = embedding.along(directions)
        tied = isinstance(embedding, Signature) and whole
        relations = graph.several_relations.values() or [graph]
        return cls(
            points,
            modes[rows],
            names,
            role_order(graph)[rows],
            influence(graph)[rows],
            _sizes(graph)[rows],
            [links for own in relations for links in _links(own)] if tied else (),
        )

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """Return the nodes of several graphs as one. They keep two modes only if all have them."""
        if len(parts) == 1:
            return parts[0]
        names = {part.mode_names for part in parts}
        modes = np.concatenate([part.modes for part in parts])
        links = []
        for kind in zip(*(part.links for part in parts), strict=False):
            matrices, weights = zip(*kind, strict=True)
            links.append(Links(sparse.block_diag(matrices, "csr"), np.concatenate(weights)))
        return cls(
            np.vstack([part.points for part in parts]),
            modes if len(names) == 1 else np.minimum(modes, 0),
            names.pop() if len(names) == 1 else ("",),
            np.concatenate([part.order for part in parts]),
            np.concatenate([part.say for part in parts]),
            np.concatenate([part.size for part in parts]),
            links,
        )

    def take(self, rows: Ints | slice) -> Self:
        """Return some of the nodes, without their links."""
        kept = {
            name: getattr(self, name)[rows] for name in ("points", "modes", "order", "say", "size")
        }
        return replace(self, links=(), **kept)


def _mean(graph: Graph, values: np.ndarray) -> float:
    say = influence(graph) * ~isolated(graph)
    return float(say @ values / say.sum()) if say.any() else 1


@once_per_graph
def _sizes(graph: Graph) -> Floats:
    logs = np.log1p(np.diff(graph.skeleton.indptr))
    logs -= _mean(graph, logs)
    return logs / np.sqrt(_mean(graph, logs**2) + 0.1**2)


@once_per_graph
def _links(graph: Graph) -> list[Links]:
    """Together, a node's neighbours count for the root of their number.

    That fades for a node of :data:`LARGE` times the mean degree. Its own signature is beyond doubt,
    and the hub of a small region would otherwise be drawn into the role of those it serves.
    """
    degree = np.diff(graph.skeleton.indptr)
    fading = 1 / (1 + (degree / (LARGE * _mean(graph, degree))) ** 4)
    return [
        Links(matrix, fading / np.sqrt(np.maximum(np.diff(matrix.indptr), 1)))
        for matrix in neighbours_by_direction(graph)
    ]


@once_per_graph
def role_order(graph: Graph) -> Floats:
    """Return log degree, plus ever smaller shares of that of the nodes 1, 2, ... steps away.

    Roles numbered by it run from hubs to fringe, and keep their colours while α and T move.
    """
    own, neighbours = np.log1p(graph.degrees), np.maximum(np.diff(graph.skeleton.indptr), 1)
    result = own
    for _ in range(16):
        result = own + 0.3 * (graph.skeleton @ result) / neighbours
    return result


@once_per_graph
def node_modes(graph: Graph) -> tuple[Ints, tuple[str, ...]]:
    """Return each node's mode as a number, and the names of the modes.

    A graph has two modes if one of :data:`MODE_ATTRIBUTES` has two values, and every edge joins
    one to the other. Any other graph has one mode, with an empty name.
    """
    for attribute in filter(MODE_ATTRIBUTES.__contains__, graph.attributes):
        modes, values = graph.attributes[attribute].astype("str").factorize(sort=True)
        if len(values) == 2 and modes.min() == 0 and graph.edge_count:
            sources, targets, _ = graph.edges()
            if (modes[sources] != modes[targets]).all():
                return modes, tuple(values)
    return np.zeros(len(graph), np.int64), ("",)
