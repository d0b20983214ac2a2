"""Some findings as the theme finder sees them: their texts, their words and their vectors."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from proscons.arrays import joined_ranges
from proscons.models.classifier import Integers
from proscons.models.points import PointEncoder


class Batch:
    def __init__(self, encoder: PointEncoder, numbers: Integers, texts: Sequence[str], reviews: Integers) -> None:
        """For each of one or more findings: its number in the run, its text, and its review's position."""
        self.numbers, self.texts, self.reviews = numbers, texts, reviews
        self._worded = encoder.words.encode(texts)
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

    def word_counts(self) -> dict[str, int]:
        """In how many findings each word stands."""
        return {word: place.stop - place.start for word, place in self._uses[1].items()}

    def holding(self, words: Collection[str]) -> Integers:
        """The findings that hold any of these words."""
        findings, places = self._uses
        return np.unique(np.concatenate([findings[:0], *(findings[places[word]] for word in words if word in places)]))
