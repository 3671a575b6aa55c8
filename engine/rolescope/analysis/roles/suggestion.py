"""How many roles to find when no number is asked for."""

from collections.abc import Sequence

import numpy as np

from rolescope.analysis.roles.clustering import Sample
from rolescope.analysis.roles.members import Members
from rolescope.analysis.roles.partition import Search
from rolescope.analysis.roles.rules import find_rule
from rolescope.core.blas import one_blas_thread
from rolescope.methods.embedding import Embedding

DESCRIBABLE = 0.75
"""The F1 that each role's rule must reach for a number of roles to be suggested."""


def suggest_counts(search: Search, embeddings: Sequence[Embedding]) -> list[int]:
    """Return each mode's best number of roles, among those that can be put into words."""
    with one_blas_thread():
        return [_best_count(sample, embeddings) for sample in search.samples]


def _best_count(sample: Sample, embeddings: Sequence[Embedding]) -> int:
    if sample.symmetric:
        return len(sample)
    most = sample.most_worthwhile()
    for count in range(most, 1, -1):
        members = Members.at(embeddings, sample.rows, sample.weights, sample.labels(count))
        rules = (find_rule(members, role, DESCRIBABLE) for role in np.unique(members.roles))
        if all(rule.score >= DESCRIBABLE for rule in rules):
            return count
    return most
