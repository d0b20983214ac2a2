"""Files of word vectors: word2vec's text and binary, fastText's own .bin, and NLPL's zip files."""

import re
import struct
import tempfile
import zipfile
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from proscons.errors import InputError
from proscons.formats.streams import open_binary

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_READ_ERRORS = (OSError, ValueError, EOFError, AssertionError, NotImplementedError, struct.error, zipfile.BadZipFile)
_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\d+ \d+\s*")
_TEXT_ROW = re.compile(rb"\S+(?: [-+.\deE]+)+\s*")
# In order of preference. The zip's model.model is a pickle, so it is never opened.
_NLPL_MEMBERS = ("parameters.bin", "model.bin", "model.txt")
_POS_TAG = re.compile(r"(?<=.)_(?:ADJ|ADP|ADV|AUX|[CS]CONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SYM|VERB|X)$")


class WordVectors(NamedTuple):
    # The most frequent first.
    words: list[str]
    vectors: NDArray[np.float32]


def read_word_vectors(path: Path) -> WordVectors:
    """The words as our tokens have them: in lower case, and without a POS tag. The content tells the format."""
    return _loaded(path)[1]


def inferred_vectors(path: Path, words: Iterable[str]) -> WordVectors:
    """Vectors built from subwords, if the file is fastText's own; else none."""
    keyed = _loaded(path)[0]
    built = list(words) if getattr(keyed, "bucket", 0) else []
    return WordVectors(built, np.array([keyed[word] for word in built], np.float32).reshape(-1, keyed.vector_size))


def _loaded(path: Path) -> tuple[Any, WordVectors]:
    if not path.is_file():
        raise InputError(f"{path}: no such file of word vectors; check the path, or make one with `proscons embed`")
    return _load(path.resolve(), path.stat().st_mtime_ns)


# Every fold of a cross-validation asks for the same file.
@lru_cache(maxsize=1)
def _load(path: Path, modified: int) -> tuple[Any, WordVectors]:
    try:
        keyed = _from_zip(path) if path.suffix.lower() == ".zip" else _from_file(path)
        if not len(keyed) or not np.isfinite(keyed.vectors).all():
            raise ValueError("no words, or numbers that are not finite")
    except _READ_ERRORS as error:
        reason = str(error)[:100]
        raise InputError(f"{path}: not readable as word vectors ({reason}); make some with `proscons embed`") from None
    rows: dict[str, int] = {}
    for row, word in enumerate(keyed.index_to_key):
        # gensim leaves a gap where a word is repeated.
        plain = _POS_TAG.sub("", word or "").lower()
        if plain and (plain not in rows or plain == word):
            rows[plain] = row
    return keyed, WordVectors(list(rows), keyed.vectors[list(rows.values())])


def _from_zip(path: Path) -> Any:
    with zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory() as folder:
        members = [name for wanted in _NLPL_MEMBERS for name in archive.namelist() if Path(name).name == wanted]
        if not members:
            raise ValueError(f"it holds none of {', '.join(_NLPL_MEMBERS)}")
        return _from_file(Path(archive.extract(members[0], folder)))


def _from_file(path: Path) -> Any:
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors

    with open_binary(path) as stream:
        first, second = stream.readline(1 << 20), stream.readline(1 << 20)
    if first.startswith(_FASTTEXT_MAGIC):
        return load_facebook_vectors(str(path))
    has_header = bool(_HEADER.fullmatch(first))
    is_text = bool(_TEXT_ROW.fullmatch(second if has_header else first))
    if not (has_header or is_text):
        raise ValueError("the first line is neither two counts nor a word and its numbers")
    return KeyedVectors.load_word2vec_format(
        str(path), binary=not is_text, no_header=not has_header, encoding="utf-8-sig", unicode_errors="replace"
    )


def write_word_vectors(path: Path, vectors: WordVectors, binary: bool) -> None:
    from gensim.models import KeyedVectors

    keyed = KeyedVectors(vectors.vectors.shape[1])
    keyed.add_vectors(vectors.words, vectors.vectors)
    for rank, word in enumerate(vectors.words):
        keyed.set_vecattr(word, "count", len(vectors.words) - rank)  # gensim writes in this order.
    keyed.save_word2vec_format(str(path), binary=binary)


def write_fasttext(path: Path, model: Any) -> None:
    """fastText's own format, which keeps the subwords."""
    from gensim.models.fasttext import save_facebook_model

    save_facebook_model(model, str(path))
