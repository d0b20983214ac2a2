"""From offsets in a review's joined text back to the cells of its row."""

from dataclasses import replace
from typing import TypeVar

from msgspec import structs

from proscons.findings.results import Finding, Findings, Sentence
from proscons.formats.tables.reviews import Review

_Result = TypeVar("_Result", bound=Findings)
_Span = TypeVar("_Span", Finding, Sentence)


def in_cells(found: _Result, review: Review) -> _Result:
    """The analysis of `review.text`, with offsets that index the cells instead.

    What comes from another cell than the body names its `column`. The headings that joining added are dropped.
    """
    if not review.pieces:
        return found
    return replace(
        found,
        sentences=_placed(found.sentences, review),
        pros=_placed(found.pros, review),
        cons=_placed(found.cons, review),
    )


def _placed(spans: list[_Span], review: Review) -> list[_Span]:
    placed = []
    for span in spans:
        piece = review.piece_at(span.start)
        if piece is None:
            continue
        text = span.text[: piece.end - span.start]
        start = span.start - piece.start + piece.offset
        column = None if piece.column == review.body_column else piece.column
        placed.append(structs.replace(span, text=text, start=start, end=start + len(text), column=column))
    return placed
