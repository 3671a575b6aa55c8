"""What a user knows of the nodes, such as their classes or groups, however it is given."""

from collections.abc import Hashable, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from rolescope.core.graph import Graph
from rolescope.core.wording import quote, some
from rolescope.errors import InputError

ByNode: TypeAlias = str | pd.Series | Mapping[Hashable, Any]
"""The name of a node attribute, or values by the names of nodes."""


def known_values(graph: Graph, given: ByNode, *, strict: bool = True) -> pd.Series:
    """Return the values that are not missing, indexed by the graph's rows in rising order.

    A name that is no node's is refused if ``strict``, and otherwise passed over.

    >>> known_values(Graph.from_edges("abc", [0], [1]), {"c": 7, "b": None, "a": 5}).to_dict()
    {0: 5, 2: 7}
    """
    if isinstance(given, Mapping):
        given = pd.Series(list(given.values()), pd.Index(given, tupleize_cols=False), object)
    if isinstance(given, pd.Series):
        names = given.index.to_flat_index()
        if names.has_duplicates:
            twice = quote(names[names.duplicated()][0])
            raise InputError(f"The node {twice} is listed twice. Give each node one value.")
        rows = graph.rows(names) if strict else graph.index.get_indexer(names)
    elif not isinstance(given, Hashable):
        raise InputError("Give the name of an attribute, or a series or dict by node.")
    elif given in graph.attributes:
        given, rows = graph.attributes[given], np.arange(len(graph))
    else:
        known = some(graph.attributes.columns, 12) or "none"
        raise InputError(f"The graph has no attribute {quote(given)}. It has {known}.")
    return given.set_axis(rows)[rows >= 0].dropna().sort_index().infer_objects()
