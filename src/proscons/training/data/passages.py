"""Reviews as the reading network learns from them: sentences, each in the parts that make one point."""

from collections.abc import Sequence
from typing import NamedTuple

from proscons.findings.cutting import cut_review
from proscons.formats.corpora.points import PointedReview
from proscons.text.labels import NEUTRAL, VERDICTS

# The probabilities of pro, con and neutral. All zero where the side is not known.
Target = tuple[float, ...]


class Part(NamedTuple):
    text: str
    target: Target


class Passage(NamedTuple):
    sentences: list[list[Part]]
    # Whether the parts are all the points that there are, and so teach where to cut.
    is_divided: bool
    source: str = ""


def target_of(label: str) -> Target:
    return tuple(float(label == verdict) for verdict in VERDICTS)


def passage_of(review: PointedReview) -> Passage:
    """The review in the sentences that extraction would cut it into, which need not be those that were labelled."""
    spans, marks = cut_review(review.text)
    sentences = []
    for number, (start, end) in enumerate(spans):
        if marks.get(number) == NEUTRAL:
            sentences.append([Part("", target_of(NEUTRAL))])
            continue
        parts = [
            Part(text, target_of(piece.side))
            for piece in review.pieces
            if piece.start < end and (text := review.text[max(start, piece.start) : min(end, piece.end)].strip())
        ]
        sentences.append(parts or [Part(review.text[start:end], target_of(""))])
    return Passage(sentences, review.is_divided, review.source)


def whole_sentences(texts: Sequence[str], targets: Sequence[Target]) -> Passage:
    return Passage([[Part(text, target)] for text, target in zip(texts, targets, strict=True)], False)
