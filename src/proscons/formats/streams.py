"""Opening files: compression, encodings, standard input, and outputs that appear whole or not at all."""

import glob
import io
import logging
import lzma
import os
import re
import shutil
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path, PurePath
from typing import IO, Any, TypeVar
from zipfile import BadZipFile

from proscons.errors import InputError
from proscons.formats.decoding import is_damaged_utf8, legacy_encoding, wide_encoding
from proscons.formats.pipes import interruptible

logger = logging.getLogger(__name__)

STDIN = Path("-")
MAX_ROW_CHARACTERS = 20_000_000
# For formats that cannot be streamed, after decompression.
MAX_WHOLE_FILE_BYTES = 1_000_000_000

_Item = TypeVar("_Item")
_HEAD_CHARACTERS = 4_000_000
# The module that unpacks each extension.
_UNPACKERS = {
    ".gz": "gzip",
    ".xz": "lzma",
    ".bz2": "bz2",
    ".zst": "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd",
}
_ENCODING_SAMPLE_BYTES = 1 << 20
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")


def display_name(path: Path) -> str:
    return "standard input" if path == STDIN else str(path)


def is_visible(name: PurePath) -> bool:
    """Hidden files and Excel's lock files are not the user's."""
    return not any(part.startswith((".", "~$")) for part in name.parts)


def visible_files(folder: Path) -> list[Path]:
    """In name order, at any depth."""
    return sorted(path for path in folder.rglob("*") if path.is_file() and is_visible(path.relative_to(folder)))


def format_suffix(path: Path) -> str:
    """The extension that tells the format: "csv" for "Reviews.CSV.gz"."""
    plain = path.with_suffix("") if path.suffix.lower() in _UNPACKERS else path
    return plain.suffix.lower().removeprefix(".")


@contextmanager
def open_binary(path: Path) -> Iterator[IO[bytes]]:
    if path == STDIN:
        yield interruptible(sys.stdin.buffer)
        return
    try:
        stream = path.open("rb")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}", "check the path") from None
    unpacker = import_module(_UNPACKERS[path.suffix.lower()]) if path.suffix.lower() in _UNPACKERS else None
    damage = (EOFError, OSError, lzma.LZMAError, zlib.error, BadZipFile, getattr(unpacker, "ZstdError", EOFError))
    with stream, unpacker.open(stream, "rb") if unpacker else interruptible(stream) as content:
        try:
            yield content
        except damage as error:
            # gzip and bz2 raise an OSError without a number. One with a number is the system's.
            if getattr(error, "errno", None) is not None:
                raise
            cause = f"{path}: the compressed file is damaged or cut short ({error})"
            raise InputError(cause, "copy it again") from None


def read_bytes(path: Path) -> bytes:
    with open_binary(path) as stream:
        pieces = []
        size = 0
        while piece := stream.read(1 << 24):
            pieces.append(piece)
            size += len(piece)
            if size > MAX_WHOLE_FILE_BYTES:
                raise InputError(f"{display_name(path)}: larger than {MAX_WHOLE_FILE_BYTES:,} bytes; use jsonl or csv")
    return b"".join(pieces)


class _Rewound(io.RawIOBase):
    """A stream with its already read start put back, since a pipe cannot seek."""

    def __init__(self, start: bytes, rest: IO[bytes]) -> None:
        self._start = io.BytesIO(start)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._start.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def read_lines(
    path: Path, encoding: str | None = None, on_damage: Callable[[int], None] | None = None
) -> Iterator[str]:
    """The lines of a text file, with their line ends as written.

    Unless an encoding is given or the file is UTF-16 or UTF-32, each line that is valid UTF-8 is read so. A stray byte
    therefore never reaches beyond its line. `on_damage` is told the lines in which bytes had to be replaced.
    """
    name = display_name(path)
    with open_binary(path) as stream:
        start = stream.read(_ENCODING_SAMPLE_BYTES)
        encoding = encoding or wide_encoding(start, name)
        legacy = None
        number = 0
        try:
            content = io.BufferedReader(_Rewound(start, stream), 1 << 16)
            text = io.TextIOWrapper(content, encoding or "utf-8", "strict" if encoding else "surrogateescape", "")
            while line := text.readline(MAX_ROW_CHARACTERS + 1):
                number += 1
                if len(line) > MAX_ROW_CHARACTERS:
                    raise InputError(f"{name}:{number}: longer than {MAX_ROW_CHARACTERS:,} characters; split the line")
                if encoding is None and not line.isascii() and _ESCAPED_BYTE.search(line):
                    raw = line.removeprefix("\ufeff").encode("utf-8", "surrogateescape")
                    if is_damaged_utf8(raw):
                        line = raw.decode("utf-8", "replace")
                        (on_damage or partial(_warn_of_damage, name))(number)
                    else:
                        legacy = legacy or legacy_encoding(start + b"\n" + raw)
                        line = raw.decode(legacy, "replace")
                # Files that were joined each bring their byte order mark.
                yield line.removeprefix("\ufeff")
        except UnicodeError:
            raise InputError(
                f"{name}: not valid {encoding} after line {number}", "save it as UTF-8, or pass {encoding}"
            ) from None
        except LookupError:
            raise InputError(f'unknown encoding "{encoding}"', "try utf-8 or cp1252") from None


def _warn_of_damage(name: str, line: int) -> None:
    logger.warning("%s:%d: replaced bytes that are not valid UTF-8", name, line)


def read_text(
    path: Path,
    encoding: str | None = None,
    limit: int = MAX_WHOLE_FILE_BYTES,
    on_damage: Callable[[int], None] | None = None,
) -> str:
    text = io.StringIO(newline="")
    for line in read_lines(path, encoding, on_damage):
        text.write(line)
        if text.tell() > limit:
            raise InputError(f"{display_name(path)}: longer than {limit:,} characters; put one review on each line")
    return text.getvalue()


def head(items: Iterator[_Item], count: int) -> list[_Item]:
    """The first items, to find a file's layout by; fewer if they are huge."""
    taken: list[_Item] = []
    size = 0
    for item in items:
        taken.append(item)
        size += len(str(item))
        if len(taken) >= count or (size > _HEAD_CHARACTERS and len(taken) > 1):
            break
    return taken


def check_output(output: Path, inputs: Iterable[Path]) -> None:
    """Refuse, before any work, an output that cannot be written or that would replace an input."""
    if not output.parent.is_dir():
        raise InputError(f"{output}: the folder {output.parent} does not exist; create it first")
    if output.exists() and any(path != STDIN and path.exists() and output.samefile(path) for path in inputs):
        raise InputError(f"{output}: this is also an input; choose another name for the output")
    if output.is_file():
        _check_not_in_use(output)


def _check_not_in_use(output: Path) -> None:
    """Windows locks a file that Excel has open. Elsewhere, Excel and LibreOffice put a lock file beside it."""
    for lock in (f"~${output.name}", f".~lock.{output.name}#"):
        if output.with_name(lock).exists():
            raise InputError(f"{output}: open in a spreadsheet program", f"close it or, if it is closed, delete {lock}")
    try:
        output.open("ab").close()
    except PermissionError:
        cause = f"{output}: open in another program, such as Excel, or read-only"
        raise InputError(cause, "close it, or choose another name for the output") from None


@contextmanager
def atomic_output(output: Path) -> Iterator[Path]:
    """A path to write a file or folder to. It takes the output's name, and its permissions, if the block succeeds."""
    if output.exists() and not (output.is_file() or output.is_dir()):
        yield output  # A device or a pipe must be written to, not replaced.
        return
    target = output.resolve()
    unfinished = target.with_name(f".{target.name}.{os.getpid()}.partial")
    replaced = unfinished.with_suffix(".replaced")
    # A run that was killed could not clean up.
    _remove(target.parent.glob(f".{glob.escape(target.name)}.[0-9]*.partial"))
    try:
        if target.is_file():
            # What replaces a private file is private from its first byte.
            unfinished.touch(0o600)
        yield unfinished
        if target.exists() and target.is_dir() == unfinished.is_dir():
            shutil.copymode(target, unfinished)
        if unfinished.is_dir() and target.is_dir():
            target.rename(replaced)
        unfinished.replace(target)
    except OSError as error:
        if error.filename is not None and str(error.filename) == str(unfinished):
            error.filename = str(output)
        raise
    finally:
        _remove([unfinished, replaced])


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        if path.is_dir():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)
