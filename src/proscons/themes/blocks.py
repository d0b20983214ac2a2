"""A run's findings in blocks of whole reviews: for each side a random sample, and then the rest."""

from collections.abc import Iterator

import numpy as np

from proscons.models.classifier import Integers
from proscons.themes.batch import Block
from proscons.themes.evidence import SIDES, Evidence, integers

# The themes of each side are found on about so many findings. Every known point is counted in all, however rare.
_SAMPLE = 20_000
_BLOCK = 5000


class Blocks:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._days = integers([day.toordinal() if day else 0 for day in evidence.dates] or [0] * len(evidence.ids))
        reviews, sides = np.array(evidence.reviews), np.array(evidence.sides)
        turns = np.random.default_rng(0).permutation(len(evidence.ids))
        self._samples: dict[str, Integers] = {}
        self._rest: list[tuple[str, Integers]] = []
        for at, side in enumerate(SIDES):
            if len(numbers := np.flatnonzero(sides == at)):
                own_turns = turns[reviews[numbers]]
                is_sampled = own_turns <= np.sort(own_turns)[:_SAMPLE][-1]
                self._samples[side], rest = numbers[is_sampled], numbers[~is_sampled]
                review_starts = reviews[rest].searchsorted(reviews[rest[_BLOCK::_BLOCK]])
                self._rest += [(side, own) for own in np.split(rest, review_starts) if len(own)]
        self.has_rest = bool(self._rest)

    def samples(self) -> dict[str, Block]:
        """Those of the sides that have findings."""
        return {side: self._block(numbers) for side, numbers in self._samples.items()}

    def rest(self) -> Iterator[tuple[str, Block]]:
        return ((side, self._block(numbers)) for side, numbers in self._rest)

    def _block(self, numbers: Integers) -> Block:
        evidence = self._evidence
        reviews, scores = np.asarray(evidence.reviews)[numbers].astype(np.int64), np.asarray(evidence.scores)[numbers]
        texts = evidence.finding_texts(numbers.tolist())
        return Block(numbers, texts, reviews, self._days[reviews], scores.astype(np.float32))
