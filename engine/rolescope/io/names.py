"""From columns of names to row numbers, with every name kept as it was written."""

import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from rolescope.io.wording import count, quote


def number_names(cells: pa.Array, notes: list[str]) -> tuple[list[str], NDArray[np.int32]]:
    """Return the distinct names in order of appearance, and each cell's place among them.

    Spellings that Unicode defines as the same text, such as ``é`` in one character or two, are
    one name. Names that differ in any other way stay apart, with a note if they look alike.

    >>> number_names(pa.array(["007", "7", "007"]), [])
    (['007', '7'], array([0, 1, 0], dtype=int32))
    """
    encoded = cells.dictionary_encode()
    distinct, codes = encoded.dictionary, encoded.indices.to_numpy()
    if pc.all(pc.ascii_is_decimal(distinct)).as_py():
        return distinct.to_pylist(), codes
    if not pc.all(pc.string_is_ascii(distinct), min_count=0).as_py():
        composed = pa.array([unicodedata.normalize("NFC", n) for n in distinct.to_pylist()])
        same = composed.dictionary_encode().indices.to_numpy()
        first = np.unique(same, return_index=True)[1]
        if merged := len(distinct) - len(first):
            notes.append(f"Merged {count(merged, 'name')} whose accents were stored in two ways.")
            distinct, codes = distinct.take(first), same[codes]
    _note_look_alikes(distinct, notes)
    return distinct.to_pylist(), codes


def loosely(name: str) -> str:
    """Return a name without what saving does to it: spaces, an escaping ``'``, a float's ``.0``.

    >>> loosely(" 7.0"), loosely("'=1+1")
    ('7', '=1+1')
    """
    name = unicodedata.normalize("NFC", name).strip().removeprefix("'")
    return name.removesuffix(".0") if name[:-2].isdecimal() else name


def _note_look_alikes(names: pa.Array, notes: list[str]) -> None:
    folded = names
    if not pc.all(pc.string_is_ascii(names), min_count=0).as_py():
        folded = pc.utf8_normalize(names, "NFKC")
    folded = pc.replace_substring_regex(pc.utf8_lower(folded), r"\.0*$", "")
    groups = folded.dictionary_encode().indices.to_numpy()
    if len(repeats := np.flatnonzero(groups != np.arange(len(groups)))):
        first, second = names[groups[repeats[0]]], names[repeats[0]]
        notes.append(f"Kept look-alike names apart, such as {quote(first)} and {quote(second)}.")
