"""Matching by meaning: a piece of a sentence makes the same point as a keyphrase of its review, on the same side.

The encoder finds "not easy to use" close to "easy to use", so the side is the sentiment model's to confirm.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from proscons.execution.batches import in_batches
from proscons.findings.pieces import PointPieces, point_pieces
from proscons.labelling.match import Match
from proscons.labelling.reviews import Keyphrase, PreparedReview
from proscons.models.classifier import Classifier
from proscons.text.labels import CON, PRO

_LEAST_COSINE = 0.7
_LEAST_CHANCE = 0.75
# A matched sentence is mixed if any of its pieces is more likely than not to have the other side.
_OTHER_SIDE_CHANCE = 0.5
_NO_MATCH = Match(None, None)


def meaning_matches(reviews: Sequence[PreparedReview], classifier: Classifier) -> list[list[Match]]:
    """A match for each sentence of each review."""
    matches = [[_NO_MATCH] * len(review.sentences) for review in reviews]
    numbers = [number for number, review in enumerate(reviews) if review.sentences and review.keyphrases]
    for batch in in_batches(numbers, lambda number: sum(map(len, reviews[number].sentences))):
        for number, own in zip(batch, _match_batch([reviews[number] for number in batch], classifier), strict=True):
            matches[number] = own
    return matches


def _match_batch(reviews: Sequence[PreparedReview], classifier: Classifier) -> Iterator[list[Match]]:
    bodies = _pieces_by_review([review.sentences for review in reviews], classifier)
    boxes = _pieces_by_review([[phrase.text for phrase in review.keyphrases] for review in reviews], classifier)
    return map(_match_review, reviews, bodies, boxes)


def _pieces_by_review(texts: list[list[str]], classifier: Classifier) -> Iterator[PointPieces]:
    """All are read at once, and each review's owners then count from 0."""
    sizes = [len(own) for own in texts]
    pieces = point_pieces(classifier, [text for own in texts for text in own], sizes, {})
    for first, size in zip(np.cumsum(sizes) - sizes, sizes, strict=True):
        own = slice(*pieces.owners.searchsorted([first, first + size]))
        chances = {side: column[own] for side, column in pieces.chances.items()}
        yield PointPieces(
            pieces.texts[own], pieces.owners[own] - first, pieces.spans[own], chances, pieces.vectors[own]
        )


def _match_review(review: PreparedReview, body: PointPieces, box: PointPieces) -> list[Match]:
    pros, cons = (_nearest_phrases(review, body, box, side) for side in (PRO, CON))
    has_pro, has_con = (set(body.owners[body.chances[side] > _OTHER_SIDE_CHANCE].tolist()) for side in (PRO, CON))
    matches = [_NO_MATCH] * len(review.sentences)
    for number in {*pros, *cons}:
        matches[number] = Match(pros.get(number), cons.get(number), number in has_pro and number in has_con)
    return matches


def _nearest_phrases(review: PreparedReview, body: PointPieces, box: PointPieces, side: str) -> dict[int, Keyphrase]:
    """By the number of each sentence that matches one of that side."""
    listed = np.flatnonzero([review.keyphrases[owner].side == side for owner in box.owners.tolist()])
    said = np.flatnonzero(body.chances[side] >= _LEAST_CHANCE)
    if not len(listed):
        return {}
    vectors, near = box.vectors[listed], []
    for piece in said.tolist():
        cosines = vectors @ body.vectors[piece]
        if cosines.max() >= _LEAST_COSINE:
            near.append((cosines.max(), int(body.owners[piece]), box.owners[listed[cosines.argmax()]]))
    # The nearest come last, and so win their sentence.
    return {sentence: review.keyphrases[phrase] for _, sentence, phrase in sorted(near)}
