"""The hashes of words' runs of three to five bytes. Stored models depend on them: a change needs a new format."""

import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

_SHORTEST, _LONGEST = 3, 5
_LONGEST_WORD = 40
_ONES = 0xFFFFFFFF
# What CRC-32 does to its state for each byte. With it, numpy hashes the runs at every position at once.
_STEPS = np.array([zlib.crc32(bytes([byte]), _ONES) ^ _ONES for byte in range(256)], np.uint32)


def subword_hashes(words: Sequence[str]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The CRC-32 of each run, word after word with the two ends marked, and how many runs each word has."""
    marked = [f"<{word[:_LONGEST_WORD]}>".encode() for word in words]
    sizes = np.fromiter(map(len, marked), np.int64, len(marked))
    data = np.frombuffer(b"".join([*marked, bytes(_LONGEST)]), np.uint8)
    total = len(data) - _LONGEST
    states: list[NDArray[Any]] = [np.full(total, _ONES, np.uint32)]
    for at in range(_LONGEST):
        states.append(_STEPS.take(states[-1].astype(np.uint8) ^ data[at : at + total]) ^ states[-1] >> 8)
    runs = np.arange(_SHORTEST, _LONGEST + 1)
    bytes_left = np.repeat(sizes.cumsum(), sizes) - np.arange(total)
    hashes = ~np.stack(states[_SHORTEST:], axis=1)[bytes_left[:, None] >= runs]
    return hashes.astype(np.int64), np.maximum(sizes[:, None] - runs + 1, 0).sum(axis=1)
