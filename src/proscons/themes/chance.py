"""Whether two shares differ by more than chance: Fisher's exact test, on many tables at once."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from proscons.models.classifier import Integers

Doubles = NDArray[np.float64]


def log_chances(count: Integers, size: Integers, other_count: Integers, other_size: Integers, most: float) -> Doubles:
    """The logarithm of each table's two-sided p: twice the nearer tail. Where p is surely above `most`, it is 0.

    A table is `count` of `size` reviews beside `other_count` of `other_size`. The arrays broadcast.
    """
    count, size, other_count, other_size = np.broadcast_arrays(count, size, other_count, other_size)
    totals = count + other_count
    log_factorials = _log_factorials(int((size + other_size).max(initial=0)).bit_length())

    def log_ways(of: Integers, chosen: Integers) -> Doubles:
        ways: Doubles = log_factorials[of] - log_factorials[chosen] - log_factorials[of - chosen]
        return ways

    def log_chance(counts: Integers, own: Integers, others: Integers, total: Integers) -> Doubles:
        """That so many of `total` mentions fall among the `own` reviews: the hypergeometric distribution."""
        return log_ways(own, counts) + log_ways(others, total - counts) - log_ways(own + others, total)

    chances = np.zeros(count.shape)
    # A tail is at least as likely as the table itself, which rules out nearly all of them at once.
    for place in map(tuple, np.argwhere(log_chance(count, size, other_size, totals) < np.log(most))):
        own, others, total = size[place], other_size[place], totals[place]
        if count[place] * others > other_count[place] * own:
            tail = np.arange(count[place], min(own, total) + 1)
        else:
            tail = np.arange(max(0, total - others), count[place] + 1)
        chances[place] = min(np.log(2) + np.logaddexp.reduce(log_chance(tail, own, others, total)), 0)
    return chances


@lru_cache(32)
def _log_factorials(bits: int) -> Doubles:
    """For every number of so many bits. Thousands of groups share a few such tables."""
    return np.append(0, np.log(np.arange(1, 2**bits)).cumsum())
