"""From a path, bytes or a stream to one unpacked file, within the limits on size."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import re
import tarfile
import zipfile
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any

import chardet
import pyarrow as pa
import pyarrow.compute as pc

from rolescope.core.limits import MAX_ARCHIVE_MEMBERS, MAX_FILE_BYTES, MAX_WRAPPINGS, check_limit
from rolescope.core.wording import option, some
from rolescope.errors import InputError
from rolescope.io.read.damage import refusing_damage
from rolescope.io.read.tables.grid import Grid, check_cells
from rolescope.io.read.tables.saved import saved_grid

_COMPRESSED: dict[bytes, Any] = {rb"\x1f\x8b": gzip, rb"BZh\d1AY&SY": bz2, rb"\xfd7zXZ": lzma}
_BINARY = {
    "npz": rb"(?s)\x93NUMPY|PK\x03\x04.{26}[^\0/]{1,200}?\.npy",
    "matlab": rb"(?s)MATLAB \d\.\d MAT-file|.{124}(\0\x01IM|\x01\0MI)",
    "workbook": rb"\xd0\xcf\x11\xe0",
}
_XML_CODE_PAGE = rb"""(?i)\s*<\?xml[^>]{0,100}?encoding\s*=\s*["'](?!utf|(?:us-)?ascii)([\w.:-]+)"""
_ODS = b"opendocument.spreadsheet"
_GRAPH_FILE = re.compile(
    r"\.(gml|graphml|gexf|net|paj|mtx|sif|cyjs|edges|edgelist|adjlist)\b|^out\.|edge|link", re.I
)
_SIDE_FILE = re.compile(r"^(readme|licen[cs]e|meta\.|ent\.)|node|label|\.(md|html?|pdf)$", re.I)


@dataclass(frozen=True)
class File:
    """A file's content, and its name less any ending of compression. The name is never opened.

    Attributes:
        kind: What it is or was, if not text: ``xlsx``, ``workbook`` for other kinds of those,
            ``parquet``, whose content is by now CSV, ``csv`` for a saved graph, or a binary
            graph format.
        part: The sheet or the graph that is asked for, unless an archive's member had that name.
        saved: Its cells, if it is a graph that Rolescope saved as CSV.
    """

    name: str
    data: bytes
    kind: str = ""
    part: str | None = None
    saved: Grid | None = None

    @property
    def is_workbook(self) -> bool:
        """Whether it holds sheets."""
        return self.kind in ("xlsx", "workbook")

    @property
    def ending(self) -> str:
        """The last part of the name, such as ``csv``."""
        return self.name.rpartition(".")[2].lower()


def is_file(source: object) -> bool:
    """Whether ``source`` is a path, bytes or a stream."""
    return isinstance(source, str | os.PathLike | bytes | bytearray) or hasattr(source, "read")


def load(
    source: Any, name: str | None, part: str | None, encoding: str | None, notes: list[str]
) -> File:
    """Return the file unpacked and, unless it is a workbook, as UTF-8 with plain line ends."""
    if isinstance(source, str | os.PathLike):
        file = File(name or Path(source).name, _read_path(source), part=part)
    else:
        data = bytes(source) if isinstance(source, bytes | bytearray) else _read(source)
        file = File(name or str(getattr(source, "name", "")), data, part=part)
    _check_size(len(file.data))
    for _ in range(MAX_WRAPPINGS + 1):
        with refusing_damage("The archive is damaged or has a password. Unpack it yourself."):
            inner = _unwrap(file, notes)
        if inner is None:
            if not encoding and (saved := saved_grid(file.data)):
                return replace(file, kind="csv", saved=saved)
            return replace(file, data=_as_text(file.data, encoding, notes))
        if (file := inner).kind:
            return file
    raise InputError(f"Archives are nested more than {MAX_WRAPPINGS} deep. Unpack the file.")


def lines_of(path: str | os.PathLike[str]) -> list[str]:
    """Return a text file's lines, without spaces around them. It must have at least one."""
    text = load(path, None, None, None, []).data.decode(errors="replace")
    if lines := [line for line in map(str.strip, text.split("\n")) if line]:
        return lines
    raise InputError(f"{os.fspath(path)!r} is empty. Put one name on each line.")


def _read_path(path: str | os.PathLike[str]) -> bytes:
    try:
        with Path(path).expanduser().open("rb") as stream:
            _check_size(size := os.fstat(stream.fileno()).st_size)
            return stream.read() if size else _read(stream)
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", error)
        raise InputError(f"Cannot read {os.fspath(path)[:200]!r}: {reason}.") from None


def _check_size(size: int, what: str = "The file's size in bytes") -> None:
    check_limit(what, size, MAX_FILE_BYTES, "Use a part of the graph.")


def _read(stream: Any) -> bytes:
    """Read a stream whose size is unknown or may be a lie, as a pipe's or a packed file's."""
    content = io.BytesIO()
    while chunk := stream.read(1 << 22):
        _check_size(content.tell() + len(chunk), "The number of bytes so far")
        content.write(chunk.encode() if isinstance(chunk, str) else chunk)
    return content.getvalue()


def _unwrap(file: File, notes: list[str]) -> File | None:
    """Return what is inside a compressed file or an archive, a binary file's kind, or nothing."""
    data, stream = file.data, io.BytesIO(file.data)
    if re.match(rb"\x80[\x02-\x05]", data) and data.endswith(b"."):
        raise InputError(
            "The file is a Python pickle, which can run code and is never loaded. "
            "Save the graph as GraphML, CSV or NPZ."
        )
    for kind, magic in _BINARY.items():
        if re.match(magic, data):
            return replace(file, kind=kind)
    if data.startswith(b"PAR1") and b"\0" in data[:100]:
        return replace(file, data=_parquet_as_csv(stream), kind="parquet")
    for magic, library in _COMPRESSED.items():
        if re.match(magic, data):
            name = re.sub(r"(?i)\.(gz|bz2|xz)$", "", file.name)
            return replace(file, name=name, data=_read(library.open(stream)))
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        _check_members(data.count(b"PK\x01\x02"))
        with zipfile.ZipFile(stream) as archive:
            sizes = {i.filename: i.file_size for i in archive.infolist() if not i.is_dir()}
            if sizes.keys() & {"xl/workbook.xml", "xl/workbook.bin"} or _ODS in data[:200]:
                _check_size(sum(sizes.values()), "The workbook's unpacked size in bytes")
                return replace(file, kind="xlsx" if "xl/workbook.xml" in sizes else "workbook")
            if "mimetype" in sizes or "[Content_Types].xml" in sizes:
                raise InputError("This kind of document cannot be read. Save it as xlsx or CSV.")
            return _member(sizes, archive.open, file.part, notes)
    if data[257:263] in (b"ustar\0", b"ustar ") and b"\0" in data[:100]:
        with tarfile.open(fileobj=stream, mode="r:") as bundle:
            _check_members(len(members := list(islice(bundle, MAX_ARCHIVE_MEMBERS + 1))))
            sizes = {member.name: member.size for member in members if member.isfile()}
            return _member(sizes, bundle.extractfile, file.part, notes)
    return None


def _parquet_as_csv(stream: io.BytesIO) -> bytes:
    """Return the columns of a Parquet file, other than lists and records, as CSV."""
    from pyarrow import csv, parquet

    with refusing_damage("The Parquet file is damaged. Save it again, or as CSV."):
        file, text = parquet.ParquetFile(stream), io.BytesIO()
        names = [field.name for field in file.schema_arrow if not pa.types.is_nested(field.type)]
        check_cells(file.metadata.num_rows, len(names))
        for batch in file.iter_batches(10_000, columns=names, use_threads=False):
            batch.validate(full=True)
            batch = pa.record_batch(list(map(_as_cells, batch.columns)), batch.schema.names)
            csv.write_csv(batch, text, csv.WriteOptions(include_header=not text.tell()))
            _check_size(text.tell(), "The table's size in bytes, as text,")
    return text.getvalue()


def _as_cells(column: pa.Array) -> pa.Array:
    """Return a column as text, with whole floats written as integers are, and bytes in hex."""
    if pa.types.is_floating(column.type):
        numbers = column.cast(pa.float64())
        whole = pc.and_(pc.equal(numbers, pc.floor(numbers)), pc.less(pc.abs(numbers), 2.0**63))
        integers = pc.if_else(whole, numbers, None).cast(pa.int64(), safe=False)
        return pc.coalesce(integers.cast(pa.string()), column.cast(pa.string()))
    try:
        return column.cast(pa.string())
    except pa.ArrowException:
        values = (v.hex() if isinstance(v, bytes) else v for v in column.to_pylist())
        return pa.array([None if value is None else str(value) for value in values], pa.string())


def _check_members(count: int) -> None:
    check_limit("The number of files in the archive", count, MAX_ARCHIVE_MEMBERS, "Unpack it.")


def _member(sizes: dict[str, int], opened: Any, part: str | None, notes: list[str]) -> File:
    """Return the member of an archive that holds the graph, and never guess between equals."""
    names = {path: name for path in sizes if (name := PurePosixPath(path).name)[:1] != "."}
    if not names:
        raise InputError("The archive holds no file.")
    ranks = {
        path: 2 * bool(_GRAPH_FILE.search(name)) - bool(_SIDE_FILE.search(name))
        for path, name in names.items()
    }
    asked, best = [path for path in names if part in (path, names[path])], max(ranks.values())
    chosen, *equals = asked or [path for path in names if ranks[path] == best]
    if equals:
        raise InputError(
            f"The archive holds {some(list(names))}. Unpack one, or name it in {option(part=...)}."
        )
    if others := [name for path, name in names.items() if path != chosen]:
        notes.append(f"Read {names[chosen]!r} from the archive, and not {some(others)}.")
    _check_size(sizes[chosen], "The unpacked size in bytes")
    return File(chosen, _read(opened(chosen)), part=None if asked else part)


def _as_text(data: bytes, encoding: str | None, notes: list[str]) -> bytes:
    """Return text as UTF-8, with plain line ends. XML may declare its own code page."""
    if not encoding and (declared := re.match(_XML_CODE_PAGE, data)):
        with suppress(LookupError):
            encoding = codecs.lookup(declared[1].decode()).name
    era, whole = chardet.EncodingEra.MODERN_WEB, len(data) + 1
    found = encoding or chardet.detect(data, encoding_era=era, max_bytes=whole)["encoding"]
    try:
        text = data.decode(found or "").replace("\ufeff", "")
    except (ValueError, LookupError):
        raise InputError(
            f"The file is not text in {found or 'any known encoding'}. "
            f"Save it as UTF-8 CSV or as xlsx, or use {option(encoding=...)}."
        ) from None
    if not (encoding or str(found).lower().startswith(("utf", "ascii"))):
        notes.append(
            f"Read the text as {found}. If letters look wrong, use {option(encoding=...)}."
        )
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.encode()
