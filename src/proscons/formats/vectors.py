"""Files of word vectors."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from proscons.errors import InputError


class WordVectors(NamedTuple):
    # The most frequent first.
    words: list[str]
    vectors: NDArray[np.float32]


def read_word_vectors(path: Path) -> WordVectors:
    """word2vec's format: binary if the name ends in .bin, else text."""
    from gensim.models import KeyedVectors

    try:
        loaded = KeyedVectors.load_word2vec_format(str(path), binary=path.suffix == ".bin")
    except (OSError, ValueError, EOFError) as error:
        raise InputError(f"{path}: not readable as word vectors ({error}); make some with `proscons embed`") from None
    return WordVectors(loaded.index_to_key, loaded.vectors)


def write_word_vectors(path: Path, vectors: WordVectors, binary: bool) -> None:
    from gensim.models import KeyedVectors

    keyed = KeyedVectors(vectors.vectors.shape[1])
    keyed.add_vectors(vectors.words, vectors.vectors)
    for rank, word in enumerate(vectors.words):
        keyed.set_vecattr(word, "count", len(vectors.words) - rank)  # gensim writes in this order.
    keyed.save_word2vec_format(str(path), binary=binary)
