"""A graph among named arrays, as NumPy and MATLAB files hold them."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from scipy import sparse

from rolescope.core.wording import option, quote, some
from rolescope.errors import InputError
from rolescope.io.read.attribute_types import typed_table
from rolescope.io.read.formats.parts import choose_part
from rolescope.io.read.listing import Listing, matrix_listing, named_weight
from rolescope.io.read.names import names_from_labels, numbered_nodes

ADJACENCY = re.compile(r"(?i)(.*\.)?(a|adj\w*|net|network|graph)")
_EDGES = re.compile(r"(?i)(.*\.)?(e|edges?|edge_?(index|list)|links)")
_WEIGHTS = re.compile(r"(?i)(.*\.)?((edge_?)?weights?|edge_attr)")
_NAMES = re.compile(r"(?i)(.*\.)?(node_?)?names?")
_CLASSES = re.compile(r"(?i)(.*\.)?((node_?)?labels?|group|gnd|class|y)")


def array_listing(
    arrays: dict[str, Any], first: int, part: str | None, notes: list[str]
) -> Listing:
    """Read the array that is a graph, with the others that have a value for each of its nodes.

    Args:
        arrays: NumPy arrays and SciPy sparse matrices by name.
        first: The number of the first node: 0 in NumPy, and 1 in MATLAB.
        part: The name of the array to read, where several could be meant.
        notes: Gets what was assumed.
    """
    name = _choose(arrays, part)
    matrix, others = arrays[name], {key: value for key, value in arrays.items() if key != name}
    if _lists_edges(name, matrix):
        listing = _from_pairs(matrix if matrix.shape[1] == 2 else matrix.T, first, others, notes)
    else:
        rows, columns = (numbered_nodes(size, first) for size in matrix.shape)
        if len(rows) != len(columns):
            return matrix_listing(matrix, rows, columns, notes)
        listing = matrix_listing(matrix, rows, None, notes)
    cells = _node_columns(others, len(listing.nodes), first)
    if others:
        notes.append(f"Read the edges from {quote(name)}.")
    labels = list(filter(_NAMES.fullmatch, cells))
    listing.nodes[:] = names_from_labels(list(listing.nodes), cells, labels, notes)
    listing.attributes = typed_table(cells, notes)
    return listing


def _choose(arrays: dict[str, Any], part: str | None) -> str:
    """Return the array that is named as a graph, or else the square one, or else the sparse one."""
    tables = [
        name
        for name, array in arrays.items()
        if array.ndim == 2 and array.dtype.kind in "biuf" and min(array.shape) > 1
    ]
    listed = [name for name in tables if _lists_edges(name, arrays[name])]
    square = [name for name in tables if len(set(arrays[name].shape)) == 1]
    named = list(filter(ADJACENCY.fullmatch, square))
    likeliest = named or listed or square or [t for t in tables if sparse.issparse(arrays[t])]
    if part in tables:
        return str(part)
    if not likeliest:
        shapes = [f"{name}: {'×'.join(map(str, array.shape))}" for name, array in arrays.items()]
        remedy = f"For two modes, use {option(part=...)}" if tables else "Save one in it"
        raise InputError(f"The file has no square matrix, only {some(shapes) or 'none'}. {remedy}.")
    return likeliest[choose_part(likeliest, part)]


def _lists_edges(name: str, array: Any) -> bool:
    return bool(_EDGES.fullmatch(name)) and 2 in array.shape and not sparse.issparse(array)


def _from_pairs(pairs: np.ndarray, first: int, others: dict[str, Any], notes: list[str]) -> Listing:
    """Return a list of edges, and take their weights out of ``others``. They run both ways."""
    if not (np.isfinite(pairs).all() and pairs.min() >= first and not (pairs % 1).any()):
        raise InputError(f"The list of edges must hold whole numbers from {first}. Correct it.")
    labelled = [max(a.shape, default=0) for name, a in others.items() if _CLASSES.fullmatch(name)]
    stated = others.get("num_nodes", np.empty(0))
    labelled += [int(stated.item())] if stated.size == 1 else []
    size = max([int(pairs.max()) + 1 - first, *labelled])
    nodes, (sources, targets) = numbered_nodes(size, first), pairs.astype(np.int64).T - first
    listing = Listing(nodes, sources, targets, lambda at: f"edge {at + first}")
    for name in filter(_WEIGHTS.fullmatch, list(others)):
        if others[name].shape in ((len(pairs),), (len(pairs), 1), (1, len(pairs))):
            values = others.pop(name).ravel().astype(np.float64)
            listing.columns[name.rpartition(".")[2]] = partial(pa.array, values)
    return replace(listing, directed=False, weight=named_weight(listing.columns), notes=notes)


def _node_columns(arrays: dict[str, Any], size: int, first: int) -> dict[str, list[str]]:
    """Return as text the arrays with one value a node. Classes may also be one column a class."""
    columns = {}
    for name, array in arrays.items():
        is_class = bool(_CLASSES.fullmatch(name))
        if is_class and array.ndim == 2 and array.shape[0] == size > 1 < array.shape[1]:
            marks = sparse.coo_array(array.astype(bool))
            if marks.nnz != size or len(set(marks.row.tolist())) != size:
                continue
            array = marks.col[np.argsort(marks.row)] + first
        if sparse.issparse(array) or array.size != size or max(array.shape, default=0) != size:
            continue
        title = "label" if is_class and "label" not in columns else name.rpartition(".")[2]
        if array.dtype.kind in "biufUS" and name not in ("class_names", "attr_names"):
            columns[title] = np.char.strip(array.ravel().astype(str)).tolist()
    classes = arrays.get("class_names", np.empty(0))
    if classes.dtype.kind == "U" and "label" in columns:
        cells = [cell.removesuffix(".0") for cell in columns["label"]]
        start = 0 if "0" in cells else 1 if str(classes.size) in cells else first
        known = {str(number): str(name) for number, name in enumerate(classes.ravel(), start)}
        columns["label"] = [known.get(cell, cell) for cell in cells]
    return columns
