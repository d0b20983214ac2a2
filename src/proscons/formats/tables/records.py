"""One reader for each format. Each gives the file's rows as records."""

import io
import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import orjson

from proscons.errors import InputError
from proscons.formats.corpora.conllu import conllu_documents
from proscons.formats.streams import (
    MAX_ROW_CHARACTERS,
    MAX_WHOLE_FILE_BYTES,
    display_name,
    read_bytes,
    read_lines,
    read_text,
)
from proscons.formats.tables.columns import quoted
from proscons.formats.tables.delimited import delimited_rows
from proscons.formats.tables.grids import Record, grid_records, is_blank
from proscons.formats.tables.json_shapes import json_rows
from proscons.formats.tables.notes import Notes
from proscons.formats.tables.sheets import choose_sheet, sheet_rows
from proscons.formats.tables.workbooks import check_workbook_size, may_have_merged_cells

_MAX_CELLS = 50_000_000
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
    # If given, this is told what was read and what was left out.
    notes: Notes | None = field(default=None, compare=False, repr=False)

    @property
    def text_columns(self) -> list[str]:
        return [self.text_column] if isinstance(self.text_column, str) else list(self.text_column or ())


# The last argument holds headings to recognise the header by.
Reader = Callable[[Path, ReadOptions, Collection[str]], Iterator[Record]]


def _text(path: Path, options: ReadOptions, names: Collection[str]) -> Iterator[Record]:
    if not options.lines:
        yield 1, {"text": read_text(path, options.encoding, MAX_ROW_CHARACTERS)}
        return
    for number, line in enumerate(read_lines(path, options.encoding), 1):
        if line.strip():
            yield number, {"text": line.rstrip("\r\n")}


def _delimited(path: Path, options: ReadOptions, names: Collection[str]) -> Iterator[Record]:
    source = display_name(path)
    return grid_records(delimited_rows(read_lines(path, options.encoding), names, source), names, source)


def _parse_json(text: str, source: str, first_line: int) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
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


def _json_lines(path: Path, options: ReadOptions, names: Collection[str]) -> Iterator[Record]:
    source = display_name(path)
    for at, line in enumerate(read_lines(path, options.encoding), 1):
        if at == 1 and _JSON_LIST.match(line):
            raise InputError(f"{source}: one JSON list, not an object on each line; name the file .json")
        try:
            yield from _json_records([(at, _parse_json(line.rstrip(), source, at))] if line.strip() else [], source)
        except InputError as error:
            if options.on_broken is None:
                raise
            options.on_broken(str(error))


def _json(path: Path, options: ReadOptions, names: Collection[str]) -> Iterator[Record]:
    source = display_name(path)
    text = read_text(path, options.encoding)
    first, _, rest = text.strip().partition("\n")
    if not first or (first.rstrip().endswith("}") and first.startswith("{") and rest.lstrip().startswith("{")):
        # JSON Lines often goes by the name .json.
        lines = enumerate(text.split("\n"), 1)
        return _json_records(((at, _parse_json(line, source, at)) for at, line in lines if line.strip()), source)
    return _json_records(enumerate(json_rows(_parse_json(text, source, 1), names, source), 1), source)


def _spreadsheet(path: Path, options: ReadOptions, names: Collection[str]) -> Iterator[Record]:
    from python_calamine import CalamineError, CalamineWorkbook

    content = read_bytes(path)
    check_workbook_size(str(path), content, MAX_WHOLE_FILE_BYTES, _MAX_CELLS)
    has_merged_cells = may_have_merged_cells(content)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        wanted = [name for name in workbook.sheet_names if (options.sheet or name).casefold() == name.casefold()]
        if options.sheet and not wanted:
            raise InputError(
                f'{path}: no sheet "{options.sheet}" among {quoted(workbook.sheet_names)}', "check {sheet}"
            )
        loaded = (workbook.get_sheet_by_name(name, load_merged_cells=has_merged_cells) for name in wanted)
        sheets = [sheet for sheet in loaded if sheet.start is not None]
    except CalamineError as error:
        raise InputError(f"{path}: not a readable workbook ({error}); save it again as xlsx") from None
    if sheets:
        rows = sheet_rows(choose_sheet(sheets, names, str(path)), names, has_merged_cells)
        yield from grid_records(rows, names, str(path))


def _parquet(path: Path, options: ReadOptions, names: Collection[str]) -> Iterator[Record]:
    import pyarrow
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(path if path.suffix.lower() == ".parquet" else io.BytesIO(read_bytes(path)))
        yield 0, dict.fromkeys(file.schema_arrow.names)
        rows = (row for batch in file.iter_batches(batch_size=2048) for row in batch.to_pylist())
        yield from ((at, row) for at, row in enumerate(rows, 1) if not all(map(is_blank, row.values())))
    except (pyarrow.ArrowException, OSError, UnicodeError, OverflowError) as error:
        raise InputError(f"{path}: not a readable parquet file ({error}); export it again") from None


def _conllu(path: Path, options: ReadOptions, names: Collection[str]) -> Iterator[Record]:
    for document in conllu_documents(read_lines(path, options.encoding), display_name(path)):
        comments = document[0].comments
        about: dict[str, str] = {key: comments[key] for key in ("language", "rating") if key in comments}
        text = "\n".join(sentence.text for sentence in document)
        yield document[0].line, {"id": comments.get("newdoc id"), **about, "text": text}


READERS: dict[str, Reader] = {
    "txt": _text,
    "csv": _delimited,
    "tsv": _delimited,
    "json": _json,
    "jsonl": _json_lines,
    "ndjson": _json_lines,
    "xlsx": _spreadsheet,
    "xlsm": _spreadsheet,
    "xls": _spreadsheet,
    "ods": _spreadsheet,
    "parquet": _parquet,
    "conllu": _conllu,
}
