"""Finding the table in rows of cells: the header below any titles, and a name for every column."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from proscons.formats.columns import name_key
from proscons.formats.streams import head

# A row's place in its file, and what it holds.
Cells = tuple[int, Sequence[Any]]
Record = tuple[int, dict[str, Any]]

SAMPLE_ROWS = 60
_NUMBER_OR_DATE = re.compile(r"\s*[-+]?\d[\d\s.,:/+TZ-]*(?:[ap]m\b.*)?", re.IGNORECASE)
_YEAR = re.compile(r"\b20\d\d\b")


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def filled(cells: Sequence[Any]) -> int:
    return sum(not is_blank(cell) for cell in cells)


def is_number_or_date(cell: object) -> bool:
    return _NUMBER_OR_DATE.fullmatch(str(cell)) is not None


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
    # A name that recurs down its column is data.
    return any(sum(other[at : at + 1] == row[at : at + 1] for other in rows[index + 1 :]) < 2 for at in named)


def _is_title(row: Sequence[Any], header: Sequence[Any], body: Sequence[Sequence[Any]]) -> bool:
    """Whether `row` is a line such as "Content: reviews" or "Reviews, May 2025" above the true header."""
    if not body or row == header or any(map(is_number_or_date, header)):
        return False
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


def grid_records(rows: Iterable[Cells], names: Collection[str]) -> Iterator[Record]:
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
    for place, cells in chain(sample[start + 1 :], rows):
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
