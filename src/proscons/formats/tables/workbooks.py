"""What can be told of a workbook before it is opened."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from proscons.errors import InputError

_COLUMN = re.compile(rb""" r=["']([A-Za-z]{1,7})\d""")
_ROW = re.compile(rb""" r=["'][A-Za-z]{0,7}(\d{1,12})["']""")
_PIECE_BYTES = 1 << 22


def check_workbook_size(name: str, content: bytes, most_bytes: int, most_cells: int) -> None:
    """The reader holds a sheet's whole rectangle in memory, so one stray cell far out makes a small file huge."""
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        is_small = sum(member.file_size for member in archive.infolist()) <= most_bytes
        cells = sum(map(_spanned_cells, _members(archive))) if is_small else 0
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise InputError(f"{name}: not a readable workbook ({error}); save it again as xlsx") from None
    if not is_small:
        raise InputError(f"{name}: unpacks to more than {most_bytes:,} bytes; save it as csv, or in parts")
    if cells > most_cells:
        raise InputError(
            f"{name}: its sheets span more than {most_cells:,} cells; clear stray cells, or save it as csv"
        )


def may_have_merged_cells(content: bytes) -> bool:
    """The reader parses a sheet a second time to find them, and cannot do so for ods."""
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return True
    return any(
        b"mergeCell ref" in piece for pieces in _members(zipfile.ZipFile(io.BytesIO(content))) for piece in pieces
    )


def _members(archive: zipfile.ZipFile) -> Iterator[Iterator[bytes]]:
    return (_pieces(archive, member) for member in archive.infolist())


def _pieces(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    piece = b""
    with archive.open(member) as file:
        while more := file.read(_PIECE_BYTES):
            # A cell's address may lie across two pieces.
            piece = piece[-30:] + more
            yield piece


def _spanned_cells(pieces: Iterator[bytes]) -> int:
    rows = columns = 0
    for piece in pieces:
        rows = max([rows, *map(int, set(_ROW.findall(piece)))])
        columns = max([columns, *map(_column_number, set(_COLUMN.findall(piece)))])
    return rows * columns


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters.upper())))
