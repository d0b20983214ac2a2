"""Whole reviews with their pros and cons marked."""

from collections.abc import Iterable, Iterator

from proscons.findings.results import Findings
from proscons.formats.tables.reviews import Review
from proscons.reports.html import asset, escape, fragment, page_ends
from proscons.reports.terminal import NOTHING_FOUND
from proscons.text.labels import CON, PRO

LEGEND = '<p class="muted"><mark class="pro">Pros</mark> and <mark class="con">cons</mark> are marked.</p>\n'


def marked_text(text: str, marks: Iterable[tuple[int, int, str, float]]) -> str:
    """Each mark is a start, an end, a label and a score. The cutting is done here, as browsers count emoji double."""
    pieces, done = [], 0
    for start, end, label, score in sorted(marks):
        opening = f'<mark class="{label}" data-start="{start}" title="{label}, {score:.0%}">'
        pieces += [escape(text[done:start]), opening, escape(text[start:end]), "</mark>"]
        done = end
    return f'<p class="review" dir="auto">{"".join(pieces)}{escape(text[done:])}</p>'


def _marked_review(found: Findings) -> str:
    marks = [(f.start, f.end, label, f.score) for label, side in ((PRO, found.pros), (CON, found.cons)) for f in side]
    return marked_text(found.text, marks) + ("" if marks else f'<p class="muted">({NOTHING_FOUND[found.status]})</p>')


def analysis_fragment(found: Findings) -> str:
    return fragment(_marked_review(found), asset("marks.css"))


def marked_page(rows: Iterable[tuple[Review, Findings]], names_source: bool) -> Iterator[str]:
    opening, closing = page_ends("Pros and cons of each review", asset("marks.css"))
    yield opening + LEGEND
    for review, found in rows:
        source = f' <span class="muted">{escape(review.source)}</span>' if names_source else ""
        yield f'<article class="card"><h2>Review {escape(review.id)}{source}</h2>{_marked_review(found)}</article>\n'
    yield closing
