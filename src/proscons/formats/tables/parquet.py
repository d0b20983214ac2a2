"""The rows of a parquet file."""

import io
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from arro3.core import Array, DataType
from arro3.io import read_parquet

from proscons.errors import InputError
from proscons.formats.streams import read_bytes
from proscons.formats.tables.grids import Record
from proscons.formats.tables.values import is_blank

_BATCH_ROWS = 2048
_STANDARD_ERROR = 2
_REDIRECTING = threading.Lock()


def parquet_records(path: Path) -> Iterator[Record]:
    # A packed file, or one in an archive, cannot be read from its end.
    is_plain = path.suffix.lower() == ".parquet" and os.path.isfile(path)  # noqa: PTH113
    source = str(path) if is_plain else io.BytesIO(read_bytes(path))
    with _as_input_error(path), _without_standard_error():
        batches = read_parquet(source, batch_size=_BATCH_ROWS)
        names = batches.schema.names
    yield 0, dict.fromkeys(names)
    place = 0
    while True:
        with _as_input_error(path):
            batch = next(batches, None)
            if batch is None:
                return
            columns = [_values(column) for column in batch.columns]
        for cells in zip(*columns, strict=True):
            place += 1
            if not all(map(is_blank, cells)):
                yield place, dict(zip(names, cells, strict=True))


def _values(column: Array) -> list[Any]:
    try:
        return list(column.to_pylist())
    except Exception:  # The library has no class of its own.
        if not DataType.is_timestamp(column.type):
            raise
    # The machine does not know the time zone, or Python has no such year.
    in_utc = column.cast(DataType.int64()).cast(DataType.timestamp(column.type.time_unit or "us", tz="+00:00"))
    try:
        return list(in_utc.to_pylist())
    except ValueError:
        return list(in_utc.cast(DataType.string()).to_pylist())


@contextmanager
def _as_input_error(path: Path) -> Iterator[None]:
    """On a damaged file the library may panic, and what it raises then is no `Exception`."""
    try:
        yield
    except (KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:
        reason = str(error).rpartition("value: ")[2]
        raise InputError(f"{path}: not a readable parquet file ({reason})", "export it again") from None


@contextmanager
def _without_standard_error() -> Iterator[None]:
    """A panic prints its trace past Python, straight to the descriptor."""
    with _REDIRECTING, Path(os.devnull).open("wb") as nowhere:
        original = os.dup(_STANDARD_ERROR)
        try:
            os.dup2(nowhere.fileno(), _STANDARD_ERROR)
            yield
        finally:
            os.dup2(original, _STANDARD_ERROR)
            os.close(original)
