"""Files of word vectors: word2vec's text and binary, fastText's own .bin, and NLPL's zip files."""

import io
import lzma
import re
import struct
import tempfile
import zipfile
import zlib
from array import array
from codecs import BOM_UTF8
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from proscons.errors import InputError, require_gensim
from proscons.formats.streams import open_binary

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_READ_ERRORS = (
    *(OSError, ValueError, EOFError, AssertionError, RuntimeError, OverflowError),
    *(struct.error, zipfile.BadZipFile, zlib.error, lzma.LZMAError),
)
# The size of a vector, the number of subword buckets, and the number of words.
_FASTTEXT_COUNTS = struct.Struct("<8xI28xI20xI")
# More than a file of vectors gains by being packed.
_MOST_COMPRESSION = 1000
_HEADER = re.compile(rb"\s*(\d+)\s+(\d+)\s*")
_TEXT_ROW = re.compile(rb"\S+(?:[ \t]+[-+.,\deE]+)+\s*")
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
    require_gensim()
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors

    with open_binary(path) as stream:
        start = stream.read(1 << 20).removeprefix(BOM_UTF8)
    if start.startswith(_FASTTEXT_MAGIC):
        size, buckets, count = _FASTTEXT_COUNTS.unpack_from(start)
        _check_room(path, buckets + count, size)
        return load_facebook_vectors(str(path))
    first, second, *_ = *filter(bytes.strip, start.splitlines()), b"", b""
    header = _HEADER.fullmatch(first)
    if _TEXT_ROW.fullmatch(second if header else first):
        words, vectors = _from_text(path, (int(header[1]), int(header[2])) if header else None)
        keyed = KeyedVectors(vectors.shape[1])
        keyed.index_to_key, keyed.vectors = words, vectors
        return keyed
    if header is None:
        raise ValueError("the first line is neither two counts nor a word and its numbers, in UTF-8")
    _check_room(path, int(header[1]), int(header[2]))
    return KeyedVectors.load_word2vec_format(str(path), binary=True, unicode_errors="replace")


def _check_room(path: Path, count: int, size: int) -> None:
    """gensim sets memory aside for what the header states, and reads for ever if a vocabulary is cut short."""
    room = path.stat().st_size * (_MOST_COMPRESSION if path.suffix.lower() in (".gz", ".xz") else 1)
    if 4 * max(count, 1) * max(size, 1) > room:
        raise ValueError(f"it is cut short: too small for {count:,} vectors of {size:,} numbers")


def _from_text(path: Path, stated: tuple[int, int] | None) -> WordVectors:
    """gensim's reader fails on a blank line, drops rows past the stated count, and pads a row of one number."""
    words: dict[str, None] = {}
    numbers = array("f")
    count, size = 0, stated[1] if stated else 0
    # word2vec cuts a long word even in the middle of a letter.
    with open_binary(path) as stream, io.TextIOWrapper(stream, "utf-8-sig", errors="replace") as text:
        lines = ((at, line) for at, line in enumerate(text, 1) if line.strip())
        for at, line in islice(lines, bool(stated), None):
            count += 1
            word, _, rest = line.replace("\t", " ").partition(" ")
            cells = rest.split()
            size = size or len(cells)
            if len(cells) != size:
                raise ValueError(f"line {at} has {len(cells)} numbers, not {size}")
            if word not in words:
                words[word] = None
                numbers.extend(map(float, cells))
    if stated and count != stated[0]:
        raise ValueError(f"the first line promises {stated[0]:,} words, and {count:,} follow")
    foreign = ["\ufffd" in word for word in words if not word.isascii()]
    if 2 * sum(foreign) > len(foreign):
        raise ValueError("the words are not in UTF-8")
    return WordVectors(list(words), np.frombuffer(numbers, np.float32).reshape(-1, size))


def write_word_vectors(path: Path, vectors: WordVectors, binary: bool) -> None:
    require_gensim()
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
