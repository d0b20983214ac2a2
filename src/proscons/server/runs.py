"""A run for the page. The server keeps nothing between requests, so each download is a run of its own."""

import base64
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from proscons.api.model import Model
from proscons.api.results import Analysis, Summary
from proscons.api.summarizing import Analysed, SummaryRequest, summarize_reviews
from proscons.formats.tables.codebook import codebook_rows
from proscons.formats.tables.notes import Notes
from proscons.formats.tables.reviews import Review
from proscons.reports.codebook import write_codebook
from proscons.reports.report_data import packed, report_data
from proscons.reports.spreadsheets import write_xlsx
from proscons.reports.summaries import ROW_FORMATS, write_summaries
from proscons.reports.summary_page import summary_page
from proscons.reports.words import words
from proscons.reports.workbook import summary_sheets
from proscons.server.limits import Limits
from proscons.server.orders import Order
from proscons.themes.saving import codes_of


class AbandonedError(Exception):
    """Nobody waits for the run any more."""


@dataclass
class Progress:
    """The run's thread writes the stage and the count. The request reads them, and may abandon the run."""

    stage: str = "waiting"
    reviews: int = 0
    is_abandoned: bool = False

    def reach(self, stage: str) -> None:
        if self.is_abandoned:
            raise AbandonedError
        self.stage = stage


def run(order: Order, model: Model, limits: Limits, progress: Progress) -> dict[str, Any]:
    """The report's `data`, or a `file` in base64."""

    def watch(analysed: Analysed) -> Iterator[tuple[Review, Analysis]]:
        for progress.reviews, row in enumerate(analysed, 1):
            limits.check_reviews(progress.reviews)
            progress.reach("reading")
            yield row
        progress.reach("grouping")

    choices, notes = order.choices, Notes()
    request = SummaryRequest(
        by=[choices.by] if choices.by else [],
        report_language=choices.report_language,
        codebook=order.codes(),
        keep_rows=choices.wanted in ROW_FORMATS,
    )
    summaries = summarize_reviews(order.reviews, model, request, order.reading(notes), watch=watch)
    progress.reach("writing")
    if not order.codebooks:
        _call_none_new(summaries)
    # Without the remedies, which name parameters.
    lines = [*notes.lines()[:1], *(advice.cause for advice in notes.advice)]
    if choices.wanted == "data":
        return {"data": packed(_editable_data(summaries, lines))}
    return {"file": base64.b64encode(_file(summaries, choices.wanted, lines)).decode()}


def _call_none_new(summaries: Sequence[Summary]) -> None:
    """A few corrections are passed as a codebook, but the themes that were left alone are not new for that."""
    headings = summaries[0].coding.headings
    headings[:] = [heading._replace(is_new=False) for heading in headings]
    for summary in summaries:
        for theme in (*summary.pros, *summary.cons):
            theme.new = False


def _editable_data(summaries: Sequence[Summary], notes: Sequence[str]) -> dict[str, Any]:
    """The report's data, with what the page needs to write its corrections as a codebook."""
    data, first = report_data(summaries, notes), summaries[0]
    return data | {
        "words": data["words"] | words(first.language)["workbench"],
        # The first themes are those of these rows.
        "codes": codebook_rows(first.codebook),
        "points": [heading.points for heading in first.coding.headings],
    }


def _file(summaries: Sequence[Summary], wanted: str, notes: Sequence[str]) -> bytes:
    if wanted == "html":
        return "".join(summary_page(summaries, notes)).encode()
    stream = io.BytesIO()
    if wanted == "xlsx":
        write_xlsx(stream, summary_sheets(summaries), in_memory=True)
    elif wanted == "codebook":
        write_codebook(stream, codes_of(summaries), "xlsx")
    else:
        write_summaries(summaries, wanted, stream, colour=False)
    return stream.getvalue()
