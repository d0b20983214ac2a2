"""The job behind `proscons summarize`: analysed reviews, sorted by product and summed up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal

from proscons.api.results import Analysis, Summary
from proscons.findings.selection import check_top
from proscons.formats.tables.categories import Categories
from proscons.formats.tables.columns import find_column, name_key
from proscons.formats.tables.reviews import Review
from proscons.text.language import Language
from proscons.themes.summaries import Evidence, summarise

# A review's group, its id and its analysis.
Row = tuple[object, object, Analysis]

# JSON exports leave out empty fields, so a column is missing only if so many rows lack it.
_ROWS_TO_FIND_COLUMN = 2000


def summarize_rows(rows: Iterable[Row], top: int, language: Language | Literal["auto"]) -> list[Summary]:
    """One summary for each group, the one with most reviews first. With no rows, one empty summary."""
    check_top(top)
    categories = Categories()
    groups: defaultdict[str, Evidence] = defaultdict(lambda: Evidence(None if language == "auto" else language))
    for group, review_id, analysis in rows:
        groups[categories.add(group)].add(review_id, analysis)
    ordered = sorted(groups, key=lambda key: -len(groups[key].ids)) or [""]
    return [summarise(groups[key], categories.name(key), top, Summary) for key in ordered]


def rows_by_column(analysed: Iterable[tuple[Review, Analysis]], by: str | None) -> Iterator[Row]:
    """Each review with its value in the column `by`, which every file must have."""
    source, column, unmatched = None, None, 0
    seen: dict[str, None] = {}

    def require_column() -> None:
        if by is not None and source is not None and column is None:
            find_column(list(seen), by, source, "--by")

    for review, analysis in analysed:
        if review.source != source:
            require_column()
            source, column, unmatched, seen = review.source, None, 0, {}
        if by is not None and column is None:
            seen |= dict.fromkeys(review.fields)
            unmatched += 1
            if unmatched > _ROWS_TO_FIND_COLUMN or name_key(by) in map(name_key, review.fields):
                column = find_column(list(seen), by, review.source, "--by")
        yield None if column is None else review.fields.get(column), review.id, analysis
    require_column()
