"""The job behind every summary, whether the command, the library or the server asks for it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from proscons.api.arguments import check_choice
from proscons.api.extracting import analyse_reviews
from proscons.api.results import Analysis, Summary
from proscons.execution.workers import HERE, Workers
from proscons.formats.tables.categories import Categories
from proscons.formats.tables.codebook import Code
from proscons.formats.tables.dates import DateOrder
from proscons.formats.tables.groups import with_groups
from proscons.formats.tables.held import HeldTable
from proscons.formats.tables.measures import RatingsAndDates
from proscons.formats.tables.notes import Notes
from proscons.formats.tables.origins import origin
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.repeats import Repeats
from proscons.formats.tables.reviews import Review, read_reviews
from proscons.reports.words import PAGE_LANGUAGES, PageLanguage
from proscons.text.languages import LanguageChoice
from proscons.themes.coding import find_themes
from proscons.themes.evidence import Evidence
from proscons.themes.periods import Period
from proscons.themes.summaries import MOST_THEMES, Listing, Order, summarise
from proscons.themes.texts import Texts

if TYPE_CHECKING:
    from proscons.api.model import Model

Analysed = Iterable[tuple[Review, Analysis]]


@dataclass(frozen=True, kw_only=True)
class SummaryRequest:
    """What the user asks of the reviews. The names are those of the command's options."""

    by: Sequence[str] = ()
    where: Sequence[str] = ()
    # Without these, the columns are found by their usual names.
    rating_column: str | None = None
    date_column: str | None = None
    date_order: DateOrder | None = None
    period: Period | None = None
    order: Order = "count"
    top: int = MOST_THEMES
    min_score: float = 0.0
    language: LanguageChoice = "auto"
    # That of the themes' names, the report and the workbook. Without it, that of the reviews.
    report_language: PageLanguage | None = None
    codebook: Sequence[Code] = ()
    # Whether `summary.evidence.rows` gets each review's row. That takes much memory.
    keep_rows: bool = False
    # Whether the texts of a very large input may wait in a temporary file. The server promises to write none.
    may_use_disk: bool = False

    def __post_init__(self) -> None:
        check_choice("date_order", self.date_order, (None, *get_args(DateOrder)))
        check_choice("period", self.period, (None, *get_args(Period)))
        check_choice("report_language", self.report_language, (None, *PAGE_LANGUAGES))
        check_choice("order", self.order, get_args(Order))


def summarize_reviews(
    data: Sequence[Path] | HeldTable,
    model: "Model",
    request: SummaryRequest,
    reading: ReadOptions | None = None,
    workers: Workers = HERE,
    watch: Callable[[Analysed], Analysed] = iter,
) -> list[Summary]:
    """One summary for each group, the one with most reviews first. With no rows, one empty summary.

    `reading.notes` is told what was used and left out. The analysed reviews pass through `watch`, as for progress.
    """
    listing = Listing(request.top, request.order, request.period, request.codebook)
    extractor = model.extractor(None, request.language, request.min_score)
    reading = _reading(request, reading or ReadOptions())
    reviews = data.reviews(reading) if isinstance(data, HeldTable) else read_reviews(data, reading)
    may_repeat = not isinstance(data, HeldTable) or data.may_repeat
    evidence = _gathered(watch(analyse_reviews(reviews, extractor, workers)), request, reading, may_repeat)
    coding = find_themes(evidence, request.report_language or request.language, request.codebook, workers)
    return summarise(coding, listing, Summary)


def _reading(request: SummaryRequest, reading: ReadOptions) -> ReadOptions:
    return replace(
        reading,
        where=tuple(dict.fromkeys([*reading.where, *request.where])),
        rating_column=request.rating_column or reading.rating_column,
        date_column=request.date_column or reading.date_column,
        date_order=request.date_order or reading.date_order,
        notes=reading.notes or Notes(),
    )


def _gathered(analysed: Analysed, request: SummaryRequest, reading: ReadOptions, may_repeat: bool) -> Evidence:
    assert reading.notes is not None
    evidence = Evidence(
        texts=Texts(may_use_disk=request.may_use_disk),
        group_columns=list(dict.fromkeys(request.by)),
        conditions=list(reading.where),
    )
    categories, repeats, measures = Categories(), Repeats(reading.notes), RatingsAndDates(reading, reading.notes)
    groups: dict[str, int] = {}
    for group, review, analysis in with_groups(analysed, request.by):
        if may_repeat and repeats.is_repeat(review, group):
            continue
        evidence.add(review.id, analysis, groups.setdefault(categories.add(group), len(groups)))
        evidence.sources.append(origin(review))
        measures.add(review)
        if request.keep_rows:
            evidence.rows.append(review)
    evidence.group_names = [categories.name(key) for key in groups or [""]]
    evidence.ratings, evidence.dates = measures.ratings(), measures.dates()
    return evidence
