"""The role signature: a node's size, the shape of its PPR sequences, and the company it keeps.

docs/method.md defines each measure, and :mod:`.recipe` weighs them.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self, cast

import numpy as np
from scipy import sparse

from rolescope.core.arrays import Floats, Ints
from rolescope.core.caching import once_per_graph
from rolescope.core.graph import Graph
from rolescope.core.limits import MAX_PROBES
from rolescope.core.progress import Progress, silent
from rolescope.core.structure import influence, isolated, look_the_same
from rolescope.core.ties import TOLERANCE, identical_groups
from rolescope.errors import InputError
from rolescope.methods.embedding import Embedding
from rolescope.methods.node_measures import neighbour_means, node_measures, size_sums, sums_around
from rolescope.methods.recipe import DEFAULT, DETAIL, RETURNS, SIZES, Ingredient, Recipe
from rolescope.methods.walking import WalkMethod
from rolescope.ppr.coordinates import mean_log_sequences
from rolescope.ppr.stages import Returns

AT_ONCE = 4
"""How many columns are averaged in one product: quicker than one, in less memory than all."""
Units = dict[tuple[str, str], tuple[float, float]]
"""By relation and measure: what is taken from the measure, and what it is then divided by."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Signature(Embedding):
    """An embedding whose columns are scaled within their graph.

    Attributes:
        returns: The walk that it was made from.
        units: The scale of each measure.
        shape: The unscaled persistence and reach of every node of the graph.
    """

    returns: Returns
    units: Units
    shape: dict[str, Floats]

    @cached_property
    def coordinates(self) -> Floats:
        """The values, in which identical nodes are already equal to the last bit."""
        return self.values

    def scaled_like(self, other: Self) -> "Signature":
        """Return these nodes in the units of another graph, such as this one before an edit."""
        method = cast(PPRContext, self.method)
        return method.from_returns(self.graph, self.returns, other.units).take(self.rows)


class _Part(NamedTuple):
    """The graph's merged edges, or one relation with only the ``rows`` that it touches."""

    relation: str
    graph: Graph
    rows: Ints | slice


@dataclass(kw_only=True)
class PPRContext(WalkMethod):
    """The role signature, with the settings of :class:`WalkMethod`.

    It estimates where exact work would take long. A few nodes cost as much as all of them.
    A graph of several relations gets the main measures of each relation too, side by side.

    Args:
        recipe: The measures and their weights. A saved role model brings its own.

    >>> table = PPRContext().fit_transform(Graph.from_edges("abc", [0, 1], [1, 2]))
    >>> table.loc["a"].equals(table.loc["c"]), table["degree"].idxmax()
    (True, 'b')
    """

    name = "ppr-context"
    summary = "The role signature: size, shape, direction and weight of a node and its neighbours."
    patience = 2.0
    uses_relations = True

    probes: int = field(default=64, metadata={"low": 1, "high": MAX_PROBES})
    recipe: Recipe = DEFAULT

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.recipe, Recipe):
            raise InputError("A recipe comes from a saved role model, and cannot be typed.")

    def walked(self, graph: Graph) -> Graph:
        """Return the graph without direction, weights or self-loops, and each relation after it."""
        plain = graph.skeleton is graph.adjacency and not _relations(graph)
        return graph if plain else _side_by_side(graph)

    def measure(self, graph: Graph, rows: Ints, progress: Progress = silent) -> Returns:
        """Return the return probabilities of all rows of :meth:`walked`."""
        method = self
        if self.estimates(graph):
            steps = min(self.horizon, self.recipe.estimated_steps)
            method = replace(self, estimate=True, horizon=steps)
        rows = self.walked(graph).rows(None)
        if not method.estimate:
            return WalkMethod.measure(method, graph, rows, progress)
        with ThreadPoolExecutor(1, "rolescope") as pool:  # Much of an estimate uses one core.
            pool.submit(size_sums, graph)
            return WalkMethod.measure(method, graph, rows, progress)

    def from_returns(self, graph: Graph, returns: Returns, units: Units | None = None) -> Signature:
        """Return the signature of all nodes, in its own units or in these."""
        shape, units, start = self._shape(graph, returns), dict(units or {}), 0
        values = np.zeros((len(self.column_names(graph, 0)), len(graph)))
        columns, sizes = iter(values), np.zeros(len(graph))
        for part in [_Part("", graph, slice(None)), *_relations(graph)]:
            own = {name: all_[start : start + len(part.graph)] for name, all_ in shape.items()}
            start += len(part.graph)
            for scaled, absent, size in self._columns(graph, part, own, units):
                column = next(columns)
                column[:], column[part.rows] = absent, scaled
                sizes[part.rows] += size
        # Rounding noise is small beside the measures, but not beside their gaps from the mean.
        groups, first = identical_groups(values.T, sizes)
        repeats = np.flatnonzero(first[groups] != np.arange(len(graph)))
        for column in values:
            column[repeats] = column[first[groups[repeats]]]
        if not returns.estimate:
            self = replace(self, horizon=min(self.horizon, returns.horizon))
        caveats = (returns.note,) if returns.note else ()
        return Signature(
            *(graph, self, graph.rows(None), values.T, returns.basis, caveats),
            returns=returns,
            units=units,
            shape={name: shape[name][: len(graph)] for name in ("persistence", "reach")},
        )

    def column_names(self, graph: Graph, count: int) -> list[str]:
        """Name each column after what it measures, of whom, and in which relation."""
        others = ("sources", "targets") if graph.directed else ("neighbours",)
        names = []
        for relation in ["", *(part.relation for part in _relations(graph))]:
            used = self._weights(graph, relation)
            own = [each.measure for each in used]
            own += [
                f"{each.measure} of {who}" for who in others for each in used if each.neighbours
            ]
            names += [f"{name} ({relation})" if relation else name for name in own]
        return names

    def _weights(self, graph: Graph, relation: str) -> dict[Ingredient, float]:
        """Return what is measured of the merged edges, or of one relation."""
        weights = self.recipe.weights(graph.directed)
        if relation:
            return {each: weight for each, weight in weights.items() if weight > DETAIL}
        return weights

    def _shape(self, graph: Graph, returns: Returns) -> dict[str, Floats]:
        """Read the sequences at even steps: odd ones jump when an edge closes an odd cycle."""
        horizon = min(self.horizon, returns.horizon)
        steps = np.minimum([2, 4, 8, 16, horizon], horizon // 2 * 2 or 1)
        distinct, places = np.unique(steps, return_inverse=True)
        logs = mean_log_sequences(returns.values, self.alphas, distinct).T
        if returns.estimate:  # Symmetric nodes get close estimates, and must get equal ones.
            groups = look_the_same(self.walked(graph) if _relations(graph) else graph)
            logs = np.array([(np.bincount(groups, x) / np.bincount(groups))[groups] for x in logs])
        y2, y4, y8, y16, last = (logs[place] for place in places)
        returned = dict(zip(RETURNS, (y2, y4, y8), strict=True))
        reach = np.log(np.maximum(np.diff(self.walked(graph).adjacency.indptr), 1)) - y8
        return returned | {"persistence": y16 - y2, "reach": reach, "late persistence": last - y16}

    def _columns(
        self, graph: Graph, part: _Part, shape: dict[str, Floats], units: Units
    ) -> Iterator[tuple[Floats, float, Floats | float]]:
        """Yield each column, its value for a node without ties, and the size of what it came from.

        Such a node has no size, and is average in all else, as are neighbours that a node lacks.
        Units that are missing are added to ``units``.
        """
        own, weights = part.graph, self._weights(graph, part.relation)
        found = node_measures(own) | shape
        if not part.relation:
            found |= size_sums(own) | sums_around(own, {name: shape[name] for name in RETURNS})
        say = influence(own)
        if apart := self.recipe.isolated_apart and own.skeleton.nnz > 0:
            say = np.where(isolated(own), 0, say)
        alone, say, passed_on = np.flatnonzero(isolated(own) & apart), say / say.sum(), []
        for each, weight in weights.items():
            values = found.pop(each.measure)
            centre, spread = units.setdefault(
                (part.relation, each.measure), _unit(values, say, each)
            )
            column = values - centre
            column[np.abs(column) < TOLERANCE] = 0  # Standardising would magnify noise.
            column *= weight / spread
            absent = 0.0
            if apart and each.measure in (*SIZES, "root degree"):
                absent = (_without_ties(own, each.measure) - centre) * weight / spread
            column[alone] = absent
            if each.neighbours:
                passed_on.append(each.neighbours * column)
            yield column, absent, np.abs(values) * (weight / spread)
        for mean in neighbour_means(own):
            for start in range(0, len(passed_on), AT_ONCE):
                for column in (mean @ np.column_stack(passed_on[start : start + AT_ONCE])).T:
                    yield np.where(np.abs(column) < TOLERANCE, 0, column), 0, 0


def _unit(values: Floats, say: Floats, ingredient: Ingredient) -> tuple[float, float]:
    centre = say @ values
    return float(centre), float(np.sqrt(say @ (values - centre) ** 2 + ingredient.floor**2))


def _without_ties(graph: Graph, measure: str) -> float:
    """Return the size of a node without edges: its strength is half that of the weakest node."""
    if measure != "strength":
        return 0
    return node_measures(graph)[measure][~isolated(graph)].min() - np.log(2)


@once_per_graph
def _relations(graph: Graph) -> list[_Part]:
    """Return the relations, if there are several. Their sizes add up to no more than the edges'."""
    parts = []
    for name, relation in graph.several_relations.items():
        rows = np.flatnonzero(~isolated(relation)) if relation.skeleton.nnz else np.arange(1)
        touched = Graph(list(range(len(rows))), relation.adjacency[rows][:, rows], graph.directed)
        parts.append(_Part(name, touched, rows))
    return parts


@once_per_graph
def _side_by_side(graph: Graph) -> Graph:
    if not (parts := _relations(graph)):
        return Graph(graph.nodes, graph.skeleton)
    matrix = sparse.block_diag([graph.skeleton, *(part.graph.skeleton for part in parts)], "csr")
    return Graph(list(range(matrix.shape[0])), matrix)
