"""From analysed reviews to what they praise and criticise."""

from collections import Counter
from dataclasses import dataclass, field
from heapq import nlargest
from typing import Any, TypeVar

import numpy as np

from proscons.findings.results import Findings
from proscons.text.labels import CON, PRO
from proscons.text.language import Language
from proscons.themes.grouping import Grouping, Member, Point, group_points, theme_name
from proscons.themes.lexicon import lexicon, lexicon_for
from proscons.themes.mentions import clause_mentions
from proscons.themes.quotes import rank_members

MOST_THEMES = 20
# A subject that one review names is a theme only while the list is shorter than this.
_SHORT_LIST = 8


@dataclass(slots=True)
class Theme:
    """`count` reviews say this; `review_ids` has them in the order given. The quotes are verbatim."""

    name: str
    count: int
    review_ids: list[Any]
    quotes: list[str]
    # The same for one subject in both lists and for every product, whatever it is called there.
    subject: str = field(repr=False)
    # One finding from each review, the quoted ones first.
    examples: list[Point] = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, "count": self.count, "review_ids": self.review_ids, "quotes": self.quotes}


@dataclass
class Evidence:
    """One product's reviews, as much of them as the themes and reports need."""

    language: Language | None = None
    ids: list[Any] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    points: list[Point] = field(default_factory=list)
    statuses: Counter[str] = field(default_factory=Counter)
    languages: Counter[Language] = field(default_factory=Counter)

    def add(self, review_id: object, found: Findings) -> None:
        position = len(self.ids)
        # JSON writers refuse NumPy's numbers.
        self.ids.append(review_id.item() if isinstance(review_id, np.number) else review_id)
        self.texts.append(found.text)
        self.statuses[found.status] += 1
        if found.pros or found.cons:
            words = lexicon(self.language) if self.language else lexicon_for(found.text)
            self.languages[words.language] += 1
            points = [
                Point(position, label, finding.start, finding.end, finding.score, clause_mentions(finding.text, words))
                for label, findings in ((PRO, found.pros), (CON, found.cons))
                for finding in findings
            ]
            self.points += sorted(points, key=lambda point: point.start)


@dataclass
class Themes:
    """Every finding is in a theme of `pros` or `cons`, or is a general verdict, or is among the other, rarer points."""

    group: Any
    reviews: int
    pros: list[Theme]
    cons: list[Theme]
    general_pros: Theme
    general_cons: Theme
    other_pros: Theme
    other_cons: Theme
    # How many of the reviews had no text, and how many were in another language.
    empty: int
    unsupported: int
    evidence: Evidence = field(repr=False, compare=False)
    # The reviews that name each subject, listed or not, by label.
    subject_counts: dict[str, dict[str, int]] = field(repr=False, compare=False)

    def side(self, label: str) -> tuple[list[Theme], list[Theme]]:
        """The themes of one list, and those of its two remainders that are not empty."""
        rest = (self.general_pros, self.other_pros) if label == PRO else (self.general_cons, self.other_cons)
        return self.pros if label == PRO else self.cons, [theme for theme in rest if theme.count]

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as in the JSON output."""
        rest = ("general_pros", "general_cons", "other_pros", "other_cons")
        return {
            **{name: getattr(self, name) for name in ("group", "reviews", "empty", "unsupported")},
            **{name: [theme.to_dict() for theme in getattr(self, name)] for name in ("pros", "cons")},
            **{name: getattr(self, name).to_dict() for name in rest},
        }

    def to_records(self) -> list[dict[str, Any]]:
        """One flat row for each theme, as a data frame takes them."""
        return [
            {"group": self.group, "label": label, **theme.to_dict(), "reviews": self.reviews}
            for label in (PRO, CON)
            for theme in self.side(label)[0]
        ]


_Result = TypeVar("_Result", bound=Themes)


def summarise(evidence: Evidence, group: object, top: int, result: type[_Result]) -> _Result:
    lexicons = [lexicon(language) for language, _ in evidence.languages.most_common()]
    sides = group_points(evidence.points, len(evidence.ids), lexicons)
    counts = {
        label: {subject: len({m.point.review for m in members}) for subject, members in sides[label].subjects.items()}
        for label in (PRO, CON)
    }
    listed = {label: _listed(sides[label], counts[label], top) for label in (PRO, CON)}
    names = {
        subject: theme_name(
            subject, [m for side in sides.values() for m in side.subjects.get(subject, ())], lexicons[0]
        )
        for subject in (*listed[PRO], *listed[CON])
    }

    def theme(name: str, members: list[Member], subject: str = "") -> Theme:
        ranked, quotes = rank_members(members, evidence.texts)
        # Most points have one theme, and so can share this tuple.
        alone = (name,)
        for member in members:
            if name not in member.point.themes:
                member.point.themes += alone
        ids = [evidence.ids[position] for position in sorted(member.point.review for member in ranked)]
        return Theme(name, len(ids), ids, quotes, subject, [member.point for member in ranked])

    pros, cons = ([theme(names[s], sides[label].subjects[s], s) for s in listed[label]] for label in (PRO, CON))
    general_pros, general_cons = (theme("general verdicts", sides[label].general) for label in (PRO, CON))
    unlisted = [
        [m for members in sides[label].subjects.values() for m in members if not m.point.themes] for label in (PRO, CON)
    ]
    other_pros, other_cons = (theme("other points", members) for members in unlisted)
    return result(
        group, len(evidence.ids), pros, cons, general_pros, general_cons, other_pros, other_cons,
        evidence.statuses["empty"], evidence.statuses["unsupported"], evidence, counts,
    )  # fmt: skip


def _listed(side: Grouping, counts: dict[str, int], top: int) -> list[str]:
    """The subjects that most reviews name. Of equals, the one named more plainly comes first."""

    def rank(subject: str) -> tuple[int, float, str]:
        plainness = sum(m.mention.weight * m.point.score for m in side.subjects[subject] if m.mention)
        return -counts[subject], -plainness, subject

    least = min(nlargest(top, counts.values()), default=0)
    order = sorted((subject for subject, count in counts.items() if count >= least), key=rank)[:top]
    return [subject for at, subject in enumerate(order) if counts[subject] > 1 or at < _SHORT_LIST]
