"""Sentences as padded arrays of token ids."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from proscons.models.classifier import Integers


class Encoded(NamedTuple):
    """The token ids of many sentences, end to end."""

    ids: NDArray[np.integer[Any]]
    starts: Integers
    lengths: Integers

    @classmethod
    def of(cls, ids: NDArray[np.integer[Any]], lengths: Integers, max_length: int) -> "Encoded":
        return cls(ids, np.cumsum(lengths) - lengths, np.minimum(lengths, max_length))

    def padded(self, chosen: Integers) -> tuple[NDArray[np.integer[Any]], Integers]:
        """The chosen sentences' ids, padded with 0, and their lengths. An empty sentence is one pad long."""
        lengths = self.lengths[chosen]
        steps = np.arange(max(int(lengths.max()), 1))
        inside = steps < lengths[:, None]
        ids = np.zeros(inside.shape, self.ids.dtype)
        ids[inside] = self.ids[(self.starts[chosen, None] + steps)[inside]]
        return ids, np.maximum(lengths, 1)

    def by_length(self, tokens: int) -> Iterator[Integers]:
        """All sentences, in batches of like length that pad to about so many tokens."""
        order = np.argsort(-self.lengths, kind="stable")
        at = 0
        while at < len(order):
            size = max(tokens // max(int(self.lengths[order[at]]), 1), 1)
            yield order[at : at + size]
            at += size
