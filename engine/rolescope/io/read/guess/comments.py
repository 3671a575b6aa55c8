"""Lines that start with ``#`` or ``%``: which are comments, and what those declare."""

import re
from typing import Any

import numpy as np
import pyarrow.compute as pc

from rolescope.core.wording import count, quote
from rolescope.io.read.tables.grid import Grid, matches
from rolescope.io.read.tables.headers import is_heading, named_ends
from rolescope.io.read.values import SHEET_ERROR, is_number

_KEPT = 30
_DIRECTION = re.compile(
    r"(?i)\W*(?:an? |type: |graph: )?(un|not |non-?)?directed(?!\s+by)\b(\W*(?:false|no|0)\b)?"
)


def without_comments(grid: Grid, notes: list[str]) -> tuple[Grid, list[str]]:
    """Return the other rows, and the comments above them. A hashtag can be a name, though."""
    if not grid.marked.any():
        return grid, []
    comment, tagged = grid.marked.copy(), np.flatnonzero(grid.marked)
    width = (grid if grid.marked.all() else grid[~grid.marked]).usual_width()
    shaped = matches(grid[tagged].column(0), r"^[#%][\pL\pN_]") & (grid.widths[tagged] == width)
    tagged = tagged[shaped & (width > 1)]
    tagged = tagged[bool(len(tagged) and named_ends(grid.row(tagged[0]))) :]
    if len(tagged) and _are_names(grid[tagged], grid[~grid.marked]):
        comment[tagged] = False
        notes.append(f"Read {quote(grid.row(tagged[0])[0])} and its like as names, not comments.")
    first = len(grid) if comment.all() else int(comment.argmin())
    doubtful = np.union1d(np.flatnonzero(comment[first:]) + first, tagged[comment[tagged]])
    if len(doubtful):
        notes.append(f"Skipped {count(len(doubtful), 'comment')}, from {grid.where(doubtful[0])}.")
    comments = [grid.text(row) for row in [*range(min(first - 1, _KEPT)), first - 1] if first]
    return grid[~comment] if comment[first:].any() else grid[first:], comments


def _are_names(tagged: Grid, plain: Grid) -> bool:
    """Whether tags also occur as targets, or are woven into a kind of file that has no comments."""
    if not len(plain) or any(matches(g.column(1), "^[#%].").any() for g in (plain, tagged)):
        return True
    if matches(tagged.column(0), f"^{SHEET_ERROR}$").any():
        return True
    names, untagged = plain.column(0, 1), pc.utf8_slice_codeunits(tagged.column(0), 1)
    switched_off = pc.all(pc.is_in(untagged, names)).as_py()
    if switched_off or is_number(names[-2].as_py()) or plain.separator == " ":
        return False
    return tagged.lines[-1] > plain.lines[0] or bool(
        pc.any(pc.is_in(tagged.column(1), names)).as_py()
    )


def declared(comments: list[str]) -> dict[str, Any]:
    """Return the fields of a ``Table`` that KONECT's first line, or a plain comment, gives."""
    if konect := re.match(r"%\s*(sym|asym|bip)\b\W*(\w*)", "".join(comments[:1])):
        return {
            "directed": konect[1] == "asym",
            "two_mode": konect[1] == "bip",
            "konect": konect[2],
        }
    found = next(filter(None, map(_DIRECTION.match, comments)), None)
    return {"directed": found and not (found[1] or found[2])}


def commented_header(comments: list[str], body: Grid) -> list[str] | None:
    """Return the column names in a last comment such as ``# FromNodeId ToNodeId``."""
    if not (comments and len(body)):
        return None
    line = re.sub(r"(?i)^[#%\s]*((columns|fields|format):)?", "", comments[-1])
    for cells in (line.split(body.separator or None), line.split(","), line.split()):
        cells = [cell.strip() for cell in cells if cell.strip()]
        described = all((len(cell) == 1 and cell.isalpha()) or is_heading(cell) for cell in cells)
        exact = body.separator in "\t,;" and line.count(body.separator) == len(cells) - 1 > 1
        exact = exact and not any(map(is_number, cells)) and f"{body.separator} " not in line
        fits = len(cells) == body.widths[:_KEPT].max() > 1
        if fits and (described or exact or named_ends(cells)):
            return cells
    return None
