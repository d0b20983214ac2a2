"""A file's columns, and its rows as a stream."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from proscons.formats.tables.grids import Record
from proscons.formats.tables.notes import FileNotes


@dataclass(frozen=True)
class Table:
    source: str
    columns: list[str]
    records: Iterator[Record]
    # The first rows, which `records` gives too.
    sample: Sequence[dict[str, Any]] = ()
    notes: FileNotes = field(default_factory=lambda: FileNotes(""))
