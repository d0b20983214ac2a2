"""A codebook as a spreadsheet."""

from collections.abc import Iterable
from pathlib import Path
from typing import IO

from proscons.errors import InputError
from proscons.formats.tables.codebook import COLUMNS, SHEET, Code, codebook_rows
from proscons.reports.spreadsheets import Sheet, write_csv, write_xlsx
from proscons.text.labels import CON, PRO


def codebook_format(path: Path) -> str:
    if path.suffix.lower() not in (".csv", ".xlsx") or path.is_dir():
        raise InputError(f"{path}: a codebook is a spreadsheet", "end its name in .csv or .xlsx")
    return path.suffix.lower().removeprefix(".")


def write_codebook(stream: IO[bytes], codes: Iterable[Code], format: str) -> None:
    rows = [[row[column] for column in COLUMNS] for row in codebook_rows(codes)]
    widths = {"name": 36, "examples": 80, "includes": 40}
    sheet = Sheet(SHEET, COLUMNS, rows, widths, {"side": (PRO, CON), "ignore": ("yes", "no")})
    if format == "xlsx":
        write_xlsx(stream, [sheet], in_memory=True)
    else:
        write_csv(stream, sheet, for_excel=True)
