"""Whether a table is a matrix, and which of its cells are names."""

import numpy as np

from rolescope.core.limits import MAX_COLUMNS
from rolescope.core.wording import some
from rolescope.io.read.tables.grid import Grid, matches
from rolescope.io.read.tables.headers import is_heading, named_ends
from rolescope.io.read.tables.matrices import cell_numbers, label_key
from rolescope.io.read.tables.table import Table
from rolescope.io.read.values import MISSING, counts_up, is_number, parse_numbers

_SAMPLE_ROWS = 50


def as_matrix(table: Table, forced: bool, notes: list[str]) -> Table | None:
    """Return the table if it is a matrix. An empty first heading then marks the rows' names."""
    top, body = table.header or [], table.body
    if not len(body) or (table.ends_first and not forced):
        return None
    if (top or table.guessed) and (square := _labelled_square(table, notes)):
        return square
    if not top and table.guessed and counts_up(body.row(0)) and _is_square(body[1:]):
        top, body = body.row(0), body[1:]  # Numbered columns, as pandas writes them.
    top = top and [""] * int(len(top) < body.widths.max()) + top
    side = body[:_SAMPLE_ROWS].column(0).to_pylist()
    titled = top and (not top[0] or (is_heading(top[0]) and len(top) != len(body)))
    worded, counted = not all(map(is_number, side)), counts_up(side) and not _is_square(body)
    named = bool(worded or titled or (counted and len(body) > 2))
    if forced or _is_block(top, body, named, worded):
        return Table(body, [""] * named + top[named:])
    return None


def _is_block(top: list[str], body: Grid, named: bool, worded: bool) -> bool:
    """Whether the numbers are cells alike and no list's columns, whose ends are seldom zero."""
    block = body.without_first_column() if named else body
    width = len(top) - named if top else int(block.widths.max(initial=0))
    if min(width, len(block)) < (2 if top and named else 3) or not _holds_numbers(block):
        return False
    ends, side = named_ends(top), body[:MAX_COLUMNS].column(0)
    values = cell_numbers(block[:_SAMPLE_ROWS].column(*range(width))).reshape(-1, width)
    if ends and (0 in ends or not top[ends[0]][-1].isdigit() or (values > 1).any()):
        return False
    if named and len(side.unique()) < len(side):
        return False
    zeros, both = values == 0, bool(top and named)
    corner = top[:1] == [""] and worded and (width > 3 or zeros.mean() > 0.1)
    binary = zeros.any() and np.isin(values, (0, 1)).all()
    if corner or binary or (_is_square(block) and not both):
        return True
    if both and 2 * np.isin(values[values > 1], parse_numbers(side)).sum() > (~zeros).sum():
        return False  # Neighbours, listed by their numbers and filled out with zeros.
    sparse = zeros[:, :2].mean() > 0.2 and zeros.any(axis=0).mean() > 0.8
    return bool(sparse and width > (2 if top else 5))


def _labelled_square(table: Table, notes: list[str]) -> Table | None:
    """Return the square whose top row has the same names as one column, without other columns."""
    top, body = (table.header, table.body) if table.header else (table.body.row(0), table.body[1:])
    if not 1 < len(body) <= len(top):
        return None
    short = bool(len(top) < body.widths.max())  # R gives the rows' names no heading.
    if not (table.header or short) and len(body) < (4 if is_number(top[0]) else 3):
        return None
    tops = [""] * short + top, top[not top[0] :] + [""] * (short or not top[0])
    for side in sorted({*range(min(len(top), 5)), len(tops[0]) - 1}):
        top, labels = tops[side > 0], set(map(label_key, body.column(side).to_pylist()))
        inside = [at for at, name in enumerate(top) if label_key(name) in labels and at != side]
        outside = sorted({*range(len(top))} - {side, *inside})
        by_chance = (side or outside) and all(map(is_number, labels))
        if by_chance or not len(inside) == len(labels) == len(body):
            continue
        more_nodes = outside and not top[0] and _holds_numbers(body.only(*outside))
        if not more_nodes and _holds_numbers(body.only(*inside), 0.2):
            notes += [f"Did not use {some([top[at] for at in outside])}."] if outside else []
            return Table(body.only(side, *inside), ["", *(top[at] for at in inside)])
    return None


def _holds_numbers(block: Grid, others: float = 0.05) -> bool:
    """Whether nearly all cells are numbers, or stand for none."""
    cells = block[:_SAMPLE_ROWS].flat()[0]
    words = np.isnan(cell_numbers(cells)) & ~matches(cells, MISSING)
    return bool(words.sum() <= others * len(cells))


def _is_square(block: Grid) -> bool:
    """Whether it is square and, where a list might be so too, has an empty diagonal."""
    if len(block) < 3 or (block.widths != len(block)).any():
        return False
    diagonal = block.cells.take(block.starts + range(len(block)))
    return len(block) > 4 or not cell_numbers(diagonal).any()
