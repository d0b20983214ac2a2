"""Which findings have which themes, as a sparse table."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from proscons.models.classifier import Floats, Integers

# A smaller chance than this is not followed up.
_NEGLIGIBLE = 0.01


class Pairs(NamedTuple):
    """A row for each finding and theme, with how sure it is that the finding belongs."""

    findings: Integers
    themes: Integers
    strengths: Floats

    @classmethod
    def of(cls, chances: Floats, themes: Integers) -> "Pairs":
        """`chances` has a row for each finding, and `themes` names each column's. Columns of one theme add up."""
        findings, columns = np.divmod(np.flatnonzero(chances > _NEGLIGIBLE), chances.shape[1])
        width = int(themes.max()) + 1
        keys, places = np.unique(findings * width + themes[columns], return_inverse=True)
        strengths = np.bincount(places, chances[findings, columns], len(keys)).astype(np.float32)
        return cls(keys // width, keys % width, strengths)

    @classmethod
    def joined(cls, parts: Sequence["Pairs"]) -> "Pairs":
        none = cls(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.float32))
        return cls(*map(np.concatenate, zip(none, *parts, strict=True)))

    def rows(self, chosen: np.ndarray) -> "Pairs":
        return Pairs(*(column[chosen] for column in self))

    def likely(self) -> "Pairs":
        return self.rows(self.strengths > _NEGLIGIBLE)

    def without(self, findings: Integers) -> "Pairs":
        return self.rows(~np.isin(self.findings, findings))

    def strongest(self) -> Floats:
        """For each row, the greatest strength of its finding."""
        greatest = np.zeros(self.findings.max(initial=0) + 1, np.float32)
        np.maximum.at(greatest, self.findings, self.strengths)
        return greatest[self.findings]
