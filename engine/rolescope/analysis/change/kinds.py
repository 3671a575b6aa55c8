"""Refusing graphs whose roles do not compare, because they were read in different ways."""

from collections.abc import Callable, Mapping
from typing import Any

from rolescope.analysis.roles.learnt import relations_of
from rolescope.core.graph import Graph
from rolescope.core.wording import option, some
from rolescope.errors import InputError
from rolescope.methods.base import Method


def check_alike(graphs: Mapping[Any, Graph], method: Method) -> None:
    """Refuse graphs of which only some are directed, have weights or have the same relations."""
    if len({relations_of(graph, method) for graph in graphs.values()}) > 1:
        raise InputError(f"The graphs' relations differ. Merge them with {option(relation=None)}.")
    kinds: list[tuple[Callable[[Graph], bool], str, str]] = [
        (lambda graph: graph.directed, "are directed", option(directed=False)),
        (lambda graph: graph.has_weights, "have weights", option(weight=None)),
    ]
    for is_so, so, remedy in kinds:
        if 0 < len(names := [name for name in graphs if is_so(graphs[name])]) < len(graphs):
            raise InputError(
                f"Only some graphs {so}: {some(names)}. Read all in one way, as with {remedy}."
            )
