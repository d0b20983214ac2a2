"""Sentences that carry both verdicts, and the clause that carries each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from proscons.models.classifier import Classifier, Floats
from proscons.text.clauses import contrast_clauses, listed_clauses
from proscons.text.labels import CON, PRO

# How sure the model must be of both a pro clause and a con clause. A comma promises less than a "but".
CONTRAST_THRESHOLD = 0.45
LIST_THRESHOLD = 0.8
# Commas are too common to try them all: only where the whole sentence shows this much of both signs.
_LEAST_OF_BOTH = 0.15


class Clause(NamedTuple):
    label: str
    start: int
    end: int
    score: float


def mixed_score(clauses: list[Clause]) -> float:
    """The probability that the surest clause of each sign is right."""
    pro, con = (max(clause.score for clause in clauses if clause.label == sign) for sign in (PRO, CON))
    return round(pro * con, 4)


def mixed_sentences(classifier: Classifier, sentences: Sequence[str], probabilities: Floats) -> dict[int, list[Clause]]:
    """The polar clauses of each mixed sentence, by its index."""
    signs = [classifier.labels.index(PRO), classifier.labels.index(CON)]
    torn = (probabilities[:, signs].min(axis=1) >= _LEAST_OF_BOTH).tolist()
    candidates = []
    for index, sentence in enumerate(sentences):
        if spans := contrast_clauses(sentence):
            candidates.append((index, spans, CONTRAST_THRESHOLD))
        elif torn[index] and (spans := listed_clauses(sentence)):
            candidates.append((index, spans, LIST_THRESHOLD))
    if not candidates:
        return {}
    texts = [sentences[index][start:end] for index, spans, _ in candidates for start, end in spans]
    scores = iter(classifier.predict_proba(texts)[:, signs].astype(np.float64).round(4).tolist())
    mixed = {}
    for index, spans, threshold in candidates:
        clauses = [
            Clause(PRO if pro > con else CON, *span, max(pro, con))
            for span, (pro, con) in zip(spans, scores, strict=False)
            if max(pro, con) >= threshold
        ]
        if len({clause.label for clause in clauses}) == 2:
            mixed[index] = clauses
    return mixed
