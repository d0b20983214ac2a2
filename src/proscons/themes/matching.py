"""A first chance that a finding fits one of the user's themes that are known only by a name and some examples."""

from collections.abc import Mapping, Sequence

import numpy as np

from proscons.arrays import logistic, unit_rows
from proscons.models.classifier import Floats, Integers
from proscons.models.points import PointEncoder
from proscons.themes.anchors import Anchors, centred
from proscons.themes.batch import Batch, Block
from proscons.themes.pairs import Pairs
from proscons.themes.wording import Wording

# A finding that is no nearer than this to any of a theme's phrases is not weighed.
_LEAST_NEARNESS = 0.15
# A few findings have no usual subject, so their mean is shrunk as if there were so many more at zero.
_BLANK_FINDINGS = 20


def phrases_of(name: str, examples: Sequence[str] = ()) -> list[str]:
    """A name such as "late, or never delivered" lists several ways of making its point."""
    return list(dict.fromkeys([name, *name.split(","), *examples]))


class PhraseMatcher:
    """Each theme is judged by itself, so a finding need not fit any. `recipes/themes/weighing.py` fits the weights."""

    def __init__(
        self,
        encoder: PointEncoder,
        anchors: Anchors,
        wording: Wording,
        sample: Batch,
        phrases: Mapping[int, Sequence[str]],
    ) -> None:
        """`phrases` are by theme. The words of each one's first, which is its name as a rule, count too."""
        self.themes: Integers = np.array(list(phrases))
        self._sizes = np.array([len(own) for own in phrases.values()])
        self._firsts = self._sizes.cumsum() - self._sizes
        vectors = encoder.encode([phrase for own in phrases.values() for phrase in own])
        self._mean = sample.vectors.sum(axis=0) / (len(sample.texts) + _BLANK_FINDINGS)
        self._phrases = centred(vectors, self._mean)
        # Roots of chances, so that a product of two rows is their Bhattacharyya coefficient.
        self._points = unit_rows(np.sqrt(anchors.chances(vectors)))
        # A vague name is near to everything that is said of the product.
        self._vagueness = self._best(self._mean[None] @ self._phrases.T)[0]
        self._wording = wording
        names, numbers = [own[0] for own in phrases.values()], np.arange(len(phrases))
        ones = np.ones(len(names), np.float32)
        named = Batch(encoder, Block(numbers, names, numbers, numbers, ones))
        self._names = wording.of(named).sums(Pairs(numbers, numbers, ones), len(names))

    def first_chances(self, batch: Batch, chances: Floats, weights: Floats) -> Pairs:
        """`chances` has those of the batch's findings for the known points."""
        pairs, features = self.features(batch, chances)
        return pairs._replace(strengths=logistic(features, weights)).likely()

    def features(self, batch: Batch, chances: Floats) -> tuple[Pairs, Floats]:
        """The pairs that are worth weighing, and a row for each."""
        nearness = self._best(centred(batch.vectors, self._mean) @ self._phrases.T)
        same_points = self._best(np.sqrt(chances) @ self._points.T)
        findings, columns = cells = np.nonzero(nearness >= _LEAST_NEARNESS)
        pairs = Pairs(findings, columns, nearness[cells])
        features = [
            nearness[cells],
            nearness[cells] - nearness.max(axis=1)[findings],
            same_points[cells],
            same_points[cells] - same_points.max(axis=1)[findings],
            self._wording.of(batch).products(pairs, self._names),
            chances.sum(axis=1)[findings],
            chances.max(axis=1)[findings],
            self._vagueness[columns],
            np.log(self._sizes.clip(max=5))[columns],
        ]
        return pairs._replace(themes=self.themes[columns]), np.stack(features, axis=1, dtype=np.float32)

    def _best(self, by_phrase: Floats) -> Floats:
        """From a column for each phrase to one for each theme."""
        best: Floats = np.maximum.reduceat(by_phrase, self._firsts, axis=1)
        return best
