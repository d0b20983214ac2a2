"""What a summary holds."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from proscons.formats.tables.codebook import Code
from proscons.models.classifier import Floats, Integers
from proscons.text.labels import CON, PRO
from proscons.themes.evidence import Evidence
from proscons.themes.periods import Calendar


class Heading(NamedTuple):
    """What a theme is, whichever reviews have it."""

    key: str
    side: str
    name: str
    topic: str | None
    # The keys of the known points that it stands for, its own among them. Empty for one in the reviewers' own words.
    points: tuple[str, ...] = ()
    # Whether a codebook was given, and lacks it.
    is_new: bool = False


@dataclass(frozen=True)
class Coding:
    """The themes of a whole run, and which findings have them. All the run's summaries share it."""

    evidence: Evidence
    language: str
    headings: list[Heading]
    # A row for each finding and theme, in the findings' order: their numbers, and how typical the finding is.
    findings: Integers
    themes: Integers
    strengths: Floats
    # The findings that make no specific point, and those that a codebook says to ignore.
    general: Integers
    ignored: Integers

    def headings_of(self, finding: int) -> list[Heading]:
        start, end = self.findings.searchsorted([finding, finding + 1])
        return [self.headings[theme] for theme in self.themes[start:end]]

    def headings_by_finding(self) -> Iterator[tuple[int, list[Heading]]]:
        """Each finding's number, with its themes. Some have none."""
        bounds = self.findings.searchsorted(range(len(self.evidence.reviews) + 1))
        for number, (start, end) in enumerate(pairwise(bounds)):
            yield number, [self.headings[theme] for theme in self.themes[start:end]]


@dataclass(slots=True)
class Theme:
    """One problem or one merit. `count` reviews state it, and `review_ids` has them in the order given."""

    name: str
    key: str
    side: str
    topic: str | None
    count: int
    review_ids: list[Any]
    quotes: list[str]
    # The number of one finding from each review, the quoted ones first.
    examples: Integers = field(repr=False, compare=False)
    new: bool = False
    mean_rating: float | None = None
    # The stars that a review loses by having it, with a 95% interval, and what the mean rating would gain without it.
    star_cost: float | None = None
    star_cost_interval: tuple[float, float] | None = None
    star_gain: float | None = None
    # Its count in each of the summary's periods.
    periods: dict[str, int] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        names = (
            *("name", "key", "side", "topic", "count", "review_ids", "quotes", "new"),
            *("mean_rating", "star_cost", "star_gain", "periods"),
        )
        interval = self.star_cost_interval and list(self.star_cost_interval)
        return {name: getattr(self, name) for name in names} | {"star_cost_interval": interval}


@dataclass(slots=True)
class Topic:
    """A broader subject, with the number of reviews that praise it and that criticise it."""

    name: str
    pros: int
    cons: int


@dataclass(slots=True)
class Contrast:
    """A theme that `count` of `reviews` state: more or fewer than chance allows, beside the `other_share`."""

    key: str
    name: str
    side: str
    # "rose" or "fell" for a period, and "higher" or "lower" for a group.
    direction: str
    count: int
    reviews: int
    share: float
    other_share: float
    p_value: float
    quotes: list[str]


@dataclass(slots=True)
class Change(Contrast):
    period: str
    review_ids: list[Any]


@dataclass
class Themes:
    """Every finding is in a theme of `pros` or `cons`, or is a general verdict, or is among the other, rarer points."""

    group: Any
    # The columns that the group is a value of.
    by: list[str]
    # The conditions that its reviews meet.
    where: list[str]
    reviews: int
    # How many of the reviews had no text, and how many were in another language.
    empty: int
    unsupported: int
    # That of the themes' names.
    language: str
    pros: list[Theme]
    cons: list[Theme]
    general_pros: Theme
    general_cons: Theme
    other_pros: Theme
    other_cons: Theme
    topics: list[Topic]
    # These two are None, and the next three empty, without ratings or dates.
    mean_rating: float | None
    period: str | None
    # The number of reviews in each period that has any.
    periods: dict[str, int]
    changes: list[Change]
    # What sets this group apart from the run's other groups.
    differences: list[Contrast]
    # How many of the reviews have no rating, and no date.
    unrated: int
    undated: int
    coding: Coding = field(repr=False, compare=False)
    # The codebook that the run was given.
    codebook: Sequence[Code] = field(repr=False, compare=False)
    calendar: Calendar | None = field(repr=False, compare=False)
    # This group's reviews.
    positions: Integers = field(repr=False, compare=False)

    @property
    def evidence(self) -> Evidence:
        return self.coding.evidence

    def side(self, label: str) -> tuple[list[Theme], list[Theme]]:
        """The themes of one list, and those of its two remainders that are not empty."""
        rest = (self.general_pros, self.other_pros) if label == PRO else (self.general_cons, self.other_cons)
        return self.pros if label == PRO else self.cons, [theme for theme in rest if theme.count]

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as in the JSON output."""
        counts = ("group", "reviews", "empty", "unsupported", "language", "mean_rating", "unrated", "period", "undated")
        rest = ("general_pros", "general_cons", "other_pros", "other_cons")
        return {
            **{name: getattr(self, name) for name in (*counts, "by", "where", "periods")},
            **{name: [theme.to_dict() for theme in getattr(self, name)] for name in ("pros", "cons")},
            **{name: getattr(self, name).to_dict() for name in rest},
            **{name: list(map(asdict, getattr(self, name))) for name in ("topics", "changes", "differences")},
        }

    def to_records(self) -> list[dict[str, Any]]:
        """One flat row for each theme, as a data frame takes them."""
        return [
            {"group": self.group, "label": label, **theme.to_dict(), "reviews": self.reviews}
            for label in (PRO, CON)
            for theme in self.side(label)[0]
        ]
