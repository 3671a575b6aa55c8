"""Tables as CSV, xlsx, Parquet, NPZ and word2vec text.

Each writer takes a table whose named index is already its first column, and its notes, such as
that the numbers are estimates.
"""

import csv
import io
import re
from collections.abc import Callable
from typing import IO, Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.types import is_numeric_dtype
from pyarrow import csv as arrow_csv

from rolescope.core.notes import Routine
from rolescope.core.progress import Progress, silent
from rolescope.io.conventions import NOTE_HEADING

XML_FORBIDDEN = "[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
_FORMULA = r"^'*(\s*[=+\-@]|[\t\r])"  # With the apostrophes, reading can always drop one.
_NEGATIVE_NUMBER = r"^-\d+(\.\d+)?$"
_NEEDS_QUOTES = r'[,;"\t\r\n]|^[#%\s]|\s$|^$'
_SHEET_ESCAPE = "_x[0-9A-Fa-f]{4}_"
_SHEET_UNFIT = f"{XML_FORBIDDEN}|{_SHEET_ESCAPE}{_SHEET_ESCAPE[1:]}|_x005[Ff]_"
_SHEET_ROWS, _SHEET_COLUMNS, _CELL_LENGTH = 1_048_576, 16_384, 32_767


def obstacle(table: pd.DataFrame, format: str) -> str:
    """Return why this format cannot hold the table exactly, or nothing if it can."""
    if format == "xlsx":
        if len(table) >= _SHEET_ROWS or table.shape[1] >= _SHEET_COLUMNS:
            return f"A sheet cannot hold {len(table):,} rows by {table.shape[1]:,} columns."
        for text in [table.columns.to_series(), *(table[name] for name in _text_columns(table))]:
            unfit = text[text.str.contains(_SHEET_UNFIT) | (text.str.len() > _CELL_LENGTH)]
            if len(unfit):
                return f"A sheet cannot hold the text {unfit.iloc[0][:40]!r}."
    if format == "word2vec":
        if table.shape[1] < 2 or _text_columns(table.iloc[:, 1:]):
            return "word2vec text holds a name and numbers in each row, and nothing else."
        names = table.iloc[:, 0].astype("str")
        if len(unfit := names[names.str.contains(r'[\s"]|^$')]):
            return f"word2vec text cannot hold a name with a space or quote: {unfit.iloc[0]!r}."
    return ""


def legible(note: str) -> str:
    """Return a note without the characters that XML cannot hold."""
    return re.sub(XML_FORBIDDEN, "\ufffd", note)


def _text_columns(table: pd.DataFrame) -> list[str]:
    return [name for name, kind in table.dtypes.items() if not is_numeric_dtype(kind)]


def _escaped(text: Any) -> pa.Array:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    text = pa.array(text, pa.string())
    formula = pc.and_not(
        pc.match_substring_regex(text, _FORMULA), pc.match_substring_regex(text, _NEGATIVE_NUMBER)
    )
    return pc.if_else(formula, pc.binary_join_element_wise("'", text, ""), text)


def _write_csv(table: pd.DataFrame, notes: list[str], out: IO[bytes]) -> None:
    table = _with_note(table, notes)
    text = {name: _escaped(table[name]) for name in _text_columns(table)}
    quoted = any(pc.any(pc.match_substring_regex(t, _NEEDS_QUOTES)).as_py() for t in text.values())
    header = io.StringIO()
    csv.writer(header).writerow(_escaped(list(table.columns)).to_pylist())
    out.write(header.getvalue().removesuffix("\r\n").encode() + b"\n")
    columns = {name: text[name] if name in text else pa.array(v) for name, v in table.items()}
    style = "needed" if quoted else "none"
    options = arrow_csv.WriteOptions(include_header=False, quoting_style=style)
    arrow_csv.write_csv(pa.table(columns), out, options)


def write_xlsx(
    table: pd.DataFrame, notes: list[str], out: IO[bytes], progress: Progress = silent
) -> None:
    """Write a workbook with any notes on a second sheet. It alone takes long enough to report."""
    from rolescope.io.write.workbooks import write_workbook

    noted = {"Notes": pd.DataFrame({"note": map(legible, notes)})} if notes else {}
    write_workbook({"Rolescope": table} | noted, out, progress)


def _write_parquet(table: pd.DataFrame, notes: list[str], out: IO[bytes]) -> None:
    table.attrs = {"notes": list(map(str, notes))} if notes else {}
    table.to_parquet(out, index=False)


def _write_npz(table: pd.DataFrame, notes: list[str], out: IO[bytes]) -> None:
    """Save the names, the matrix ``values``, its ``columns`` and any text, none of them pickled."""
    apart = [table.columns[0]] if table.attrs["indexed"] else []
    apart += [name for name in _text_columns(table) if name not in apart]
    numbers = table.drop(columns=apart)
    arrays: dict[str, Any] = {
        "values": numbers.to_numpy(np.float64, na_value=np.nan),
        "columns": np.array(numbers.columns, str),
        **({"note": np.array(" ".join(notes))} if notes else {}),
    }
    for name in apart:
        key = _unused(name, [*arrays, "file", "allow_pickle"])
        arrays[key] = table[name].astype("str").to_numpy(str, na_value="")
    np.savez(out, **arrays)


def _write_word2vec(table: pd.DataFrame, notes: list[str], out: IO[bytes]) -> None:
    out.write(f"{len(table)} {table.shape[1] - 1}\n".encode())
    columns = {name: pa.array(values, from_pandas=False) for name, values in table.items()}
    options = arrow_csv.WriteOptions(include_header=False, delimiter=" ", quoting_style="none")
    arrow_csv.write_csv(pa.table(columns), out, options)
    if notes:  # Readers stop after the declared number of rows.
        out.write(f"# {' '.join(' '.join(notes).split())}\n".encode())


def _with_note(table: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Add a last, empty column whose heading holds the notes, since they are about no one row."""
    text = " ".join(legible(note) for note in notes if not isinstance(note, Routine))
    if not text:
        return table
    heading = _unused(NOTE_HEADING + " ".join(text.split()), list(table.columns))
    return table.assign(**{heading: pd.Series(dtype="str")})


def _unused(name: str, taken: list[str]) -> str:
    return _unused(f"{name}_", taken) if name in taken else name


WRITERS: dict[str, Callable[[pd.DataFrame, list[str], IO[bytes]], None]] = {
    "csv": _write_csv,
    "xlsx": write_xlsx,
    "parquet": _write_parquet,
    "npz": _write_npz,
    "word2vec": _write_word2vec,
}
