"""Attribute columns with the right type: numbers where all are numbers, or else their text."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rolescope.core.wording import count, option, quote, some
from rolescope.io.read.names import number_names
from rolescope.io.read.tables.grid import filled, matches, text_array
from rolescope.io.read.values import CODE, MISSING, SHEET_ERROR, parse_numbers

_NO_CLASS = rf"^(NA|N/A|n/a|<NA>|NaN|nan|NULL|\?|\\N|{SHEET_ERROR})$"
_MAX_CLASSES = 50
_BOOLEANS = {"true": True, "false": False, "1": True, "0": False}


def typed_table(
    columns: dict[str, list[str]],
    notes: list[str],
    *,
    decimal_comma: bool = False,
    keep_na: bool | None = None,
    types: dict[str, str] | None = None,
) -> pd.DataFrame:
    """Return the columns that are not empty. Codes such as ``007`` stay text.

    An empty cell is missing, and so are ``?`` and, except among codes in capitals, ``NA``.
    ``keep_na`` keeps those as classes. It is ``None`` where users have no such option.
    ``types`` are those that a file declares, whose values are taken exactly if they fit.

    >>> typed_table({"size": ["1", "NA"], "land": ["ZA", "NA"]}, []).to_numpy().tolist()
    [[1, 'ZA'], [<NA>, 'NA']]
    """
    table = {}
    for name, cells in columns.items():
        with suppress(KeyError, ValueError, OverflowError):
            table[name] = _as_declared(cells, (types or {})[name])
        if name not in table and any(cells):
            text = pc.utf8_trim_whitespace(text_array(cells))
            numbers = _numbers(text, decimal_comma)
            table[name] = _classes(name, text, keep_na, notes) if numbers is None else numbers
    return pd.DataFrame(table)


def _as_declared(cells: list[str], kind: str) -> pd.Series:
    if kind == "boolean":
        values = [_BOOLEANS[cell.lower()] if cell else None for cell in cells]
        return pd.Series(values, dtype="bool" if all(cells) else "boolean")
    if kind in ("int", "integer", "long"):
        numbers = [int(cell) if cell else None for cell in cells]
        return pd.Series(numbers, dtype="int64" if all(cells) else "Int64")
    if kind in ("float", "double"):
        return pd.Series([float(cell or "nan") for cell in cells])
    return pd.Series([cell or None for cell in cells], dtype="str")


def _numbers(text: pa.Array, decimal_comma: bool) -> pd.Series | None:
    missing = matches(text, MISSING)
    numbers = parse_numbers(pc.if_else(missing, None, text), decimal_comma=decimal_comma)
    known = numbers[~missing]
    if not len(known) or not np.isfinite(known).all() or matches(text, CODE).any():
        return None
    spellings = pc.replace_substring_regex(text.filter(~missing).unique(), r"[.,]0*$", "").unique()
    if len(np.unique(known)) < len(spellings) <= _MAX_CLASSES:  # Codes such as 1.1 and 1.10.
        return None
    if (known % 1).any() or np.abs(known).max() > 2**53:
        return pd.Series(numbers)
    return pd.Series(numbers).astype("Int64" if missing.any() else "int64")


def _classes(name: str, text: pa.Array, keep_na: bool | None, notes: list[str]) -> pd.Series:
    """Return text, with equal spellings merged as in names, and a note of look-alike classes."""
    remarks: list[str] = []
    absent = matches(text, _NO_CLASS) & (not keep_na)
    if matches(text.filter(~absent & filled(text)), "^[A-Z]{2,5}$").all():  # As in EU, APAC and NA.
        absent &= ~matches(text, "^NA$")
    if absent.any():
        marks, nodes = some(text.filter(absent).unique()), count(absent.sum(), "node")
        remedy = f" If it is a class, use {option(keep_na=True)}." * (keep_na is not None)
        notes.append(f"In {quote(name)}, read {marks} as missing, for {nodes}.{remedy}")
        text = pc.if_else(absent, "", text)
    values, codes = number_names(text, remarks)
    if len(values) <= _MAX_CLASSES:
        notes += [f"In {quote(name)}: {remark[0].lower()}{remark[1:]}" for remark in remarks]
    return pd.Series(
        pa.array([value or None for value in values], pa.string()).take(codes), dtype="str"
    )
