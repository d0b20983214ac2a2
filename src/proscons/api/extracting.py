"""The job behind `proscons extract`: reviews from files, each beside its analysis."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from proscons.api.results import Analysis
from proscons.errors import InputError
from proscons.findings.extraction import Extractor, in_batches, review_text
from proscons.formats.records import ReadOptions
from proscons.formats.tables import Review, read_reviews


def analyse_files(
    paths: Sequence[Path], options: ReadOptions, extractor: Extractor[Analysis]
) -> Iterator[tuple[Review, Analysis]]:
    rows = ((review, _text(review)) for review in read_reviews(paths, options))
    for batch in in_batches(rows, lambda row: len(row[1])):
        reviews, texts = zip(*batch, strict=True)
        yield from zip(reviews, extractor(texts), strict=True)


def _text(review: Review) -> str:
    try:
        return review_text(review.text)
    except InputError as error:
        raise InputError(f"{review.source}:{review.place}: {error}") from None
