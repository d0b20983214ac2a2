"""The predictor for every word-based network: vectors in numpy, the encoder in onnxruntime."""

import os
import struct
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from proscons.models.batches import Encoded
from proscons.models.classifier import Floats, Integers, softmax
from proscons.models.folder import Manifest
from proscons.models.vocabulary import StoredVectors, read_vectors
from proscons.text.tokens import chunk_tokens, chunks

NETWORK = "network.onnx"

# Small enough for a batch's activations to stay in the processor's cache.
_BATCH_TOKENS = 1536
_BLOCK_SENTENCES = 8192
_CACHE_CHARACTERS = 3_000_000
_THREADS = min(os.cpu_count() or 1, 4)


class _WordCache(dict[str, bytes]):
    """Each chunk of text seen, as packed rows of `vectors`: a word's vector is built once, however often it occurs."""

    def __init__(self, stored: StoredVectors) -> None:
        self._stored = stored
        self._rows: dict[str, int] = {}
        self._pending: list[str] = []
        self.characters = 0
        # Row 0 is the padding.
        self.vectors = np.zeros((1024, stored.table.shape[1]), np.float32)

    def __missing__(self, chunk: str) -> bytes:
        rows = []
        for word in chunk_tokens(chunk):
            row = self._rows.get(word)
            if row is None:
                row = self._rows[word] = len(self._rows) + 1
                self._pending.append(word)
            rows.append(row)
        self.characters += len(chunk)
        packed = self[chunk] = struct.pack(f"{len(rows)}i", *rows)
        return packed

    def encode(self, sentences: Sequence[str], max_length: int) -> Encoded:
        lookup, join = self.__getitem__, b"".join
        packed = [join(map(lookup, chunks(sentence)[:max_length])) for sentence in sentences]
        size = len(self._rows) + 1
        if size > len(self.vectors):
            self.vectors = np.resize(self.vectors, (size * 3 // 2, self.vectors.shape[1]))
        while self._pending:
            words = self._pending[-2048:]
            self.vectors[size - len(words) : size] = self._stored.vectors(words)
            size -= len(words)
            del self._pending[-2048:]
        lengths = np.fromiter(map(len, packed), np.int64, len(packed)) // 4
        return Encoded.of(np.frombuffer(join(packed), np.int32), lengths, max_length)


class NetworkClassifier:
    def __init__(self, manifest: Manifest, stored: StoredVectors, graph: bytes) -> None:
        self.labels = manifest.labels
        self.known_words = stored.vocabulary.rows
        self._manifest, self._stored, self._graph = manifest, stored, graph
        options = onnxruntime.SessionOptions()
        # A batch is too small to share between threads, so each thread takes whole batches.
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        self._cache: _WordCache | None = None
        self._lock = threading.Lock()

    @classmethod
    def load(cls, folder: Path, manifest: Manifest) -> "NetworkClassifier":
        return cls(manifest, read_vectors(folder), (folder / NETWORK).read_bytes())

    def __reduce__(self) -> tuple[Any, ...]:
        # The weights travel with it, since the receiving process may not see this disk.
        return type(self), (self._manifest, self._stored, self._graph)

    def predict_proba(self, sentences: Sequence[str]) -> Floats:
        logits = np.empty((len(sentences), len(self.labels)), np.float32)
        for at in range(0, len(sentences), _BLOCK_SENTENCES):
            self._fill(logits[at : at + _BLOCK_SENTENCES], sentences[at : at + _BLOCK_SENTENCES])
        return softmax(logits / np.float32(self._manifest.temperature))

    def _fill(self, logits: Floats, sentences: Sequence[str]) -> None:
        with self._lock:
            # Taken out while it changes, so that an interrupt cannot leave a half-updated cache behind.
            cache, self._cache = self._cache, None
            if cache is None or cache.characters > _CACHE_CHARACTERS:
                cache = _WordCache(self._stored)
            encoded = cache.encode(sentences, self._manifest.max_length)
            vectors, self._cache = cache.vectors, cache

        def run(chosen: Integers) -> None:
            ids, lengths = encoded.padded(chosen)
            logits[chosen] = self._session.run(None, {"vectors": vectors.take(ids, axis=0), "lengths": lengths})[0]

        batches = list(encoded.by_length(_BATCH_TOKENS))
        if len(batches) < 2 * _THREADS:
            list(map(run, batches))
        else:
            with ThreadPoolExecutor(_THREADS) as pool:
                list(pool.map(run, batches))
