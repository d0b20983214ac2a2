"""Finding the table in rows of cells: the header below any titles, and a name for every column."""

import logging
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from proscons.errors import InputError
from proscons.formats.streams import head
from proscons.formats.tables.columns import name_key

logger = logging.getLogger(__name__)

# A row's place in its file, and what it holds.
Cells = tuple[int, Sequence[Any]]
Record = tuple[int, dict[str, Any]]

SAMPLE_ROWS = 60
_NUMBER_OR_DATE = re.compile(r"\s*[-+]?\d[\d\s.,:/+TZ-]*(?:[ap]m\b.*)?", re.IGNORECASE)
_YEAR = re.compile(r"\b20\d\d\b")
# What pandas and spreadsheets write to csv where they have no value.
_NO_VALUE = re.compile(r"nan|NaN|#(?:N/A|I/T|(?:NAME|NAVN)\?|(?:DIV/0|VALUE|VERDI|REF|NUM|NULL|ERROR)!)")
_QUALTRICS_MARK = '{"ImportId":'
_SURVEYMONKEY_MARK = "Open-Ended Response"


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def has_no_value(cell: object) -> bool:
    return is_blank(cell) or (isinstance(cell, str) and _NO_VALUE.fullmatch(cell.strip()) is not None)


def filled(cells: Sequence[Any]) -> int:
    return sum(not is_blank(cell) for cell in cells)


def is_number_or_date(cell: object) -> bool:
    return _NUMBER_OR_DATE.fullmatch(str(cell)) is not None


def has_words(cell: object) -> bool:
    return isinstance(cell, str) and " " in cell.strip() and not is_number_or_date(cell)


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
    if _SURVEYMONKEY_MARK in row:
        return False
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
    usual = Counter(map(filled, rows)).most_common(1)[0][0]
    named = named_header(rows, names, 2)
    if named is None and usual == 1:
        named = named_header(rows, names, 1)
        # A title such as "Reviews" right above the heading "text".
        if named is not None and named_header(rows[named + 1 : named + 2], names, 1) is not None:
            named += 1
    return next(index for index, row in enumerate(rows) if 2 * filled(row) > usual) if named is None else named


def extra_header_rows(body: Sequence[Sequence[Any]]) -> int:
    """How many of the rows below the header belong to it, as the questions do in a survey's export."""
    for count, row in enumerate(body[:2], 1):
        if any(cell == _SURVEYMONKEY_MARK or str(cell).startswith(_QUALTRICS_MARK) for cell in row):
            return count
    numbered = [row for row in body if any(map(is_number_or_date, row))]
    if len(numbered) < 2 or any(map(is_number_or_date, body[0])):
        return 0
    # Unmarked, such a row shows by having different words above two columns of numbers or dates.
    columns = zip(body[0], *numbered, strict=False)
    headings = {first for first, *rest in columns if not has_no_value(first) and all(map(is_number_or_date, rest))}
    return int(len(headings) > 1)


def _without_headers(
    rows: Iterable[Cells], top: Sequence[Cells], header: Sequence[Any], names: Collection[str], source: str
) -> Iterator[Cells]:
    """Exports that are pasted together each bring the rows at the `top`: titles and headers."""
    known = [_filled_keys(cells) for _, cells in top]
    words = {cell for _, cells in top for cell in cells if not is_blank(cell)}
    headings = set(map(name_key, header)) - {""}
    for place, cells in rows:
        # This rules out nearly every row, and quickly.
        if not words.isdisjoint(cells):
            keys = _filled_keys(cells)
            if keys in known:
                logger.info("%s:%d: passed over a repeat of the header", source, place)
                continue
            shared = headings.intersection(keys.values())
            if len(shared) > max(1, min(len(keys), len(headings)) / 2) and not shared.isdisjoint(names):
                raise InputError(f"{source}:{place}: a new header with other columns; save each table in its own file")
        yield place, cells


def _filled_keys(cells: Sequence[Any]) -> dict[int, str]:
    return {at: name_key(cell) for at, cell in enumerate(cells) if not is_blank(cell)}


def grid_records(rows: Iterable[Cells], names: Collection[str], source: str) -> Iterator[Record]:
    """Each row below the header, by column name. The header itself comes first, at place 0."""
    rows = (row for row in rows if not all(map(is_blank, row[1])))
    sample = head(rows, SAMPLE_ROWS)
    if not sample:
        return
    start = find_header([cells for _, cells in sample], names)
    columns: list[str] = []
    for cell in sample[start][1]:
        _add_column(columns, cell)
    unnamed = {column for column, cell in zip(columns, sample[start][1], strict=True) if is_blank(cell)}
    yield 0, dict.fromkeys(column for column in columns if column not in unnamed)
    body = start + 1 + extra_header_rows([cells for _, cells in sample[start + 1 :]])
    for place, _ in sample[start + 1 : body]:
        logger.info("%s:%d: passed over a further row of headings", source, place)
    for place, cells in _without_headers(chain(sample[body:], rows), sample[:body], sample[start][1], names, source):
        while len(columns) < len(cells):
            unnamed.add(_add_column(columns, None))
        record = dict(zip(columns, chain(cells, [""] * (len(columns) - len(cells))), strict=True))
        for column in unnamed:
            if is_blank(record[column]):
                del record[column]
        yield place, record


def _add_column(columns: list[str], heading: object) -> str:
    name = f"column {len(columns) + 1}" if is_blank(heading) else str(heading).strip()
    columns.append(f"{name} ({len(columns) + 1})" if name in columns else name)
    return columns[-1]
