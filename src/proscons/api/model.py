"""The public model, and the functions that use the bundled one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Unpack, get_args, overload

from proscons.api.holdings import Columns, Summarizing, extract_held, summarize_held, texts_in
from proscons.api.results import Analysis, Prediction, Summary
from proscons.errors import InputError
from proscons.findings.extraction import Extractor, review_text
from proscons.formats.frames import new_frame
from proscons.models.classifier import Classifier
from proscons.models.loading import open_classifier
from proscons.reports.frames import theme_columns
from proscons.text.labels import NEUTRAL
from proscons.text.languages import LanguageChoice as LanguageChoice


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
        return self.extractor(top, language, min_score).each(texts_in(texts))

    def classify(self, sentences: Iterable[object]) -> list[Prediction]:
        """The net verdict of each sentence, as it is: nothing is split. A blank one is neutral."""
        labels, texts = self.labels, list(texts_in(sentences))
        probabilities = self.classifier.predict_proba(texts)
        if NEUTRAL in labels:
            probabilities[[not text.strip() for text in texts]] = [label == NEUTRAL for label in labels]
        rows = zip(probabilities.argmax(axis=1).tolist(), probabilities.tolist(), strict=True)
        return [Prediction(labels[best], dict(zip(labels, row, strict=True))) for best, row in rows]

    def extract_frame(
        self,
        frame: Any,
        *,
        top: int | None = None,
        language: LanguageChoice = "auto",
        min_score: float = 0.0,
        **columns: Unpack[Columns],
    ) -> Any:
        """The pandas, polars or Arrow frame, with each row's `status`, `pros` and `cons`, and their scores."""
        return extract_held(frame, self.extractor(top, language, min_score), columns)

    @overload
    def summarize(self, texts: Any, *, by: None = None, **options: Unpack[Summarizing]) -> Summary: ...
    @overload
    def summarize(self, texts: Any, *, by: str | Sequence[str], **options: Unpack[Summarizing]) -> Any: ...
    def summarize(self, texts: Any, *, by: str | Sequence[str] | None = None, **options: Unpack[Summarizing]) -> Any:
        """What a list, a column or a frame of reviews praises and criticises, in at most `top` themes each.

        A list takes `ids`, `ratings` and `dates`; without ids, its reviews count from 0. A frame's columns are found by
        name. With `by`, the result is a frame of the same kind, with a row for each group and theme.
        """
        if options.get("groups") is not None:
            raise InputError("groups give several summaries", "pass {groups} to summarize_groups")
        summaries = self.summarize_groups(texts, by, **options)
        return summaries[0] if by is None else new_frame(theme_columns(summaries), summaries[0].frame_kind)

    def summarize_groups(
        self, texts: Any, by: str | Sequence[str] | None = None, **options: Unpack[Summarizing]
    ) -> list[Summary]:
        """One summary for each value in a frame's columns `by`, or in a list's `groups`. The largest comes first."""
        return summarize_held(self, texts, by, options)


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


def extract_frame(
    frame: Any,
    *,
    top: int | None = None,
    language: LanguageChoice = "auto",
    min_score: float = 0.0,
    **columns: Unpack[Columns],
) -> Any:
    """The frame with each row's pros and cons, by the bundled model. See `Model.extract_frame`."""
    return _bundled().extract_frame(frame, top=top, language=language, min_score=min_score, **columns)


@overload
def summarize(texts: Any, *, by: None = None, **options: Unpack[Summarizing]) -> Summary: ...
@overload
def summarize(texts: Any, *, by: str | Sequence[str], **options: Unpack[Summarizing]) -> Any: ...
def summarize(texts: Any, *, by: str | Sequence[str] | None = None, **options: Unpack[Summarizing]) -> Any:
    """The themes of many reviews, by the bundled model. See `Model.summarize`."""
    return _bundled().summarize(texts, by=by, **options)


def summarize_groups(
    texts: Any, by: str | Sequence[str] | None = None, **options: Unpack[Summarizing]
) -> list[Summary]:
    """One summary for each group, by the bundled model. See `Model.summarize_groups`."""
    return _bundled().summarize_groups(texts, by, **options)
