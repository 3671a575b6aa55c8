"""The role signature: a node's size, the shape of its PPR sequences, and the company it keeps.

docs/method.md defines each measure, and :mod:`.recipe` weighs them.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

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
from rolescope.methods.node_measures import (
    neighbours_by_direction,
    node_measures,
    size_sums,
    sums_around,
)
from rolescope.methods.recipe import DEFAULT, DETAIL, RETURNS, SIZES, Ingredient, Recipe
from rolescope.methods.walking import WalkMethod
from rolescope.ppr.coordinates import mean_log_sequences
from rolescope.ppr.stages import Returns

Measures = dict[str, Floats]
Units = dict[tuple[str, str], tuple[float, float]]
"""By relation and measure: what is taken from the measure, and what it is then divided by."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Signature(Embedding):
    """An embedding whose columns are scaled within their graph.

    Attributes:
        units: The scale of each measure.
        shape: The unscaled persistence and reach of every node of the graph.
    """

    units: Units
    shape: Measures

    @cached_property
    def coordinates(self) -> Floats:
        """The values, in which identical nodes are already equal to the last bit."""
        return self.values


class _Part(NamedTuple):
    """One relation, with only the ``rows`` that it touches."""

    relation: str
    graph: Graph
    rows: Ints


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
        # A new graph each time, so that what a walk keeps on it is freed when the walk ends.
        return graph if plain else Graph(*_side_by_side(graph))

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
            pool.submit(node_measures, graph)
            pool.submit(_look_the_same, graph)
            return WalkMethod.measure(method, graph, rows, progress)

    def from_returns(self, graph: Graph, returns: Returns, units: Units | None = None) -> Signature:
        """Return the signature of all nodes, in its own units or in those of another graph."""
        if not returns.estimate:
            self = replace(self, horizon=min(self.horizon, returns.horizon))
        shapes, units = self._shapes(graph, returns), dict(units or {})
        values, caveats = self._columns(graph, shapes, units), (returns.note,) * bool(returns.note)
        rows, basis = graph.rows(None), returns.basis
        shape = {name: shapes[0][name] for name in ("persistence", "reach")}
        return Signature(graph, self, rows, values, basis, caveats, units=units, shape=shape)

    def _columns(self, graph: Graph, shapes: list[Measures], units: Units) -> Floats:
        """Return the scaled columns. Any units that are missing are added to ``units``."""
        values = np.empty((len(self.column_names(graph, 0)), len(graph)))
        start = len(self._names(graph, ""))
        sizes, _ = self._fill(values[:start], graph, "", shapes[0], units)
        for (relation, part, rows), shape in zip(_relations(graph), shapes[1:], strict=True):
            block = np.empty((len(self._names(part, relation)), len(part)))
            own_sizes, absent = self._fill(block, part, relation, shape, units)
            placed = values[start : start + len(block)]
            placed[:], placed[:, rows] = absent[:, None], block
            sizes[rows] += own_sizes
            start += len(block)
        # Rounding noise is small beside the measures, but not beside their gaps from the mean.
        groups, first = identical_groups(values.T, sizes)
        repeats = np.flatnonzero(first[groups] != np.arange(len(graph)))
        originals = first[groups[repeats]]
        for each in values:
            each[repeats] = each[originals]
        return values.T

    def column_names(self, graph: Graph, count: int) -> list[str]:
        """Name each column after what it measures, of whom, and in which relation."""
        relations = ["", *graph.several_relations]
        return [name for relation in relations for name in self._names(graph, relation)]

    def _names(self, graph: Graph, relation: str) -> list[str]:
        used = self._weights(graph, relation)
        others = ("sources", "targets") if graph.directed else ("neighbours",)
        names = [each.measure for each in used]
        names += [f"{each.measure} of {who}" for who in others for each in used if each.neighbours]
        return [f"{name} ({relation})" if relation else name for name in names]

    def _weights(self, graph: Graph, relation: str) -> dict[Ingredient, float]:
        """Return what is measured of the merged edges, or of one relation."""
        weights = self.recipe.weights(graph.directed)
        if relation:
            return {each: weight for each, weight in weights.items() if weight > DETAIL}
        return weights

    def _shapes(self, graph: Graph, returns: Returns) -> list[Measures]:
        """Return what the sequences say on the merged edges, and then in each relation.

        They are read at even steps, since odd ones jump when an edge closes an odd cycle.
        """
        horizon = min(self.horizon, returns.horizon)
        steps = np.minimum([2, 4, 8, 16, horizon], horizon // 2 * 2 or 1)
        distinct, places = np.unique(steps, return_inverse=True)
        logs = mean_log_sequences(returns.values, self.alphas, distinct).T
        if returns.estimate:  # Symmetric nodes get close estimates, and must get equal ones.
            groups = _look_the_same(graph)
            logs = np.array([(np.bincount(groups, x) / np.bincount(groups))[groups] for x in logs])
        y2, y4, y8, y16, last = (logs[place] for place in places)
        shape = dict(zip(RETURNS, (y2, y4, y8), strict=True))
        reach = np.log(np.maximum(np.diff(self.walked(graph).adjacency.indptr), 1)) - y8
        shape |= {"persistence": y16 - y2, "reach": reach, "late persistence": last - y16}
        ends = np.cumsum([0, len(graph), *(len(part.graph) for part in _relations(graph))])
        return [{name: own[a:b] for name, own in shape.items()} for a, b in pairwise(ends)]

    def _fill(
        self, out: Floats, graph: Graph, relation: str, shape: Measures, units: Units
    ) -> tuple[Floats, Floats]:
        """Write the columns of the merged edges, or of one relation, to the rows of ``out``.

        Returns:
            The size of what each node's values came from, and each column's value for a node
            without ties. Such a node has no size, and is average in all else, as are neighbours
            that a node lacks.
        """
        weights, found = self._weights(graph, relation), node_measures(graph) | shape
        if not relation:
            found |= size_sums(graph) | sums_around(graph, {name: shape[name] for name in RETURNS})
        apart = self.recipe.isolated_apart and graph.skeleton.nnz > 0
        alone, say = np.flatnonzero(isolated(graph) & apart), influence(graph).copy()
        say[alone] = 0
        say /= say.sum()
        sizes, absent = np.zeros(len(graph)), np.zeros(len(out))
        for at, (each, weight) in enumerate(weights.items()):
            values, column = found.pop(each.measure), out[at]
            centre, spread = units.setdefault((relation, each.measure), _unit(values, say, each))
            _drop_noise(np.subtract(values, centre, out=column))
            column *= weight / spread
            sizes += np.abs(values) * (weight / spread)
            if apart and each.measure in (*SIZES, "root degree"):
                absent[at] = (_without_ties(graph, each.measure) - centre) * weight / spread
            column[alone] = absent[at]
        means = iter(out[len(weights) :])
        for links in neighbours_by_direction(graph):
            counts = np.maximum(np.diff(links.indptr), 1)
            for column, each in zip(out, weights, strict=False):
                if each.neighbours:
                    _drop_noise(np.multiply(links @ column, each.neighbours / counts, next(means)))
        return sizes, absent


def _drop_noise(values: Floats) -> None:
    """Make zero what is so but for rounding, since standardising would magnify it."""
    values[np.abs(values) < TOLERANCE] = 0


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
def _side_by_side(graph: Graph) -> tuple[list[int], sparse.csr_array]:
    """Return the nodes and edges of the graph's skeleton, followed by those of each relation's."""
    if not (parts := _relations(graph)):
        return graph.nodes, graph.skeleton
    matrix = sparse.block_diag([graph.skeleton, *(part.graph.skeleton for part in parts)], "csr")
    return list(range(matrix.shape[0])), matrix


@once_per_graph
def _look_the_same(graph: Graph) -> Ints:
    return look_the_same(Graph(*_side_by_side(graph)) if _relations(graph) else graph)
