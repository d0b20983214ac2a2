"""One group's reviews over time."""

import numpy as np

from proscons.models.classifier import Integers
from proscons.themes.periods import Calendar
from proscons.themes.tallies import Mentions, table
from proscons.themes.trends import Difference, Tally, changes_over_time


class Timeline:
    """It has the periods in which the group has reviews, and none without dates. Reviews are given by position."""

    def __init__(self, calendar: Calendar | None, reviews: Integers) -> None:
        self._calendar = calendar
        places = self._calendar_places(reviews)
        self._used = np.unique(places[places >= 0])
        self.names = [calendar.names[place] for place in self._used] if calendar else []

    def counts(self, reviews: Integers) -> dict[str, int]:
        return dict(zip(self.names, self._sizes(reviews).tolist(), strict=True))

    def within(self, mentions: Mentions, period: int) -> Mentions:
        return mentions.rows(self._periods(mentions.reviews) == period)

    def changes(self, mentions: Mentions, reviews: Integers, groups: int) -> list[Difference]:
        """In the themes' shares of these reviews. A change's place is one among `names`."""
        dated = mentions.rows(self._periods(mentions.reviews) >= 0)
        shape = (int(dated.themes.max(initial=-1)) + 1, len(self.names))
        counts = table(dated.themes, self._periods(dated.reviews), shape)
        return changes_over_time(Tally(counts, self._sizes(reviews)), groups)

    def _calendar_places(self, reviews: Integers) -> Integers:
        return self._calendar.places[reviews] if self._calendar else np.full(len(reviews), -1)

    def _periods(self, reviews: Integers) -> Integers:
        """Each review's place among `names`, or -1 if it has no date."""
        places = self._calendar_places(reviews)
        return np.where(places >= 0, self._used.searchsorted(places), -1)

    def _sizes(self, reviews: Integers) -> Integers:
        periods = self._periods(reviews)
        return np.bincount(periods[periods >= 0], minlength=len(self.names))
