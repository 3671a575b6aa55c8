"""Other libraries' graphs, converted once at the entrance and left untouched."""

import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from rolescope.core.graph import Graph
from rolescope.core.limits import MAX_COLUMNS, MAX_DECLARED_NODES, check_limit
from rolescope.core.notes import Routine, notes_of
from rolescope.core.reading import Reading
from rolescope.errors import InputError
from rolescope.io.read.guess.columns import interpreted
from rolescope.io.read.guess.ends import choose_ends
from rolescope.io.read.guess.matrix import as_matrix
from rolescope.io.read.listing import Listing, between, graph_of, matrix_listing, with_weight
from rolescope.io.read.names import loosely
from rolescope.io.read.relations import with_relations
from rolescope.io.read.tables.exports import read_direction
from rolescope.io.read.tables.grid import split
from rolescope.io.read.tables.headers import named_ends, unique_names
from rolescope.io.read.tables.matrices import read_matrix
from rolescope.io.read.tables.table import Table

GraphLike = Any
"""A :class:`Graph`, a NetworkX, igraph or PyTorch Geometric graph, a matrix or an edge table."""


def as_graph(graph: GraphLike) -> Graph:
    """Return ``graph`` as a :class:`Graph`, with rows in its node order and its names unchanged.

    Parallel edges follow the rule for repeats in a file. A square NumPy array or DataFrame is an
    adjacency matrix, and a matrix is directed if it is asymmetric.

    >>> as_graph(pd.DataFrame({"from": [1, 2], "to": [2, 3], "weight": [0.5, 2]}))
    Graph(3 nodes, 2 edges, undirected, weighted)
    """
    if isinstance(graph, Graph):
        return graph
    return graph_of(with_relations(listing_of(graph, Reading()), Reading()))


def listing_of(graph: GraphLike, reading: Reading) -> Listing:
    """Return the edges of anything that :func:`as_graph` takes. See :func:`read_graph`."""
    columns, weight = reading.columns, reading.weight
    if isinstance(graph, pd.DataFrame):
        if columns is None and (matrix := _from_adjacency(graph)):
            return with_weight(matrix, weight)
        return interpreted(_from_table(graph, columns), replace(reading, lists=bool(reading.lists)))
    if isinstance(graph, Graph):
        return with_weight(_from_graph(graph), weight)
    if sparse.issparse(graph) or isinstance(graph, np.ndarray):
        return with_weight(_from_matrix(graph), weight)
    for module, kind, convert in (  # A library that nobody has imported has made no graph.
        ("networkx", "Graph", _from_networkx),
        ("igraph", "Graph", _from_igraph),
        ("torch_geometric.data", "Data", _from_geometric),
    ):
        if isinstance(graph, getattr(sys.modules.get(module), kind, ())):
            return with_weight(convert(graph), weight)
    raise InputError(
        f"A {type(graph).__name__} is not a graph. Give a NetworkX, igraph or PyTorch Geometric "
        "graph, a SciPy sparse matrix, a pandas edge table or, for a file, what read_graph returns."
    )


def _values(values: Any) -> pa.Array:
    """Return a column as floats if it holds numbers, and otherwise as text."""
    series = pd.Series(values).infer_objects()
    if series.dtype.kind not in "mM" and series.dtype != "str":
        with suppress(TypeError, ValueError, OverflowError):
            return pa.array(series.to_numpy(np.float64, na_value=np.nan))
    return _text(series).fill_null("")


def _text(values: pd.Series) -> pa.Array:
    return pa.chunked_array(pa.array(values.astype("str"))).cast(pa.string()).combine_chunks()


def _given(values: list[Any]) -> pa.Array:
    """Return an attribute of edges, with a null where an edge has none."""
    absent = pa.array([value is None for value in values], pa.bool_())
    return pc.if_else(absent, None, _values(values))


def _from_graph(graph: Graph) -> Listing:
    parts = list(graph.relations.values()) or [graph]
    edges = [part.edges() for part in parts]
    sources, targets, weights = map(np.concatenate, zip(*edges, strict=True))
    listing = Listing(graph.nodes, sources, targets, str, attributes=graph.attributes)
    listing.directed, listing.mutual = graph.directed, np.full(len(sources), not graph.directed)
    listing.notes = [note for note in graph.notes if not isinstance(note, Routine)]
    if any(part.weighted for part in parts):
        listing.weigh(partial(pa.array, weights))
    if names := list(graph.relations):
        places = np.repeat(np.arange(len(names)), [len(part[0]) for part in edges])
        listing.columns["relation"] = partial(pa.array(names).take, places)
        listing.relation, listing.relations = "relation", names
    return listing


def _from_records(
    nodes: list[Any], ends: Any, directed: bool, columns: dict[str, Any], attributes: pd.DataFrame
) -> Listing:
    """Return the edges of another library's graph. ``columns`` make the edges' values."""
    listing = between(nodes, *np.asarray(ends, np.int32).reshape(-1, 2).T)
    listing.directed, listing.mutual = directed, np.full(len(listing.sources), not directed)
    listing.columns, listing.weight = columns, "weight" if "weight" in columns else None
    table = attributes.set_axis(unique_names(list(map(str, attributes.columns))), axis=1)
    for name, values in table.select_dtypes(object, exclude="str").items():
        table[name] = values.map(str, na_action="ignore").astype("str")
    return replace(listing, attributes=table)


def _from_networkx(graph: Any) -> Listing:
    edges, rows = list(iter(graph.edges(data=True))), {node: row for row, node in enumerate(graph)}

    def column(key: Any) -> pa.Array:
        return _given([edge[2].get(key) for edge in edges])

    ends = [rows[end] for edge in edges for end in edge[:2]]
    keys = sorted({key for edge in edges for key in edge[2]}, key=str)
    records = [data for _, data in graph.nodes(data=True)]
    attributes = pd.DataFrame(records if any(records) else None)
    columns = {str(key): partial(column, key) for key in keys}
    return _from_records(list(graph), ends, graph.is_directed(), columns, attributes)


def _from_igraph(graph: Any) -> Listing:
    """Nodes are named by the attribute ``name`` if it tells them apart, and else numbered."""
    values = {name: graph.vs[name] for name in graph.vs.attributes()}
    named = len({*values.get("name", [None])} - {None}) == graph.vcount() > 0
    nodes = values.pop("name") if named else list(range(graph.vcount()))
    columns = {name: partial(_given, graph.es[name]) for name in graph.es.attributes()}
    ends = graph.get_edgelist()
    return _from_records(nodes, ends, graph.is_directed(), columns, pd.DataFrame(values))


def _from_geometric(data: Any) -> Listing:
    """It is undirected if it has every edge both ways. A class for each node is its label."""
    if data.edge_index is None:
        raise InputError("The Data object has no edge_index. Add one.")
    size, ends = data.num_nodes, data.edge_index.numpy(force=True).T
    check_limit("The number of nodes", size, MAX_DECLARED_NODES, "Use a subgraph.")
    if ends.size and not 0 <= ends.min() <= ends.max() < size:
        raise InputError(f"The edge_index names nodes outside 0 to {size - 1:,}. Correct it.")

    def one_each(key: str, length: int) -> Any:
        tensor: Any = getattr(data, key, None)
        fits = getattr(tensor, "shape", None) in ((length,), (length, 1))
        return tensor.numpy(force=True).ravel() if fits else None

    keys = {"weight": "weight", "edge_weight": "weight", "edge_attr": "edge_attr"}
    found = [(name, one_each(key, len(ends))) for key, name in keys.items()]
    columns = {name: partial(_values, values) for name, values in found if values is not None}
    attributes = pd.DataFrame({} if (y := one_each("y", size)) is None else {"label": y})
    listing = _from_records(list(range(size)), ends, True, columns, attributes)
    return replace(listing, symmetry_decides=True)


def _from_adjacency(table: pd.DataFrame) -> Listing | None:
    """Return a matrix's edges, also if pandas read it back with other types or without an index."""
    if not all(kind.kind in "biuf" for kind in table.dtypes.iloc[1:]) or len(table) > MAX_COLUMNS:
        return None
    small = isinstance(table.columns, pd.RangeIndex) and table.shape[1] < 4
    square = len(table) == table.shape[1] and table.index.is_unique and not small
    if square and set(table.index) == set(table.columns):
        values = table[table.index].to_numpy(np.float64, na_value=np.nan)
        return matrix_listing(values, table.index.tolist(), None, [])
    header = ["" if name == "Unnamed: 0" else str(name) for name in table.columns]
    counted = table.index.name is None and table.index.dtype.kind == "i"
    labelled = not counted or sorted(header) == sorted(map(str, table.index))
    if table.empty or (small and counted) or named_ends(header):
        return None
    grid = split(table.to_csv(header=False, index=labelled, lineterminator="\n").encode(), ",")
    notes: list[str] = []
    if matrix := as_matrix(Table(grid, [""] * labelled + header), False, notes):
        listing = read_matrix(matrix, notes)
        first = [] if matrix.header == header and header[0] else table.iloc[:, 0]
        labels = table.index if labelled else first
        originals = {str(name): name for name in [*table.columns, *labels]}
        return replace(listing, nodes=[originals.get(name, name) for name in listing.nodes])
    return None


def _from_matrix(matrix: Any) -> Listing:
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(
            f"The matrix has shape {matrix.shape}. An adjacency matrix is square; "
            "give a list of edges as a pandas table."
        )
    if matrix.dtype.kind not in "biuf":
        raise InputError(f"The matrix holds {matrix.dtype} values. Give real numbers.")
    check_limit("The number of nodes", matrix.shape[0], MAX_DECLARED_NODES, "Use a subgraph.")
    return matrix_listing(matrix, list(range(matrix.shape[0])), None, [], gaps=False)


def _from_table(table: pd.DataFrame, columns: tuple[Any, Any] | None) -> Listing:
    if table.shape[1] < 2:
        raise InputError(
            "An edge table needs two columns of node names, such as source and target."
        )
    named = not pd.api.types.is_integer_dtype(table.columns)
    headings = [str(name) if named else "" for name in table.columns]
    names = unique_names(headings)
    if columns is not None and not named:
        labels = dict(zip(table.columns, names, strict=True))
        columns = labels.get(columns[0], columns[0]), labels.get(columns[1], columns[1])
    if table.empty:
        raise InputError("The edge table has no rows. Add one for each edge.")
    notes = notes_of(table)
    ends = choose_ends(
        headings, len(table), lambda rows, at: _text(table.iloc[rows, at]), columns, notes
    )
    pairs = table.iloc[:, list(ends)]
    cells = pairs.to_numpy(None if pairs.dtypes.nunique() == 1 else object).ravel()
    try:
        codes, nodes = pd.factorize(cells)
    except TypeError:
        raise InputError("The table holds lists where node names belong. Explode it.") from None

    def where(edge: int) -> str:
        return f"row {table.index[edge]}"

    if (codes < 0).any():
        raise InputError(f"A name is missing at {where(codes.argmin() // 2)}. Drop or fill it.")
    if nodes.dtype == object and len({type(node) is str for node in nodes}) > 1:
        text = [loosely(str(node)) if type(node) is float else str(node) for node in nodes]
        same, spellings = pd.factorize(np.array(text, object))
        if len(spellings) < len(nodes):
            notes.append("Some names are numbers and some the same as text, so all are now text.")
            codes, nodes = same[codes], spellings
    listing = Listing(nodes.tolist(), codes[0::2], codes[1::2], where, notes=notes)
    listing.headings, listing.ends = names, (names[ends[0]], names[ends[1]])
    others = {name: table.iloc[:, at] for at, name in enumerate(names) if at not in ends}
    listing.columns = {name: partial(_values, values) for name, values in others.items()}
    listing.used = {names[at]: partial(_text, table.iloc[:, at]) for at in ends}
    read_direction(listing)
    return listing
