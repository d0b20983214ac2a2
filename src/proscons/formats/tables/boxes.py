"""Reviews with their authors' pros and cons: from table columns, sections of the text, or paired CoNLL-U files."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from proscons.errors import Advice, InputError, parameter
from proscons.formats.corpora.conllu import ConlluWord, conllu_documents
from proscons.formats.streams import display_name, read_lines
from proscons.formats.tables.columns import CONS, ID, LABEL, PROS, TEXT, quoted
from proscons.formats.tables.joining import box_items
from proscons.formats.tables.notes import ReviewColumns
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import input_files, input_format, open_table
from proscons.formats.tables.table import Table
from proscons.formats.tables.values import has_no_value
from proscons.text.boxes import cut_out_boxes
from proscons.text.labels import CON, PRO

logger = logging.getLogger(__name__)

_BOX_DOCUMENT = re.compile(r"(pros|cons)[-_](.+)", re.IGNORECASE)


class Passage(NamedTuple):
    """A stretch of text or, where CoNLL-U gives its words, one sentence."""

    text: str
    words: Sequence[ConlluWord] = ()


@dataclass
class BoxedReview:
    id: Any
    body: list[Passage] = field(default_factory=list)
    boxes: dict[str, list[Passage]] = field(default_factory=lambda: {PRO: [], CON: []})
    # As the file states it.
    language: str | None = None


@dataclass(frozen=True)
class BoxOptions:
    reading: ReadOptions = ReadOptions()  # noqa: RUF009 (it is frozen)
    pros_column: str | None = None
    cons_column: str | None = None
    # Boxes alone are enough to train on, but leave nothing to label.
    needs_text: bool = True

    def columns(self, columns: Sequence[str], source: str) -> dict[str, str]:
        found = {PRO: PROS.find(columns, self.pros_column, source), CON: CONS.find(columns, self.cons_column, source)}
        return {side: column for side, column in found.items() if column is not None}


def holds_reviews(paths: Sequence[Path], options: BoxOptions) -> bool:
    """Whether the input is reviews, with boxes to look for, rather than labelled sentences."""
    path, _ = next(input_files(paths))
    if options.pros_column or options.cons_column or input_format(path, options.reading) == "conllu":
        return True
    if not path.is_file():
        return False  # A pipe can be read only once.
    table = open_table(path, options.reading)
    if len(options.columns(table.columns, table.source)) == 2:
        return True
    return bool(table.columns) and LABEL.find(table.columns, None, table.source) is None


def read_boxed_reviews(paths: Sequence[Path], options: BoxOptions) -> list[BoxedReview]:
    """Rows without an id are numbered from 1, across the files."""
    numbers = count(1)
    reviews: list[BoxedReview] = []
    paired: dict[str, BoxedReview] = {}
    for path, _ in input_files(paths):
        if input_format(path, options.reading) == "conllu":
            _add_conllu(paired, path, options.reading.encoding)
        elif (table := open_table(path, options.reading)).columns:
            reviews += _table_reviews(table, options, numbers)
    return reviews + list(paired.values())


def boxed_reviews(rows: Iterable[Mapping[str, Any] | str], options: BoxOptions) -> list[BoxedReview]:
    """Rows that are already in memory, read as a file's are. A string is a text with the boxes inside it."""
    if hasattr(rows, "columns"):
        rows = rows.to_dicts() if hasattr(rows, "to_dicts") else rows.to_dict("records")  # type: ignore[attr-defined]
    elif isinstance(rows, Mapping):
        raise InputError("expected a list of reviews, not one mapping; for one review, pass [review]")
    records = [dict(row) if isinstance(row, Mapping) else {"text": row} for row in rows]
    columns = list(dict.fromkeys(column for record in records for column in record))
    return list(_table_reviews(Table("reviews", columns, enumerate(records, 1)), options, count(1))) if records else []


def _table_reviews(table: Table, options: BoxOptions, numbers: Iterator[int]) -> Iterator[BoxedReview]:
    records = list(table.records)
    # Exports leave out empty fields, so a box may first appear far down.
    columns = list(dict.fromkeys([*table.columns, *(column for _, record in records for column in record)]))
    boxes = options.columns(columns, table.source)
    find_text = TEXT.require if options.needs_text or not boxes else TEXT.find
    names: Sequence[str | None] = [*options.reading.text_columns] or [None]
    found = [find_text(columns, name, table.source) for name in names]
    texts = [column for column in found if column is not None]
    identifier = ID.find(columns, options.reading.id_column, table.source)
    for role, is_missing in ((TEXT, not texts), (PROS, list(boxes) == [CON]), (CONS, list(boxes) == [PRO])):
        if is_missing:
            cause = f"{table.source}: no {role.noun} column among {quoted(columns)}"
            logger.warning(Advice(cause, f"name it with {parameter(role.parameter)}"))
    pros, cons = ([boxes[side]] if side in boxes else [] for side in (PRO, CON))
    table.notes.chosen = ReviewColumns(texts=texts, pros=pros, cons=cons, id=identifier)
    for (place, record), number in zip(records, numbers, strict=False):
        where = f"{table.source}:{place}"
        own_id = _cell(record, identifier)
        review = BoxedReview(number if own_id is None else own_id)
        parts = []
        for text in texts:
            body = _cell(record, text)
            if isinstance(body, dict | list):
                raise InputError(f'{where}: "{text}" holds a list or an object', "make it a string")
            parts += [] if body is None else [str(body)]
        items = {side: box_items(_cell(record, column), f'{where}: "{column}"') for side, column in boxes.items()}
        if parts and not any(items.values()):
            parts, items = cut_out_boxes("\n\n".join(parts))
        review.body = [Passage(part) for part in parts]
        review.boxes |= {side: [Passage(item) for item in own] for side, own in items.items()}
        yield review


def _cell(record: Mapping[str, Any], column: str | None) -> Any:
    """None if it is blank, also by a data frame's or a spreadsheet's standards."""
    value = record.get(column) if column else None
    if hasattr(value, "tolist"):
        value = value.tolist()  # type: ignore[union-attr]
    is_missing = not isinstance(value, str | list) and str(value) in ("nan", "<NA>", "NaT")
    return None if is_missing or has_no_value(value) else value


def _add_conllu(reviews: dict[str, BoxedReview], path: Path, encoding: str | None) -> None:
    """The documents `pros-7` and `cons-7` are the boxes of the document `7`. A file's name can stand for its id."""
    for document in conllu_documents(read_lines(path, encoding), display_name(path)):
        comments = document[0].comments
        name = comments.get("newdoc id") or path.name.partition(".")[0]
        box = _BOX_DOCUMENT.fullmatch(name)
        identifier = box[2] if box else name
        review = reviews.setdefault(identifier, BoxedReview(identifier))
        review.language = review.language or comments.get("language")
        passages = review.boxes[PRO if box[1].lower() == "pros" else CON] if box else review.body
        passages += [Passage(sentence.text, sentence.words) for sentence in document]
