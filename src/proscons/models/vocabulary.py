"""From words to rows of a model's table of vectors, and that table on disk."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from proscons.models.classifier import Floats, Integers
from proscons.text.subwords import subword_hashes

_WORDS, _TABLE, _SCALES = "vocabulary.txt", "vectors.npy", "scales.npy"


class Bags(NamedTuple):
    """The vector of word i is the weighted sum of the rows from offsets[i] to offsets[i + 1]."""

    rows: Integers
    weights: Floats
    offsets: Integers


class Vocabulary:
    """Row 0 stands for any unknown word. The known words follow, and then the buckets that subwords hash to."""

    def __init__(self, words: Sequence[str], buckets: int) -> None:
        self.rows = dict(zip(words, range(1, len(words) + 1), strict=True))
        self.buckets = buckets
        self.size = 1 + len(words) + buckets

    def bags(self, words: Sequence[str]) -> Bags:
        """Each word's own row, first, plus the mean of its subwords' rows."""
        hashes, counts = subword_hashes(words if self.buckets else [""] * len(words))
        offsets = np.concatenate([[0], np.cumsum(counts + 1)])
        is_subword = np.ones(offsets[-1], bool)
        is_subword[offsets[:-1]] = False
        rows = np.empty(offsets[-1], np.int64)
        rows[offsets[:-1]] = [self.rows.get(word, 0) for word in words]
        rows[is_subword] = 1 + len(self.rows) + hashes % max(self.buckets, 1)
        weights = np.ones(offsets[-1], np.float32)
        weights[is_subword] = 1 / np.repeat(counts, counts)
        return Bags(rows, weights, offsets)


class StoredVectors(NamedTuple):
    """A table at one byte a number. Each row has its own scale, so no sentence's result depends on another's."""

    vocabulary: Vocabulary
    table: NDArray[np.int8]
    scales: Floats

    def vectors(self, words: Sequence[str]) -> Floats:
        rows, weights, offsets = self.vocabulary.bags(words)
        weights *= self.scales[rows]
        sizes = np.diff(offsets)
        summed = np.empty((len(words), self.table.shape[1]), np.float32)
        # Words of one length make a block, which numpy sums several times as fast as ragged runs.
        for size in set(sizes.tolist()):
            alike = np.flatnonzero(sizes == size)
            entries = offsets[alike, None] + np.arange(size)
            vectors = self.table.take(rows[entries], axis=0).astype(np.float32)
            summed[alike] = np.einsum("wr,wrd->wd", weights[entries], vectors)
        return summed


def write_vectors(folder: Path, vocabulary: Vocabulary, table: Floats) -> None:
    scales = np.maximum(np.abs(table).max(axis=1), 1e-12) / 127
    np.save(folder / _TABLE, np.rint(table / scales[:, None]).astype(np.int8))
    np.save(folder / _SCALES, scales.astype(np.float32))
    (folder / _WORDS).write_text("".join(f"{word}\n" for word in vocabulary.rows), encoding="utf-8", newline="\n")


def read_vectors(folder: Path) -> StoredVectors:
    words = (folder / _WORDS).read_text(encoding="utf-8").split("\n")[:-1]
    table = np.load(folder / _TABLE)
    return StoredVectors(Vocabulary(words, len(table) - len(words) - 1), table, np.load(folder / _SCALES))
