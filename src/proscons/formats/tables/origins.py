"""Where a review came from, for a report to show beside it."""

import sys
from functools import lru_cache
from pathlib import PureWindowsPath

from proscons.formats.tables.categories import cell_spelling
from proscons.formats.tables.columns import SOURCE
from proscons.formats.tables.reviews import Review


def origin(review: Review) -> str:
    """Its cell in a column such as "source", or else its file's name. A report is shared, and paths are private."""
    column, file_name = _source_column_and_file(tuple(review.fields), review.source)
    cell = review.fields[column] if column else None
    return file_name if cell is None else sys.intern(cell_spelling(cell) or file_name)


@lru_cache(64)
def _source_column_and_file(columns: tuple[str, ...], source: str) -> tuple[str | None, str]:
    return next(iter(SOURCE.candidates(columns)), None), PureWindowsPath(source).name
