"""Many keyphrases against many sentences.

Each bag of words is filed under its rarest word. A sentence's words call up their bags, and arrays strike out, a word
at a time, the bags that the sentence does not hold whole. Few are left for Python to check the order of.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, repeat

import numpy as np
from numpy.typing import NDArray

from proscons.arrays import joined_ranges
from proscons.labelling.reviews import Lemmas
from proscons.labelling.strategies import Strategy
from proscons.models.classifier import Integers

NO_MATCH = -1

# The table of which sentence holds which word stays in the processor's cache.
_TABLE_BYTES = 1 << 21
_BLOCK_SENTENCES = range(16, 513)


class PhraseIndex:
    def __init__(self, phrases: Sequence[Lemmas], strategy: Strategy) -> None:
        self._phrases, self._strategy = phrases, strategy
        counts = Counter(word for phrase in phrases for word in dict.fromkeys(phrase))
        # Numbered from 1, the rarest first. 0 is every other word.
        self._numbers = {word: number for number, (word, _) in enumerate(reversed(counts.most_common()), 1)}
        filed = sorted(self._bags(), key=lambda entry: entry[0][0])
        self._owners = np.array([number for _, number in filed], np.int64)
        self._sizes = np.array([len(words) for words, _ in filed], np.int64)
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._words = np.fromiter(chain.from_iterable(words for words, _ in filed), np.int64)
        # The bags from _firsts[word] to _firsts[word + 1] are filed under the word.
        self._firsts = np.searchsorted(self._words[self._starts], np.arange(len(counts) + 2))

    def _bags(self) -> Iterator[tuple[tuple[int, ...], int]]:
        """Sets of words, each with its phrase. A sentence that matches a phrase holds one of its bags whole."""
        seen = set()
        for number, phrase in enumerate(self._phrases):
            words = sorted({self._numbers[word] for word in phrase})
            for bag in combinations(words, self._strategy.needed(len(words))):
                # Unless order matters, the first phrase with a bag wins over all later ones.
                if self._strategy.arranged or bag not in seen:
                    seen.add(bag)
                    yield bag, number

    def first_matches(self, sentences: Sequence[Lemmas]) -> Integers:
        """For each sentence, the number of the first phrase that matches it, or NO_MATCH."""
        size = min(max(_TABLE_BYTES // len(self._firsts), _BLOCK_SENTENCES[0]), _BLOCK_SENTENCES[-1])
        none = len(self._phrases)
        best = np.full(len(sentences), none)
        holds = np.zeros(size * len(self._firsts), bool)
        arranged = self._strategy.arranged
        for at in range(0, len(sentences), size):
            block = sentences[at : at + size]
            rows, phrases = self._whole_bags(block, holds)
            if arranged is None:
                np.minimum.at(best, at + rows, phrases)
                continue
            # The more phrases, the more candidates; but a sentence needs only its first that fits.
            order, first = np.argsort(phrases), {}
            for row, phrase in zip(rows[order].tolist(), phrases[order].tolist(), strict=True):
                if row not in first and arranged(self._phrases[phrase], block[row]):
                    first[row] = phrase
            best[at : at + size][list(first)] = list(first.values())
        return np.where(best == none, NO_MATCH, best)

    def _whole_bags(self, block: Sequence[Lemmas], holds: NDArray[np.bool_]) -> tuple[Integers, Integers]:
        """Each sentence and phrase where the sentence holds a whole bag. `holds` is all false, and is left so."""
        width = len(self._firsts)
        words = np.fromiter(map(self._numbers.get, chain.from_iterable(block), repeat(0)), np.int64)
        # `holds` is a flat table with a row for each sentence and a column for each word. Each cell is taken once.
        cells = np.sort(np.repeat(np.arange(len(block)) * width, list(map(len, block))) + words)
        cells = cells[np.diff(cells, prepend=-1) > 0]
        holds[cells] = True
        words = cells % width
        counts = self._firsts[words + 1] - self._firsts[words]
        # The candidates: each bag that is filed under one of a sentence's words, and where that sentence's row starts.
        bags = joined_ranges(self._firsts[words], counts)
        rows = np.repeat(cells - words, counts)
        found_rows, found_bags = [rows[:0]], [bags[:0]]
        checked = 1
        while len(bags):
            is_whole = self._sizes[bags] == checked
            found_rows.append(rows[is_whole])
            found_bags.append(bags[is_whole])
            next_words = self._words.take(self._starts[bags] + checked, mode="clip")
            kept = np.flatnonzero(holds[rows + next_words] & ~is_whole)
            rows, bags = rows[kept], bags[kept]
            checked += 1
        holds[cells] = False
        return np.concatenate(found_rows) // width, self._owners[np.concatenate(found_bags)]
