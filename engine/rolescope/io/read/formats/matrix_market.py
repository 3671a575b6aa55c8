"""Matrix Market, also with the flaws of Network Repository's copies."""

import re
from functools import partial

import numpy as np
import pandas as pd

from rolescope.errors import InputError
from rolescope.io.read.formats.parts import choose_part
from rolescope.io.read.listing import Listing
from rolescope.io.read.names import node_numbers, numbered_nodes, two_modes
from rolescope.io.read.tables.grid import Grid, split
from rolescope.io.read.values import parse_numbers


def read_matrix_market(data: bytes, part: str | None, notes: list[str]) -> Listing:
    """Read coordinate or array form. A matrix that is not square has two modes."""
    choose_part([""], part)
    grid = split(data)
    banner = grid.text(0).lower() if len(grid) else ""
    if "complex" in banner or "skew" in banner:
        raise InputError("A complex or skew-symmetric matrix is not a graph. Save it as real.")
    dense = "array" in banner
    sizes, body = _sizes(grid, dense)
    height, width = sizes[:2]
    symmetric = height == width and ("symmetric" in banner or "hermitian" in banner)
    shift = 0 if height == width else height
    nodes, attributes = numbered_nodes(shift + width), pd.DataFrame()
    if shift:
        nodes, attributes = two_modes(nodes[:height], nodes[:width], notes)
    if dense:
        _check_count(len(body), height * (height + 1) // 2 if symmetric else height * width)
        by_column = np.divmod(np.arange(len(body)), height or 1)
        columns, rows = np.triu_indices(height) if symmetric else by_column
        kept = parse_numbers(body.column(0)) != 0
        body, rows, columns = body[kept], rows[kept], columns[kept]
    else:
        _check_count(min(len(body), sizes[2]), sizes[2])
        if len(body) > sizes[2]:
            notes.append(f"Read all {len(body):,} entries, though only {sizes[2]:,} are declared.")
        rows, columns = (node_numbers(body.column(at), sizes[at], body.where) for at in (0, 1))
    listing = Listing(nodes, rows, columns + shift, body.where, attributes=attributes, notes=notes)
    if dense or body.widths.max(initial=0) > 2:
        listing.columns = {"weight": partial(body.column, 0 if dense else 2)}
        listing.weight = None if "pattern" in banner else "weight"
    listing.directed, listing.symmetry_decides = not (symmetric or shift), True
    listing.mutual = np.full(len(rows), symmetric)
    return listing


def _sizes(grid: Grid, dense: bool) -> tuple[list[int], Grid]:
    """Return the numbers of rows, columns and entries, which may be in a comment, and the rest."""
    body, comments = grid[~grid.marked], grid[grid.marked]
    pattern = r"[%\s]*" + " ".join([r"([0-9]{1,18})"] * (2 if dense else 3))
    hidden = re.fullmatch(pattern, comments.text(-1)) if len(comments) else None
    stated = re.fullmatch(pattern, body.text(0)) if len(body) else None
    if hidden and not (stated and (dense or int(stated[3]) == len(body) - 1)):
        return list(map(int, hidden.groups())), body
    if stated:
        return list(map(int, stated.groups())), body[1:]
    raise InputError("The Matrix Market file has no line of sizes, such as '4 4 2'. Add it.")


def _check_count(found: int, declared: int) -> None:
    if found != declared:
        raise InputError(
            f"The file declares {declared:,} entries but has {found:,}. "
            "If it is not cut short, correct its line of sizes."
        )
