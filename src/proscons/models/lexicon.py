"""Counting the words of a sentiment lexicon. As in the papers, negation is not heeded."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from proscons.arrays import softmax
from proscons.models.classifier import Floats, Integers
from proscons.text.labels import VERDICTS
from proscons.text.tokens import ChunkTokens

_FILES = ("positive-words.txt", "negative-words.txt")
# Below a lead of one word, and above ln 2, so that at a tie neutral outweighs both verdicts together.
_NEUTRAL_LOGIT = 0.85


class LexiconClassifier:
    """`LexiconClassifier(*read_lexicon(folder))`. As a classifier it is neutral unless one side has more words."""

    labels: tuple[str, ...] = VERDICTS

    def __init__(self, positive: Iterable[str], negative: Iterable[str]) -> None:
        cut = ChunkTokens()
        # "well-made" is three tokens, so an entry is a run of them.
        self._sides = [{tuple(cut.tokenize(entry)) for entry in side} - {()} for side in (positive, negative)]
        self._longest: dict[str, int] = {}
        for entry in self._sides[0] | self._sides[1]:
            self._longest[entry[0]] = max(len(entry), self._longest.get(entry[0], 0))

    def counts(self, texts: Sequence[str]) -> Integers:
        """Each text's positive and negative entries. The longest entry wins: "problem-free" is not "problem"."""
        cut = ChunkTokens()
        return np.array([self._count(cut.tokenize(text)) for text in texts], np.int64).reshape(-1, 2)

    def _count(self, tokens: list[str]) -> tuple[int, int]:
        positive = negative = taken = 0
        for at in [at for at, token in enumerate(tokens) if token in self._longest]:
            for end in range(at + self._longest[tokens[at]], at, -1) if at >= taken else ():
                is_positive, is_negative = (tuple(tokens[at:end]) in side for side in self._sides)
                if is_positive or is_negative:
                    positive, negative, taken = positive + is_positive, negative + is_negative, end
                    break
        return positive, negative

    def predict_proba(self, sentences: Sequence[str]) -> Floats:
        lead = self.counts(sentences) @ [1, -1]
        return softmax(np.stack([lead, -lead, np.full(len(lead), _NEUTRAL_LOGIT)], axis=1).astype(np.float32))

    def save(self, folder: Path) -> None:
        for name, side in zip(_FILES, self._sides, strict=True):
            lines = "".join(" ".join(entry) + "\n" for entry in sorted(side))
            (folder / name).write_text(lines, encoding="utf-8", newline="\n")

    @classmethod
    def load(cls, folder: Path) -> "LexiconClassifier":
        return cls(*((folder / name).read_text(encoding="utf-8").split("\n") for name in _FILES))
