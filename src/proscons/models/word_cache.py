"""From sentences to rows of word vectors, with each chunk of text cut once and each word's vector built once."""

import struct
from collections.abc import Sequence
from itertools import repeat

import numpy as np

from proscons.models.batches import Encoded
from proscons.models.vocabulary import StoredVectors
from proscons.text.chunking import chunked
from proscons.text.tokens import tokenize

_ROW = struct.Struct("i")
_SENTENCE_END = -1
_UNSEEN = b"?"
_WORDS_AT_ONCE = 2048


class WordCache:
    def __init__(self, stored: StoredVectors) -> None:
        self._stored = stored
        # The packed rows of each word, and of each chunk by its key. The garbage collector skips such plain dicts.
        self._words: dict[str, bytes] = {}
        self._chunks: dict[int, bytes] = {}
        self.characters = 0
        # Row 0 is the padding.
        self.vectors = np.zeros((1024, stored.table.shape[1]), np.float32)

    def encode(self, sentences: Sequence[str], max_length: int) -> Encoded:
        batch = chunked(sentences, max_length)
        packed = list(map(self._chunks.get, batch.keys, repeat(_UNSEEN)))
        if new := [place for place, rows in enumerate(packed) if rows is _UNSEEN]:
            for place, rows in zip(new, self._learn(batch.texts(new)), strict=True):
                packed[place] = self._chunks[batch.keys[place]] = rows
        sizes = np.fromiter(map(len, packed), np.int64, len(packed)) // _ROW.size
        counts = sizes.take(batch.places)
        ends = counts.cumsum()
        entries = np.arange(ends[-1]) + np.repeat(sizes.cumsum().take(batch.places) - ends, counts)
        ids = np.frombuffer(b"".join(packed), np.int32).take(entries)
        ends = np.flatnonzero(ids == _SENTENCE_END)
        starts = np.append(0, ends[:-1] + 1)
        return Encoded(ids, starts, np.minimum(ends - starts, max_length))

    def _learn(self, chunks: list[str | None]) -> list[bytes]:
        known, new_words, packed = self._words, [], []
        for chunk in chunks:
            rows = [_ROW.pack(_SENTENCE_END)] if chunk is None else []
            for word in tokenize(chunk or ""):
                if word not in known:
                    known[word] = _ROW.pack(len(known) + 1)
                    new_words.append(word)
                rows.append(known[word])
            packed.append(b"".join(rows))
        self.characters += sum(map(len, filter(None, chunks)))
        self._add_vectors(new_words)
        return packed

    def _add_vectors(self, words: list[str]) -> None:
        end = len(self._words) + 1
        first = end - len(words)
        if end > len(self.vectors):
            # A new array, since a running prediction may still read the old one.
            known, self.vectors = self.vectors[:first], np.empty((2 * end, self.vectors.shape[1]), np.float32)
            self.vectors[:first] = known
        for at in range(0, len(words), _WORDS_AT_ONCE):
            self.vectors[first + at : end][:_WORDS_AT_ONCE] = self._stored.vectors(words[at : at + _WORDS_AT_ONCE])
