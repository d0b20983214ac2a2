"""The predictor that reads whole reviews: it divides each sentence into points, and judges each among the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from proscons.arrays import softmax
from proscons.models.classifier import Floats, Integers
from proscons.models.folder import Manifest
from proscons.models.network import NetworkClassifier
from proscons.models.words import Graph

DIVIDER, CONTEXT = "divider.onnx", "context.onnx"


class Pieces(NamedTuple):
    """The stretches of some sentences that make one point each, in order. Every sentence has at least one."""

    sentences: Integers
    # In characters from the sentence's start. A piece ends where the next begins.
    starts: Integers
    probabilities: Floats


@dataclass(frozen=True)
class Reader:
    """As a `Classifier`, it judges sentences alone."""

    alone: NetworkClassifier
    divider: Graph
    context: Graph

    @staticmethod
    def load(folder: Path, manifest: Manifest) -> "Reader":
        graphs = (Graph((folder / name).read_bytes()) for name in (DIVIDER, CONTEXT))
        return Reader(NetworkClassifier.load(folder, manifest), *graphs)

    @property
    def labels(self) -> tuple[str, ...]:
        return self.alone.labels

    def predict_proba(self, sentences: Sequence[str]) -> Floats:
        return self.alone.predict_proba(sentences)

    def read(self, sentences: Sequence[str], review_sizes: Sequence[int]) -> Pieces:
        """The sentences are those of whole reviews, in order, with so many in each: one or more."""
        worded = self.alone.words.encode(sentences)
        batches = [(chosen[rows], *rest) for chosen, (rows, *rest) in self.divider.run_by_length(worded)]
        owners, first_tokens, features = map(np.concatenate, zip(*batches, strict=True))
        order = np.argsort(owners, kind="stable")
        owners, first_tokens = owners[order], first_tokens[order]
        reviews = np.repeat(np.arange(len(review_sizes)), review_sizes)[owners]
        (logits,) = self.context.run(features=features[order], reviews=reviews)
        starts = np.zeros(len(owners), np.int64)
        if len(later := np.flatnonzero(first_tokens)):
            starts[later] = worded.offsets(owners[later], first_tokens[later])
        return Pieces(owners, starts, softmax(logits))
