"""Numbers as people write them."""

import re
from collections.abc import Callable
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rolescope.core.arrays import Floats
from rolescope.core.wording import quote
from rolescope.errors import InputError

_GROUPING = "[ '’\u00a0\u202f]"
_CURRENCIES = "$€£¥₹₩₽₺₪"
_NUMBER = re.compile(rf"[+-]?([{_CURRENCIES}] ?)?[.,]?\d[\d.,]*([eE][+-]?\d+| ?[{_CURRENCIES}])?")
DATE = r"^(\d{1,4}[-/]\d\d?[-/]\d{2,4}|\d\d?\.\d\d?\.\d{4}|\d\d?:\d\d)(\D|$)"
CODE = r"^(0\d+|\+\d+|-?\d{16,})$"
SHEET_ERROR = r"#(N/A|DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!)"
MISSING = rf"(?i)^(|na|n/a|<na>|nan|null|none|-|\?|\.|\\N|{SHEET_ERROR})$"


def is_number(cell: str) -> bool:
    """Whether a cell looks like a number in any convention."""
    return bool(_NUMBER.fullmatch(cell))


def counts_up(cells: list[str]) -> bool:
    """Whether the cells are 0, 1, 2, … or 1, 2, 3, …."""
    return any(cells == list(map(str, range(first, len(cells) + first))) for first in (0, 1))


def glance(cells: pa.Array) -> pa.Array:
    """Return some 200 cells, evenly spread."""
    return cells.take(np.arange(0, len(cells), 1 + len(cells) // 200))


def are_times(cells: pa.Array) -> bool:
    """Whether these are dates, years, or Unix times from seconds to nanoseconds.

    >>> are_times(pa.array(["1999", "2004"])), are_times(pa.array(["1999", "7"]))
    (True, False)
    """
    if not pa.types.is_floating(cells.type):
        cells = cells.cast(pa.string())
        if 2 * pc.sum(pc.match_substring_regex(cells, DATE), min_count=0).as_py() > len(cells):
            return True
    numbers = parse_numbers(cells, decimal_comma=True)
    numbers = numbers[np.isfinite(numbers)]
    mostly, numbers = 2 * len(numbers) > len(cells), numbers[numbers != 0]
    spans = [(1e8 * unit, 4.2e9 * unit) for unit in (1, 1e3, 1e6, 1e9)]
    if not (numbers % 1).any():
        spans += [(1900 * unit, 2100 * unit) for unit in (1, 1e4, 1e10)]
    spanned = (((low <= numbers) & (numbers <= high)).all() for low, high in spans)
    return mostly and len(numbers) > 0 and any(spanned)


def parse_numbers(
    text: pa.Array, *, decimal_comma: bool = False, where: Callable[[int], str] | None = None
) -> Floats:
    """Return a column's numbers, with NaN for anything else.

    The column as a whole decides between ``1,234.5`` and ``1.234,5``. If it cannot, as with
    ``1,234`` alone, ``decimal_comma`` decides. Failing that the value is refused, if ``where`` is
    there to name its place, or else NaN.

    >>> parse_numbers(pa.array(["1.234", "2,5", "x"])).tolist()
    [1234.0, 2.5, nan]
    """
    if not pa.types.is_string(text.type):
        return np.asarray(text.to_numpy(zero_copy_only=False), np.float64)
    with suppress(pa.ArrowInvalid):
        text[:100].cast(pa.float64())  # A cast that fails is slow, and still tries every cell.
        return np.asarray(text.cast(pa.float64()).to_numpy(zero_copy_only=False))
    if not pc.any(pc.match_substring_regex(text, r"\pN")).as_py():
        return np.full(len(text), np.nan)
    encoded = text.fill_null("").dictionary_encode()
    codes = encoded.indices.to_numpy()
    tidy = pc.utf8_trim_whitespace(pc.utf8_normalize(encoded.dictionary, "NFKC"))
    tidy = pc.replace_substring(tidy, "−", "-")
    signs = [sign for sign in _CURRENCIES if pc.any(pc.match_substring(tidy, sign)).as_py()]
    if len(signs) == 1:  # Amounts in several currencies do not compare.
        tidy = pc.replace_substring_regex(tidy, rf"^(-?)[{signs[0]}] ?| ?[{signs[0]}]$", r"\1")
    point, comma = _read_as(tidy, ".", ","), _read_as(tidy, ",", ".")
    lead = np.isnan(comma).sum() - np.isnan(point).sum()
    first, second = (point, comma) if lead > 0 or not (lead or decimal_comma) else (comma, point)
    numbers = np.where(np.isnan(first), second, first)
    if not (lead or decimal_comma) and (unclear := (point < comma) | (point > comma)).any():
        if where is not None:
            row = int(unclear[codes].argmax())
            raise InputError(
                f"The number {quote(text[row])} at {where(row)} may have a decimal mark or a "
                "thousands mark. Write the numbers with a decimal point and no other mark."
            )
        numbers[unclear] = np.nan
    return np.asarray(numbers[codes])


def _read_as(text: pa.Array, decimal: str, thousands: str) -> Floats:
    mark = f"({_GROUPING}|[{thousands}])"
    whole = rf"([1-9]\d{{0,2}}({mark}\d{{3}})+|\d+)"
    pattern = rf"^[+-]?({whole}([{decimal}]\d*)?|[{decimal}]\d+)([eE][+-]?\d+)?$"
    bare = pc.replace_substring(pc.replace_substring_regex(text, mark, ""), decimal, ".")
    return parse_numbers(pc.if_else(pc.match_substring_regex(text, pattern), bare, None))
