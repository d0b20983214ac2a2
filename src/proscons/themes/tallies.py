"""Which reviews have which themes, sorted so that one group's, and one theme's among those, lie together."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from proscons.models.classifier import Floats, Integers


class Mentions(NamedTuple):
    """A row for each review and theme, with the review's best finding of it. By theme, and then the best first."""

    themes: Integers
    reviews: Integers
    findings: Integers
    merits: Floats

    def rows(self, chosen: slice | np.ndarray) -> "Mentions":
        return Mentions(self.themes[chosen], self.reviews[chosen], self.findings[chosen], self.merits[chosen])

    def of(self, theme: int) -> "Mentions":
        return self.rows(slice(*self.themes.searchsorted([theme, theme + 1])))


def mentions_of(reviews: Integers, findings: Integers, themes: Integers, merits: Floats) -> Mentions:
    """The arguments have a row for each finding and theme."""
    order = np.lexsort((-merits, themes))
    _, firsts = np.unique(themes[order] * (reviews.max(initial=0) + 1) + reviews[order], return_index=True)
    return Mentions(themes, reviews, findings, merits).rows(order[np.sort(firsts)])


def by_group(groups: Integers, count: int) -> list[Integers]:
    """For each of so many groups, the places that hold its number, in order."""
    order = np.argsort(groups, kind="stable")
    return np.split(order, np.bincount(groups, minlength=count).cumsum()[:-1])


def marked(count: int, chosen: Integers) -> NDArray[np.bool]:
    """For each of so many numbers from 0, whether it is among the chosen. It takes far less memory than `np.isin`."""
    is_chosen = np.zeros(count, bool)
    is_chosen[chosen] = True
    return is_chosen


def table(rows: Integers, columns: Integers, shape: tuple[int, int]) -> Integers:
    """How often each pair of a row and a column occurs."""
    return np.bincount(rows * shape[1] + columns, minlength=shape[0] * shape[1]).reshape(shape)
