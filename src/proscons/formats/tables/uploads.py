"""A file that came in a request, for the readers to read without it ever touching a disk."""

import io
from pathlib import Path, PureWindowsPath
from typing import Any

from proscons.errors import InputError
from proscons.formats.tables.workbooks import check_workbook_size

# The others can unpack to any size, with no cheap way to tell beforehand.
FORMATS = ("csv", "tsv", "txt", "xlsx", "json", "jsonl")

_MOST_UNPACKED_BYTES = 100_000_000
_MOST_CELLS = 5_000_000


class _Upload(type(Path())):  # type: ignore[misc]
    content: bytes

    def open(self, *_: Any, **__: Any) -> io.BytesIO:
        return io.BytesIO(self.content)

    def is_file(self) -> bool:
        return True

    def is_dir(self) -> bool:
        return False


def uploaded_file(name: str, content: bytes) -> Path:
    name = PureWindowsPath(name).name
    if Path(name).suffix.lower().removeprefix(".") not in FORMATS:
        raise InputError(f"{name[:100]}: cannot take this kind of file; send .{', .'.join(FORMATS)}")
    check_workbook_size(name, content, _MOST_UNPACKED_BYTES, _MOST_CELLS)
    upload = _Upload(name)
    upload.content = content
    return upload
