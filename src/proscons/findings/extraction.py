"""From reviews to their sentences, pros and cons."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from proscons.errors import InputError
from proscons.execution.batches import in_batches, overlapped
from proscons.findings.cutting import MARK_ODDS, cut_review
from proscons.findings.mixed import Clause, Mixed, mixed_score, start_classifying
from proscons.findings.results import Finding, Findings, Sentence, Status
from proscons.findings.selection import check_top, top_findings
from proscons.models.classifier import Classifier, Floats, sign_columns
from proscons.text.labels import CON, MIXED, NEUTRAL, PRO
from proscons.text.language import is_supported
from proscons.text.sentences import Span

MAX_REVIEW_CHARACTERS = 5_000_000

_Result = TypeVar("_Result", bound=Findings)
_SCORE = attrgetter("score")
_UNJUDGED: Iterator[tuple[Any, Any]] = repeat((None, None))


def review_text(value: object) -> str:
    """A cell as text. The blanks of spreadsheets and data frames (None, NaN, NA, NaT) are empty."""
    if isinstance(value, str):
        text = value
    elif hasattr(value, "as_py"):
        return review_text(value.as_py())  # A cell of an Arrow table, whose null would read as "None".
    elif isinstance(value, Iterable):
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


class Verdicts(NamedTuple):
    """A batch's results without its text, in plain values that are quick to send and to store."""

    # For each review.
    statuses: list[Status]
    spans: list[list[Span]]
    # For each sentence of the reviews that are "ok".
    labels: list[str]
    scores: list[float]
    # For each mixed sentence.
    clauses: list[list[Clause]]


@dataclass(frozen=True)
class Extractor(Generic[_Result]):
    """The batch function. It can be pickled, and a review's result does not depend on its batch."""

    classifier: Classifier
    result: type[_Result]
    top: int | None = None
    check_language: bool = True

    def __post_init__(self) -> None:
        sign_columns(self.classifier)
        if self.top is not None:
            check_top(self.top)

    def __call__(self, texts: Sequence[str]) -> list[_Result]:
        return list(self.assemble(texts, self.judge(texts)))

    def each(self, texts: Iterable[str]) -> Iterator[_Result]:
        """The result of each text, lazily."""

        def start(batch: Sequence[str]) -> Callable[[], Iterator[_Result]]:
            judged = self._start(batch)
            return lambda: self.assemble(batch, judged())

        return chain.from_iterable(overlapped(start, in_batches(texts, len)))

    def judge(self, texts: Sequence[str]) -> Verdicts:
        """All the work that another process can do."""
        return self._start(texts)()

    def judge_all(self, batches: Iterable[Sequence[str]]) -> Iterator[Verdicts]:
        """`judge` for each batch. While the network works on one, this thread cuts the next and hands on the last."""
        return overlapped(self._start, batches)

    def _start(self, texts: Sequence[str]) -> Callable[[], Verdicts]:
        known_words = getattr(self.classifier, "known_words", {})
        statuses: list[Status] = []
        all_spans = []
        sentences: list[str] = []
        marks: dict[int, str] = {}
        for text in texts:
            spans, own_marks = cut_review(text)
            all_spans.append(spans)
            if not spans:
                statuses.append("empty")
            elif self.check_language and not is_supported(text, known_words):
                statuses.append("unsupported")
            else:
                statuses.append("ok")
                if own_marks:
                    marks |= {len(sentences) + index: label for index, label in own_marks.items()}
                sentences += [text[start:end] for start, end in spans]
        classified = start_classifying(self.classifier, sentences)
        return lambda: Verdicts(statuses, all_spans, *self._label(*classified(), marks))

    def _label(
        self, probabilities: Floats, mixed: Mixed, marks: dict[int, str]
    ) -> tuple[list[str], list[float], list[list[Clause]]]:
        names = self.classifier.labels
        for index, label in marks.items():
            if label != NEUTRAL:
                probabilities[index, names.index(label)] *= MARK_ODDS
                probabilities[index] /= probabilities[index].sum()
        labels = [names[best] for best in probabilities.argmax(axis=1).tolist()]
        scores = probabilities.max(axis=1).astype(np.float64).round(4).tolist()
        for index, clauses in mixed.items():
            labels[index], scores[index] = MIXED, mixed_score(clauses)
        for index, label in marks.items():
            if label == NEUTRAL:
                labels[index], scores[index] = NEUTRAL, 1.0
        return labels, scores, [mixed.get(index, []) for index, label in enumerate(labels) if label == MIXED]

    def assemble(self, texts: Sequence[str], verdicts: Verdicts) -> Iterator[_Result]:
        """Lazily: results that are used and dropped at once cost the garbage collector nothing."""
        judged = zip(verdicts.labels, verdicts.scores, strict=True)
        clauses = iter(verdicts.clauses)
        for text, status, spans in zip(texts, verdicts.statuses, verdicts.spans, strict=True):
            sentences: list[Sentence] = []
            pros: list[Finding] = []
            cons: list[Finding] = []
            for (start, end), (label, score) in zip(spans, judged if status == "ok" else _UNJUDGED, strict=False):
                sentence = text[start:end]
                sentences.append(Sentence(sentence, start, end, label, score))
                if label == PRO:
                    pros.append(Finding(sentence, start, end, score))
                elif label == CON:
                    cons.append(Finding(sentence, start, end, score))
                elif label == MIXED:
                    for sign, first, last, sureness in next(clauses):
                        finding = Finding(sentence[first:last], start + first, start + last, sureness)
                        (pros if sign == PRO else cons).append(finding)
            if len(pros) > 1:
                pros.sort(key=_SCORE, reverse=True)
            if len(cons) > 1:
                cons.sort(key=_SCORE, reverse=True)
            if self.top is not None:
                pros, cons = top_findings(pros, cons, self.top)
            yield self.result(text, status, sentences, pros, cons)
