"""Groups for a graph that names none: communities, by the Leiden method."""

import numpy as np
import pandas as pd
from scipy import sparse

from rolescope.analysis.groups.leiden import leiden
from rolescope.core.arrays import Ints
from rolescope.core.graph import Graph
from rolescope.methods.matrices import symmetric_weights

MOST_TRIALS = 10
EDGES_IN_ALL_TRIALS = 500_000


def find_communities(graph: Graph, seed: int = 0) -> tuple[pd.Series, float]:
    """Return each node's community, named after its member of highest degree, and the modularity.

    Weights count, opposite edges add up, and self-loops play no part. A small graph gets the best
    of ten tries. Nodes are taken in the order of their names, so that the order of a file's lines
    does not matter.

    >>> pair = Graph.from_edges("abcdef", [0, 0, 1, 2, 3, 3, 4], [1, 2, 2, 3, 4, 5, 5])
    >>> find_communities(pair)[0].unique().tolist()
    ['around c', 'around d']
    """
    names, rng = graph.index.astype(str), np.random.default_rng(seed)
    order = names.argsort()
    links = symmetric_weights(graph)[order][:, order].sorted_indices()
    links.data /= links.data.sum()
    trials = np.clip(EDGES_IN_ALL_TRIALS // max(graph.edge_count, 1), 1, MOST_TRIALS)
    found = [leiden(links, rng) for _ in range(trials)]
    scores = [_modularity(links, labels) for labels in found]
    leaders = pd.Series(graph.degrees[order]).groupby(found[np.argmax(scores)]).transform("idxmax")
    communities = "around " + names[order[leaders][np.argsort(order)]]
    return pd.Series(communities, graph.index, name="community"), max(scores)


def _modularity(links: sparse.csr_array, labels: Ints) -> float:
    """Return the share of the weight that lies inside communities, less what chance puts there."""
    own = np.repeat(labels, np.diff(links.indptr))
    inside = links.data[own == labels[links.indices]].sum()
    return float(inside - (np.bincount(own, links.data) ** 2).sum())
