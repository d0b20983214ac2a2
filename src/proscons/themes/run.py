"""A run's reviews, findings and themes as arrays, which the summaries of all its groups draw on."""

import numpy as np

from proscons.themes.evidence import SIDES, integers
from proscons.themes.periods import Period, calendar_of
from proscons.themes.quotes import clarities
from proscons.themes.results import Coding
from proscons.themes.tallies import Mentions, by_group, marked, mentions_of
from proscons.themes.trends import Tally


class RunArrays:
    def __init__(self, coding: Coding, period: Period | None) -> None:
        evidence = coding.evidence
        self.coding, self.evidence = coding, evidence

        # For each review. One with no rating has NaN.
        self.calendar = calendar_of(evidence.dates, period)
        self.ratings = np.array(evidence.ratings or [None] * len(evidence.ids), np.float64)
        self.statuses = np.array(evidence.statuses, object)

        # For each finding.
        self.reviews, self.sides = np.array(evidence.reviews), np.array(evidence.sides)
        self.clarities = clarities(evidence)
        self.is_general, self.is_ignored = (marked(len(self.reviews), own) for own in (coding.general, coding.ignored))

        # For each theme.
        self.topics = list(dict.fromkeys(heading.topic for heading in coding.headings))
        self.theme_topics = integers([self.topics.index(heading.topic) for heading in coding.headings])
        self.theme_sides = integers([SIDES.index(heading.side) for heading in coding.headings])

        # For each group: its reviews, its findings, and its rows in the coding.
        groups, self.group_count = integers(evidence.groups), len(evidence.group_names)
        self.positions = by_group(groups, self.group_count)
        self.findings = by_group(groups[self.reviews], self.group_count)
        self.pairs = by_group(groups[self.reviews[coding.findings]], self.group_count)

        merits = coding.strengths * self.clarities[coding.findings]
        whole = mentions_of(self.reviews[coding.findings], coding.findings, coding.themes, merits)
        self.mentions = [whole.rows(own) for own in by_group(groups[whole.reviews], self.group_count)]
        self.tally = self.tally_of(whole, np.count_nonzero(self.statuses == "ok"))

    def tally_of(self, mentions: Mentions, reviews: int | np.integer) -> Tally:
        """How many of so many reviews have each theme, as one column."""
        counts = np.bincount(mentions.themes, minlength=len(self.coding.headings))
        return Tally(counts[:, None], np.array([reviews]))
