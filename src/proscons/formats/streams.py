"""Opening files: compression, encodings, standard input, and outputs that appear whole or not at all."""

import glob
import gzip
import io
import lzma
import os
import shutil
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeVar

from proscons.errors import InputError

STDIN = Path("-")
MAX_ROW_CHARACTERS = 20_000_000
# For formats that cannot be streamed, after decompression.
MAX_WHOLE_FILE_BYTES = 1_000_000_000

_Item = TypeVar("_Item")
_HEAD_CHARACTERS = 4_000_000
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open}
_ENCODING_SAMPLE_BYTES = 1 << 20
# What Norwegian and English text is saved in. Left open, the detector takes a short file for Baltic or Turkish.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman"]


def display_name(path: Path) -> str:
    return "standard input" if path == STDIN else str(path)


def visible_files(folder: Path) -> list[Path]:
    """In name order, at any depth. Hidden files and Excel's lock files are not the user's."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path for path in files if not any(p.startswith((".", "~$")) for p in path.relative_to(folder).parts))


def format_suffix(path: Path) -> str:
    """The extension that tells the format: "csv" for "Reviews.CSV.gz"."""
    plain = path.with_suffix("") if path.suffix.lower() in _OPENERS else path
    return plain.suffix.lower().removeprefix(".")


@contextmanager
def open_binary(path: Path) -> Iterator[IO[bytes]]:
    if path == STDIN:
        yield sys.stdin.buffer
        return
    try:
        stream = _OPENERS.get(path.suffix.lower(), type(path).open)(path, "rb")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; check the path") from None
    with stream:
        try:
            yield stream
        except (EOFError, gzip.BadGzipFile, lzma.LZMAError, zlib.error) as error:
            raise InputError(f"{path}: the compressed file is damaged or cut short ({error}); copy it again") from None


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


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """The lines of a text file, with their line ends as written."""
    import chardet

    name = display_name(path)
    with open_binary(path) as stream:
        # To a line's end, so that no letter is cut in two.
        start = stream.read(_ENCODING_SAMPLE_BYTES) + stream.readline(_ENCODING_SAMPLE_BYTES)
        encoding = encoding or chardet.detect(
            start, max_bytes=len(start) or 1, include_encodings=_ENCODINGS, no_match_encoding="utf-8"
        ).get("encoding")
        if encoding is None:
            raise InputError(f"{name}: not a text file; unpack it, or save it as csv, xlsx, jsonl or plain text")
        encoding = "utf-8" if encoding == "ascii" else encoding
        number = 0
        try:
            text = io.TextIOWrapper(io.BufferedReader(_Rewound(start, stream), 1 << 16), encoding, newline="")
            while line := text.readline(MAX_ROW_CHARACTERS + 1):
                number += 1
                if len(line) > MAX_ROW_CHARACTERS:
                    raise InputError(f"{name}:{number}: longer than {MAX_ROW_CHARACTERS:,} characters; split the line")
                # Files that were joined each bring their byte order mark.
                yield line.removeprefix("\ufeff")
        except UnicodeError:
            raise InputError(
                f"{name}: not valid {encoding} after line {number}", "save it as UTF-8, or pass {encoding}"
            ) from None
        except LookupError:
            raise InputError(f'unknown encoding "{encoding}"; try utf-8 or cp1252') from None


def read_text(path: Path, encoding: str | None = None, limit: int = MAX_WHOLE_FILE_BYTES) -> str:
    text = io.StringIO(newline="")
    for line in read_lines(path, encoding):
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


@contextmanager
def atomic_output(output: Path) -> Iterator[Path]:
    """A path to write a file or folder to. It takes the output's name only if the block succeeds."""
    if output.exists() and not (output.is_file() or output.is_dir()):
        yield output  # A device or a pipe must be written to, not replaced.
        return
    output = output.resolve()
    partial = output.with_name(f".{output.name}.{os.getpid()}.partial")
    replaced = partial.with_suffix(".replaced")
    # A run that was killed could not clean up.
    _remove(output.parent.glob(f".{glob.escape(output.name)}.[0-9]*.partial"))
    try:
        yield partial
        if partial.is_dir() and output.is_dir():
            output.rename(replaced)
        partial.replace(output)
    finally:
        _remove([partial, replaced])


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        if path.is_dir():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)
