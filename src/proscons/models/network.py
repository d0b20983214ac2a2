"""The predictor for every word-based network that judges a sentence alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from proscons.arrays import softmax
from proscons.execution.threads import in_threads
from proscons.models.classifier import Floats
from proscons.models.folder import Manifest
from proscons.models.vocabulary import read_vectors
from proscons.models.words import Graph, WordTable

NETWORK = "network.onnx"

_BLOCK_SENTENCES = 4096


@dataclass(frozen=True)
class NetworkClassifier:
    labels: tuple[str, ...]
    words: WordTable
    graph: Graph
    temperature: float

    @staticmethod
    def load(folder: Path, manifest: Manifest) -> "NetworkClassifier":
        words = WordTable(read_vectors(folder), manifest.max_length)
        return NetworkClassifier(manifest.labels, words, Graph((folder / NETWORK).read_bytes()), manifest.temperature)

    def predict_proba(self, sentences: Sequence[str]) -> Floats:
        blocks = (sentences[at : at + _BLOCK_SENTENCES] for at in range(0, len(sentences), _BLOCK_SENTENCES))
        logits = in_threads(self._logits, blocks, is_small=lambda block: len(block) < _BLOCK_SENTENCES)
        none = np.empty((0, len(self.labels)), np.float32)
        return softmax(np.concatenate([none, *logits]) / np.float32(self.temperature))

    def _logits(self, sentences: Sequence[str]) -> Floats:
        logits = np.empty((len(sentences), len(self.labels)), np.float32)
        for chosen, outputs in self.graph.run_by_length(self.words.encode(sentences)):
            logits[chosen] = outputs[0]
        return logits
