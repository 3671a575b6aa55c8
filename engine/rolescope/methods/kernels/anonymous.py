"""Anonymous walks, and the count of their transitions."""

import numpy as np
from numpy.typing import NDArray

from rolescope.core.arrays import Floats, Ints
from rolescope.core.compiled import compiled
from rolescope.methods.kernels.walks import Steps, draw, step, stream


@compiled
def anonymous_walks(
    steps: Steps, source: int, samples: int, length: int, seed: int
) -> NDArray[np.int8]:
    """Return ``samples`` walks from a node, each node as the position of its first visit.

    Positions count from 1, and 0 pads a walk after a dead end. All walks advance together, so
    that their reads from memory overlap and the search for a first visit is vectorised.
    """
    visited = np.full((length, samples), -1, np.int32)
    labels = np.zeros((length, samples), np.int8)
    visited[0], labels[0] = source, 1
    state = stream(seed, source)
    for k in range(1, length):
        before, now, label = visited[k - 1], visited[k], labels[k]
        for walk in range(samples):
            state, chance = draw(state)
            if before[walk] >= 0:
                now[walk] = step(steps, before[walk], chance)
        for position in range(k, -1, -1):
            earlier = visited[position]
            for walk in range(samples):
                same = (earlier[walk] == now[walk]) & (now[walk] >= 0)
                label[walk] = position + 1 if same else label[walk]
    return labels.T


@compiled
def transition_counts(
    steps: Steps, sources: Ints, batches: int, samples: int, length: int, seed: int
) -> Floats:
    """Count the steps of batches of ``samples`` walks: axes are node, batch, step, from, to."""
    tensors = np.zeros((len(sources), batches, length - 1, length - 1, length))
    for row, source in enumerate(sources):
        labels = anonymous_walks(steps, source, batches * samples, length, seed)
        for batch in range(batches):
            tensor = tensors[row, batch]
            for walk in range(batch * samples, (batch + 1) * samples):
                for k in range(length - 1):
                    if labels[walk, k + 1]:
                        tensor[k, labels[walk, k] - 1, labels[walk, k + 1] - 1] += 1
    return tensors
