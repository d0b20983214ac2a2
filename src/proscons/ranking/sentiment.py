"""The sentence labels of documents. Each document is classified once, and cached under the model's hash."""

import hashlib
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from proscons.errors import InputError
from proscons.execution.batches import in_batches
from proscons.models.classifier import Classifier, Floats, sign_columns
from proscons.text.sentences import Span, split_sentences

# Like the built-in `map`, with one iterable. The results may come in any order.
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]

# The columns of a sentence's verdict: whether its label is pro, whether con, and the probability of each.
IS_PRO, IS_CON, P_PRO, P_CON = range(4)

_CACHE_FORMAT = 1
_LOCK_WAIT_SECONDS = 60


class SentimentModel(NamedTuple):
    classifier: Classifier
    # Changes whenever the predictions may.
    digest: str


def document_key(text: str, spans: Sequence[Span]) -> bytes:
    """The spans are part of it, so that a new splitter cannot meet an old one's labels."""
    return hashlib.blake2b(f"{spans}{text}".encode(), digest_size=16).digest()


@dataclass(frozen=True)
class DocumentClassifier:
    """The batch function: texts in, each one's key and packed verdicts out. It can be pickled."""

    classifier: Classifier

    def __call__(self, texts: Sequence[str]) -> list[tuple[bytes, bytes]]:
        signs = sign_columns(self.classifier)
        spans = [split_sentences(text) for text in texts]
        sentences = [text[start:end] for text, own in zip(texts, spans, strict=True) for start, end in own]
        probabilities = self.classifier.predict_proba(sentences)
        verdicts = np.hstack([probabilities.argmax(axis=1)[:, None] == signs, probabilities[:, signs]]).astype("<f4")
        edges = pairwise(accumulate(map(len, spans), initial=0))
        packed = (verdicts[start:end].tobytes() for start, end in edges)
        return list(zip(map(document_key, texts, spans), packed, strict=True))


def sentence_verdicts(
    model: SentimentModel, keys: Sequence[bytes], text: Callable[[int], str], folder: Path, mapper: Mapper = map
) -> Floats:
    """A row for each sentence of each document, in order. `text` gives the document of the nth key."""
    with _cache(folder, model.digest) as cache:

        def stored(key: bytes) -> Any:
            return cache.execute("SELECT verdicts FROM documents WHERE key = ?", (key,)).fetchone()

        missing = {key: at for at, key in enumerate(keys) if stored(key) is None}
        if missing:
            for rows in mapper(DocumentClassifier(model.classifier), in_batches(map(text, missing.values()), len)):
                with cache:
                    cache.executemany("INSERT OR REPLACE INTO documents VALUES (?, ?)", rows)
        return np.frombuffer(b"".join(stored(key)[0] for key in keys), "<f4").reshape(-1, 4)


@contextmanager
def _cache(folder: Path, digest: str) -> Iterator[sqlite3.Connection]:
    """In the index's folder. An index that is read-only gets a temporary one."""
    path = folder / f"sentiment-{_CACHE_FORMAT}-{digest[:20]}.sqlite"
    try:
        with closing(sqlite3.connect(path if os.access(folder, os.W_OK) else "", _LOCK_WAIT_SECONDS)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS documents (key BLOB PRIMARY KEY, verdicts BLOB NOT NULL)")
            yield cache
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path}: cannot use the cache ({error}); delete the file") from None
