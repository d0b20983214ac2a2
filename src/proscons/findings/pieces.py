"""Sentences as the pieces that make one point each: with the probability of each side, and a vector for the point."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from proscons.findings.judging import divided_spans, read_pieces, with_marks
from proscons.models.classifier import Classifier, Floats, Integers, sign_columns
from proscons.models.points import bundled_points
from proscons.text.labels import CON, PRO


class PointPieces(NamedTuple):
    """A row for each piece, in order."""

    texts: list[str]
    # The number of the text that it was cut from, and its start and end there.
    owners: Integers
    spans: Integers
    chances: dict[str, NDArray[np.float64]]
    vectors: Floats


def point_pieces(
    classifier: Classifier, sentences: Sequence[str], review_sizes: Sequence[int], marks: dict[int, str]
) -> PointPieces:
    """The sentences are those of whole reviews, with so many in each. `marks` has the sides that authors gave some."""
    pieces = read_pieces(classifier, sentences, [size for size in review_sizes if size])
    spans = np.array([(0, len(sentence)) for sentence in sentences], np.int64)[pieces.sentences]
    for at, start, end in divided_spans(pieces, sentences):
        spans[at] = start, end
    # A piece may have been no more than a joining word.
    kept = spans[:, 0] < spans[:, 1]
    owners, spans = pieces.sentences[kept], spans[kept]
    texts = [sentences[owner][start:end] for owner, (start, end) in zip(owners.tolist(), spans.tolist(), strict=True)]
    sides = with_marks(pieces, classifier.labels, marks)[kept][:, sign_columns(classifier)]
    return PointPieces(texts, owners, spans, {PRO: sides[:, 0], CON: sides[:, 1]}, bundled_points().encode(texts))
