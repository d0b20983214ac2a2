"""A sentence that a codebook gives as an example has that theme, whatever the models make of it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from proscons.formats.tables.codebook import Code
from proscons.text.sentences import split_sentences
from proscons.themes.evidence import SIDES, Evidence

_BLOCK_REVIEWS = 20_000
# What an example may lack at its ends, or have besides.
_EDGES = " \t\r\n.,;:!?…\"'“”«»"

# A review's position, a start, an end, and a code's number.
Place = tuple[int, int, int, int]


def pinned_findings(evidence: Evidence, codes: Sequence[Code]) -> dict[int, set[int]]:
    """The codes of each finding that is an example. One that the model missed is added to the evidence first."""
    places = sorted(_places(evidence, codes))
    for review, start, end, code in places:
        side, inside = SIDES.index(codes[code].side), _inside(evidence, review, start, end)
        if not any(evidence.sides[number] == side for number in inside) and _is_sentence(evidence, review, start, end):
            _replace(evidence, review, start, end, side)
    pinned: dict[int, set[int]] = {}
    for review, start, end, code in places:
        for number in _inside(evidence, review, start, end):
            if SIDES[evidence.sides[number]] == codes[code].side:
                pinned.setdefault(number, set()).add(code)
    return pinned


def _lowered(text: str) -> str:
    """With the same length: "İ" alone would grow."""
    return text.replace("İ", "I").lower().replace("’", "'")


def _places(evidence: Evidence, codes: Sequence[Code]) -> Iterator[Place]:
    examples = [
        (own, at) for at, code in enumerate(codes) for each in code.examples if (own := _lowered(each).strip(_EDGES))
    ]
    for first in range(0, len(evidence.texts) if examples else 0, _BLOCK_REVIEWS):
        texts = evidence.texts[first : first + _BLOCK_REVIEWS]
        block, starts = _lowered("\0".join(texts)), [0, *accumulate(len(text) + 1 for text in texts)]
        for example, code in examples:
            at = -1
            while (at := block.find(example, at + 1)) >= 0:
                review = bisect_right(starts, at) - 1
                yield first + review, at - starts[review], at - starts[review] + len(example), code


def _findings_of(evidence: Evidence, review: int) -> range:
    return range(bisect_left(evidence.reviews, review), bisect_right(evidence.reviews, review))


def _lies_within(text: str, span: tuple[int, int], start: int, end: int) -> bool:
    overlaps = span[0] < end and start < span[1]
    return overlaps and not (text[span[0] : start] + text[end : span[1]]).strip(_EDGES)


def _inside(evidence: Evidence, review: int, start: int, end: int) -> list[int]:
    text = evidence.texts[review]
    own = _findings_of(evidence, review)
    return [at for at in own if _lies_within(text, (evidence.starts[at], evidence.ends[at]), start, end)]


def _is_sentence(evidence: Evidence, review: int, start: int, end: int) -> bool:
    """Or else a whole finding. "Too slow" inside "It is not too slow" is no example."""
    text = evidence.texts[review]
    sentences = [span for span in split_sentences(text) if span[0] < end and start < span[1]]
    is_whole = all(_lies_within(text, span, start, end) for span in sentences)
    return evidence.statuses[review] == "ok" and (is_whole or bool(_inside(evidence, review, start, end)))


def _replace(evidence: Evidence, review: int, start: int, end: int, side: int) -> None:
    """The findings within the span give way to one that is the span."""
    own = _findings_of(evidence, review)
    first = own.start + sum(evidence.ends[number] <= start for number in own)
    last = own.start + sum(evidence.starts[number] < end for number in own)
    columns = (evidence.reviews, evidence.sides, evidence.starts, evidence.ends)
    for column, value in zip(columns, (review, side, start, end), strict=True):
        del column[first:last]
        column.insert(first, value)
    del evidence.scores[first:last]
    evidence.scores.insert(first, 1.0)
