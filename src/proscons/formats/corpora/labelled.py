"""Labelled sentences: any table with a text and a label, and the research sets as they are distributed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from proscons.errors import InputError
from proscons.formats.corpora.conllu import conllu_documents
from proscons.formats.streams import display_name, format_suffix, read_lines
from proscons.formats.tables.categories import Categories
from proscons.formats.tables.choosing import text_column
from proscons.formats.tables.columns import LABEL, REVIEW
from proscons.formats.tables.grids import Record
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import input_files, input_format, open_table
from proscons.formats.tables.table import Table
from proscons.formats.tables.values import has_no_value, is_blank
from proscons.text.labels import CON, MIXED, NEUTRAL, PRO, standard_label
from proscons.text.tokens import fingerprint

# The Sentence Polarity set has a file for each label.
_LABEL_SUFFIXES = ("pos", "neg")


class Example(NamedTuple):
    text: str
    label: str
    # Sentences of one review must stay on one side of a split.
    review: str | None
    fields: dict[str, Any]

    @property
    def group(self) -> str:
        """Its review, or else what its copies share."""
        return self.review or fingerprint(self.text)


def read_examples(
    paths: Sequence[Path], options: ReadOptions, label_column: str | None = None, group_column: str | None = None
) -> list[Example]:
    examples = [row for path in _files(paths) for row in _table_examples(path, options, label_column, group_column)]
    if not examples:
        raise InputError(f"{', '.join(map(str, paths))}: no labelled sentences; give rows with a text and a label")
    # A user's own label, typed as "Spam" and "spam", is one label.
    spellings = Categories()
    keys = [spellings.add(example.label) for example in examples]
    names = {key: str(spellings.name(key) or "") for key in set(keys)}
    return [example._replace(label=names[key]) for example, key in zip(examples, keys, strict=True)]


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        own = sorted(file for file in path.glob("[!.]*") if format_suffix(file) in _LABEL_SUFFIXES)
        yield from own or (file for file, _ in input_files([path]))


def _labelled_table(path: Path, options: ReadOptions) -> Table:
    if options.format is None and format_suffix(path) in _LABEL_SUFFIXES:
        lines = open_table(path, replace(options, lines=True)).records
        records = [(place, record | {"label": format_suffix(path)}) for place, record in lines]
    elif input_format(path, options) == "conllu":
        records = list(_conllu_records(path, options))
    else:
        return open_table(path, options)
    return Table(display_name(path), list(dict.fromkeys(key for _, row in records for key in row)), iter(records))


def _conllu_records(path: Path, options: ReadOptions) -> Iterator[Record]:
    """A row for each sentence, with its comments for columns. NoReC gives the rating once, for the whole review."""
    for document in conllu_documents(read_lines(path, options.encoding), display_name(path)):
        first = document[0].comments
        about: dict[str, str] = {key: first[key] for key in ("language", "rating") if key in first}
        if name := first.get("newdoc id"):
            # The thesis's boxes are documents named pros-<review> and cons-<review>.
            box, _, review = name.partition("-")
            about |= {"review_id": review, "label": box} if box in ("pros", "cons") else {"review_id": name}
        for sentence in document:
            yield sentence.line, about | sentence.comments | {"text": sentence.text}


def _table_examples(
    path: Path, options: ReadOptions, label_column: str | None, group_column: str | None
) -> Iterator[Example]:
    table = _labelled_table(path, options)
    if not table.columns:
        return
    text = text_column(table, options)
    label = LABEL.require(table.columns, label_column, table.source)
    review = REVIEW.find(table.columns, group_column, table.source)
    for place, record in table.records:
        for column, is_empty in ((text, is_blank), (label, has_no_value)):
            if is_empty(record.get(column)) or record[column] == []:
                raise InputError(f'{table.source}:{place}: "{column}" is empty; fill it in or remove the row')
        yield Example(str(record[text]), _label(record[label]), _review(record, review), record)


def _label(cell: object) -> str:
    if not isinstance(cell, list):
        return standard_label(cell)
    # NoReC_sentence lists every polarity that a sentence has.
    labels = set(map(standard_label, cell))
    return labels.pop() if len(labels) == 1 else MIXED


def _review(record: dict[str, Any], column: str | None) -> str | None:
    if column is not None and not is_blank(record.get(column)):
        return str(record[column])
    # NoReC's sentence ids start with the review's.
    return str(record["sent_id"]).partition("-")[0] if "sent_id" in record else None


class PolarExpression(NamedTuple):
    """A polar expression of NoReC_fine, from its first word to its last."""

    label: str
    start: int
    end: int
    target: tuple[int, int] | None


def read_opinions(path: Path) -> Iterator[tuple[Example, list[PolarExpression]]]:
    """The sentences of a NoReC_fine file, each with its polar expressions."""
    table = open_table(path, ReadOptions())
    for place, record in table.records:
        try:
            opinions = [
                PolarExpression(standard_label(opinion["Polarity"]), *span, _extent(opinion["Target"][1]))
                for opinion in record["opinions"]
                if (span := _extent(opinion["Polar_expression"][1]))
            ]
        except (KeyError, IndexError, TypeError, ValueError):
            raise InputError(f'{table.source}:{place}: no "opinions" as NoReC_fine has them; check the path') from None
        signs = {opinion.label for opinion in opinions} & {PRO, CON}
        label = MIXED if len(signs) > 1 else next(iter(signs), NEUTRAL)
        yield Example(record["text"], label, _review(record, None), record), opinions


def _extent(spans: list[str]) -> tuple[int, int] | None:
    offsets = [int(offset) for span in spans for offset in span.split(":")]
    return (min(offsets), max(offsets)) if offsets else None
