"""The GraphSAGE network, its neighbour sampling and its unsupervised loss."""

import numpy as np
import torch
from scipy import sparse
from torch.nn import functional
from torch_geometric.nn import SAGEConv

from rolescope.core.arrays import Floats, Ints
from rolescope.core.progress import Progress, stages
from rolescope.methods.pacing import fixed

_FAN_OUT = (25, 10)
_NEGATIVES = 20
_CONTEXT_STEPS = 5


class Sage(torch.nn.Module):
    """Two mean-aggregator layers over a graph without direction or weights."""

    def __init__(self, skeleton: sparse.csr_array, dimensions: int) -> None:
        super().__init__()
        self.skeleton, self.degree = skeleton, np.diff(skeleton.indptr)
        self.linked = np.flatnonzero(self.degree)
        self.noise = np.cumsum(self.degree**0.75)
        self.features = degree_features(self.degree)
        widths = (self.features.shape[1], dimensions)
        self.layers = torch.nn.ModuleList(SAGEConv(width, dimensions) for width in widths)

    def loss(self, batch: int, rng: np.random.Generator) -> torch.Tensor:
        """Return the paper's equation 1 on a fresh batch of nodes that meet on short walks."""
        walks = [rng.choice(self.linked, batch)]
        for _ in range(_CONTEXT_STEPS):
            walks.append(self._neighbours(walks[-1], 1, rng))
        partners = np.array(walks)[rng.integers(1, len(walks), batch), np.arange(batch)]
        negatives = np.searchsorted(self.noise, rng.random(_NEGATIVES) * self.noise[-1], "right")
        values = self._sampled(np.concatenate([walks[0], partners, negatives]), 2, rng)
        own, near, far = values.split([batch, batch, _NEGATIVES])
        together = functional.logsigmoid((own * near).sum(dim=1))
        return -(together + functional.logsigmoid(-own @ far.T).sum(dim=1)).mean()

    @torch.no_grad()
    def embed(self, progress: Progress) -> Floats:
        """Embed all nodes from their whole neighbourhoods, a layer at a time, in float64."""
        self.double()
        values = torch.from_numpy(self.features)
        for layer, stage in stages(range(2), progress):
            blocks = []
            for block in fixed(len(values), stage, 256):
                edges = self.skeleton[block].tocoo()
                blocks.append(self._apply_layer(layer, values, values[block], edges.col, edges.row))
            values = torch.cat(blocks)
        return values.numpy()

    def _neighbours(self, nodes: Ints, count: int, rng: np.random.Generator) -> Ints:
        """Draw ``count`` neighbours of each node, with replacement, as one flat array."""
        offsets = (rng.random((len(nodes), count)) * self.degree[nodes, None]).astype(np.int64)
        return self.skeleton.indices[(self.skeleton.indptr[nodes, None] + offsets).ravel()]

    def _sampled(self, nodes: Ints, depth: int, rng: np.random.Generator) -> torch.Tensor:
        """Return ``h^depth`` from sampled neighbourhoods (algorithm 2), each node computed once."""
        if depth == 0:
            return torch.from_numpy(self.features[nodes]).float()
        nodes, repeats = np.unique(nodes, return_inverse=True)
        count = _FAN_OUT[depth - 1]
        wanted = np.concatenate([nodes, self._neighbours(nodes, count, rng)])
        needed, places = np.unique(wanted, return_inverse=True)
        below = self._sampled(needed, depth - 1, rng)
        own = below.index_select(0, torch.from_numpy(places[: len(nodes)]))
        owners = np.repeat(np.arange(len(nodes)), count)
        values = self._apply_layer(depth - 1, below, own, places[len(nodes) :], owners)
        return values.index_select(0, torch.from_numpy(repeats))

    def _apply_layer(
        self, layer: int, below: torch.Tensor, own: torch.Tensor, sources: Ints, owners: Ints
    ) -> torch.Tensor:
        edges = torch.from_numpy(np.array([sources, owners], np.int64))
        values = self.layers[layer]((below, own), edges)
        return functional.normalize(values.relu() if layer == 0 else values)


def degree_features(degree: Ints) -> Floats:
    """Spread ``log2(1 + degree)`` over the two whole numbers beside it, one column a number.

    >>> degree_features(np.array([0, 3])).tolist()
    [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]
    """
    level = np.log2(1.0 + degree)
    return np.maximum(0, 1 - abs(level[:, None] - np.arange(np.ceil(level.max()) + 1)))
