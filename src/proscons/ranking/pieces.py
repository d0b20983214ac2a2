"""Documents as the pieces that the sentiment model reads in them."""

from collections.abc import Sequence

import numpy as np

from proscons.findings.cutting import cut_review
from proscons.findings.pieces import PointPieces, point_pieces
from proscons.models.classifier import Classifier
from proscons.text.labels import NEUTRAL


def read_documents(classifier: Classifier, texts: Sequence[str]) -> PointPieces | None:
    """Each piece is owned by its document. Headings and owners' replies are left out; None if nothing else is there."""
    sentences: list[str] = []
    documents: list[int] = []
    starts: list[int] = []
    marks: dict[int, str] = {}
    for document, text in enumerate(texts):
        spans, own_marks = cut_review(text)
        for number, (start, end) in enumerate(spans):
            if own_marks.get(number) == NEUTRAL:
                continue
            if number in own_marks:
                marks[len(sentences)] = own_marks[number]
            sentences.append(text[start:end])
            documents.append(document)
            starts.append(start)
    if not sentences:
        return None
    pieces = point_pieces(classifier, sentences, np.bincount(documents).tolist(), marks)
    spans_in_documents = pieces.spans + np.array(starts)[pieces.owners, None]
    return pieces._replace(owners=np.array(documents)[pieces.owners], spans=spans_in_documents)
