"""A few steps that numpy lacks."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

_Float = TypeVar("_Float", np.float32, np.float64)


def softmax(logits: NDArray[_Float]) -> NDArray[_Float]:
    """Along the last axis."""
    exponentials = np.exp(logits - logits.max(axis=-1, keepdims=True))
    probabilities: NDArray[_Float] = exponentials / exponentials.sum(axis=-1, keepdims=True)
    return probabilities


def joined_ranges(starts: NDArray[np.integer[Any]], counts: NDArray[np.integer[Any]]) -> NDArray[np.int64]:
    """So many numbers from each start on, end to end: starts (5, 0) and counts (2, 3) give 5, 6, 0, 1, 2."""
    numbers: NDArray[np.int64] = np.arange(counts.sum()) + np.repeat(starts + counts - counts.cumsum(), counts)
    return numbers


def unit_rows(vectors: NDArray[_Float]) -> NDArray[_Float]:
    """Each row at length 1, so that products are cosines. A row of zeros stays so."""
    scaled: NDArray[_Float] = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def logistic(features: NDArray[np.float32], weights: NDArray[np.float32]) -> NDArray[np.float32]:
    """A logistic regression's chance for each row. There is a weight for each column, and then the intercept."""
    chances: NDArray[np.float32] = (1 + np.tanh((features @ weights[:-1] + weights[-1]) / 2)) / 2
    return chances
