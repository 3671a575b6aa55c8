"""Groups for a graph that names none: communities, by the Leiden method."""

import numpy as np
import pandas as pd
from graspologic_native import leiden_csr

from rolescope.core.graph import Graph
from rolescope.core.structure import undirected

MOST_TRIALS = 10
EDGES_IN_ALL_TRIALS = 500_000


def find_communities(graph: Graph, seed: int = 0) -> pd.Series:
    """Return each node's community, named after its member of highest degree.

    Modularity is maximised with weights, and without direction or self-loops. A small graph gets
    the best of ten tries. Nodes are taken in the order of their names, so that the order of a
    file's lines does not matter.

    >>> pair = Graph.from_edges("abcdef", [0, 0, 1, 2, 3, 3, 4], [1, 2, 2, 3, 4, 5, 5])
    >>> find_communities(pair).unique().tolist()
    ['around c', 'around d']
    """
    order = graph.index.astype(str).argsort()
    links = (undirected(graph) if graph.directed else graph).adjacency[order][:, order].tocoo()
    links.data[links.row == links.col] = 0
    links = links.tocsr()
    links.eliminate_zeros()
    links.sort_indices()
    labels = np.arange(len(graph))
    if links.nnz:
        trials = int(np.clip(EDGES_IN_ALL_TRIALS // graph.edge_count, 1, MOST_TRIALS))
        arrays = links.indptr.astype(np.int64), links.indices.astype(np.int32)
        weights = links.data / links.data.max()
        _, found = leiden_csr(*arrays, weights, len(graph), iterations=2, seed=seed, trials=trials)
        labels[list(found)] = list(found.values())
    leaders = pd.Series(graph.degrees[order]).groupby(labels).transform("idxmax")
    names = "around " + graph.index[order[leaders]].astype(str)
    return pd.Series(names[np.argsort(order)], graph.index, name="community")
