"""The chunks of thousands of sentences at once, in numpy: no Python object is made for a chunk that was seen before."""

import re
import secrets
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from proscons.text.tokens import without_tags

# No UTF-8 holds this byte.
_BREAK = b"\xff"
_WORD = 8
# In characters. Only a sentence longer than so many chunks of this size is worth shortening.
_LONG_CHUNK = 8
_FIRST_BYTES = np.array([2 ** (8 * count) - 1 for count in range(_WORD + 1)], np.uint64)
# Secret, so that no text can be written to share a common word's key.
_FACTORS = np.array([secrets.randbits(64) | 1 for _ in range(3)], np.uint64)


class Chunked(NamedTuple):
    """Each sentence's chunks, and then one for its end."""

    # The same for the same chunk, in every batch of this process.
    keys: NDArray[np.uint64]
    starts: NDArray[np.intp]
    ends: NDArray[np.intp]
    text: bytes

    def texts(self, chosen: NDArray[np.intp]) -> list[str | None]:
        """As written, but for ASCII capitals; None for the end of a sentence."""
        text, spans = self.text, zip(self.starts[chosen].tolist(), self.ends[chosen].tolist(), strict=True)
        return [None if (chunk := text[a:b]) == _BREAK else chunk.decode("utf-8", "surrogatepass") for a, b in spans]

    def offsets(self, chosen: NDArray[np.intp], firsts: NDArray[np.intp]) -> NDArray[np.intp]:
        """How many characters into their sentences some chunks start, given each sentence's first chunk."""
        # A sentence starts one byte after the end of the one before it, whose last chunk is `_BREAK`.
        sentence_starts = np.where(firsts > 0, self.ends[firsts - 1], 0) + 1
        later_bytes = np.flatnonzero(np.frombuffer(self.text, np.uint8) & 0xC0 == 0x80)
        starts = self.starts[chosen]
        skipped = later_bytes.searchsorted(starts) - later_bytes.searchsorted(sentence_starts)
        offsets: NDArray[np.intp] = starts - sentence_starts - skipped
        return offsets


def _shortened(text: str, most: int) -> str:
    text = without_tags(text)
    first_chunks = re.match(rf"(?:\s*+\S++){{{most}}}(?: n't)?", text, re.IGNORECASE)
    return first_chunks[0] if first_chunks else text


def chunked(sentences: Sequence[str], most: int) -> Chunked:
    """Cut at ASCII spaces, and before a mark that ends a word. The chunks' tokens are their sentence's.

    Of a very long sentence, the `most` first chunks are kept.
    """
    plain = [_shortened(text, most) if "<" in text or len(text) > _LONG_CHUNK * most else text for text in sentences]
    encoded = map(str.encode, plain, repeat("utf-8"), repeat("surrogatepass"))
    text = b"\n" + (b"\n" + _BREAK + b"\n").join([*encoded, b" " * _WORD]).lower()
    data = np.frombuffer(text, np.uint8)
    is_space = data == ord(" ")
    # "is n't" is one word to `chunks`.
    is_space[:-2] &= (data[1:-1] != ord("n")) | (data[2:] != ord("'"))
    is_space |= data - ord("\t") < len("\t\n\v\f\r")
    # A word and its mark are known chunks far more often than the two together.
    is_mark = (data == ord(".")) | (data == ord(",")) | (data == ord("!"))
    is_cut = np.append(is_mark[1:-1] & is_space[2:] & (data[:-2] - ord("a") < 26), False)
    starts = np.flatnonzero((is_space[:-1] > is_space[1:]) | is_cut) + 1
    ends = np.flatnonzero((is_space[:-1] < is_space[1:]) | is_cut) + 1
    return Chunked(_keys(text, starts, ends), starts, ends, text)


def _keys(text: bytes, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> NDArray[np.uint64]:
    """64-bit hashes, from the first and last eight bytes where those are the whole chunk."""
    words = np.ndarray(len(text) - _WORD + 1, "<u8", text, strides=(1,))
    sizes = ends - starts
    keys = _mixed(words[starts] & _FIRST_BYTES.take(sizes, mode="clip"))
    keys += sizes.astype(np.uint64) * _FACTORS[2]
    long = np.flatnonzero(sizes > _WORD)
    keys[long] = _mixed(_mixed(keys[long]) + words[ends[long] - _WORD])
    longer = long[sizes[long] > 2 * _WORD]
    keys[longer] = [
        hash(text[a:b]) % 2**64 for a, b in zip(starts[longer].tolist(), ends[longer].tolist(), strict=True)
    ]
    return keys


def _mixed(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
    mixed: NDArray[np.uint64] = numbers * _FACTORS[0]
    mixed ^= mixed >> 32
    mixed *= _FACTORS[1]
    return mixed
