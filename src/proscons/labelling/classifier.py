"""The matcher as a classifier (Alvarez 2019, §4.1)."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from proscons.labelling.dictionary import read_dictionary
from proscons.labelling.match import Match
from proscons.labelling.matching import GlobalMatcher, all_keyphrases
from proscons.labelling.reviews import Keyphrase, sentence_lemmas, text_language
from proscons.labelling.strategies import STRATEGIES
from proscons.models.classifier import Floats
from proscons.text.labels import NEUTRAL, VERDICTS


class KeyphraseClassifier:
    """Pro or con where only that side's global phrases match, and neutral otherwise. It is always sure."""

    labels = VERDICTS

    def __init__(self, phrases: Iterable[Keyphrase]) -> None:
        self._matcher = GlobalMatcher(phrases, STRATEGIES["ordered"])

    @classmethod
    def load(cls, path: Path) -> "KeyphraseClassifier":
        return cls(all_keyphrases(read_dictionary(path)))

    def predict_proba(self, sentences: Sequence[str]) -> Floats:
        lemmas = [sentence_lemmas(text, text_language(text)) for text in sentences]
        return match_probabilities(self._matcher(lemmas))


def match_probabilities(matches: Sequence[Match]) -> Floats:
    labels = (match.label if match.label in VERDICTS else NEUTRAL for match in matches)
    return np.eye(len(VERDICTS), dtype=np.float32)[list(map(VERDICTS.index, labels))]
