"""One reader for each format. Each gives the file's rows as records."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from proscons.errors import InputError
from proscons.formats.corpora.conllu import conllu_documents
from proscons.formats.streams import (
    MAX_ROW_CHARACTERS,
    MAX_WHOLE_FILE_BYTES,
    head,
    open_binary,
    read_bytes,
    read_lines,
    read_text,
)
from proscons.formats.tables.dates import DateOrder
from proscons.formats.tables.delimited import delimited_rows
from proscons.formats.tables.grids import Record, grid_records
from proscons.formats.tables.json_shapes import json_rows
from proscons.formats.tables.markup import markup_rows
from proscons.formats.tables.notes import FileNotes, Notes
from proscons.formats.tables.pasted import Gap, parted
from proscons.formats.tables.workbooks import check_workbook_size

_LINES_TO_TELL_MARKUP = 20
_MAX_CELLS = 50_000_000
# What an xls or xlsx file opens with.
_WORKBOOK_STARTS = (b"\xd0\xcf\x11\xe0", b"PK\x03\x04")
_JSON_LIST = re.compile(r"\s*\[\s*(?:\{|$)")


@dataclass(frozen=True)
class ReadOptions:
    """What the user said about the input."""

    # One name or several. If given, no title or box is looked for beside them.
    text_column: str | Sequence[str] | None = None
    id_column: str | None = None
    lines: bool = False
    format: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    # If given, a JSON line that cannot be read is named to this and passed over.
    on_broken: Callable[[str], None] | None = None
    pros_column: str | None = None
    cons_column: str | None = None
    # Conditions that a row must meet, such as "rating<=2".
    where: Sequence[str] = ()
    rating_column: str | None = None
    date_column: str | None = None
    date_order: DateOrder | None = None
    # With `lines`, what stands between two reviews.
    gap: Gap = "line"
    # If given, this is told what was read and what was left out.
    notes: Notes | None = field(default=None, compare=False, repr=False)

    @property
    def text_columns(self) -> list[str]:
        return [self.text_column] if isinstance(self.text_column, str) else list(self.text_column or ())


class InputFile(NamedTuple):
    """A file to read."""

    path: Path
    options: ReadOptions
    # Headings to recognise the header by.
    names: Collection[str]
    notes: FileNotes

    @property
    def name(self) -> str:
        return self.notes.source

    def lines(self) -> Iterator[str]:
        return read_lines(self.path, self.options.encoding, self._note_damage)

    def text(self, limit: int = MAX_WHOLE_FILE_BYTES) -> str:
        return read_text(self.path, self.options.encoding, limit, self._note_damage)

    def _note_damage(self, line: int) -> None:
        self.notes.remark("replaced the invalid bytes in", "line", line)


def _text(source: InputFile) -> Iterator[Record]:
    if not source.options.lines:
        text = source.text(MAX_ROW_CHARACTERS)
        source.notes.has_joined_lines = len(text.strip().splitlines()) > 1
        yield 1, {"text": text}
        return
    for number, text in parted(source.lines(), source.options.gap):
        yield number, {"text": text}


def _delimited(source: InputFile) -> Iterator[Record]:
    return grid_records(delimited_rows(source.lines(), source.names, source.notes), source.names, source.notes)


def _parse_json(text: str, source: str, first_line: int) -> Any:
    try:
        # Unlike orjson, this keeps an id of twenty digits whole.
        return msgspec.json.decode(text)
    except (ValueError, RecursionError, msgspec.DecodeError):
        pass
    # Python's own writer emits NaN and lone surrogates, which only its own reader takes.
    try:
        return json.loads(text, parse_constant=lambda _: None, strict=False)
    except json.JSONDecodeError as error:
        place = f"{source}:{first_line + error.lineno - 1}"
        raise InputError(f"{place}: not valid JSON ({error.msg}, column {error.colno}); mend the line") from None
    except (RecursionError, ValueError):
        raise InputError(f"{source}:{first_line}: JSON nested too deeply, or an overlong number; flatten it") from None


def _json_records(values: Iterable[tuple[int, Any]], source: str) -> Iterator[Record]:
    for place, value in values:
        if isinstance(value, list):
            raise InputError(f'{source}:{place}: a list where a review should be; write it as {{"text": ...}}')
        if not isinstance(value, dict):
            yield place, {"text": value}
        elif value:
            yield place, value


def _json_lines(source: InputFile) -> Iterator[Record]:
    name = source.name
    for at, line in enumerate(source.lines(), 1):
        if at == 1 and _JSON_LIST.match(line):
            raise InputError(f"{name}: one JSON list, not an object on each line", "name the file .json")
        try:
            yield from _json_records([(at, _parse_json(line.rstrip(), name, at))] if line.strip() else [], name)
        except InputError as error:
            if source.options.on_broken is None:
                raise
            source.options.on_broken(str(error))


def _json(source: InputFile) -> Iterator[Record]:
    name, text = source.name, source.text()
    first, _, rest = text.strip().partition("\n")
    if not first or (first.rstrip().endswith("}") and first.startswith("{") and rest.lstrip().startswith("{")):
        # JSON Lines often goes by the name .json.
        lines = enumerate(text.split("\n"), 1)
        return _json_records(((at, _parse_json(line, name, at)) for at, line in lines if line.strip()), name)
    return _json_records(enumerate(json_rows(_parse_json(text, name, 1), source.names, source.notes), 1), name)


def _workbook(source: InputFile) -> Iterator[Record]:
    from proscons.formats.tables.sheets import workbook_rows

    content = read_bytes(source.path)
    check_workbook_size(source.name, content, MAX_WHOLE_FILE_BYTES, _MAX_CELLS)
    rows = workbook_rows(content, source.options.sheet, source.names, source.notes)
    return grid_records(rows, source.names, source.notes)


def _xls(source: InputFile) -> Iterator[Record]:
    """Web shops give this name to HTML and to text with tabs, since Excel opens those too."""
    if not source.path.is_file():
        return _workbook(source)  # A pipe can be read only once.
    with open_binary(source.path) as stream:
        if stream.read(4) in _WORKBOOK_STARTS:
            return _workbook(source)
    lines = source.lines()
    start = head(lines, _LINES_TO_TELL_MARKUP)
    is_markup = "".join(start).lstrip().startswith("<")
    lines = chain(start, lines)
    rows = markup_rows(lines) if is_markup else delimited_rows(lines, source.names, source.notes)
    return grid_records(rows, source.names, source.notes)


def _parquet(source: InputFile) -> Iterator[Record]:
    from proscons.formats.tables.parquet import parquet_records

    return parquet_records(source.path)


def _conllu(source: InputFile) -> Iterator[Record]:
    for document in conllu_documents(source.lines(), source.name):
        comments = document[0].comments
        about: dict[str, str] = {key: comments[key] for key in ("language", "rating") if key in comments}
        text = "\n".join(sentence.text for sentence in document)
        yield document[0].line, {"id": comments.get("newdoc id"), **about, "text": text}


READERS: dict[str, Callable[[InputFile], Iterator[Record]]] = {
    "txt": _text,
    "csv": _delimited,
    "tsv": _delimited,
    "json": _json,
    "jsonl": _json_lines,
    "ndjson": _json_lines,
    "xlsx": _workbook,
    "xlsm": _workbook,
    "xls": _xls,
    "ods": _workbook,
    "parquet": _parquet,
    "conllu": _conllu,
}
