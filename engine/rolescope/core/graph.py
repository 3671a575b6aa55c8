"""The one graph type that everything in the library works on."""

import hashlib
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse import csgraph

from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.core.display import result_html
from rolescope.core.limits import MAX_RELATIONS, check_limit
from rolescope.core.reading import AUTO, Reading
from rolescope.errors import InputError

if TYPE_CHECKING:
    import networkx as nx


class _ByName:
    """A graph's table of attributes, indexed by node name however it was given."""

    def __get__(self, graph: "Graph | None", owner: type) -> pd.DataFrame:
        if graph is None:
            return None
        if vars(graph)["_attributes"] is None:  # Indexing a million names is not free.
            vars(graph)["_attributes"] = pd.DataFrame(index=graph.index)
        return vars(graph)["_attributes"]

    def __set__(self, graph: "Graph", table: pd.DataFrame | None) -> None:
        if table is None or table.columns.empty:
            table = None
        elif isinstance(table.index, pd.RangeIndex) and table.index.name is None:
            table = table.reindex(range(len(graph))).set_axis(graph.index)
        elif table.index.equals(graph.index):
            table = table.set_axis(graph.index)
        else:
            graph.rows(table.index)
            table = table.reindex(graph.index)
        vars(graph)["_attributes"] = table


class _Layers(NamedTuple):
    """Each relation's adjacency matrix. They hold only for a graph whose own is ``merged``."""

    merged: sparse.csr_array
    matrices: dict[str, sparse.csr_array]


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """Named nodes and the edges between them. Nothing in the library changes a graph in place.

    Attributes:
        nodes: The names, in row order.
        adjacency: Canonical float64 CSR with positive entries; ``[u, v]`` is the weight of the
            edge from ``u`` to ``v``. It is symmetric when undirected, with a self-loop stored once.
        directed: Whether edges have a direction.
        notes: What was assumed, merged or dropped on the way in, as plain sentences.
        attributes: One column an attribute, one row a node, indexed by name. A table given with
            plain row numbers is taken to be in node order. Samples and generators keep classes
            in ``label`` and known roles in ``true role``.
        reading: The options that it was read with.
    """

    nodes: list[Any]
    adjacency: sparse.csr_array
    directed: bool = False
    notes: list[str] = field(default_factory=list)
    attributes: _ByName = _ByName()
    reading: Reading = field(default_factory=Reading)
    _layers: _Layers | None = None

    @classmethod
    def from_edges(
        cls,
        nodes: Iterable[Hashable],
        sources: ArrayLike,
        targets: ArrayLike,
        weights: ArrayLike | None = None,
        *,
        directed: bool = False,
    ) -> "Graph":
        """Build a graph from edges given as row numbers.

        Unweighted repeats collapse, weighted repeats add up, and a zero weight is no edge.

        >>> Graph.from_edges("abc", [0, 1], [1, 2])
        Graph(3 nodes, 2 edges, undirected)
        """
        names = list(nodes)
        rows, columns = np.asarray(sources, np.int32), np.asarray(targets, np.int32)
        values = np.ones(len(rows)) if weights is None else np.asarray(weights, np.float64)
        if not directed:  # Sum repeats on one side, so that both sides agree to the last bit.
            rows, columns = np.minimum(rows, columns), np.maximum(rows, columns)
        adjacency = sparse.csr_array((values, (rows, columns)), shape=(len(names), len(names)))
        if weights is None:
            adjacency.data[:] = 1.0
        if not directed:
            adjacency = adjacency.maximum(adjacency.T.tocsr())
        adjacency.eliminate_zeros()
        return cls(names, adjacency, directed)

    @classmethod
    def from_relations(cls, relations: Mapping[str, "Graph"]) -> "Graph":
        """Build a graph of several relations from a graph for each, all on the same nodes.

        Its own edges are theirs merged, with weights added up if any relation has weights. It is
        directed if any of them is, and has the attributes of the first.

        >>> ties = {"helps": Graph.from_edges("abc", [0], [1])}
        >>> Graph.from_relations(ties | {"likes": Graph.from_edges("abc", [0, 1], [1, 2])})
        Graph(3 nodes, 2 edges, undirected, 2 relations)
        """
        graphs = list(relations.values())
        if not graphs or any(graph.nodes != graphs[0].nodes for graph in graphs):
            raise InputError("Give one graph or more, with the same nodes in the same order.")
        check_limit("The number of relations", len(graphs), MAX_RELATIONS, "Merge some.")
        parts = [graph.adjacency.tocoo() for graph in graphs]
        sources, targets = np.concatenate([part.coords for part in parts], axis=1)
        weighted = any(graph.weighted for graph in graphs)
        weights = np.concatenate([part.data for part in parts]) if weighted else None
        merged = cls.from_edges(graphs[0].nodes, sources, targets, weights, directed=True).adjacency
        if not (directed := any(graph.directed for graph in graphs)):
            merged = merged.maximum(merged.T.tocsr())
        matrices = {str(name): graph.adjacency for name, graph in relations.items()}
        return replace(graphs[0], directed=directed).with_matrices(merged, matrices)

    def with_matrices(
        self, adjacency: sparse.csr_array, relations: dict[str, sparse.csr_array]
    ) -> "Graph":
        """Return the same nodes with other edges: the merged ones, and those of each relation."""
        return replace(self, adjacency=adjacency, _layers=_Layers(adjacency, relations))

    def __len__(self) -> int:
        return len(self.nodes)

    def __repr__(self) -> str:
        kind = ("directed" if self.directed else "undirected") + ", weighted" * self.weighted
        if number := len(self.relations):
            kind += f", {number} relation" + "s" * (number != 1)
        nodes, edges = "node" + "s" * (len(self) != 1), "edge" + "s" * (self.edge_count != 1)
        return f"Graph({len(self):,} {nodes}, {self.edge_count:,} {edges}, {kind})"

    def _repr_html_(self) -> str:
        first = self.attributes.head(10).copy()
        first.insert(0, "degree", self.degrees[:10], allow_duplicates=True)
        return result_html(self, first, self.notes)

    @cached_property
    def index(self) -> pd.Index:
        """The names, as the index of a table with one row a node."""
        return pd.Index(self.nodes, name="node", tupleize_cols=False)

    @cached_property
    def relations(self) -> dict[str, "Graph"]:
        """A graph on the same nodes for each kind of tie, by name. An ordinary graph has none.

        Giving a graph another ``adjacency`` makes it an ordinary one.
        """
        if self._layers is None or self._layers.merged is not self.adjacency:
            return {}
        graphs = {}
        for name, matrix in self._layers.matrices.items():
            graphs[name] = Graph(self.nodes, matrix, self.directed, self.notes)
            vars(graphs[name])["_attributes"] = vars(self)["_attributes"]
        return graphs

    @property
    def several_relations(self) -> dict[str, "Graph"]:
        """The :attr:`relations` if there are two or more. A single one only repeats the graph."""
        return self.relations if len(self.relations) > 1 else {}

    @cached_property
    def weighted(self) -> bool:
        """Whether any edge has a weight other than 1."""
        return bool((self.adjacency.data != 1).any())

    @property
    def has_weights(self) -> bool:
        """Whether edges were weighed or counted, even if each came to 1, as in a quiet period."""
        return (
            self.weighted or self.reading.count_repeats or self.reading.weight not in (AUTO, None)
        )

    @cached_property
    def loop_count(self) -> int:
        """The number of self-loops."""
        return int(np.count_nonzero(self.adjacency.diagonal()))

    @cached_property
    def edge_count(self) -> int:
        """The number of edges, self-loops included."""
        stored = int(self.adjacency.nnz)
        return stored if self.directed else (stored + self.loop_count) // 2

    @cached_property
    def degrees(self) -> Ints:
        """Edge ends at each node, as in NetworkX: in plus out, and a self-loop counts twice."""
        out = np.diff(self.adjacency.indptr).astype(np.int64)
        if self.directed:
            return out + np.bincount(self.adjacency.indices, minlength=len(self))
        return out + (self.adjacency.diagonal() != 0)

    @cached_property
    def without_loops(self) -> sparse.csr_array:
        """The adjacency matrix less its diagonal."""
        if not self.loop_count:
            return self.adjacency
        return self.adjacency - sparse.diags_array(self.adjacency.diagonal())

    @cached_property
    def skeleton(self) -> sparse.csr_array:
        """Who touches whom: the symmetric 0/1 matrix without direction, weights or self-loops."""
        links = self.without_loops
        if self.directed:
            links = links.maximum(links.T.tocsr())
        return links.sign() if self.weighted else links

    @cached_property
    def components(self) -> Ints:
        """Each node's connected component, ignoring direction, numbered from the largest."""
        _, found = csgraph.connected_components(self.adjacency, directed=False)
        by_size = np.argsort(-np.bincount(found), kind="stable")
        return np.argsort(by_size)[found]

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the edges, weights, direction and relations. It ignores nodes' names."""
        digest = hashlib.sha256(bytes([self.directed]))
        for array in (self.adjacency.indptr, self.adjacency.indices, self.adjacency.data):
            digest.update(np.ascontiguousarray(array).data)
        for name, relation in self.relations.items():
            digest.update(ascii((name, relation.fingerprint)).encode())
        return digest.hexdigest()

    def edges(self) -> tuple[Ints, Ints, Floats]:
        """Return the sources, targets and weights, with each undirected edge once."""
        sources = np.repeat(np.arange(len(self)), np.diff(self.adjacency.indptr))
        targets = self.adjacency.indices
        once = slice(None) if self.directed else sources <= targets
        return sources[once], targets[once].astype(np.int64), self.adjacency.data[once]

    def rows(self, nodes: Iterable[Hashable] | None) -> Ints:
        """Return the row numbers of the named nodes, or of all nodes for ``None``."""
        if nodes is None:
            return np.arange(len(self))
        names = [nodes] if isinstance(nodes, str) else list(nodes)
        found = self.index.get_indexer(pd.Index(names, tupleize_cols=False))
        if (found < 0).any():
            missing = names[int(np.argmin(found))]
            raise InputError(f"No node is named {missing!r}. Names look like {self.nodes[0]!r}.")
        return np.asarray(found, np.int64)

    def with_edges(self, kept: Bools) -> "Graph":
        """Return the same nodes with only the ``kept`` ones of :meth:`edges`, in any relation."""
        positions = np.flatnonzero(kept)  # Several times quicker than an irregular mask.
        edges = (column[positions] for column in self.edges())
        thinned = Graph.from_edges(self.nodes, *edges, directed=self.directed)
        left = thinned.adjacency
        matrices = {name: graph.adjacency * left.sign() for name, graph in self.relations.items()}
        return self.with_matrices(left, matrices)

    def subgraph(self, rows: ArrayLike) -> "Graph":
        """Return the graph induced by these row numbers, with its nodes in their order."""
        kept = np.asarray(rows, np.int64)

        def among(graph: Graph) -> sparse.csr_array:
            return graph.adjacency[kept][:, kept].sorted_indices()

        matrices = {name: among(graph) for name, graph in self.relations.items()}
        names = [self.nodes[row] for row in kept.tolist()]
        attributes = self.attributes.iloc[kept].reset_index(drop=True)
        return replace(self, nodes=names, attributes=attributes).with_matrices(
            among(self), matrices
        )

    def to_networkx(self) -> "nx.Graph":
        """Return a NetworkX ``Graph`` or ``DiGraph``, with the attributes and any weights.

        A graph of relations becomes a multigraph whose edges have a ``relation``.

        >>> list(Graph.from_edges("abc", [0, 1], [1, 2], [2, 3]).to_networkx().edges(data=True))
        [('a', 'b', {'weight': 2.0}), ('b', 'c', {'weight': 3.0})]
        """
        import networkx as nx

        kinds = (nx.MultiGraph, nx.MultiDiGraph) if self.relations else (nx.Graph, nx.DiGraph)
        result = kinds[self.directed]()
        result.add_nodes_from((node, {}) for node in self.nodes)
        for name, values in self.attributes.items():
            nx.set_node_attributes(result, values.dropna().to_dict(), name)
        parts = self.relations or {"": self}
        weighted = any(part.weighted for part in parts.values())
        for relation, part in parts.items():
            edges = zip(*(column.tolist() for column in part.edges()), strict=True)
            result.add_edges_from(
                (
                    (self.nodes[u], self.nodes[v], {"weight": w} if weighted else {})
                    for u, v, w in edges
                ),
                **({"relation": relation} if relation else {}),
            )
        return result
