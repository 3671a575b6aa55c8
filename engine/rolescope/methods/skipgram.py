"""What DeepWalk, node2vec and struc2vec share: walks read as sentences by gensim's skip-gram."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from rolescope.core.arrays import Floats
from rolescope.core.graph import Graph
from rolescope.core.progress import Progress, part, silent
from rolescope.methods.base import Method, setting
from rolescope.methods.pacing import fixed, paced

if TYPE_CHECKING:
    from rolescope.methods.kernels.walks import Walks

Walker = Callable[["Walks", int], None]
"""Completes, in place, a block of walks whose first nodes are set, given its first row's number."""

_FIRST_RATE, _LAST_RATE = 0.025, 0.0001
_NEGATIVES = 5
_ENOUGH_WORDS = 500_000
_BLOCK_WORK = 1e8  # Words times window times cost of an update, between two reports.


@dataclass(kw_only=True)
class SkipGram(Method):
    """Learn vectors that predict which nodes stand near each other in random walks.

    Training uses one worker, because several would race and give a different result each time.
    Frequent nodes are thinned as gensim does by default. With ``epochs=0`` there are as many passes
    as make 500,000 words. Negative sampling draws 5 nodes.
    """

    libraries: ClassVar[tuple[str, ...]] = ("numba", "gensim")
    hierarchical: ClassVar[bool] = True
    """Whether to use hierarchical softmax rather than negative sampling."""

    dimensions: int = setting(128, 2, 1024, "Numbers that describe a node.")
    walks: int = setting(10, 1, 1000, "Walks that start at each node.")
    walk_length: int = setting(80, 2, 1000, "Nodes in each walk.")
    window: int = setting(10, 1, 50, "How far apart in a walk two nodes still count as context.")
    epochs: int = setting(0, 0, 100, "Passes of training; 0 is one pass, or more on a small graph.")

    def sample_walks(self, graph: Graph, progress: Progress = silent) -> "Walks":
        """Return one walk a row, in shuffled rounds over the nodes, with -1 after a dead end."""
        walker = self._walker(graph, part(progress, 0, 0.8))
        rounds = np.tile(np.arange(len(graph)), (self.walks, 1))
        walks = np.full((rounds.size, self.walk_length), -1, np.int32)
        walks[:, 0] = np.random.default_rng(self.seed).permuted(rounds, axis=1).ravel()
        for block in paced(len(walks), part(progress, 0.8, 1)):
            walker(walks[block], block.start)
        return walks

    def expected_seconds(self, graph: Graph) -> float:
        """Forecast from the number of steps and of vector updates."""
        words = len(graph) * self.walks * self.walk_length * self._passes(len(graph))
        kept = min(1, 0.035 * len(graph) ** 0.5)  # Thinning leaves fewer words in small graphs.
        outputs = np.log2(len(graph) + 1) if self.hierarchical else 2 * _NEGATIVES
        updates = words * kept * self.window * outputs * (self.dimensions + 128)
        return float(self._walking_seconds(graph) + updates / 7e9)

    @abstractmethod
    def _walker(self, graph: Graph, progress: Progress) -> Walker:
        """Prepare to draw this method's kind of walk."""

    def _walking_seconds(self, graph: Graph) -> float:
        return len(graph) * self.walks * self.walk_length / 2e7

    def _passes(self, count: int) -> int:
        """Return the epochs. One, as in the papers, leaves a small graph's vectors untrained."""
        enough = -(-_ENOUGH_WORDS // (count * self.walks * self.walk_length))
        return self.epochs or min(enough, 100)

    def _bytes(self, graph: Graph) -> float:
        return len(graph) * (self.walks * (4 * self.walk_length + 16) + 20 * self.dimensions + 1000)

    def _embed(self, graph: Graph, progress: Progress) -> Floats:
        if len(graph) == 1:  # There is nothing to predict, and gensim would hang.
            return np.zeros((1, self.dimensions))
        middle = self._walking_seconds(graph) / self.expected_seconds(graph)
        walks = self.sample_walks(graph, part(progress, 0, middle))
        return self._train(walks, len(graph), part(progress, middle, 1))

    def _train(self, walks: "Walks", count: int, progress: Progress) -> Floats:
        """Feed gensim a block at a time, along one falling learning rate, to report in between."""
        from gensim.models import Word2Vec

        model = Word2Vec(
            vector_size=self.dimensions,
            window=self.window,
            sg=1,
            hs=int(self.hierarchical),
            negative=0 if self.hierarchical else _NEGATIVES,
            min_count=1,
            workers=1,
            seed=self.seed,
        )
        visits = np.zeros(count + 1, np.int64)  # The last counts the padding, which gensim skips.
        for block in fixed(len(walks), part(progress, 0, 0), 100_000):
            np.add.at(visits, walks[block].ravel(), 1)
        model.build_vocab_from_freq(dict(enumerate(visits[:count].tolist())))
        total = len(walks) * self._passes(count)
        work = self.walk_length * self.window * (self.dimensions + 128)
        for block in fixed(total, progress, int(_BLOCK_WORK / work) + 1):
            sentences = walks[np.arange(block.start, block.stop) % len(walks)].tolist()
            start, end = np.interp([block.start, block.stop], [0, total], [_FIRST_RATE, _LAST_RATE])
            model.train(
                sentences, total_examples=len(sentences), epochs=1, start_alpha=start, end_alpha=end
            )
        return model.wv[range(count)].astype(np.float64)
