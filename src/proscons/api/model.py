"""The public model, and the functions that use the bundled one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import get_args

from proscons.api.results import Analysis, Prediction, Summary
from proscons.api.summarizing import SummaryRequest, summarize_reviews
from proscons.errors import InputError
from proscons.findings.extraction import Extractor, review_text
from proscons.formats.tables.held import HeldTable
from proscons.models.classifier import Classifier
from proscons.models.loading import open_classifier
from proscons.text.labels import NEUTRAL
from proscons.text.languages import LanguageChoice as LanguageChoice
from proscons.themes.summaries import MOST_THEMES


def check_language(language: str) -> None:
    if language not in get_args(LanguageChoice):
        raise InputError(f"language must be one of {', '.join(get_args(LanguageChoice))}, not {language!r}")


@dataclass(frozen=True)
class Model:
    """Wraps anything that has `labels` and `predict_proba`. Safe to share between threads, and to pickle."""

    classifier: Classifier

    @property
    def labels(self) -> tuple[str, ...]:
        return self.classifier.labels

    def extractor(
        self, top: int | None = None, language: LanguageChoice = "auto", min_score: float = 0.0
    ) -> Extractor[Analysis]:
        check_language(language)
        return Extractor(self.classifier, Analysis, top, language == "auto", min_score)

    def extract(
        self, text: object, *, top: int | None = None, language: LanguageChoice = "auto", min_score: float = 0.0
    ) -> Analysis:
        """The pros and cons of one review: at most `top`, and none with a score below `min_score`.

        Naming the language skips its detection.
        """
        return self.extractor(top, language, min_score)([review_text(text)])[0]

    def extract_many(
        self,
        texts: Iterable[object],
        *,
        top: int | None = None,
        language: LanguageChoice = "auto",
        min_score: float = 0.0,
    ) -> Iterator[Analysis]:
        """One analysis for each text, in order, reading the texts as the results are used."""
        return self.extractor(top, language, min_score).each(_texts(texts))

    def classify(self, sentences: Iterable[object]) -> list[Prediction]:
        """The net verdict of each sentence, as it is: nothing is split. A blank one is neutral."""
        labels, texts = self.labels, list(_texts(sentences))
        probabilities = self.classifier.predict_proba(texts)
        if NEUTRAL in labels:
            probabilities[[not text.strip() for text in texts]] = [label == NEUTRAL for label in labels]
        rows = zip(probabilities.argmax(axis=1).tolist(), probabilities.tolist(), strict=True)
        return [Prediction(labels[best], dict(zip(labels, row, strict=True))) for best, row in rows]

    def summarize(
        self,
        texts: Iterable[object],
        *,
        ids: Iterable[object] | None = None,
        top: int = MOST_THEMES,
        language: LanguageChoice = "auto",
    ) -> Summary:
        """What the reviews praise and criticise, in at most `top` themes each. Without `ids`, they count from 0."""
        table = HeldTable.of_lists(list(_texts(texts)), None if ids is None else list(ids))
        return summarize_reviews(table, self, SummaryRequest(top=top, language=language))[0]


def _texts(values: Iterable[object]) -> Iterator[str]:
    # Each of these can be iterated over, but gives letters or column names.
    if isinstance(values, str | bytes | Mapping) or hasattr(type(values), "columns"):
        raise InputError(
            f"expected a list or column of texts, not a {type(values).__name__}; for one text, pass [text]"
        )
    return map(review_text, values)


@cache
def _bundled() -> Model:
    return Model(open_classifier(None))


def load(path: str | Path | None = None, *, trust_remote_code: bool = False) -> Model:
    """A model folder, a Hugging Face classifier ("hf:NAME"), or with no argument the bundled model."""
    return _bundled() if path is None else Model(open_classifier(path, trust_remote_code))


def extract(
    text: object, *, top: int | None = None, language: LanguageChoice = "auto", min_score: float = 0.0
) -> Analysis:
    """The pros and cons of one review, by the bundled model. See `Model.extract`."""
    return _bundled().extract(text, top=top, language=language, min_score=min_score)


def extract_many(
    texts: Iterable[object], *, top: int | None = None, language: LanguageChoice = "auto", min_score: float = 0.0
) -> Iterator[Analysis]:
    """One analysis for each text, lazily and in order, by the bundled model. See `Model.extract_many`."""
    return _bundled().extract_many(texts, top=top, language=language, min_score=min_score)


def classify(sentences: Iterable[object]) -> list[Prediction]:
    """The net verdict of each sentence, by the bundled model. See `Model.classify`."""
    return _bundled().classify(sentences)


def summarize(
    texts: Iterable[object],
    *,
    ids: Iterable[object] | None = None,
    top: int = MOST_THEMES,
    language: LanguageChoice = "auto",
) -> Summary:
    """The themes of many reviews, by the bundled model. See `Model.summarize`."""
    return _bundled().summarize(texts, ids=ids, top=top, language=language)
