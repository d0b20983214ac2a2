"""From reviews to their sentences, pros and cons."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Generic, TypeVar

import numpy as np

from proscons.errors import InputError
from proscons.findings.marks import MARK_ODDS, marked_sentences
from proscons.findings.mixed import Clause, mixed_sentences
from proscons.findings.results import Finding, Findings, Sentence
from proscons.findings.selection import keep_top
from proscons.models.classifier import Classifier
from proscons.text.boxes import marked_sections
from proscons.text.labels import CON, MIXED, NEUTRAL, PRO
from proscons.text.language import is_supported
from proscons.text.sentences import split_sentences

MAX_REVIEW_CHARACTERS = 5_000_000

_Result = TypeVar("_Result", bound=Findings)
_Item = TypeVar("_Item")
_BATCH_CHARACTERS = 400_000
_BATCH_REVIEWS = 4096
_SCORE = attrgetter("score")


def review_text(value: object) -> str:
    """A cell as text. The blanks of spreadsheets and data frames (None, NaN, NA, NaT) are empty."""
    if isinstance(value, str):
        text = value
    elif isinstance(value, bytes | list | tuple | dict | set):
        raise InputError(
            f"a review must be a string, not {type(value).__name__}; decode bytes, and pass lists to extract_many"
        )
    else:
        text = "" if value is None or str(value) in ("nan", "NaN", "<NA>", "NaT") else str(value)
    if len(text) > MAX_REVIEW_CHARACTERS:
        raise InputError(
            f"a review of {len(text):,} characters is over the limit of {MAX_REVIEW_CHARACTERS:,}; split it"
        )
    return text


def in_batches(items: Iterable[_Item], size: Callable[[_Item], int]) -> Iterator[list[_Item]]:
    """Batches that start small, so that the first results come at once, and grow to a bounded size."""
    batch: list[_Item] = []
    characters, most = 0, 16
    for item in items:
        batch.append(item)
        characters += size(item)
        if len(batch) >= most or characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters, most = [], 0, min(4 * most, _BATCH_REVIEWS)
    if batch:
        yield batch


@dataclass(frozen=True)
class Extractor(Generic[_Result]):
    """The batch function. It can be pickled, and a review's result does not depend on its batch."""

    classifier: Classifier
    result: type[_Result]
    top: int | None = None
    check_language: bool = True

    def __post_init__(self) -> None:
        if not {PRO, CON} <= set(self.classifier.labels):
            labels = ", ".join(self.classifier.labels)
            raise InputError(f"extracting needs the labels pro and con, and this model has {labels}; use classify")
        if self.top is not None and self.top < 1:
            raise InputError(f"top must be 1 or more, not {self.top}")

    def __call__(self, texts: Sequence[str]) -> list[_Result]:
        known_words = getattr(self.classifier, "known_words", {})
        reviews = []
        sentences: list[Sentence] = []
        marks: dict[int, str] = {}
        for text in texts:
            sections = marked_sections(text)
            spans, own_marks = marked_sentences(text, sections) if sections else (split_sentences(text), {})
            review = self.result(text, "ok", [Sentence(text[a:b], a, b, None, None) for a, b in spans], [], [])
            reviews.append(review)
            if not spans:
                review.status = "empty"
            elif self.check_language and not is_supported(text, known_words):
                review.status = "unsupported"
            else:
                if own_marks:
                    marks |= {len(sentences) + index: label for index, label in own_marks.items()}
                sentences += review.sentences
        clauses = self._label(sentences, marks)
        for review in reviews:
            _collect(review, clauses)
            if self.top is not None:
                keep_top(review, self.top)
        return reviews

    def _label(self, sentences: list[Sentence], marks: dict[int, str]) -> dict[int, list[Clause]]:
        """Give each sentence its label and score. Returns the clauses of the mixed ones, by the sentence's id."""
        labels = self.classifier.labels
        texts = [sentence.text for sentence in sentences]
        probabilities = self.classifier.predict_proba(texts)
        mixed = mixed_sentences(self.classifier, texts, probabilities)
        for index, label in marks.items():
            if label != NEUTRAL:
                probabilities[index, labels.index(label)] *= MARK_ODDS
                probabilities[index] /= probabilities[index].sum()
        scores = probabilities.max(axis=1).astype(np.float64).round(4).tolist()
        for sentence, best, score in zip(sentences, probabilities.argmax(axis=1).tolist(), scores, strict=True):
            sentence.label, sentence.score = labels[best], score
        for index, clauses in mixed.items():
            pro, con = (max(clause.score for clause in clauses if clause.label == sign) for sign in (PRO, CON))
            sentences[index].label, sentences[index].score = MIXED, round(pro * con, 4)
        for index, label in marks.items():
            if label == NEUTRAL:
                sentences[index].label, sentences[index].score = NEUTRAL, 1.0
        return {id(sentences[index]): clauses for index, clauses in mixed.items()}


def _collect(review: Findings, clauses: dict[int, list[Clause]]) -> None:
    for sentence in review.sentences:
        label = sentence.label
        if label in (PRO, CON):
            finding = Finding(sentence.text, sentence.start, sentence.end, sentence.score or 0.0)
            (review.pros if label == PRO else review.cons).append(finding)
        elif label == MIXED:
            for sign, start, end, score in clauses.get(id(sentence), ()):
                finding = Finding(sentence.text[start:end], sentence.start + start, sentence.start + end, score)
                (review.pros if sign == PRO else review.cons).append(finding)
    review.pros.sort(key=_SCORE, reverse=True)
    review.cons.sort(key=_SCORE, reverse=True)
