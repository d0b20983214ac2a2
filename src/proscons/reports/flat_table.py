"""Every finding with its theme and its review's row: the table for a pivot or a database."""

from collections.abc import Iterator

from proscons.formats.tables.columns import name_key
from proscons.reports.spreadsheets import Sheet
from proscons.themes.evidence import SIDES
from proscons.themes.results import Coding

COLUMNS = ("review_id", "side", "topic", "theme", "finding", "score")


def flat_table(coding: Coding) -> Sheet:
    """A row for each finding and theme. The evidence must have kept its rows."""
    theirs = list(dict.fromkeys(column for review in coding.evidence.rows for column in review.fields))
    return Sheet("Findings", [*COLUMNS, *_renamed(theirs)], _rows(coding, theirs))


def _rows(coding: Coding, theirs: list[str]) -> Iterator[list[object]]:
    evidence = coding.evidence
    for number, headings in coding.headings_by_finding():
        review = evidence.rows[evidence.reviews[number]]
        finding = [evidence.finding_text(number), evidence.scores[number], *map(review.fields.get, theirs)]
        themes: list[list[object]] = [[heading.topic, heading.name] for heading in headings]
        for theme in themes or [[None, None]]:
            yield [evidence.ids[evidence.reviews[number]], SIDES[evidence.sides[number]], *theme, *finding]


def _renamed(theirs: list[str]) -> Iterator[str]:
    """The input's "score" becomes "input_score", since ours keep their names."""
    ours, taken = set(map(name_key, COLUMNS)), set(map(name_key, theirs))
    for column in theirs:
        if name_key(column) in ours:
            while name_key(column) in taken:
                column = f"input_{column}"
            taken.add(name_key(column))
        yield column
