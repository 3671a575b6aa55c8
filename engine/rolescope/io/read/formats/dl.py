"""UCINET's DL: full and half matrices, edge lists and node lists, for one mode or two."""

import re
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise

import numpy as np
import pandas as pd
import pyarrow as pa

from rolescope.core.arrays import Bools
from rolescope.core.limits import MAX_COLUMNS, check_limit
from rolescope.core.wording import count, quote
from rolescope.errors import InputError
from rolescope.io.read.formats.parts import choose_part
from rolescope.io.read.listing import Listing, matrix_listing
from rolescope.io.read.names import node_numbers, numbered_nodes, two_modes
from rolescope.io.read.tables.grid import matches
from rolescope.io.read.tables.headers import unique_names
from rolescope.io.read.values import MISSING, parse_numbers

_WORD = re.compile(r""""([^"\n]*)"|([^\s,]+)""")
_LIST = re.compile(
    r"(?i)\b(?:(row|col|column|matrix|level)\s+)?labels(?:\s*(?:=\s*)?(embedded)\s*:?|\s*:)"
)
_SIDES = {"": ("row", "col"), "column": ("col",), "level": ("matrix",)}
_FORMATS = {"fm": "fullmatrix", "uh": "upperhalf", "lh": "lowerhalf", "nl1b": "nodelist1b"}
_FORMATS |= {"el1": "edgelist1", "el2": "edgelist2", "nl1": "nodelist1", "nl2": "nodelist2"}
_UCINET_MISSING = 1e37

Line = tuple[int, list[str]]


@dataclass
class _Header:
    """What precedes the data. The sides are ``row``, ``col`` and ``matrix``."""

    format: str
    sizes: dict[str, int]
    labels: dict[str, list[str]]
    embedded: set[str]
    diagonal: bool
    two_mode: bool

    def names(self, side: str) -> list[str]:
        return self.labels.get(side) or numbered_nodes(self.sizes[side])


def read_dl(data: bytes, part: str | None, notes: list[str]) -> Listing:
    """Read one relation. It is directed unless it is symmetric, a half matrix or two-mode."""
    text = data.decode()
    if not (start := re.search(r"(?i)\bdata\s*:", text)):
        raise InputError("The DL file has no line 'data:'. Add it before the edges.")
    header = _header(text[: start.start()])
    rows = enumerate(text[start.end() :].split("\n"), 1 + text.count("\n", 0, start.end()))
    lines = [(number, words) for number, row in rows if (words := _words(row))]
    if "list" not in header.format:
        return _matrix(header, lines, choose_part(header.names("matrix"), part), notes)
    marks = [-1, *(at for at, (_, words) in enumerate(lines) if words == ["!"]), len(lines)]
    blocks = [lines[a + 1 : b] for a, b in pairwise(marks) if b > a + 1] or [[]]
    named = header.names("matrix")
    chosen = choose_part(named if len(named) == len(blocks) else [""] * len(blocks), part)
    if len(blocks) > 1 and "row" in header.embedded and not header.two_mode:  # All share nodes.
        last = 2 if header.format.startswith("edge") else None
        met = [word for block in blocks for _, words in block for word in words[:last]]
        header.labels["row"] = [*header.labels["row"], *met]
    return _lists(header, blocks[chosen], notes)


def _words(text: str) -> list[str]:
    if '"' not in text:
        return text.replace(",", " ").split()
    return [quoted or bare for quoted, bare in _WORD.findall(text)]


def _header(text: str) -> _Header:
    settings, *rest = _LIST.split(text)
    lists, embedded = dict[str, str](), set[str]()
    for side, is_embedded, body in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        sides = _SIDES.get((side or "").lower()) or (side.lower(),)
        if is_embedded:
            embedded, settings = embedded | set(sides), f"{settings} {body}"
        else:
            body, *more = re.split(r"(?i)(?=\b(?:format|diagonal|n[rcm]?)\s*=)", body)
            lists, settings = lists | dict.fromkeys(sides, body), " ".join([settings, *more])
    settings = settings.lower()
    given = {key: int(n) for key, n in re.findall(r"\b(n[rcm]?)[\s=]*(\d{1,12})\b", settings)}
    if "n" not in given and not ("nr" in given and "nc" in given):
        raise InputError("The DL file does not count its nodes. Start it like 'DL N=10'.")
    sizes = {side: given.get(f"n{side[0]}", given.get("n", 0)) for side in ("row", "col")}
    sizes["matrix"] = max(given.get("nm", 1), 1)
    check_limit("The number of DL matrices", sizes["matrix"], MAX_COLUMNS, "Keep one.")
    stated = re.search(r"\bformat[\s=]*(\w+)", settings)
    word = stated[1] if stated else "fm"
    word += "1" * (word in ("edgelist", "nodelist"))
    known = [name for short, name in _FORMATS.items() if word == short or name.startswith(word)]
    if not known:
        raise InputError(f"DL's format {quote(word)} cannot be read. Export it as FULLMATRIX.")
    format = word if word in known else known[0]
    labels = {side: _labels(body, sizes[side]) for side, body in lists.items()}
    apart = format == "fullmatrix" and "n" not in given
    two_mode = format[-1] == "2" or sizes["row"] != sizes["col"] or apart
    if not two_mode:
        shared = labels.get("row") or labels.get("col", [])
        labels |= {"row": shared, "col": shared}
    diagonal = not re.search(r"\bdiag\w*[\s=]*(absent|no)", settings)
    return _Header(format, sizes, labels, embedded, diagonal, two_mode)


def _labels(text: str, size: int) -> list[str]:
    """Return the labels, which may have spaces if each has a line or a comma of its own."""
    pieces = [piece.strip().strip('"') for piece in re.split("[\n,]", text) if piece.strip()]
    lines = [line.strip().strip('"') for line in text.split("\n") if line.strip()]
    for labels in (_words(text), lines, pieces):
        if len(labels) in (0, size):
            return labels
    raise InputError(
        f"The DL file lists {len(_words(text)):,} labels for {size:,}. Correct either."
    )


def _matrix(header: _Header, lines: list[Line], chosen: int, notes: list[str]) -> Listing:
    """Read a matrix. Rows and columns with the same labels are the same nodes, in any order."""
    words, filled = _matrix_words(header, lines, chosen)
    top = filled.shape[1] * ("col" in header.embedded)
    body, rows, columns = np.array(words[top:], object), [], words[:top]
    if "row" in header.embedded:
        lengths = filled.sum(axis=1) + 1
        starts = np.cumsum(lengths) - lengths
        body, rows = np.delete(body, starts), body[starts].tolist()
    matrix = np.zeros(filled.shape)
    matrix[filled] = _values(pa.array(body, pa.string()))
    if header.format != "fullmatrix":
        matrix += matrix.T - np.diag(np.diag(matrix))
    labelled = bool(rows or header.labels.get("row"))
    rows = unique_names(rows or (not header.two_mode and columns) or header.names("row"))
    columns = unique_names(columns or header.names("col"))
    keys = [pd.Index(names).str.casefold() for names in (rows, columns)]
    keys = keys if all(side.is_unique for side in keys) else [pd.Index(rows), pd.Index(columns)]
    if labelled and set(keys[0]) == set(keys[1]):
        return matrix_listing(matrix[:, keys[1].get_indexer(keys[0])], rows, None, notes)
    return matrix_listing(matrix, rows, columns if header.two_mode else None, notes)


def _matrix_words(header: _Header, lines: list[Line], chosen: int) -> tuple[list[str], Bools]:
    """Return the chosen matrix's labels and values, and which of its cells they fill."""
    height, width = header.sizes["row"], header.sizes["col"]
    half = header.format != "fullmatrix"
    if not (height and width) or ((half or not header.diagonal) and height != width):
        raise InputError(f"The DL matrix cannot be {height:,} by {width:,}. Correct its sizes.")
    each = height * (height + 1) // 2 if half else height * width
    each += height * (("row" in header.embedded) - (not header.diagonal))
    each += width * ("col" in header.embedded)
    words = list(chain.from_iterable(words for _, words in lines))
    if len(words) != each * header.sizes["matrix"]:
        raise InputError(
            f"The DL file has {len(words):,} values and labels after 'data:', where its sizes call "
            f"for {each * header.sizes['matrix']:,}. If it is not cut short, correct its sizes."
        )
    filled = np.ones((height, width), bool)
    if half:
        filled = np.triu(filled) if header.format == "upperhalf" else np.tril(filled)
    if not header.diagonal:
        np.fill_diagonal(filled, False)
    return words[chosen * each : (chosen + 1) * each], filled


def _values(cells: pa.Array) -> np.ndarray:
    numbers = parse_numbers(cells)
    if (bad := np.isnan(numbers) & ~matches(cells, MISSING)).any():
        word = quote(cells[int(bad.argmax())])
        raise InputError(f"The DL matrix holds {word}. If it is a name, add 'labels embedded'.")
    return np.where(numbers >= _UCINET_MISSING, np.nan, numbers)


def _lists(header: _Header, lines: list[Line], notes: list[str]) -> Listing:
    if header.format == "nodelist1b":  # Each row counts its neighbours in place of naming its node.
        lines = [(line, [str(row), *words[1:]]) for row, (line, words) in enumerate(lines, 1)]
    weighted = header.format.startswith("edge")
    ties = [
        (line, w[0], end, w[2:3]) for line, w in lines for end in (w[1:2] if weighted else w[1:])
    ]
    heads = [(line, words[0]) for line, words in lines]
    sides = [heads + [tie[:2] for tie in ties], [(tie[0], tie[2]) for tie in ties]]
    if header.two_mode:
        (first, sources), (second, targets) = map(partial(_nodes, header), ("row", "col"), sides)
        (nodes, modes), targets = two_modes(first, second, notes), targets + len(first)
    else:
        nodes, rows = _nodes(header, "row", sides[0] + sides[1])
        (sources, targets), modes = np.split(rows, [len(sides[0])]), pd.DataFrame()
    listing = Listing(nodes, sources[len(heads) :], targets, lambda at: f"line {ties[at][0]}")
    listing.notes, listing.directed, listing.symmetry_decides = notes, not header.two_mode, True
    listing.attributes = modes
    if weighted and any(tie[3] for tie in ties):
        weights = pa.array([(tie[3] or ["1"])[0] for tie in ties])
        listing.weigh(lambda: weights)
        if (missing := parse_numbers(weights) >= _UCINET_MISSING).any():
            notes.append(f"Took {count(missing.sum(), 'missing value')} for no edge.")
            return listing.take(~missing)
    return listing


def _nodes(header: _Header, side: str, ends: list[tuple[int, str]]) -> tuple[list[str], np.ndarray]:
    """Return the nodes of one side, and the row of each end, which is a name or a number."""
    words = [word for _, word in ends]
    if side in header.embedded or not all(map(str.isdecimal, words)):
        in_order = [word for _, word in sorted(ends, key=lambda end: end[0])]
        names: dict[str, str] = {}
        for name in [*header.labels.get(side, []), *in_order]:  # To UCINET, ann is Ann.
            names.setdefault(name.casefold(), name)
        rows = {key: row for row, key in enumerate(names)}
        return list(names.values()), np.array([rows[word.casefold()] for word in words], np.int32)
    nodes, cells = unique_names(header.names(side)), pa.array(words, pa.string())
    return nodes, node_numbers(cells, len(nodes), lambda at: f"line {ends[at][0]}")
