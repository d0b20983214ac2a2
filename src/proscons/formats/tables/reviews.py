"""Any input file as a table, and tables as reviews."""

import csv
import logging
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from proscons.errors import InputError
from proscons.formats.decoding import ungarbled
from proscons.formats.streams import STDIN, display_name, format_suffix, head, read_lines, visible_files
from proscons.formats.tables.archives import archive_files, is_archive
from proscons.formats.tables.choosing import add_late_columns, heading_names, review_columns
from proscons.formats.tables.columns import TEXT, name_key, quoted
from proscons.formats.tables.filtering import matching
from proscons.formats.tables.grids import Record
from proscons.formats.tables.headers import named_header
from proscons.formats.tables.joining import CellSpan, join_cells
from proscons.formats.tables.notes import FileNotes, Notes, ReviewColumns
from proscons.formats.tables.records import READERS, InputFile, ReadOptions
from proscons.formats.tables.table import Table
from proscons.formats.tables.values import is_blank

logger = logging.getLogger(__name__)

COLUMN_SAMPLE_ROWS = 200
_NESTED_LEVELS = 4


class Review(NamedTuple):
    """One row. Its `text` is the cell of its one text column, or else its title, texts and boxes joined."""

    id: Any
    text: object
    fields: dict[str, Any]
    source: str
    place: int
    # Whether `id` is one of the fields, rather than a row number or a file name.
    has_own_id: bool
    # The column of the body. None if the table has only boxes, or several texts.
    body_column: str | None = None
    # Where each stretch of a joined text came from, in order. Empty if the text is just the body.
    pieces: Sequence[CellSpan] = ()

    def piece_at(self, offset: int) -> CellSpan | None:
        """None inside a heading or bullet that joining added."""
        index = bisect_right(self.pieces, offset, key=attrgetter("start")) - 1
        return self.pieces[index] if index >= 0 and offset < self.pieces[index].end else None


def input_format(path: Path, options: ReadOptions) -> str:
    """The key of the file's reader. Whatever has an unknown extension is read as plain text."""
    name = (options.format or format_suffix(path)).lower()
    if options.format is not None and name not in READERS:
        raise InputError(f'unknown input format "{name}"', f"choose one of {', '.join(READERS)}")
    if name in READERS and name != "txt":
        return name
    if options.format is None and path.is_file() and _is_header(next(read_lines(path, options.encoding), ""), options):
        return "csv"
    return "txt"


def _is_header(line: str, options: ReadOptions) -> bool:
    """Tables are often saved as .txt. In prose, a space follows a comma or semicolon."""
    separators = ["\t", *(mark for mark in ",;" if f"{mark} " not in line)]
    rows = (next(csv.reader([line[:10_000]], delimiter=mark), []) for mark in separators)
    return any(named_header([row], heading_names(options), 2) is not None for row in rows)


def open_table(path: Path, options: ReadOptions) -> Table:
    """The file's columns, and its rows as a stream."""
    file = FileNotes(display_name(path), input_format(path, options))
    if options.notes is not None:
        options.notes.files.append(file)
    records = READERS[file.format](InputFile(path, options, heading_names(options), file))
    return _table(file, _counted(records, file))


def _counted(records: Iterator[Record], file: FileNotes) -> Iterator[Record]:
    for record in records:
        file.rows += record[0] > 0
        yield record


def _table(file: FileNotes, records: Iterator[Record]) -> Table:
    sample = head(records, COLUMN_SAMPLE_ROWS)
    file.columns = list(dict.fromkeys(column for _, record in sample for column in record))
    # Place 0 is a header, which only names the columns.
    rows = [row for row in sample if row[0]]
    return Table(file.source, file.columns, chain(rows, records), [record for _, record in rows], file)


def open_review_table(path: Path, options: ReadOptions) -> Table:
    """If the text can only be inside an object, the objects' fields become columns, as "attributes.body"."""
    table = open_table(path, options)
    nested = {name for row in table.sample for name, value in row.items() if isinstance(value, dict)}
    names = heading_names(options)
    if not nested or any(name_key(name) in names for name in table.columns if name not in nested):
        return table
    return _table(table.notes, ((place, dict(_flattened(record))) for place, record in table.records))


def _flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict) and prefix.count(".") < _NESTED_LEVELS:
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def input_files(paths: Iterable[Path], notes: Notes | None = None) -> Iterator[tuple[Path, str | None]]:
    """Each file to read and, if it was found in a folder or a zip archive, its name there."""
    for path in paths:
        if path == STDIN or not (path.is_dir() or is_archive(path)):
            yield path, None
            continue
        readable = []
        for file, name in _files_in(path):
            if format_suffix(file) in (*READERS, "", "md", "text"):
                readable.append((file, name))
            elif notes is not None:
                notes.leave_out("unsupported file", str(file))
        if not readable:
            kind = "folder" if path.is_dir() else "archive"
            raise InputError(f"{path}: the {kind} holds no {', '.join(READERS)} file", "check the path")
        yield from readable


def _files_in(path: Path) -> Iterator[tuple[Path, str]]:
    if is_archive(path):
        yield from archive_files(path)
        return
    for file in visible_files(path):
        name = file.relative_to(path).as_posix()
        if is_archive(file):
            yield from ((member, f"{name}/{own_name}") for member, own_name in archive_files(file))
        else:
            yield file, name


def read_reviews(paths: Sequence[Path], options: ReadOptions) -> Iterator[Review]:
    """One review for each row of each file. Rows without an id are numbered from 1, across the files."""
    numbers = count(1)
    for path, name in input_files(paths, options.notes):
        table = open_review_table(path, options)
        if table.columns:
            is_one_review = table.notes.format == "txt" and not options.lines
            yield from table_reviews(table, options, iter([name]) if name and is_one_review else numbers)
        else:
            logger.warning("%s is empty", table.source)


def table_reviews(table: Table, options: ReadOptions, spare_ids: Iterator[object]) -> Iterator[Review]:
    """One review for each row. Every row takes a spare id, which stands in if it has none of its own.

    The rows that `options.where` leaves out take one too, so that the others keep their numbers.
    """
    reviews = _every_review(table, options, spare_ids)
    return matching(reviews, table, options) if options.where else reviews


def _every_review(table: Table, options: ReadOptions, spare_ids: Iterator[object]) -> Iterator[Review]:
    columns = review_columns(table, options)
    body_column = columns.texts[0] if len(columns.texts) == 1 else None
    read, known = columns.read, set(table.columns)
    for (place, record), spare_id in zip(table.records, spare_ids, strict=False):
        if not known.issuperset(record):
            add_late_columns(columns, table, record, options)
            read, known = columns.read, set(table.columns)
        where = f"{table.source}:{place}"
        _check_texts(record, columns, where)
        for column in read:
            if isinstance(cell := record.get(column), str) and (repaired := ungarbled(cell)) != cell:
                record[column] = repaired
                table.notes.remark("repaired the letters of", "garbled cell", place)
        is_only_body = read == [body_column]
        text, pieces = (record.get(columns.texts[0]), []) if is_only_body else join_cells(record, columns, where)
        own_id = record.get(columns.id) if columns.id else None
        has_own_id = not is_blank(own_id)
        yield Review(
            own_id if has_own_id else spare_id, text, record, table.source, place, has_own_id, body_column, pieces
        )


def _check_texts(record: dict[str, Any], columns: ReviewColumns, place: str) -> None:
    for column in (*columns.titles, *columns.texts):
        if isinstance(record.get(column), dict | list):
            raise InputError(f'{place}: "{column}" holds a list or an object', "make it a string")
    # Exports leave out empty fields, so a missing one is an empty text, unless the text is under another name.
    is_missing = columns.texts and record.keys().isdisjoint(columns.read)
    if is_missing and (others := [column for column in record if name_key(column) in TEXT.names]):
        cause = f'{place}: no "{columns.texts[0]}" field (found {quoted(others)})'
        raise InputError(cause, "give it the same name in every row")
