"""Classification scores, all derived from the confusion matrix or the per-sentence predictions."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from proscons.text.labels import NEUTRAL

Indices = NDArray[np.integer[Any]]
Numbers = NDArray[np.floating[Any]]


def confusion_matrix(gold: Indices, predicted: Indices, classes: int) -> Indices:
    """Rows are the true classes, columns the predicted ones."""
    return np.bincount(gold * classes + predicted, minlength=classes**2).reshape(classes, classes)


def accuracy(confusion: Indices) -> float:
    return float(np.trace(confusion) / max(confusion.sum(), 1))


def precision_recall_f1(confusion: Indices) -> tuple[Numbers, Numbers, Numbers]:
    """For each class; 0 where the denominator is."""
    right, predicted, true = np.diag(confusion), confusion.sum(axis=0), confusion.sum(axis=1)
    return right / np.maximum(predicted, 1), right / np.maximum(true, 1), 2 * right / np.maximum(predicted + true, 1)


def macro_f1(confusion: Indices) -> float:
    """The mean F1 of the classes that the data has. Predicting another class costs recall."""
    return float(precision_recall_f1(confusion)[2][confusion.sum(axis=1) > 0].mean())


def calibration_error(confidence: Numbers, right: NDArray[np.bool_], bins: int = 10) -> float:
    """Expected calibration error: |accuracy - mean confidence| in bins of equal width, weighted by their size."""
    places = np.minimum((confidence * bins).astype(int), bins - 1)
    return float(np.abs(np.bincount(places, weights=right - confidence)).sum() / len(confidence))


METRICS = {"macro_f1": macro_f1, "accuracy": accuracy}


def named_score(metric: str, confusion: Indices, labels: Sequence[str]) -> float:
    """One of METRICS, or "f1": the mean F1 of the classes other than neutral, as the thesis scores relevance."""
    if metric != "f1":
        return METRICS[metric](confusion)
    return float(precision_recall_f1(confusion)[2][[label != NEUTRAL for label in labels]].mean())
