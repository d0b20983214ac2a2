"""Finding the header among the first rows of a table, below any titles."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from proscons.formats.tables.columns import name_key
from proscons.formats.tables.surveys import survey_header
from proscons.formats.tables.values import filled, is_number_or_date

SAMPLE_ROWS = 60
_MOST_ROWS_ABOVE_SURVEY = 5
_YEAR = re.compile(r"\b20\d\d\b")


def named_header(rows: Sequence[Sequence[Any]], names: Collection[str], least_filled: int) -> int | None:
    """The row that holds one of the names as a heading. Titles and answers can hold such a word too."""
    found = None
    for index, row in enumerate(rows):
        if filled(row) < least_filled or not _has_heading(rows, index, names):
            continue
        if found is None or _is_title(rows[found], row, rows[index + 1 :]):
            found = index
    return found


def _has_heading(rows: Sequence[Sequence[Any]], index: int, names: Collection[str]) -> bool:
    row = rows[index]
    named = [at for at, cell in enumerate(row) if isinstance(cell, str) and name_key(cell) in names]
    if not named or index == 0:
        return bool(named)
    as_wide_above = sum(filled(other) >= filled(row) for other in rows[:index])
    if as_wide_above and (any(map(is_number_or_date, row)) or (as_wide_above > 1 and filled(row) > 2)):
        return False
    # A name that recurs down its column is data, unless the whole header recurs.
    below = [other for other in rows[index + 1 :] if other != row or filled(row) == 1]
    return any(sum(other[at : at + 1] == row[at : at + 1] for other in below) < 2 for at in named)


def _is_title(row: Sequence[Any], header: Sequence[Any], body: Sequence[Sequence[Any]]) -> bool:
    """Whether `row` is a line such as "Content: reviews" or "Reviews, May 2025" above the true header."""
    if not body or row == header or any(map(is_number_or_date, header)):
        return False
    if len({*map(name_key, row)} & {*map(name_key, header)} - {""}) > 1:
        return False  # The header of an earlier export.
    if filled(header) > filled(row):
        return 2 * sum(filled(other) > filled(row) for other in body) > len(body)
    return filled(header) == filled(row) > 1 and bool(_YEAR.search(str(row))) and not _YEAR.search(str(header))


def find_header(rows: Sequence[Sequence[Any]], names: Collection[str]) -> int:
    """The header's index among rows that are not blank."""
    for index in range(min(len(rows), _MOST_ROWS_ABOVE_SURVEY)):
        if survey_header(rows[index:]):
            return index
    usual = Counter(map(filled, rows)).most_common(1)[0][0]
    named = named_header(rows, names, 2)
    if named is None and usual == 1:
        named = named_header(rows, names, 1)
        # A title such as "Reviews" right above the heading "text".
        if named is not None and named_header(rows[named + 1 : named + 2], names, 1) is not None:
            named += 1
    return next(index for index, row in enumerate(rows) if 2 * filled(row) > usual) if named is None else named
