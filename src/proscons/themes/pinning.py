"""A sentence that a codebook gives as an example has that theme, whatever the models make of it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from proscons.formats.tables.codebook import Code
from proscons.text.sentences import split_sentences
from proscons.themes.evidence import SIDES, Evidence
from proscons.themes.quotes import readable
from proscons.themes.results import Coding, Heading

_BLOCK_REVIEWS = 20_000
# What an example may lack at its ends, or have besides.
_EDGES = " \t\r\n.,;:!?…\"'“”«»"

# A review's position, a start, an end, and an example's number.
Place = tuple[int, int, int, int]


def pinned_findings(evidence: Evidence, codes: Sequence[Code]) -> dict[int, set[int]]:
    """The codes of each finding that is an example. One that the model missed is added to the evidence first."""
    owners = [number for number, code in enumerate(codes) for _ in code.examples]
    examples = [example for code in codes for example in code.examples]
    places = sorted((review, start, end, owners[at]) for review, start, end, at in _places(evidence, examples))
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


def changing_examples(coding: Coding, examples: Sequence[tuple[str, Heading]]) -> set[int]:
    """The numbers of the examples that, given for their themes, would make some review count otherwise than it does."""
    evidence, changing = coding.evidence, set()
    for review, start, end, number in _places(evidence, [text for text, _ in examples]):
        heading = examples[number][1]
        inside = [at for at in _inside(evidence, review, start, end) if SIDES[evidence.sides[at]] == heading.side]
        is_missed = not inside and _is_sentence(evidence, review, start, end)
        if is_missed or any(coding.headings_of(finding) != [heading] for finding in inside):
            changing.add(number)
    return changing


def _lowered(text: str) -> str:
    """With the same length: "İ" alone would grow."""
    return text.replace("İ", "I").lower().replace("’", "'")


def _wording(text: str) -> str:
    """What a review's text shares with a copy of it from a report, which shows neither markup nor double spaces."""
    return " ".join(_lowered(readable(text)).split()).strip(_EDGES)


def _places(evidence: Evidence, examples: Sequence[str]) -> Iterator[Place]:
    wordings = [(number, own) for number, example in enumerate(examples) if (own := _wording(example))]
    reviews = iter(evidence.texts)
    for first in range(0, len(evidence.texts) if wordings else 0, _BLOCK_REVIEWS):
        texts = list(map(_wording, islice(reviews, _BLOCK_REVIEWS)))
        block, starts = "\0".join(texts), [0, *accumulate(len(text) + 1 for text in texts)]
        for number, wording in wordings:
            following = 0
            while (at := block.find(wording, starts[following])) >= 0:
                following = bisect_right(starts, at)
                review = first + following - 1
                yield from ((review, start, end, number) for start, end in _spans(evidence, review, wording))


def _spans(evidence: Evidence, review: int, wording: str) -> list[tuple[int, int]]:
    """Where the review has these words. If markup stands among them, they must be a whole sentence or finding."""
    text = evidence.texts[review]
    pattern = r"\s+".join(map(re.escape, wording.split()))
    if plain := [found.span() for found in re.finditer(pattern, _lowered(text))]:
        return plain
    findings = [(evidence.starts[at], evidence.ends[at]) for at in _findings_of(evidence, review)]
    return [(start, end) for start, end in {*findings, *split_sentences(text)} if _wording(text[start:end]) == wording]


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
