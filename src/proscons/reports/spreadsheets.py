"""csv and xlsx that Excel opens cleanly, with users' text kept as text."""

import csv
import datetime
import io
import logging
import math
import re
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import IO, Any

from proscons.formats.tables.number_formats import Percentage
from proscons.reports.serialise import json_bytes

logger = logging.getLogger(__name__)

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# An Excel that splits on semicolons or tabs ignores our quotes, so a cell may start after either, or on a new line.
_INNER_FORMULA_START = re.compile(r'([;\t\r\n])(?="*[-=+@])')
_SIGNED_NUMBER = re.compile(r"[-+]\d+(?:[.,]\d+)?")
# What reads back the same from a number: not "007", "1.50" or a 16-digit order number.
_PLAIN_NUMBER = re.compile(r"0|-?[1-9]\d{0,9}|-?(?:0|[1-9]\d{0,9})\.\d{0,4}[1-9]")
_SHEET_ROWS = 1_048_575
_CELL_CHARACTERS = 32_767
_TIME_FORMATS: dict[type, str] = {
    datetime.date: "yyyy-mm-dd",
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}
_CUT = " […]"


@dataclass(frozen=True)
class Sheet:
    name: str
    columns: Sequence[str]
    rows: Iterable[Sequence[object]]
    # In characters. The text in these columns wraps.
    widths: Mapping[str, int] = field(default_factory=dict)
    # The columns that get a drop-down list, with its entries.
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)


def cell_text(value: object) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    return json_bytes(value).decode().rstrip() if isinstance(value, list | dict) else str(value)


def _csv_cell(value: object) -> str:
    text = value if isinstance(value, str) else cell_text(value)
    is_formula = isinstance(value, str) and text.startswith(_FORMULA_STARTS) and not _SIGNED_NUMBER.fullmatch(text)
    text = _INNER_FORMULA_START.sub(r"\1'", text)
    return f"'{text}" if is_formula else text


def write_csv(stream: IO[bytes], sheet: Sheet, for_excel: bool) -> None:
    """Excel reads UTF-8 only after a byte order mark, which would trip the next program in a pipe."""
    text = io.TextIOWrapper(stream, "utf-8-sig" if for_excel else "utf-8", errors="replace", newline="")
    writer = csv.writer(text)
    writer.writerow(map(_csv_cell, sheet.columns))
    writer.writerows(map(_csv_cell, row) for row in sheet.rows)
    text.detach()


def write_xlsx(stream: IO[bytes], sheets: Iterable[Sheet], in_memory: bool = False) -> None:
    """Rows past Excel's limit go on in further sheets. They wait on disk, unless `in_memory`."""
    import xlsxwriter

    with nullcontext() if in_memory else tempfile.TemporaryDirectory() as scratch:
        storage = {"in_memory": True} if in_memory else {"constant_memory": True, "tmpdir": scratch}
        options = {**storage, "remove_timezone": True, "use_zip64": True}
        workbook = xlsxwriter.Workbook(stream, options)
        writer = _SheetWriter(workbook)
        for sheet in sheets:
            writer.write(sheet)
        try:
            workbook.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None
    if writer.cut_cells:
        logger.warning(
            "cut %d cells to Excel's %d characters; jsonl keeps them whole", writer.cut_cells, _CELL_CHARACTERS
        )


class _SheetWriter:
    def __init__(self, workbook: Any) -> None:
        self._workbook = workbook
        self._heading = workbook.add_format({"bold": True, "bottom": 1})
        self._plain = workbook.add_format({"valign": "top"})
        self._wrapped = workbook.add_format({"valign": "top", "text_wrap": True})
        self._number_styles: dict[str, Any] = {}
        self.cut_cells = 0

    def write(self, sheet: Sheet) -> None:
        styles = [self._wrapped if column in sheet.widths else self._plain for column in sheet.columns]
        page = self._add_page(sheet, sheet.name)
        for number, cells in enumerate(sheet.rows):
            pages, row = divmod(number, _SHEET_ROWS)
            if pages and not row:
                page = self._add_page(sheet, f"{sheet.name} {pages + 1}")
            for column, value in enumerate(cells):
                self._write_cell(page, row + 1, column, value, styles[column])

    def _add_page(self, sheet: Sheet, name: str) -> Any:
        page = self._workbook.add_worksheet(name)
        page.freeze_panes(1, 0)
        page.autofilter(0, 0, 0, len(sheet.columns) - 1)
        for column, heading in enumerate(sheet.columns):
            page.set_column(column, column, sheet.widths.get(heading, 18))
            self._write_text(page, 0, column, heading, self._heading)
            if heading in sheet.choices:
                rule = {"validate": "list", "source": list(sheet.choices[heading])}
                page.data_validation(1, column, _SHEET_ROWS, column, rule)
        return page

    def _write_cell(self, page: Any, row: int, column: int, value: object, style: Any) -> None:
        if isinstance(value, bool):
            page.write_boolean(row, column, value, style)
        elif isinstance(value, Percentage):
            page.write_number(row, column, value, self._number_style(value.number_format))
        elif isinstance(value, int | float) and abs(value) < 1e15:
            page.write_number(row, column, value, style)
        elif type(value) in _TIME_FORMATS:
            page.write_datetime(row, column, value, self._number_style(_TIME_FORMATS[type(value)]))
        elif _PLAIN_NUMBER.fullmatch(text := cell_text(value)) and text.isascii():
            page.write_number(row, column, float(text), style)
        elif text:
            self._write_text(page, row, column, text, style)

    def _number_style(self, pattern: str) -> Any:
        if pattern not in self._number_styles:
            self._number_styles[pattern] = self._workbook.add_format({"valign": "top", "num_format": pattern})
        return self._number_styles[pattern]

    def _write_text(self, page: Any, row: int, column: int, text: str, style: Any) -> None:
        # Excel counts UTF-16 units.
        units = text.encode("utf-16-le", errors="replace")
        if len(units) > 2 * _CELL_CHARACTERS:
            self.cut_cells += 1
            units = units[: 2 * (_CELL_CHARACTERS - len(_CUT))] + _CUT.encode("utf-16-le")
        text = units.decode("utf-16-le", errors="ignore")
        # XlsxWriter would take this for its own markup and write it unescaped.
        is_markup = text.startswith("<r>") and text.endswith("</r>")
        page.write_string(row, column, f"{text} " if is_markup else text, style)
