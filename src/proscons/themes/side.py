"""Finding the themes of one side of a run, on a sample of its findings."""

from collections.abc import Mapping, Sequence

import numpy as np

from proscons.arrays import unit_rows
from proscons.formats.tables.codebook import Code
from proscons.models.classifier import Floats, Integers
from proscons.models.points import PointEncoder
from proscons.text.labels import CON, PRO
from proscons.themes.anchors import Anchors, joined_points
from proscons.themes.assigning import LEAST_CHANCE, Assigner
from proscons.themes.batch import Batch
from proscons.themes.matching import PhraseMatcher, phrases_of
from proscons.themes.membership import Membership
from proscons.themes.own_words import OwnTheme, own_themes
from proscons.themes.pairs import Pairs
from proscons.themes.parts import BrokenPart, broken_parts
from proscons.themes.quotes import readable
from proscons.themes.results import Heading
from proscons.themes.wording import Wording

# Of joined points, one with this share of the commonest's findings may give the name.
_NAMING_SHARE = 0.7


class SideThemes:
    """It adds the themes that it finds to `headings`, whose first ones are those of the `codes`.

    `assigner` gives them to any findings, and `of_sample` has those of the sample.
    """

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
        self._point_themes = self._themes_of_points(sample, chances)
        found: dict[str, OwnTheme | BrokenPart] = {}
        if side == CON:
            # A subject that both find is the second's, which takes all that is said of it.
            for finder in (broken_parts, own_themes):
                found |= {
                    each.words[0]: each for each in finder(encoder, sample, samples.get(PRO), chances, self._rows)
                }
        own = [(self._own_number(theme), theme) for theme in found.values()]
        wording, named = Wording(sample), None
        first = Pairs.of(chances, self._point_themes)
        known = Membership(wording, sample, first, len(headings))
        placed = _placed(sample, known.weighed(sample, first, encoder.weighing.known)) if self._codes else set()
        if phrases := self._phrases({number for number, _ in own}, placed):
            matcher = PhraseMatcher(encoder, self._anchors, wording, sample, phrases)
            first = matcher.first_chances(sample, chances, encoder.weighing.phrases)
            named = matcher, Membership(wording, sample, first, len(codes))
        vectors = np.zeros((len(headings), sample.vectors.shape[1]), np.float32)
        np.add.at(vectors, self._point_themes, self._anchors.vectors[:-1])
        self.assigner = Assigner(
            encoder, self._anchors, self._point_themes, unit_rows(vectors), known, own, named, len(codes)
        )
        self.of_sample = self.assigner.assign(sample, chances)

    def _added(self, key: str, name: str, topic: str, points: tuple[str, ...] = ()) -> int:
        self._headings.append(Heading(key, self._side, name, topic, points, is_new=self._has_codebook))
        return len(self._headings) - 1

    def _themes_of_points(self, sample: Batch, chances: Floats) -> Integers:
        masses, points, language = chances.sum(axis=0), self._points, self._language
        themes = np.empty(len(points), np.int64)
        for group in joined_points(self._anchors, sample.vectors, chances, [point.topics["en"] for point in points]):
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

    def _phrases(self, found_again: set[int], placed: set[tuple[int, str]]) -> dict[int, list[str]]:
        """For the codes that name no known point, and for the examples that their code's points do not account for."""
        is_taken = np.array([point.key in self._coded_keys for point in self._points])
        phrases = {}
        for number, code in self._codes.items():
            is_own = is_taken & (self._point_themes == number)
            if number in found_again:
                continue
            if is_own.any():
                fits = self._anchors.chances(self._encoder.encode(code.examples))[:, is_own].sum(axis=1)
                doubtful = (example for example, fit in zip(code.examples, fits, strict=True) if fit < LEAST_CHANCE)
                own = [example for example in doubtful if (number, example) not in placed]
            else:
                own = phrases_of(code.name, code.examples)
            if own:
                phrases[number] = own
        return phrases


def _placed(sample: Batch, weighed: Pairs) -> set[tuple[int, str]]:
    """Each theme's number with each of its findings, as a saved codebook would quote them."""
    findings, themes, _ = weighed.rows(weighed.strengths >= LEAST_CHANCE)
    return {(theme, readable(sample.texts[at])) for at, theme in zip(findings.tolist(), themes.tolist(), strict=True)}
