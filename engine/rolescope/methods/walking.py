"""What the methods that are built on PPR sequences share: α, T, and how the walks are measured.

Such a method works in two steps. :meth:`WalkMethod.measure` walks the graph, which is the costly
part. :meth:`WalkMethod.from_returns` turns the return probabilities into an embedding, so a caller
that keeps them can change α or lower T without walking again.
"""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

import numpy as np

from rolescope.core.arrays import Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.limits import MAX_HORIZON, MAX_PROBES
from rolescope.core.progress import Progress, silent
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph
from rolescope.methods.base import Method, setting
from rolescope.methods.embedding import Embedding
from rolescope.ppr.estimate import estimate_returns
from rolescope.ppr.returns import returns_of_rows, walk_seconds
from rolescope.ppr.sequences import DEFAULT_ALPHAS, check_alphas
from rolescope.ppr.stages import Returns

PROBES = 256


@dataclass(kw_only=True)
class WalkMethod(Method):
    """A method that is built on return probabilities.

    Args:
        alphas: The restart probabilities α.
        horizon: T, the number of steps.
        estimate: Always estimate, in time linear in the edges and in ``probes``. See
            :func:`rolescope.estimate_return_probabilities`.
        exact: Never estimate, however long exact values take.
        probes: The number of random vectors behind an estimate.
        client: A Dask client, whose cluster then computes the exact values.
    """

    uses_direction = True
    uses_weights = True
    uses_chance = False
    comparable = True
    patience: ClassVar[float] = np.inf
    """The forecast, in seconds, past which the method estimates unless told to be exact."""

    alphas: Sequence[float] = DEFAULT_ALPHAS
    horizon: int = setting(50, 1, MAX_HORIZON, "T, the number of steps.")
    estimate: bool = False
    exact: bool = False
    probes: int = field(default=PROBES, metadata={"low": 1, "high": MAX_PROBES})
    client: Any = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.alphas = tuple(check_alphas(self.alphas).tolist())
        if self.estimate and self.exact:
            raise InputError("Values cannot be both exact and estimated. Ask for one of the two.")
        if self.estimate and self.client is not None:
            raise InputError("An estimate runs on one machine. Drop the cluster or the estimate.")
        if self.probes != PROBES and not (self.estimate or self.patience < np.inf):
            raise InputError("Only an estimate uses probes. Ask for an estimate, or drop them.")

    def estimating(self, wanted: bool) -> Self:
        """Return a copy that always estimates, or one that never does."""
        probes = self.probes if wanted or self.patience < np.inf else PROBES
        return replace(self, estimate=wanted, exact=not wanted, probes=probes)

    def walked(self, graph: Graph) -> Graph:
        """Return the graph whose return probabilities the method needs. The nodes come first."""
        return graph

    def estimates(self, graph: Graph) -> bool:
        """Return whether the method would estimate on this graph."""
        if not self.may_estimate:
            return self.estimate
        walked = self.walked(graph)
        return self.estimate or walk_seconds(walked, self.horizon, len(walked)) > self.patience

    def measure(self, graph: Graph, rows: Ints, progress: Progress = silent) -> Returns:
        """Return the return probabilities of these rows, exact or estimated as the settings say."""
        walked = self.walked(graph)
        if self.estimates(graph):
            found = estimate_returns(
                walked, self.horizon, self.probes, self.seed, progress=progress
            )
            everyone = np.array_equal(rows, walked.rows(None))
            return Returns(len(rows), rows, found.values if everyone else found.values[rows], found)
        values = returns_of_rows(walked, self.horizon, rows, client=self.client, progress=progress)
        return Returns(len(rows), rows, values)

    @abstractmethod
    def from_returns(self, graph: Graph, returns: Returns) -> Embedding:
        """Return the embedding that return probabilities on :meth:`walked` give, up to T.

        Unless the method is ``per_node``, they must cover all nodes.
        """

    def embed(
        self, graph: GraphLike, *, rows: Ints | None = None, progress: Progress = silent
    ) -> Embedding:
        """Return the embedding of these row numbers, or of all nodes."""
        graph = as_graph(graph)
        self._prepare(graph)
        if rows is not None and self.per_node:
            return self.from_returns(graph, self.measure(graph, rows, progress))
        whole = self.from_returns(graph, self.measure(graph, graph.rows(None), progress))
        return whole if rows is None else whole.take(rows)

    def expected_seconds(self, graph: Graph) -> float:
        """Forecast from the number of edge visits."""
        walks = self.probes if self.estimates(graph) else len(graph)
        return walk_seconds(self.walked(graph), self.horizon, walks)

    @property
    def may_estimate(self) -> bool:
        """Whether the method estimates unasked where exact work would take long."""
        return self.patience < np.inf and not self.exact and self.client is None

    def _embed(self, graph: Graph, progress: Progress) -> Floats:
        return self.embed(graph, progress=progress).table.to_numpy()
