"""The job behind `proscons summarize`: analysed reviews, sorted by product and summed up."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from proscons.api.results import Analysis, Summary
from proscons.formats.tables.categories import Categories
from proscons.formats.tables.groups import with_groups
from proscons.formats.tables.notes import Notes
from proscons.formats.tables.repeats import Repeats
from proscons.formats.tables.reviews import Review
from proscons.text.language import Language
from proscons.themes.coding import find_themes
from proscons.themes.evidence import Evidence
from proscons.themes.summaries import Listing, summarise

# A review's group, its id and its analysis.
Row = tuple[object, object, Analysis]


def summarize_rows(rows: Iterable[Row], top: int, language: Language | Literal["auto"]) -> list[Summary]:
    """One summary for each group, the one with most reviews first. With no rows, one empty summary."""
    listing, categories, evidence = Listing(top), Categories(), Evidence()
    groups: dict[str, int] = {}
    for group, review_id, analysis in rows:
        evidence.add(review_id, analysis, groups.setdefault(categories.add(group), len(groups)))
    evidence.group_names = [categories.name(key) for key in groups or [""]]
    return summarise(find_themes(evidence, language), listing, Summary)


def rows_by_column(
    analysed: Iterable[tuple[Review, Analysis]], by: Sequence[str], notes: Notes | None = None
) -> Iterator[Row]:
    """Each review with its group. A row that repeats another is left out, and `notes` is told."""
    repeats = Repeats(notes)
    for group, review, analysis in with_groups(analysed, by):
        if not repeats.is_repeat(review, group):
            yield group, review.id, analysis
