"""Other libraries' graphs, converted once at the entrance."""

from typing import Any

from scipy import sparse

from rolescope.graph import Graph

GraphLike = Any
"""A :class:`Graph`, a NetworkX graph, a SciPy sparse matrix or a pandas edge table."""


def as_graph(graph: GraphLike) -> Graph:
    """Return ``graph`` as a :class:`Graph`, with rows in its node order."""
    if isinstance(graph, Graph):
        return graph
    if sparse.issparse(graph):
        matrix = sparse.csr_array(graph, dtype=float, copy=True)
        return Graph(list(range(matrix.shape[0])), matrix, bool((matrix != matrix.T).nnz))
    import networkx as nx

    matrix = sparse.csr_array(nx.to_scipy_sparse_array(graph, dtype=float))
    return Graph(list(graph), matrix, graph.is_directed())
