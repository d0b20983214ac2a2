"""The job behind `proscons extract`: reviews from files, each beside its analysis."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from pathlib import Path

from proscons.api.results import Analysis
from proscons.errors import InputError
from proscons.execution.batches import in_batches
from proscons.execution.journal import Journal
from proscons.execution.workers import HERE, Workers
from proscons.findings.extraction import Extractor, review_text
from proscons.findings.judging import Verdicts
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import Review, read_reviews
from proscons.models.loading import model_identity


def analyse_files(
    paths: Sequence[Path],
    options: ReadOptions,
    extractor: Extractor[Analysis],
    workers: Workers = HERE,
    journal: Journal[Verdicts] | None = None,
) -> Iterator[tuple[Review, Analysis]]:
    """Each analysis is of the review's joined text. `findings.cells.in_cells` maps its offsets to the cells."""
    return analyse_reviews(read_reviews(paths, options), extractor, workers, journal)


def analyse_reviews(
    reviews: Iterable[Review],
    extractor: Extractor[Analysis],
    workers: Workers = HERE,
    journal: Journal[Verdicts] | None = None,
) -> Iterator[tuple[Review, Analysis]]:
    waiting: deque[tuple[Sequence[Review], Sequence[str]]] = deque()

    def batches() -> Iterator[Sequence[str]]:
        rows = ((review, _text(review)) for review in reviews)
        for batch in in_batches(rows, lambda row: len(row[1])):
            own, texts = zip(*batch, strict=True)
            waiting.append((own, texts))
            yield texts

    judge = extractor.judge_all if workers == HERE else partial(workers.map, extractor.judge)
    for verdicts in journal.resumed(judge, batches()) if journal else judge(batches()):
        own, texts = waiting.popleft()
        yield from zip(own, extractor.assemble(texts, verdicts), strict=True)


def _text(review: Review) -> str:
    try:
        return review_text(review.text)
    except InputError as error:
        raise error.at(f"{review.source}:{review.place}") from None


@contextmanager
def journal_beside(output: Path | None, model: str | None, language: str) -> Iterator[Journal[Verdicts] | None]:
    """The journal of a run that writes a file. It outlasts only a run that the same command can finish."""
    if output is None or (output.exists() and not output.is_file()):
        yield None
        return
    settings = f"{version('proscons')} {model_identity(model)} {language}"
    journal = Journal(output.with_name(f".{output.name}.resume"), settings, Verdicts)
    try:
        yield journal
    except InputError:
        journal.path.unlink(missing_ok=True)
        raise
    journal.path.unlink(missing_ok=True)
