"""RolX (Henderson et al. 2012)."""

from dataclasses import dataclass

import numpy as np

from rolescope.core.arrays import Floats
from rolescope.core.graph import Graph
from rolescope.core.progress import Progress, part
from rolescope.core.ties import snap
from rolescope.methods.base import Method, setting
from rolescope.methods.pacing import fixed
from rolescope.methods.refex import refex

_MOST_ROLES = 8
_SAMPLE = 5_000
_SWEEPS = 200


@dataclass(kw_only=True)
class RolX(Method):
    """How much of each role a node has: G in the non-negative factorisation ``V ≈ G F``.

    V holds the :func:`~rolescope.methods.refex.refex` features. Unless it is given, the number
    of roles r is the one, up to 8, with the shortest description: ``log2 n`` bits for each entry
    of G and F, plus the bits for the errors.

    Departures: V is ``log(1 + feature)``, scaled to at most 1, so that sums of sums do not drown
    the rest. Errors are coded as Gaussian, which suits the squared loss of the factorisation,
    not by KL divergence. Past 5,000 nodes, F is fitted to a sample of them.
    """

    name = "rolx"
    citation = (
        "Henderson and others. RolX: Structural Role Extraction and Mining in Large Graphs. 2012."
    )
    summary = "A node's mix of a few roles, found in counts of the edges around it."
    uses_direction = True
    uses_weights = True
    libraries = ("sklearn.decomposition",)

    roles: int = setting(0, 0, 32, "Number of roles; 0 lets the method choose.")
    generations: int = setting(4, 0, 6, "Most rounds of summing and averaging over neighbours.")

    def expected_seconds(self, graph: Graph) -> float:
        """Forecast from the sizes of the factorisation and of the triangle count."""
        edges = graph.adjacency.nnz
        fits = (1 if self.roles else _MOST_ROLES) * (5e-3 + min(len(graph), _SAMPLE) / 5e4)
        return fits + len(graph) / 3e4 + edges * (10 + edges / len(graph)) / 5e7

    def _bytes(self, graph: Graph) -> float:
        return 1000 * len(graph)

    def _embed(self, graph: Graph, progress: Progress) -> Floats:
        features = np.log1p(refex(graph, self.generations, part(progress, 0, 0.4)).to_numpy())
        if not features.any():
            return np.zeros((len(graph), 1))
        features = features[:, features.any(axis=0)]
        features = snap(features / features.max(axis=0))
        sample = np.sort(np.random.default_rng(self.seed).permutation(len(graph))[:_SAMPLE])
        known = self._definitions(features[sample], part(progress, 0.4, 0.8))
        blocks = fixed(len(graph), part(progress, 0.8, 1), _SAMPLE)
        return np.vstack([self._factorise(features[b], len(known), known)[0] for b in blocks])

    def _definitions(self, features: Floats, progress: Progress) -> Floats:
        """Return F, with rows of unit length, for the given or the best number of roles."""
        most = min(self.roles or _MOST_ROLES, *features.shape)
        best, shortest = features, np.inf
        for roles in range(most if self.roles else min(2, most), most + 1):
            shares, definitions = self._factorise(features, roles)
            error = np.mean((features - shares @ definitions) ** 2) + 1e-12
            bits = np.log2(len(features)) * (shares.size + definitions.size)
            bits += features.size / 2 * np.log2(error)
            if bits < shortest:
                best, shortest = definitions, bits
            progress(roles / most)
        lengths = np.linalg.norm(best, axis=1)
        return best[lengths > 0] / lengths[lengths > 0, None]

    def _factorise(
        self, features: Floats, roles: int, known: Floats | None = None
    ) -> tuple[Floats, Floats]:
        """Return G and F, or G alone for a known F, after a fixed number of sweeps."""
        from sklearn.decomposition import non_negative_factorization

        return non_negative_factorization(
            features,
            H=known,
            n_components=roles,
            update_H=known is None,
            init="nndsvd" if known is None else None,
            tol=0,
            max_iter=_SWEEPS,
            random_state=self.seed,
        )[:2]

    def column_names(self, graph: Graph, count: int) -> list[str]:
        """Name each column after what it measures."""
        return [f"role {role}" for role in range(1, count + 1)]
