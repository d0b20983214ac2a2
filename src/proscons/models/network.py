"""The predictor for every word-based network: vectors in numpy, the encoder in onnxruntime."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from proscons.arrays import softmax
from proscons.execution.threads import Job, start_jobs
from proscons.models.classifier import Classifier, Floats, Integers
from proscons.models.folder import Manifest
from proscons.models.vocabulary import StoredVectors, read_vectors
from proscons.models.word_cache import WordCache

NETWORK = "network.onnx"

# A thread waits for the interpreter twice a batch, so they are large. Larger ones outgrow the processor's cache.
_BATCH_TOKENS = 16384
_BLOCK_SENTENCES = 32768
_CACHE_CHARACTERS = 3_000_000


class NetworkClassifier:
    def __init__(self, manifest: Manifest, stored: StoredVectors, graph: bytes) -> None:
        self.labels = manifest.labels
        self.known_words = stored.vocabulary.rows
        self._manifest, self._stored, self._graph = manifest, stored, graph
        options = onnxruntime.SessionOptions()
        # A batch is too small to share between threads, so each thread takes whole batches.
        options.intra_op_num_threads = 1
        # It would keep a plan for every shape of batch.
        options.enable_mem_pattern = False
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        self._cache: WordCache | None = None
        self._lock = threading.Lock()

    @classmethod
    def load(cls, folder: Path, manifest: Manifest) -> "NetworkClassifier":
        return cls(manifest, read_vectors(folder), (folder / NETWORK).read_bytes())

    def __reduce__(self) -> tuple[Any, ...]:
        # The weights travel with it, since the receiving process may not see this disk.
        return type(self), (self._manifest, self._stored, self._graph)

    def predict_proba(self, sentences: Sequence[str]) -> Floats:
        return self.start_predicting(sentences)()

    def start_predicting(self, sentences: Sequence[str]) -> Callable[[], Floats]:
        """The network runs in threads while the caller goes on. Calling the result waits for the probabilities."""
        logits = np.empty((len(sentences), len(self.labels)), np.float32)
        finish = start_jobs([])
        for at in range(0, len(sentences), _BLOCK_SENTENCES):
            jobs = self._jobs(logits[at : at + _BLOCK_SENTENCES], sentences[at : at + _BLOCK_SENTENCES])
            finish()
            finish = start_jobs(jobs)

        def probabilities() -> Floats:
            finish()
            return softmax(logits / np.float32(self._manifest.temperature))

        return probabilities

    def _jobs(self, logits: Floats, sentences: Sequence[str]) -> list[Job]:
        """Between them, they fill in the logits."""
        with self._lock:
            # Taken out while it changes, so that an interrupt cannot leave a half-updated cache behind.
            cache, self._cache = self._cache, None
            if cache is None or cache.characters > _CACHE_CHARACTERS:
                cache = WordCache(self._stored)
            encoded = cache.encode(sentences, self._manifest.max_length)
            vectors, self._cache = cache.vectors, cache

        def run(chosen: Integers, ids: NDArray[Any], lengths: Integers) -> None:
            logits[chosen] = self._session.run(None, {"vectors": vectors.take(ids, axis=0), "lengths": lengths})[0]

        return [partial(run, chosen, *encoded.padded(chosen)) for chosen in encoded.by_length(_BATCH_TOKENS)]


def start_predicting(classifier: Classifier, sentences: Sequence[str]) -> Callable[[], Floats]:
    """Calling the result gives the probabilities. Only this module's own class starts at once."""
    if type(classifier) is NetworkClassifier:
        return classifier.start_predicting(sentences)
    if not sentences:
        return lambda: np.empty((0, len(classifier.labels)), np.float32)
    return partial(classifier.predict_proba, sentences)
