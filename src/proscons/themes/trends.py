"""The themes that rose or fell in some period, and those that set one group apart from the others.

Every theme in every period or group is one test, and Bonferroni's correction shares the allowed chance between them.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from proscons.models.classifier import Integers
from proscons.themes.chance import log_chances

# The chance that a run on reviews with no real change reports any. The same holds for differences between groups.
FALSE_ALARMS = 0.05
# A period is compared with so many before it.
_BASELINE_PERIODS = 12
# Rarer themes could hardly pass a test, and would only make it stricter for the others.
_LEAST_MENTIONS = 4


@dataclass(frozen=True)
class Difference:
    """`count` of `size` reviews have the theme, against `other_count` of `other_size`."""

    theme: int
    # The period's number. It is 0 for a group.
    place: int
    count: int
    size: int
    other_count: int
    other_size: int
    log_chance: float

    @property
    def is_higher(self) -> bool:
        return self.count * self.other_size > self.other_count * self.size


class Tally(NamedTuple):
    """`counts` has a row for each theme and a column for each period or group, and `sizes` the reviews in each."""

    counts: Integers
    sizes: Integers

    def columns(self, places: Integers) -> "Tally":
        return Tally(self.counts[:, places], self.sizes[places])

    def spans(self, starts: Integers, ends: Integers) -> "Tally":
        """A column for each start and end, with the sum of the columns between them."""
        starts, ends = starts.clip(0, len(self.sizes)), ends.clip(0, len(self.sizes))
        counts, sizes = np.pad(self.counts.cumsum(axis=1), ((0, 0), (1, 0))), np.pad(self.sizes.cumsum(), (1, 0))
        return Tally(counts[:, ends] - counts[:, starts], sizes[ends] - sizes[starts])

    def without(self, part: "Tally") -> "Tally":
        return Tally(self.counts - part.counts, self.sizes - part.sizes)


def changes_over_time(tally: Tally, groups: int = 1) -> list[Difference]:
    """Each changed theme's clearest period, the clearest first. The run has so many `groups`, each tested alike."""
    themes = np.flatnonzero(tally.counts.sum(axis=1) >= _LEAST_MENTIONS)
    used = np.flatnonzero(tally.sizes)
    if len(used) < 2 or not len(themes):
        return []
    tally, places = Tally(tally.counts[themes], tally.sizes).columns(used), np.arange(len(used))
    before = tally.spans(places - _BASELINE_PERIODS, places)
    # Little or nothing comes before the first periods. A theme can still stand out there from the periods around.
    early = np.flatnonzero(before.sizes[:_BASELINE_PERIODS] < tally.sizes[:_BASELINE_PERIODS])
    around = tally.spans(early - _BASELINE_PERIODS, early + 1 + _BASELINE_PERIODS).without(tally.columns(early))
    most = FALSE_ALARMS / (groups * len(themes) * (len(places) - 1 + len(early)))
    peaks = [found for found in _differences(tally.columns(early), around, most) if found.is_higher]
    found = _differences(tally, before, most) + [replace(peak, place=int(early[peak.place])) for peak in peaks]
    clearest: dict[int, Difference] = {}
    for change in _clearest_first(found):
        clearest.setdefault(change.theme, change)
    return [replace(each, theme=int(themes[each.theme]), place=int(used[each.place])) for each in clearest.values()]


def differences_from_others(group: Tally, whole: Tally, groups: int) -> list[Difference]:
    """What sets one of so many `groups` apart from the rest of the `whole`, the clearest first. Each has one column."""
    tested = np.count_nonzero(whole.counts >= _LEAST_MENTIONS)
    if groups < 2 or not tested:
        return []
    found = _differences(group, whole.without(group), FALSE_ALARMS / (groups * tested))
    return _clearest_first([each for each in found if each.count + each.other_count >= _LEAST_MENTIONS])


def _differences(own: Tally, others: Tally, most: float) -> list[Difference]:
    chances = log_chances(own.counts, own.sizes, others.counts, others.sizes, most)
    return [
        Difference(
            theme,
            place,
            count=int(own.counts[theme, place]),
            size=int(own.sizes[place]),
            other_count=int(others.counts[theme, place]),
            other_size=int(others.sizes[place]),
            log_chance=float(chances[theme, place]),
        )
        for theme, place in np.argwhere(chances < np.log(most)).tolist()
    ]


def _clearest_first(found: list[Difference]) -> list[Difference]:
    """With two periods, a peak in the first is the same test as a fall in the second. The peak has the quotes."""
    return sorted(found, key=lambda each: (round(each.log_chance, 6), not each.is_higher))
