"""struc2vec (Ribeiro, Saverese and Figueiredo 2017), with its three optimisations."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.progress import Progress, part, silent, stages
from rolescope.methods.base import setting
from rolescope.methods.pacing import paced
from rolescope.methods.skipgram import SkipGram, Walker


@dataclass(kw_only=True)
class Struc2Vec(SkipGram):
    """Skip-gram on walks that hop between nodes with similar rings of degrees around them.

    With ``s(R_k(u))`` the sorted degrees of the nodes exactly k edges from u,

        f_k(u, v) = f_{k-1}(u, v) + DTW(s(R_k(u)), s(R_k(v))).

    Layer k of a multilayer graph joins u and v with weight ``exp(-f_k(u, v))``. The optimisations
    are always on: (1) a sequence is compressed to (degree, count) pairs; (2) a node is compared
    only with the ``log2 n`` before and after it in order of degree; (3) layers are limited.

    Departures: time warping is exact, not FastDTW; equal degrees are ordered by the sum of the
    neighbours' degrees, then at random; an isolated node counts as degree 1/2.

    Training uses hierarchical softmax, and the defaults are those of Sab 2021, section 5.4.
    """

    name = "struc2vec"
    citation = (
        "Ribeiro, Saverese and Figueiredo. struc2vec: Learning Node Representations from "
        "Structural Identity. 2017."
    )
    summary = "Nodes whose surrounding rings have similar degrees lie close, however far apart."

    epochs: int = setting(5, 1, 100, "Passes of training over all walks.")
    layers: int = setting(5, 0, 20, "Rings compared, beyond the node's own degree.")
    stay: float = setting(0.3, 0.05, 1.0, "Chance that a step stays in its layer.")

    def distances(self, graph: Graph, progress: Progress = silent) -> tuple[Ints, Floats]:
        """Return the compared pairs, shape (2, pairs), and ``f_k``, shape (layers + 1, pairs).

        A distance is infinite in the layers where either node has no ring.
        """
        from rolescope.methods.kernels.rings import ring_distances
        from rolescope.methods.kernels.walks import steps_of

        count, reach = len(graph), _reach(graph)
        degree = np.diff(graph.skeleton.indptr)
        shuffle = np.random.default_rng(self.seed).random(count)
        order = np.lexsort((shuffle, graph.skeleton @ degree, degree))
        degrees, kinds = np.unique(np.maximum(degree[order], 0.5), return_inverse=True)
        steps = steps_of(graph.skeleton[order][:, order].sorted_indices())
        recent = np.zeros((reach + 1, self.layers + 1, len(degrees)))
        found = np.full((self.layers + 1, count, reach), np.inf)
        for block in paced(count, progress):
            ring_distances(steps, degrees, kinds, block.start, block.stop, recent, found)
        ranks, gaps = np.nonzero(np.isfinite(found[0]))
        return order[np.array([ranks, ranks - gaps - 1])], found[:, ranks, gaps]

    def multilayer(self, graph: Graph, progress: Progress = silent) -> sparse.csr_array:
        """Return the walk's step probabilities, with node u of layer k in row ``k × n + u``.

        A step stays in its layer with probability ``stay``. Otherwise it goes down with weight 1
        or up with weight ``log(Γ + e)``, where Γ counts the node's edges that are heavier than
        the layer's mean: a node that resembles many others needs a wider view.
        """
        count = len(graph)
        pairs, distances = self.distances(graph, part(progress, 0, 0.9))
        layers = [_layer(pairs, f, count) for f, _ in stages(distances, part(progress, 0.9, 1))]
        within = sparse.block_diag([steps for steps, _ in layers], format="csr")
        similar = np.concatenate([heavy for _, heavy in layers])
        exists = np.diff(within.indptr) > 0
        up, down = np.zeros((2, len(exists)))
        up[:-count] = np.log(similar[:-count] + np.e) * exists[count:]
        down[count:] = exists[count:]
        leave = (1 - self.stay) * (up + down > 0)
        share = leave / np.maximum(up + down, 1)
        moves = [(share * up)[:-count], (share * down)[count:]]
        between = sparse.diags_array(moves, offsets=[count, -count], shape=within.shape)
        return (sparse.diags_array(1 - leave) @ within + between).sorted_indices()

    def _walking_seconds(self, graph: Graph) -> float:
        """Add the searches and the time warping to the time of the walks."""
        search = min(graph.adjacency.nnz, 1e3 * (graph.adjacency.nnz / len(graph)) ** 2) / 1e9
        warping = _reach(graph) * self.layers * len(np.unique(graph.degrees)) ** 2 / 8e9
        return super()._walking_seconds(graph) + len(graph) * (search + warping)

    def _bytes(self, graph: Graph) -> float:
        return super()._bytes(graph) + 100 * len(graph) * _reach(graph) * (self.layers + 1)

    def _walker(self, graph: Graph, progress: Progress) -> Walker:
        from rolescope.methods.kernels.walks import layered_walks, steps_of

        steps = steps_of(self.multilayer(graph, progress))
        return lambda walks, first: layered_walks(steps, walks, len(graph), self.seed, first)


def _reach(graph: Graph) -> int:
    """Return how many nodes on each side, in order of degree, a node is compared with."""
    return int(np.ceil(np.log2(len(graph))))


def _layer(pairs: Ints, distance: Floats, count: int) -> tuple[sparse.csr_array, Ints]:
    """Return a layer's row-normalised weights ``exp(-f)``, and each node's Γ."""
    defined = np.isfinite(distance)
    sources, targets = np.hstack([pairs[:, defined], pairs[::-1, defined]])
    distance = np.tile(distance[defined], 2)
    nearest = np.full(count, np.inf)
    np.minimum.at(nearest, sources, distance)
    weights = np.exp(nearest[sources] - distance)  # Shifted, so that no whole row underflows.
    weights /= np.bincount(sources, weights, count)[sources]
    plain = np.exp(nearest.min() - distance)
    heavy = np.bincount(sources[plain * len(plain) > plain.sum()], minlength=count)
    return sparse.csr_array((weights, (sources, targets)), shape=(count, count)), heavy
