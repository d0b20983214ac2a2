"""What each theme costs in stars, the other themes held equal: a linear regression of the rating on the themes."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from proscons.models.classifier import Integers
from proscons.themes.chance import Doubles

# As if one more review had each theme and lost nothing by it. That keeps a lone review from giving a wild figure.
_RIDGE = 1.0
# The 97.5th percentile of Student's t, as a series in one over the degrees of freedom (Cornish and Fisher).
_STUDENT_95 = (1.96, 2.372, 2.823, 2.556, 1.590)


class StarCosts(NamedTuple):
    """One of each for every theme."""

    costs: Doubles
    # Half the width of the 95% interval. It is infinite for a theme that no review has, or every review.
    margins: Doubles
    # What the mean rating would gain if no review had the theme.
    gains: Doubles


def star_costs(ratings: Doubles, reviews: Integers, themes: Integers, theme_count: int) -> StarCosts:
    """`reviews` and `themes` are distinct pairs: this review, as an index into `ratings`, has that theme."""
    present, columns = np.unique(themes, return_inverse=True)
    design = _Design(reviews, columns, len(ratings), len(present))
    products = design.products(np.ones(len(ratings)))
    inverse = np.linalg.inv(products + np.diag([*[_RIDGE] * len(present), 0]))
    effects = inverse @ design.sums(ratings)
    squared_errors = (ratings - design.predictions(effects)) ** 2
    freedom = max(len(ratings) - np.sum(inverse * products), 1)
    usual = squared_errors.sum() / freedom * inverse.diagonal()
    # Complainers' ratings vary more than others', which White's variance allows for. For a rare theme it is too small.
    robust = np.sum(inverse @ design.products(squared_errors) * inverse, axis=1)
    deviations = np.sqrt(np.maximum(usual, robust))

    found = StarCosts(*np.zeros((3, theme_count)))
    found.costs[present] = -effects[:-1]
    found.margins[present] = np.polynomial.polynomial.polyval(1 / freedom, _STUDENT_95) * deviations[:-1]
    counts = np.bincount(themes, minlength=theme_count)
    found.margins[(counts == 0) | (counts == len(ratings))] = np.inf
    found.gains[:] = found.costs * counts / len(ratings)
    return found


class _Design:
    """The regression's matrix X, with a row for each review and a column for each theme, held as the places of its 1s.

    A last column of 1s stands for the rating of a review with no theme.
    """

    def __init__(self, rows: Integers, columns: Integers, reviews: int, themes: int) -> None:
        rows, columns = np.append(rows, np.arange(reviews)), np.append(columns, np.full(reviews, themes))
        order = np.argsort(rows, kind="stable")
        self._rows, self._columns, self._width = rows[order], columns[order], themes + 1

    def sums(self, values: Doubles) -> Doubles:
        """X' values."""
        return np.bincount(self._columns, values[self._rows]).astype(np.float64)

    def predictions(self, effects: Doubles) -> Doubles:
        """X effects."""
        return np.bincount(self._rows, effects[self._columns]).astype(np.float64)

    def products(self, weights: Doubles) -> Doubles:
        """X' diag(weights) X: for each two themes, the weight of the reviews that have both."""
        products = np.zeros((self._width, self._width))
        for first, second in self._pairs_in_one_row():
            np.add.at(products, (self._columns[first], self._columns[second]), weights[self._rows[first]])
        return products + products.T + np.diag(self.sums(weights))

    def _pairs_in_one_row(self) -> Iterator[tuple[Integers, Integers]]:
        firsts = np.arange(len(self._rows))
        for distance in count(1):
            firsts = firsts[firsts + distance < len(self._rows)]
            firsts = firsts[self._rows[firsts] == self._rows[firsts + distance]]
            if not len(firsts):
                return
            yield firsts, firsts + distance
