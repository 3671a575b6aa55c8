"""NumPy's NPZ and NPY, with SciPy's sparse matrices under any prefix. No pickle is loaded."""

import io
import re
from contextlib import suppress
from typing import Any

import numpy as np
from scipy import sparse

from rolescope.core.limits import (
    MAX_ARCHIVE_MEMBERS,
    MAX_DECLARED_NODES,
    MAX_FILE_BYTES,
    check_limit,
)
from rolescope.core.wording import some
from rolescope.errors import InputError
from rolescope.io.read.damage import refusing_damage
from rolescope.io.read.formats.arrays import ADJACENCY, array_listing
from rolescope.io.read.listing import Listing

_PIECES = ("data", "indices", "indptr", "shape", "format", "row", "col", "coords", "offsets")


def read_npz(data: bytes, part: str | None, notes: list[str]) -> Listing:
    """Read the graph among the arrays. Nodes count from 0."""
    with refusing_damage("The NumPy file is damaged or cut short. Save it again."):
        arrays = load_arrays(data, notes)
        if {"values", "columns"} <= arrays.keys() and part is None:
            raise InputError("The file holds a table of results. Give the graph that it came from.")
        return array_listing(arrays, 0, part, notes)


def load_arrays(data: bytes, notes: list[str]) -> dict[str, Any]:
    """Return a file's arrays and sparse matrices by name, without any that are pickled."""
    if data.startswith(b"\x93NUMPY"):
        if b"'|O'" in data[:200]:
            raise InputError("The array is pickled, which can run code. Save it as plain numbers.")
        array = np.load(io.BytesIO(data), allow_pickle=False)
        pairs = array.ndim == 2 and min(array.shape) == 2 < max(array.shape)
        return {"edges" if pairs else "array": array}
    check_limit(
        "The number of arrays", data.count(b"PK\x01\x02"), MAX_ARCHIVE_MEMBERS, "Save fewer."
    )
    with np.load(io.BytesIO(data), allow_pickle=False) as saved:
        size = sum(member.file_size for member in saved.zip.infolist())
        check_limit("The unpacked size in bytes", size, MAX_FILE_BYTES, "Use a part of the graph.")
        arrays = {}
        for name in saved.files:
            with suppress(ValueError):
                arrays[name] = saved[name]
        if unread := [name for name in saved.files if name not in arrays]:
            notes.append(f"Did not load {some(unread)}: pickled or damaged arrays are not safe.")
            matrices = [a for name, a in arrays.items() if a.ndim == 2 or name.endswith("shape")]
            if not matrices or any(map(ADJACENCY.fullmatch, unread)):
                raise InputError(f"{notes[-1]} Save the matrix with scipy.sparse.save_npz.")
    return _with_matrices(arrays)


def _with_matrices(arrays: dict[str, Any]) -> dict[str, Any]:
    """Replace the pieces of each sparse matrix, such as ``adj_indptr``, with the matrix."""
    for prefix in [name.removesuffix("shape") for name in arrays if name.endswith("shape")]:
        pieces = {piece: arrays[prefix + piece] for piece in _PIECES if prefix + piece in arrays}
        if pieces.keys() & {"indptr", "row", "coords", "offsets"}:
            for piece in pieces:
                del arrays[prefix + piece]
            arrays[re.sub(r"[_.]$", "", prefix) or "matrix"] = _matrix(pieces)
    return arrays


def _matrix(pieces: dict[str, Any]) -> Any:
    check_limit("The number of nodes", pieces["shape"].max(), MAX_DECLARED_NODES, "Use a subgraph.")
    pieces.setdefault("format", np.array("csr" if "indptr" in pieces else "coo"))
    if "data" not in pieces:
        pieces["data"] = np.ones(len(pieces["indices" if "indices" in pieces else "row"]))
    np.savez(plain := io.BytesIO(), **pieces)
    matrix = sparse.load_npz(io.BytesIO(plain.getvalue()))
    if hasattr(matrix, "check_format"):  # SciPy's compiled loops trust the indices.
        matrix.check_format(full_check=True)
    return matrix
