"""Data that a program already holds, in a form that the readers of files take. So both are read by the same rules."""

import io
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from proscons.errors import InputError
from proscons.formats.frames import as_frame, plain_cell
from proscons.formats.tables.columns import ID
from proscons.formats.tables.held import HeldTable

# A path, some paths, rows, or a pandas, polars or Arrow frame.
Data: TypeAlias = str | os.PathLike[str] | Iterable[Any]


class HeldRows(type(Path())):  # type: ignore[misc]
    """A JSON Lines file that exists only in memory. Messages call it by its name."""

    content: bytes
    suffix = ".jsonl"

    def open(self, *_: Any, **__: Any) -> io.BytesIO:
        return io.BytesIO(self.content)

    def __truediv__(self, name: Any) -> Path:
        """Nothing lies below it."""
        return Path(os.devnull, name)

    def glob(self, *_: Any, **__: Any) -> Iterator[Path]:
        return iter(())

    def exists(self, **_: Any) -> bool:
        return True

    def is_file(self, **_: Any) -> bool:
        return True

    def is_dir(self, **_: Any) -> bool:
        return False


def as_paths(data: Data, name: str, strings_are_texts: bool = False) -> list[Path]:
    """A row is a mapping, or a pair of a text and its label. A list of strings is by default a list of paths."""
    if isinstance(data, str | os.PathLike):
        return [Path(data)]
    if isinstance(data, Mapping | bytes) or not (isinstance(data, Iterable) or hasattr(type(data), "columns")):
        raise InputError(f"{name} must be a path, a list of rows or a data frame, not a {type(data).__name__}")
    rows = _rows(data)
    if not rows:
        raise InputError(f"{name}: there are no rows")
    if all(isinstance(row, os.PathLike if strings_are_texts else str | os.PathLike) for row in rows):
        return [Path(row) for row in rows]
    held = HeldRows(name)
    held.content = "".join(json.dumps(_record(row, name), default=_plain) + "\n" for row in rows).encode()
    return [held]


def real_files(paths: Iterable[Path | None]) -> list[Path]:
    return [path for path in paths if path is not None and not isinstance(path, HeldRows)]


def _rows(data: Any) -> list[Any]:
    frame = as_frame(data)
    if frame is None:
        return list(map(plain_cell, data))
    columns = {"text": next(iter(frame.columns.values()))} if frame.is_series else frame.columns
    index = frame.index
    if index is not None and index != list(range(len(index))) and not ID.find(list(columns), None, "the frame"):
        columns["id"] = index
    return list(HeldTable("the frame", columns).rows())


def _record(row: Any, name: str) -> dict[str, Any]:
    if isinstance(row, Mapping):
        return {str(key): value for key, value in row.items()}
    if not isinstance(row, tuple | list):
        return {"text": row}
    if hasattr(row, "_asdict"):
        return dict(row._asdict())
    if len(row) != 2:
        raise InputError(f"{name}: a row of {len(row)} values; give (text, label), or a mapping with named columns")
    return {"text": row[0], "label": row[1]}


def _plain(value: Any) -> Any:
    """numpy's numbers and arrays stay numbers and lists. Anything else, such as a date, becomes text."""
    return value.tolist() if hasattr(value, "tolist") else str(value)
