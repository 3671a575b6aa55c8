"""The report's table of nodes, in a form that its script can search and sort at once."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_any_real_numeric_dtype

from rolescope.analysis.groups.group_roles import GroupRoles
from rolescope.analysis.roles.naming import figure
from rolescope.analysis.roles.report import RoleReport
from rolescope.analysis.roles.traits import telling_traits

MAX_LISTED_NODES = 200_000


def node_table(roles: RoleReport, groups: GroupRoles | None = None) -> dict[str, Any]:
    """Return the graph's ``rows`` by falling degree, and the ``columns`` that describe them.

    The first three columns are the node, its role and the role's name.
    """
    graph, embedded = roles.graph, roles.embedding.rows
    order = np.argsort(-graph.degrees[embedded], kind="stable")[:MAX_LISTED_NODES]
    nodes, attributes = roles.nodes.iloc[order], graph.attributes.iloc[embedded[order]]
    measures = ["confidence", "next role", *telling_traits(roles.embedding)]
    columns = [
        _column("node", nodes.index.to_series().map(str)),
        _column("role", nodes["role"]),
        _column("role name", nodes["name"]),
        *[_column("fits", nodes["fits"])] * bool(roles.applied),
        *(_column(title, nodes[title], figure) for title in measures),
    ]
    if groups:
        places = groups.table.iloc[embedded[order]].round(2).rename(columns={"name": "position"})
        columns += [_column(str(title), values) for title, values in places.items()]
    taken = {column["title"] for column in columns}
    for title, values in attributes.items():
        columns.append(_column(f"{title} (attribute)" if title in taken else str(title), values))
    return {"rows": embedded[order].tolist(), "columns": columns}


def _column(title: str, values: pd.Series, spell: Callable[[Any], str] = str) -> dict[str, Any]:
    """Return the distinct ``texts`` in sorted order, and for each line a position among them."""
    numeric = is_any_real_numeric_dtype(values)
    codes, distinct = pd.factorize(values if numeric else values.map(str, "ignore"), sort=True)
    texts = ["", *map(spell, distinct)]
    return {"title": title, "numeric": numeric, "texts": texts, "codes": (codes + 1).tolist()}
