"""Whole reviews with their pros and cons marked."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from proscons.findings.results import Findings
from proscons.formats.tables.categories import cell_spelling
from proscons.formats.tables.columns import DATE, PRODUCT, RATING, TITLE
from proscons.formats.tables.ratings import written_rating
from proscons.formats.tables.reviews import Review
from proscons.reports.html import asset, fragment, render, stream
from proscons.reports.terminal import NOTHING_FOUND
from proscons.text.labels import CON, PRO


class _Stretch(NamedTuple):
    """A piece of a text. The cutting is done here, as browsers count emoji double."""

    text: str
    label: str | None = None
    score: float = 0.0


def _marked(found: Findings) -> dict[str, object]:
    marks = [(f.start, f.end, label, f.score) for label, side in ((PRO, found.pros), (CON, found.cons)) for f in side]
    stretches, done = [], 0
    for start, end, label, score in sorted(marks):
        stretches += [_Stretch(found.text[done:start]), _Stretch(found.text[start:end], label, score)]
        done = end
    return {
        "stretches": [*stretches, _Stretch(found.text[done:])],
        "note": "" if marks else NOTHING_FOUND[found.status],
    }


@lru_cache(64)
def _described_by(columns: tuple[str, ...]) -> dict[str, str]:
    """The column of each fact, or an empty name."""
    return {role.noun: next(iter(role.candidates(columns)), "") for role in (PRODUCT, RATING, DATE, TITLE)}


def _article(review: Review, found: Findings, names_source: bool) -> dict[str, object]:
    columns = _described_by(tuple(review.fields))
    facts = {noun: cell_spelling(review.fields.get(column)) if column else "" for noun, column in columns.items()}
    if rating := written_rating(facts["rating"]):
        facts["rating"] = f"{rating.value:g}"
    return {"id": review.id, "source": review.source if names_source else "", **facts, **_marked(found)}


def analysis_fragment(found: Findings) -> str:
    return fragment(render("marked_review.html", review=_marked(found)), asset("marks.css"))


def marked_page(rows: Iterable[tuple[Review, Findings]], names_source: bool) -> Iterator[str]:
    return stream(
        "marked.html",
        title="Pros and cons of each review",
        reviews=(_article(review, found, names_source) for review, found in rows),
        style=asset("marks.css", "marked.css"),
        script=asset("marked.js"),
    )
