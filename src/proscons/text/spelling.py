"""Which language some words are spelled like: a small linear model that loads in a millisecond.

`recipes/languages/spelling.py` trains it.
"""

import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from proscons.arrays import softmax
from proscons.text.subwords import subword_hashes

# Those of the Latin script. "no" is both bokmål and nynorsk, which their telling words tell apart.
LANGUAGES = (
    *("en", "no", "da", "sv", "is", "de", "nl", "fr", "es", "pt", "it", "ca", "ro"),
    *("pl", "cs", "sk", "sl", "sh", "lt", "lv", "fi", "hu", "tr", "id", "fil", "vi"),
    *("et", "se", "sq", "cy", "ga", "sw"),
)
WEIGHTS = Path(__file__).with_name("spelling.npy")
BUCKETS = 2**15
# The weights are stored as whole numbers, so many times too large.
SCALE = 8
# Any text may hold a name or a loan word, so no single word rules a language out.
_STRAY_WORD = 0.003


def features(words: Sequence[str]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The rows of weights that each word sums, for itself and for its runs of bytes, and where each word's begin."""
    hashes, counts = subword_hashes(words)
    starts = counts.cumsum() - counts
    rows = np.insert(hashes, starts, [zlib.crc32(word.encode()) for word in words]) % BUCKETS
    return rows, starts + np.arange(len(words))


@cache
def _weights() -> NDArray[np.int8]:
    weights: NDArray[np.int8] = np.load(WEIGHTS)
    return weights


def language_chances(texts: Sequence[Sequence[str]]) -> NDArray[np.float32]:
    """A row for each text, which is one or more words in lower case, and a column for each of `LANGUAGES`."""
    numbers: dict[str, int] = {}
    places = [numbers.setdefault(word, len(numbers)) for words in texts for word in words]
    rows, starts = features(list(numbers))
    each = softmax(np.add.reduceat(_weights()[rows], starts, dtype=np.int32).astype(np.float32) / SCALE)
    sizes = np.array(list(map(len, texts)))
    return softmax(np.add.reduceat(np.log(each + _STRAY_WORD)[places], sizes.cumsum() - sizes))
