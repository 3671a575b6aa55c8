"""Anonymous walks read by Set2Vec (De la Fuente and Panov, equation 2)."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np
import pandas as pd

from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.progress import Progress, part, silent
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph
from rolescope.methods.awe import AWE, encodings
from rolescope.methods.base import Method, setting
from rolescope.methods.embedding import Embedding
from rolescope.methods.pacing import fixed

if TYPE_CHECKING:
    from rolescope.methods.networks.sets import SetEncoder

_TRAINING_NODES = 4_000
_SETS_IN_POOL = 4
_BATCH = 128
_RATE = 0.003
_SMALLEST_SPREAD = 0.01  # Keeps an entry that hardly varies in training from swamping new graphs.


@dataclass(kw_only=True)
class Set2VecSettings(Method):
    """What :class:`AWESet2Vec` shares with the model that stacks it."""

    uses_direction = True
    uses_weights = True
    needs_neural = True
    libraries: ClassVar[tuple[str, ...]] = ("numba", "scipy.stats", "torch_geometric")

    dimensions: int = setting(128, 2, 1024, "Numbers that describe a node.")
    length: int = setting(7, 2, 12, "Nodes in an anonymous walk.")
    members: int = setting(8, 1, 32, "Batches of walks in a node's set.")
    samples: int = setting(500, 1, 50_000, "Anonymous walks in each batch.")
    glimpses: int = setting(3, 1, 10, "Times that the network reads the set.")
    steps: int = setting(300, 0, 100_000, "Steps of training.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.dimensions % 2:
            raise InputError(
                f"The setting dimensions of {self.name} is {self.dimensions}. Give an even number."
            )


class _Fitted(NamedTuple):
    network: "SetEncoder"
    centre: Floats
    spread: Floats


@dataclass(kw_only=True)
class AWESet2Vec(Set2VecSettings):
    """An LSTM with attention reads a set of a node's anonymous-walk encodings.

    The paper says neither what the set holds nor how the network is trained. Here the set is the
    standardised encodings (equation 1) of several batches of the node's walks. Training uses no
    labels: two sets of one node are pulled together and other nodes' sets pushed away (InfoNCE),
    on at most 4,000 nodes.

    It is inductive: after :meth:`fit` or :meth:`fit_transform`, :meth:`transform` embeds new
    nodes or another graph in the same space.
    """

    name = "awe-set2vec"
    citation = "De la Fuente and Panov. Structural Node Embeddings in Graphs via Anonymous Walks."
    summary = "A neural network's summary of a node's anonymous walks, trained without labels."

    _fitted: _Fitted | None = field(default=None, init=False, repr=False, compare=False)

    def transform(
        self,
        graph: GraphLike,
        *,
        nodes: Iterable[Hashable] | None = None,
        progress: Progress = silent,
    ) -> pd.DataFrame:
        """Embed nodes of any graph with the network as it is, one row a node."""
        if self._fitted is None:
            raise InputError(f"{self.name} is not trained yet. Call fit(graph) first.")
        graph = as_graph(graph)
        self._prepare(graph)
        rows = graph.rows(nodes)
        return Embedding(graph, self, rows, self._encode(self._fitted, graph, rows, progress)).table

    def expected_seconds(self, graph: Graph) -> float:
        """Forecast from the numbers of walks and of training steps."""
        sets = 1 + _SETS_IN_POOL * min(1, _TRAINING_NODES / len(graph))
        walks = AWE(length=self.length, samples=self.samples).expected_seconds(graph)
        step = 1e-3 + min(len(graph), _BATCH) * self.members * self.dimensions / 3e7
        return sets * self.members * walks + self.steps * step

    def _bytes(self, graph: Graph) -> float:
        pool = min(len(graph), _TRAINING_NODES) * _SETS_IN_POOL * self.members * self.length**3 / 3
        return 16 * (pool + len(graph) * self.dimensions)

    def _embed(self, graph: Graph, progress: Progress) -> Floats:
        return self._embed_rows(graph, graph.rows(None), progress)

    def _embed_rows(self, graph: Graph, rows: Ints, progress: Progress) -> Floats:
        self._fitted = fitted = self._train_encoder(graph, part(progress, 0, 0.7))
        return self._encode(fitted, graph, rows, part(progress, 0.7, 1))

    def _sets(self, graph: Graph, rows: Ints, members: int, progress: Progress) -> Floats:
        return encodings(graph, rows, members, self.samples, self.length, self.seed, progress)

    def _train_encoder(self, graph: Graph, progress: Progress) -> _Fitted:
        from rolescope.methods.networks.sets import SetEncoder
        from rolescope.methods.networks.training import build, one_thread, train

        rng = np.random.default_rng(self.seed)
        rows = rng.permutation(len(graph))[:_TRAINING_NODES]
        pool = self._sets(graph, rows, _SETS_IN_POOL * self.members, part(progress, 0, 0.3))
        centre, spread = pool.mean(axis=(0, 1)), pool.std(axis=(0, 1)) + _SMALLEST_SPREAD
        pool -= centre
        pool /= spread
        with one_thread():
            network = build(lambda: SetEncoder(len(centre), self.dimensions, self.glimpses), rng)
            loss = partial(network.loss, pool, self.members, _BATCH, rng)
            train(network, loss, self.steps, _RATE, part(progress, 0.3, 1))
        return _Fitted(network.double(), centre, spread)

    def _encode(self, fitted: _Fitted, graph: Graph, rows: Ints, progress: Progress) -> Floats:
        from rolescope.methods.networks.training import one_thread

        values = np.empty((len(rows), self.dimensions))
        with one_thread():
            for block in fixed(len(rows), silent, 2048):
                stage = part(progress, block.start / len(rows), block.stop / len(rows))
                sets = self._sets(graph, rows[block], self.members, stage)
                values[block] = fitted.network.embed((sets - fitted.centre) / fitted.spread)
        return values
