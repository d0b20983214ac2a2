"""What every word network runs on: its table of word vectors in numpy, and its graphs in onnxruntime."""

import threading
from collections.abc import Iterator, Sequence
from typing import Any

import onnxruntime
from numpy.typing import NDArray

from proscons.models.classifier import Integers
from proscons.models.vocabulary import StoredVectors
from proscons.models.word_cache import WordCache, Worded

# A thread waits for the interpreter twice a batch, so they are large. Larger ones outgrow the processor's cache.
_BATCH_TOKENS = 16384
_CACHE_CHARACTERS = 3_000_000


class WordTable:
    """Turns sentences into vectors. It can be shared between threads, and pickled."""

    def __init__(self, stored: StoredVectors, max_length: int) -> None:
        self.known_words = stored.vocabulary.rows
        self._stored, self._max_length = stored, max_length
        self._cache: WordCache | None = None
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        # The weights travel with it, since the receiving process may not see this disk.
        return type(self), (self._stored, self._max_length)

    def encode(self, sentences: Sequence[str]) -> Worded:
        with self._lock:
            # Taken out while it changes, so that an interrupt cannot leave a half-updated cache behind.
            cache, self._cache = self._cache, None
            if cache is None or cache.characters > _CACHE_CHARACTERS:
                cache = WordCache(self._stored)
            worded = cache.encode(sentences, self._max_length)
            self._cache = cache
        return worded


class Graph:
    """An ONNX graph, which is made ready when it is first run. It can be shared between threads, and pickled."""

    def __init__(self, graph: bytes) -> None:
        self._graph = graph
        self._session: onnxruntime.InferenceSession | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._graph,)

    def run(self, **inputs: NDArray[Any]) -> list[NDArray[Any]]:
        if self._session is None:
            options = onnxruntime.SessionOptions()
            # A batch is too small to share between threads, so each thread takes whole batches.
            options.intra_op_num_threads = 1
            # It would keep a plan for every shape of batch.
            options.enable_mem_pattern = False
            options.log_severity_level = 3
            self._session = onnxruntime.InferenceSession(self._graph, options, providers=["CPUExecutionProvider"])
        outputs: list[NDArray[Any]] = self._session.run(None, inputs)
        return outputs

    def run_by_length(self, worded: Worded) -> Iterator[tuple[Integers, list[NDArray[Any]]]]:
        """The outputs for each batch of sentences of like length, with those sentences' numbers."""
        for chosen in worded.encoded.by_length(_BATCH_TOKENS):
            ids, lengths = worded.encoded.padded(chosen)
            yield chosen, self.run(vectors=worded.vectors.take(ids, axis=0), lengths=lengths)
