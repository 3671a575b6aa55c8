"""A node's return probabilities together with those of its surroundings."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from rolescope.arrays import Floats
from rolescope.graph import Graph
from rolescope.methods.base import Method
from rolescope.methods.ppr import PPR
from rolescope.ppr.returns import return_probabilities
from rolescope.progress import Progress, silent

STEPS = (2, 3, 4, 6, 8, 12, 16, 32)


def context_features(graph: Graph, progress: Progress = silent) -> Floats:
    """Return one row a node: its own description, then its neighbours' and theirs."""
    returns = return_probabilities(graph, STEPS[-1], progress=progress)[:, STEPS]
    degree = np.diff(graph.skeleton.indptr)
    own = np.column_stack([np.log1p(degree), np.log(returns + 0.1 / max(degree.sum(), 1))])
    mean = sparse.diags_array(1 / np.maximum(degree, 1)) @ graph.skeleton
    return np.hstack([own, mean @ own, mean @ (mean @ own)])


@dataclass(kw_only=True)
class PPRContext(Method):
    """See :func:`context_features`."""

    name = "ppr-context"
    summary = "Return probabilities of a node and of its surroundings."
    uses_direction = True
    uses_weights = True

    def expected_seconds(self, graph: Graph) -> float:
        """Forecast from the return probabilities, which take nearly all the time."""
        return PPR(horizon=STEPS[-1]).expected_seconds(graph)

    def _embed(self, graph: Graph, progress: Progress) -> Floats:
        return context_features(graph, progress)
