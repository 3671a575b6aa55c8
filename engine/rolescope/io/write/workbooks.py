"""Tables as the sheets of an xlsx workbook.

XlsxWriter makes the empty workbook, and Arrow turns whole columns into the XML of their cells.
Handing XlsxWriter one cell at a time takes several times as long, and loses the 17th digit.
"""

import io
import re
from collections.abc import Iterator
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from xlsxwriter import Workbook
from xlsxwriter.utility import xl_col_to_name

from rolescope.core.progress import Progress, silent

_CELLS_AT_ONCE = 200_000
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}
_ENTITIES["_(x[0-9A-Fa-f]{4}_)"] = r"_x005F_\1"  # Or a spreadsheet takes _x0041_ for the letter A.


def write_workbook(sheets: dict[str, pd.DataFrame], out: IO[bytes], progress: Progress) -> None:
    """Write tables of numbers and text by title. ``progress`` follows the first."""
    with Workbook(empty := io.BytesIO(), {"in_memory": True}) as book:
        stays_text = book.add_format({"quote_prefix": True})
        for title, table in sheets.items():
            sheet = book.add_worksheet(title)
            sheet.freeze_panes(1, 1)
            for corner in ((0, 0), (len(table), max(table.shape[1] - 1, 0))):  # They set its size.
                sheet.write_string(*corner, "corner", stays_text)
    texts: dict[str, int] = {}
    contents = {
        f"xl/worksheets/sheet{at}.xml": _rows(table, texts, progress if at == 1 else silent)
        for at, table in enumerate(sheets.values(), 1)
    }
    contents["xl/sharedStrings.xml"] = _shared(texts)  # It follows the sheets that fill it.
    large = sum(table.size for table in sheets.values()) > 20_000_000
    with ZipFile(empty) as parts, ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as filled:
        for path in parts.namelist():
            if path not in contents:
                filled.writestr(path, parts.read(path))
        for path, pieces in contents.items():
            head, tail = re.split(rb"<(?:row|si)\b.*</(?:row|si)>", parts.read(path))
            with filled.open(path, "w", force_zip64=large) as part:
                part.write(re.sub(rb' (uniqueC|c)ount="\d+"', b"", head))
                part.writelines(piece.encode() for piece in pieces)
                part.write(tail)


def _rows(table: pd.DataFrame, texts: dict[str, int], progress: Progress) -> Iterator[str]:
    """Yield the XML of the headings, and then of some rows at a time."""
    columns = [pa.array(values) for _, values in table.items()]
    yield _xml([pa.array([name]) for name in table.columns], range(1), texts)
    step = 1 + _CELLS_AT_ONCE // max(len(columns), 1)
    for start in range(0, len(table), step):
        stop = min(start + step, len(table))
        yield _xml([column[start:stop] for column in columns], range(start + 1, stop + 1), texts)
        progress(stop / len(table))


def _xml(columns: list[pa.Array], rows: range, texts: dict[str, int]) -> str:
    numbers = pc.add(pa.array(rows), 1).cast(pa.string())
    cells = [
        _join(f'<c r="{xl_col_to_name(at)}', numbers, _value(column, texts), "</v></c>")
        for at, column in enumerate(columns)
    ]
    lines = _join('<row r="', numbers, '">', *(cell.fill_null("") for cell in cells), "</row>")
    return "".join(lines.to_pylist())


def _value(column: pa.Array, texts: dict[str, int]) -> pa.Array:
    """Return each cell's type and value, or null. Text, infinity too, is its place in ``texts``."""
    if pa.types.is_boolean(column.type):
        return _join('" t="b"><v>', column.cast(pa.int8()).cast(pa.string()))
    written = column.cast(pa.string())
    numeric = pa.types.is_integer(column.type) or pa.types.is_floating(column.type)
    if numeric and not pc.any(pc.is_inf(column)).as_py():
        return _join('"><v>', written)
    words = (pc.if_else(pc.is_inf(column), written, None) if numeric else written).to_pylist()
    places = [word if word is None else texts.setdefault(word, len(texts)) for word in words]
    shared = _join('" s="1" t="s"><v>', pa.array(places, pa.int64()).cast(pa.string()))
    return pc.coalesce(shared, _join('"><v>', written))


def _shared(texts: dict[str, int]) -> Iterator[str]:
    escaped = pa.array(list(texts), pa.string())
    for pattern, entity in _ENTITIES.items():
        escaped = pc.replace_substring_regex(escaped, pattern, entity)
    yield "".join(_join('<si><t xml:space="preserve">', escaped, "</t></si>").to_pylist())


def _join(*pieces: str | pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(*pieces, "")
