"""What each theme costs in stars, the other themes held equal: a linear regression of the rating on the themes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from proscons.models.classifier import Integers

Doubles = NDArray[np.float64]

# As if one more review had each theme and lost nothing by it. That keeps a lone review from giving a wild figure.
_RIDGE = 1.0
_NORMAL_95 = 1.96
_BLOCK_REVIEWS = 8192


class StarCosts(NamedTuple):
    costs: Doubles
    # Half the width of each 95% interval.
    margins: Doubles


def star_costs(ratings: Doubles, reviews: Integers, themes: Integers, theme_count: int) -> StarCosts:
    """`reviews` and `themes` are pairs, sorted by review: this review, as an index into `ratings`, has that theme."""
    size = theme_count + 1
    products, sums = np.zeros((size, size)), np.zeros(size)
    for first in range(0, len(ratings), _BLOCK_REVIEWS):
        own = ratings[first : first + _BLOCK_REVIEWS]
        start, end = reviews.searchsorted([first, first + len(own)])
        # The last column stands for the rating of a review with no theme.
        rows = np.zeros((len(own), size), np.float32)
        rows[reviews[start:end] - first, themes[start:end]] = rows[:, -1] = 1
        products += rows.T @ rows
        sums += own @ rows
    inverse = np.linalg.inv(products + np.diag([*[_RIDGE] * theme_count, 0]))
    effects = inverse @ sums
    squared_errors = ratings @ ratings - 2 * effects @ sums + effects @ products @ effects
    variance = max(squared_errors, 0) / max(len(ratings) - np.sum(inverse * products), 1)
    return StarCosts(-effects[:-1], _NORMAL_95 * np.sqrt(variance * inverse.diagonal()[:-1]))
