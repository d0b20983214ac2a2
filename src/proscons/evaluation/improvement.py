"""Whether a newly trained model beats the one that it should replace, on held-out sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from proscons.evaluation import metrics
from proscons.evaluation.folds import numbered
from proscons.evaluation.metrics import Indices, Numbers
from proscons.evaluation.scoring import Scored
from proscons.evaluation.significance import interval, resampled_sums

# Times what guessing scores. Training on boxes that are mere noise still gains, by saying neutral less often.
_BETTER_THAN_GUESSING = 1.2
# A fall in macro-F1 that another seed would hardly cause.
_LARGE_FALL = 0.1


@dataclass(frozen=True)
class Scores:
    accuracy: float
    macro_f1: float
    # When the model must choose among the labels that the sentences have, as in `proscons evaluate`.
    forced_macro_f1: float


@dataclass(frozen=True)
class Improvement:
    old: Scores
    new: Scores
    # The 95% interval of the gain in macro-F1, from resampling whole reviews.
    gain: tuple[float, float]
    labels: tuple[str, ...]
    sentences: int
    reviews: int

    @classmethod
    def of(
        cls, labels: Sequence[str], old: Numbers, new: Numbers, gold: Sequence[str], reviews: Sequence[str]
    ) -> "Improvement":
        """`old` and `new` are the two models' probabilities of `labels`."""
        size, groups = len(labels), numbered(reviews)
        true = np.array([labels.index(label) for label in gold])
        # A confusion matrix for each review and model.
        counts = np.zeros((groups.max() + 1, 2, size, size), np.int64)
        for model, probabilities in enumerate((old, new)):
            np.add.at(counts[:, model], (groups, true, probabilities.argmax(axis=1)), 1)
        samples: Indices = resampled_sums(counts.reshape(len(counts), -1)).astype(np.int64).reshape(-1, 2, size, size)
        gain = interval([metrics.macro_f1(after) - metrics.macro_f1(before) for before, after in samples])
        forced = [Scored.of(labels, gold, probabilities) for probabilities in (old, new)]
        before, after = (
            Scores(metrics.accuracy(confusion), metrics.macro_f1(confusion), metrics.macro_f1(scored.confusion))
            for confusion, scored in zip(counts.sum(axis=0), forced, strict=True)
        )
        return cls(before, after, gain, forced[0].labels, sentences=len(gold), reviews=len(counts))

    @property
    def is_clearly_worse(self) -> bool:
        """Its macro-F1 is lower beyond chance, or far lower on too few sentences to tell."""
        return self.gain[1] < 0 or self.old.macro_f1 - self.new.macro_f1 > _LARGE_FALL

    @property
    def doubt(self) -> str | None:
        """Why the new model is no better; None if it is better."""
        if self.new.forced_macro_f1 < _BETTER_THAN_GUESSING / len(self.labels):
            return "it tells pros from cons little better than guessing, so check the box columns"
        if self.new.macro_f1 <= self.old.macro_f1:
            return "its macro-F1 is no higher"
        if self.old.forced_macro_f1 - self.new.forced_macro_f1 >= self.new.macro_f1 - self.old.macro_f1:
            return "it loses as much in telling pros from cons as it gains by saying neutral less often"
        return None
