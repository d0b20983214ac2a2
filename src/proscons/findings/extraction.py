"""From reviews to their sentences, pros and cons: each batch is judged, and its results are then assembled."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from operator import attrgetter
from typing import Any, Generic, TypeVar

from proscons.errors import InputError
from proscons.execution.batches import in_batches
from proscons.execution.threads import in_threads
from proscons.findings.judging import Verdicts, judge
from proscons.findings.results import Finding, Findings, Sentence
from proscons.findings.selection import check_top, top_findings
from proscons.models.classifier import Classifier, sign_columns
from proscons.models.reader import Reader
from proscons.text.labels import CON, PRO

MAX_REVIEW_CHARACTERS = 5_000_000

_Result = TypeVar("_Result", bound=Findings)
_SCORE = attrgetter("score")
_UNJUDGED: Iterator[tuple[Any, Any, Any]] = repeat((None, None, None))
_SMALL_BATCH_CHARACTERS = 20_000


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


@dataclass(frozen=True)
class Extractor(Generic[_Result]):
    """The batch function. It can be pickled, and a review's result does not depend on its batch."""

    classifier: Classifier
    result: type[_Result]
    top: int | None = None
    check_language: bool = True
    min_score: float = 0.0

    def __post_init__(self) -> None:
        sign_columns(self.classifier)
        if self.top is not None:
            check_top(self.top)
        if not (isinstance(self.min_score, int | float) and 0 <= self.min_score <= 1):
            raise InputError(f"a score is a probability, and {self.min_score!r} is not", "give {min_score} from 0 to 1")

    def __call__(self, texts: Sequence[str]) -> list[_Result]:
        return list(self.assemble(texts, self.judge(texts)))

    def each(self, texts: Iterable[str]) -> Iterator[_Result]:
        """The result of each text, lazily."""
        waiting: deque[Sequence[str]] = deque()

        def batches() -> Iterator[Sequence[str]]:
            for batch in in_batches(texts, len):
                waiting.append(batch)
                yield batch

        for verdicts in self.judge_all(batches()):
            yield from self.assemble(waiting.popleft(), verdicts)

    def judge(self, texts: Sequence[str]) -> Verdicts:
        """All the work that another thread or process can do."""
        return judge(self.classifier, texts, self.check_language)

    def judge_all(self, batches: Iterable[Sequence[str]]) -> Iterator[Verdicts]:
        """`judge` for each batch. Other people's classifiers may not bear threads, so only ours get them."""
        if not isinstance(self.classifier, Reader):
            return map(self.judge, batches)
        return in_threads(self.judge, batches, is_small=lambda texts: sum(map(len, texts)) < _SMALL_BATCH_CHARACTERS)

    def assemble(self, texts: Sequence[str], verdicts: Verdicts) -> Iterator[_Result]:
        """Lazily: results that are used and dropped at once cost the garbage collector nothing."""
        judged = zip(verdicts.labels, verdicts.scores, verdicts.clauses, strict=True)
        least = self.min_score
        for text, status, spans in zip(texts, verdicts.statuses, verdicts.spans, strict=True):
            sentences: list[Sentence] = []
            pros: list[Finding] = []
            cons: list[Finding] = []
            own = judged if status == "ok" else _UNJUDGED
            for (start, end), (label, score, clauses) in zip(spans, own, strict=False):
                sentence = text[start:end]
                sentences.append(Sentence(sentence, start, end, label, score))
                if clauses:
                    for side, first, last, sureness in clauses:
                        if side in (PRO, CON) and sureness >= least:
                            finding = Finding(sentence[first:last], start + first, start + last, sureness)
                            (pros if side == PRO else cons).append(finding)
                elif label in (PRO, CON) and score >= least:
                    (pros if label == PRO else cons).append(Finding(sentence, start, end, score))
            if len(pros) > 1:
                pros.sort(key=_SCORE, reverse=True)
            if len(cons) > 1:
                cons.sort(key=_SCORE, reverse=True)
            if self.top is not None:
                pros, cons = top_findings(pros, cons, self.top)
            yield self.result(text, status, sentences, pros, cons)
