"""Unsupervised GraphSAGE with the mean aggregator (Hamilton, Ying and Leskovec 2017)."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from rolescope.core.arrays import Floats
from rolescope.core.graph import Graph
from rolescope.core.progress import Progress, part
from rolescope.methods.base import Method, setting


@dataclass(kw_only=True)
class GraphSAGE(Method):
    """Two layers of ``h(v) ← normalise(σ(W · [h(v), mean of h over v's neighbours]))``.

    Training samples 25 and 10 neighbours, pulls together nodes that meet within five steps of a
    walk, and pushes away 20 nodes drawn in proportion to ``degree^0.75``.

    Departures: the input is a soft one-hot code of log degree, as graphs here need no
    attributes; the last layer has no σ, so that vectors can point apart; and the final vectors
    use whole neighbourhoods, so that symmetric nodes get equal ones.

    ``dimensions`` and ``steps`` follow Sab 2021, without its validation, on which no step depends.
    """

    name = "graphsage"
    citation = (
        "Hamilton, Ying and Leskovec. Inductive Representation Learning on Large Graphs. 2017."
    )
    summary = "A neural network that averages degrees over two hops, trained without labels."
    needs_neural = True
    libraries = ("scipy.stats", "torch_geometric")  # SciPy trips over a half-imported PyTorch.

    dimensions: int = setting(128, 2, 1024, "Numbers that describe a node.")
    steps: int = setting(1000, 0, 100_000, "Steps of training.")
    batch: int = setting(512, 2, 4096, "Pairs of nodes in each step of training.")
    learning_rate: float = setting(0.001, 0.00001, 0.1, "Size of each step of training.")

    def expected_seconds(self, graph: Graph) -> float:
        """Forecast from the number of nodes that a batch reaches."""
        reached = 4 * min(len(graph), 2 * self.batch) + min(len(graph), 12 * self.batch)
        width = self.dimensions / 128
        return self.steps * (1e-3 + 8e-7 * reached * width) + graph.adjacency.nnz * width / 1e6

    def _bytes(self, graph: Graph) -> float:
        return 24 * len(graph) * self.dimensions

    def _embed(self, graph: Graph, progress: Progress) -> Floats:
        from rolescope.methods.networks.sage import Sage
        from rolescope.methods.networks.training import build, one_thread, train

        rng = np.random.default_rng(self.seed)
        steps = self.steps if graph.skeleton.nnz else 0
        with one_thread():
            network = build(lambda: Sage(graph.skeleton, self.dimensions), rng)
            loss = partial(network.loss, self.batch, rng)
            train(network, loss, steps, self.learning_rate, part(progress, 0, 0.95))
            return network.embed(part(progress, 0.95, 1))
