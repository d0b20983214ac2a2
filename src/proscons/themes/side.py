"""The themes of one side of a run: found on a sample of its findings, and then given to any of them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from proscons.formats.tables.codebook import Code
from proscons.models.classifier import Floats, Integers
from proscons.models.points import PointEncoder
from proscons.text.labels import CON, PRO
from proscons.themes.anchors import Anchors, joined_points
from proscons.themes.batch import Batch
from proscons.themes.matching import PhraseMatcher
from proscons.themes.own_words import OwnTheme, own_themes
from proscons.themes.parts import BrokenPart, broken_parts
from proscons.themes.results import Heading

# A finding has a theme from this chance on. It is under a half, since one that makes two points shares its chance.
LEAST_CHANCE = 0.25
_NEGLIGIBLE = 0.02
# Of joined points, one with this share of the commonest's findings may give the name.
_NAMING_SHARE = 0.5


class Pairs(NamedTuple):
    """A row for each finding and theme, with how typical the finding is."""

    findings: Integers
    themes: Integers
    strengths: Floats

    @classmethod
    def joined(cls, parts: Sequence["Pairs"]) -> "Pairs":
        none = cls(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.float32))
        return cls(*map(np.concatenate, zip(none, *parts, strict=True)))

    def rows(self, chosen: np.ndarray) -> "Pairs":
        return Pairs(*(column[chosen] for column in self))

    def without(self, findings: Integers) -> "Pairs":
        return self.rows(~np.isin(self.findings, findings))


class SideThemes:
    """It adds the themes that it finds to `headings`, whose first ones are those of the `codes`."""

    def __init__(
        self,
        encoder: PointEncoder,
        side: str,
        samples: Mapping[str, Batch],
        language: str,
        codes: Sequence[Code],
        headings: list[Heading],
    ) -> None:
        self._encoder, self._side, self._language, self._headings = encoder, side, language, headings
        self._has_codebook = bool(codes)
        self._codes = {number: code for number, code in enumerate(codes) if code.side == side}
        self._coded_keys = {key: number for number, code in self._codes.items() for key in (code.key, *code.includes)}
        self._rows = encoder.rows_of(side)
        self._points = [encoder.points[row] for row in self._rows]

        sample = samples[side]
        self._anchors = Anchors.of(encoder, self._rows).adapted(sample.vectors)
        chances = self._anchors.chances(sample.vectors)
        self._sample, self._sample_chances = sample, chances
        self._point_themes = self._themes_of_points(sample, chances)
        found: dict[str, OwnTheme | BrokenPart] = {}
        if side == CON:
            # A subject that both find is the second's, which takes all that is said of it.
            for finder in (broken_parts, own_themes):
                found |= {
                    each.words[0]: each for each in finder(encoder, sample, samples.get(PRO), chances, self._rows)
                }
        self._own = [(self._own_number(theme), theme) for theme in found.values()]
        self._matcher = self._phrase_matcher(sample)

    def code(self, batch: Batch) -> tuple[Pairs, Integers]:
        """The findings' themes, and the findings that are general verdicts, by their numbers in the run."""
        chances = self._sample_chances if batch is self._sample else self._anchors.chances(batch.vectors)
        specific = chances.sum(axis=1)
        pairs = self._known_pairs(chances)
        for number, theme in self._own:
            members, nearness = theme.members(batch, chances)
            # The known points only stood in for this one.
            pairs = Pairs.joined([pairs.without(members), Pairs(members, np.full(len(members), number), nearness)])
        if self._matcher is not None:
            matched = self._matcher.chances(batch.vectors)
            is_matched = matched.sum(axis=1) > 0.5
            matched *= specific[:, None]
            findings, columns = np.nonzero(matched >= LEAST_CHANCE)
            own = Pairs(findings, self._matcher.themes[columns], matched[findings, columns])
            pairs = Pairs.joined([pairs.without(np.flatnonzero(is_matched)), own])
        general = np.setdiff1d(np.flatnonzero(specific < 0.5), pairs.findings)
        return pairs._replace(findings=batch.numbers[pairs.findings]), batch.numbers[general]

    def _known_pairs(self, chances: Floats) -> Pairs:
        findings, points = np.divmod(np.flatnonzero(chances > _NEGLIGIBLE), chances.shape[1])
        width = int(self._point_themes.max()) + 1
        keys, places = np.unique(findings * width + self._point_themes[points], return_inverse=True)
        strengths = np.bincount(places, chances[findings, points], len(keys)).astype(np.float32)
        pairs, likeliest = Pairs(keys // width, keys % width, strengths), np.zeros(len(chances), np.float32)
        np.maximum.at(likeliest, pairs.findings, strengths)
        # A theme that is no finding's likeliest would only say again what another says.
        leaders = pairs.themes[strengths == likeliest[pairs.findings]]
        return pairs.rows((strengths >= LEAST_CHANCE) & np.isin(pairs.themes, leaders))

    def _added(self, key: str, name: str, topic: str, points: tuple[str, ...] = ()) -> int:
        self._headings.append(Heading(key, self._side, name, topic, points, is_new=self._has_codebook))
        return len(self._headings) - 1

    def _themes_of_points(self, sample: Batch, chances: Floats) -> Integers:
        masses, points, language = chances.sum(axis=0), self._points, self._language
        themes = np.empty(len(points), np.int64)
        for group in joined_points(sample.vectors, chances, [point.topics["en"] for point in points]):
            keys = tuple(points[point].key for point in group)
            number = next((self._coded_keys[key] for key in keys if key in self._coded_keys), None)
            if number is None:
                # Of near equals the one that is commoner everywhere wins, so that the key is the same in another run.
                leaders = [point for point in group if masses[point] >= _NAMING_SHARE * masses[group[0]]]
                first = points[max(leaders, key=self._anchors.shares.__getitem__)]
                number = self._added(first.key, first.names[language], first.topics[language], keys)
            themes[group] = [self._coded_keys.get(key, number) for key in keys]
        return themes

    def _own_number(self, theme: OwnTheme | BrokenPart) -> int:
        key, nearest = f"{self._side}:{theme.words[0]}", self._points[theme.point]
        if key in self._coded_keys:
            return self._coded_keys[key]
        if theme.words[0] in nearest.names[self._language].split():
            return int(self._point_themes[theme.point])
        name = theme.name or f"{theme.words[0]}: {nearest.names[self._language]}"
        return self._added(key, name, nearest.topics[self._language])

    def _phrase_matcher(self, sample: Batch) -> PhraseMatcher | None:
        """For the codes that name no known point, and for the examples that their code's points do not account for."""
        is_taken = np.array([point.key in self._coded_keys for point in self._points])
        found_again = {number for number, _ in self._own}
        phrases = {}
        for number, code in self._codes.items():
            is_own = is_taken & (self._point_themes == number)
            if number in found_again:
                continue
            if is_own.any():
                fits = self._anchors.chances(self._encoder.encode(code.examples))[:, is_own].sum(axis=1)
                own = [example for example, fit in zip(code.examples, fits, strict=True) if fit < LEAST_CHANCE]
            else:
                # A name such as "late, or never delivered" lists several ways of making its point.
                own = list(dict.fromkeys([code.name, *code.name.split(","), *code.examples]))
            if own:
                phrases[number] = own
        if not phrases:
            return None
        anchors = self._encoder.anchors[self._rows]
        return PhraseMatcher(self._encoder, phrases, anchors[~is_taken], anchors[is_taken], sample.vectors)
