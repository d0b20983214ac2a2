"""Whether two shares differ by more than chance: Fisher's exact test, on many tables at once."""

import numpy as np
from numpy.typing import NDArray

from proscons.models.classifier import Integers

# The chance that a run on reviews with no real difference reports any.
FALSE_ALARMS = 0.05


def log_chances(
    count: Integers, size: Integers, other_count: Integers, other_size: Integers, most: float
) -> NDArray[np.float64]:
    """The logarithm of each table's two-sided p: twice the nearer tail. Where p is surely above `most`, it is 0.

    A table is `count` of `size` reviews beside `other_count` of `other_size`. The arrays broadcast.
    """
    count, size, other_count, other_size = np.broadcast_arrays(count, size, other_count, other_size)
    totals = count + other_count
    log_factorials = np.append(0, np.log(np.arange(1, (size + other_size).max(initial=0) + 1)).cumsum())

    def log_ways(of: Integers, chosen: Integers) -> NDArray[np.float64]:
        ways: NDArray[np.float64] = log_factorials[of] - log_factorials[chosen] - log_factorials[of - chosen]
        return ways

    def log_chance(counts: Integers, own: Integers, others: Integers, total: Integers) -> NDArray[np.float64]:
        return log_ways(own, counts) + log_ways(others, total - counts) - log_ways(own + others, total)

    chances = np.zeros(count.shape)
    # A tail is at least as likely as the table itself, which rules out nearly all of them at once.
    for place in map(tuple, np.argwhere(log_chance(count, size, other_size, totals) < np.log(most))):
        own, others, total = size[place], other_size[place], totals[place]
        is_high = count[place] * others > other_count[place] * own
        tail = (
            np.arange(count[place], min(own, total) + 1)
            if is_high
            else np.arange(max(0, total - others), count[place] + 1)
        )
        chances[place] = min(np.log(2) + np.logaddexp.reduce(log_chance(tail, own, others, total)), 0)
    return chances
