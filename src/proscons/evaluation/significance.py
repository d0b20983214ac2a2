"""How sure a score is, and whether two systems differ."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from proscons.evaluation.metrics import Numbers

RESAMPLES = 1000


def paired_t_test(first: ArrayLike, second: ArrayLike, test_to_train: float = 0.0) -> float:
    """The two-sided p-value; 1 with fewer than two pairs, or no difference.

    The folds of a cross-validation share training data, which makes the plain test too eager. For them, pass the
    ratio of test to training size (Nadeau and Bengio 2003).
    """
    from scipy.special import stdtr

    differences = np.subtract(first, second, dtype=float)
    if len(differences) < 2 or not differences.any():
        return 1.0
    error = np.sqrt(differences.var(ddof=1) * (1 / len(differences) + test_to_train))
    return float(2 * stdtr(len(differences) - 1, -abs(differences.mean()) / error)) if error else 0.0


def holm(p_values: Sequence[float]) -> list[float]:
    """The p-values corrected for there being several, in their own order (Holm 1979)."""
    order = np.argsort(p_values)
    corrected = np.empty(len(order))
    corrected[order] = np.maximum.accumulate(np.asarray(p_values)[order] * np.arange(len(order), 0, -1))
    return [min(float(p), 1.0) for p in corrected]


def resampled_sums(rows: ArrayLike, seed: int = 0) -> Numbers:
    """The column sums of each bootstrap sample of the rows. Equal rows are drawn together, which saves the time."""
    distinct, counts = np.unique(np.asarray(rows), axis=0, return_counts=True)
    random, values = np.random.default_rng(seed), distinct.astype(float)
    return np.array([random.multinomial(counts.sum(), counts / counts.sum()) @ values for _ in range(RESAMPLES)])


def interval(samples: ArrayLike) -> tuple[float, float]:
    """The middle 95% of a statistic's bootstrap samples."""
    low, high = np.percentile(np.asarray(samples), [2.5, 97.5])
    return float(low), float(high)


def bootstrap_p_value(differences: Numbers) -> float:
    """Two-sided, from the bootstrap samples of a difference: twice the share on the lesser side of 0."""
    lesser = min(int((differences <= 0).sum()), int((differences >= 0).sum()))
    return min(2 * (lesser + 1) / (len(differences) + 1), 1.0)
