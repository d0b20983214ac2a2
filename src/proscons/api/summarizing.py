"""The job behind `proscons summarize`: analysed reviews, sorted by product and summed up."""

from collections.abc import Iterable, Iterator
from typing import Literal

from proscons.api.results import Analysis, Summary
from proscons.findings.selection import check_top
from proscons.findings.summaries import Evidence, summarise
from proscons.formats.columns import find_column, name_key
from proscons.formats.grids import is_blank
from proscons.formats.tables import Review
from proscons.text.language import Language

# A review's group, its id and its analysis.
Row = tuple[object, object, Analysis]

# JSON exports leave out empty fields, so a column is missing only if so many rows lack it.
_ROWS_TO_FIND_COLUMN = 2000


def summarize_rows(rows: Iterable[Row], top: int, language: Language | Literal["auto"]) -> list[Summary]:
    """One summary for each group, the one with most reviews first. With no rows, one empty summary."""
    check_top(top)
    groups: dict[str | None, tuple[object, Evidence]] = {}
    for group, review_id, analysis in rows:
        # One file's 5 is another's "5", and a stray space makes no new product. NaN is unequal to itself.
        key = None if is_blank(group) or group != group else " ".join(str(group).split())
        if key not in groups:
            name = group if key is not None and isinstance(group, int | float) else key
            groups[key] = name, Evidence(None if language == "auto" else language)
        groups[key][1].add(review_id, analysis)
    ordered = sorted(groups.values(), key=lambda pair: -len(pair[1].ids)) or [(None, Evidence())]
    return [summarise(evidence, name, top, Summary) for name, evidence in ordered]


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
