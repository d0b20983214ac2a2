"""The output of `proscons summarize`, in each format."""

from collections.abc import Sequence
from typing import IO

from proscons.reports.flat_table import flat_table
from proscons.reports.serialise import json_bytes
from proscons.reports.spreadsheets import write_csv, write_xlsx
from proscons.reports.summary_page import summary_page
from proscons.reports.summary_view import summary_views
from proscons.reports.workbook import summary_sheets
from proscons.themes.results import Themes

FILE_FORMATS = ("html", "xlsx", "json", "csv", "parquet")
# These show the input's columns, so their summaries must have kept the rows.
ROW_FORMATS = ("csv", "parquet")


def write_summaries(
    summaries: Sequence[Themes], format: str, stream: IO[bytes], colour: bool, is_file: bool = True
) -> None:
    if format == "json":
        stream.write(json_bytes([summary.to_dict() for summary in summaries], indent=True))
    elif format == "xlsx":
        write_xlsx(stream, summary_sheets(summaries))
    elif format == "csv":
        write_csv(stream, flat_table(summaries[0].coding), for_excel=is_file)
    elif format == "parquet":
        from proscons.reports.parquet import write_parquet

        write_parquet(stream, flat_table(summaries[0].coding), numbers=["score"])
    else:
        pieces = summary_page(summaries) if format == "html" else summary_views(summaries, colour)
        stream.writelines(piece.encode() for piece in pieces)
