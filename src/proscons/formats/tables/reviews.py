"""Any input file as a table, and tables as reviews."""

import csv
import logging
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

from proscons.errors import InputError
from proscons.formats.streams import STDIN, display_name, format_suffix, head, read_lines, visible_files
from proscons.formats.tables.columns import ID, TEXT, name_key, quoted
from proscons.formats.tables.grids import Record, is_blank, is_number_or_date, named_header
from proscons.formats.tables.records import READERS, ReadOptions

logger = logging.getLogger(__name__)

_COLUMN_SAMPLE_ROWS = 200
_NESTED_LEVELS = 4
# In a survey these hold the reviews. Beside other prose, they may as well hold the shop's reply.
_REPLY_NAMES = ("answer", "response", "svar")


@dataclass(frozen=True)
class Table:
    source: str
    columns: list[str]
    records: Iterator[Record]
    # The first rows, which `records` gives too.
    sample: Sequence[dict[str, Any]] = ()


class Review(NamedTuple):
    id: Any
    text: object
    fields: dict[str, Any]
    source: str
    place: int
    # Whether `id` is one of the fields, rather than a row number or a file name.
    has_own_id: bool


def input_format(path: Path, options: ReadOptions) -> str:
    """The key of the file's reader. Whatever has an unknown extension is read as plain text."""
    name = (options.format or format_suffix(path)).lower()
    if options.format is not None and name not in READERS:
        raise InputError(f'unknown input format "{name}"; choose one of {", ".join(READERS)}')
    if name in READERS and name != "txt":
        return name
    if options.format is None and path.is_file() and _is_header(next(read_lines(path, options.encoding), ""), options):
        return "csv"
    return "txt"


def _is_header(line: str, options: ReadOptions) -> bool:
    """Tables are often saved as .txt. In prose, a space follows a comma or semicolon."""
    separators = ["\t", *(mark for mark in ",;" if f"{mark} " not in line)]
    rows = (next(csv.reader([line[:10_000]], delimiter=mark), []) for mark in separators)
    return any(named_header([row], _text_names(options), 2) is not None for row in rows)


def _text_names(options: ReadOptions) -> Collection[str]:
    return TEXT.names if options.text_column is None else {name_key(options.text_column)}


def open_table(path: Path, options: ReadOptions) -> Table:
    """The file's columns, and its rows as a stream."""
    return _table(display_name(path), READERS[input_format(path, options)](path, options, _text_names(options)))


def _table(source: str, records: Iterator[Record]) -> Table:
    sample = head(records, _COLUMN_SAMPLE_ROWS)
    columns = list(dict.fromkeys(column for _, record in sample for column in record))
    # Place 0 is a header, which only names the columns.
    rows = [row for row in sample if row[0]]
    return Table(source, columns, chain(rows, records), [record for _, record in rows])


def text_column(table: Table, options: ReadOptions) -> str:
    """Short of the surest names, the cells must fit too: "review" may hold the stars, and "comments" a count."""
    if options.text_column is not None:
        return TEXT.require(table.columns, options.text_column, table.source)
    cells = {name: [row[name] for row in table.sample if not is_blank(row.get(name))] for name in table.columns}
    prose = {name for name, own in cells.items() if 3 * sum(map(_has_words, own)) > len(own)}

    def is_doubtful(name: str) -> bool:
        if name_key(name) in TEXT.tiers[0].split() or not prose - {name}:
            return False
        if name_key(name) in _REPLY_NAMES:
            return any(len(set(map(str, cells[other]))) > len(cells[other]) / 2 for other in prose - {name})
        return bool(cells[name]) and all(map(is_number_or_date, cells[name]))

    named = [name for name in table.columns if name_key(name) in TEXT.names]
    if found := TEXT.find([name for name in named if not is_doubtful(name)], None, table.source):
        return found
    if named:
        choices = quoted([name for name in table.columns if name in prose or name in named])
        raise InputError(f"{table.source}: {choices} could each be the text; pass {TEXT.option} with one")
    return TEXT.require(table.columns, None, table.source)


def _has_words(cell: object) -> bool:
    return isinstance(cell, str) and " " in cell.strip() and not is_number_or_date(cell)


def _with_nested_text(table: Table, options: ReadOptions) -> Table:
    """If the text can only be inside an object, the objects' fields become columns, as "attributes.body"."""
    nested = {name for row in table.sample for name, value in row.items() if isinstance(value, dict)}
    if not nested or any(name_key(name) in _text_names(options) for name in table.columns if name not in nested):
        return table
    return _table(table.source, ((place, dict(_flattened(record))) for place, record in table.records))


def _flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict) and prefix.count(".") < _NESTED_LEVELS:
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def input_files(paths: Iterable[Path]) -> Iterator[tuple[Path, str | None]]:
    """Each file to read and, if it was found in a folder, its name there."""
    for path in paths:
        if path == STDIN or not path.is_dir():
            yield path, None
            continue
        names = [file.relative_to(path) for file in visible_files(path)]
        readable = [name for name in names if format_suffix(name) in (*READERS, "", "md", "text")]
        if not readable:
            raise InputError(f"{path}: the folder holds no {', '.join(READERS)} file; check the path")
        yield from ((path / name, name.as_posix()) for name in readable)


def read_reviews(paths: Sequence[Path], options: ReadOptions) -> Iterator[Review]:
    """One review for each row of each file. Rows without an id are numbered from 1, across the files."""
    numbers = count(1)
    for path, name in input_files(paths):
        table = _with_nested_text(open_table(path, options), options)
        if not table.columns:
            logger.warning("%s is empty", table.source)
            continue
        text = text_column(table, options)
        identifier = ID.find(table.columns, options.id_column, table.source)
        is_one_review = input_format(path, options) == "txt" and not options.lines
        for (place, record), number in zip(table.records, numbers, strict=False):
            if text not in record:
                _check_not_renamed(record, text, f"{table.source}:{place}")
            value = record.get(text)
            if isinstance(value, dict | list):
                raise InputError(f'{table.source}:{place}: "{text}" holds a list or an object; make it a string')
            own_id = record.get(identifier) if identifier else None
            has_own_id = not is_blank(own_id)
            review_id = own_id if has_own_id else name if name and is_one_review else number
            yield Review(review_id, value, record, table.source, place, has_own_id)


def _check_not_renamed(record: dict[str, Any], text: str, place: str) -> None:
    """Exports leave out empty fields, so a missing one is an empty text, unless the text is under another name."""
    others = [column for column in record if name_key(column) in TEXT.names]
    if others:
        raise InputError(f'{place}: no "{text}" field (found {quoted(others)}); give it the same name in every row')
