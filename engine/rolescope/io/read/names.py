"""Nodes' names, kept as they were written, and the row number of each."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from rolescope.core.limits import MAX_DECLARED_NODES, check_limit
from rolescope.core.wording import count, quote, some
from rolescope.errors import InputError
from rolescope.io.read.values import parse_numbers

_NO_BREAK_SPACE = "[\u00a0\u2007\u202f]"


def number_names(
    cells: pa.Array, notes: list[str], *, exact: bool = False
) -> tuple[list[str], NDArray[np.int32]]:
    """Return the distinct names in order of appearance, and each cell's place among them.

    Unless ``exact``, spellings of the same text are one name, such as ``é`` in one character or
    two, and a no-break space is a space. Other look-alike names stay apart, with a note.

    >>> number_names(pa.array(["007", "7", "007"]), [])
    (['007', '7'], array([0, 1, 0], dtype=int32))
    """
    if (numbers := _as_integers(cells)) is not None:  # They are numbered several times faster.
        codes, found = pd.factorize(numbers)
        return pa.array(found).cast(pa.string()).to_pylist(), codes.astype(np.int32)
    encoded = cells.dictionary_encode()
    distinct, codes = encoded.dictionary, encoded.indices.to_numpy()
    if not (exact or pc.all(pc.string_is_ascii(distinct), min_count=0).as_py()):
        distinct = pc.replace_substring_regex(distinct, _NO_BREAK_SPACE, " ")
        composed = pa.array([unicodedata.normalize("NFC", n) for n in distinct.to_pylist()])
        same = composed.dictionary_encode().indices.to_numpy()
        first = np.unique(same, return_index=True)[1]
        if merged := len(distinct) - len(first):
            notes.append(f"Merged {count(merged, 'name')} with accents or spaces stored two ways.")
            distinct, codes = distinct.take(first), same[codes]
    _note_look_alikes(distinct, notes)
    return distinct.to_pylist(), codes


def _as_integers(cells: pa.Array) -> NDArray[np.int32] | None:
    """Return the cells as numbers, if that keeps their spelling."""
    if not pc.all(pc.ascii_is_decimal(cells)).as_py():
        return None
    with suppress(pa.ArrowInvalid):
        numbers = cells.cast(pa.int32()).to_numpy()
        zero_first = np.asarray(pc.binary_length(cells.filter(pc.starts_with(cells, "0"))))
        return None if (zero_first > 1).any() else np.asarray(numbers)
    return None


def loosely(name: str) -> str:
    """Return a name without what saving does to it: spaces, an escaping ``'``, a float's ``.0``.

    >>> loosely(" 7.0"), loosely("'=1+1")
    ('7', '=1+1')
    """
    name = unicodedata.normalize("NFC", re.sub(_NO_BREAK_SPACE, " ", name))
    name = name.strip().removeprefix("'")
    return name.removesuffix(".0") if name[:-2].isdecimal() else name


def numbered_nodes(number: int, first: int = 1) -> list[str]:
    """Return the names of as many nodes as a file has declared, counting from ``first``."""
    check_limit("The declared number of nodes", number, MAX_DECLARED_NODES, "Check the file.")
    return list(map(str, range(first, first + number)))


def node_numbers(cells: pa.Array, size: int, where: Callable[[int], str]) -> NDArray[np.int32]:
    """Return rows from 0 for node numbers from 1, refusing any that the file has not declared."""
    numbers = parse_numbers(cells)
    if (bad := ~((numbers >= 1) & (numbers <= size) & (numbers == np.floor(numbers)))).any():
        at = int(bad.argmax())
        raise InputError(
            f"Expected a node number from 1 to {size:,} at {where(at)}, not {quote(cells[at])}. "
            "Correct it, or the declared number of nodes."
        )
    return numbers.astype(np.int32) - 1


def names_from_labels(
    ids: list[str], columns: dict[str, list[str]], labels: Sequence[str], notes: list[str]
) -> list[str]:
    """Name the nodes by the first of ``labels`` that tells nearly all apart, or else by their ids.

    The column that is used leaves ``columns``, and the ids join it.

    >>> names_from_labels(["1", "2"], {"label": ["elm", "oak"]}, ["label"], [])
    ['elm', 'oak']
    """
    for label in (label for label in labels if any(columns.get(label, ()))):
        names = [name or key for name, key in zip(columns[label], ids, strict=True)]
        uses = Counter(names)
        shared = [name for name in uses if uses[name] > 1]
        names = [f"{n} ({key})" if uses[n] > 1 else n for n, key in zip(names, ids, strict=True)]
        if len(uses) < 0.9 * len(ids) or len(set(names)) < len(ids):
            notes.append(f"Did not name nodes by {quote(label)}, since many share one.")
            continue
        if shared:
            notes.append(f"Added the id to names that nodes share: {some(shared)}.")
        del columns[label]
        if names != ids:
            columns.setdefault("id", ids)
        return names
    return ids


def two_modes(
    first: list[str],
    second: list[str],
    notes: list[str],
    modes: tuple[str, ...] = ("row", "column"),
) -> tuple[list[str], pd.DataFrame]:
    """Return the nodes of both kinds, told apart if they share names, and the ``mode`` of each."""
    names, kinds = first + second, [modes[0]] * len(first) + [modes[1]] * len(second)
    sizes = count(len(first), f"{modes[0]} node"), count(len(second), f"{modes[1]} node")
    note = f"Read a two-mode network of {' and '.join(sizes)}."
    if not set(first).isdisjoint(second):
        names = [f"{kind} {name}" for kind, name in zip(kinds, names, strict=True)]
        note += f" The two kinds share names, so they are named like {quote(names[0])}."
    notes.append(note)
    return names, pd.DataFrame({"mode": kinds})


def _note_look_alikes(names: pa.Array, notes: list[str]) -> None:
    folded = names
    if not pc.all(pc.string_is_ascii(names), min_count=0).as_py():
        folded = pc.utf8_normalize(names, "NFKC")
    folded = pc.utf8_lower(folded)
    if pc.any(pc.match_substring(folded, ".")).as_py():
        folded = pc.replace_substring_regex(folded, r"\.0*$", "")
    if folded.equals(names):
        return
    groups = folded.dictionary_encode().indices.to_numpy()
    if len(repeats := np.flatnonzero(groups != np.arange(len(groups)))):
        first, second = names[groups[repeats[0]]], names[repeats[0]]
        notes.append(f"Kept look-alike names apart, such as {quote(first)} and {quote(second)}.")
