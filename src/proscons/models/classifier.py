"""What every model offers."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from proscons.errors import InputError
from proscons.text.labels import CON, PRO

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]


class Classifier(Protocol):
    @property
    def labels(self) -> tuple[str, ...]: ...

    def predict_proba(self, sentences: Sequence[str]) -> Floats:
        """One row for each sentence, one column for each label."""


def sign_columns(classifier: Classifier) -> list[int]:
    """Where pro and con stand among the probabilities."""
    if not {PRO, CON} <= set(classifier.labels):
        labels = ", ".join(classifier.labels)
        raise InputError(f"this job needs the labels pro and con, and the model has {labels}; it can only classify")
    return [classifier.labels.index(PRO), classifier.labels.index(CON)]
