"""The shapes benchmark (De la Fuente and Panov, table 1): are planted roles found, under noise?

The paper gives no graph size or noise rate. Here ten houses hang on a cycle of 30, which makes six
roles, and the perturbed graph has 10 % more edges, placed at random.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rolescope.analysis.experiments.experiment import Experiment
from rolescope.core.arrays import Floats
from rolescope.core.limits import MAX_SPLITS, check_choice, check_number
from rolescope.core.notes import with_notes
from rolescope.core.progress import Progress, silent, stages
from rolescope.datasets.generators import generate
from rolescope.methods.base import load
from rolescope.methods.registry import MethodLike, make_methods

SCORES = ("homogeneity", "completeness", "silhouette", "macro F1", "accuracy")
TABLE_NOISE = (0.0, 0.1)
CURVE_NOISE = (0.0, 0.05, 0.1, 0.2, 0.3, 0.5)
SHAPE_COUNTS = {"house": 10, "fan": 10, "stars": 10, "mixed": 30}
"""Ten of each shape, so that every role has a node in each of ten folds."""


class ShapesBenchmark(Experiment[dict[str, Any]]):
    """A dict of scores for each sample. The ``table`` has their means by noise and method."""

    drawn_by = "noise_figure"

    def _summary(self, pieces: list[dict[str, Any]]) -> pd.DataFrame:
        samples = pd.DataFrame(pieces)
        groups = samples.groupby(["noise", "method"], sort=False)
        means = groups[list(SCORES)].mean().assign(samples=groups.size()).reset_index()
        return with_notes(means, *samples["notes"])


def role_scores(points: Floats, roles: ArrayLike, seed: int = 0) -> dict[str, float]:
    """Return the five :data:`SCORES` of an embedding against known roles.

    Single-linkage clustering into the true number of roles gives homogeneity, completeness and
    the clusters' silhouette. Four nearest neighbours, over ten stratified folds, give the rest.
    """
    load("sklearn.model_selection")
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import pdist, squareform
    from sklearn import metrics
    from sklearn.model_selection import StratifiedKFold

    names, truth = np.unique(np.asarray(roles), return_inverse=True)
    distances = pdist(points)
    clusters = fcluster(linkage(distances, "single"), len(names), "maxclust")
    square = squareform(distances)
    guess = np.empty_like(truth)
    for train, test in StratifiedKFold(10, shuffle=True, random_state=seed).split(points, truth):
        nearest = train[np.argsort(square[np.ix_(test, train)], kind="stable")[:, :4]]
        guess[test] = np.eye(len(names))[truth[nearest]].sum(axis=1).argmax(axis=1)
    values = (
        *metrics.homogeneity_completeness_v_measure(truth, clusters)[:2],
        metrics.silhouette_score(square, clusters, metric="precomputed") if np.ptp(clusters) else 0,
        metrics.f1_score(truth, guess, average="macro"),
        np.mean(guess == truth),
    )
    return dict(zip(SCORES, map(float, values), strict=True))


def shapes_benchmark(
    methods: Sequence[MethodLike],
    noise: Sequence[float] = TABLE_NOISE,
    *,
    shape: str = "house",
    samples: int = 10,
    seed: int = 0,
    progress: Progress = silent,
    **settings: Any,
) -> ShapesBenchmark:
    """Return the scores of each method at each share of added edges, one sample after another.

    All methods meet the same graphs. Each sample has its own seed, for the graph and the method.

    Args:
        methods: Methods by name, or from :func:`rolescope.make_method`.
        noise: The shares of random edges to add.
        shape: What hangs on the cycle: ``house``, ``fan``, ``stars`` or ``mixed``.
        samples: The number of graphs at each share.
        seed: The first sample's seed. A method's own seed is added to it.
        progress: Called with the share of the work that is done.
        **settings: Settings for every method that has them.

    >>> shapes_benchmark(["ppr-log"], [0], samples=1).table["accuracy"].tolist()
    [1.0]
    """
    check_choice("shape", shape, SHAPE_COUNTS)
    check_number("The number of samples", samples, 1, MAX_SPLITS, whole=True)
    for share in noise:
        check_number("The share of added edges", share, 0, 1, whole=False)
    chosen = make_methods(methods, **settings)
    runs = list(product(range(samples), noise, chosen.items()))

    def work() -> Iterator[dict[str, Any]]:
        for (sample, share, (title, method)), stage in stages(runs, progress):
            own = (seed + sample) % 2**31
            graph = generate(shape, shapes=SHAPE_COUNTS[shape], noise=share, seed=own)
            seeded = replace(method, seed=(method.seed + own) % 2**31)
            embedding = seeded.embed(graph, progress=stage)
            scores = role_scores(embedding.coordinates, graph.attributes["true role"], own)
            notes = ["Estimated, not exact."] * (embedding.basis == "estimated")
            yield {"noise": share, "method": title, "sample": sample, **scores, "notes": notes}

    return ShapesBenchmark(work())


def shapes_table(rows: Iterable[dict[str, Any]]) -> pd.DataFrame:
    """Return the mean scores by noise and method, and the number of samples behind each.

    Args:
        rows: Any of those from :func:`shapes_benchmark`. For all, its ``table`` is the same.
    """
    return ShapesBenchmark(rows).table
