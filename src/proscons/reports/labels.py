"""The output of `proscons label`."""

from collections.abc import Callable, Mapping, Sequence
from typing import IO, Any

from msgspec.structs import astuple

from proscons.labelling.correction import CHOICES, Checked, Precision
from proscons.labelling.coverage import STRATEGY_NAMES, CoverageReport
from proscons.labelling.matching import LabelledSentence
from proscons.reports.serialise import json_bytes
from proscons.reports.spreadsheets import Sheet, write_csv, write_xlsx
from proscons.reports.terminal import percent, text_table

_COLUMNS = ("review_id", "text", "label", "keyphrase")
_WIDTHS = {"text": 80, "keyphrase": 30}


def _cells(sentence: LabelledSentence) -> tuple[Any, ...]:
    return sentence.review_id, sentence.text, sentence.label, sentence.keyphrase


def _record(sentence: LabelledSentence) -> dict[str, Any]:
    return dict(zip(_COLUMNS, _cells(sentence), strict=True))


def _sheet(sentences: Sequence[LabelledSentence]) -> Sheet:
    return Sheet("Sentences", _COLUMNS, map(_cells, sentences), _WIDTHS, {"label": CHOICES})


WRITERS: dict[str, Callable[[IO[bytes], Sequence[LabelledSentence]], object]] = {
    "jsonl": lambda stream, sentences: stream.writelines(json_bytes(_record(each)) for each in sentences),
    "json": lambda stream, sentences: stream.write(json_bytes(list(map(_record, sentences)), indent=True)),
    "csv": lambda stream, sentences: write_csv(stream, _sheet(sentences), for_excel=True),
    "xlsx": lambda stream, sentences: write_xlsx(stream, [_sheet(sentences)]),
}


def write_sample(stream: IO[bytes], rows: Sequence[Checked]) -> None:
    columns = (*_COLUMNS, "suggested", *STRATEGY_NAMES)
    cells = ((*_cells(row.sentence), row.sentence.label, *row.automatic.values()) for row in rows)
    write_xlsx(stream, [Sheet("To correct", columns, cells, _WIDTHS, {"label": CHOICES})])


def coverage_view(report: CoverageReport) -> str:
    rows = [(name, *map(percent, astuple(shares))) for name, shares in report.coverage.items()]
    view = text_table(("coverage, %", "reviews", "sentences", "of these: pro", "con", "both"), rows)
    if baseline := report.baseline:
        classes = [
            (label, percent(scores.precision), percent(scores.recall), percent(scores.f1), scores.support)
            for label, scores in baseline.classes.items()
        ]
        view += (
            f"\nThe global matcher as a classifier, against the local labels of {baseline.sentences:,} sentences: "
            f"accuracy {percent(baseline.accuracy)} (majority class {percent(baseline.majority_accuracy)})\n"
        ) + text_table(("", "precision", "recall", "F1", "sentences"), classes)
    return view


def precision_view(report: Mapping[str, Precision]) -> str:
    rows = [
        (name, own.labelled, "-" if own.precision is None else percent(own.precision)) for name, own in report.items()
    ]
    return text_table(("", "sentences labelled", "precision, %"), rows)
