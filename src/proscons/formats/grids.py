"""Finding the table in rows of cells: the header below any titles, and a name for every column."""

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


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def filled(cells: Sequence[Any]) -> int:
    return sum(not is_blank(cell) for cell in cells)


def named_header(rows: Sequence[Sequence[Any]], names: Collection[str], least_filled: int) -> int | None:
    """The first row that holds one of the names. A name that recurs down its column is data, not a heading."""
    for index, row in enumerate(rows):
        for column, cell in enumerate(row if filled(row) >= least_filled else ()):
            if isinstance(cell, str) and name_key(cell) in names:
                below = sum(other[column : column + 1] == row[column : column + 1] for other in rows[index + 1 :])
                if index == 0 or below < 2:
                    return index
    return None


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
