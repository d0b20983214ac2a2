"""From sentences to rows of word vectors, with each chunk of text cut once and each word's vector built once."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from proscons.arrays import joined_ranges
from proscons.models.batches import Encoded
from proscons.models.classifier import Floats, Integers
from proscons.models.vocabulary import StoredVectors
from proscons.text.chunking import Chunked, chunked
from proscons.text.tokens import token_start, tokenize

_SLOT_BITS = 19
_SENTENCE_END = -1
_WORDS_AT_ONCE = 2048


class Worded(NamedTuple):
    """Some sentences as a network takes them."""

    encoded: Encoded
    # A row for each id in `encoded`.
    vectors: Floats
    # The word of each id.
    words: Sequence[str]
    chunks: Chunked
    # How many ids there are up to the end of each chunk.
    chunk_ends: Integers

    def offsets(self, sentences: Integers, tokens: Integers) -> Integers:
        """At which character of each of these sentences the token with that number starts."""
        firsts = self.encoded.starts[sentences]
        chunks = self.chunk_ends.searchsorted(firsts + tokens, "right")
        # Chunks without tokens may open a sentence, so its first chunk is the one after the last sentence's end.
        first_chunks = np.where(firsts > 0, self.chunk_ends.searchsorted(firsts - 1, "right") + 1, 0)
        offsets = self.chunks.offsets(chunks, first_chunks)
        within = firsts + tokens - np.where(chunks > 0, self.chunk_ends[chunks - 1], 0)
        inner = np.flatnonzero(within)
        for at, chunk in zip(inner, self.chunks.texts(chunks[inner]), strict=True):
            offsets[at] += token_start(chunk or "", within[at])
        return offsets


class WordCache:
    def __init__(self, stored: StoredVectors) -> None:
        self._stored = stored
        # Each word's row in `vectors`. Row 0 is the padding.
        self._words: dict[str, int] = {}
        self._spellings = [""]
        self.vectors = np.zeros((1024, stored.table.shape[1]), np.float32)
        # The rows of the chunks' words, chunk after chunk.
        self._rows = array("i")
        # A chunk's key chooses its slot, which says where its rows start and end. One that loses its slot is cut again.
        self._keys = np.zeros(2**_SLOT_BITS, np.uint64)
        self._spans = np.zeros((2**_SLOT_BITS, 2), np.int32)
        self.characters = 0

    def encode(self, sentences: Sequence[str], max_length: int) -> Worded:
        batch = chunked(sentences, max_length)
        slots = (batch.keys >> 64 - _SLOT_BITS).view(np.int64)
        spans = self._spans.take(slots, axis=0)
        if len(missed := np.flatnonzero(self._keys.take(slots) != batch.keys)):
            _, firsts, places = np.unique(batch.keys[missed], return_index=True, return_inverse=True)
            new = missed[firsts]
            spans[missed] = self._learn(batch.texts(new))[places]
            # Two new chunks may want one slot, and its key and span must be the same chunk's.
            self._keys[slots[new]] = batch.keys[new]
            kept = new[self._keys[slots[new]] == batch.keys[new]]
            self._spans[slots[kept]] = spans[kept]
        sizes = spans[:, 1] - spans[:, 0]
        ids = np.frombuffer(self._rows, np.intc).take(joined_ranges(spans[:, 0], sizes))
        ends = np.flatnonzero(ids == _SENTENCE_END)
        starts = np.append(0, ends[:-1] + 1)
        return Worded(
            Encoded(ids, starts, np.minimum(ends - starts, max_length)),
            self.vectors,
            self._spellings,
            batch,
            sizes.cumsum(),
        )

    def _learn(self, chunks: list[str | None]) -> Integers:
        """The span of each one's rows."""
        known, rows = self._words, self._rows
        edges, new_words = [len(rows)], []
        for chunk in chunks:
            if chunk is None:
                rows.append(_SENTENCE_END)
            else:
                for word in tokenize(chunk):
                    if word not in known:
                        known[word] = len(known) + 1
                        new_words.append(word)
                    rows.append(known[word])
            edges.append(len(rows))
        self.characters += sum(map(len, filter(None, chunks)))
        self._spellings += new_words
        self._add_vectors(new_words)
        return np.array([edges[:-1], edges[1:]]).T

    def _add_vectors(self, words: list[str]) -> None:
        end = len(self._words) + 1
        first = end - len(words)
        if end > len(self.vectors):
            # A new array, since a running prediction may still read the old one.
            known, self.vectors = self.vectors[:first], np.empty((2 * end, self.vectors.shape[1]), np.float32)
            self.vectors[:first] = known
        for at in range(0, len(words), _WORDS_AT_ONCE):
            self.vectors[first + at : end][:_WORDS_AT_ONCE] = self._stored.vectors(words[at : at + _WORDS_AT_ONCE])
