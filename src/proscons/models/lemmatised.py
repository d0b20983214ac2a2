"""A network that reads lemmas, as the thesis's do."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import cast

from proscons.errors import InputError
from proscons.models.classifier import Classifier, Floats
from proscons.text.language import Language, detect_language
from proscons.text.languages import language_names
from proscons.text.lemmas import lemma
from proscons.text.tokens import ChunkTokens

_SAMPLE = 50


def common_language(texts: Sequence[str]) -> Language:
    """The language of most of the texts, going by a sample."""
    sample = texts[:: max(len(texts) // _SAMPLE, 1)]
    # Ten sentences together nearly always hold a telling word, which spares loading the statistical model.
    votes = Counter(filter(None, (detect_language(" ".join(sample[at : at + 10])) for at in range(0, len(sample), 10))))
    if not votes:
        raise InputError(f"lemmas are for {language_names()}, and this seems none; set language, or lemmas=false")
    return votes.most_common(1)[0][0]


def lemmatised(texts: Iterable[str], language: str) -> list[str]:
    """The texts with each word in its dictionary form. The punctuation stays."""
    cut, known = ChunkTokens(), cast(Language, language)
    return [" ".join([lemma(token, known) for token in cut.tokenize(text)]) for text in texts]


@dataclass(frozen=True)
class Lemmatised:
    classifier: Classifier
    language: str

    @property
    def labels(self) -> tuple[str, ...]:
        return self.classifier.labels

    def predict_proba(self, sentences: Sequence[str]) -> Floats:
        return self.classifier.predict_proba(lemmatised(sentences, self.language))
