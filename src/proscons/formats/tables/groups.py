"""The group of each review, by its cells in the columns that the user named."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from proscons.formats.tables.categories import cell_spelling
from proscons.formats.tables.columns import find_column, name_key
from proscons.formats.tables.reviews import Review

_Extra = TypeVar("_Extra")
# JSON exports leave out empty fields, so a column is missing only if so many rows lack it.
_ROWS_TO_FIND_COLUMN = 2000


def with_groups(rows: Iterable[tuple[Review, _Extra]], by: Sequence[str]) -> Iterator[tuple[object, Review, _Extra]]:
    """One column gives its cell, several give "Kettle / Oslo", and none gives None. Every file must have them all."""
    for source, own_rows in groupby(rows, lambda row: row[0].source):
        columns: dict[str, str] = {}
        seen: dict[str, None] = {}
        for number, (review, extra) in enumerate(own_rows):
            for name in set(by).difference(columns):
                seen |= dict.fromkeys(review.fields)
                if number >= _ROWS_TO_FIND_COLUMN or name_key(name) in map(name_key, review.fields):
                    columns[name] = find_column(list(seen), name, source, "by")
            cells = [review.fields.get(columns[name]) if name in columns else None for name in dict.fromkeys(by)]
            yield _group(cells), review, extra
        for name in by:
            if name not in columns:
                find_column(list(seen), name, source, "by")


def _group(cells: list[object]) -> object:
    if len(cells) < 2:
        return cells[0] if cells else None
    return " / ".join(cell_spelling(cell) or "(blank)" for cell in cells)
