"""Keyphrase matches that can be trusted: the model agrees, or the sentence means much the same as the phrase."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from proscons.formats.corpora.labelled import Example
from proscons.labelling.matching import match_reviews
from proscons.labelling.reviews import PreparedReview
from proscons.models.classifier import Floats
from proscons.models.vocabulary import read_vectors
from proscons.text.labels import CON, PRO
from proscons.text.tokens import ChunkTokens
from proscons.training.data.adapting import Start

_CLOSE = 0.8
# A word weighs a / (a + its share of all words), so that common words count little (Arora et al. 2017).
_SMOOTHING = 1e-3


def confirmed_matches(reviews: Sequence[PreparedReview], start: Start) -> list[Example]:
    """Of the sentences that hold a review's own keyphrase in any order, or anyone's in order."""
    own, anyones = match_reviews(reviews, "bag", "local"), match_reviews(reviews, "ordered", "global")
    texts = (text for review in reviews for text in review.sentences)
    found = [
        (text, match.label, match.keyphrase or "")
        for text, local, other in zip(texts, chain.from_iterable(own), chain.from_iterable(anyones), strict=True)
        if (match := local if local.keyphrase else other).label in (PRO, CON)
    ]
    if not found:
        return []
    sentences, sides, phrases = zip(*found, strict=True)
    verdicts = start.classifier.predict_proba(sentences).argmax(axis=1)
    agrees = verdicts == [start.labels.index(side) for side in sides]
    # "Not easy to use" is close to "easy to use", so closeness cannot overrule the opposite verdict.
    opposes = verdicts == [start.labels.index(CON if side == PRO else PRO) for side in sides]
    kept = agrees | (~opposes & (_closeness(sentences, phrases, start) >= _CLOSE))
    return [Example(sentences[at], sides[at], None, {}) for at in np.flatnonzero(kept)]


def _closeness(sentences: Sequence[str], phrases: Sequence[str], start: Start) -> Floats:
    """The cosine between the weighted sums of the model's word vectors; 0 for a model that has none."""
    if start.manifest.kind not in ("network", "reader"):
        return np.zeros(len(sentences), np.float32)
    texts = list(map(ChunkTokens().tokenize, (*sentences, *phrases)))
    counts = Counter(chain.from_iterable(texts))
    rows = dict(zip(counts, range(len(counts)), strict=True))
    weights = _SMOOTHING / (_SMOOTHING + np.fromiter(counts.values(), np.float32) / counts.total())
    vectors = read_vectors(start.folder).vectors(list(counts)) * weights[:, None]
    sums = np.array([vectors[[rows[word] for word in words]].sum(axis=0) for words in texts])
    sums /= np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-9)
    cosines: Floats = (sums[: len(sentences)] * sums[len(sentences) :]).sum(axis=1)
    return cosines
