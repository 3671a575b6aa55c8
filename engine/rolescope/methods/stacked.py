"""The anonymous-walk paper's model for the airport graphs."""

from dataclasses import dataclass, fields

import numpy as np

from rolescope.core.arrays import Floats
from rolescope.core.graph import Graph
from rolescope.core.progress import Progress, stages
from rolescope.methods.base import Method
from rolescope.methods.set2vec import AWESet2Vec, Set2VecSettings
from rolescope.methods.struc2vec import Struc2Vec


@dataclass(kw_only=True)
class Stacked(Set2VecSettings, Struc2Vec):
    """The columns of ``awe-set2vec``, then those of ``struc2vec``, each ``dimensions`` wide.

    The paper does not say how it stacks them. Here each half is centred and scaled to a total
    variance of 1, so that both count equally in distances. Only the first half sees direction
    and weights.
    """

    name = "awe+struc2vec"
    citation = "De la Fuente and Panov. Structural Node Embeddings in Graphs via Anonymous Walks."
    summary = "Anonymous walks and struc2vec side by side, as in the anonymous-walk paper."
    libraries = (*Set2VecSettings.libraries, *Struc2Vec.libraries)

    def notes(self, graph: Graph) -> list[str]:
        """Say what the struc2vec half cannot use."""
        return [note for half in self._halves() for note in half.notes(graph)]

    def expected_seconds(self, graph: Graph) -> float:
        """Add up the halves."""
        return sum(half.expected_seconds(graph) for half in self._halves())

    def _halves(self) -> list[Method]:
        return [
            kind(**{item.name: getattr(self, item.name) for item in fields(kind) if item.init})
            for kind in (AWESet2Vec, Struc2Vec)
        ]

    def _bytes(self, graph: Graph) -> float:
        return sum(half._bytes(graph) for half in self._halves())

    def _embed(self, graph: Graph, progress: Progress) -> Floats:
        costs = [half.expected_seconds(graph) for half in self._halves()]
        halves = stages(self._halves(), progress, costs)
        return np.hstack([_balanced(half._embed(graph, stage)) for half, stage in halves])


def _balanced(values: Floats) -> Floats:
    """Centre, and scale to a total variance of 1 unless all rows are equal but for rounding."""
    spread = np.sqrt(values.var(axis=0).sum())
    return (values - values.mean(axis=0)) / (spread if spread > 1e-9 else np.inf)
