"""The encoder behind themes. It maps a finding in any of the languages to the point that it makes."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from proscons.arrays import joined_ranges, unit_rows
from proscons.models.classifier import Floats, Integers
from proscons.models.folder import BUNDLED, read_manifest
from proscons.models.network import NETWORK
from proscons.models.vocabulary import read_vectors
from proscons.models.word_cache import Worded
from proscons.models.words import Graph, WordTable

BUNDLED_POINTS = BUNDLED.with_name("bundled_points")
BANK, TOPICS, WEIGHTS, WEIGHING = "bank.tsv", "topics.tsv", "points.npz", "weighing.npz"


class Roles(NamedTuple):
    """The chances that a word is a thing that one can have an opinion of, and that it is such an opinion."""

    thing: float
    verdict: float

    @property
    def is_thing(self) -> bool:
        return self.thing >= 0.5 > self.verdict


class Weighing(NamedTuple):
    """The weights of the logistic regressions that decide whether a finding belongs to a theme."""

    # For `themes.membership`, with a theme of known points.
    known: Floats
    # For `themes.matching`, and then for `themes.membership`, with a theme that the user named.
    phrases: Floats
    named: Floats


class KnownPoint(NamedTuple):
    """One problem or merit of the bank. Its names and its topic's are by language."""

    key: str
    side: str
    names: dict[str, str]
    topics: dict[str, str]


@dataclass(frozen=True)
class PointEncoder:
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
    # For each word of the vocabulary, the chances that it is a thing and that it is a verdict; -1 if they are unknown.
    roles: NDArray[np.float16]
    # Two rows, sorted by the first: a word's number in the vocabulary, and a point whose examples often had that word.
    typical: NDArray[np.int32]
    weighing: Weighing

    @staticmethod
    def load(folder: Path) -> "PointEncoder":
        manifest, stored = read_manifest(folder), read_vectors(folder)
        with np.load(folder / WEIGHTS) as weights, np.load(folder / WEIGHING) as weighing:
            return PointEncoder(
                WordTable(stored, manifest.max_length),
                Graph((folder / NETWORK).read_bytes()),
                read_bank(folder),
                weights["anchors"],
                weights["biases"],
                1 / manifest.temperature,
                weights["counts"],
                weights["roles"],
                np.ascontiguousarray(weights["typical"].T),
                Weighing(**weighing),
            )

    def encode(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each text. Texts that make the same point get vectors with a high cosine."""
        return self.vectors_of(self.words.encode(texts)) if len(texts) else self.anchors[:0]

    def vectors_of(self, worded: Worded) -> Floats:
        vectors = np.empty((len(worded.encoded.lengths), self.anchors.shape[1]), np.float32)
        for chosen, outputs in self.graph.run_by_length(worded):
            vectors[chosen] = outputs[0]
        return unit_rows(vectors)

    def rows_of(self, side: str) -> Integers:
        return np.flatnonzero([point.side == side for point in self.points])

    def roles_of(self, word: str) -> Roles | None:
        row = self.words.known_words.get(word)
        return None if row is None or self.roles[row - 1, 0] < 0 else Roles(*self.roles[row - 1].tolist())

    def points_known_by(self, words: Iterable[str]) -> NDArray[np.int32]:
        numbers, points = self.typical
        rows = np.array([self.words.known_words.get(word, 0) for word in words], np.int32)
        starts, ends = numbers.searchsorted(rows), numbers.searchsorted(rows, "right")
        known: NDArray[np.int32] = points[joined_ranges(starts, ends - starts)]
        return known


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
