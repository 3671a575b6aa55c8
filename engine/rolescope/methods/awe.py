"""Anonymous walk embeddings (De la Fuente and Panov)."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.progress import Progress
from rolescope.io.convert import GraphLike, as_graph
from rolescope.methods.base import Method, setting
from rolescope.methods.pacing import paced


def possible_transitions(length: int) -> tuple[Ints, ...]:
    """Return the tensor's indices (step, from, to) that a walk of ``length`` nodes can reach.

    Step k leaves one of the labels 1 to k for one of 1 to k + 1.

    >>> len(possible_transitions(7)[0])
    112
    """
    step, source, target = np.indices((length - 1, length - 1, length))
    return np.nonzero((source <= step) & (target <= step + 1))


def encodings(
    graph: Graph, rows: Ints, batches: int, samples: int, length: int, seed: int, progress: Progress
) -> Floats:
    """Return equation 1 for batches of ``samples`` walks each: axes are node, batch, entry."""
    from rolescope.methods.kernels.anonymous import transition_counts
    from rolescope.methods.kernels.walks import steps_of

    steps, (step, source, target) = steps_of(graph.adjacency), possible_transitions(length)
    values = np.empty((len(rows), batches, len(step)))
    for block in paced(len(rows), progress, most=256):
        counts = transition_counts(steps, rows[block], batches, samples, length, seed)
        totals = np.maximum(counts.sum(axis=4), 1)
        values[block] = counts[:, :, step, source, target] / totals[:, :, step, source]
    return values


@dataclass(kw_only=True)
class AWE(Method):
    """The transition tensor of a node's anonymous walks, flattened (the paper's equation 1).

    A walk is made anonymous by naming each node after the position of its first visit:
    a b a c becomes 1 2 1 4. ``T[k, i, j]`` counts the walks whose step k goes from label i to
    label j, and each row ``T[k, i]`` is divided by its sum, or left at zero if no walk has it.
    Shorter walks are the first steps of longer ones. A walk ends at a node with no way out.

    A node costs ``samples × length`` steps, whatever the size of the graph.
    """

    name = "awe"
    citation = "De la Fuente and Panov. Structural Node Embeddings in Graphs via Anonymous Walks."
    summary = "How short random walks from a node come back on themselves, with names hidden."
    comparable = True
    per_node = True
    uses_direction = True
    uses_weights = True
    libraries = ("numba",)

    length: int = setting(7, 2, 12, "Nodes in an anonymous walk.")
    samples: int = setting(10_000, 1, 1_000_000, "Anonymous walks drawn from each node.")

    def frequent_walks(self, graph: GraphLike, node: Hashable) -> pd.Series:
        """Return the share of each anonymous walk in a node's sample, commonest first.

        >>> import networkx as nx
        >>> AWE(length=4).frequent_walks(nx.path_graph(2), 0).to_dict()
        {(1, 2, 1, 2): 1.0}
        """
        from rolescope.methods.kernels.anonymous import anonymous_walks
        from rolescope.methods.kernels.walks import steps_of

        graph = as_graph(graph)
        steps, row = steps_of(graph.adjacency), graph.rows([node])[0]
        labels = anonymous_walks(steps, row, self.samples, self.length, self.seed)
        kinds, counts = np.unique(labels, axis=0, return_counts=True)
        walks = [tuple(kind[kind > 0].tolist()) for kind in kinds]
        index = pd.Index(walks, name="walk", tupleize_cols=False)
        shares = pd.Series(counts / self.samples, index, name="share")
        return shares.sort_values(ascending=False, kind="stable")

    def transition_tensor(self, graph: GraphLike, node: Hashable) -> Floats:
        """Return a node's tensor, of shape (length - 1, length - 1, length): step, from, to."""
        tensor = np.zeros((self.length - 1, self.length - 1, self.length))
        row = self.fit_transform(graph, nodes=[node]).to_numpy()[0]
        tensor[possible_transitions(self.length)] = row
        return tensor

    def expected_seconds(self, graph: Graph) -> float:
        """Forecast from the number of steps."""
        return len(graph) * self.samples * (self.length - 1) / (3e7 if graph.weighted else 1.5e8)

    def _bytes(self, graph: Graph) -> float:
        return 8 * len(graph) * self.length**3 / 3

    def _embed(self, graph: Graph, progress: Progress) -> Floats:
        return self._embed_rows(graph, graph.rows(None), progress)

    def _embed_rows(self, graph: Graph, rows: Ints, progress: Progress) -> Floats:
        return encodings(graph, rows, 1, self.samples, self.length, self.seed, progress)[:, 0]

    def column_names(self, graph: Graph, count: int) -> list[str]:
        """Name each column after what it measures."""
        entries = np.transpose(possible_transitions(self.length)) + 1
        return [f"step={step} from={source} to={target}" for step, source, target in entries]
