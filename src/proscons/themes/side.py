"""The themes of one side of a run: found on a sample of its findings, and then given to any of them."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from proscons.models.classifier import Floats, Integers
from proscons.models.points import PointEncoder
from proscons.text.labels import CON, PRO
from proscons.themes.anchors import Anchors, joined_points
from proscons.themes.batch import Batch
from proscons.themes.own_words import own_themes
from proscons.themes.results import Heading

# A finding has a theme from this chance on. It is under a half, since one that makes two points shares its chance.
LEAST_CHANCE = 0.25
_NEGLIGIBLE = 0.02
# Of joined points, one with this share of the commonest's findings may give the name.
_NAMING_SHARE = 0.5


class Coded(NamedTuple):
    """A row for each finding and theme; and the findings that are general verdicts."""

    findings: Integers
    themes: Integers
    strengths: Floats
    general: Integers


class SideThemes:
    def __init__(self, encoder: PointEncoder, side: str, language: str, samples: Mapping[str, Batch]) -> None:
        sample = samples[side]
        rows = np.array([row for row, point in enumerate(encoder.points) if point.side == side])
        points = [encoder.points[row] for row in rows]
        self._anchors = Anchors.of(encoder, rows).adapted(sample.vectors)
        chances = self._anchors.chances(sample.vectors)
        masses = chances.sum(axis=0)
        self.headings: list[Heading] = []
        self._point_themes = np.empty(len(rows), np.int64)
        for group in joined_points(sample.vectors, chances, [point.topics["en"] for point in points]):
            # Of near equals the one that is commoner everywhere wins, so that the key is the same in another run.
            leaders = [point for point in group if masses[point] >= _NAMING_SHARE * masses[group[0]]]
            first = points[max(leaders, key=self._anchors.shares.__getitem__)]
            self._point_themes[group] = len(self.headings)
            keys = tuple(points[point].key for point in group)
            self.headings.append(Heading(first.key, side, first.names[language], first.topics[language], keys))
        self._own = {}
        for theme in own_themes(encoder, sample, samples.get(PRO), chances, rows) if side == CON else ():
            self._own[len(self.headings)] = theme
            nearest = points[theme.point]
            name = theme.name or f"{theme.words[0]}: {nearest.names[language]}"
            self.headings.append(Heading(f"{side}:{theme.words[0]}", side, name, nearest.topics[language]))

    def code(self, batch: Batch) -> Coded:
        chances = self._anchors.chances(batch.vectors)
        findings, points = np.nonzero(chances > _NEGLIGIBLE)
        pairs, places = np.unique(findings * len(self.headings) + self._point_themes[points], return_inverse=True)
        strengths = np.bincount(places, chances[findings, points], len(pairs)).astype(np.float32)
        findings, themes = np.divmod(pairs, len(self.headings))
        is_kept = strengths >= LEAST_CHANCE
        parts = []
        for number, theme in self._own.items():
            members, nearness = theme.members(batch)
            parts.append((members, np.full(len(members), number), nearness))
            # The known points only stood in for this one.
            is_kept &= ~np.isin(findings, members)
        parts.append((findings[is_kept], themes[is_kept], strengths[is_kept]))
        findings, themes, strengths = map(np.concatenate, zip(*parts, strict=True))
        general = np.setdiff1d(np.flatnonzero(chances.sum(axis=1) < 0.5), findings)
        return Coded(batch.numbers[findings], themes, strengths, batch.numbers[general])
