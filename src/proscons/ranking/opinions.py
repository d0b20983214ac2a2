"""What documents say about a query: how surely each of their pieces is about it, and has the wanted side."""

from collections.abc import Callable
from dataclasses import dataclass
from string import punctuation
from typing import NamedTuple

import numpy as np

from proscons.findings.pieces import PointPieces
from proscons.models.classifier import Floats
from proscons.ranking.index import Doubles
from proscons.ranking.meaning import QueryMeaning
from proscons.ranking.terms import plain_words
from proscons.text.labels import CON, PRO
from proscons.text.languages import in_any_language

# The share of the query that a text holds, from 0 to 1.
Coverage = Callable[[str], float]

# These ask for opinions, and do not say what about: "what do people dislike about the battery?"
_QUESTION_WORDS = in_any_language(lambda language: language.question_words)
_MARKS = punctuation + "«»“”‘…"

# A logistic model of whether a piece is about the query, fitted by `benchmarks/opinion_search.py --fit`.
# The weights are for a constant and the columns of `Clues.signs`.
WEIGHTS = (-6.7, 8.2, 0.3, 1.5, 2.7)
# A piece is an opinion of the wanted side only from this probability on.
_LEAST_PROBABILITY = 0.1
# A piece with no word of the query must be this near to it. Something is always faintly near, even to "zebra", so
# nothing is found unless one opinion has such a word or is clearly near.
_LEAST_COSINE, _CLEAR_COSINE = 0.2, 0.35


class Opinion(NamedTuple):
    start: int
    end: int
    score: float


def subject_of(query: str) -> str:
    """The query without the words that only ask for opinions."""
    words = plain_words(query).split()
    return " ".join(word for word in words if word.strip(_MARKS) not in _QUESTION_WORDS)


@dataclass(frozen=True)
class Clues:
    """What speaks for each piece being about a query."""

    pieces: PointPieces
    cosines: Floats
    shared_points: Floats
    coverage: Doubles
    # Its document's BM25, as a share of the best.
    focus: Doubles
    # The chance that it is a verdict with no subject of its own: "It was awful."
    is_bare: Floats

    @classmethod
    def of(
        cls, pieces: PointPieces, meaning: QueryMeaning, background: Floats, coverage: Coverage, bm25: Doubles
    ) -> "Clues":
        """`bm25` is by document, and `background` holds vectors of pieces that no query chose."""
        shared_points, is_bare = meaning.point_chances(pieces.vectors)
        cosines, shares = meaning.cosines(pieces.vectors, background), np.array([*map(coverage, pieces.texts)])
        focus = bm25[pieces.owners] / (bm25.max() or 1)
        return cls(pieces, cosines, shared_points, shares, focus, is_bare)

    @property
    def signs(self) -> Doubles:
        return np.column_stack([self.cosines, self.shared_points, self.coverage, self.focus])

    def aboutness(self, weights: tuple[float, ...] = WEIGHTS) -> Doubles:
        """The probability that each piece is about the query."""
        chances: Doubles = 1 / (1 + np.exp(-weights[0] - self.signs @ weights[1:]))
        return chances


def strongest_opinions(evidence: Clues, side: str) -> dict[int, Opinion]:
    """For each document that has one, by its number: the passage most surely of that side about the query."""
    pieces = evidence.pieces
    own = evidence.aboutness() * ((evidence.coverage > 0) | (evidence.cosines >= _LEAST_COSINE))
    # In "I tried the battery. It was awful.", a bare verdict takes the subject of the neutral piece before it.
    undecided = own * (1 - pieces.chances[PRO] - pieces.chances[CON])
    is_continued = pieces.owners[1:] == pieces.owners[:-1]
    inherited = np.append(0, undecided[:-1] * is_continued) * evidence.is_bare
    scores = np.maximum(own, inherited) * pieces.chances[side] * (pieces.chances[side] >= _LEAST_PROBABILITY)
    sources = np.arange(len(scores)) - (inherited > own)
    is_clear = (evidence.coverage > 0) | (evidence.cosines >= _CLEAR_COSINE)
    if not scores[is_clear[sources]].any():
        return {}
    best: dict[int, Opinion] = {}
    for at in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)].tolist():
        opinion = Opinion(int(pieces.spans[sources[at], 0]), int(pieces.spans[at, 1]), float(scores[at]))
        best.setdefault(int(pieces.owners[at]), opinion)
    return best
