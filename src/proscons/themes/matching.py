"""Findings to those of the user's themes that are known only by a name and some examples."""

from collections.abc import Mapping, Sequence

import numpy as np

from proscons.arrays import softmax, unit_rows
from proscons.models.classifier import Floats, Integers
from proscons.models.points import PointEncoder

_TEMPERATURE = 0.06
# A finding fits no theme if it is no nearer to any than this, or than to a known point that the codebook lacks.
_LEAST_NEARNESS = 0.45
# A known point this near a theme's name or example is taken to be that theme, and so is no rival.
_SAME_POINT = 0.6
# Once the sample is matched, a theme is as much the mean of its findings as it is its phrases.
_FINDINGS_SHARE = 0.5
# In that mean, the phrases count as so many findings.
_PHRASE_WEIGHT = 2


class PhraseMatcher:
    def __init__(
        self, encoder: PointEncoder, phrases: Mapping[int, Sequence[str]], free: Floats, taken: Floats, sample: Floats
    ) -> None:
        """`phrases` are by theme. `taken` has the anchors of the points that other codes name, `free` the rest."""
        self.themes: Integers = np.array(list(phrases))
        sizes = np.array([len(own) for own in phrases.values()])
        self._firsts = sizes.cumsum() - sizes
        self._phrases = encoder.encode([phrase for own in phrases.values() for phrase in own])
        free = free[(free @ self._phrases.T).max(axis=1, initial=0) < _SAME_POINT]
        self._rivals = np.concatenate([free, taken])
        self._centres: Floats | None = None
        means = unit_rows(np.add.reduceat(self._phrases, self._firsts))
        self._centres = unit_rows((self.chances(sample) ** 2).T @ sample + _PHRASE_WEIGHT * means)

    def chances(self, findings: Floats) -> Floats:
        """A row for each finding and a column for each of `themes`. What a row lacks of 1 is the chance of none."""
        nearness = np.maximum.reduceat(findings @ self._phrases.T, self._firsts, axis=1)
        if self._centres is not None:
            nearness += _FINDINGS_SHARE * (findings @ self._centres.T - nearness)
        rival = (findings @ self._rivals.T).max(axis=1, initial=_LEAST_NEARNESS)
        return softmax(np.column_stack([nearness, rival]) / np.float32(_TEMPERATURE))[:, :-1]
