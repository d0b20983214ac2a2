"""All the reviews of one run and their findings, in columns, since there may be millions."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import numpy as np

from proscons.findings.results import Findings, Status
from proscons.formats.tables.reviews import Review
from proscons.models.classifier import Integers
from proscons.text.labels import CON, PRO
from proscons.themes.texts import Texts

# A finding's side is stored as its place here.
SIDES = (PRO, CON)


@dataclass
class Evidence:
    # For each review, in the input's order. Its place in these lists is its position.
    ids: list[Any] = field(default_factory=list)
    texts: Texts = field(default_factory=Texts)
    statuses: list[Status] = field(default_factory=list)
    groups: list[int] = field(default_factory=list)
    # Whoever reads the input sets these three at its end. Without ratings or dates, those lists stay empty.
    group_names: list[Any] = field(default_factory=lambda: [None])
    ratings: list[float | None] = field(default_factory=list)
    dates: list[date | None] = field(default_factory=list)
    # Where each review was written, if a column says so, and else the name of its file.
    sources: list[str] = field(default_factory=list)
    # The columns that the groups come from.
    group_columns: list[str] = field(default_factory=list)
    # What the rows had to meet, as the user wrote it.
    conditions: list[str] = field(default_factory=list)
    # Each review's row, only if the output shows rows.
    rows: list[Review] = field(default_factory=list)
    # For each finding, by review and then in the text's order: its review's position, and so on.
    reviews: "array[int]" = field(default_factory=lambda: array("i"))
    sides: "array[int]" = field(default_factory=lambda: array("b"))
    starts: "array[int]" = field(default_factory=lambda: array("i"))
    ends: "array[int]" = field(default_factory=lambda: array("i"))
    scores: "array[float]" = field(default_factory=lambda: array("d"))

    def add(self, review_id: object, found: Findings, group: int = 0) -> None:
        """`group` is a place in `group_names`."""
        position = len(self.ids)
        # JSON writers refuse NumPy's numbers.
        self.ids.append(review_id.item() if isinstance(review_id, np.number) else review_id)
        self.texts.append(found.text)
        self.statuses.append(found.status)
        self.groups.append(group)
        findings = [(each.start, each.end, 0, each.score) for each in found.pros]
        findings += [(each.start, each.end, 1, each.score) for each in found.cons]
        for start, end, side, score in sorted(findings):
            self.reviews.append(position)
            self.sides.append(side)
            self.starts.append(start)
            self.ends.append(end)
            self.scores.append(score)

    def finding_text(self, number: int) -> str:
        return self.texts[self.reviews[number]][self.starts[number] : self.ends[number]]

    def finding_texts(self, numbers: Iterable[int]) -> list[str]:
        return list(map(self.finding_text, numbers))


def integers(column: "array[int] | list[int]") -> Integers:
    return np.array(column, np.int64)
