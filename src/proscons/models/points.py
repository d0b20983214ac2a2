"""The encoder behind themes. It maps a finding in any of the languages to the point that it makes."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from proscons.arrays import unit_rows
from proscons.models.classifier import Floats
from proscons.models.folder import BUNDLED, read_manifest
from proscons.models.network import NETWORK
from proscons.models.vocabulary import StoredVectors, read_vectors
from proscons.models.word_cache import Worded
from proscons.models.words import Graph, WordTable

BUNDLED_POINTS = BUNDLED.with_name("bundled_points")
BANK, TOPICS, WEIGHTS = "bank.tsv", "topics.tsv", "points.npz"


class KnownPoint(NamedTuple):
    """One problem or merit of the bank. Its names and its topic's are by language."""

    key: str
    side: str
    names: dict[str, str]
    topics: dict[str, str]


@dataclass(frozen=True)
class PointEncoder:
    stored: StoredVectors
    words: WordTable
    graph: Graph
    points: list[KnownPoint]
    # A finding's logit for a point is `scale` times the cosine with its anchor, plus its bias. After the points' rows
    # comes one for general verdicts.
    anchors: Floats
    biases: Floats
    scale: float
    # How many training examples each point had.
    counts: Floats
    # A small network on a word's vector: its hidden layer, and the output's weights. The last row of each is the bias.
    naming: tuple[Floats, Floats]

    @staticmethod
    def load(folder: Path) -> "PointEncoder":
        manifest, stored = read_manifest(folder), read_vectors(folder)
        with np.load(folder / WEIGHTS) as weights:
            return PointEncoder(
                stored,
                WordTable(stored, manifest.max_length),
                Graph((folder / NETWORK).read_bytes()),
                read_bank(folder),
                weights["anchors"],
                weights["biases"],
                1 / manifest.temperature,
                weights["counts"],
                (weights["naming_hidden"], weights["naming_output"]),
            )

    def encode(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each text. Texts that make the same point get vectors with a high cosine."""
        return self.vectors_of(self.words.encode(texts)) if len(texts) else self.anchors[:0]

    def vectors_of(self, worded: Worded) -> Floats:
        vectors = np.empty((len(worded.encoded.lengths), self.anchors.shape[1]), np.float32)
        for chosen, outputs in self.graph.run_by_length(worded):
            vectors[chosen] = outputs[0]
        return unit_rows(vectors)

    def naming_chances(self, words: Sequence[str]) -> Floats:
        """For each lower-case word, the chance that an analyst would use it in naming a point that it occurs in."""
        hidden, output = self.naming
        states = np.maximum(self.stored.vectors(words) @ hidden[:-1] + hidden[-1], 0)
        chances: Floats = 1 / (1 + np.exp(-(states @ output[:-1] + output[-1])))
        return chances


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def read_bank(folder: Path) -> list[KnownPoint]:
    topics = {row["en"]: row for row in read_table(folder / TOPICS)}
    return [
        KnownPoint(row["key"], row["side"], {code: row[code] for code in topics[row["topic"]]}, topics[row["topic"]])
        for row in read_table(folder / BANK)
    ]


@cache
def bundled_points() -> PointEncoder:
    return PointEncoder.load(BUNDLED_POINTS)
