"""What a reader found in a file, and the rules that turn it into a graph, alike for all formats."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.notes import Routine
from rolescope.core.wording import count, option, quote, some
from rolescope.errors import InputError, WeightError
from rolescope.io.read.names import two_modes
from rolescope.io.read.tables.headers import find_column, simplified, suggests_direction
from rolescope.io.read.values import parse_numbers

_WEIGHT_NAMES = ("weight", "weights", "edgeweight", "edgeweights", "combinedscore", "value")

Column = Callable[[], pa.Array]


@dataclass
class Listing:
    """Edges exactly as listed, with repeats and unchecked weights.

    Attributes:
        sources, targets: Each edge's ends, as places in ``nodes``.
        where: Names the place in the file of the edge with this number.
        headings, ends: All the columns, and those of the ends, if the edges are a table's rows.
        columns: The edges' other values by name, as text or floats, each made on demand.
        used: The columns that gave the ends and the direction, which only filters still need.
        weight: The column that holds weights. A null in it is a weight left out, which is 1.
        relation, relations: The column that names each edge's relation, and all their names.
        all_relations: Their names before any were switched off.
        counted: Whether an edge is to weigh as much as the times that it is listed.
        spells: When edges and nodes exist, if the file is a dynamic graph.
        directed: What the file declares, if anything.
        mutual: Which edges are declared to run both ways, if any.
        symmetry_decides: Whether the same edges both ways make it undirected, whatever it declares.
    """

    nodes: list[Any]
    sources: NDArray[Any]
    targets: NDArray[Any]
    where: Callable[[int], str]
    columns: dict[str, Column] = field(default_factory=dict)
    used: dict[str, Column] = field(default_factory=dict)
    headings: list[str] = field(default_factory=list)
    ends: tuple[str, ...] = ()
    weight: str | None = None
    relation: str | None = None
    relations: list[str] = field(default_factory=list)
    all_relations: list[str] = field(default_factory=list)
    counted: bool = False
    spells: Any = None
    directed: bool | None = None
    mutual: NDArray[np.bool_] | None = None
    symmetry_decides: bool = False
    decimal_comma: bool = False
    attributes: pd.DataFrame = field(default_factory=pd.DataFrame)
    notes: list[str] = field(default_factory=list)

    @property
    def may_be_directed(self) -> bool:
        """Whether headings such as ``from`` and ``to`` suggest a direction that is not declared."""
        return self.directed is None and bool(self.ends) and suggests_direction(*self.ends)

    def take(self, edges: NDArray[Any]) -> "Listing":
        """Return the same nodes with only the edges of these numbers, or those that are marked."""
        if edges.dtype == bool:
            return self if edges.all() else self.take(np.flatnonzero(edges))
        return replace(
            self,
            sources=self.sources[edges],
            targets=self.targets[edges],
            where=lambda edge: self.where(edges[edge]),
            columns={name: partial(_taken, made, edges) for name, made in self.columns.items()},
            used={name: partial(_taken, made, edges) for name, made in self.used.items()},
            spells=None if self.spells is None else _taken_spells(self.spells, edges),
            mutual=None if self.mutual is None else self.mutual[edges],
        )

    def among(self, rows: Ints, sources: Ints, targets: Ints) -> "Listing":
        """Return the edges among only the nodes in these rows, which their ends now count."""
        nodes = [self.nodes[row] for row in rows.tolist()]
        table = self.attributes.reset_index(drop=True).reindex(rows).reset_index(drop=True)
        return replace(self, nodes=nodes, sources=sources, targets=targets, attributes=table)

    def text(self, name: str) -> pa.Array:
        """Return any column as text, which is empty where an edge has no value."""
        return self.all_columns()[name]().cast(pa.string()).fill_null("")

    def weigh(self, made: Column) -> None:
        """Give the edges these weights."""
        self.columns["weight"], self.weight = made, "weight"

    def find(self, wanted: Any) -> str:
        """Return the column, other than an end, with this name or this number from 1."""
        if str(wanted).isdecimal() and str(wanted) not in self.columns and self.headings:
            wanted = find_column(wanted, self.headings, numbered=True)
        return find_column(wanted, self.columns)

    def all_columns(self) -> dict[str, Column]:
        """Return every column that a filter can test, with the ends' names among them."""
        ends = {"source": self.sources, "target": self.targets} if not self.ends else {}
        names = cache(lambda: pa.array(map(str, self.nodes), pa.string()))
        return {end: partial(_taken, names, rows) for end, rows in ends.items()} | (
            self.used | self.columns
        )

    def pair_numbers(self, ordered: bool = True) -> Ints:
        """Return a number for each edge that its repeats share."""
        ends = np.array([self.sources, self.targets], np.int64)
        first, second = ends if ordered else np.sort(ends, axis=0)
        return np.asarray(first * len(self.nodes) + second)


def _taken(column: Column, edges: NDArray[np.intp]) -> pa.Array:
    return column().take(edges)


def _taken_spells(spells: pd.DataFrame, edges: NDArray[np.intp]) -> pd.DataFrame:
    rows = np.where(spells["node"], spells["row"], pd.Index(edges).get_indexer(spells["row"]))
    return spells.assign(row=rows)[rows >= 0].reset_index(drop=True)


def between(nodes: list[Any], sources: Any, targets: Any) -> Listing:
    """Return edges that have no place in a file, so that messages name them by their ends."""

    def where(edge: int) -> str:
        return f"the edge from {quote(nodes[sources[edge]])} to {quote(nodes[targets[edge]])}"

    return Listing(nodes, sources, targets, where)


def as_cells(listing: Listing, values: Floats, unknown: Bools, notes: list[str]) -> Listing:
    """Keep the cells of a matrix that are known and not zero. It is directed unless symmetric."""
    if len(rows := listing.sources[unknown & (listing.sources != listing.targets)]):
        names = some([listing.nodes[row] for row in np.unique(rows)])
        notes.append(f"Read {count(len(rows), 'missing cell')} as no edge, in the row of {names}.")
    kept = (values != 0) & ~unknown
    if (kept & (values != 1)).any():
        listing.weigh(partial(pa.array, values))
    return replace(listing.take(kept), directed=True, symmetry_decides=True, notes=notes)


def matrix_listing(
    matrix: Any, rows: list[Any], columns: list[str] | None, notes: list[str], gaps: bool = True
) -> Listing:
    """Return an adjacency matrix's edges or, if ``columns`` are named, a two-mode matrix's.

    NaN is no edge if the matrix may have ``gaps``, and otherwise a weight that will be refused.
    """
    entries = sparse.csr_array(matrix.astype(np.float64))
    entries.sum_duplicates()
    (sources, targets), values = entries.tocoo().coords, entries.data
    nodes, modes = (rows, pd.DataFrame()) if columns is None else two_modes(rows, columns, notes)
    listing = between(nodes, sources, targets + (len(nodes) - matrix.shape[1]))
    listing = as_cells(listing, values, np.isnan(values) & gaps, notes)
    return replace(listing, directed=columns is None, attributes=modes)


def named_weight(columns: dict[str, Column]) -> str | None:
    """Return the column whose name says that it holds weights. ``value`` must hold numbers too."""
    names = {simplified(name): name for name in reversed(columns)}
    name = next((names[known] for known in _WEIGHT_NAMES if known in names), None)
    if name and simplified(name) == "value" and np.isnan(parse_numbers(columns[name]())).all():
        return None
    return name


def with_weight(listing: Listing, weight: Any) -> Listing:
    """Return the listing with the user's choice of weights: a column, ``"auto"`` or ``None``."""
    if weight is None and listing.weight:
        notes = [*listing.notes, f"Ignored the weights in {quote(listing.weight)}."]
        columns = {name: made for name, made in listing.columns.items() if name != listing.weight}
        used = listing.used | {listing.weight: listing.columns[listing.weight]}
        return replace(listing, weight=None, columns=columns, used=used, notes=notes)
    if weight in (None, "auto"):
        return listing
    return replace(listing, weight=listing.find(weight))


def graph_of(listing: Listing, directed: bool | None = None, self_loops: bool = True) -> Graph:
    """Return the graph of a whole file or table, which cannot be meant to lose all its edges."""
    graph = build(listing, directed, self_loops)
    if self_loops and len(listing.sources) and not graph.edge_count:
        raise WeightError("Every weight is 0, which leaves no edge.")
    return graph


def build(listing: Listing, directed: bool | None = None, self_loops: bool = True) -> Graph:
    """Apply the rules on weights, direction, repeats and self-loops, noting all that they do."""
    if not listing.nodes:
        raise InputError("The graph has no nodes. Give at least one edge, such as the line 'a b'.")
    notes = list(listing.notes)
    weights = _weights(listing, notes)
    kept = _kept(listing, weights, self_loops, notes)
    parts = {}
    for name, own in _by_relation(listing, kept).items():
        part, values = listing.take(own), None if weights is None else weights[own]
        parts[name] = part, values, _both_ways(part, values)
    listed = [both is not None for part, _, both in parts.values() if len(part.sources)]
    both_ways = bool(listed) and all(listed)
    if directed is None:
        directed = _direction(listing.take(kept), both_ways, notes)
    if any(listed) and not directed:
        whose = "Every pair" if both_ways else "In some relations, every pair"
        notes.append(
            Routine(f"{whose} is listed both ways with equal weight, so each is one edge.")
        )
    graphs, repeats, actions = zip(*(_merged(*p, directed) for p in parts.values()), strict=True)
    if any(repeats):
        notes.append(
            f"Merged {count(sum(repeats), 'repeat')} of edges already listed{max(actions)}."
        )
    graph: Graph = graphs[0]
    if listing.relation:
        graph = Graph.from_relations(dict(zip(parts, graphs, strict=True)))
        names = f"{count(len(parts), 'relation')}, {some(list(parts))}"
        notes.append(Routine(f"Kept {names}. To merge them, use {option(relation=None)}."))
    return replace(graph, notes=notes + _oddities(graph), attributes=listing.attributes)


def _by_relation(listing: Listing, kept: Bools) -> dict[str, Bools]:
    """Return which of the kept edges belong to each relation, or else all of them as one."""
    if not listing.relation:
        return {"": kept}
    codes = np.asarray(pc.index_in(listing.text(listing.relation), pa.array(listing.relations)))
    return {name: kept & (codes == at) for at, name in enumerate(listing.relations)}


def _merged(
    listing: Listing, weights: Floats | None, both_ways: sparse.csr_array | None, directed: bool
) -> tuple[Graph, int, str]:
    """Return the graph, how many of its edges were listed again, and what that did to weights."""
    sources, targets = listing.sources, listing.targets
    if both_ways is not None:
        graph, repeats = Graph(listing.nodes, both_ways, directed), len(sources) - both_ways.nnz
    else:
        if directed and listing.mutual is not None:
            back = listing.mutual & (sources != targets)
            sources, targets = np.r_[sources, targets[back]], np.r_[targets, sources[back]]
            weights = None if weights is None else np.r_[weights, weights[back]]
        graph = Graph.from_edges(listing.nodes, sources, targets, weights, directed=directed)
        repeats = len(sources) - graph.edge_count
    if weights is None or not repeats:
        return graph, repeats, ""
    if _carry_their_count(graph, sources, targets, weights):
        counts = replace(graph, adjacency=graph.adjacency.sqrt())
        return counts, repeats, ", whose weights already count the repeats"
    return graph, repeats, ", adding up their weights" if listing.weight else ", counting them"


def _carry_their_count(graph: Graph, sources: Any, targets: Any, weights: Floats) -> bool:
    """Whether each edge's weight is the number of times that it is listed, as NodeXL has it."""
    if not 1 <= weights.min() < weights.max() or round((1 / weights).sum()) != graph.edge_count:
        return False
    ones = np.ones(len(weights))
    counts = Graph.from_edges(graph.nodes, sources, targets, ones, directed=graph.directed)
    return np.array_equal(graph.adjacency.data, counts.adjacency.data**2)


def _weights(listing: Listing, notes: list[str]) -> Floats | None:
    name = listing.weight
    if name and name != "weight":
        notes.append(Routine(f"Used {quote(name)} as weights."))
    if unused := [other for other in listing.columns if other not in (name, listing.relation)]:
        notes.append(
            Routine(f"Did not use {some(unused)}. To weigh edges by one, use {option(weight=...)}.")
        )
    if name is None:
        return np.ones(len(listing.sources)) if listing.counted else None
    if listing.counted:
        notes.append(f"Did not count repeats, as edges have weights. Add {option(weight=None)}.")
    values = listing.columns[name]()
    if values.null_count:
        notes.append(f"Gave weight 1 to {count(values.null_count, 'edge')} with none.")
        values = values.fill_null(pa.scalar(1).cast(values.type))
    try:
        weights = parse_numbers(values, decimal_comma=listing.decimal_comma, where=listing.where)
    except InputError as error:
        raise WeightError(str(error)) from None
    if (bad := ~((weights >= 0) & (weights < np.inf))).any():
        raise _refusal(listing, values, weights, np.flatnonzero(bad))
    if len(weights) and weights.max() > 1e300 / len(weights):
        raise WeightError(f"The weight at {listing.where(int(weights.argmax()))} is too large.")
    return weights


def _refusal(listing: Listing, values: pa.Array, weights: Floats, bad: NDArray[Any]) -> WeightError:
    edge = int(bad[0])
    written = values[edge].as_py()
    fault = "negative" if weights[edge] < 0 else "infinite" if weights[edge] > 0 else "not a number"
    shown = "" if written != written else f": {quote(written)}"  # NaN has lost its text.
    fault = "missing" if written in (None, "") else fault + shown
    others = f", the first of {len(bad):,} that cannot be used," * (len(bad) > 1)
    return WeightError(f"The weight at {listing.where(edge)}{others} is {fault}.")


def _kept(listing: Listing, weights: Floats | None, self_loops: bool, notes: list[str]) -> Bools:
    """Drop the edges of weight zero, and self-loops if they are not wanted. Their nodes stay."""
    keep = np.ones(len(listing.sources), bool) if weights is None else weights > 0
    if zeros := len(keep) - np.count_nonzero(keep):
        notes.append(f"Dropped {count(zeros, 'edge')} of weight 0, keeping the nodes.")
    if not self_loops and (loops := keep & (listing.sources == listing.targets)).any():
        notes.append(f"Dropped {count(len(np.unique(listing.sources[loops])), 'self-loop')}.")
        keep &= ~loops
    return keep


def _both_ways(listing: Listing, weights: Floats | None) -> sparse.csr_array | None:
    """Return the adjacency matrix if every pair is listed both ways with equal weight."""
    sources, targets, size = listing.sources, listing.targets, len(listing.nodes)
    if listing.counted and not listing.weight:  # A reply is a second message.
        return None
    starts, ends = np.zeros(size, bool), np.zeros(size, bool)
    starts[sources], ends[targets] = True, True
    if (starts != ends).any() or (sources == targets).all():
        return None
    apart = np.flatnonzero(sources != targets)[:: 1 + len(sources) // 4][:4]
    if not all((targets[sources == targets[edge]] == sources[edge]).any() for edge in apart):
        return None  # Most lists fail these two cheap tests, which saves building the matrix twice.
    forth = Graph.from_edges(listing.nodes, sources, targets, weights, directed=True).adjacency
    back = forth.T.tocsr()
    same = np.array_equal(forth.indptr, back.indptr) and np.array_equal(forth.indices, back.indices)
    if not (same and np.allclose(forth.data, back.data, rtol=1e-12, atol=0)):
        return None
    forth.data = np.maximum(forth.data, back.data)
    return forth


def _direction(listing: Listing, both_ways: bool, notes: list[str]) -> bool:
    if listing.symmetry_decides and (both_ways or (listing.sources == listing.targets).all()):
        return False
    if listing.directed is None and not both_ways:
        hint = f", though {some(listing.ends)} suggest one" * listing.may_be_directed
        assumed = f"No direction is declared{hint}, so edges run both ways."
        notes.append(Routine(f"{assumed} To change it, use {option(directed=True)}."))
    if listing.directed and listing.mutual is not None and listing.mutual.any():
        number = count(listing.mutual.sum(), "undirected edge")
        notes.append(f"The graph is directed, but has {number}, kept as one edge each way.")
    return bool(listing.directed)


def _oddities(graph: Graph) -> list[str]:
    """Note self-loops and lone nodes. Periods that are built as one graph repeat their names."""
    notes = [f"Kept {count(graph.loop_count, 'self-loop')}."] if graph.loop_count else []
    lone = np.diff(graph.adjacency.indptr) == 0
    lone[graph.adjacency.indices if graph.directed else []] = False
    if names := list(dict.fromkeys(compress(graph.nodes, lone)) if lone.any() else ()):
        more = ", among others" * (len(names) > 3)
        notes.append(f"Kept {count(len(names), 'node')} with no edges: {some(names[:3])}{more}.")
    return notes
