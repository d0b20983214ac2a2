"""The sheet of a workbook that holds the reviews, and its rows as a reader sees them."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from proscons.errors import InputError
from proscons.formats.tables.columns import name_key, quoted
from proscons.formats.tables.grids import SAMPLE_ROWS, Cells, filled, named_header

if TYPE_CHECKING:
    from python_calamine import CalamineSheet


def _first_rows(sheet: "CalamineSheet") -> list[list[Any]]:
    return list(islice(filter(filled, sheet.iter_rows()), SAMPLE_ROWS))


def choose_sheet(sheets: Sequence["CalamineSheet"], names: Collection[str], source: str) -> "CalamineSheet":
    """The one with a text column, or else the largest."""
    largest = max(sheets, key=lambda sheet: sheet.height * sheet.width)
    tables = [sheet for sheet in sheets if named_header(_first_rows(sheet), names, 1) is not None]
    # What looks like a lone text column may be a cover sheet with the title "Feedback".
    if len(tables) == 1 and tables[0] is not largest and named_header(_first_rows(tables[0]), names, 2) is None:
        tables += [largest] * (largest.height >= tables[0].height)
    if len(tables) > 1:
        choices = quoted([sheet.name for sheet in tables])
        raise InputError(f"{source}: the sheets {choices} could each hold the reviews", "pass {sheet} with one")
    return tables[0] if tables else largest


def sheet_rows(sheet: "CalamineSheet", names: Collection[str], has_merged_cells: bool) -> Iterator[Cells]:
    """A cell that is merged downwards, as a product beside its reviews, holds for each row. A review counts once."""
    first = _first_rows(sheet)
    header = named_header(first, names, 1)
    texts = [] if header is None else [at for at, cell in enumerate(first[header]) if name_key(cell) in names]
    # The rows start at the sheet's top, but at its first used column.
    margin = sheet.start[1] if sheet.start else 0
    merges: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, _) in (has_merged_cells and sheet.merged_cell_ranges) or ():
        if bottom > top and 0 <= left - margin < sheet.width and left - margin not in texts:
            merges.setdefault(top, []).append((left - margin, bottom))
    running: dict[int, tuple[int, Any]] = {}
    for at, cells in enumerate(sheet.iter_rows()):
        # A workbook stores every number as a float, ids included.
        row = [int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in cells]
        if running and filled(row):
            for column, (bottom, value) in running.items():
                if at <= bottom:
                    row[column] = value
        for column, bottom in merges.get(at, ()):
            running[column] = bottom, row[column]
        yield at + 1, row
