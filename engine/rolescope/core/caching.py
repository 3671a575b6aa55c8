"""Results that depend on a graph alone, and so are worked out once."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from rolescope.core.graph import Graph

Result = TypeVar("Result")
More = ParamSpec("More")
MOST_KEPT = 16


def once_per_graph(
    function: Callable[Concatenate[Graph, More], Result],
) -> Callable[Concatenate[Graph, More], Result]:
    """Keep a function's result for as long as its graph lives.

    Further arguments must be hashable, and the results for the latest 16 sets of them are kept.
    Callers must not change a result, and it must not hold the graph itself.
    """
    results: WeakKeyDictionary[Graph, dict[Hashable, Result]] = WeakKeyDictionary()

    @wraps(function)
    def kept(graph: Graph, /, *more: More.args, **named: More.kwargs) -> Result:
        known, key = results.get(graph, {}), (more, *named.items())
        if key not in known:  # A new dict, so that no other thread sees one change.
            known = {
                **dict(list(known.items())[1 - MOST_KEPT :]),
                key: function(graph, *more, **named),
            }
            results[graph] = known
        return known[key]

    return kept
