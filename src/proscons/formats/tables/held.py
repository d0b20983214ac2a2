"""Reviews that a program already holds in columns: a data frame's, or lists side by side."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice
from typing import Any

from proscons.errors import InputError
from proscons.formats.tables.notes import FileNotes
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import COLUMN_SAMPLE_ROWS, Review, table_reviews
from proscons.formats.tables.table import Table


@dataclass(frozen=True)
class HeldTable:
    """It is read by the rules for files. A message names a row by its position, from 0."""

    name: str
    columns: Mapping[str, Sequence[Any]]
    # For the rows with no id in a column. Without these they count from 0.
    ids: Iterable[object] | None = None
    # Whether a row that is the same review again is left out of a summary, as it is from a file.
    may_repeat: bool = True

    @classmethod
    def of_lists(
        cls, texts: Sequence[str], ids: Sequence[object] | None, index: Sequence[object] | None, **others: Sequence[Any]
    ) -> "HeldTable":
        """The columns are "text" and those named, such as `rating`. Each must have one value for each text.

        A data frame's `index` stands in for missing `ids`.
        """
        for noun, values in {"id": ids, **others}.items():
            if values is not None and len(values) != len(texts):
                raise InputError(f"{len(values):,} {noun}s for {len(texts):,} texts; give one {noun} for each text")
        if ids is None:
            # Lists leave out most of a row, so only an id can show that a text is the same review again.
            return cls("texts", {"text": texts, **others}, index, may_repeat=False)
        return cls("texts", {"text": texts, "id": ids, **others}, ids)

    def rows(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, cells, strict=True)) for cells in zip(*self.columns.values(), strict=True))

    def reviews(self, options: ReadOptions) -> Iterator[Review]:
        file = FileNotes(self.name, "frame", columns=list(self.columns))
        file.rows = max(map(len, self.columns.values()), default=0)
        if options.notes is not None:
            options.notes.files.append(file)
        records = self.rows()
        sample = list(islice(records, COLUMN_SAMPLE_ROWS))
        table = Table(self.name, file.columns, enumerate(chain(sample, records)), sample, file)
        return table_reviews(table, options, count() if self.ids is None else iter(self.ids))
