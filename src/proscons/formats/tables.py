"""Any input file as a table, and tables as reviews."""

import logging
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

from proscons.errors import InputError
from proscons.formats.columns import ID, TEXT, name_key, quoted
from proscons.formats.grids import Record, is_blank, named_header
from proscons.formats.records import READERS, ReadOptions
from proscons.formats.streams import STDIN, display_name, format_suffix, head, read_lines

logger = logging.getLogger(__name__)

_COLUMN_SAMPLE_ROWS = 200


@dataclass(frozen=True)
class Table:
    source: str
    columns: list[str]
    records: Iterator[Record]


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
    name = options.format or format_suffix(path)
    if options.format is not None and name not in READERS:
        raise InputError(f'unknown input format "{name}"; choose one of {", ".join(READERS)}')
    if name == "txt" and options.format is None and path.is_file():
        # Excel saves tab-separated tables as .txt.
        headings = next(read_lines(path, options.encoding), "").split("\t")
        return "txt" if named_header([headings], _text_names(options), 2) is None else "tsv"
    return name if name in READERS else "txt"


def _text_names(options: ReadOptions) -> Collection[str]:
    return TEXT.names if options.text_column is None else {name_key(options.text_column)}


def open_table(path: Path, options: ReadOptions) -> Table:
    """The file's columns, and its rows as a stream."""
    records = READERS[input_format(path, options)](path, options, _text_names(options))
    sample = head(records, _COLUMN_SAMPLE_ROWS)
    columns = list(dict.fromkeys(column for _, record in sample for column in record))
    # Place 0 is a header, which only names the columns.
    return Table(display_name(path), columns, chain((row for row in sample if row[0]), records))


def text_column(table: Table, options: ReadOptions) -> str:
    return TEXT.require(table.columns, options.text_column, table.source)


def input_files(paths: Iterable[Path]) -> Iterator[tuple[Path, str | None]]:
    """Each file to read and, if it was found in a folder, its name there."""
    for path in paths:
        if path == STDIN or not path.is_dir():
            yield path, None
            continue
        names = sorted(file.relative_to(path) for file in path.rglob("*") if file.is_file())
        # Hidden files and Excel's lock files are not the user's.
        names = [name for name in names if not any(part.startswith((".", "~$")) for part in name.parts)]
        readable = [name for name in names if format_suffix(name) in (*READERS, "", "md", "text")]
        if not readable:
            raise InputError(f"{path}: the folder holds no {', '.join(READERS)} file; check the path")
        yield from ((path / name, name.as_posix()) for name in readable)


def read_reviews(paths: Sequence[Path], options: ReadOptions) -> Iterator[Review]:
    """One review for each row of each file. Rows without an id are numbered from 1, across the files."""
    numbers = count(1)
    for path, name in input_files(paths):
        table = open_table(path, options)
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
