"""A sheet as parquet, whose types do not depend on what the rows happen to hold."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import IO

from arro3.core import Array, DataType, Field, RecordBatch, RecordBatchReader, Schema
from arro3.io import write_parquet as write_batches

from proscons.reports.spreadsheets import Sheet, cell_text

_BATCH_ROWS = 8192


def write_parquet(stream: IO[bytes], sheet: Sheet, numbers: Collection[str] = ()) -> None:
    """The columns named in `numbers` are 64-bit floats, and all others are strings. A missing value is null."""
    fields = [
        Field(_text(column) or "", DataType.float64() if column in numbers else DataType.string(), nullable=True)
        for column in sheet.columns
    ]
    batches = (_batch(rows, fields) for rows in _in_batches(sheet))
    write_batches(RecordBatchReader.from_batches(Schema(fields), batches), stream, compression="snappy")


def _in_batches(sheet: Sheet) -> Iterator[list[Sequence[object]]]:
    rows = iter(sheet.rows)
    while batch := list(islice(rows, _BATCH_ROWS)):
        yield batch


def _batch(rows: list[Sequence[object]], fields: list[Field]) -> RecordBatch:
    columns = zip(*rows, strict=True)
    return RecordBatch(
        [_array(cells, field) for cells, field in zip(columns, fields, strict=True)], schema=Schema(fields)
    )


def _array(cells: Sequence[object], field: Field) -> Array:
    return Array(list(map(_text, cells) if DataType.is_string(field.type) else cells), field.type)


def _text(cell: object) -> str | None:
    # NaN is unequal to itself, and half an emoji has no UTF-8 form.
    return None if cell is None or cell != cell else cell_text(cell).encode(errors="replace").decode()
