"""What every model offers."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]


class Classifier(Protocol):
    @property
    def labels(self) -> tuple[str, ...]: ...

    def predict_proba(self, sentences: Sequence[str]) -> Floats:
        """One row for each sentence, one column for each label."""


def softmax(logits: Floats) -> Floats:
    exponentials = np.exp(logits - logits.max(axis=1, keepdims=True))
    probabilities: Floats = exponentials / exponentials.sum(axis=1, keepdims=True)
    return probabilities
