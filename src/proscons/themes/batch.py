"""Some findings as the theme finder sees them: their texts, their words and their vectors."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from proscons.arrays import joined_ranges
from proscons.models.classifier import Floats, Integers
from proscons.models.points import PointEncoder
from proscons.themes.evidence import integers

# Of so many findings, four fifths fall by chance within this share of the time less than once in ten thousand tries.
_LEAST_BURST, _BURST_SHARE = 25, 0.35


class Block(NamedTuple):
    """One side's findings in some whole reviews. There is at least one, and each has an entry in every column."""

    # Its number in the run.
    numbers: Integers
    texts: Sequence[str]
    # Its review's position, and that review's date as an ordinal, or 0 for none.
    reviews: Integers
    days: Integers
    # How sure the sentiment model is of it.
    scores: Floats


class Batch:
    def __init__(self, encoder: PointEncoder, block: Block, *, is_sample: bool = False) -> None:
        """The sample is the batch on which the themes are found."""
        self.numbers, self.texts, self.reviews, self.days, self.scores = block
        self.is_sample = is_sample
        self._worded = encoder.words.encode(self.texts)
        self.vectors = encoder.vectors_of(self._worded)

    @cached_property
    def _uses(self) -> tuple[Integers, dict[str, slice]]:
        """The findings that hold each word, word after word, and where each word's are."""
        ids, starts, lengths = self._worded.encoded
        owners = np.repeat(np.arange(len(lengths)), lengths)
        pairs = np.sort(ids[joined_ranges(starts, lengths)].astype(np.int64) * len(lengths) + owners)
        words, findings = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], len(lengths))
        edges = np.flatnonzero(np.diff(words, prepend=-1, append=-1)).tolist()
        spellings = map(self._worded.words.__getitem__, words[edges[:-1]].tolist())
        return findings, dict(zip(spellings, map(slice, edges, edges[1:]), strict=True))

    def is_burst(self, findings: Integers) -> bool:
        """Whether nearly all of these are from a stretch of time that holds few of the batch's others."""
        if min(len(findings), len(self._calendar)) < _LEAST_BURST:
            return False
        own = self.days[findings]
        own = np.sort(own[own > 0])
        if len(own) < _LEAST_BURST:
            return False
        first, last = own[len(own) // 10], own[-1 - len(own) // 10]
        start, end = self._calendar.searchsorted([first, last + 1])
        others, within = len(self._calendar) - len(own), end - start - np.count_nonzero((own >= first) & (own <= last))
        return bool(others >= len(own) and within <= _BURST_SHARE * others)

    @cached_property
    def _calendar(self) -> Integers:
        return np.sort(self.days[self.days > 0])

    def word_counts(self) -> dict[str, int]:
        """In how many findings each word stands."""
        return {word: place.stop - place.start for word, place in self._uses[1].items()}

    def word_uses(self) -> tuple[list[str], Integers, Integers]:
        """The words; and for each use of one in a finding, its place among them and the finding."""
        counts = self.word_counts()
        return list(counts), np.repeat(np.arange(len(counts)), integers(list(counts.values()))), self._uses[0]

    def holding(self, words: Collection[str]) -> Integers:
        """The findings that hold any of these words."""
        findings, places = self._uses
        return np.unique(np.concatenate([findings[:0], *(findings[places[word]] for word in words if word in places)]))
