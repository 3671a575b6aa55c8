"""Refusing graphs whose roles do not compare, because they were read in different ways."""

from collections.abc import Callable, Mapping
from typing import Any

from rolescope.core.graph import Graph
from rolescope.core.reading import AUTO
from rolescope.core.wording import option, some
from rolescope.errors import InputError


def check_alike(graphs: Mapping[Any, Graph]) -> None:
    """Refuse graphs of which only some are directed, or only some have weights."""
    kinds: list[tuple[Callable[[Graph], bool], str, str]] = [
        (lambda graph: graph.directed, "are directed", option(directed=False)),
        (_has_weights, "have weights", option(weight=None)),
    ]
    for is_so, so, remedy in kinds:
        if 0 < len(names := [name for name in graphs if is_so(graphs[name])]) < len(graphs):
            raise InputError(
                f"Only some graphs {so}: {some(names)}. Read all in one way, as with {remedy}."
            )


def _has_weights(graph: Graph) -> bool:
    """Whether edges were weighed, even if in a quiet period each came to 1."""
    return graph.weighted or graph.reading.count_repeats or graph.reading.weight not in (AUTO, None)
