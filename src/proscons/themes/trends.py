"""The themes that rose or fell in some period, and those that set one group apart from the others."""

from dataclasses import dataclass, replace

import numpy as np

from proscons.models.classifier import Integers
from proscons.themes.chance import FALSE_ALARMS, log_chances

# A period is compared with so many before it. The first has none, and is compared with those after it.
_BASELINE_PERIODS = 12


@dataclass(frozen=True)
class Difference:
    """`count` of `size` reviews have the theme, against `other_count` of `other_size`."""

    theme: int
    # The period's or the group's number.
    place: int
    count: int
    size: int
    other_count: int
    other_size: int
    log_chance: float

    @property
    def is_higher(self) -> bool:
        return self.count * self.other_size > self.other_count * self.size


def changes_over_time(counts: Integers, sizes: Integers, groups: int) -> list[Difference]:
    """Each changed theme's clearest period, the clearest first.

    `counts` has a row for each theme and a column for each period, and `sizes` the reviews in each period. The allowed
    chance of a false alarm is shared between this and the other `groups`.
    """
    used = np.flatnonzero(sizes)
    counts, sizes = counts[:, used], sizes[used]
    found = _differences(counts, sizes, _baselines(counts), _baselines(sizes), FALSE_ALARMS / groups)
    clearest: dict[int, Difference] = {}
    for difference in found:
        clearest.setdefault(difference.theme, replace(difference, place=int(used[difference.place])))
    return list(clearest.values())


def differences_between_groups(counts: Integers, sizes: Integers) -> list[Difference]:
    """`counts` has a row for each theme and a column for each group. Each group is compared with all the others."""
    return _differences(counts, sizes, counts.sum(axis=1, keepdims=True) - counts, sizes.sum() - sizes, FALSE_ALARMS)


def _baselines(counts: Integers) -> Integers:
    before = counts.cumsum(axis=-1) - counts
    baselines: Integers = before.copy()
    baselines[..., _BASELINE_PERIODS:] -= before[..., :-_BASELINE_PERIODS]
    baselines[..., :1] = counts[..., 1 : 1 + _BASELINE_PERIODS].sum(axis=-1, keepdims=True)
    return baselines


def _differences(
    counts: Integers, sizes: Integers, others: Integers, other_sizes: Integers, alarms: float
) -> list[Difference]:
    if counts.shape[1] < 2 or not counts.size:
        return []
    # Bonferroni's correction: every theme in every period or group is one test.
    most = alarms / counts.size
    chances = log_chances(counts, sizes, others, other_sizes, most)
    found = [
        Difference(
            theme,
            at,
            int(counts[theme, at]),
            int(sizes[at]),
            int(others[theme, at]),
            int(other_sizes[at]),
            float(chances[theme, at]),
        )
        for theme, at in np.argwhere(chances < np.log(most)).tolist()
    ]
    return sorted(found, key=lambda difference: difference.log_chance)
