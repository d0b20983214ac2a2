"""Box answers that say there is nothing to say: "None", "Ingen så langt", "There is nothing I dislike about it".

A linear model on hashed words and pairs decides. `recipes/languages/no_answers.py` trains it.
"""

import zlib
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from proscons.text.labels import CON
from proscons.text.tokens import tokenize

WEIGHTS = Path(__file__).with_name("no_answers.npy")
BUCKETS = 2**17
_LONGEST = 400
_OPENING_WORDS = 3


def features(words: list[str], side: str) -> list[int]:
    """The rows of weights to sum: each feature has one for both boxes, and one for this side's."""
    named = {*words, *map(" ".join, pairwise(["<", *words, ">"]))}
    # A denial nearly always opens the line, and the longer the line, the more likely it is to list something.
    named.update(f"opens {' '.join(words[:count])}" for count in range(_OPENING_WORDS + 1))
    named.add(f"length {len(words).bit_length()}")
    return [zlib.crc32(f"{box}:{name}".encode()) % BUCKETS for name in named for box in ("", side)]


def answer_words(text: str) -> list[str]:
    """Without marks, which many sites remove."""
    return [token for token in tokenize(text) if token.isalnum()]


@cache
def _weights() -> NDArray[np.int8]:
    weights: NDArray[np.int8] = np.load(WEIGHTS)
    return weights


# A line with no comma is asked about twice: as a line, and as a keyphrase.
@lru_cache(1024)
def is_no_answer(text: str, side: str = CON) -> bool:
    """Whether a sentence in that side's box only denies that there is anything to list.

    "No problems" is no answer among the cons, but a pro among the pros.
    """
    if len(text) > _LONGEST:
        return False
    words = answer_words(text)
    return not words or bool(_weights().take(features(words, side)).sum() > 0)
