"""What the names at the top of a table say about its columns."""

import re
from typing import Any

from rolescope.errors import InputError
from rolescope.io.listing import find_column, simplified
from rolescope.io.wording import quote

_PAIRS = (
    "source:target from:to src:dst src:dest src:tgt src:trg src:target source:destination "
    "source:dest origin:destination origin:dest orig:dest sender:receiver sender:recipient "
    "parent:child ego:alter head:tail subject:object citing:cited follower:followee "
    "follower:followed bait:prey pre:post regulator:target tf:target exporter:importer "
    "predator:prey caller:callee quelle:ziel von:nach origen:destino source:cible"
)
_FILLER = re.compile(r"node|vertex|name|id$|^id")
_NOUNS = (
    "node vertex id name label class group type category community role weight value score count "
    "time date year person people user member friend actor author employee manager student team "
    "player character gene protein airport city country company item product page word edge link "
    "start end first second left right row col column entity relation relationship partner contact "
) + _PAIRS.replace(":", " ")
_HEADING = re.compile(f"(?:{'|'.join(set(_NOUNS.split()))})s?")


def is_heading(cell: str) -> bool:
    """Whether a cell is made of the words that usually name columns.

    >>> is_heading("UserID"), is_heading("Ann")
    (True, False)
    """
    return bool(cell) and len(cell) < 40 and not _HEADING.sub("", simplified(cell) or "?")


def named_ends(header: list[str]) -> tuple[int, int] | None:
    """Return the columns whose names say that they hold sources and targets.

    >>> named_ends(["year", "ToNodeId", "FromNodeId"]), named_ends(["id", "gene_a", "gene_b"])
    ((2, 1), (1, 2))
    """
    names = [simplified(name) for name in header[:100]]
    for words in (names, [_FILLER.sub("", name) for name in names]):
        for source, target in (pair.split(":") for pair in _PAIRS.split()):
            if source in words and target in words:
                return words.index(source), words.index(target)
    for source, name in enumerate(header[:100]):
        for first, second, third in ("123", "abc", "ABC"):
            stem = re.fullmatch(rf"(.{{2,}}?)(?<![0-9]){first}([ _.]\D*)?", name[:60])
            if stem and (first != "a" or not stem[1][-1].isalpha() or is_heading(stem[1])):
                twin, triplet = (f"{stem[1]}{mark}{stem[2] or ''}" for mark in (second, third))
                if twin in header and triplet not in header:
                    return source, header.index(twin)
    return None


def unique_names(header: list[str], width: int = 0) -> list[str]:
    """Return a distinct name for each column, using its number where it has none of its own.

    >>> unique_names(["a", "", "a"], 4)
    ['a', 'column 2', 'a (3)', 'column 4']
    """
    names: dict[str, None] = {}
    for number, name in enumerate(header + [""] * (width - len(header)), 1):
        name = name or f"column {number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)


def choose_ends(names: list[str], columns: Any, notes: list[str]) -> tuple[int, int]:
    """Return the source and target columns: the user's, those named so, or else the first two."""
    if columns is None:
        ends = named_ends(names) or (0, 1)
        if ends != (0, 1) or (len(names) > 2 and not named_ends(names) and names[0] != "column 1"):
            source, target = (quote(names[end]) for end in ends)
            notes.append(f"Edges run from {source} to {target}. Set columns to use others.")
        return ends
    if not isinstance(columns, tuple | list) or len(columns) != 2:
        raise InputError(f"columns is {columns!r}. Give two, such as ('source', 'target').")
    first, second = (names.index(column_of(column, names)) for column in columns)
    if first == second:
        raise InputError(f"Source and target are both {quote(names[first])}. Choose two columns.")
    return first, second


def column_of(wanted: Any, names: list[str]) -> str:
    """Return the name of the column that has this name or, counting from 1, this number."""
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    return find_column(wanted if str(wanted) in names else numbered.get(str(wanted), wanted), names)
