"""RankSVM with SVMrank's objective, ½‖w‖² + (C / queries) Σ hinge, without ever listing the pairs."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from proscons.models.classifier import Integers
from proscons.ranking.index import Doubles

_MOST_STEPS = 1000
_MOST_TRIALS = 50
# It stops when so many steps have together gained less than this share of the objective.
_STALL_STEPS, _STALL = 5, 1e-8


class _Pairs:
    """Counts, for each document, the pairs within its query whose margin is under 1.

    Only documents above their query's lowest grade are sorted, and they are few. Every document is then looked up
    among them once, and running sums give the counts: O(n log n), where the pairs are O(n²).
    """

    def __init__(self, grades: Integers, queries: Integers) -> None:
        self._queries = queries
        self._levels = np.unique(grades, return_inverse=True)[1]
        self._level_count = int(self._levels.max()) + 1
        self._better = np.flatnonzero(self._levels)
        ends = np.cumsum(np.bincount(queries[self._better], minlength=int(queries.max()) + 1))
        self._width = len(self._better) + 1
        self._row = self._levels * self._width
        # Where a document's query starts among the sorted ones, and where that of each sorted one ends.
        self._start = self._row + np.concatenate([[0], ends[:-1]])[queries]
        self._end = ends[np.sort(queries[self._better])]

    def violated(self, scores: Doubles) -> tuple[Doubles, Doubles]:
        """In how many such pairs each document is the worse one, and in how many the better."""
        # The offset keeps the queries apart, so that one sort serves them all.
        keys = scores + self._queries * (np.ptp(scores) + 2)
        order = self._better[np.argsort(keys[self._better])]
        levels = self._levels[order]
        places = self._row + np.searchsorted(keys[order] - 1, keys)
        above = np.zeros((self._level_count, self._width))
        np.cumsum(levels > np.arange(self._level_count)[:, None], axis=1, out=above[:, 1:])
        as_worse = above.take(places) - above.take(self._start)
        below = np.bincount(places, as_worse > 0, above.size).reshape(above.shape).cumsum(axis=0).cumsum(axis=1)
        as_better = np.zeros(len(scores))
        as_better[order] = below[levels - 1, self._end] - below[levels - 1, np.arange(len(order))]
        return as_worse, as_better


def fit_ranksvm(features: Doubles, grades: Integers, queries: Integers, c: float) -> Doubles:
    """The weights. `queries` numbers each row's query; two rows of one query with different grades are a pair."""
    queries = np.unique(queries, return_inverse=True)[1]
    cost = c / (int(queries.max()) + 1)
    pair_counts = np.add(*_Pairs(grades, queries).violated(np.zeros(len(grades))))
    paired = pair_counts > 0
    if not paired.any():
        return np.zeros(features.shape[1])
    pair_counts, queries = pair_counts[paired], np.unique(queries[paired], return_inverse=True)[1]
    pairs = _Pairs(grades[paired], queries)
    # Only differences within a query matter. The features are nearly collinear, and whitening them saves most steps.
    columns = np.array(features[paired].T, order="C")
    for column in columns:
        column -= (np.bincount(queries, column * pair_counts) / np.bincount(queries, pair_counts))[queries]
    curvature = np.eye(len(columns)) + cost * (columns * pair_counts) @ columns.T
    to_weights: Doubles = solve_triangular(cholesky(curvature), np.eye(len(columns)))

    def objective(point: Doubles) -> tuple[float, Doubles]:
        weights = to_weights @ point
        as_worse, as_better = pairs.violated(weights @ columns)
        slope = columns @ (as_worse - as_better)
        value = weights @ weights / 2 + cost * (as_worse.sum() + weights @ slope)
        return float(value), (weights + cost * slope) @ to_weights

    return to_weights @ _minimise(objective, np.zeros(len(columns)))


def _minimise(objective: Callable[[Doubles], tuple[float, Doubles]], point: Doubles) -> Doubles:
    """BFGS with a weak Wolfe line search. SciPy's asks for a flat slope, and so gives up at the hinge's corners."""
    value, gradient = objective(point)
    inverse = np.eye(len(point))
    history = [value]
    for _ in range(_MOST_STEPS):
        direction = -inverse @ gradient
        slope = gradient @ direction
        low, high, size = 0.0, np.inf, 1.0
        for _ in range(_MOST_TRIALS if slope < 0 else 0):
            new_value, new_gradient = objective(point + size * direction)
            if new_value > value + 1e-4 * size * slope:
                high = size
            elif new_gradient @ direction < 0.9 * slope:
                low = size
            else:
                break
            size = 2 * low if high == np.inf else (low + high) / 2
        else:
            break
        step, change = size * direction, new_gradient - gradient
        turn = np.eye(len(point)) - np.outer(step, change) / (step @ change)
        inverse = turn @ inverse @ turn.T + np.outer(step, step) / (step @ change)
        point, value, gradient = point + step, new_value, new_gradient
        history.append(value)
        if len(history) > _STALL_STEPS and history[-1 - _STALL_STEPS] - value <= _STALL * value:
            break
    return point
