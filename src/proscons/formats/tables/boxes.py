"""Reviews with their authors' pros and cons: from table columns, sections of the text, or paired CoNLL-U files."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from proscons.errors import Advice, InputError, parameter
from proscons.formats.corpora.conllu import ConlluWord, conllu_documents
from proscons.formats.frames import as_frame, plain_cell
from proscons.formats.streams import display_name, read_lines
from proscons.formats.tables.columns import CONS, LABEL, PROS, TEXT, quoted
from proscons.formats.tables.held import HeldTable
from proscons.formats.tables.joining import box_items
from proscons.formats.tables.notes import ReviewColumns
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import (
    COLUMN_SAMPLE_ROWS,
    Review,
    input_files,
    input_format,
    open_review_table,
    open_table,
    table_reviews,
)
from proscons.formats.tables.table import Table
from proscons.formats.tables.values import has_no_value
from proscons.text.boxes import cut_out_boxes
from proscons.text.labels import CON, PRO

logger = logging.getLogger(__name__)

_BOX_DOCUMENT = re.compile(r"(pros|cons)[-_](.+)", re.IGNORECASE)


class Excerpt(NamedTuple):
    """A stretch of text or, where CoNLL-U gives its words, one sentence."""

    text: str
    words: Sequence[ConlluWord] = ()


@dataclass
class BoxedReview:
    id: Any
    body: list[Excerpt] = field(default_factory=list)
    boxes: dict[str, list[Excerpt]] = field(default_factory=lambda: {PRO: [], CON: []})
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
    for path, _ in input_files(paths, options.reading.notes):
        if input_format(path, options.reading) == "conllu":
            _add_conllu(paired, path, options.reading.encoding)
        elif (table := open_review_table(path, options.reading)).columns:
            reviews += _table_reviews(table, options, numbers)
    return reviews + list(paired.values())


def boxed_reviews(rows: Iterable[Mapping[str, Any] | str], options: BoxOptions) -> list[BoxedReview]:
    """Rows that are already in memory, read as a file's are. A string is a text with the boxes inside it."""
    if isinstance(rows, Mapping):
        raise InputError("expected a list of reviews, not one mapping; for one review, pass [review]")
    if frame := as_frame(rows):
        rows = HeldTable("reviews", frame.columns).rows()
    given = (row if isinstance(row, Mapping) else {"text": row} for row in rows)
    records = [{column: _plain(cell) for column, cell in row.items()} for row in given]
    table = Table("reviews", [], enumerate(records, 1), records[:COLUMN_SAMPLE_ROWS])
    return list(_table_reviews(table, options, count(1))) if records else []


def _plain(cell: Any) -> Any:
    """None for the blanks of data frames."""
    return None if not isinstance(cell, str) and str(cell) in ("<NA>", "NaT") else plain_cell(cell)


def _table_reviews(table: Table, options: BoxOptions, numbers: Iterator[int]) -> Iterator[BoxedReview]:
    """The rows are read as for extraction, so that a model learns from what it will be shown."""
    records = list(table.records)
    # Exports leave out empty fields, so a box may first appear far down.
    columns = list(dict.fromkeys([*table.columns, *(column for _, record in records for column in record)]))
    named = {PRO: options.pros_column, CON: options.cons_column}
    if options.reading.text_columns:
        # Extraction would then read no other column, but here the boxes are needed.
        named |= options.columns(columns, table.source)
    reading = replace(options.reading, pros_column=named[PRO], cons_column=named[CON])
    reviews = list(table_reviews(replace(table, columns=columns, records=iter(records)), reading, numbers))
    chosen = table.notes.chosen
    if options.needs_text and not (chosen.titles or chosen.texts):
        TEXT.require(columns, None, table.source)
    for role, own, needed in (
        (TEXT, chosen.texts, True),
        (PROS, chosen.pros, chosen.cons),
        (CONS, chosen.cons, chosen.pros),
    ):
        if needed and not own:
            cause = f"{table.source}: no {role.noun} column among {quoted(columns)}"
            logger.warning(Advice(cause, f"name it with {parameter(role.parameter)}"))
    return (_boxed(review, chosen) for review in reviews)


def _boxed(review: Review, chosen: ReviewColumns) -> BoxedReview:
    cells = review.fields
    # Joining leaves out a title that only repeats the start of the text.
    titles = [str(cells[piece.column]) for piece in review.pieces if piece.column in chosen.titles]
    parts = [str(cells[column]) for column in chosen.texts if not has_no_value(cells.get(column))]
    items: dict[str, list[str]] = {PRO: [], CON: []}
    for side, columns in ((PRO, chosen.pros), (CON, chosen.cons)):
        for column in columns:
            if not has_no_value(cells.get(column)):
                items[side] += box_items(cells[column], f'{review.source}:{review.place}: "{column}"')
    if parts and not any(items.values()):
        parts, items = cut_out_boxes("\n\n".join(parts))
    boxes = {side: [Excerpt(item) for item in own] for side, own in items.items()}
    return BoxedReview(review.id, [Excerpt(part) for part in (*titles, *parts)], boxes)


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
        passages += [Excerpt(sentence.text, sentence.words) for sentence in document]
