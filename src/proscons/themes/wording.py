"""How alike texts are in their own words. This keeps a product's terms, which the encoder blurs."""

from typing import NamedTuple

import numpy as np

from proscons.arrays import joined_ranges
from proscons.models.classifier import Floats, Integers
from proscons.themes.batch import Batch
from proscons.themes.evidence import integers
from proscons.themes.pairs import Pairs

# Words that open alike count as one, which in these languages joins most inflections.
_STEM_LETTERS = 4
# No word counts as rarer than one in so many findings, so that small and large runs give like figures.
_RAREST = 200
# In a handful of findings every word would seem common, so this many with no words are added.
_BLANK_FINDINGS = 20


class Wording:
    """Texts as tf-idf vectors of length 1, with the rarities that words have in a sample of findings."""

    def __init__(self, sample: Batch) -> None:
        # Column 0 is for the words that the sample lacks.
        self._columns: dict[str, int] = {}
        counts = sample.word_counts()
        columns = [self._columns.setdefault(word[:_STEM_LETTERS], len(self._columns) + 1) for word in counts]
        shares = np.bincount(integers(columns), list(counts.values()), 1) / (len(sample.texts) + _BLANK_FINDINGS)
        self._rarities = -np.log(shares.clip(1 / _RAREST, 0.9)).astype(np.float32)

    def of(self, batch: Batch) -> "Vectors":
        words, places, findings = batch.word_uses()
        columns = integers([self._columns.get(word[:_STEM_LETTERS], 0) for word in words])[places]
        order = np.argsort(findings, kind="stable")
        findings, columns = findings[order], columns[order]
        weights = self._rarities[columns]
        weights /= np.sqrt(np.bincount(findings, np.square(weights)))[findings]
        sizes = np.bincount(findings, minlength=len(batch.texts))
        return Vectors(sizes.cumsum() - sizes, sizes, columns, weights * (columns > 0), len(self._rarities))


class Vectors(NamedTuple):
    """Sparse vectors, end to end."""

    starts: Integers
    sizes: Integers
    columns: Integers
    weights: Floats
    width: int

    def sums(self, pairs: Pairs, themes: int) -> Floats:
        """For each of so many themes, the sum of its findings' vectors, each by its strength."""
        rows, entries = self._entries(pairs.findings)
        cells = pairs.themes[rows] * self.width + self.columns[entries]
        sums = np.zeros((themes, self.width), np.float32)
        np.add.at(sums.ravel(), cells, pairs.strengths[rows] * self.weights[entries])
        return sums

    def products(self, pairs: Pairs, sums: Floats) -> Floats:
        """For each pair, the product of its finding's vector with its theme's row of `sums`."""
        rows, entries = self._entries(pairs.findings)
        terms = sums.take(pairs.themes[rows] * self.width + self.columns[entries]) * self.weights[entries]
        return np.bincount(rows, terms, len(pairs.findings)).astype(np.float32)

    def _entries(self, findings: Integers) -> tuple[Integers, Integers]:
        """For each word of these findings in turn: its finding's place among them, and its own place here."""
        sizes = self.sizes[findings]
        return np.repeat(np.arange(len(findings)), sizes), joined_ranges(self.starts[findings], sizes)
