"""How far each node moves when the graph is edited, on axes that the edit does not turn."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csgraph

from rolescope.analysis.maps.projection import Projection, project
from rolescope.analysis.roles.altered import embed_altered
from rolescope.analysis.roles.edits import Edit, edit_graph
from rolescope.analysis.roles.fitting import ROLE_METHOD
from rolescope.core import wording
from rolescope.core.arrays import Ints
from rolescope.core.graph import Graph
from rolescope.core.limits import check_number
from rolescope.core.notes import with_notes
from rolescope.core.progress import Progress, part, silent
from rolescope.core.result import Result
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph
from rolescope.methods.embedding import Embedding
from rolescope.methods.registry import MethodLike, make_method


@dataclass(frozen=True, eq=False, repr=False)
class WhatIf(Result):
    """An edited graph, and what the edits did.

    Attributes:
        graph: The graph before the edits.
        edited: The graph after them.
        moves: One row a node, those that moved most first: ``moved`` is the distance between its
            embeddings before and after, and ``x``, ``y``, ``new x`` and ``new y`` its places on the
            map. What an added or removed node lacks is missing.
        projection: The unedited graph's map, whose axes those places are on.
    """

    drawn_by = "what_if_figure"

    graph: Graph
    edited: Graph
    moves: pd.DataFrame
    projection: Projection

    def __repr__(self) -> str:
        moved = wording.count(int((self.moves["moved"] > 0).sum()), "node")
        return f"WhatIf({moved} moved, of {len(self.moves):,} measured)"

    @property
    def table(self) -> pd.DataFrame:
        """The main table: :attr:`moves`."""
        return self.moves

    @property
    def usual_distance(self) -> float:
        """The root mean square distance between two nodes before the edits, a scale for moves."""
        first_axis, share = self.projection.points[:, 0], self.projection.explained[0]
        return float(np.sqrt(2 * first_axis.var() / share)) if share else 0.0


def what_if(
    graph: GraphLike,
    edits: Iterable[tuple],
    method: MethodLike = ROLE_METHOD,
    *,
    nearest: int | None = None,
    before: Embedding | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> WhatIf:
    """Apply edits to a copy of a graph, and measure how far each node moves.

    Args:
        graph: A graph, or anything that converts to one.
        edits: Tuples such as ``("remove edge", a, b)``, ``("add edge", a, b, weight)``,
            ``("add node", a)`` and ``("remove node", a)``, which apply in order.
        method: A method's name, or a method from :func:`rolescope.make_method`. Its columns must
            mean the same on every graph.
        nearest: Measure only this many nodes, those fewest steps from the edits. That saves time
            with ``ppr`` and ``ppr-log``.
        before: The method's embedding of the unedited graph, if it is at hand. Its map gives the
            axes, which are otherwise those of the measured nodes.
        progress: Called with the share of the work that is done.
        **settings: The method's settings.

    >>> import networkx as nx
    >>> what_if(nx.Graph(["ab", "bc", "xy"]), [("remove node", "c")], "ppr").moves.moved["x"].item()
    0.0
    """
    graph, chosen, edits = as_graph(graph), make_method(method, **settings), list(edits)
    chosen.check_comparable()
    if before and (before.graph.fingerprint, before.method.key) != (graph.fingerprint, chosen.key):
        raise InputError("The embedding 'before' is of another graph or method. Leave it out.")
    edited = edit_graph(graph, edits)
    rows = graph.rows(None) if nearest is None else _around(graph, edits, nearest)
    origins = graph.index.get_indexer(edited.index)
    new_rows = np.flatnonzero(np.isin(origins, rows) | (origins < 0))
    if before and not chosen.per_node and len(before) == len(graph):
        first = before.take(rows)
    else:
        first = chosen.embed(graph, rows=rows, progress=part(progress, 0, 0.5))
    second = embed_altered(first, edited, rows=new_rows, progress=part(progress, 0.5, 1))
    mapped = project(before or first)
    axes, offset = (before or first).directions @ mapped.axes, mapped.centre @ mapped.axes
    stays = second.names.get_indexer(first.names)
    moved = first.take(np.flatnonzero(stays >= 0)).distances_to(second.take(stays[stays >= 0]))
    columns = [
        pd.DataFrame({"moved": moved}, first.names[stays >= 0]),
        pd.DataFrame(first.along(axes) - offset, first.names, ["x", "y"]),
        pd.DataFrame(second.along(axes) - offset, second.names, ["new x", "new y"]),
    ]
    moves = pd.concat(columns, axis=1, sort=False)
    moves = moves.sort_values("moved", ascending=False, kind="stable")
    some = f"Only the {len(rows):,} nodes nearest to the edits are measured."
    notes = [some] * (len(rows) < len(graph)) + first.notes
    return WhatIf(graph, edited, with_notes(moves, notes), mapped)


def _around(graph: Graph, edits: list[tuple], count: int) -> Ints:
    """Return the rows fewest steps from an edited node, in rising order."""
    check_number("The number of nearest nodes", count, 1, 10**9, whole=True)
    named = [name for edit in edits for name in Edit(*edit)[1:3] if name in graph.index]
    sources = graph.rows(named) if named else [graph.degrees.argmax()]
    steps = csgraph.dijkstra(graph.skeleton, indices=sources, unweighted=True, min_only=True)
    return np.sort(np.argsort(steps, kind="stable")[:count])
