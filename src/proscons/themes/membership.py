"""Whether a finding belongs to a theme: its first chance, weighed again with what the other findings say.

The weights are a logistic regression, which `recipes/themes/weighing.py` fits on coded products.
"""

import numpy as np

from proscons.arrays import logistic
from proscons.models.classifier import Floats
from proscons.themes.batch import Batch
from proscons.themes.pairs import Pairs
from proscons.themes.wording import Wording

# A theme starts as so many findings that share no word, so that one or two cannot vouch for each other.
_BLANK_FINDINGS = 2
# Real findings are seldom more alike. Copies of one text are, and would outweigh all else.
_MOST_LIKENESS = 0.25
# The weights are fitted on products with about so many findings a side, and on themes with at least the smaller share
# of them. Other runs are scaled to that, or a large one would give each finding several themes.
_USUAL_FINDINGS, _SHARES = 300, (0.015, 0.15)


class Membership:
    def __init__(self, wording: Wording, sample: Batch, first: Pairs, themes: int) -> None:
        """`first` has the first chances of the sample's findings, for themes that are numbered below `themes`."""
        self._wording = wording
        # Squared, so that the sure findings speak for a theme.
        sure = first._replace(strengths=np.square(first.strengths))
        self._words = wording.of(sample).sums(sure, themes)
        self._sizes = np.bincount(sure.themes, sure.strengths, themes)
        masses = np.bincount(first.themes, first.strengths, themes) + 0.1
        self._sureness = self._sizes / masses
        findings = max(len(sample.texts), _USUAL_FINDINGS)
        self._log_shares = np.log(np.clip(masses / findings, *_SHARES))
        self._blank = _BLANK_FINDINGS * findings / _USUAL_FINDINGS

    def weighed(self, batch: Batch, first: Pairs, weights: Floats) -> Pairs:
        return first._replace(strengths=logistic(self.features(batch, first), weights))

    def features(self, batch: Batch, first: Pairs) -> Floats:
        """A row for each pair."""
        findings, themes, chances = first
        _, reviews, review_sizes = np.unique(batch.reviews, return_inverse=True, return_counts=True)
        places = np.unique(reviews[findings] * len(self._sizes) + themes, return_inverse=True)[1]
        elsewhere_in_review = np.bincount(places, chances)[places] - chances
        features = [
            np.log(chances),
            first.strongest(),
            np.bincount(findings, chances)[findings],
            self._likeness(batch, first),
            elsewhere_in_review.clip(max=1),
            np.log(review_sizes)[reviews[findings]],
            batch.scores[findings],
            self._log_shares[themes],
            self._sureness[themes],
        ]
        return np.stack(features, axis=1, dtype=np.float32)

    def _likeness(self, batch: Batch, first: Pairs) -> Floats:
        """The mean likeness in wording of each pair's finding to its theme's other findings."""
        own = np.square(first.strengths) * batch.is_sample
        products = self._wording.of(batch).products(first, self._words) - own
        likeness: Floats = products / (self._sizes[first.themes] - own + self._blank)
        return likeness.clip(0, _MOST_LIKENESS)
