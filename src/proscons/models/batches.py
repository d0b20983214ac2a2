"""Sentences as padded arrays of token ids."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from proscons.models.classifier import Integers

_PADDING_SHARE = 12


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
        ids = self.ids.take(self.starts[chosen, None] + steps, mode="clip") if len(self.ids) else 0
        return inside * ids, np.maximum(lengths, 1)

    def by_length(self, tokens: int) -> Iterator[Integers]:
        """All sentences, in batches of like length that pad to about so many tokens."""
        order = np.argsort(-self.lengths, kind="stable")
        lengths = np.maximum(self.lengths[order], 1)
        at = 0
        while at < len(order):
            # A batch ends early where the lengths fall steeply, or most of it would be padding.
            padding = np.cumsum(lengths[at] - lengths[at : at + max(tokens // int(lengths[at]), 1)])
            size = int(np.searchsorted(padding, tokens // _PADDING_SHARE, "right"))
            yield order[at : at + size]
            at += size
