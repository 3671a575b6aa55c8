"""MATLAB's MAT-files of versions 5 to 7, including SuiteSparse's structures."""

import struct
import subprocess
import sys
import zlib
from pathlib import Path

from rolescope.core.limits import MAX_FILE_BYTES, check_limit
from rolescope.errors import InputError
from rolescope.io.read.damage import refusing_damage
from rolescope.io.read.formats.arrays import array_listing
from rolescope.io.read.formats.npz import load_arrays
from rolescope.io.read.listing import Listing

_HEADER_BYTES, _COMPRESSED, _CHUNK_BYTES = 128, 15, 2**14


def read_matlab(data: bytes, part: str | None, notes: list[str]) -> Listing:
    """Read the graph among the variables. Nodes count from 1."""
    if data.startswith(b"MATLAB 7.3"):
        raise InputError("This is a MATLAB 7.3 file. In MATLAB, save it again with '-v7'.")
    with refusing_damage("The MATLAB file is damaged or cut short. Save it again."):
        _check_unpacked_size(data)
        command = [sys.executable, "-P", str(Path(__file__).with_name("matlab_to_npz.py"))]
        packed = subprocess.run(command, input=data, capture_output=True, check=True).stdout
        return array_listing(load_arrays(packed, notes), 1, part, notes)


def _check_unpacked_size(data: bytes) -> None:
    order, at, size = "<" if data[126:128] == b"IM" else ">", _HEADER_BYTES, 0
    while at + 8 <= len(data):
        kind, length = struct.unpack_from(f"{order}II", data, at)
        packed, at = memoryview(data)[at + 8 : at + 8 + length], at + 8 + length
        unpack = zlib.decompressobj().decompress
        for start in range(0, len(packed), _CHUNK_BYTES) if kind == _COMPRESSED else []:
            size += len(unpack(packed[start : start + _CHUNK_BYTES]))
            check_limit("The unpacked size in bytes", size, MAX_FILE_BYTES, "Save only the graph.")
