"""From a run's themes to a summary of each group: what is listed, what it costs in stars, and what changed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

import numpy as np

from proscons.errors import InputError
from proscons.findings.selection import check_top
from proscons.formats.tables.codebook import Code
from proscons.text.labels import CON, PRO
from proscons.themes.evidence import SIDES
from proscons.themes.periods import Period
from proscons.themes.quotes import choose_quotes, readable
from proscons.themes.results import Change, Coding, Contrast, Heading, Theme, Themes, Topic
from proscons.themes.run import RunArrays
from proscons.themes.stars import StarCosts, star_costs
from proscons.themes.tallies import Mentions, marked, mentions_of
from proscons.themes.timeline import Timeline
from proscons.themes.trends import Difference, differences_from_others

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


def summarise(coding: Coding, listing: Listing, result: type[_Result]) -> list[_Result]:
    """One summary for each group, the one with most reviews first."""
    run = RunArrays(coding, listing.period)
    if listing.order == "stars" and len(run.ratings) and np.isnan(run.ratings).all():
        raise InputError("no review has a rating to order the themes by", "give the ratings, or leave out {order}")
    if listing.period and len(run.ratings) and run.calendar is None:
        raise InputError("no review has a date that can be used", "give the dates, or leave out {period}")
    summaries = [_Group(run, number, listing).summary(result) for number in range(run.group_count)]
    return sorted(summaries, key=lambda summary: -summary.reviews)


class _Group:
    """One group's reviews. A theme is given by its number in the run, and a side by its place in SIDES."""

    def __init__(self, run: RunArrays, number: int, listing: Listing) -> None:
        self.run, self.number, self.listing = run, number, listing
        self.positions, self.mentions = run.positions[number], run.mentions[number]
        # Shares are tested among the reviews that could have stated a theme.
        self.read = self.positions[run.statuses[self.positions] == "ok"]
        self.tally = run.tally_of(self.mentions, len(self.read))
        self.counts = self.tally.counts[:, 0]
        self.timeline = Timeline(run.calendar, self.positions)
        self.stars = self._star_costs()

    def summary(self, result: type[_Result]) -> _Result:
        run, statuses, ratings = self.run, self.run.statuses[self.positions], self.run.ratings[self.positions]
        changes = self.timeline.changes(self.mentions, self.read, run.group_count)[:_MOST_CONTRASTS]
        differences = differences_from_others(self.tally, run.tally, run.group_count)[:_MOST_CONTRASTS]
        risen = [change.theme for change in changes if change.is_higher]
        pros, cons = (self._listed(SIDES.index(side), risen) for side in (PRO, CON))
        periods = self.timeline.counts(self.positions)
        return result(
            group=run.evidence.group_names[self.number],
            by=run.evidence.group_columns,
            where=run.evidence.conditions,
            reviews=len(self.positions),
            empty=int((statuses == "empty").sum()),
            unsupported=int((statuses == "unsupported").sum()),
            language=run.coding.language,
            pros=list(map(self._theme, pros)),
            cons=list(map(self._theme, cons)),
            **self._remainders([*pros, *cons]),
            topics=self._topics(),
            mean_rating=_mean(ratings),
            period=run.calendar.period if run.calendar else None,
            periods=periods,
            changes=list(map(self._change, changes)),
            differences=list(map(self._difference, differences)),
            unrated=int(np.isnan(ratings).sum()),
            undated=len(self.positions) - sum(periods.values()),
            coding=run.coding,
            codebook=self.listing.codebook,
            calendar=run.calendar,
            positions=self.positions,
        )

    def _listed(self, side: int, risen: list[int]) -> list[int]:
        top, order = self.listing.top, self._in_order(side)
        order = [theme for at, theme in enumerate(order) if self.counts[theme] > 1 or at < _SHORT_LIST]
        promoted = [theme for theme in risen if theme in order][: int(top * _RISEN_SHARE)]
        others = [theme for theme in order if theme not in promoted][: top - len(promoted)]
        return sorted(promoted + others, key=order.index)

    def _in_order(self, side: int) -> list[int]:
        weights = self.counts.astype(np.float64)
        if self.listing.order == "stars" and self.stars is not None:
            weights = self.stars.gains if SIDES[side] == CON else -self.stars.gains
        # Of equals, the one that is stated more plainly comes first.
        plainness = np.bincount(self.mentions.themes, self.mentions.merits, len(weights))
        own = np.flatnonzero((self.run.theme_sides == side) & (self.counts > 0))
        return list(own[np.lexsort((-plainness[own], -weights[own]))].tolist())

    def _theme(self, number: int) -> Theme:
        theme = self._described(self.run.coding.headings[number], self.mentions.of(number))
        if self.stars is not None and np.isfinite(self.stars.margins[number]):
            # Adding 0 turns -0.0 into 0.0.
            cost, margin, gain = (float(column[number]) + 0 for column in self.stars)
            theme.star_cost, theme.star_gain = round(cost, 3), round(gain, 4)
            theme.star_cost_interval = (round(cost - margin, 3), round(cost + margin, 3))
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
            periods=self.timeline.counts(mentions.reviews),
        )

    def _quotes(self, mentions: Mentions) -> tuple[list[int], list[str]]:
        evidence = self.run.evidence
        quoted = choose_quotes(evidence, mentions.findings, mentions.merits)
        return quoted, [readable(text) for text in evidence.finding_texts(mentions.findings[quoted].tolist())]

    def _ids(self, mentions: Mentions) -> list[Any]:
        return list(map(self.run.evidence.ids.__getitem__, np.sort(mentions.reviews).tolist()))

    def _remainders(self, listed: list[int]) -> dict[str, Any]:
        """The findings that are in no listed theme, as the summary's `general_pros`, `other_pros` and so on."""
        run, pairs = self.run, self.run.pairs[self.number]
        in_listed = run.coding.findings[pairs][np.isin(run.coding.themes[pairs], listed)]
        left = run.findings[self.number]
        left = left[~marked(len(left), left.searchsorted(in_listed))]
        left = left[~run.is_ignored[left]]
        remainders = {}
        for kind, name, is_general in (("other", "other points", False), ("general", "general verdicts", True)):
            own = left[run.is_general[left] == is_general]
            # Here each side stands in for a theme.
            mentions = mentions_of(run.reviews[own], own, run.sides[own], run.clarities[own])
            for number, side in enumerate(SIDES):
                heading = Heading(f"{kind}-{side}s", side, name, None)
                remainders[f"{kind}_{side}s"] = self._described(heading, mentions.of(number))
        return remainders

    def _topics(self) -> list[Topic]:
        run, mentions = self.run, self.mentions
        # A review counts once for a topic and side, however many of their themes it has.
        cells = run.theme_topics[mentions.themes] * len(SIDES) + run.theme_sides[mentions.themes]
        distinct = mentions_of(mentions.reviews, mentions.findings, cells, mentions.merits).themes
        counts = np.bincount(distinct, minlength=len(run.topics) * len(SIDES)).reshape(-1, len(SIDES)).tolist()
        topics = [Topic(name, *own) for name, own in zip(run.topics, counts, strict=True) if name and any(own)]
        return sorted(topics, key=lambda topic: -topic.pros - topic.cons)

    def _star_costs(self) -> StarCosts | None:
        ratings = self.run.ratings
        # The rating of a review that could not be read says nothing of what a review with no theme gives.
        rated = self.read[np.isfinite(ratings[self.read])]
        if not len(rated):
            return None
        mentions = self.mentions.rows(np.isfinite(ratings[self.mentions.reviews]))
        found = star_costs(ratings[rated], rated.searchsorted(mentions.reviews), mentions.themes, len(self.counts))
        # The mean rating is that of all the reviews, read or not.
        return found._replace(gains=found.gains * len(rated) / np.isfinite(ratings[self.positions]).sum())

    def _change(self, found: Difference) -> Change:
        mentions = self.timeline.within(self.mentions.of(found.theme), found.place)
        shared = self._contrast(found, "rose" if found.is_higher else "fell", mentions)
        return Change(**shared, period=self.timeline.names[found.place], review_ids=self._ids(mentions))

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
