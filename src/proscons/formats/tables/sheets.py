"""The sheet of a workbook that holds the reviews, and its rows as a reader sees them."""

import io
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from proscons.errors import InputError
from proscons.formats.tables.columns import name_key, quoted
from proscons.formats.tables.grids import Cells
from proscons.formats.tables.headers import SAMPLE_ROWS, find_header, named_header
from proscons.formats.tables.notes import FileNotes
from proscons.formats.tables.number_formats import as_shown, number_formats
from proscons.formats.tables.values import filled, has_words
from proscons.formats.tables.workbooks import may_have_merged_cells


def workbook_rows(content: bytes, named: str | None, names: Collection[str], file: FileNotes) -> Iterator[Cells]:
    """The rows of the sheet that the user `named`, or else of the visible one that holds the reviews."""
    has_merged_cells = may_have_merged_cells(content)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        file.sheets = [own.name for own in workbook.sheets_metadata if own.visible == SheetVisibleEnum.Visible]
        wanted = (
            [name for name in workbook.sheet_names if name.casefold() == named.casefold()] if named else file.sheets
        )
        if named and not wanted:
            raise InputError(f'{file.source}: no sheet "{named}" among {quoted(workbook.sheet_names)}', "check {sheet}")
        loaded = (workbook.get_sheet_by_name(name, load_merged_cells=has_merged_cells) for name in wanted)
        sheets = [sheet for sheet in loaded if sheet.start is not None]
    except CalamineError as error:
        raise InputError(f"{file.source}: not a readable workbook ({error})", "save it again as xlsx") from None
    if not sheets:
        return
    sheet = _choose_sheet(sheets, names, file.source)
    file.sheet = sheet.name
    for name in () if named else workbook.sheet_names:
        if name not in file.sheets:
            file.leave_out("hidden sheet", name)
        elif any(name == other.name for other in sheets if other is not sheet):
            file.leave_out("other sheet", name)
    formats = number_formats(content, sheet.name)
    margin = sheet.start[1] if sheet.start else 0
    for number, row in _sheet_rows(sheet, names, has_merged_cells):
        if own := formats.get(number - 1):
            row = [as_shown(cell, own[at]) if at in own else cell for at, cell in enumerate(row, margin)]
        yield number, row


def _first_rows(sheet: CalamineSheet) -> list[list[Any]]:
    return list(islice(filter(filled, sheet.iter_rows()), SAMPLE_ROWS))


def _choose_sheet(sheets: Sequence[CalamineSheet], names: Collection[str], source: str) -> CalamineSheet:
    """The one with a text column, if no other might hold the reviews under an unusual heading; or else the largest."""
    largest = max(sheets, key=lambda sheet: sheet.height * sheet.width)
    named = [sheet for sheet in sheets if named_header(_first_rows(sheet), names, 1) is not None]
    rivals = [sheet for sheet in sheets if sheet not in named and _holds_prose(sheet, names, named)]
    # What looks like a lone text column may be a cover sheet with the title "Feedback".
    is_lone_column = len(named) == 1 and named_header(_first_rows(named[0]), names, 2) is None
    if is_lone_column and largest.height >= named[0].height:
        rivals.append(largest)
    choices = [sheet for sheet in sheets if sheet in named or sheet in rivals]
    if len(choices) > 1:
        cause = f"{source}: the sheets {quoted([sheet.name for sheet in choices])} could each hold the reviews"
        raise InputError(cause, "pass {sheet} with one")
    return choices[0] if choices else largest


def _holds_prose(sheet: CalamineSheet, names: Collection[str], named: Sequence[CalamineSheet]) -> bool:
    """Whether a column is mostly words. A few lines in a lone column are a cover or instructions."""
    rows = _first_rows(sheet)
    if not rows or (sheet.width == 1 and sheet.height < max((other.height for other in named), default=3)):
        return False
    columns = zip(*rows[find_header(rows, names) + 1 :], strict=True)
    return any(2 * sum(map(has_words, column)) > filled(column) for column in columns)


def _sheet_rows(sheet: CalamineSheet, names: Collection[str], has_merged_cells: bool) -> Iterator[Cells]:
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
