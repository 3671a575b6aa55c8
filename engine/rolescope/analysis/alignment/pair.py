"""Two graphs, reduced to what alignment may look at: who touches whom, which way, how heavily."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from rolescope.analysis.alignment.gains import fitted_gain_table, gain_table, kinds
from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.progress import Progress
from rolescope.core.ties import identical_groups
from rolescope.ppr.returns import return_probabilities

STEPS = (2, 3, 4, 6, 8, 12, 16)
PIN = 2**20
"""Each known pair shares a multiple of this as a feature. No gain in edges can outweigh the gap
that this opens to every other node, so each step of the search keeps known pairs together."""
Links = tuple[NDArray[np.uint32], NDArray[np.uint32]]


def links(matrix: sparse.csr_array) -> Links:
    """Return the CSR structure, unsigned so that the kernels need not test for negative indices."""
    return matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32)


def arcs(graph: Graph, directed: bool, weighted: bool = False) -> sparse.csr_array:
    """Return the edges without self-loops: symmetric unless ``directed``, 0/1 unless ``weighted``.

    Weights are in units of the largest, so that no sum of them overflows.
    """
    if not weighted:
        return graph.skeleton.multiply(graph.adjacency > 0) if directed else graph.skeleton
    weights = graph.skeleton.multiply(graph.adjacency)
    weights.data = np.maximum(weights.data / weights.data.max(), 1e-100)
    return weights if directed else weights + weights.T


@dataclass(frozen=True, eq=False)
class Side:
    """One graph of a pair.

    Attributes:
        kinds: How each two neighbours are joined, as :func:`.gains.kinds` gives it.
        features: Logs of degree, strength and return probabilities, then their means over the
            neighbours and over theirs, each column standardised within this graph. The last column
            is the node's pin.
        classes: A number that the nodes that look exactly alike share.
    """

    kinds: sparse.csr_array
    features: NDArray[np.float32]
    classes: Ints

    def __len__(self) -> int:
        return len(self.features)

    @property
    def known(self) -> Bools:
        """Whether each node's partner is known."""
        return self.features[:, -1] > 0

    @property
    def twins(self) -> Ints:
        """How many nodes look exactly like each, itself included."""
        return np.bincount(self.classes)[self.classes]

    @cached_property
    def table(self) -> NDArray[np.uint8]:
        """The kinds as a dense table, of a byte an entry."""
        return self.kinds.toarray()


def describe(graph: Graph, known: Ints, directed: bool, weighted: bool, progress: Progress) -> Side:
    """Describe a graph without its names and self-loops.

    The ``known`` rows are those whose partners are known, in the order of the pairs.
    """
    touching = graph.skeleton
    degrees = np.diff(touching.indptr)
    returns = return_probabilities(Graph(graph.nodes, touching), STEPS[-1], progress=progress)
    own = [np.log(returns[:, STEPS] + 0.1 / max(touching.nnz, 1)), np.log1p(degrees)]
    if directed:
        own += [np.log1p(arcs(graph, directed).sum(axis=axis)) for axis in (0, 1)]
    weights = arcs(graph, directed, weighted)
    if weighted:
        relative = weights / np.median(weights.data)
        own += [np.log1p(relative.sum(axis=axis)) for axis in range(1 + directed)]
    mean = sparse.diags_array(1 / np.maximum(degrees, 1)) @ touching
    values = np.column_stack(own)
    values = np.hstack([values, mean @ values, mean @ (mean @ values)])
    standard = (values - values.mean(axis=0)) / (values.std(axis=0) + 1e-6)
    if weighted:
        standard *= _emphasis(values.shape[1] // 3 - len(STEPS))
    pins = np.zeros(len(graph), np.int64)
    pins[known] = 1 + np.arange(len(known))
    joined = kinds(weights)
    classes = _classes(identical_groups(values)[0] + len(graph) * pins, joined)
    return Side(joined, np.column_stack([standard, PIN * pins]).astype(np.float32), classes)


def _emphasis(counts: int) -> Floats:
    """Return each feature's weight, given how many of a node's own are degrees and strengths.

    Between weighted graphs those say more than the return probabilities, which see no weights.
    """
    own, around = (np.repeat([0.5, weight], [len(STEPS), counts]) for weight in (2, 1))
    weights = np.concatenate([own, around, around / 2])
    return weights / np.sqrt(np.mean(weights**2))


def _classes(groups: Ints, joined: sparse.csr_array) -> Ints:
    """Split groups of nodes until their members' neighbours agree too."""
    rng = np.random.default_rng(0)
    marks, by_kind = (rng.integers(2**62, size=size) for size in (len(groups), 256))
    marked = sparse.csr_array((by_kind[joined.data], joined.indices, joined.indptr), joined.shape)
    groups = np.unique(groups, return_inverse=True)[1]
    for _ in range(200):
        finer = np.unique(marks[groups] + marked @ marks[groups], return_inverse=True)[1]
        if finer.max() == groups.max():
            break
        groups = finer
    return groups


@dataclass(frozen=True, eq=False)
class Pair:
    """Two sides, the first no larger than the second.

    A *match* is a permutation of the second side's rows: entry ``i`` is the partner of the first
    side's row ``i``, and the entries past the first side's size are the rows left over. In a
    ``mirror`` pair both sides are one graph, and no node is to be its own partner.
    """

    first: Side
    second: Side
    directed: bool
    weighted: bool
    fitted_gains: Floats | None = None
    mirror: bool = False

    @cached_property
    def gains(self) -> Floats:
        """What each kind of edge gains by landing on each kind."""
        fitted = self.fitted_gains
        return gain_table(self.directed, self.weighted) if fitted is None else fitted

    @cached_property
    def links(self) -> tuple[Links, Links]:
        """Both sides' neighbour lists. The first side gets an empty one for each spare row."""
        (starts, ends), spare = links(self.first.kinds), len(self.second) - len(self.first)
        return (np.pad(starts, (0, spare), "edge"), ends), links(self.second.kinds)

    @property
    def features(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Both sides' features."""
        return self.first.features, self.second.features

    @cached_property
    def bounds(self) -> tuple[Floats, Floats]:
        """The most that each row of a match, and each partner, can gain from all its edges."""
        bounds: list[Any] = []
        for side, other in ((self.first, self.second), (self.second, self.first)):
            best, edges = self.gains[:, np.unique(other.kinds.data)].max(axis=1), side.kinds.tocoo()
            bounds.append(np.bincount(edges.row, best[edges.data], len(self.second)))
        return bounds[0], bounds[1]

    @cached_property
    def edges(self) -> sparse.coo_array:
        """The first side's edges, each from both ends."""
        return self.first.kinds.tocoo()

    def completed(self, partners: Ints) -> Ints:
        """Return the match that gives the first side these partners."""
        spare = np.bincount(partners, minlength=len(self.second)) == 0
        return np.concatenate([partners, np.flatnonzero(spare)])

    def kept(self, match: Ints) -> Floats:
        """Return what each stored edge of the first side gains where it lands."""
        edges = self.edges
        landed = self.second.table[match[edges.row], match[edges.col]]
        return self.gains[edges.data, landed]

    def edge_counts(self, match: Ints) -> tuple[int, int, int]:
        """Count the stored edges between matched nodes: on both sides, the first, the second."""
        both = int(np.count_nonzero(self.kept(match)))
        return both, self.edges.nnz - both, self._matched(match).nnz - both

    def fitted(self, match: Ints) -> Self:
        """Return the pair with gains that follow how weights meet under this match."""
        if not self.weighted:
            return self
        gains = fitted_gain_table(self.first.kinds, self._matched(match), self.directed)
        total = replace(self, fitted_gains=gains).kept(match).sum()
        return replace(self, fitted_gains=gains * self.kept(match).sum() / total) if total else self

    def _matched(self, match: Ints) -> sparse.csr_array:
        partners = match[: len(self.first)]
        return self.second.kinds[partners][:, partners]
