"""Sentences that carry both verdicts, and the clause that carries each."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from proscons.models.classifier import Classifier, Floats, sign_columns
from proscons.models.network import start_predicting
from proscons.text.clauses import contrasts, listed_clauses
from proscons.text.labels import CON, PRO
from proscons.text.sentences import Span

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


# By the sentence's index.
Mixed = dict[int, list[Clause]]


def mixed_score(clauses: list[Clause]) -> float:
    """The probability that the surest clause of each sign is right."""
    pro, con = (max(clause.score for clause in clauses if clause.label == sign) for sign in (PRO, CON))
    return round(pro * con, 4)


def start_classifying(classifier: Classifier, sentences: Sequence[str]) -> Callable[[], tuple[Floats, Mixed]]:
    """Calling the result gives the sentences' probabilities, and the polar clauses of the mixed ones."""
    signs = sign_columns(classifier)
    turning = contrasts(sentences)
    predicted = start_predicting(classifier, [*sentences, *_texts(sentences, turning)])

    def finish() -> tuple[Floats, Mixed]:
        wholes, parts = np.split(predicted(), [len(sentences)])
        mixed = _mixed(turning, parts[:, signs], CONTRAST_THRESHOLD)
        torn = np.flatnonzero(wholes[:, signs].min(axis=1) >= _LEAST_OF_BOTH).tolist()
        if listing := {at: spans for at in torn if at not in turning and (spans := listed_clauses(sentences[at]))}:
            mixed |= _mixed(listing, classifier.predict_proba(_texts(sentences, listing))[:, signs], LIST_THRESHOLD)
        return wholes, mixed

    return finish


def _texts(sentences: Sequence[str], clauses: dict[int, list[Span]]) -> list[str]:
    return [sentences[at][start:end] for at, spans in clauses.items() for start, end in spans]


def _mixed(candidates: dict[int, list[Span]], pros_and_cons: Floats, threshold: float) -> Mixed:
    """Those that have a sure clause of each sign."""
    pro, con = pros_and_cons.astype(np.float64).round(4).T
    surest = np.maximum(pro, con)
    signs, scores = np.where(surest < threshold, 0, np.where(pro > con, 1, -1)).tolist(), surest.tolist()
    mixed = {}
    first = 0
    for at, spans in candidates.items():
        own = signs[first : first + len(spans)]
        if 1 in own and -1 in own:
            found = zip(own, spans, scores[first : first + len(spans)], strict=True)
            mixed[at] = [Clause(PRO if sign > 0 else CON, *span, score) for sign, span, score in found if sign]
        first += len(spans)
    return mixed
