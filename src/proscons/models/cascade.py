"""The hierarchical classifier: relevance first, and then polarity (Alvarez 2019, figure 4.1)."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from proscons.models.classifier import Classifier, Floats
from proscons.models.tasks import for_task
from proscons.text.labels import VERDICTS

# Also the names of the two folders that a cascade's folder holds.
STAGES: tuple[Literal["relevance", "polarity"], ...] = ("relevance", "polarity")
_TIE_BREAK = 1e-4


def cascaded(relevance: Floats, polarity: Floats) -> Floats:
    """The probabilities of pro, con and neutral, from the stages' own.

    They are products, with one exception. The first stage alone decides what is relevant, so where neutral would win
    only because pro and con split the vote, the likelier of them takes just enough from neutral to lead.
    """
    neutral, relevant = relevance.T
    probabilities: Floats = np.column_stack([relevant[:, None] * polarity, neutral])
    rows, likelier = np.arange(len(polarity)), polarity.argmax(axis=1)
    lacking = np.maximum((neutral - probabilities[rows, likelier]) / 2 + _TIE_BREAK, 0) * (relevant > neutral)
    probabilities[rows, likelier] += lacking
    probabilities[:, 2] -= lacking
    return probabilities


class Cascade:
    """Takes any two classifiers: the first must know neutral, and the second pro and con."""

    labels: tuple[str, ...] = VERDICTS

    def __init__(self, relevance: Classifier, polarity: Classifier) -> None:
        self.relevance, self.polarity = for_task(relevance, "relevance"), for_task(polarity, "polarity")

    def predict_proba(self, sentences: Sequence[str]) -> Floats:
        return cascaded(self.relevance.predict_proba(sentences), self.polarity.predict_proba(sentences))
