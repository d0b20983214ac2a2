"""From a run's themes to a summary of each group: what is listed, what it costs in stars, and what changed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, TypeVar

import numpy as np

from proscons.errors import InputError
from proscons.findings.selection import check_top
from proscons.formats.tables.codebook import Code
from proscons.models.classifier import Integers
from proscons.themes.evidence import SIDES, integers
from proscons.themes.periods import Calendar, Period, calendar_of
from proscons.themes.quotes import choose_quotes, clarities, readable
from proscons.themes.results import Change, Coding, Contrast, Heading, Theme, Themes, Topic
from proscons.themes.stars import StarCosts, star_costs
from proscons.themes.tallies import Mentions, by_group, mentions_of, table
from proscons.themes.trends import Difference, changes_over_time, differences_between_groups

MOST_THEMES = 20
Order = Literal["count", "stars"]

# A point that one review makes is a theme only while the list is shorter than this.
_SHORT_LIST = 8
_MOST_CONTRASTS = 20
# Themes that rose take the last places of a list, but no more than this share of them.
_RISEN_SHARE = 0.25

_Result = TypeVar("_Result", bound=Themes)


@dataclass(frozen=True)
class Listing:
    """What the user asked of the lists."""

    top: int = MOST_THEMES
    order: Order = "count"
    period: Period | None = None
    codebook: Sequence[Code] = ()

    def __post_init__(self) -> None:
        check_top(self.top)
        if self.order not in ("count", "stars"):
            raise InputError(f"{self.order!r} is no order of themes", "give {order} count or stars")


def summarise(coding: Coding, listing: Listing, result: type[_Result]) -> list[_Result]:
    """One summary for each group, the one with most reviews first."""
    run = _Run(coding, listing)
    groups = [_Group(run, number) for number in range(len(coding.evidence.group_names))]
    counts = np.array([group.counts for group in groups]).reshape(len(groups), -1).T
    differences: list[list[Difference]] = [[] for _ in groups]
    for difference in differences_between_groups(counts, np.array([len(group.read) for group in groups])):
        differences[difference.place].append(difference)
    summaries = [group.summary(own, result) for group, own in zip(groups, differences, strict=True)]
    return sorted(summaries, key=lambda summary: -summary.reviews)


class _Run:
    """The columns that all groups draw on."""

    def __init__(self, coding: Coding, listing: Listing) -> None:
        self.coding, self.listing, self.evidence = coding, listing, coding.evidence
        evidence = coding.evidence
        self.calendar: Calendar | None = calendar_of(evidence.dates, listing.period)
        self.ratings = np.array(evidence.ratings or [None] * len(evidence.ids), np.float64)
        if listing.order == "stars" and np.isnan(self.ratings).all():
            raise InputError("no review has a rating to order the themes by", "pass {rating_column}, or drop {order}")
        self.statuses = np.array(evidence.statuses, object)
        self.reviews, self.sides, self.clarities = (
            integers(evidence.reviews),
            integers(evidence.sides),
            clarities(evidence),
        )
        self.theme_sides = integers([SIDES.index(heading.side) for heading in coding.headings])
        groups, count = integers(evidence.groups), len(evidence.group_names)
        self.positions = by_group(groups, count)
        self.findings = by_group(groups[self.reviews], count)
        self.pairs = by_group(groups[self.reviews[coding.findings]], count)
        self.is_general, self.is_ignored = (
            np.isin(np.arange(len(self.reviews)), each) for each in (coding.general, coding.ignored)
        )
        self.topics = list(dict.fromkeys(heading.topic for heading in coding.headings))
        self.theme_topics = integers([self.topics.index(heading.topic) for heading in coding.headings])


class _Group:
    def __init__(self, run: _Run, number: int) -> None:
        self.run, self.number, self.positions = run, number, run.positions[number]
        coding, pairs = run.coding, run.pairs[number]
        self.findings, self.themes = coding.findings[pairs], coding.themes[pairs]
        merits = coding.strengths[pairs] * run.clarities[self.findings]
        self.mentions = mentions_of(run.reviews[self.findings], self.findings, self.themes, merits)
        self.counts = np.bincount(self.mentions.themes, minlength=len(coding.headings))
        # Shares are tested among the reviews that could have stated a theme.
        self.read = self.positions[run.statuses[self.positions] == "ok"]

    def summary(self, differences: list[Difference], result: type[_Result]) -> _Result:
        run, statuses = self.run, self.run.statuses[self.positions]
        changes = self._changes()
        listed = [self._listed(side, [change.theme for change in changes if change.is_higher]) for side in (0, 1)]
        pros, cons = ([self._theme(theme) for theme in own] for own in listed)
        remainders = self._remainders([*listed[0], *listed[1]])
        ratings = run.ratings[self.positions]
        return result(
            group=run.evidence.group_names[self.number],
            by=run.evidence.group_columns,
            reviews=len(self.positions),
            empty=int((statuses == "empty").sum()),
            unsupported=int((statuses == "unsupported").sum()),
            language=run.coding.language,
            pros=pros,
            cons=cons,
            **remainders,
            topics=self._topics(),
            mean_rating=_mean(ratings),
            period=run.calendar.period if run.calendar else None,
            periods=self._periods(self.positions),
            changes=[self._change(change) for change in changes],
            differences=[self._difference(each) for each in differences[:_MOST_CONTRASTS]],
            unrated=int(np.isnan(ratings).sum()),
            undated=len(self.positions) - int(self._by_period(self.positions).sum()),
            coding=run.coding,
            codebook=run.listing.codebook,
            calendar=run.calendar,
            positions=self.positions,
            theme_counts=self.counts,
        )

    def _listed(self, side: int, risen: list[int]) -> list[int]:
        top, mentions = self.run.listing.top, self.mentions
        weights = self.counts.astype(np.float64)
        if self.run.listing.order == "stars" and self._stars is not None:
            weights = weights * self._stars.costs * (1 if side else -1)
        # Of equals, the one that is stated more plainly comes first.
        plainness = np.bincount(mentions.themes, mentions.merits, len(weights))
        own = np.flatnonzero((self.run.theme_sides == side) & (self.counts > 0))
        order = own[np.lexsort((-plainness[own], -weights[own]))].tolist()
        order = [theme for at, theme in enumerate(order) if self.counts[theme] > 1 or at < _SHORT_LIST]
        kept = set([theme for theme in risen if theme in order][: int(top * _RISEN_SHARE)])
        kept.update([theme for theme in order if theme not in kept][: top - len(kept)])
        return [theme for theme in order if theme in kept]

    def _theme(self, number: int) -> Theme:
        theme = self._described(self.run.coding.headings[number], self.mentions.of(number))
        if self._stars is not None and theme.mean_rating is not None:
            cost, margin = float(self._stars.costs[number]), float(self._stars.margins[number])
            theme.star_cost, theme.star_cost_interval = (
                round(cost, 3),
                (round(cost - margin, 3), round(cost + margin, 3)),
            )
            rated = np.isfinite(self.run.ratings[self.mentions.of(number).reviews]).sum()
            theme.star_gain = round(cost * int(rated) / len(self._rated), 4)
        return theme

    def _described(self, heading: Heading, mentions: Mentions) -> Theme:
        quoted, quotes = self._quotes(mentions)
        return Theme(
            name=heading.name,
            key=heading.key,
            side=heading.side,
            topic=heading.topic,
            count=len(mentions.reviews),
            review_ids=self._ids(mentions),
            quotes=quotes,
            examples=np.concatenate([mentions.findings[quoted], np.delete(mentions.findings, quoted)]),
            new=heading.is_new,
            mean_rating=_mean(self.run.ratings[mentions.reviews]),
            periods=self._periods(mentions.reviews),
        )

    def _quotes(self, mentions: Mentions) -> tuple[list[int], list[str]]:
        evidence = self.run.evidence
        quoted = choose_quotes(evidence, mentions.findings, mentions.merits)
        return quoted, [readable(text) for text in evidence.finding_texts(mentions.findings[quoted].tolist())]

    def _ids(self, mentions: Mentions) -> list[Any]:
        return list(map(self.run.evidence.ids.__getitem__, np.sort(mentions.reviews).tolist()))

    def _remainders(self, listed: list[int]) -> dict[str, Any]:
        """The findings that are in no listed theme, as the summary's `general_pros`, `other_pros` and so on."""
        run = self.run
        left = np.setdiff1d(run.findings[self.number], self.findings[np.isin(self.themes, listed)])
        left = left[~run.is_ignored[left]]
        mentions = mentions_of(run.reviews[left], left, 2 * run.is_general[left] + run.sides[left], run.clarities[left])
        return {
            f"{kind}_{side}s": self._described(
                Heading(f"{kind}-{side}s", side, name, None), mentions.of(2 * at + number)
            )
            for at, (kind, name) in enumerate((("other", "other points"), ("general", "general verdicts")))
            for number, side in enumerate(SIDES)
        }

    def _topics(self) -> list[Topic]:
        run, themes = self.run, self.mentions.themes
        width = 2 * len(run.topics)
        distinct = np.unique(self.mentions.reviews * width + 2 * run.theme_topics[themes] + run.theme_sides[themes])
        counts = np.bincount(distinct % max(width, 1), minlength=width).reshape(-1, 2).tolist()
        topics = [Topic(name, *own) for name, own in zip(run.topics, counts, strict=True) if name and any(own)]
        return sorted(topics, key=lambda topic: -topic.pros - topic.cons)

    @cached_property
    def _rated(self) -> Integers:
        return self.positions[np.isfinite(self.run.ratings[self.positions])]

    @cached_property
    def _stars(self) -> StarCosts | None:
        if not len(self._rated):
            return None
        mentions = self.mentions.rows(np.isfinite(self.run.ratings[self.mentions.reviews]))
        mentions = mentions.rows(np.argsort(mentions.reviews, kind="stable"))
        present, columns = np.unique(mentions.themes, return_inverse=True)
        rows = self._rated.searchsorted(mentions.reviews)
        found = StarCosts(*np.zeros((2, len(self.counts))))
        found.costs[present], found.margins[present] = star_costs(
            self.run.ratings[self._rated], rows, columns, len(present)
        )
        return found

    @cached_property
    def _used_periods(self) -> Integers:
        places = self.run.calendar.places[self.positions] if self.run.calendar else integers([])
        return np.unique(places[places >= 0])

    @cached_property
    def _period_names(self) -> list[str]:
        return [self.run.calendar.names[place] for place in self._used_periods] if self.run.calendar else []

    def _periods(self, reviews: Integers) -> dict[str, int]:
        return dict(zip(self._period_names, self._by_period(reviews).tolist(), strict=True))

    def _by_period(self, reviews: Integers) -> Integers:
        if self.run.calendar is None:
            return integers([])
        # Those without a date fall in the first bin.
        counts = np.bincount(self.run.calendar.places[reviews] + 1, minlength=len(self.run.calendar.names) + 1)
        return counts[self._used_periods + 1]

    def _changes(self) -> list[Difference]:
        """Their places are among the periods that this group has."""
        if self.run.calendar is None:
            return []
        places = self.run.calendar.places[self.mentions.reviews]
        present, rows = np.unique(self.mentions.themes[places >= 0], return_inverse=True)
        counts = table(
            rows, self._used_periods.searchsorted(places[places >= 0]), (len(present), len(self._used_periods))
        )
        found = changes_over_time(counts, self._by_period(self.read), len(self.run.positions))
        return [replace(change, theme=int(present[change.theme])) for change in found[:_MOST_CONTRASTS]]

    def _change(self, found: Difference) -> Change:
        assert self.run.calendar is not None
        mentions = self.mentions.of(found.theme)
        mentions = mentions.rows(self.run.calendar.places[mentions.reviews] == self._used_periods[found.place])
        shared = self._contrast(found, "rose" if found.is_higher else "fell", mentions)
        return Change(**shared, period=self._period_names[found.place], review_ids=self._ids(mentions))

    def _difference(self, found: Difference) -> Contrast:
        return Contrast(
            **self._contrast(found, "higher" if found.is_higher else "lower", self.mentions.of(found.theme))
        )

    def _contrast(self, found: Difference, direction: str, mentions: Mentions) -> dict[str, Any]:
        heading = self.run.coding.headings[found.theme]
        return {
            "key": heading.key,
            "name": heading.name,
            "side": heading.side,
            "direction": direction,
            "count": found.count,
            "reviews": found.size,
            "share": round(found.count / found.size, 4),
            "other_share": round(found.other_count / found.other_size, 4),
            "p_value": float(f"{math.exp(found.log_chance):.2g}"),
            "quotes": self._quotes(mentions)[1],
        }


def _mean(ratings: np.ndarray) -> float | None:
    known = ratings[np.isfinite(ratings)]
    return round(float(known.mean()), 3) if len(known) else None
