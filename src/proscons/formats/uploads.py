"""A file that came in a request, for the readers to read without it ever touching a disk."""

import io
import re
import zipfile
import zlib
from pathlib import Path, PureWindowsPath
from typing import Any

from proscons.errors import InputError

# The others can unpack to any size, with no cheap way to tell beforehand.
FORMATS = ("csv", "tsv", "txt", "xlsx", "json", "jsonl")

_MOST_UNPACKED_BYTES = 100_000_000
_MOST_CELLS = 5_000_000
_CELL = re.compile(rb"""\br=["']([A-Za-z]{0,7})(\d{1,12})["']""")


class _Upload(type(Path())):  # type: ignore[misc]
    content: bytes

    def open(self, *_: Any, **__: Any) -> io.BytesIO:
        return io.BytesIO(self.content)

    def is_dir(self) -> bool:
        return False


def uploaded_file(name: str, content: bytes) -> Path:
    name = PureWindowsPath(name).name
    if Path(name).suffix.lower().removeprefix(".") not in FORMATS:
        raise InputError(f"{name[:100]}: cannot take this kind of file; send .{', .'.join(FORMATS)}")
    if zipfile.is_zipfile(io.BytesIO(content)):
        _check_workbook(name, content)
    upload = _Upload(name)
    upload.content = content
    return upload


def _check_workbook(name: str, content: bytes) -> None:
    """The reader holds a sheet's whole rectangle in memory, so one stray cell far out makes a small file huge."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED_BYTES:
            raise InputError(f"{name}: unpacks to more than {_MOST_UNPACKED_BYTES:,} bytes; send it in parts")
        cells = 0
        for member in archive.infolist():
            rows = columns = 0
            for cell in _CELL.finditer(archive.read(member)):
                column = sum((letter - 64) * 26**at for at, letter in enumerate(reversed(cell[1].upper())))
                rows, columns = max(rows, int(cell[2])), max(columns, column)
            cells += rows * columns
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{name}: not a readable workbook ({error}); save it again as xlsx") from None
    if cells > _MOST_CELLS:
        raise InputError(f"{name}: its sheets span more than {_MOST_CELLS:,} cells; clear stray cells, or send csv")
