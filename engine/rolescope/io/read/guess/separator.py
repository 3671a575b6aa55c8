"""Which character separates a table's cells, also where it was typed unevenly."""

import io
import re
from collections import Counter
from itertools import islice

from rolescope.core.limits import MAX_COLUMNS, check_limit
from rolescope.errors import InputError
from rolescope.io.read.tables.grid import Grid, filled, matches, split

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}
_SAMPLE_BYTES, _SAMPLE_ROWS = 1 << 18, 200
_DECIMAL_COMMAS = re.compile(rb"(?m)^ *[^\s,]+ +[^\s,]+ +[\d.]+,\d+\s*$")
_ENCLOSED = re.compile(rb'"[^"\n]*"|\([^()\n]*\)|\{[^{}\n]*\}')
_CELL_OF_LINES = re.compile(rb'(?m)([,;\t])"(?=[^"]*\n)(?:[^"]|"")*+"(?=[,;\t]|$)')
_PADDING = re.compile(rb"(?m)(?<![,;])[,;]++[ \t]*+$")
_ALIGNMENT = re.compile(rb"(?<=\S)[ \t]{2,}+(?=\S)")
_NETWORKX_DATA = re.compile(rb"(?m)(?<=[ \t,;])\{'.*\}$")
_NETWORKX_NAME = re.compile(rb"(?<!\S)\([^()\n]*, [^()\n]*\)(?!\S)")
_REMARK = re.compile(rb'(?m)[ \t]#([ \t][^"\n]*)?$')


def delimited(data: bytes, separator: str | None = None) -> Grid:
    """Split a table at ``separator`` or, for ``None``, at what gives the steadiest row width.

    >>> delimited(b"Lee, Ann;Bob\\nBob;Cy").row(0)
    ['Lee, Ann', 'Bob']
    """
    if hint := re.match(rb'"?sep=([\t -~])"?[,;\t]*(?=\n)', data):
        data, separator = data[hint.end() :], separator or hint[1].decode()
    if re.match(rb"\w+(::[\w.]+)+\n", data) and not separator:  # As MovieLens has it.
        data = data.replace(b"::", b"\t")
    grid = _split(data, _checked(separator)) if separator else _guessed(data)
    widest = grid.widths[~grid.marked].max(initial=0)
    check_limit("The number of columns", widest, MAX_COLUMNS, "Save the graph as an edge list.")
    return grid


def _split(data: bytes, separator: str = " ") -> Grid:
    """Split, keeping NetworkX's ``(0, 1)`` and ``{'weight': 2}`` whole and dropping remarks."""
    spaced = separator == " "
    if spaced and b"#" in data and (b" #" in data or b"\t#" in data):
        data = _REMARK.sub(b"", data)
    for sign, enclosed in ((b"{", _NETWORKX_DATA), (b"(", _NETWORKX_NAME))[: 1 + spaced]:
        if sign in data[:_SAMPLE_BYTES]:
            data = enclosed.sub(lambda cell: b'"%s"' % cell[0].replace(b'"', b'""'), data)
    return split(data, separator)


def _checked(separator: str) -> str:
    found = {**SEPARATORS, "\\t": "\t"}.get(separator, separator)
    if not (isinstance(found, str) and re.fullmatch(r"[\t !#-~]", found)):
        names = ", ".join(SEPARATORS)
        raise InputError(f"The separator is {separator!r}. Give one character, or one of: {names}.")
    return found


def _guessed(data: bytes) -> Grid:
    sample = _sample(data)
    top = _likeliest(sample)
    if len(top) > 1 and matches(top.cells.take(top.starts + top.widths - 1), "[,;]$").all():
        return _split(_PADDING.sub(b"", data), top.separator)  # Saved again as another kind of CSV.
    regular = _is_even(top) and filled(top.column(1)).all()
    if top.separator in "\t " and not regular:
        aligned = _aligned(sample)
        if _is_even(aligned) and not matches(aligned.cells, r"^[\d.]+ [\d.]").any():
            return _aligned(data)
    grid = _split(data, top.separator)
    if grid.separator == "\t" and (grid.widths[~grid.marked] == 1).any():
        return spaced if _is_even(spaced := _split(data)) else grid  # A space typed for a tab.
    return grid


def _sample(data: bytes) -> bytes:
    """Return the first rows that are not comments."""
    lines = io.BytesIO(data[:_SAMPLE_BYTES].decode(errors="ignore").encode())
    rows = (line for line in lines if line.strip(b" \t,;\n")[:1] not in b"#%")
    sample = b"".join(islice(rows, _SAMPLE_ROWS)) or lines.getvalue()
    return _CELL_OF_LINES.sub(rb"\1text", sample)


def _likeliest(sample: bytes) -> Grid:
    bare = _ENCLOSED.sub(b"", sample)
    if len(_DECIMAL_COMMAS.findall(bare)) == bare.count(b","):
        bare = bare.replace(b",", b"")
    candidates = [s for s in SEPARATORS.values() if s.encode() in bare] or [" "]
    return max((_split(sample, candidate) for candidate in candidates), key=_steadiness)


def _steadiness(grid: Grid) -> float:
    """Score a separator by the rows that it splits, with a little more for even widths.

    Names often contain spaces, so the space wins only where the others clearly fail.
    """
    widths = grid.widths[grid.widths > 1].tolist()
    if not widths or (grid.separator in "\t " and matches(grid.column(0), "[,;]$").all()):
        return 0.0
    score = len(widths) + Counter(widths).most_common(1)[0][1] / 100
    return score * (0.5 if grid.separator == " " else 1)


def _aligned(data: bytes) -> Grid:
    """Split columns that were lined up with several tabs or spaces."""
    return _split(_ALIGNMENT.sub(b"\t", data), "\t")


def _is_even(grid: Grid) -> bool:
    widths = grid.widths[~grid.marked]
    return bool(len(widths) and 1 < widths.min() == widths.max())
